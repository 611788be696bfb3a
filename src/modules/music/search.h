/* The search for a track's lyrics: beside it, from its player, in the cache, and then at LRCLIB. */
#pragma once

#include "modules/module.h"
#include "modules/music/lrc.h"
#include "modules/music/lrclib.h"

typedef enum Finding {
    FINDING_NONE,
    FINDING_LOOKING,
    FINDING_IN_FILE,
    FINDING_FROM_PLAYER,
    FINDING_FROM_LRCLIB,
    FINDING_FAILED,
    FINDING_COUNT,
} Finding;

typedef struct Search {
    ModuleHost *host;
    Finding finding;
    Lyrics *lyrics;
    char *problem; /* A sentence, or NULL. */

    Track *track;
    char *address;   /* NULL unless LRCLIB may be asked. */
    unsigned serial; /* It rises whenever the search begins anew. */
    Lrclib lrclib;
    Time asks_at; /* TIME_NEVER unless a question waits. */
    int tries;
    int corrections;   /* Of this track's length. */
    Time barred_until; /* By the server, for any track. */
    NetReply bar;
} Search;

void search_init(Search *search, ModuleHost *host);
void search_finish(Search *search);
/* Call it after any change, and at `asks_at`. `track` may be NULL. */
void search_follow(Search *search, Track *track);
