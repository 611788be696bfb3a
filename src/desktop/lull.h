/* A run of frames in which only the pets' own animation moves on. The modules are not asked about
 * those, and their sprites are shown again. A frame's cost is nearly all in waking to cold code, so
 * the less code it visits the better. */
#pragma once

#include "core/world.h"

/* What modules follow of the lead pet. */
typedef struct Bearing {
    int slot;
    Point feet;
    Motion motion;
    Mood mood;
    Activity activity;
} Bearing;

typedef struct Lull {
    Time began; /* TIME_LONG_AGO once anything but the clock has happened. */
    Time modules_wake_at;
    Time news_at;
    Bearing lead;
    int sprites_under; /* The modules' share of those on show, at either end. */
    int sprites_over;
} Lull;

/* After a frame in which the modules were asked, and before which `began` was set. */
void lull_begin(Lull *lull, const World *world, Time modules_wake_at);
/* Whether this frame is in it, given when the world wants the next. */
bool lull_holds(const Lull *lull, const World *world, Time next_wake);
