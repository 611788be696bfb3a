/* Work on strangers' files is done in a child, under limits, so that however it ends the parent can
 * say why, tidy up and go on. */
#pragma once

#include <stdbool.h>

/* From now on an interruption, or the parent's end, stops the child and lets this process tidy. */
void confine_start(void);
bool confine_is_interrupted(void);
/* `work` reports its own failures. A limit or a crash is reported here, about `subject`. */
bool confine(const char *subject, bool (*work)(const void *data), const void *data);
/* Lifts the limit on waiting, for a child that from now on only waits for its own. */
void confine_stop_clock(void);
