/* The machine's load, read with no privilege. These belong in a job. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Totals that only rise. Each returns false if the system does not tell. */
bool machine_cpu_ticks(uint64_t *busy, uint64_t *all);
bool machine_network_bytes(uint64_t *received, uint64_t *sent);

/* These are shares from 0 to 1, or below 0 if the system does not tell. */
double machine_memory_used(void);
/* Of the busiest card. One that sleeps is not asked, which would wake it. */
double machine_gpu_busy(bool *is_one_asleep);
