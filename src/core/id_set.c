#include "core/id_set.h"

/* FNV-1a. */
uint32_t id_hash(const char *text) {
    uint32_t hash = 2166136261U;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 16777619U;
    }
    return hash;
}

uint64_t id_long_hash(uint64_t hash, const char *text) {
    hash ^= 14695981039346656037U;
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * 1099511628211U;
    }
    return hash * 1099511628211U;
}

bool id_set_has(const IdSet *set, uint32_t id) {
    for (int i = 0; i < set->count; i++) {
        if (set->ids[i] == id) {
            return true;
        }
    }
    return false;
}

void id_set_add(IdSet *set, uint32_t id) {
    id_set_remove(set, id);
    if (set->count < ID_SET_CAPACITY) {
        set->ids[set->count++] = id;
    }
}

void id_set_remove(IdSet *set, uint32_t id) {
    for (int i = 0; i < set->count; i++) {
        if (set->ids[i] == id) {
            set->ids[i] = set->ids[--set->count];
            return;
        }
    }
}
