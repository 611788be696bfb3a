/* One errand to Speech Dispatcher. libspeechd blocks with no deadline, so each has a thread and a
 * connection of its own, which end with it. Only one may be under way. */
#pragma once

#include <json.h>

#include "store/settings.h"

typedef enum CallNews {
    CALL_ALIVE,  /* The server has answered, as it is asked to each second. */
    CALL_SOUNDS, /* The speech has begun. */
    CALL_DONE,   /* This and those below are the last. */
    CALL_NO_SERVER,
    CALL_NO_VOICE,
    CALL_BROKEN,
    CALL_UNHEARD, /* The server took the text, and never spoke or never finished. */
} CallNews;

typedef struct Call Call;
/* On the default main context. `voices` is the list that was asked for, with CALL_DONE. */
typedef void (*CallListener)(void *data, CallNews news, json_object *voices);

/* With NULL text it lists the voices. The call frees itself after its last news. */
Call *call_begin(const char *text, const VoiceSettings *settings, CallListener listener,
                 void *data);
void call_hush(Call *call);
/* Hushes it, and waits a moment for that, as Perch may be ending. Its listener hears no more. */
void call_abandon(Call *call);
