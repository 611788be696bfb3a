/* Moods: for each a face, a posture, a prop and a loop. */
#pragma once

#include <stdbool.h>

#include "core/pose.h"

typedef enum Mood {
    MOOD_IDLE,
    MOOD_WORKING,
    MOOD_NEEDS_YOU,
    MOOD_PROUD,
    MOOD_SAD,
    MOOD_SURPRISED,
    MOOD_DIZZY,
    MOOD_LOVE,
    MOOD_ASLEEP,
    MOOD_COUNT,
} Mood;

/* The name in `perch status`, such as "needs_you". */
const char *mood_name(Mood mood);
/* Takes "-" for "_" too. */
bool mood_from_name(const char *name, Mood *mood);

/* The length of the mood's loop at 30 frames a second; 0 if it only breathes. */
int mood_loop_frames(Mood mood);

/* The face, posture and prop that the mood holds. */
Pose mood_posture(Mood mood);
/* Adds frame `frame` of the mood's loop to `pose`, scaled by `strength` (0 to 1). */
void mood_add_loop(Mood mood, int frame, float strength, Pose *pose);
