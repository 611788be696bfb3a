/* Moods: for each a face, a posture, a prop and a loop. */
#pragma once

#include <stdbool.h>

#include "core/pose.h"

typedef enum Mood {
    MOOD_IDLE,
    /* An agent works. */
    MOOD_THINKING,
    MOOD_READING,
    MOOD_SEARCHING,
    MOOD_CODING,
    MOOD_TALKING,
    MOOD_BUSY,
    MOOD_PLANNING,
    MOOD_TIDYING,
    MOOD_DETERMINED,
    /* It needs you. */
    MOOD_ASKING,
    MOOD_PLEADING,
    MOOD_PRESENTING,
    /* How it went. */
    MOOD_PROUD,
    MOOD_RELIEVED,
    MOOD_EXCITED,
    MOOD_HAPPY,
    MOOD_CONTENT,
    MOOD_SAD,
    MOOD_WORRIED,
    MOOD_CONFUSED,
    /* You. */
    MOOD_GREETING,
    MOOD_LISTENING,
    MOOD_WATCHING,
    MOOD_CURIOUS,
    MOOD_SURPRISED,
    MOOD_DIZZY,
    MOOD_LOVE,
    MOOD_GIGGLE,
    MOOD_PEEKING,
    /* A module's act. */
    MOOD_DANCING,
    MOOD_SINGING,
    MOOD_SHIVERING,
    MOOD_FOCUSED,
    MOOD_DIVINING,
    MOOD_SPEAKING,
    /* Left alone. */
    MOOD_BORED,
    MOOD_YAWNING,
    MOOD_SLEEPY,
    MOOD_ASLEEP,
    MOOD_COUNT,
} Mood;

/* The name in `perch status`, such as "asking". */
const char *mood_name(Mood mood);
/* Also takes "working" and "needs-you", for the first mood of each kind. */
bool mood_from_name(const char *name, Mood *mood);

static inline bool mood_is_work(Mood mood) {
    return mood >= MOOD_THINKING && mood <= MOOD_DETERMINED;
}

/* The length of the mood's loop at 30 frames a second; 0 if it only breathes. */
int mood_loop_frames(Mood mood);

/* The face, posture and prop that the mood holds. */
Pose mood_posture(Mood mood);
/* Adds frame `frame` of the mood's loop to `pose`, scaled by `strength` (0 to 1). */
void mood_add_loop(Mood mood, int frame, float strength, Pose *pose);
