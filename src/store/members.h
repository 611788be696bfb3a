/* overlay-active-pets.json: which slots are out. Every call touches the disk. */
#pragma once

#include "store/config.h"

typedef struct Members {
    bool has[CONFIG_SLOT_COUNT];
} Members;

/* Never writes. With neither the file nor a good copy of it, `members` stays as it is. */
void members_load(Members *members, GPtrArray *problems);
/* The same, but an old copy is no better than what is known already. */
void members_refresh(Members *members);
/* A damaged file is first moved aside, and `kept_at` then gets its path, which the caller frees. */
bool members_save(const Members *members, char **kept_at, GError **error);
