/* Other processes. These read from the system, so all but the last belong in a job. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct ProcessFacts {
    char name[64];
    int parent;
    int64_t terminal;   /* The same for all on one terminal, and 0 for none. */
    int64_t start_time; /* Never 0. With the id, it names one process until the next boot. */
    double age;         /* In seconds, as is the next. */
    double cpu_time;
    uint64_t resident_bytes;
} ProcessFacts;

/* All zeros once it has ended. */
ProcessFacts process_facts(int pid);

/* The caller frees the results of these. The arrays are of int. */
GArray *process_list(void);
GArray *process_children(int pid);
/* These two are empty, and the third NULL, if the system does not tell. */
GStrv process_arguments(int pid);
GStrv process_environment(int pid);
char *process_folder(int pid);
/* Names this boot and PID namespace, within which an id means something; or NULL. */
char *process_space(void);

/* A descriptor that can be read once it has ended; or -1, with ESRCH if it has already. */
int process_watch_exit(int pid);
