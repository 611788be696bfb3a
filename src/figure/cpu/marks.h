/* How much of a pixel a painted mark covers. Marks are distances, so they are sharp at any size. */
#pragma once

#include "core/geometry.h"
#include "figure/cpu/lanes.h"
#include "figure/plan.h"

INLINE Lanes distance_to(Lanes x, Lanes y) {
    return root(x * x + y * y);
}

/* A parabola from (-width, 0) through (0, height), with round ends. */
INLINE Lanes curve_distance(const Mark *mark, Lanes x, Lanes y) {
    float bow = mark->height / (mark->width * mark->width);
    Lanes nearest = within(x, -mark->width, mark->width);
    for (int i = 0; i < 2; i++) {
        Lanes slope = -2 * bow * nearest;
        Lanes above = y - (mark->height - bow * nearest * nearest);
        nearest += (x - nearest + above * slope) / (1 + slope * slope);
        nearest = within(nearest, -mark->width, mark->width);
    }
    return distance_to(x - nearest, y - (mark->height - bow * nearest * nearest)) - mark->weight;
}

/* Four half circles about two centres. */
INLINE Lanes spiral_distance(const Mark *mark, Lanes x, Lanes y) {
    float step = mark->width / 4.6F;
    IntLanes is_upper = y > 0;
    Lanes radius = distance_to(x - pick(is_upper, all(step / 2), all(-step / 2)), y);
    Lanes inner = pick(is_upper, all(step), all(2 * step));
    Lanes rings = least(magnitude(radius - inner), magnitude(radius - inner - 2 * step));
    Lanes ends = least(distance_to(x + step / 2, y), distance_to(x + 4.5F * step, y));
    return least(rings, ends) - mark->weight;
}

/* Two lobes on a square that stands on its corner. */
INLINE Lanes heart_distance(const Mark *mark, Lanes x, Lanes y) {
    float half = mark->width * 0.56F;
    Lanes up = y + half * 0.15F;
    Lanes outward = (magnitude(x) + up) * 0.7071F;
    Lanes inward = (up - magnitude(x)) * 0.7071F;
    Lanes lobe = distance_to(outward - half * 0.8F, inward) - half;
    Lanes square = most(most(-inward - half, inward - half), outward - half * 0.8F);
    return least(lobe, most(square, -outward - half));
}

/* (x, y) is on the body's unit sphere, where `unit` pixels make 1. */
INLINE Lanes mark_cover(const PlannedMark *planned, Lanes x, Lanes y, float unit) {
    const Mark *mark = planned->mark;
    Lanes right = (x - mark->x) * planned->cosine + (y - mark->y) * planned->sine;
    Lanes up = (y - mark->y) * planned->cosine - (x - mark->x) * planned->sine;
    if (mark->kind == MARK_SPOT) {
        Lanes radius = distance_to(right * (1 / mark->width), up * (1 / mark->height));
        return ease(1, 1 - mark->weight, radius);
    }
    Lanes distance = mark->kind == MARK_CURVE    ? curve_distance(mark, right, up)
                     : mark->kind == MARK_SPIRAL ? spiral_distance(mark, right, up)
                                                 : heart_distance(mark, right, up);
    return saturate(0.5F - distance * (unit * 0.85F));
}
