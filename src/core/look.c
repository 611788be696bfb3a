#include "core/look.h"

#include <string.h>

const char *const LOOK_NAMES[LOOK_COUNT] = {
    [LOOK_SUNNY] = "sunny", [LOOK_MINT] = "mint",   [LOOK_SKY] = "sky",
    [LOOK_ROSE] = "rose",   [LOOK_LILAC] = "lilac", [LOOK_SNOW] = "snow",
};

bool look_from_name(const char *name, Look *look) {
    for (int i = 0; i < LOOK_COUNT; i++) {
        if (strcmp(name, LOOK_NAMES[i]) == 0) {
            *look = (Look)i;
            return true;
        }
    }
    return false;
}
