/* Quiet mode: when it ends, and what it has held back. No pointers, so a restart can carry it. */
#pragma once

#include "core/phrases.h"
#include "core/sessions.h"

#define QUIET_LEAST_MINUTES 15
#define QUIET_MOST_MINUTES 120
#define QUIET_MAX_NAMED 6

typedef struct HeldResult {
    char who[WHO_BYTES];
    Topic topic;
    int times;
    bool is_sealed; /* Later results are not added to it. */
} HeldResult;

typedef struct Quiet {
    Time ends;
    bool owes_summary;
    int held; /* Every notice, whether it is named or not. */
    int named_count;
    HeldResult named[QUIET_MAX_NAMED]; /* The latest last. */
    int unnamed;
    int unnamed_failures;
    int level_before; /* 0 unless a new level is held. */
} Quiet;

/* Such as "checks passed", for the topic of an agent's result. */
const char *result_words(Topic topic);

/* Rounded up, and 0 once it is over. */
int quiet_minutes_left(const Quiet *quiet, Time now);
void quiet_hold_result(Quiet *quiet, const char *who, Topic topic);
void quiet_hold_level(Quiet *quiet, int level_before);
/* Writes a line for each result. Returns the tone of them all. */
Tone quiet_sum_up(const Quiet *quiet, char text[PHRASED_BYTES]);
