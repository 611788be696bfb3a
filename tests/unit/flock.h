/* More pets for a Stage, and the means to see how they lie. */
#pragma once

#include "core/solids.h"
#include "stage.h"

extern const PetTraits STILL;
extern const PetTraits ROAMING;
extern const Box ISLAND;

Pet *flock_add(Stage *stage, PetTraits traits, float x, float y);
/* Gives the first pet these traits, and adds its like until there are `count`. */
void flock_fill(Stage *stage, PetTraits traits, int count);
void flock_change(Stage *stage, Pet *pet, PetTraits traits);
void flock_hurl(Stage *stage, Pet *pet, float x, float y);

/* Fails unless all have come to rest within that time. */
void flock_settle(Stage *stage, int seconds);
/* Keeps the user present, so that nobody naps. */
void flock_wait(Stage *stage, int seconds);

int flock_count_moving(const Stage *stage);
Shape shape_of(const Pet *pet);
float gap_between(const Pet *pet, const Pet *other);
/* None is inside another, and each is on a ledge or on something lower. */
void assert_tidy(const Stage *stage);
