/* One screen as a pet of one size can use it: where it fits, and what it can stand on. */
#pragma once

#include "core/desk.h"

/* The size that distances and speeds are given for. */
#define DEFAULT_SIZE 96.0F
#define TERRAIN_MAX_LEDGES 128

typedef enum PerchKind {
    PERCH_NONE,
    PERCH_FLOOR,
    PERCH_WINDOW,
    PERCH_PANEL,
    PERCH_SLOT,
    PERCH_AIR, /* It has no ledge: the pet floats or peeks there. */
    /* Nor have these, which the crowd looks after. */
    PERCH_PET, /* Its id is a slot. */
    PERCH_ISLAND,
} PerchKind;

typedef struct Perch {
    PerchKind kind;
    uint32_t id;
} Perch;

/* An uncovered stretch of a perch. A seat's has no length. */
typedef struct Ledge {
    Perch perch;
    float y;
    float left;
    float right;
} Ledge;

/* A place on a ledge. A perch of PERCH_NONE means that there is no such place. */
typedef struct Spot {
    Perch perch;
    Point point;
} Spot;

typedef struct Terrain {
    Screen screen;
    float size;  /* The pet's height in pixels. */
    float girth; /* Its half width over that. */
    float scale; /* That over DEFAULT_SIZE. */
    Box arena;   /* Where the feet keep the body on screen. Its bottom is the floor. */
    Ledge ledges[TERRAIN_MAX_LEDGES]; /* The floor first. */
    int ledge_count;
    bool is_crowded;
} Terrain;

void terrain_build(Terrain *terrain, const Desk *desk, const Screen *screen, float size,
                   float girth);

static inline bool perch_equals(Perch a, Perch b) {
    return a.kind == b.kind && a.id == b.id;
}

static inline bool perch_is_solid(Perch perch) {
    return perch.kind >= PERCH_PET;
}

Box terrain_body_box(const Terrain *terrain, Point feet);
/* The nearest ledge at or below the feet. Below the floor, that is still the floor. */
const Ledge *terrain_ground(const Terrain *terrain, Point feet);
/* The stretch of `perch` that spans `x`, or NULL. */
const Ledge *terrain_ledge(const Terrain *terrain, Perch perch, float x);
/* The place on `ledge` nearest to `x` where both feet have room. */
Spot terrain_spot_on(const Terrain *terrain, const Ledge *ledge, float x);
/* On the ledge that is just there, or else in the air. */
Spot terrain_spot_at(const Terrain *terrain, Point feet);
/* Of ledges no higher than `highest`, the place nearest to `point`. */
Spot terrain_nearest(const Terrain *terrain, Point point, float highest);
