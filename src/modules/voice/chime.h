/* The minutes of the day at which the time is told. */
#pragma once

#include "modules/day_clock.h"
#include "store/settings.h"

typedef struct Chimes {
    bool rings_at[MINUTES_A_DAY];
    char fault[SETTING_TEXT_BYTES]; /* The first set time that is none, or empty. */
} Chimes;

void chimes_read(Chimes *chimes, const VoiceSettings *settings);
/* 0 if there is none. */
int chimes_minutes_to_next(const Chimes *chimes, int minute);
/* The caller frees it. */
char *chime_words(int minute);
