/* Synced lyrics in the LRC format. */
#pragma once

#include <glib.h>

#include "core/time.h"

#define LRC_MAX_KIB 256
#define LRC_MAX_BYTES ((size_t)LRC_MAX_KIB * 1024)
#define LRC_LINE_BYTES 400
/* Many files do not say when a line ends, even before a solo. */
#define LRC_LONGEST_LINE SECONDS(12)

typedef struct Lyrics Lyrics;

/* What is sung at one point of a track. */
typedef struct Cue {
    const char *line; /* NULL between lines. It lives as long as the lyrics. */
    Time ends;        /* From the start of the track, or TIME_NEVER. */
} Cue;

/* Takes UTF-8, UTF-16 or GBK. NULL if there are too many bytes, or no words with a time. */
Lyrics *lrc_parse(const char *bytes, size_t length);
void lyrics_free(Lyrics *lyrics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lyrics, lyrics_free)

Cue lyrics_cue(const Lyrics *lyrics, Time position);
