/* A session in words, and their tone. */
#pragma once

#include "core/session.h"

#define STATUS_LINE_BYTES 448
#define WHO_BYTES (2 * AGENT_NAME_BYTES + 16)

typedef enum Tone {
    TONE_QUIET,
    TONE_WORKING,
    TONE_ATTENTION,
    TONE_OK,
    TONE_DANGER,
} Tone;

typedef struct Status {
    Tone tone;
    char line[STATUS_LINE_BYTES];
} Status;

/* What it is at, or how its turn ended. */
Status status_describe(const Session *session);
Status status_of_idle(const Session *session);
Status status_of_applied(const Session *session, const char *detail);

const char *tone_name(Tone tone);
/* Such as "Claude" for "claude". */
const char *agent_title(const char *agent);
/* Such as "Claude in shop", or "Claude" if the project is empty. */
void agent_name_who(char who[WHO_BYTES], const char *agent, const char *project);
