#include "core/unlocks.h"

#include "core/words.h"

const char *const STAGE_NAMES[STAGE_COUNT] = {"egg", "hatchling", "chick", "fledgling", "adult"};
const char *const ACCESSORY_NAMES[ACCESSORY_NEWEST + 1] = {"none",       "sprout", "scarf",
                                                           "headphones", "crown",  "newest"};
const char *const GEAR_NAMES[GEAR_COUNT] = {"none",      "umbrella",  "sunglasses", "woolly_hat",
                                            "party_hat", "santa_hat", "witch_hat",  "bunny_ears",
                                            "flower",    "lantern"};
const char *const TRICK_NAMES[TRICK_COUNT] = {"stretch", "hop", "spin", "sparkle"};

static const int STAGE_LEVELS[STAGE_COUNT] = {0, 1, 3, 6, 10};
const int ACCESSORY_LEVELS[ACCESSORY_COUNT] = {0, 2, 4, 6, 9};
const int TRICK_LEVELS[TRICK_COUNT] = {1, 3, 5, 7};

/* As they stand in a sentence. Nobody unlocks the first stage or the first accessory. */
static const char *const STAGE_WORDS[STAGE_COUNT] = {
    "", N_("the hatchling stage"), N_("the chick stage"), N_("the fledgling stage"),
    N_("the adult stage")};
static const char *const ACCESSORY_WORDS[ACCESSORY_COUNT] = {"", N_("the sprout"), N_("the scarf"),
                                                             N_("the headphones"), N_("the crown")};
static const char *const TRICK_WORDS[TRICK_COUNT] = {N_("the stretch trick"), N_("the hop trick"),
                                                     N_("the spin trick"), N_("the sparkle trick")};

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

static void join(char text[UNLOCKED_BYTES], const char *const *items, int count) {
    text[0] = '\0';
    for (int i = 0; i < count; i++) {
        /* TRANSLATORS: What comes between two items of a list, and before its last. */
        const char *joint = i == 0 ? "" : i + 1 < count ? translate(", ") : translate(" and ");
        words_append(text, UNLOCKED_BYTES, "%s%s", joint, translate(items[i]));
    }
}

void unlocked_list(int before, int level, char text[UNLOCKED_BYTES]) {
    const char *items[1 + ACCESSORY_COUNT + TRICK_COUNT];
    int count = 0;
    if (unlocked_stage(level) != unlocked_stage(before)) {
        items[count++] = STAGE_WORDS[unlocked_stage(level)];
    }
    for (Accessory each = 0; each < ACCESSORY_COUNT; each++) {
        if (ACCESSORY_LEVELS[each] > before && ACCESSORY_LEVELS[each] <= level) {
            items[count++] = ACCESSORY_WORDS[each];
        }
    }
    for (Trick each = 0; each < TRICK_COUNT; each++) {
        if (TRICK_LEVELS[each] > before && TRICK_LEVELS[each] <= level) {
            items[count++] = TRICK_WORDS[each];
        }
    }
    join(text, items, count);
}
