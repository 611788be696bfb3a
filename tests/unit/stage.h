/* A world with one pet on a 1920x1080 screen, and the means to play its user. */
#pragma once

#include <glib.h>

#include "core/world.h"

#define FLOOR 1080

typedef struct Stage {
    World world;
    Desk desk; /* Change it, then call stage_report(). */
    Pet *pet;
    Body *body;
} Stage;

/* The pet rests in the middle of the floor, and does not wander. */
Stage *stage_new(uint64_t seed);
void stage_test(const char *path, void (*test)(Stage *stage));

void stage_report(Stage *stage);
/* Opens a window on top of the others. */
DeskWindow *stage_open(Stage *stage, uint32_t id, Box frame);
void stage_shift(Stage *stage, DeskWindow *window, float dx, float dy);
void stage_place(Stage *stage, float x, float y);

void stage_step(Stage *stage);
void stage_wait(Stage *stage, float seconds);
/* Returns the seconds that it took to come to rest. */
float stage_settle(Stage *stage);

void stage_grab(Stage *stage);
/* Moves the pointer at a steady `velocity`. */
void stage_sweep(Stage *stage, Point velocity, float seconds);
void stage_release(Stage *stage);
void stage_event(Stage *stage, EventKind kind, bool verified);

#define assert_between(value, low, high)                                                           \
    g_assert_cmpfloat_with_epsilon(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0 + 1e-3)
