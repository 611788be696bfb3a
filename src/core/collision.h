/* The maths of solids that meet: shapes, sweeps, impulses and a broad phase. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"

#define COLLISION_RESTITUTION 0.82F
/* In pixels a second. Solids that close more slowly only block each other. */
#define COLLISION_SLOWEST_BOUNCE 80.0F

/* A pet's body, which is three circles, or a level capsule. */
typedef struct Shape {
    Point feet;   /* The middle of its underside. */
    float size;   /* Its height. */
    float length; /* A capsule's, with its caps. 0 for a body. */
} Shape;

/* A normal points from the second shape to the first. */
typedef struct Gap {
    float width; /* Below 0 they overlap. */
    Point normal;
} Gap;

typedef struct Contact {
    float share; /* Of the way, which is 1 if they never touch. */
    Point normal;
} Contact;

Shape shape_of_capsule(Box box);
Box shape_box(Shape shape);
float shape_mass(Shape shape);

/* In these three, `body` is no capsule. */
Gap shape_gap(Shape body, Shape other);
/* Where `body` first touches `other` as it moves by `way`. */
Contact shape_sweep(Shape body, Point way, Shape other);
/* The y of the feet of `body`, lowered onto `other` from above. INFINITY if it passes by. */
float shape_top(Shape body, Shape other);

typedef struct Mover {
    Point velocity;
    Point give; /* One over its mass, along each axis that it is free to move on; else 0. */
} Mover;

/* Trades momentum along `normal`. Returns how fast they were closing, or 0 if they were not. */
float collision_exchange(Mover *first, Mover *second, Point normal, float restitution);

#define GRID_WORDS 3
#define GRID_CAPACITY (64 * GRID_WORDS)
#define GRID_LINES 32

typedef struct GridSet {
    uint64_t words[GRID_WORDS];
} GridSet;

/* Which boxes reach into each column and each row. Both wrap round, so it fits any desktop. */
typedef struct Grid {
    GridSet columns[GRID_LINES];
    GridSet rows[GRID_LINES];
} Grid;

void grid_add(Grid *grid, int id, Box box);
/* Every id whose box overlaps `box`, and a few others. */
GridSet grid_near(const Grid *grid, Box box);
/* Takes the lowest id out. Returns -1 once there is none. */
int grid_take(GridSet *set);
