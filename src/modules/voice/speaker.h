/* The one queue of what is to be spoken. */
#pragma once

#include "modules/module.h"
#include "modules/voice/call.h"

#define SPEAKER_MAX_WAITING 8
#define SPEAKER_MAX_CHARACTERS 500

typedef struct Errand {
    char *text;          /* NULL to list the voices. */
    IpcRequest *request; /* Until it is answered. */
} Errand;

/* All zeros but for `host` is an idle one. */
typedef struct Speaker {
    ModuleHost *host;
    GQueue waiting; /* Errand */
    Errand errand;
    Call *call;     /* Of that, or NULL. */
    guint watchdog; /* 0 during a call means that the server is stuck. */
    bool is_sounding;
    int spoken;          /* How many have begun to sound. */
    const char *problem; /* Until something works again. */
    bool owes_problem;   /* The pet has yet to tell of it. */
} Speaker;

/* Answers `request`, which may be NULL, once the server has the text, or at once if it must wait.
 */
void speaker_add(Speaker *speaker, const char *text, IpcRequest *request);
/* Tells of a problem once the bubble is free, since that holds the words that went unspoken. */
void speaker_update(Speaker *speaker);
/* Ends what sounds and drops what waits. */
void speaker_hush(Speaker *speaker);
void speaker_finish(Speaker *speaker);
