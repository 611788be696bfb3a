/* The slingshot: a dragged pet stays where it is, and the pointer draws a band back from it. */
#pragma once

#include "core/pet.h"

#define SLING_MAX_DOTS 36

typedef struct Aim {
    Point centre; /* Of the body. */
    Point pouch;  /* The band's far end: at the pointer, as far as the band stretches. */
    Point dots[SLING_MAX_DOTS]; /* Evenly along the way that the centre will go. */
    int dot_count;              /* 0 while the band is slack. */
} Aim;

static inline bool sling_is_aimed(const Pet *pet) {
    return pet->grip.is_held && pet->grip.is_aiming;
}

/* Does nothing unless the pet is being dragged. */
void sling_begin(Pet *pet);
/* Ends the drag too, with the pet let go at rest. */
void sling_cancel(Pet *pet, const Senses *senses);
Aim sling_aim(const Pet *pet);
/* Sends the body off, or with a slack band only lets go of it. */
void sling_fire(const Pet *pet, Body *body);
