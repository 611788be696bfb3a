/* The actions of a command, such as the `list` of `perch pack list`. */
#pragma once

#include <glib.h>

typedef struct ActionForm {
    const char *name;
    int least; /* Operands. */
    int most;
} ActionForm;

/* `table` is an array of structs, each with an ActionForm called `form`. `words` are an action's
 * name and its operands, and end with NULL; with none, the first action is meant. Gives the
 * action's index, or -1 after it has printed the wrong usage. */
#define ACTION_CHOOSE(table, words)                                                                \
    action_choose(&(table)[0].form, sizeof *(table), G_N_ELEMENTS(table), words)

int action_choose(const ActionForm *first, size_t stride, int count, char **words);
