#include "figure/face.h"

#include "core/geometry.h"
#include "figure/palette.h"
#include "figure/rig.h"

/* The right eye's mark for each kind of eyes. Open ones use theirs at the bottom of a blink. */
static const Mark DRAWN_EYES[] = {
    [EYES_OPEN] = {MARK_CURVE, 0, -0.055F, 0.125F, -0.03F, 0, 0.028F, 1},
    [EYES_HAPPY] = {MARK_CURVE, 0, -0.04F, 0.125F, 0.11F, -0.06F, 0.032F, 1},
    [EYES_ASLEEP] = {MARK_CURVE, 0, 0, 0.13F, -0.075F, -0.1F, 0.028F, 1},
    [EYES_DIZZY] = {MARK_SPIRAL, 0, 0.01F, 0.19F, 0.19F, 0, 0.021F, 1},
    [EYES_LOVE] = {MARK_HEART, 0, 0.01F, 0.19F, 0.19F, -0.12F, 0, 1},
};

static void add(Scene *scene, Mark mark, Look look, Material material) {
    if (mark.opacity > 0.02F) {
        mark.paint = palette_paint(look, material);
        scene->marks[scene->mark_count++] = mark;
    }
}

static void paint_eye(Scene *scene, const Pose *pose, Look look, float side) {
    if (pose->eyes == EYES_OPEN && pose->channel[POSE_LIDS] < LIDS_SHUT) {
        return;
    }
    Vec3 gaze = rig_gaze_shift(pose);
    float cycle = pose->channel[POSE_PROP_PHASE] * TURN;
    Mark eye = DRAWN_EYES[pose->eyes];
    eye.x = side * EYE_X + gaze.x;
    eye.y += EYE_Y + gaze.y;
    eye.angle *= side;
    if (pose->eyes == EYES_DIZZY) {
        eye.angle = cycle + side * PI / 2;
    }
    if (pose->eyes != EYES_LOVE) {
        add(scene, eye, look, MATERIAL_INK);
        return;
    }
    eye.width = eye.height = eye.width * (1 + 0.09F * sinf(cycle));
    add(scene, eye, look, MATERIAL_HEART);
    Mark glint = {MARK_SPOT, eye.x - 0.085F, eye.y + 0.07F, 0.045F, 0.032F, 0.7F, 0.35F, 0.9F};
    add(scene, glint, look, MATERIAL_GLINT);
}

void face_paint(Scene *scene, const Pose *pose, Look look) {
    const float *channel = pose->channel;
    Vec3 gaze = rig_gaze_shift(pose);
    scene->mark_count = 0;
    add(scene, (Mark){MARK_SPOT, 0, -0.72F, 0.62F, 0.46F, 0, 0.3F, 0.92F}, look, MATERIAL_BELLY);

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
        float raise = 0.275F - fminf(channel[POSE_LIDS], 0) * 0.17F;
        Mark brow = {MARK_CURVE, side * (EYE_X + 0.015F) + gaze.x, EYE_Y + raise + gaze.y};
        brow.width = 0.085F;
        brow.height = 0.028F - fmaxf(tilt, 0) * 0.04F;
        brow.angle = -side * (0.08F + tilt * 0.4F);
        brow.weight = 0.021F;
        brow.opacity = clamp(channel[POSE_BROWS], 0, 1) * 0.9F;
        add(scene, brow, look, MATERIAL_INK);

        paint_eye(scene, pose, look, side);
    }
}
