/* What quick_launch offers, in quick_launch.json beside the settings. All of it touches the disk.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LAUNCH_MOST_ITEMS 20
#define LAUNCH_NAME_BYTES 96
#define LAUNCH_TARGET_BYTES 2048

typedef enum LaunchKind {
    LAUNCH_APPLICATION,
    LAUNCH_FILE,
    LAUNCH_LINK,
    LAUNCH_KIND_COUNT,
} LaunchKind;

typedef struct LaunchItem {
    char name[LAUNCH_NAME_BYTES];
    char target[LAUNCH_TARGET_BYTES]; /* A desktop file's id or path, a whole path, or a URI. */
} LaunchItem;

typedef struct LaunchList {
    LaunchItem items[LAUNCH_MOST_ITEMS];
    int count;
} LaunchList;

extern const char *const LAUNCH_KIND_NAMES[LAUNCH_KIND_COUNT];

LaunchKind launch_kind_of(const char *target);

/* As stored_file_load(). */
void launch_list_load(LaunchList *list, GPtrArray *problems);
bool launch_list_add(const char *name, const char *target, GError **error);
/* These know an item by its target. `place` is from 0. */
bool launch_list_move(const char *target, int place, GError **error);
bool launch_list_remove(const char *target, GError **error);
