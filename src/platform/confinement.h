/* Limits for a process that parses a stranger's file. */
#pragma once

#include <sys/resource.h>
#include <unistd.h>

/* A lower limit of the user's own stays. */
static inline rlim_t confinement_limit(int resource, rlim_t most) {
    struct rlimit limit = {most, most};
    getrlimit(resource, &limit);
    return limit.rlim_cur < most ? limit.rlim_cur : most;
}

static inline void confinement_lower(int resource, rlim_t most) {
    struct rlimit limit = {most, most};
    getrlimit(resource, &limit);
    limit.rlim_cur = confinement_limit(resource, most);
    setrlimit(resource, &limit);
}

static inline void confinement_enter(int memory_mib, int cpu_seconds, int wall_seconds) {
#ifdef __SANITIZE_ADDRESS__ /* Its shadow memory alone is far more. */
    (void)memory_mib;
#else
    confinement_lower(RLIMIT_DATA, (rlim_t)memory_mib << 20);
#endif
    confinement_lower(RLIMIT_CPU, cpu_seconds);
    confinement_lower(RLIMIT_CORE, 0);
    alarm(wall_seconds);
}
