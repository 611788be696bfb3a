#include "core/growth.h"

#include <string.h>

#define FIRST_OF_DAY_XP 5
#define MOST_XP 1000000000

static const int DEED_XP[] = {[DEED_TURN] = 10, [DEED_VERIFIED_TURN] = 25, [DEED_APPLY] = 20};

static bool remember(Growth *growth, uint64_t id) {
    for (int i = 0; i < growth->deed_count; i++) {
        if (growth->deeds[i] == id) {
            return false;
        }
    }
    if (growth->deed_count == GROWTH_REMEMBERED_DEEDS) {
        memmove(growth->deeds, growth->deeds + 1, sizeof id * --growth->deed_count);
    }
    growth->deeds[growth->deed_count++] = id;
    return true;
}

bool growth_award(Growth *growth, Deed deed, uint64_t id, int today) {
    if (id != 0 && !remember(growth, id)) {
        return false;
    }
    int gain = DEED_XP[deed];
    /* A flight westward may bring back yesterday, which is no new day. A clock that was far off
     * must not block the days to come, though. */
    if (today > growth->last_day || today < growth->last_day - 1) {
        gain += FIRST_OF_DAY_XP;
        growth->streak = today == growth->last_day + 1 ? growth->streak + 1 : 1;
        growth->last_day = today;
    }
    growth->xp += growth->xp < MOST_XP ? gain : 0;
    growth->turns += deed != DEED_APPLY;
    growth->verified += deed == DEED_VERIFIED_TURN;
    growth->applied += deed == DEED_APPLY;
    return true;
}

int growth_xp_for(int level) {
    return 25 * level * (level - 1);
}

int growth_level(int xp) {
    int level = 1;
    while (level < GROWTH_TOP_LEVEL && xp >= growth_xp_for(level + 1)) {
        level++;
    }
    return level;
}

int growth_streak(const Growth *growth, int today) {
    return today <= growth->last_day + 1 ? growth->streak : 0;
}

int growth_unlocked_level(const Growth *growth) {
    return growth->is_egg ? 0 : growth_level(growth->xp);
}
