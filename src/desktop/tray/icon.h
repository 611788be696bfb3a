/* The tray's icon: the flat pet, with a badge in the status tone. */
#pragma once

#include <cairo.h>
#include <glib.h>

#include "core/world.h"

/* All that decides the picture. Equal keys, by memcmp, draw equal icons. */
typedef struct IconKey {
    Look look;
    LifeStage stage;
    Accessory accessory;
    Tone tone;
    PoseEyes eyes;
    int pack_serial; /* 0 for the bird. */
} IconKey;

IconKey tray_icon_key(const World *world);
/* An a(iiay) of several sizes, which the caller unrefs. `portrait` is a pack's, or NULL. Any thread
 * may call it. */
GVariant *tray_icon_draw(IconKey key, cairo_surface_t *portrait);
