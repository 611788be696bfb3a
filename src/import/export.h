/* The built-in bird, for other programs. */
#pragma once

#include <glib.h>

#include "core/look.h"

/* Writes a version 2 Codex pet into `folder`, which is made if need be. It replaces an earlier
 * export, and refuses to replace any other pet. */
bool export_codex_pet(const char *folder, Look look, GError **error);
