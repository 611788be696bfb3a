/* Text from users and agents, made safe to show. */
#pragma once

#include <glib.h>

/* Valid UTF-8 in which control and direction-changing characters are written as escapes, so that
 * none can move a terminal's cursor or reorder what is read. The caller frees it. */
char *text_make_visible(const char *text);

/* The same on one line, with each run of white space as one space. If it does not fit in `room`
 * bytes it is cut between characters and ends with an ellipsis. */
void text_fit(char *line, size_t room, const char *text);
