#include "core/character.h"

/* Dots much smaller than a pixel cannot be whole, and are blended instead. */
#define SMALLEST_DOT 0.7F

Role character_resolve(const Character *character, Role role) {
    while (role != ROLE_NONE && character->roles[role].count == 0) {
        role = role_fallback(role);
    }
    return role;
}

float character_fit(const Character *character, float wanted) {
    float dots = character->dot > 0 ? character->height / (float)character->dot : INFINITY;
    return wanted / dots >= SMALLEST_DOT ? roundf(wanted / dots) * dots : wanted;
}

int clip_frame_at(const Clip *clip, Time elapsed) {
    int low = 0;
    int high = clip->frame_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (clip->ends[middle] > elapsed) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return low;
}
