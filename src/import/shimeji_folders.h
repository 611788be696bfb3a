/* Where a Shimeji keeps its things. Its own folder is the one that its frames are named from. */
#pragma once

#include "import/entry.h"

/* Its name if `folder` is a character's own, or else NULL. The caller frees it. */
char *shimeji_recognise(const Entry *folder);
/* NULL if it has no XML. */
const Entry *shimeji_find_actions(const Entry *folder);
