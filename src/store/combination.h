/* A hotkey as people type it, such as "super+alt+p" or "Ctrl+F9". */
#pragma once

#include <stdint.h>

#include "core/modifier.h"
#include "store/settings.h"

typedef struct Combination {
    uint32_t symbol; /* A keysym, or 0 for no hotkey. */
    unsigned modifiers;
} Combination;

/* "", "none" and "off" are no hotkey. One that would take a key from typing is refused. */
bool combination_parse(const char *text, Combination *combination);

/* What is held with the island's own keys, or 0. */
static inline unsigned combination_held_for(Hotkeys hotkeys) {
    static const unsigned HELD[] = {0, MODIFIER_SUPER | MODIFIER_ALT,
                                    MODIFIER_CONTROL | MODIFIER_ALT,
                                    MODIFIER_CONTROL | MODIFIER_SUPER};
    return HELD[hotkeys];
}
