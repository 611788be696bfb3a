/* One question at a time to LRCLIB. */
#pragma once

#include "modules/music/track.h"
#include "net/net.h"

#define LRCLIB_NAME "LRCLIB"

/* `lyrics` is empty if it has no synced ones, and NULL if `reply` is a failure. */
typedef void (*LrclibDone)(const char *lyrics, const NetReply *reply, void *data);

typedef struct Lrclib {
    LrclibDone done;
    void *data;
    NetJob *job;
    char *second_url; /* To try after a miss, or NULL. */
} Lrclib;

/* It needs a title and an artist. */
bool lrclib_can_ask(const Track *track);
void lrclib_ask(Lrclib *lrclib, const char *address, const Track *track);
void lrclib_cancel(Lrclib *lrclib);
