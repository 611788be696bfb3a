#include "platform/providers/pace.h"

/* All are on the grid of the pet's frames or of its breath, so as to share their wake-ups. */
#define MOVING_PERIOD TIME_FRAME
#define ALERT_PERIOD TIME_BREATH_FRAME
#define CALM_PERIOD (6 * TIME_BREATH_FRAME)

/* A hand that drags may pause for this long, and go on with no jolt. */
#define STILL_AFTER MILLISECONDS(600)
/* A back end tells of a busy user at least once in this long. */
#define ACTIVITY_LASTS SECONDS(5)

/* What has gone unwatched is looked at as soon as it matters. A back end that has only just begun
 * to follow the user has yet to say whether they are busy. */
void pace_set_interest(Pace *pace, Interest interest, Time now) {
    if (pace->interest == INTEREST_NONE) {
        pace_note_activity(pace, now);
    }
    if (interest > pace->interest) {
        pace->polled_at = 0;
        pace->is_unsure = true;
    }
    pace->interest = interest;
}

void pace_note_activity(Pace *pace, Time now) {
    pace->active_until = now + ACTIVITY_LASTS;
}

void pace_note_move(Pace *pace, Time now) {
    pace->moving_until = now + STILL_AFTER;
}

Time pace_next_poll(const Pace *pace) {
    bool matters = pace->interest == INTEREST_HIGH;
    bool is_active = pace->polled_at < pace->active_until;
    if (pace->interest == INTEREST_NONE) {
        return TIME_NEVER;
    }
    if (matters && pace->polled_at < pace->moving_until) {
        return time_next_multiple(pace->polled_at, MOVING_PERIOD);
    }
    if (pace->is_unsure || (matters && is_active)) {
        return time_next_multiple(pace->polled_at, ALERT_PERIOD);
    }
    return matters || is_active ? time_next_multiple(pace->polled_at, CALM_PERIOD) : TIME_NEVER;
}

Time pace_next_pointer_sample(const Pace *pace) {
    return pace->interest != INTEREST_NONE && pace->sampled_at < pace->active_until
               ? time_next_multiple(pace->sampled_at, ALERT_PERIOD)
               : TIME_NEVER;
}
