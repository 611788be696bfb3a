#include "figure/scene.h"

#include "figure/face.h"
#include "figure/piece.h"

static Transform piece_on_bone(const Piece *piece) {
    Transform place = transform_move(transform_identity(), piece->at);
    place = transform_turn_y(place, piece->turn.y);
    place = transform_turn_z(place, piece->turn.z);
    place = transform_turn_x(place, piece->turn.x);
    return transform_move(place, (Vec3){0, piece->reach, 0});
}

static float depth_of(const Part *part) {
    return part->place.m[2][3];
}

static void insert_by_depth(Scene *scene, Part part) {
    if (scene->part_count == SCENE_MAX_PARTS) {
        return;
    }
    int index = scene->part_count++;
    while (index > 0 && depth_of(&scene->parts[index - 1]) > depth_of(&part)) {
        scene->parts[index] = scene->parts[index - 1];
        index--;
    }
    scene->parts[index] = part;
}

/* Rod `index` of the piece's arc. */
static Transform rod_of_arc(const Piece *piece, Transform place, int index) {
    Point ends[2];
    for (int i = 0; i < 2; i++) {
        float angle =
            mix(piece->arc.from, piece->arc.to, (float)(index + i) / (float)piece->arc.rods) * TURN;
        ends[i] = (Point){cosf(angle) * piece->radii.x, sinf(angle) * piece->radii.y};
    }
    Point half = point_scale(point_subtract(ends[1], ends[0]), 0.5F);
    place = transform_move(place, (Vec3){ends[0].x + half.x, ends[0].y + half.y, 0});
    place = transform_turn_z(place, atan2f(-half.x, half.y));
    return transform_scale(place, (Vec3){piece->radii.z, point_length(half), piece->radii.z});
}

static void add_piece(Scene *scene, const Piece *piece, Transform bone, Look look) {
    Transform place = transform_join(bone, piece_on_bone(piece));
    Part part = {piece->kind,    transform_scale(place, piece->radii), piece->taper, piece->bend,
                 piece->contact, palette_paint(look, piece->material), piece->rim};
    if (piece->arc.rods == 0) {
        insert_by_depth(scene, part);
        return;
    }
    part.bend = (piece->arc.to - piece->arc.from) * PI / (float)piece->arc.rods;
    for (int i = 0; i < piece->arc.rods; i++) {
        part.place = rod_of_arc(piece, place, i);
        insert_by_depth(scene, part);
    }
}

static void add_pieces(Scene *scene, const Piece *pieces, const Rig *rig, Look look) {
    for (const Piece *piece = pieces; piece && piece->radii.x > 0; piece++) {
        const Bone *bone = &rig->bones[piece->bone];
        for (int i = 0; i < bone->count; i++) {
            add_piece(scene, piece, bone->copies[i], look);
        }
    }
}

void scene_build_item(Scene *scene, Item item) {
    Rig rig = {.bones[BONE_PROP] = {{transform_identity()}, 1}};
    *scene = (Scene){.contact_tint = palette_contact_tint(LOOK_SNOW)};
    add_pieces(scene, item_pieces(item), &rig, LOOK_SUNNY);
}

void scene_build(Scene *scene, const Pose *pose, FigureStyle style) {
    Look look = style.look;
    Rig rig;
    rig_pose(&rig, pose, style);
    scene->part_count = 0;
    add_pieces(scene, stage_pieces(style.stage), &rig, look);
    add_pieces(scene, bird_pieces(), &rig, look);
    add_pieces(scene, prop_of(pose->prop)->pieces, &rig, look);
    add_pieces(scene, accessory_pieces(style.accessory), &rig, look);
    add_pieces(scene, gear_pieces(style.gear), &rig, look);
    face_paint(scene, pose, style);

    float height = clamp(pose->channel[POSE_RISE], 0, 1);
    scene->aura_colour = palette_aura(style.aura);
    scene->aura_opacity = style.aura == TONE_QUIET ? 0 : 0.42F;
    scene->aura_height = BODY_CENTRE + pose->channel[POSE_RISE];
    scene->contact_tint = palette_contact_tint(look);
    scene->shadow_width = 0.95F + pose->channel[POSE_SQUASH] * 0.6F - height * 0.5F;
    scene->shadow_opacity = 0.3F * (1 - height) * (1 - clamp(pose->channel[POSE_AIRBORNE], 0, 1));
}
