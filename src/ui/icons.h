/* The vector icons of the round menu and the pet's card. */
#pragma once

#include "ui/pen.h"

typedef struct Icon Icon;

/* A name that is unknown, or NULL, gives a plain one. */
const Icon *icon_named(const char *name);
/* Its own colour, as it reads best in the pen's theme. */
uint32_t icon_colour(const Pen *pen, const Icon *icon);
/* `ground` is the colour that it lies on. */
void icon_draw(const Pen *pen, const Icon *icon, Point centre, float size, uint32_t ink,
               uint32_t ground);
