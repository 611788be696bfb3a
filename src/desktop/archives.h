/* Which drops are character packs, and so are neither eaten nor summarised. */
#pragma once

#include <stdbool.h>

/* By its name. */
bool dropped_pack_is_archive(const char *path);
