/* Puts the windows of a tiling compositor, which lists them in no such order, bottom to top. */
#pragma once

#include <string.h>

#include "platform/providers/provider.h"

typedef struct StackedWindow {
    ProvidedWindow provided;
    int layer; /* Equals stay in the order that they were added in. */
} StackedWindow;

/* Fills in the survey's windows from an array of StackedWindow, which it sorts. */
void stack_into_survey(GArray *stack, Survey *survey);

static inline uint32_t program_key_of(const char *name) {
    return *name ? desk_program_key(name, strlen(name)) : 0;
}
