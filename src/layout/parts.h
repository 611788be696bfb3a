/* The optional parts that Meson's options may have left out of this build. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* In each, `name` is a back end, a command, a module, or a file in libexec/perch. */

/* The words that tell the user of its absence, or NULL unless it was left out. */
const char *parts_why_absent(const char *name);
/* False, with those words, if it was left out. */
bool parts_require(const char *name, GError **error);
