/* Opening one of Perch's own shared libraries. */
#pragma once

#include <glib.h>

/* Gives the struct that `symbol` names, whose first member must be PERCH_VERSION; one built for
 * another is refused. It stays loaded, since drivers leave threads and types behind. `name` and
 * `built_in` are as for layout_part(). */
const void *library_open(const char *name, const char *built_in, const char *symbol,
                         GError **error);
