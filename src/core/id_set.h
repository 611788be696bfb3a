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

/* A full set takes no more. */
void id_set_add(IdSet *set, uint32_t id);
void id_set_remove(IdSet *set, uint32_t id);
