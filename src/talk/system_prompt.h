/* What the model is told before the conversation. */
#pragma once

#include "talk/talk.h"

/* The caller frees it. It fails if the persona or the notes cannot be read. */
char *system_prompt(const Talk *talk, const char *character, const char *name, GError **error);
