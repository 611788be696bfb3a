/* A round icon button, as the ring and the pet's card show it. */
#pragma once

#include "ui/icons.h"

#define KNOB_RADIUS 23.0F
#define KNOB_LABEL_BYTES 96

typedef struct Knob {
    const Icon *icon;
    char label[KNOB_LABEL_BYTES];
    char initials[16]; /* If there are any, they are drawn in the icon's place and colour. */
    int level;         /* That unlocks it, or 0 if that is not known. */
    bool is_locked;
    bool is_ticked;
    bool is_lit;
} Knob;

/* `size` is 1 for KNOB_RADIUS. Its tick or tag shows only at full size. */
void knob_draw(const Pen *pen, const Knob *knob, Point centre, float size);
