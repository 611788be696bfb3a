/* Chooses which frame of which clip a pet shows while it wears a character. */
#pragma once

#include "core/character.h"
#include "core/random.h"
#include "core/senses.h"

typedef struct Pet Pet;

typedef struct Player {
    int serial; /* Of the character that the rest is about; 0 for none. */
    Role role;  /* One that has clips. */
    int clip;
    int frame;
    bool is_mirrored;
    float facing;
    Time position; /* In the clip, as of `stepped_at`. */
    Time stepped_at;
    float rate; /* 0 while the frame is held. */
    int motion; /* A Motion, as of `stepped_at`. */
    Random random;
} Player;

/* `wanted` is from player_role(). */
void player_step(Pet *pet, Role wanted, const Senses *senses);
/* What its motion and `mood` call for, before any fallback. */
Role player_role(const Pet *pet, Mood mood, bool does_trick, const Senses *senses);
Time player_next_frame(const Pet *pet);
/* How far the clip takes the feet in the next step, in pixels. Below 0 if it does not say. */
float player_next_travel(const Pet *pet);
/* From the feet to where the anchor goes, which for a climber is the screen's edge. */
Point player_anchor_offset(const Pet *pet);
