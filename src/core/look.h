/* The colourings a pet can have. */
#pragma once

#include <stdbool.h>

typedef enum Look {
    LOOK_SUNNY,
    LOOK_MINT,
    LOOK_SKY,
    LOOK_ROSE,
    LOOK_LILAC,
    LOOK_SNOW,
    LOOK_COUNT,
} Look;

extern const char *const LOOK_NAMES[LOOK_COUNT];

bool look_from_name(const char *name, Look *look);
