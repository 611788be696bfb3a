/* Times as people type them, in English and Chinese. */
#pragma once

#include <stdbool.h>

#include "store/todo_clock.h"

typedef struct When {
    Instant due; /* Still to come; or 0 if no time was named. */
    bool is_daily;
    Day day; /* These two are as they were typed, and only for a daily one. */
    int minute;
} When;

/* Both take UTF-8, and `when->is_daily` as it is set already. */

/* All of `text` must be a time, or "none". */
bool when_parse(const char *text, const Clock *clock, When *when, GError **error);
/* Takes a time off the end of `text`, or else off its start, if it has one. Returns the rest,
 * which the caller frees; or NULL for a time that is ambiguous, impossible or past. */
char *when_take(const char *text, const Clock *clock, When *when, GError **error);
