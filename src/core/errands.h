/* Where a pet that stands at rest decides to go. */
#pragma once

#include "core/pet.h"

/* Returns whether it set off. */
bool errand_keep_out_of_the_way(Pet *pet, const Senses *senses);
bool errand_scurry(Pet *pet, const Senses *senses);
void errand_eat(Pet *pet, const Senses *senses);
/* Keeps up which window is to be pecked: each once, when it begins to ask for attention. */
void errand_follow_attention(Pet *pet, const Senses *senses);
void errand_peck(Pet *pet, const Senses *senses);
bool errand_sees_typing(const Mind *mind, const Senses *senses);
void errand_watch_typing(Pet *pet, const Senses *senses);
/* Returns whether it is there, or on its way. */
bool errand_go_onto(Pet *pet, const Senses *senses, const DeskWindow *window);
void errand_go_near(Pet *pet, const Senses *senses, Point point);
void errand_attend_terminal(Pet *pet, const Senses *senses);
/* Now and then an idle act, and never the same one twice running. */
void errand_pass_time(Pet *pet, const Senses *senses);

/* False for a while after the user has put it somewhere. */
bool errand_may_leave(const Mind *mind, Time now);
/* Starts the wait for the next idle act afresh. */
void errand_put_off(Pet *pet, Time now);
Time errand_next_due(const Pet *pet, Time now);
