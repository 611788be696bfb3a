/* Asks, without blocking, whether anything listens on a loopback port. It sends no data. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Probe {
    void (*done)(bool answers, void *user_data);
    void *user_data;
    int fd;
    guint source; /* 0 unless one is under way. */
} Probe;

/* Gives up any earlier one. `done` may be called before this returns. */
void probe_start(Probe *probe, int port);
void probe_cancel(Probe *probe);
