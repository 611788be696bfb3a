/* When to ask a compositor that tells of no moves where its windows and its pointer are. */
#pragma once

#include "core/time.h"
#include "platform/platform.h"

/* It starts as all zeros. */
typedef struct Pace {
    Interest interest;
    Time active_until; /* The user may be dragging something. */
    Time moving_until; /* A window has moved, and may go on. */
    Time polled_at;
    Time sampled_at;
    bool is_unsure; /* Something has changed, and more may follow unannounced. */
} Pace;

void pace_set_interest(Pace *pace, Interest interest, Time now);
void pace_note_activity(Pace *pace, Time now);
void pace_note_move(Pace *pace, Time now);
Time pace_next_poll(const Pace *pace);
Time pace_next_pointer_sample(const Pace *pace);
