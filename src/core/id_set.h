/* A small, bounded set of ids, kept as hashes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ID_SET_CAPACITY 64

typedef struct IdSet {
    uint32_t ids[ID_SET_CAPACITY];
    int count;
} IdSet;

uint32_t id_hash(const char *text);
/* For ids that are stored. It goes on from `hash`, which is 0 at first. */
uint64_t id_long_hash(uint64_t hash, const char *text);

/* A full set takes no more. */
void id_set_add(IdSet *set, uint32_t id);
bool id_set_has(const IdSet *set, uint32_t id);
void id_set_remove(IdSet *set, uint32_t id);
