#include "figure/scene.h"

#include "core/geometry.h"
#include "figure/face.h"
#include "figure/palette.h"
#include "figure/rig.h"

/* One solid on a bone. It is turned about `at`, then slid `reach` along its own y axis. */
typedef struct Piece {
    BoneId bone;
    PartKind kind;
    Material material;
    Vec3 radii;
    Vec3 at;
    Vec3 turn;
    float reach;
    float taper;
    float bend;
    float contact;
} Piece;

// clang-format off
#define TOE(angle, length) \
    {BONE_FOOT, PART_BLOB, MATERIAL_BEAK, {0.072F, length, 0.066F}, {0}, {PI / 2, angle}, 0.12F, 0.1F}
#define STAR_POINT(fifths) \
    {BONE_STAR, PART_BLOB, MATERIAL_STAR, {0.062F, 0.115F, 0.05F}, {0}, \
     {0, 0, (fifths) * TURN / 5}, 0.085F, -0.45F}

static const Piece BIRD[] = {
    {BONE_BODY, PART_BODY, MATERIAL_FEATHER, BODY_RADII, .taper = -0.07F},

    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.088F, 0.225F, 0.08F}, {0},
     {0, 0, -0.06F}, 0.17F, 0.3F, 0.55F, 0.5F},
    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.072F, 0.17F, 0.07F}, {-0.05F, 0, -0.03F},
     {0, 0, 0.62F}, 0.14F, 0.3F, -0.45F},
    {BONE_CREST, PART_BLOB, MATERIAL_TRIM, {0.066F, 0.145F, 0.07F}, {0.06F, 0, -0.03F},
     {0, 0, -0.85F}, 0.13F, 0.3F, 0.45F},

    {BONE_WING, PART_BLOB, MATERIAL_TRIM, {0.105F, 0.36F, 0.21F}, {0},
     {0}, -0.26F, 0.28F, 0, 0.8F},
    {BONE_WING, PART_BLOB, MATERIAL_TRIM, {0.075F, 0.25F, 0.11F}, {-0.01F, -0.04F, 0.03F},
     {-0.42F}, -0.24F, 0.1F},

    {BONE_EYE, PART_EYE, MATERIAL_EYE, {0.142F, 0.178F, 0.06F}, {0, 0, 0.005F}},

    {BONE_BEAK, PART_BLOB, MATERIAL_BEAK, {0.15F, 0.098F, 0.16F}, {0, 0, 0.05F},
     {-0.25F}, 0, 0.36F, 0, 0.7F},
    {BONE_JAW, PART_BLOB, MATERIAL_JAW, {0.105F, 0.066F, 0.07F}, {0, 0, 0.02F},
     {0}, 0, 0.25F, 0, 0.5F},
    {BONE_MOUTH, PART_BLOB, MATERIAL_MOUTH, {0.09F, 0.105F, 0.02F}, {0, 0.008F, 0.095F},
     {0}, 0, 0.3F},
    {BONE_MOUTH, PART_BLOB, MATERIAL_TONGUE, {0.055F, 0.04F, 0.015F}, {0, -0.05F, 0.12F}},

    {BONE_LEG, PART_BLOB, MATERIAL_JAW, {0.058F, 0.62F, 0.05F}, {0, 0.5F, 0}},
    TOE(-0.62F, 0.16F),
    TOE(0.62F, 0.16F),
    TOE(0, 0.18F),

    {BONE_LAPTOP, PART_PLATE, MATERIAL_CASE, {0.56F, 0.32F, 0.03F}, {0, 0.02F, 0},
     {0.16F}, 0.32F, .contact = 0.9F},
    {BONE_LAPTOP, PART_PLATE, MATERIAL_CASE_DARK, {0.61F, 0.045F, 0.03F}, {0, 0.01F, 0.1F}},
    /* The maker's mark is an egg. */
    {BONE_LAPTOP, PART_BLOB, MATERIAL_GLINT, {0.078F, 0.1F, 0.02F}, {0, 0.36F, 0.1F},
     .taper = -0.2F},

    STAR_POINT(0),
    STAR_POINT(1),
    STAR_POINT(2),
    STAR_POINT(3),
    STAR_POINT(4),
};
// clang-format on

static Transform piece_on_bone(const Piece *piece) {
    Transform place = transform_move(transform_identity(), piece->at);
    place = transform_turn_y(place, piece->turn.y);
    place = transform_turn_z(place, piece->turn.z);
    place = transform_turn_x(place, piece->turn.x);
    place = transform_move(place, (Vec3){0, piece->reach, 0});
    return transform_scale(place, piece->radii);
}

static float depth_of(const Part *part) {
    return part->place.m[2][3];
}

static void insert_by_depth(Scene *scene, Part part) {
    int index = scene->part_count++;
    while (index > 0 && depth_of(&scene->parts[index - 1]) > depth_of(&part)) {
        scene->parts[index] = scene->parts[index - 1];
        index--;
    }
    scene->parts[index] = part;
}

void scene_build(Scene *scene, const Pose *pose, FigureStyle style) {
    Look look = style.look;
    Rig rig;
    rig_pose(&rig, pose);
    scene->part_count = 0;
    for (const Piece *piece = BIRD; piece < BIRD + LENGTH_OF(BIRD); piece++) {
        const Bone *bone = &rig.bones[piece->bone];
        for (int i = 0; i < bone->count && scene->part_count < SCENE_MAX_PARTS; i++) {
            insert_by_depth(scene,
                            (Part){
                                .kind = piece->kind,
                                .place = transform_join(bone->copies[i], piece_on_bone(piece)),
                                .taper = piece->taper,
                                .bend = piece->bend,
                                .contact = piece->contact,
                                .paint = palette_paint(look, piece->material),
                            });
        }
    }
    face_paint(scene, pose, look);

    float height = clamp(pose->channel[POSE_RISE], 0, 1);
    scene->aura_colour = palette_aura(style.aura);
    scene->aura_opacity = style.aura == TONE_QUIET ? 0 : 0.42F;
    scene->aura_height = BODY_CENTRE + pose->channel[POSE_RISE];
    scene->contact_tint = palette_contact_tint(look);
    scene->shadow_width = 0.95F + pose->channel[POSE_SQUASH] * 0.6F - height * 0.5F;
    scene->shadow_opacity = 0.3F * (1 - height) * (1 - clamp(pose->channel[POSE_AIRBORNE], 0, 1));
}
