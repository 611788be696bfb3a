/* The files that are being imported: a folder as it is, or an archive unpacked. Names are UTF-8,
 * composed and with "/" between their parts. Clutter such as __MACOSX is left out, and an
 * archive inside is a folder. */
#pragma once

#include "import/entry.h"

/* Reads a folder, an archive or a lone picture, and returns its root. Archives are unpacked below
 * `scratch`, or left as files if that is NULL. One inside that is damaged adds to `warnings`. */
Entry *source_open(const char *path, const char *scratch, GPtrArray *warnings, GError **error);
