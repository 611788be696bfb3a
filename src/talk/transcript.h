/* One question and its answer, in the conversation's file. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

typedef struct Transcript {
    const char *character;
    const char *id; /* NULL saves nothing. */
    const char *title;
    json_object *question;
    json_object *messages; /* As they were when it was opened. */
    size_t earlier_count;  /* Of those, the ones before the question. */
    char *question_id;     /* Others may add to the file meanwhile, so this finds our place. */
} Transcript;

/* Whether it has an attachment that is never saved, as a picture of the screen is. */
bool message_has_transient(json_object *message);

/* Saves the question, which it takes. With none, it takes up the last one again. */
bool transcript_open(Transcript *transcript, json_object *question, GError **error);
/* Saves the answer so far under its question, in place of the one before. It takes the answer. */
bool transcript_save(Transcript *transcript, json_object *answer, GError **error);
void transcript_clear(Transcript *transcript);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Transcript, transcript_clear)
