#include "figure/rig.h"

#include "figure/piece.h"

/* The camera looks down a little, which shows the toes. */
#define CAMERA_TILT 0.1F
#define STANCE 0.34F
#define STAR_COUNT 3

/* How a stage's proportions differ from the chick's. */
typedef struct Build {
    Vec3 body;
    float legs; /* Added to their length. */
    float eyes;
    float wings;
    float hat; /* Its height above the body's centre. */
} Build;

static const Build BUILDS[STAGE_COUNT] = {
    [STAGE_EGG] = {{0.84F, 1.17F, 0.88F}, -0.1F, 0, 0.75F},
    [STAGE_HATCHLING] = {{0.95F, 0.95F, 0.95F}, 0.02F, 1.14F, 0.78F, 1.12F},
    [STAGE_CHICK] = {{1, 1, 1}, 0, 1, 1, 0.9F},
    [STAGE_FLEDGLING] = {{0.88F, 0.96F, 0.9F}, 0.2F, 1, 1.14F, 0.9F},
    [STAGE_ADULT] = {{0.98F, 1.03F, 0.98F}, 0.07F, 0.92F, 1.2F, 0.9F},
};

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

bool rig_eye_is_open(const Pose *pose, float side) {
    bool is_solid = pose->eyes <= EYES_HEAVY || (pose->eyes == EYES_WINK && side > 0);
    return is_solid && pose->channel[POSE_LIDS] < LIDS_SHUT;
}

static void pose_face(Rig *rig, const Pose *pose, Transform body, float eye_size) {
    Vec3 gaze = rig_gaze_shift(pose);
    float lids = pose->channel[POSE_LIDS];
    for (int side = -1; side <= 1; side += 2) {
        float shut = fmaxf(lids, 0);
        float wide = 1 - fminf(lids, 0) * 0.4F;
        Transform eye = on_body(body, side * EYE_X + gaze.x, EYE_Y + gaze.y - shut * 0.07F);
        if (rig_eye_is_open(pose, (float)side)) {
            add(rig, BONE_EYE,
                transform_scale(
                    eye, (Vec3){(wide + shut * 0.1F) * eye_size, (wide - shut) * eye_size, 1}));
        }
    }

    float open = clamp(pose->channel[POSE_BEAK], 0, 1.8F);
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

/* What grows or sits on the head takes the crest's place. */
static void pose_crest(Rig *rig, const Pose *pose, Transform body, FigureStyle style) {
    float sway = pose->channel[POSE_CREST_SWAY];
    float droop = pose->channel[POSE_CREST_DROOP];
    Transform hat = transform_move(body, (Vec3){0.06F, BUILDS[style.stage].hat, 0.08F});
    Transform tail = transform_move(body, (Vec3){0, -0.4F, -0.76F});
    add(rig, BONE_HAT, transform_turn_z(hat, -0.12F - sway * 0.3F - fmaxf(droop, 0) * 0.2F));
    add(rig, BONE_TAIL,
        transform_scale(
            transform_turn_z(tail, mix(0.85F, -0.85F, pose->channel[POSE_TAIL]) - sway * 0.15F),
            (Vec3){1, 1 - droop * 0.2F, 1}));
    bool has_hat = style.gear >= GEAR_WOOLLY_HAT && style.gear <= GEAR_BUNNY_EARS;
    if (has_hat || style.accessory == ACCESSORY_SPROUT || style.accessory == ACCESSORY_CROWN) {
        return;
    }
    Transform crest = transform_move(body, (Vec3){0, 0.87F, 0.08F});
    crest = transform_turn_z(crest, -sway - fmaxf(droop, 0) * 0.75F);
    add(rig, BONE_CREST, transform_scale(crest, (Vec3){1, 1 - droop * 0.17F, 1}));
}

static void pose_wing(Rig *rig, const Pose *pose, Transform body, int side, float size) {
    float raise = pose->channel[side < 0 ? POSE_WING_LEFT : POSE_WING_RIGHT];
    float reach = pose->channel[side < 0 ? POSE_REACH_LEFT : POSE_REACH_RIGHT];
    float cover = clamp(pose->channel[side < 0 ? POSE_COVER_LEFT : POSE_COVER_RIGHT], 0, 1.1F);
    float lift = clamp(raise, 0, 2.6F);
    /* To cover, the shoulder first comes round to the front, so that the wing clears the body. */
    float front = sinf(fminf(cover * 2.5F, 1) * PI / 2);
    Vec3 shoulder = {0.93F - reach * 0.1F - lift * 0.035F - front * 0.2F,
                     0.06F - reach * 0.2F + lift * 0.02F - front * 0.34F +
                         fmaxf(cover - 0.75F, 0) * 0.3F,
                     0.1F + reach * 0.36F + front * 0.58F};
    Transform wing = transform_move(mirror(body, (float)side), shoulder);
    wing = transform_turn_y(wing, -reach * 1.15F);
    wing = transform_turn_z(wing, 0.24F + raise + reach * 0.12F - cover * 2.6F);
    wing = transform_turn_x(wing, 0.18F - reach * 0.75F - front * (0.25F + cover * 0.5F));
    /* A raised wing spreads and shows its flat side. */
    wing = transform_turn_y(wing, -0.4F - fminf(lift + front * 1.2F, 1.2F) * 0.75F);
    add(rig, BONE_WING, resize(wing, mix(size, 1, front * 0.8F) * (1 + fminf(lift, 1.5F) * 0.1F)));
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
    foot = transform_turn_y(foot, channel[POSE_YAW] * 1.3F + channel[POSE_SPIN] + side * 0.2F);
    add(rig, BONE_FOOT, transform_turn_x(foot, 0.16F + airborne * 0.75F + lift * 1.5F));
    Vec3 hip = transform_point(&body, (Vec3){side * STANCE * 0.85F, -0.7F, 0.12F});
    add(rig, BONE_LEG, between(ankle, (Vec3){mix(hip.x, ankle.x, 0.3F), hip.y, hip.z}));
}

static void pose_stars(Rig *rig, const Pose *pose, Transform view, float head_height) {
    for (int i = 0; i < STAR_COUNT; i++) {
        /* In one cycle each star takes the place of the next, and turns by one point. */
        float round = ((float)i + pose->channel[POSE_PROP_PHASE]) / STAR_COUNT * TURN;
        Vec3 at = {0.9F * cosf(round), head_height - 0.13F * sinf(round), 0.85F * sinf(round)};
        Transform star = transform_turn_z(transform_move(view, at), round * STAR_COUNT / 5);
        add(rig, BONE_STAR,
            resize(star, pose->channel[POSE_PROP_SIZE] * (1 + 0.18F * sinf(round))));
    }
}

static void pose_prop(Rig *rig, const Pose *pose, Transform anchor) {
    const Prop *prop = prop_of(pose->prop);
    float swing = pose->channel[POSE_PROP_SWING];
    Vec3 pivot = prop->pivot;
    Transform still = resize(transform_move(anchor, prop->at), pose->channel[POSE_PROP_SIZE]);
    Transform mover = transform_move(
        still, (Vec3){pivot.x + prop->slide.x * swing, pivot.y + prop->slide.y * swing, 0});
    mover =
        transform_turn_z(mover, prop->swing * swing + prop->spin * pose->channel[POSE_PROP_PHASE]);
    add(rig, BONE_PROP, still);
    add(rig, BONE_MOVER, transform_move(mover, (Vec3){-pivot.x, -pivot.y, 0}));
}

/* An egg sticks its wings and feet out only to get somewhere. */
static void pose_limbs(Rig *rig, const Pose *pose, Transform view, Transform body,
                       LifeStage stage) {
    float out = stage == STAGE_EGG ? clamp(pose->channel[POSE_AIRBORNE], 0, 1) : 1;
    for (int side = -1; side <= 1; side += 2) {
        if (out > 0.1F) {
            pose_wing(rig, pose, body, side, BUILDS[stage].wings * out);
        }
        if (out > 0.1F || pose->channel[POSE_BOB] > 0.06F) {
            pose_leg(rig, pose, view, body, side);
        }
    }
}

void rig_pose(Rig *rig, const Pose *pose, FigureStyle style) {
    const float *channel = pose->channel;
    const Build *build = &BUILDS[style.stage];
    bool is_egg = style.stage == STAGE_EGG;
    for (int i = 0; i < BONE_COUNT; i++) {
        rig->bones[i].count = 0;
    }
    Transform ground =
        transform_move(transform_identity(), (Vec3){0, 0.05F + channel[POSE_RISE], 0});
    Transform view = transform_turn_y(transform_turn_x(ground, CAMERA_TILT), channel[POSE_SPIN]);

    float tall = 1 - clamp(channel[POSE_SQUASH], -0.5F, 0.6F);
    float wide = 1 / sqrtf(tall);
    float centre = ((BODY_CENTRE - 0.05F) * build->body.y + build->legs) * tall + channel[POSE_BOB];
    /* An egg rocks on its bottom. */
    float rocked = is_egg ? channel[POSE_ROLL] * (1 - clamp(channel[POSE_AIRBORNE], 0, 1)) : 0;
    Transform body = transform_move(view, (Vec3){rocked, centre, 0});
    body = transform_scale(transform_turn_z(body, -channel[POSE_ROLL]), (Vec3){wide, tall, wide});
    body = transform_turn_y(body, channel[POSE_YAW]);
    body = transform_turn_x(body, channel[POSE_PITCH] - CAMERA_TILT * 0.6F);
    body = transform_scale(body, build->body);
    add(rig, BONE_BODY, body);

    pose_limbs(rig, pose, view, body, style.stage);
    if (!is_egg) {
        pose_face(rig, pose, body, build->eyes);
        pose_crest(rig, pose, body, style);
    }
    Transform before = transform_turn_y(view, channel[POSE_YAW] * 0.6F);
    const Transform anchors[] = {
        [ANCHOR_BESIDE] = transform_move(ground, (Vec3){1.1F, 1.9F + channel[POSE_BOB] / 2, 1}),
        [ANCHOR_GROUND] = before,
        [ANCHOR_HELD] = transform_move(before, (Vec3){0, build->legs - 0.03F, 0}),
        [ANCHOR_BODY] = body,
    };
    Anchor anchor = prop_of(pose->prop)->anchor;
    if (channel[POSE_PROP_SIZE] < 0.05F || (is_egg && anchor != ANCHOR_BESIDE)) {
        return;
    }
    if (pose->prop == PROP_STARS) {
        pose_stars(rig, pose, view, centre + 1.18F * tall);
    } else {
        pose_prop(rig, pose, anchors[anchor]);
    }
}
