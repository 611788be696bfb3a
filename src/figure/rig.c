#include "figure/rig.h"

#include "core/geometry.h"

/* The camera looks down a little, which shows the toes. */
#define CAMERA_TILT 0.1F
#define STANCE 0.34F
#define STAR_COUNT 3

static void add(Rig *rig, BoneId id, Transform transform) {
    Bone *bone = &rig->bones[id];
    bone->copies[bone->count++] = transform;
}

static Transform resize(Transform transform, float factor) {
    return transform_scale(transform, (Vec3){factor, factor, factor});
}

static Transform mirror(Transform transform, float side) {
    return transform_scale(transform, (Vec3){side, 1, 1});
}

/* A frame on the front of the body, with z pointing out of it. */
static Transform on_body(Transform body, float x, float y) {
    static const Vec3 RADII = BODY_RADII;
    float z = sqrtf(1 - x * x - y * y);
    Transform at = transform_move(body, (Vec3){x * RADII.x, y * RADII.y, z * RADII.z});
    return transform_turn_x(transform_turn_y(at, atan2f(x, z) * 0.9F), -y * 0.9F);
}

Vec3 rig_gaze_shift(const Pose *pose) {
    return (Vec3){clamp(pose->channel[POSE_GAZE_X], -1, 1) * 0.085F,
                  clamp(pose->channel[POSE_GAZE_Y], -1, 1) * 0.075F, 0};
}

static void pose_face(Rig *rig, const Pose *pose, Transform body) {
    Vec3 gaze = rig_gaze_shift(pose);
    float lids = pose->channel[POSE_LIDS];
    for (int side = -1; side <= 1 && pose->eyes == EYES_OPEN && lids < LIDS_SHUT; side += 2) {
        float shut = fmaxf(lids, 0);
        float wide = 1 - fminf(lids, 0) * 0.4F;
        Transform eye = on_body(body, side * EYE_X + gaze.x, EYE_Y + gaze.y - shut * 0.07F);
        add(rig, BONE_EYE, transform_scale(eye, (Vec3){wide + shut * 0.1F, wide - shut, 1}));
    }

    float open = clamp(pose->channel[POSE_BEAK], 0, 1);
    Transform beak = on_body(body, gaze.x * 0.6F, -0.06F + gaze.y * 0.5F);
    add(rig, BONE_BEAK,
        transform_scale(transform_move(beak, (Vec3){0, open * 0.045F, 0}),
                        (Vec3){1, 1 - open * 0.2F, 1}));
    Transform jaw = transform_move(beak, (Vec3){0, -0.06F - open * 0.06F, 0});
    add(rig, BONE_JAW, transform_scale(jaw, (Vec3){1 + open * 0.12F, 1 + open * 1.05F, 1}));
    if (open > 0.08F) {
        add(rig, BONE_MOUTH, transform_scale(jaw, (Vec3){0.75F + open * 0.25F, open, 1}));
    }
}

static void pose_crest(Rig *rig, const Pose *pose, Transform body) {
    float sway = pose->channel[POSE_CREST_SWAY];
    float droop = pose->channel[POSE_CREST_DROOP];
    Transform crest = transform_move(body, (Vec3){0, 0.87F, 0.08F});
    crest = transform_turn_z(crest, -sway - fmaxf(droop, 0) * 0.75F);
    add(rig, BONE_CREST, transform_scale(crest, (Vec3){1, 1 - droop * 0.17F, 1}));
}

static void pose_wing(Rig *rig, Transform body, float side, float raise, float reach) {
    float lift = clamp(raise, 0, 2.6F);
    Vec3 shoulder = {0.93F - reach * 0.1F - lift * 0.035F, 0.06F - reach * 0.2F + lift * 0.02F,
                     0.1F + reach * 0.36F};
    Transform wing = transform_move(mirror(body, side), shoulder);
    wing = transform_turn_y(wing, -reach * 1.15F);
    wing = transform_turn_z(wing, 0.24F + raise + reach * 0.12F);
    wing = transform_turn_x(wing, 0.18F - reach * 0.75F);
    /* A raised wing spreads and shows its flat side. */
    wing = transform_turn_y(wing, -0.4F - fminf(lift, 1.2F) * 0.75F);
    add(rig, BONE_WING, resize(wing, 1 + fminf(lift, 1.5F) * 0.1F));
}

/* The bone whose y axis runs from `from` to `to`. */
static Transform between(Vec3 from, Vec3 to) {
    Vec3 span = {to.x - from.x, to.y - from.y, 0};
    float length = fmaxf(sqrtf(span.x * span.x + span.y * span.y), 0.02F);
    Transform bone = transform_move(transform_identity(), from);
    return transform_scale(transform_turn_z(bone, atan2f(-span.x, span.y)), (Vec3){1, length, 1});
}

static void pose_leg(Rig *rig, const Pose *pose, Transform view, Transform body, int side) {
    const float *channel = pose->channel;
    float airborne = clamp(channel[POSE_AIRBORNE], 0, 1);
    float shift = channel[side < 0 ? POSE_FOOT_LEFT_X : POSE_FOOT_RIGHT_X];
    float lift = channel[side < 0 ? POSE_FOOT_LEFT_Y : POSE_FOOT_RIGHT_Y];
    float spread = side * STANCE * (1 + fmaxf(channel[POSE_SQUASH], 0) * 0.6F);

    Vec3 planted = transform_point(&view, (Vec3){spread, 0.095F, 0.24F});
    Vec3 dangling = transform_point(&body, (Vec3){side * STANCE * 0.9F, -0.95F, 0.16F});
    Vec3 ankle = {mix(planted.x, dangling.x, airborne) + shift,
                  mix(planted.y, dangling.y, airborne) + lift,
                  mix(planted.z, dangling.z, airborne)};

    Transform foot = transform_move(transform_identity(), ankle);
    foot = transform_turn_z(foot, -channel[POSE_ROLL] * airborne);
    foot = transform_turn_y(foot, channel[POSE_YAW] * 1.3F + side * 0.2F);
    add(rig, BONE_FOOT, transform_turn_x(foot, 0.16F + airborne * 0.75F + lift * 1.5F));
    Vec3 hip = transform_point(&body, (Vec3){side * STANCE * 0.85F, -0.7F, 0.12F});
    add(rig, BONE_LEG, between(ankle, (Vec3){mix(hip.x, ankle.x, 0.3F), hip.y, hip.z}));
}

static void pose_prop(Rig *rig, const Pose *pose, Transform view, float head_height) {
    float size = pose->channel[POSE_PROP_SIZE];
    if (size < 0.05F) {
        return;
    }
    if (pose->prop == PROP_LAPTOP) {
        Transform desk = transform_turn_y(view, pose->channel[POSE_YAW] * 0.6F);
        add(rig, BONE_LAPTOP, resize(transform_move(desk, (Vec3){0, 0.12F, 1.35F}), size));
    }
    for (int i = 0; pose->prop == PROP_STARS && i < STAR_COUNT; i++) {
        /* In one cycle each star takes the place of the next, and turns by one point. */
        float round = ((float)i + pose->channel[POSE_PROP_PHASE]) / STAR_COUNT * TURN;
        Vec3 at = {0.9F * cosf(round), head_height - 0.13F * sinf(round), 0.85F * sinf(round)};
        Transform star = transform_turn_z(transform_move(view, at), round * STAR_COUNT / 5);
        add(rig, BONE_STAR, resize(star, size * (1 + 0.18F * sinf(round))));
    }
}

void rig_pose(Rig *rig, const Pose *pose) {
    const float *channel = pose->channel;
    for (int i = 0; i < BONE_COUNT; i++) {
        rig->bones[i].count = 0;
    }
    Transform view = transform_move(transform_identity(), (Vec3){0, 0.05F + channel[POSE_RISE], 0});
    view = transform_turn_x(view, CAMERA_TILT);

    float tall = 1 - clamp(channel[POSE_SQUASH], -0.5F, 0.6F);
    float wide = 1 / sqrtf(tall);
    float centre = (BODY_CENTRE - 0.05F) * tall + channel[POSE_BOB];
    Transform body = transform_move(view, (Vec3){0, centre, 0});
    body = transform_scale(transform_turn_z(body, -channel[POSE_ROLL]), (Vec3){wide, tall, wide});
    body = transform_turn_y(body, channel[POSE_YAW]);
    body = transform_turn_x(body, channel[POSE_PITCH] - CAMERA_TILT * 0.6F);
    add(rig, BONE_BODY, body);

    pose_face(rig, pose, body);
    pose_crest(rig, pose, body);
    pose_wing(rig, body, -1, channel[POSE_WING_LEFT], channel[POSE_REACH_LEFT]);
    pose_wing(rig, body, 1, channel[POSE_WING_RIGHT], channel[POSE_REACH_RIGHT]);
    pose_leg(rig, pose, view, body, -1);
    pose_leg(rig, pose, view, body, 1);
    pose_prop(rig, pose, view, centre + 1.18F * tall);
}
