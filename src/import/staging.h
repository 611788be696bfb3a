/* Changes to the shelf, each of which happens whole or not at all. Work is done in a hidden folder
 * there, which is locked while its maker lives; one that nobody holds is swept away. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdbool.h>

#define STAGING_PREFIX ".importing-"

typedef struct Lock {
    char *folder;
    int fd;
} Lock;

/* Waits until no one else is changing the shelf. */
Lock *lock_shelf(GError **error);
void lock_release(Lock *lock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lock, lock_release)

typedef Lock Staging;

/* It takes the shelf's lock for a moment. */
Staging *staging_new(GError **error);
/* Removes all that is in it. */
void staging_free(Staging *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Staging, staging_free)

/* Sets the error for a write that has just failed, from errno, and returns false. */
bool staging_fail(GError **error);
bool staging_save_manifest(json_object *manifest, const char *folder, GError **error);
/* Renames `folder` to `place`. What was there is then at `folder`. */
bool staging_exchange(const char *folder, const char *place, GError **error);
