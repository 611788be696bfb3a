#include "core/cycles.h"

#include "core/body.h"

/* The chest pauses when full and when empty, which is when the eyes may blink. */
static const int BREATH[BREATH_FRAMES] = {0, 0, 0, 0, 1, 2, 3, 4, 5, 6,
                                          7, 7, 7, 7, 6, 5, 4, 3, 2, 1};
#define BREATH_STRETCH 0.0036F

/* How far the body moves while one foot is down, in figure units. */
#define STEP_LENGTH (BODY_WALK_SPEED * GAIT_FRAMES / 120 / DEFAULT_SIZE * POSE_HEIGHT)

void cycle_add_breath(int frame, float strength, Pose *pose) {
    float depth = (float)BREATH[frame] * strength;
    pose->channel[POSE_SQUASH] -= depth * BREATH_STRETCH;
    pose->channel[POSE_WING_LEFT] += depth * 0.008F;
    pose->channel[POSE_WING_RIGHT] += depth * 0.008F;
}

int cycle_breath_holds_for(int frame) {
    int frames = 1;
    while (BREATH[(frame + frames) % BREATH_FRAMES] == BREATH[frame]) {
        frames++;
    }
    return frames;
}

/* A foot that is down moves back exactly as fast as the body moves on, so it does not slide. */
static void add_foot(float phase, float facing, float strength, float *x, float *y) {
    bool is_down = phase < 0.5F;
    float share = is_down ? phase * 2 : phase * 2 - 1;
    float forward = is_down ? 0.5F - share : -0.5F * cosf(share * PI);
    *x += facing * forward * STEP_LENGTH * strength;
    *y += is_down ? 0 : sinf(share * PI) * 0.21F * strength;
}

void cycle_add_gait(int frame, float facing, float strength, Pose *pose) {
    float *channel = pose->channel;
    float phase = (float)frame / GAIT_FRAMES;
    float other = (float)((frame + GAIT_FRAMES / 2) % GAIT_FRAMES) / GAIT_FRAMES;
    add_foot(phase, facing, strength, &channel[POSE_FOOT_LEFT_X], &channel[POSE_FOOT_LEFT_Y]);
    add_foot(other, facing, strength, &channel[POSE_FOOT_RIGHT_X], &channel[POSE_FOOT_RIGHT_Y]);

    float waddle = sinf(phase * TURN) * strength;
    channel[POSE_BOB] += fabsf(waddle) * 0.12F;
    channel[POSE_SQUASH] += cosf(phase * 2 * TURN) * 0.025F * strength;
    channel[POSE_ROLL] -= waddle * 0.12F;
    channel[POSE_WING_LEFT] -= sinf((phase - 0.1F) * TURN) * 0.26F * strength;
    channel[POSE_WING_RIGHT] += sinf((phase - 0.1F) * TURN) * 0.26F * strength;
    channel[POSE_CREST_SWAY] -= sinf((phase - 0.2F) * TURN) * 0.2F * strength;
}

void cycle_add_wing_beat(int frame, float strength, Pose *pose) {
    /* Quick on the way down, slow on the way up. */
    float share = (float)frame / WING_BEAT_FRAMES;
    float down = sinf(share * (1.6F - 0.6F * share) * PI);
    down *= down * strength;
    pose->channel[POSE_WING_LEFT] -= down * 1.85F;
    pose->channel[POSE_WING_RIGHT] -= down * 1.85F;
    pose->channel[POSE_SQUASH] -= down * 0.045F;
    pose->channel[POSE_BOB] += down * 0.07F;
    pose->channel[POSE_CREST_DROOP] += down * 0.6F;
    pose->channel[POSE_FOOT_LEFT_Y] += sinf(share * TURN) * 0.06F * strength;
    pose->channel[POSE_FOOT_RIGHT_Y] -= sinf(share * TURN) * 0.06F * strength;
}
