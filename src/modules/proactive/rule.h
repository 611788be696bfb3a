/* How often the pet may look, and where. No clock and no I/O. */
#pragma once

#include "core/desk.h"
#include "modules/day_clock.h"

#define FAILURES_THAT_STOP 3
#define FINGERPRINT_BYTES 256
#define CAUSE_BYTES 400

typedef struct Preset {
    Time dwell;
    Time cooldown;
    int cap;
} Preset;

/* In the order of the setting's choices. */
extern const Preset PRESETS[3];

/* What a restart must not forget. Its time is the wall clock's. */
typedef struct Ledger {
    Day day;
    Day set_back_to; /* An earlier day that the counts also stand for, or 0. */
    int count;
    int failures; /* In a row. */
    Time tried_at;
    char cause[CAUSE_BYTES]; /* Of the last failure. */
} Ledger;

typedef enum Allowance {
    ALLOWANCE_GIVEN,
    ALLOWANCE_STOPPED,
    ALLOWANCE_SPENT,
    ALLOWANCE_COOLING,
} Allowance;

/* A new day clears the counts, and a clock that is set back does not. Returns whether the ledger
 * must now be saved. */
bool ledger_follow(Ledger *ledger, Day today, Time wall);
Allowance ledger_allowance(const Ledger *ledger, Preset preset, Time wall);

/* Whether two thumbnails differ by no more than a blinking cursor. */
bool fingerprints_match(const uint8_t *first, const uint8_t *second);

/* What to cut out of a screenshot to get only that window's content, in the compositor's
 * coordinates. It is empty if another window lies over it. */
Box crop_of(const Desk *desk, const DeskWindow *window);
