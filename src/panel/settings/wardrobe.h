/* The installed packs, as the window shows them. They are read apart from the snapshot, so that
 * neither the window nor a change waits for their pictures. */
#pragma once

#include <gtk/gtk.h>

#include "pack/pack.h"

#define OUTFIT_NAME_BYTES 160

/* It never changes, and the same pack is the same outfit until its files do. */
typedef struct Outfit {
    char *id;
    char name[OUTFIT_NAME_BYTES]; /* One line. */
    char *problem;                /* Else it has the next two. */
    Pack *pack;
    GdkTexture *portrait;
    bool has_fringe; /* Whether unblending is on offer. */
    bool unblends;
    char *stamp;
} Outfit;

/* Outfits, in the order of their names. It reads the disk. `earlier` may be NULL. */
GPtrArray *wardrobe_read(const GPtrArray *earlier);
/* NULL for the bird, for one that is not installed, and in no wardrobe. */
const Outfit *wardrobe_find(const GPtrArray *wardrobe, const char *id);
/* The same, but NULL also for one that is damaged: whenever the bird is shown. */
const Outfit *wardrobe_find_sound(const GPtrArray *wardrobe, const char *id);
/* A number that differs whenever its picture may. It takes NULL. */
int outfit_serial(const Outfit *outfit);
