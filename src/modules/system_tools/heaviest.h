/* The processes that take the most memory and CPU. A census asks about every one. */
#pragma once

#include <glib.h>

#define HEAVIEST_COUNT 5
/* Between the two censuses. */
#define HEAVIEST_SPAN_MS 500

typedef struct Consumer {
    int pid;
    char name[64];
    guint64 bytes; /* Resident. */
    double cpu_time;
    double cpu; /* In percent of one core. */
} Consumer;

typedef struct Census {
    gint64 taken_at;
    GArray *consumers; /* By pid. */
} Census;

/* Each list has those that take any at all, the heaviest first, and then one whose pid is 0. */
typedef struct Heaviest {
    Consumer by_memory[HEAVIEST_COUNT + 1];
    Consumer by_cpu[HEAVIEST_COUNT + 1];
} Heaviest;

Census census_take(void);
/* Takes a second census, and frees the first. */
Heaviest heaviest_since(Census before);
