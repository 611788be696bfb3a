/* The user's hold on the pet. */
#pragma once

#include "core/spring.h"
#include "core/terrain.h"

#define GRIP_DRAG_DISTANCE 4.0F
#define GRIP_VELOCITY_SPAN MILLISECONDS(100)
#define GRIP_SAMPLES 40

typedef struct GripSample {
    Time time;
    Point point;
} GripSample;

typedef struct Grip {
    bool is_held;
    Point pressed_at;
    Point to_centre; /* From the pointer to the body's centre, before any swing. */
    Spring swing;
    GripSample samples[GRIP_SAMPLES]; /* Newest first. */
    int sample_count;

    bool is_aiming; /* A slingshot, and so the feet stay at the anchor. */
    Point anchor;

    float shake_direction;
    int shakes;
    Time shaken_at;
} Grip;

Point grip_centre(const Terrain *terrain, Point feet);
void grip_press(Grip *grip, const Terrain *terrain, Point feet, Point pointer, Time now);
void grip_move(Grip *grip, Point pointer, Time now);
bool grip_has_left_press(const Grip *grip, float screen_scale);

/* Swings the body. Returns whether it still moves. */
bool grip_step(Grip *grip, const Terrain *terrain, Time now);
bool grip_is_shaken(const Grip *grip);
/* Where the feet are while the point that was grabbed is under the pointer. */
Point grip_feet(const Grip *grip, const Terrain *terrain);
/* Over the last GRIP_VELOCITY_SPAN, in pixels a second. */
Point grip_velocity(const Grip *grip, Time now);
