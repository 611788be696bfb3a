/* What one file holds. It is only ever opened for reading. */
#pragma once

#include <stdbool.h>

#define READING_NAME_BYTES 96

typedef struct Reading {
    char name[READING_NAME_BYTES];
    char *text;    /* Or NULL. It may pass READ_MAX_CHARACTERS. */
    bool goes_on;  /* The file has more than that. */
    char *picture; /* As picture_print() gives it, or NULL. */
    char *notice;  /* Why it was skipped, or what is amiss in it; or NULL. */
} Reading;

/* `place` is a path or a file: URI. */
Reading reading_of(const char *place, bool takes_pictures);
void reading_clear(Reading *reading);
