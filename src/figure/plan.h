/* A scene worked out in pixels: all that the ray caster can know before its first row.
 *
 * Pixel space keeps y up and has its origin between the feet. */
#pragma once

#include "figure/scene.h"

/* Whole pixels; `right` and `top` are just outside. */
typedef struct Extent {
    int left;
    int right;
    int bottom;
    int top;
} Extent;

typedef struct PlannedPart {
    const Part *part;
    Vec3 centre;
    Transform to_local; /* From an offset to the centre. */
    Extent extent;

    /* Taper and bend are a warp of the picture across the part's y axis as it is seen. */
    bool is_warped;
    float along[2];  /* A unit vector; `across` is a quarter turn clockwise from it. */
    float per_along; /* One over half the length. */
    float taper;
    float bend;

    /* For a blob, these map an offset to the ray's nearest approach to the centre. */
    Transform to_nearest;
    float depth_by_offset[2];
    float depth_by_rise;

    float half_size[2]; /* Of a plate. For a rod or a shell, its x and y axes' lengths. */
    float rod_reach;    /* Half its length as it is seen, along `along`. */
    float rod_rise;     /* In depth, over that half. */
    /* How far its normals lean at its end, by their parts across and in depth. */
    float rod_turn[2];

    Extent contact_extent;
    float contact_offset[2];
    float contact_blur; /* In local units. */
} PlannedPart;

typedef struct PlannedMark {
    const Mark *mark;
    float cosine;
    float sine;
    Extent extent;
} PlannedMark;

typedef struct Plan {
    const Scene *scene;
    float unit; /* Pixels in a figure unit. */
    PlannedPart parts[SCENE_MAX_PARTS];
    PlannedMark marks[SCENE_MAX_MARKS];
    Vec3 shadow; /* Half width, half height, and the height of its centre. */
    Extent shadow_extent;
    Extent aura_extent;
    Extent solid; /* Of the parts alone. */
    Extent extent;
} Plan;

void plan_build(Plan *plan, const Scene *scene, float unit);
