#include "core/unlocks.h"

const char *const STAGE_NAMES[STAGE_COUNT] = {"egg", "hatchling", "chick", "fledgling", "adult"};
const char *const ACCESSORY_NAMES[ACCESSORY_NEWEST + 1] = {"none",       "sprout", "scarf",
                                                           "headphones", "crown",  "newest"};
const char *const TRICK_NAMES[TRICK_COUNT] = {"stretch", "hop", "spin", "sparkle"};

const int STAGE_LEVELS[STAGE_COUNT] = {0, 1, 3, 6, 10};
const int ACCESSORY_LEVELS[ACCESSORY_COUNT] = {0, 2, 4, 6, 9};
const int TRICK_LEVELS[TRICK_COUNT] = {1, 3, 5, 7};

static int last_unlocked(const int *levels, int count, int level) {
    while (count > 1 && levels[count - 1] > level) {
        count--;
    }
    return count - 1;
}

LifeStage unlocked_stage(int level) {
    return (LifeStage)last_unlocked(STAGE_LEVELS, STAGE_COUNT, level);
}

Accessory unlocked_accessory(Accessory wish, int level) {
    if (wish == ACCESSORY_NEWEST) {
        return (Accessory)last_unlocked(ACCESSORY_LEVELS, ACCESSORY_COUNT, level);
    }
    return level >= ACCESSORY_LEVELS[wish] ? wish : ACCESSORY_NONE;
}
