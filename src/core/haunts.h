/* The spots where the user leaves the pet. The one that is liked best is its home. */
#pragma once

#include "core/geometry.h"

#define HAUNTS_MAX 4
/* What being told is worth. One drop is worth 1. */
#define HAUNT_TOLD 8.0F

typedef struct Haunt {
    Point spot;
    float fondness;
} Haunt;

typedef struct Haunts {
    Haunt list[HAUNTS_MAX]; /* Home first. */
} Haunts;

/* Counts a drop at `spot`, and returns home. Drops within `reach` are at the same haunt. Without
 * `remembers`, home is wherever the last was. */
Point haunts_add(Haunts *haunts, Point spot, float reach, bool remembers);
/* Follows a screen that has moved or changed size. */
void haunts_map(Haunts *haunts, Box from, Box to);
