#include "core/animator.h"

#include "core/cycles.h"
#include "core/posture.h"

#define CYCLE_FADE_SECONDS 0.12F

static const float BLINK[] = {0.35F, 0.72F, 1, 1, 1, 0.62F, 0.25F};
#define BLINK_TIME (LENGTH_OF(BLINK) * TIME_FRAME)

static SpringFeel feel_of(PoseChannel channel) {
    /* The crest and wings are slower and looser than the body, so they lag and overshoot. */
    static const SpringFeel FEELS[POSE_CHANNEL_COUNT] = {
        [POSE_YAW] = {3.2F, 0.8F},         [POSE_ROLL] = {3.4F, 0.6F},
        [POSE_SQUASH] = {4.6F, 0.32F},     [POSE_WING_LEFT] = {4.6F, 0.55F},
        [POSE_WING_RIGHT] = {4.6F, 0.55F}, [POSE_CREST_SWAY] = {3.2F, 0.42F},
        [POSE_CREST_DROOP] = {3.2F, 0.5F}, [POSE_TAIL] = {3, 0.75F},
        [POSE_AIRBORNE] = {9, 1},          [POSE_PROP_SIZE] = {4.5F, 0.62F},
    };
    return FEELS[channel].hertz > 0 ? FEELS[channel] : (SpringFeel){5.5F, 0.9F};
}

static Cycle cycle_for(const Cues *cues) {
    const Body *body = cues->body;
    if (cues->reduces_motion || cues->is_pack || cues->gesture != GESTURE_NONE) {
        return CYCLE_NONE;
    }
    if (body->motion == MOTION_WALKING) {
        return CYCLE_GAIT;
    }
    if ((body->motion == MOTION_FLYING || body->motion == MOTION_FALLING) && body->elapsed >= 0) {
        return CYCLE_WINGS;
    }
    if (cues->mood == MOOD_DIZZY ||
        (body->motion == MOTION_RESTING && mood_loop_frames(cues->mood))) {
        return CYCLE_MOOD;
    }
    return body->motion == MOTION_RESTING && !cues->is_still && !cues->is_egg ? CYCLE_BREATH
                                                                              : CYCLE_NONE;
}

static void add_cycle(const Animator *animator, Pose *pose) {
    int frame = animator->cycle_frame;
    float strength = animator->cycle_strength;
    if (animator->cycle == CYCLE_BREATH) {
        cycle_add_breath(frame, strength, pose);
    } else if (animator->cycle == CYCLE_MOOD) {
        mood_add_loop(animator->mood, frame, strength, pose);
    } else if (animator->cycle == CYCLE_GAIT) {
        cycle_add_gait(frame, animator->cycle_facing, strength, pose);
    } else if (animator->cycle == CYCLE_WINGS) {
        cycle_add_wing_beat(frame, strength, pose);
    }
}

static int frame_of_cycle(const Animator *animator, const Body *body, Time now) {
    switch (animator->cycle) {
    case CYCLE_BREATH:
        return (int)((now / TIME_BREATH_FRAME + animator->lag) % BREATH_FRAMES);
    case CYCLE_MOOD:
        return (int)(now / TIME_LOOP_FRAME % mood_loop_frames(animator->mood));
    case CYCLE_GAIT:
        return (int)(body->stride * GAIT_FRAMES + 0.25F) % GAIT_FRAMES;
    case CYCLE_WINGS:
        return body->motion == MOTION_FLYING ? (int)(body->elapsed * 60 + 0.25F) % WING_BEAT_FRAMES
               : body->since_beat * 60 < WING_BEAT_FRAMES ? (int)(body->since_beat * 60)
                                                          : 0;
    default:
        return 0;
    }
}

/* The springs take over where the old cycle stood, so that nothing jumps. */
static void change_cycle(Animator *animator, Cycle cycle) {
    Pose offset = {0};
    add_cycle(animator, &offset);
    offset.channel[POSE_PROP_PHASE] = 0;
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        animator->springs[i].value += offset.channel[i];
    }
    animator->cycle = cycle;
    animator->cycle_strength = 0;
}

/* Blinks begin at the same point of a cycle each time, so that their frames can be kept too. */
static void plan_blink(Animator *animator, Time now, Random *random) {
    Time period = animator->cycle == CYCLE_MOOD ? mood_loop_frames(animator->mood) * TIME_LOOP_FRAME
                                                : BREATH_FRAMES / 2 * TIME_BREATH_FRAME;
    Time wait = MILLISECONDS(1500 + random_below(random, 5000));
    animator->blink_at = time_next_multiple(now + wait, period);
    if (animator->cycle != CYCLE_MOOD) {
        int to_pause = BREATH_FRAMES - animator->lag;
        animator->blink_at +=
            (to_pause % (BREATH_FRAMES / 2) + random_below(random, 3)) * TIME_BREATH_FRAME;
    }
}

static Time blink_lasts(const Animator *animator) {
    return animator->is_egg ? gesture_lasts(GESTURE_WOBBLE) : BLINK_TIME;
}

static void hold(Animator *animator, const Pose *target) {
    animator->prop = target->prop;
    animator->is_settling = false;
    animator->swing = 0;
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        animator->springs[i] = (Spring){target->channel[i]};
    }
}

void animator_step(Animator *animator, const Cues *cues, Time now, Random *random) {
    Cycle cycle = cycle_for(cues);
    bool is_new_cycle =
        cycle != animator->cycle || (cycle == CYCLE_MOOD && cues->mood != animator->mood);
    if (is_new_cycle) {
        change_cycle(animator, cycle);
    }
    animator->mood = cues->mood;
    animator->gesture = cues->gesture;
    animator->gesture_began = cues->gesture_began;
    animator->is_egg = cues->is_egg;
    animator->is_pack = cues->is_pack;
    animator->reduces_motion = cues->reduces_motion;
    animator->cycle_facing = cues->body->facing;
    animator->cycle_frame = frame_of_cycle(animator, cues->body, now);
    animator->cycle_strength =
        approach(animator->cycle_strength, 1, STEP_SECONDS / CYCLE_FADE_SECONDS);
    if (!cues->is_pack && (now >= animator->blink_at + blink_lasts(animator) ||
                           (is_new_cycle && now < animator->blink_at))) {
        plan_blink(animator, now, random);
    }
    if (cues->body->motion != MOTION_DRAGGED) {
        animator->springs[POSE_ROLL].value += animator->swing;
    }
    animator->swing = cues->body->motion == MOTION_DRAGGED ? cues->swing : 0;

    Pose target = posture_for(cues);
    animator->eyes = target.eyes;
    if (cues->reduces_motion) {
        hold(animator, &target);
        return;
    }
    /* One prop shrinks away before the next grows. */
    if (animator->springs[POSE_PROP_SIZE].value < 0.05F) {
        animator->prop = target.prop;
    } else if (animator->prop != target.prop) {
        target.channel[POSE_PROP_SIZE] = 0;
    }
    animator->is_settling = animator->cycle_strength < 1 || cues->gesture != GESTURE_NONE;
    for (PoseChannel i = 0; i < POSE_CHANNEL_COUNT; i++) {
        animator->is_settling |= spring_step(&animator->springs[i], target.channel[i], feel_of(i));
    }
}

void animator_kick(Animator *animator, PoseChannel channel, float speed) {
    if (animator->reduces_motion) {
        return;
    }
    animator->springs[channel].speed += speed;
    animator->is_settling = true;
}

/* A margin round each step keeps a pointer on the border from making the eyes flicker. */
static float step_toward(float current, float wanted, float step) {
    wanted = clamp(wanted, -1, 1);
    return fabsf(wanted - current) > step * 0.6F ? roundf(wanted / step) * step : current;
}

void animator_look(Animator *animator, Point toward) {
    animator->gaze.x = step_toward(animator->gaze.x, toward.x, 0.5F);
    animator->gaze.y = step_toward(animator->gaze.y, toward.y, 1);
}

static bool can_blink(const Animator *animator) {
    bool is_awake = animator->mood != MOOD_ASLEEP;
    bool has_lids =
        animator->is_egg ? is_awake && animator->cycle == CYCLE_NONE : animator->eyes <= EYES_HEAVY;
    return has_lids && !animator->reduces_motion && !animator->is_pack;
}

Pose animator_pose(const Animator *animator, Time now) {
    Pose pose = {.eyes = animator->eyes, .prop = animator->prop};
    float *channel = pose.channel;
    for (int i = 0; i < POSE_CHANNEL_COUNT; i++) {
        channel[i] = animator->springs[i].value;
    }
    add_cycle(animator, &pose);
    channel[POSE_ROLL] += animator->swing;
    channel[POSE_GAZE_X] += animator->gaze.x;
    channel[POSE_GAZE_Y] += animator->gaze.y;
    channel[POSE_YAW] = clamp(channel[POSE_YAW], -ANIMATOR_MAX_YAW, ANIMATOR_MAX_YAW);
    if (!animator->reduces_motion) {
        gesture_add_motion(animator->gesture, now - animator->gesture_began, animator->cycle_facing,
                           &pose);
    }
    Time into_blink = can_blink(animator) ? now - animator->blink_at : -1;
    if (animator->is_egg && into_blink >= 0) {
        gesture_add_motion(GESTURE_WOBBLE, into_blink - into_blink % TIME_LOOP_FRAME, 1, &pose);
    } else if (into_blink >= 0 && into_blink < BLINK_TIME) {
        channel[POSE_LIDS] = mix(channel[POSE_LIDS], 1, BLINK[into_blink / TIME_FRAME]);
    }
    return pose;
}

bool animator_is_busy(const Animator *animator) {
    return animator->is_settling || animator->cycle >= CYCLE_GAIT;
}

Time animator_next_frame(const Animator *animator, Time now) {
    Time blink_at = can_blink(animator) ? animator->blink_at : TIME_NEVER;
    if (animator_is_busy(animator) || (now >= blink_at && !animator->is_egg)) {
        return time_next_multiple(now, TIME_FRAME);
    }
    if (animator->cycle == CYCLE_MOOD || now >= blink_at) {
        return time_next_multiple(now, TIME_LOOP_FRAME);
    }
    if (animator->cycle == CYCLE_BREATH) {
        Time held = (cycle_breath_holds_for(animator->cycle_frame) - 1) * TIME_BREATH_FRAME;
        return time_min(blink_at, time_next_multiple(now, TIME_BREATH_FRAME) + held);
    }
    return blink_at;
}
