#include "figure/face.h"

#include "core/geometry.h"
#include "figure/palette.h"
#include "figure/rig.h"

/* The right eye's mark for each kind of eyes. Open ones use theirs at the bottom of a blink. */
static const Mark DRAWN_EYES[] = {
    [EYES_OPEN] = {MARK_CURVE, 0, -0.055F, 0.125F, -0.03F, 0, 0.028F, 1},
    [EYES_HEAVY] = {MARK_CURVE, 0, -0.055F, 0.125F, -0.03F, 0, 0.028F, 1},
    [EYES_WINK] = {MARK_CURVE, 0, -0.03F, 0.125F, 0.07F, -0.06F, 0.032F, 1},
    [EYES_SQUEEZED] = {.weight = 0.03F},
    [EYES_STARRY] = {MARK_SPOT, 0, 0.01F, 0.19F, 0.21F, 0, 0.1F, 1},
    [EYES_HAPPY] = {MARK_CURVE, 0, -0.04F, 0.125F, 0.11F, -0.06F, 0.032F, 1},
    [EYES_ASLEEP] = {MARK_CURVE, 0, 0, 0.13F, -0.075F, -0.1F, 0.028F, 1},
    [EYES_DIZZY] = {MARK_SPIRAL, 0, 0.01F, 0.19F, 0.19F, 0, 0.021F, 1},
    [EYES_LOVE] = {MARK_HEART, 0, 0.01F, 0.19F, 0.19F, -0.12F, 0, 1},
};

static void add(Scene *scene, Mark mark, Look look, Material material) {
    if (mark.opacity > 0.02F && scene->mark_count < SCENE_MAX_MARKS) {
        mark.paint = palette_paint(look, material);
        scene->marks[scene->mark_count++] = mark;
    }
}

static void paint_line(Scene *scene, Point from, Point to, float weight, Material material) {
    Point half = point_scale(point_subtract(to, from), 0.5F);
    add(scene,
        (Mark){MARK_CURVE, from.x + half.x, from.y + half.y, point_length(half), 0,
               atan2f(half.y, half.x), weight, 1},
        LOOK_SUNNY, material);
}

static void paint_eye(Scene *scene, const Pose *pose, Look look, float side) {
    Vec3 gaze = rig_gaze_shift(pose);
    float cycle = pose->channel[POSE_PROP_PHASE] * TURN;
    Point at = {side * EYE_X + gaze.x, EYE_Y + gaze.y};
    Mark eye = DRAWN_EYES[pose->eyes];
    eye.x = at.x;
    eye.y += at.y;
    eye.angle = pose->eyes == EYES_DIZZY ? cycle + side * PI / 2 : eye.angle * side;
    if (rig_eye_is_open(pose, side)) {
        float lid = at.y + 0.165F - fmaxf(pose->channel[POSE_LIDS], 0) * 0.27F;
        float slant = pose->channel[POSE_BROW_TILT] * 0.04F;
        if (pose->eyes == EYES_HEAVY) {
            paint_line(scene, (Point){at.x - side * 0.15F, lid + slant},
                       (Point){at.x + side * 0.17F, lid - slant}, 0.03F, MATERIAL_INK);
        }
    } else if (pose->eyes == EYES_SQUEEZED) {
        Point tip = {at.x - side * 0.11F, at.y};
        paint_line(scene, tip, (Point){at.x + side * 0.1F, at.y + 0.1F}, eye.weight, MATERIAL_INK);
        paint_line(scene, tip, (Point){at.x + side * 0.1F, at.y - 0.09F}, eye.weight, MATERIAL_INK);
    } else if (pose->eyes == EYES_STARRY) {
        float ray = 0.17F + 0.025F * sinf(cycle);
        add(scene, eye, look, MATERIAL_INK);
        add(scene, (Mark){MARK_SPOT, eye.x, eye.y, 0.05F, ray, 0, 0.35F, 1}, look, MATERIAL_STAR);
        add(scene, (Mark){MARK_SPOT, eye.x, eye.y, ray * 0.9F, 0.05F, 0, 0.35F, 1}, look,
            MATERIAL_STAR);
        add(scene, (Mark){MARK_SPOT, eye.x, eye.y, 0.075F, 0.075F, 0, 0.5F, 1}, look,
            MATERIAL_GLINT);
    } else if (pose->eyes == EYES_LOVE) {
        eye.width = eye.height = eye.width * (1 + 0.09F * sinf(cycle));
        add(scene, eye, look, MATERIAL_HEART);
        add(scene,
            (Mark){MARK_SPOT, eye.x - 0.085F, eye.y + 0.07F, 0.045F, 0.032F, 0.7F, 0.35F, 0.9F},
            look, MATERIAL_GLINT);
    } else {
        add(scene, eye, look, MATERIAL_INK);
    }
}

/* They well up under the eye, and from half way run down the cheek. */
static void paint_tears(Scene *scene, const Pose *pose, float side) {
    Vec3 gaze = rig_gaze_shift(pose);
    float tears = clamp(pose->channel[POSE_TEARS], 0, 1);
    float run = fmaxf(tears * 2 - 1, 0);
    Point at = {side * (EYE_X + 0.04F) + gaze.x,
                EYE_Y - 0.19F + gaze.y + fminf(pose->channel[POSE_LIDS], 0) * 0.06F};
    add(scene, (Mark){MARK_SPOT, at.x, at.y, 0.14F, 0.065F, side * 0.2F, 0.2F, fminf(tears * 4, 1)},
        LOOK_SUNNY, MATERIAL_WATER);
    add(scene,
        (Mark){MARK_SPOT, at.x + side * 0.05F, at.y - 0.15F * run, 0.06F, 0.01F + 0.14F * run, 0,
               0.25F, run},
        LOOK_SUNNY, MATERIAL_WATER);
}

static void paint_shell(Scene *scene, const Pose *pose, Look look) {
    static const Vec3 SPECKLES[] = {{-0.5F, 0.3F, 0.14F},   {0.3F, 0.58F, 0.1F},
                                    {0.52F, -0.22F, 0.19F}, {-0.25F, -0.5F, 0.15F},
                                    {0.08F, -0.14F, 0.07F}, {-0.68F, -0.2F, 0.07F}};
    static const Point CRACK[] = {{0, 0.26F},     {0.17F, 0.1F},  {0.36F, 0.27F},
                                  {0.55F, 0.08F}, {0.74F, 0.24F}, {0.93F, 0.1F}};
    for (int i = 0; i < LENGTH_OF(SPECKLES); i++) {
        Vec3 spot = SPECKLES[i];
        add(scene, (Mark){MARK_SPOT, spot.x, spot.y, spot.z, spot.z * 0.8F, 0, 0.12F, 1}, look,
            MATERIAL_TRIM);
    }
    int length = (int)(clamp(pose->channel[POSE_CRACKS], 0, 1) * (LENGTH_OF(CRACK) - 1) + 0.5F);
    for (int i = 0; i < length; i++) {
        Point from = CRACK[i];
        Point to = CRACK[i + 1];
        paint_line(scene, from, to, 0.02F, MATERIAL_INK);
        paint_line(scene, (Point){-from.x, from.y}, (Point){-to.x, to.y}, 0.02F, MATERIAL_INK);
    }
}

void face_paint(Scene *scene, const Pose *pose, FigureStyle style) {
    Look look = style.look;
    const float *channel = pose->channel;
    Vec3 gaze = rig_gaze_shift(pose);
    scene->mark_count = 0;
    if (style.stage == STAGE_EGG) {
        paint_shell(scene, pose, look);
        return;
    }
    add(scene, (Mark){MARK_SPOT, 0, -0.72F, 0.62F, 0.46F, 0, 0.3F, 0.92F}, look, MATERIAL_BELLY);
    float smile = clamp(channel[POSE_SMILE], -1, 1);
    add(scene,
        (Mark){MARK_CURVE, gaze.x * 0.6F, -0.29F + smile * 0.04F + gaze.y * 0.5F, 0.12F,
               -smile * 0.07F, 0, 0.02F, fminf(fabsf(smile) * 4, 1) * 0.9F},
        look, MATERIAL_INK);

    for (int i = 0; i < 2; i++) {
        float side = i == 0 ? -1 : 1;
        float blush = channel[POSE_BLUSH];
        Mark cheek = {MARK_SPOT, side * 0.6F + gaze.x * 0.5F, -0.13F + gaze.y * 0.5F};
        cheek.width = 0.19F + blush * 0.03F;
        cheek.height = 0.135F + blush * 0.02F;
        cheek.weight = 0.7F;
        cheek.opacity = 0.62F + blush * 0.25F;
        add(scene, cheek, look, MATERIAL_CHEEK);

        float tilt = channel[POSE_BROW_TILT];
        float raise =
            0.275F - fminf(channel[POSE_LIDS], 0) * 0.17F + side * channel[POSE_BROW_SKEW] * 0.05F;
        Mark brow = {MARK_CURVE, side * (EYE_X + 0.015F) + gaze.x, EYE_Y + raise + gaze.y};
        brow.width = 0.085F;
        brow.height = 0.028F - fmaxf(tilt, 0) * 0.04F;
        brow.angle = -side * (0.08F + tilt * 0.4F);
        brow.weight = 0.021F;
        brow.opacity = clamp(channel[POSE_BROWS], 0, 1) * 0.9F;
        add(scene, brow, look, MATERIAL_INK);

        paint_tears(scene, pose, side);
        paint_eye(scene, pose, look, side);
    }
}
