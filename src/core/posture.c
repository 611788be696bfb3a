#include "core/posture.h"

#define RESTING_YAW 0.14F
#define PEEK_LEAN 0.62F
/* The tilt comes in steps, so that a steady flight repeats its frames. */
#define TILT_STEP 0.08F

static void set_wings(Pose *pose, float raise) {
    pose->channel[POSE_WING_LEFT] = pose->channel[POSE_WING_RIGHT] = raise;
    pose->channel[POSE_REACH_LEFT] = pose->channel[POSE_REACH_RIGHT] = 0;
    pose->channel[POSE_COVER_LEFT] = pose->channel[POSE_COVER_RIGHT] = 0;
}

static void shape_rest(const Cues *cues, Pose *pose) {
    pose->channel[POSE_YAW] += cues->body->facing * RESTING_YAW;
    gesture_shape(cues->gesture, cues->body->facing, pose);
}

/* It leans in round the screen's edge, and has no wing free for a prop. */
static void shape_peek(float side, Pose *pose) {
    float *channel = pose->channel;
    channel[POSE_AIRBORNE] = 1;
    channel[POSE_ROLL] = -side * PEEK_LEAN;
    channel[POSE_YAW] = -side * 0.4F;
    channel[POSE_CREST_SWAY] = -side * 0.3F;
    channel[POSE_TAIL] = side > 0;
    if (prop_needs_wings(pose->prop)) {
        channel[POSE_PROP_SIZE] = 0;
    }
    set_wings(pose, 0);
    channel[side < 0 ? POSE_WING_RIGHT : POSE_WING_LEFT] = 0.5F;
}

static float tilt_at(float speed) {
    return roundf(clamp(speed / 1300, -0.45F, 0.45F) / TILT_STEP) * TILT_STEP;
}

static void shape_air(const Cues *cues, Point velocity, Pose *pose) {
    float *channel = pose->channel;
    Motion motion = cues->body->motion;
    float tilt = tilt_at(velocity.x);
    channel[POSE_AIRBORNE] = 1;
    channel[POSE_ROLL] = motion == MOTION_DRAGGED ? 0 : tilt;
    channel[POSE_CREST_SWAY] = -tilt * 1.8F;
    set_wings(pose, 2.25F);
    if (motion == MOTION_HOPPING) {
        set_wings(pose, velocity.y < 0 ? 0.6F : 1.5F);
        channel[POSE_SQUASH] = velocity.y < 0 ? -0.1F : -0.03F;
    } else if (motion == MOTION_DRAGGED) {
        set_wings(pose, 0.75F + clamp(velocity.y / 900, -0.6F, 1.2F));
        channel[POSE_YAW] = clamp(velocity.x / 1500, -0.35F, 0.35F);
        channel[POSE_SQUASH] = -0.05F;
        channel[POSE_FOOT_LEFT_X] = channel[POSE_FOOT_RIGHT_X] = -tilt * 0.3F;
    } else if (motion == MOTION_FALLING && cues->body->physics != PHYSICS_FLUTTER) {
        /* A ball, or a glider. */
        set_wings(pose, cues->body->physics == PHYSICS_BOUNCY ? 0.1F : 1.3F);
        channel[POSE_CREST_DROOP] = velocity.y > 0 ? -0.6F : 0.5F;
    } else if (motion == MOTION_FALLING) {
        channel[POSE_YAW] *= 0.7F;
        channel[POSE_ROLL] += cues->body->facing * 0.16F;
        /* It is trying very hard. */
        channel[POSE_BROWS] = 1;
        channel[POSE_BROW_TILT] = fmaxf(channel[POSE_BROW_TILT], 0.7F);
        channel[POSE_BEAK] = fmaxf(channel[POSE_BEAK], 0.35F);
        channel[POSE_CREST_DROOP] = -0.6F;
    }
}

static Pose posture_of_pack(const Cues *cues) {
    const Body *body = cues->body;
    Pose pose = {0};
    bool is_aloft = body->motion == MOTION_FLYING || body->motion == MOTION_FALLING;
    pose.channel[POSE_SQUASH] = body->elapsed < 0                  ? 0.14F
                                : cues->gesture == GESTURE_STRETCH ? -0.12F
                                                                   : 0;
    pose.channel[POSE_ROLL] = cues->hiding_side != 0 ? -cues->hiding_side * PEEK_LEAN / 2
                              : is_aloft             ? tilt_at(body->velocity.x / cues->scale) / 2
                                                     : 0;
    return pose;
}

Pose posture_for(const Cues *cues) {
    if (cues->is_pack) {
        return posture_of_pack(cues);
    }
    const Body *body = cues->body;
    Pose pose = mood_posture(cues->mood);
    float *channel = pose.channel;
    /* Props keep to the right, and the tail out of their way. */
    channel[POSE_TAIL] =
        body->facing < 0 && (pose.prop == PROP_NONE || body->motion != MOTION_RESTING);
    if (cues->hiding_side != 0) {
        shape_peek(cues->hiding_side, &pose);
        return pose;
    }
    if (body->motion == MOTION_RESTING || cues->reduces_motion) {
        shape_rest(cues, &pose);
        return pose;
    }
    /* On the move, a mood keeps its face and gives up its stance. */
    if (prop_needs_wings(pose.prop)) {
        channel[POSE_PROP_SIZE] = 0;
    }
    channel[POSE_SQUASH] = channel[POSE_BOB] = channel[POSE_ROLL] = channel[POSE_PITCH] = 0;
    channel[POSE_GAZE_X] = channel[POSE_GAZE_Y] = channel[POSE_FOOT_RIGHT_Y] = 0;
    channel[POSE_YAW] = body->facing * 0.48F;

    if (body->elapsed < 0) {
        set_wings(&pose, 0.1F);
        channel[POSE_SQUASH] = 0.17F;
        channel[POSE_BOB] = -0.07F;
    } else if (body->motion == MOTION_WALKING) {
        set_wings(&pose, 0.22F * body->pace);
        channel[POSE_BOB] = 0.07F;
        channel[POSE_ROLL] = body->facing * 0.035F * body->pace;
        channel[POSE_CREST_SWAY] = -body->facing * 0.12F;
    } else if (body->motion == MOTION_SKIDDING) {
        set_wings(&pose, 1.2F);
        channel[POSE_ROLL] = -body->facing * 0.2F;
        channel[POSE_FOOT_LEFT_X] = channel[POSE_FOOT_RIGHT_X] = body->facing * 0.18F;
    } else {
        shape_air(cues, point_scale(body->velocity, 1 / cues->scale), &pose);
    }
    return pose;
}
