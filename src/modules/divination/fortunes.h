/* The sticks in the cup. */
#pragma once

#define FORTUNE_COUNT 48

typedef enum Tier {
    TIER_GREAT,
    TIER_GOOD,
    TIER_FAIR,
    TIER_CAREFUL,
    TIER_COUNT,
} Tier;

/* All text is marked with N_(). */
typedef struct Fortune {
    Tier tier;
    const char *title;
    const char *verse; /* Two lines. */
    const char *reading;
} Fortune;

typedef struct TierInfo {
    const char *id;
    const char *name;
} TierInfo;

extern const TierInfo TIERS[TIER_COUNT];
/* A fortune's number is its place here, from 1. Users' files hold those, so the order stays. */
extern const Fortune FORTUNES[FORTUNE_COUNT];
