/* The other end of "chat/errand.h", for the program that is run. */
#pragma once

#include <json.h>

/* Sets up the language and signals, and reads the request. It exits if there is none.
 * `on_stop` runs on a thread of its own once the input closes. If it is NULL, the program exits. */
json_object *errand_program_start(void (*on_stop)(void));
/* {"event": name} */
json_object *errand_line(const char *name);
/* Takes the line. */
void errand_tell(json_object *line);
/* Takes `result`, which may be NULL as may `error`, and returns the exit status. */
int errand_finish(json_object *result, const char *error);
