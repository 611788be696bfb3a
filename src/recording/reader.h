/* Reads a recording a line at a time, and trusts none of it. */
#pragma once

#include <glib.h>

#include "core/stimulus.h"
#include "recording/checkpoint.h"

typedef enum LineKind {
    LINE_NONE, /* There are no more. One that was cut off counts as none. */
    LINE_HEADER,
    LINE_STIMULUS,
    LINE_CHECKPOINT,
    LINE_TRANSLATION,
    LINE_END,
} LineKind;

/* What it points to lasts until the next is read; texts, characters and phrases for longer. */
typedef struct Line {
    LineKind kind;
    int number;
    Stimulus stimulus; /* Its time is also a checkpoint's. */
    Checkpoint checkpoint;
    const char *text; /* The version that wrote it, the text to translate, or why it ended. */
    const char *translation;
    int count;
} Line;

typedef struct Reader Reader;

Reader *reader_open(const char *path, GError **error);
void reader_free(Reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reader, reader_free)

/* A run's header comes first, and STIMULUS_START before its other stimuli. Its time never falls. */
bool reader_next(Reader *reader, Line *line, GError **error);
