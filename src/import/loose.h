/* Pictures whose names say what they are for, such as idle.gif, walk-1.png and walk-2.png. */
#pragma once

#include "import/draft.h"

/* Gives an author's manifest the `clips` that the folder's pictures make, and `roles` if it has
 * none. */
void loose_describe(const Entry *folder, json_object *manifest, Draft *draft);

/* native.c: converts what an author's manifest describes. */
bool native_convert(const Entry *folder, json_object *manifest, Draft *draft, GError **error);
