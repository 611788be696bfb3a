/* A plan as figure.frag reads it. The structs are the shader's, in the std140 layout. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"
#include "figure/plan.h"

typedef struct GpuPaint {
    Rgb lit;
    float gloss;
    _Alignas(16) Rgb shade;
} GpuPaint;

/* A part is split in two, since a block may be as small as 16 KiB. */
typedef struct GpuShape {
    Transform to_local;
    Vec3 centre;
    int32_t kind;
    Point along;
    float taper;
    float bend;
    Point depth_by_offset;
    float depth_by_rise;
    float per_along;
    Point half_size;
    float rod_reach;
    float rod_rise;
    _Alignas(16) struct Rim rim;
} GpuShape;

typedef struct GpuCoat {
    Extent extent;
    Extent contact_extent;
    GpuPaint paint;
    Point contact_offset;
    float contact_blur;
    float contact;
} GpuCoat;

typedef struct GpuMark {
    Extent extent;
    GpuPaint paint;
    Point centre;
    Point size;
    Point turn;
    float weight;
    float opacity;
    _Alignas(16) int32_t kind;
} GpuMark;

typedef struct GpuSetting {
    Point corner; /* Where in the plan the surface begins, */
    Point step;   /* and how far apart its pixels are. */
    Rgb contact_tint;
    float unit;
    Vec3 shadow;
    float shadow_opacity;
    Rgb aura_colour;
    float aura_opacity;
    Vec3 aura; /* As the shadow. */
    float aura_core;
    int32_t part_count;
    int32_t mark_count;
    GpuMark marks[SCENE_MAX_MARKS];
} GpuSetting;

/* One buffer holds the three blocks, each at an offset that any driver can bind. */
typedef struct Uniforms {
    _Alignas(256) GpuSetting setting;
    _Alignas(256) GpuShape shapes[SCENE_MAX_PARTS];
    _Alignas(256) GpuCoat coats[SCENE_MAX_PARTS];
} Uniforms;

_Static_assert(sizeof(GpuShape[SCENE_MAX_PARTS]) <= 16384, "the shapes fit one block");

void uniforms_fill(Uniforms *uniforms, const Plan *plan, Point corner, Point step);
