/* One run of a short-lived program of ours, such as perch-talk. It gets one JSON line, and answers
 * with JSON lines whose last is {"event": "done"}: see docs/chat-internals.md.
 *
 * A thread does all the waiting, so this is fit for the frame loop. Call these on the default main
 * context, where the listener runs too. */
#pragma once

#include <json.h>

/* perch-PART, which a build tree has in src/PART. */
#define ERRAND_TALK "talk"

typedef struct Errand Errand;

/* Lines live until the function returns. */
typedef struct ErrandListener {
    void (*heard)(json_object *line, void *data); /* Each line but the last. May be NULL. */
    /* Runs once, never before errand_start() returns, and then the errand is gone. `error` is NULL
     * or a translated sentence, also for a program that died. `result` is never NULL. */
    void (*done)(json_object *result, const char *error, void *data);
    void *data;
} ErrandListener;

/* {"action": action}. Add fields with "ipc/fields.h". */
json_object *errand_request(const char *action);
/* Takes the request. */
Errand *errand_start(const char *part, json_object *request, ErrandListener listener);
/* Closes the program's input, which asks it to wind up. `done` still comes. NULL is fine. */
void errand_stop(Errand *errand);
/* The same, but the listener hears no more. */
void errand_abandon(Errand *errand);

/* Runs one to its end, and the main context meanwhile, so it is not for the frame loop. Takes the
 * request. The caller puts the last line, whose "error" is set if it failed. */
json_object *errand_run(const char *part, json_object *request,
                        void (*heard)(json_object *line, void *data));
