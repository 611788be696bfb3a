/* What the parts that read a manifest share. */
#pragma once

#include "ipc/fields.h"
#include "pack/pack.h"

/* What the pack says, and a clip takes over unless it says otherwise. */
typedef struct ClipDefaults {
    Point anchor;
    int facing;
    Edges edges;
} ClipDefaults;

/* Both last as long as the pack. The first is zeroed. */
void *manifest_allocate(Pack *pack, size_t count, size_t size);
const char *manifest_keep(Pack *pack, const char *text);

/* These leave their result as it was for a field that is absent. */
bool manifest_read_numbers(json_object *object, const char *name, int count, float *numbers,
                           GError **error);
bool manifest_read_defaults(json_object *object, ClipDefaults *defaults, GError **error);

bool manifest_read_clips(Pack *pack, json_object *clips, ClipDefaults defaults, GError **error);
/* Call it after the clips are read. `roles` may be NULL. */
bool manifest_read_roles(Pack *pack, json_object *roles, GError **error);
