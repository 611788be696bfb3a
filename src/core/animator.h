/* Turns what the pet does and feels into a pose.
 *
 * A pose is springs, which follow the posture, plus one cycle: breath, mood loop, gait or wing
 * beat. Cycles move in whole frames and springs come to rest exactly, so a steady pet repeats a
 * small set of poses, whose frames can be kept. */
#pragma once

#include "core/body.h"
#include "core/gesture.h"
#include "core/mood.h"
#include "core/spring.h"

#define ANIMATOR_MAX_YAW (PI / 6)

typedef struct Cues {
    const Body *body;
    float scale;
    Mood mood;
    Gesture gesture;
    Time gesture_began;
    bool is_egg;
    bool is_pack;        /* Clips do the acting, which leaves only squash and lean. */
    bool reduces_motion; /* It jumps to each posture, and holds it. */
    float swing;         /* The roll that a drag imposes. */
    float hiding_side;   /* -1 or 1 while it peeks in from the left or the right. */
    bool is_still;       /* Not even breathing shows. */
} Cues;

typedef enum Cycle {
    CYCLE_NONE,
    CYCLE_BREATH,
    CYCLE_MOOD,
    CYCLE_GAIT,
    CYCLE_WINGS,
} Cycle;

typedef struct Animator {
    Spring springs[POSE_CHANNEL_COUNT];
    bool is_settling;
    Mood mood;
    Gesture gesture;
    Time gesture_began;
    bool is_egg;
    bool is_pack;
    bool reduces_motion;
    PoseEyes eyes;
    PoseProp prop;
    float swing;
    Point gaze;

    int lag; /* Frames of breath, so that a flock does not breathe as one. */
    Cycle cycle;
    int cycle_frame;
    float cycle_strength;
    float cycle_facing;
    Time blink_at; /* An egg wobbles instead. */
} Animator;

void animator_step(Animator *animator, const Cues *cues, Time now, Random *random);
/* Sets a channel moving, as a bump does. */
void animator_kick(Animator *animator, PoseChannel channel, float speed);
/* Eyes jump rather than glide, to one of 5 by 3 directions. `toward` runs from -1 to 1, y up. */
void animator_look(Animator *animator, Point toward);

Pose animator_pose(const Animator *animator, Time now);
/* Whether it needs every step, as opposed to waking for its next frame. */
bool animator_is_busy(const Animator *animator);
Time animator_next_frame(const Animator *animator, Time now);
