/* A thread for work that would stall the frame loop. It starts with its first job. */
#pragma once

#include <stdbool.h>

typedef struct Worker Worker;
typedef void (*JobStep)(void *job);

/* On a fake clock, `is_inline` runs each job at once, so that a run can be repeated exactly. */
Worker *worker_new(bool is_inline);
/* Finishes every job, and runs any later one at once. */
void worker_drain(Worker *worker);
/* Drains it first. */
void worker_free(Worker *worker);

/* Jobs run in order. `finish`, which may be NULL, follows on the main thread. */
void worker_run(Worker *worker, JobStep work, JobStep finish, void *job);
