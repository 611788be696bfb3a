/* The days that Perch knows. */
#pragma once

#include "core/unlocks.h"
#include "modules/festival/calendar.h"

typedef enum FestivalGroup {
    GROUP_WESTERN = 1,
    GROUP_CHINESE_SOLAR = 2,
    GROUP_CHINESE_LUNAR = 4,
    GROUP_TERMS = 8,
} FestivalGroup;

typedef struct Festival {
    const char *id;
    unsigned groups; /* It is kept if any of them is on. */
    Rule rule;
    Gear gear;
    const char *name;     /* Marked with N_(), */
    const char *greeting; /* as is this. NULL for a plain one. */
} Festival;

/* Of two on one day, the earlier is greeted. One with no id ends the list. */
extern const Festival FESTIVALS[];
