/* What the parts that read a manifest share, with each other and with the importer. */
#pragma once

#include "ipc/fields.h"
#include "pack/pack.h"

#define MANIFEST_USUAL_MS 100
#define MANIFEST_SHORTEST_MS 4
#define MANIFEST_LONGEST_MS 3600000
#define MANIFEST_SLOWEST_FPS 0.1
#define MANIFEST_FASTEST_FPS 240
#define MANIFEST_LONGEST_STRIDE 100000
#define MANIFEST_LONGEST_TEXT 1000
#define MANIFEST_LARGEST_DOT 64

/* What the pack says, and a clip takes over unless it says otherwise. */
typedef struct ClipDefaults {
    Point anchor;
    int facing;
    Edges edges;
} ClipDefaults;

/* pack_read_manifest(), for the pack in `folder`. */
json_object *manifest_read_in(const char *folder, GError **error);

/* Both last as long as the pack. The first is zeroed. */
void *manifest_allocate(Pack *pack, size_t count, size_t size);
const char *manifest_keep(Pack *pack, const char *text);

/* These leave their result as it was for a field that is absent. */
bool manifest_read_numbers(json_object *object, const char *name, int count, float *numbers,
                           GError **error);
bool manifest_read_ms(json_object *object, double *ms, GError **error);
bool manifest_read_defaults(json_object *object, ClipDefaults *defaults, GError **error);

/* 0, with the error set, unless it is an object that has as many as a pack may. */
int manifest_count_clips(json_object *clips, GError **error);
bool manifest_read_clips(Pack *pack, json_object *clips, ClipDefaults defaults, GError **error);
/* Call it after the clips are read. `roles` may be NULL. */
bool manifest_read_roles(Pack *pack, json_object *roles, GError **error);
