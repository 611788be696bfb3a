/* Experience, earned by agents' finished work and shared by all pets. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define GROWTH_TOP_LEVEL 99
#define GROWTH_REMEMBERED_DEEDS 200

typedef enum Deed {
    DEED_TURN,
    DEED_VERIFIED_TURN,
    DEED_APPLY,
} Deed;

typedef struct Growth {
    bool is_egg;
    int xp;
    int streak;
    int last_day; /* Days are local, and counted from any fixed start. 0 is never. */
    int turns;
    int verified;
    int applied;
    uint64_t deeds[GROWTH_REMEMBERED_DEEDS]; /* Ids, oldest first. */
    int deed_count;
} Growth;

/* Returns false for a deed that was counted before. An `id` of 0 always counts. */
bool growth_award(Growth *growth, Deed deed, uint64_t id, int today);

int growth_level(int xp);
/* The level that counts for unlocks, which is 0 in the egg. */
int growth_unlocked_level(const Growth *growth);
int growth_xp_for(int level);
/* 0 once a whole day has passed with no deed. */
int growth_streak(const Growth *growth, int today);
