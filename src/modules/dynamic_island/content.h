/* What the island and its card say. */
#pragma once

#include "modules/dynamic_island/card_art.h"

/* An open card tells what the recap would. */
void content_fill_capsule(Capsule *capsule, const World *world, bool card_is_open);
/* When time alone next changes what it shows of how long work has taken. */
Time content_next_tick(const World *world);
void content_format_time(char text[TIME_BYTES], Time span);
const char *content_step_of(const Session *session);

/* What the user has done to the card so far. */
typedef struct Browsing {
    Action hovered;
    int scrolled_ask;
    int first_line;
    int ticked_ask;
    unsigned picks;
    int first_session;
    Detail details[CARD_MAX_ASKS]; /* As last wrapped. */
} Browsing;

/* Leaves out what would make it taller than `room` points. */
void content_fill_card(Card *card, ModuleHost *host, Browsing *browsing, float room);
