/* An image that follows a model, drawn on the text thread. */
#pragma once

#include "modules/module.h"
#include "ui/pen.h"

typedef struct Panel {
    ModuleHost *host;
    cairo_surface_t *(*draw)(Typesetter *typesetter, const void *model);
    size_t model_size;
    Image *image;
    void *shown;   /* The model of `image`. */
    void *drawing; /* The one being drawn, or NULL. */
    cairo_surface_t *drawn;
} Panel;

/* In the theme that the user chose for the island, or else the desktop's. */
Style panel_style(const ModuleHost *host, float scale);

/* Has `model` drawn unless it is shown. Until then `image` is the one before it, or NULL. */
void panel_want(Panel *panel, const void *model);
/* Adds its image, if it has one, with the corner inside the shadow's margin at `corner`. */
void panel_show(const Panel *panel, GArray *sprites, int screen, Point corner, float scale,
                int target);
/* The corner for a card of `size` points beside the pet, on the side that has more room, and clear
 * of the island. */
Point panel_place_beside(const World *world, const Pet *pet, Point size);
void panel_forget(Panel *panel);
