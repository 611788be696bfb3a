/* The user's activity from Mutter's idle monitor, since Xwayland sees only X11 programs' input. */
#pragma once

#include "platform/providers/reports.h"

typedef struct MutterIdle {
    Reports *reports;
    guint subscription;
    guint pause;
} MutterIdle;

/* The compositor must have been found. */
void mutter_idle_start(MutterIdle *idle, Reports *reports);
/* Fine for one that is all zeros, which it is again afterwards. */
void mutter_idle_stop(MutterIdle *idle);
/* Cuts short the pause that follows some activity. */
void mutter_idle_hurry(MutterIdle *idle);
