/* One thing said, and how long it takes to read. */
#pragma once

#include "core/phrases.h"
#include "core/sessions.h"

/* Room for 2000 characters. */
#define SPEECH_BYTES 8004

typedef struct Speech {
    Tone tone;
    Time began;
    Time ends;
    bool resumes;                 /* After an interruption. */
    char session[AGENT_ID_BYTES]; /* Whose result it is, unless the tone is quiet. */
    char phrased[PHRASED_BYTES];  /* For the bubble. Empty if that shows the plain text. */
    char text[SPEECH_BYTES];
} Speech;

/* The reader's eye sets out at `reading_begins` and takes reading_time() to reach the end. */
typedef struct Bubble {
    const char *text; /* NULL for no bubble. */
    Tone tone;
    Time reading_begins;
    Time ends;
} Bubble;

/* Of the first `length` bytes of UTF-8, counted in characters. */
Time reading_time(const char *text, size_t length);
/* The same for all of it, with time to notice the bubble and to finish. */
Time speech_duration(const char *text);

const char *speech_words(const Speech *speech);
Bubble bubble_of(const char *text, Tone tone, Time began, Time ends);
