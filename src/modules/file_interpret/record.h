/* The conversation that keeps a summary: the files as the user's message, and one reply that grows.
 * It is written here and not by perch-talk, since the whole text is kept but only parts are sent.
 */
#pragma once

#include "modules/module.h"

/* It is counted, as a save may outlast the summary. */
typedef struct Record {
    ModuleHost *host;
    int slot;
    char *id;
    char *reply_id;
    char *model;
    /* The disk's thread sets these. Read them only in `saved`, and after it. */
    char character[SETTING_TEXT_BYTES];
    GError *error;
} Record;

typedef struct Reply {
    const char *text;
    const char *state;
    const char *error; /* Or NULL. */
} Reply;

/* `files` is perch-read's result. */
Record *record_begin(ModuleHost *host, int slot, const char *model, json_object *files);
/* `saved`, which may be NULL, runs whether or not it could be. */
void record_save(Record *record, Reply reply, void (*saved)(void *data), void *data);
void record_release(Record *record);
