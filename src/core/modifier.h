/* The keys that are held with another, as bits. */
#pragma once

typedef enum Modifier {
    MODIFIER_CONTROL = 1,
    MODIFIER_ALT = 2,
    MODIFIER_SUPER = 4,
    MODIFIER_SHIFT = 8,
} Modifier;
