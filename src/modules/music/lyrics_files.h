/* Lyrics on disk: beside a track, and in the cache. All of these are for the disk's thread. */
#pragma once

#include "modules/music/lrc.h"
#include "modules/music/track.h"

/* `problem`, which the caller frees, is set if there is a file that cannot be used. */
Lyrics *lyrics_read_beside(const Track *track, char **problem);

/* The caller frees it. Each server has answers of its own. */
char *lyrics_cache_key(const char *address, const Track *track);
/* Whether the answer is known, which is NULL for a miss. `now` is by the wall clock. */
bool lyrics_cache_read(const char *key, Time now, Lyrics **lyrics);
/* Empty text is a miss. What was used longest ago makes room. */
void lyrics_cache_write(const char *key, Time now, const char *text);
