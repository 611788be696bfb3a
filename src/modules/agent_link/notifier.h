/* One desktop notification at a time. The session bus is joined only when the first is due. */
#pragma once

typedef struct Notifier Notifier;

Notifier *notifier_new(void);
void notifier_free(Notifier *notifier);

/* Shows `line`, in place of the one before. NULL takes it down. The same line again does nothing.
 */
void notifier_show(Notifier *notifier, const char *line);
