/* What the island and its card say. */
#pragma once

#include "modules/dynamic_island/art.h"

/* Results that came after `seen_at` are unseen. */
void content_fill_capsule(Capsule *capsule, const World *world, Time seen_at);
/* When time alone next changes what it shows of how long work has taken. */
Time content_next_tick(const World *world);

typedef struct Scroll {
    int ask_id;
    int line;
} Scroll;

/* Leaves out what would make it taller than `room` points. */
void content_fill_card(Card *card, ModuleHost *host, Scroll scroll, float room);
