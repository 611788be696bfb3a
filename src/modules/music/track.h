/* What a player says of its track. Players stray from the types of MPRIS, so any that fits does. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "core/time.h"

#define TRACK_TEXT_BYTES 256

/* Text that the player did not give is empty. */
typedef struct Track {
    char title[TRACK_TEXT_BYTES]; /* These three are safe to show. */
    char artist[TRACK_TEXT_BYTES];
    char album[TRACK_TEXT_BYTES];
    char *id;
    char *url;
    char *lyrics;
    Time length; /* 0 if it is not known. */
} Track;

/* `metadata` may be NULL. */
Track *track_new(GVariant *metadata);
Track *track_ref(Track *track);
void track_unref(Track *track);

/* Though a detail may have been filled in since. */
bool track_is_same(const Track *a, const Track *b);
bool track_equals_but_for_length(const Track *a, const Track *b);
bool track_equals(const Track *a, const Track *b);

/* Each leaves the result as it was if `value` is NULL or no number. */
bool variant_read_number(GVariant *value, double *number);
bool variant_read_time(GVariant *value, Time *time);
