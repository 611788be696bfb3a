/* Pets as solids. After their own steps, the crowd takes back what would have led them into one
 * another, and sees to it that each has something to stand on. */
#pragma once

#include "core/collision.h"
#include "core/senses.h"

typedef struct Pet Pet;

/* A pet as the crowd last saw it. */
typedef struct Berth {
    Shape shape; /* Of size 0 while it meets nobody. */
    Point velocity;
    bool is_standing;
    bool is_falling;
    bool is_new;       /* Where it stands has yet to be checked. */
    bool is_wedged;    /* It could get no further and had nowhere to go. */
    bool slips_by;     /* Until its hop or flight is over, it passes in front of the others. */
    float hindered;    /* Seconds for which its present way has been barred. */
    Point hindered_at; /* Of a fall. */
} Berth;

struct Crowd {
    Pet *pets;
    const int *pet_count;
    bool is_off;
    Box island; /* Empty for none. */

    Box known_island;
    int standing;
    bool is_stirred; /* It needs the next step, even if no pet does. */
};

/* Call after every step of the pets. While none has moved, it only looks at each. */
void crowd_step(Crowd *crowd, const Senses *senses);
/* The same between steps, when pets have been dragged, carried, placed, added or taken away. */
void crowd_notice(Crowd *crowd, const Senses *senses);
