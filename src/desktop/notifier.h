/* Desktop notifications. Their text is never read as markup. The session bus is joined only when
 * the first is due. */
#pragma once

#include <stdbool.h>

typedef struct Notifier Notifier;

Notifier *notifier_new(void);
void notifier_free(Notifier *notifier);

/* The one urgent notification: `line` takes the place of the one before, and stays until NULL takes
 * it down. The same line again does nothing. */
void notifier_call(Notifier *notifier, const char *line);
/* One that passes by itself. Of a flood, only the latest few are sent. */
void notifier_tell(Notifier *notifier, const char *text);
/* Whether the last one found nobody to show it. */
bool notifier_is_unheard(const Notifier *notifier);
