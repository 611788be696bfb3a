/* What a level brings: a stage of life, things to wear and tricks. */
#pragma once

#define UNLOCKED_BYTES 256

typedef enum LifeStage {
    STAGE_EGG,
    STAGE_HATCHLING,
    STAGE_CHICK,
    STAGE_FLEDGLING,
    STAGE_ADULT,
    STAGE_COUNT,
} LifeStage;

typedef enum Accessory {
    ACCESSORY_NONE,
    ACCESSORY_SPROUT,
    ACCESSORY_SCARF,
    ACCESSORY_HEADPHONES,
    ACCESSORY_CROWN,
    ACCESSORY_COUNT,
    /* As a wish: whichever was unlocked last. */
    ACCESSORY_NEWEST = ACCESSORY_COUNT,
} Accessory;

/* What it wears for an occasion. None of it needs a level. */
typedef enum Gear {
    GEAR_NONE,
    GEAR_UMBRELLA,
    GEAR_SUNGLASSES,
    GEAR_WOOLLY_HAT,
    GEAR_PARTY_HAT,
    GEAR_SANTA_HAT,
    GEAR_WITCH_HAT,
    GEAR_BUNNY_EARS,
    GEAR_FLOWER,
    GEAR_LANTERN,
    GEAR_COUNT,
} Gear;

typedef enum Trick {
    TRICK_STRETCH,
    TRICK_HOP,
    TRICK_SPIN,
    TRICK_SPARKLE,
    TRICK_COUNT,
} Trick;

extern const char *const STAGE_NAMES[STAGE_COUNT];
extern const char *const ACCESSORY_NAMES[ACCESSORY_NEWEST + 1];
extern const char *const GEAR_NAMES[GEAR_COUNT];
extern const char *const TRICK_NAMES[TRICK_COUNT];

/* The level from which each is had. An egg's level is 0. */
extern const int ACCESSORY_LEVELS[ACCESSORY_COUNT];
extern const int TRICK_LEVELS[TRICK_COUNT];

LifeStage unlocked_stage(int level);
/* What is worn, given the wish. One that is still locked gives none. */
Accessory unlocked_accessory(Accessory wish, int level);
/* What the levels after `before` bring, such as "the chick stage and the hop trick", or "". */
void unlocked_list(int before, int level, char text[UNLOCKED_BYTES]);
