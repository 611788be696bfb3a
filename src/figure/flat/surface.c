#include "figure/flat/surface.h"

static float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vec3 column(const Transform *transform, int index) {
    return (Vec3){transform->m[0][index], transform->m[1][index], transform->m[2][index]};
}

static Vec3 add_scaled(Vec3 a, Vec3 b, float factor) {
    return (Vec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static Vec3 scaled(Vec3 a, float factor) {
    return add_scaled((Vec3){0}, a, factor);
}

static float root(float square) {
    return square > 0 ? sqrtf(square) : 0;
}

/* To (along, across), and back again. */
static Point flip(const PlannedPart *part, Point at) {
    return (Point){at.x * part->along[0] + at.y * part->along[1],
                   at.x * part->along[1] - at.y * part->along[0]};
}

static Point warp(const PlannedPart *part, Point at, bool undoes) {
    if (!part->is_warped) {
        return at;
    }
    at = flip(part, at);
    float share = clamp(at.x * part->per_along, -1.2F, 1.2F);
    float widening = 1 + part->taper * share;
    float shift = part->bend * share * share;
    at.y = undoes ? (at.y - shift) / widening : at.y * widening + shift;
    return flip(part, at);
}

static float below_rim(const PlannedPart *part, Vec3 local) {
    const struct Rim *rim = &part->part->rim;
    float round = fabsf(local.x) * rim->teeth / (fabsf(local.x) + fabsf(local.z) + 1e-6F);
    float height = rim->height + rim->tooth * (fabsf(round - floorf(round) - 0.5F) * 4 - 1);
    return (height - local.y) * part->half_size[1];
}

static Surface blob_at(const PlannedPart *part, Point at) {
    at = warp(part, at, true);
    Vec3 by_x = column(&part->to_nearest, 0);
    Vec3 by_y = column(&part->to_nearest, 1);
    Vec3 nearest = add_scaled(scaled(by_x, at.x), by_y, at.y);
    float radius = sqrtf(dot(nearest, nearest)) + 1e-6F;
    float slope = point_length((Point){dot(nearest, by_x), dot(nearest, by_y)}) / radius;
    float rise = root(1 - radius * radius) * part->depth_by_rise;
    Surface surface = {(1 - radius) / (slope + 1e-6F),
                       rise + at.x * part->depth_by_offset[0] + at.y * part->depth_by_offset[1]};
    if (part->part->kind == PART_SHELL) {
        Vec3 local = add_scaled(nearest, column(&part->to_local, 2), rise);
        surface.inside = fminf(surface.inside, below_rim(part, local));
    }
    return surface;
}

static Surface plate_at(const PlannedPart *part, Point at, float unit) {
    const float *face = part->to_local.m[2];
    float depth = -(at.x * face[0] + at.y * face[1]) / face[2];
    Vec3 local = transform_point(&part->to_local, (Vec3){at.x, at.y, depth});
    float corner = fminf(0.09F * unit, fminf(part->half_size[0], part->half_size[1]));
    Point beyond = {fmaxf((fabsf(local.x) - 1) * part->half_size[0] + corner, 0),
                    fmaxf((fabsf(local.y) - 1) * part->half_size[1] + corner, 0)};
    return (Surface){corner - point_length(beyond), depth};
}

static Surface rod_at(const PlannedPart *part, Point at) {
    float radius = part->half_size[0];
    float reach = part->rod_reach;
    at = flip(part, at);
    float slice = radius * radius - at.y * at.y;
    float ball = clamp(at.x + root(slice) * part->rod_rise / part->half_size[1], -reach, reach);
    return (Surface){radius - point_distance(at, (Point){clamp(at.x, -reach, reach), 0}),
                     ball * part->rod_rise / reach + root(slice - (at.x - ball) * (at.x - ball))};
}

Surface surface_at(const PlannedPart *part, float unit, Point at) {
    PartKind kind = part->part->kind;
    at = point_subtract(at, (Point){part->centre.x, part->centre.y});
    Surface surface = kind == PART_PLATE ? plate_at(part, at, unit)
                      : kind == PART_ROD ? rod_at(part, at)
                                         : blob_at(part, at);
    surface.depth += part->centre.z;
    return surface;
}

Point surface_project(const PlannedPart *part, float unit, Vec3 local, bool *is_near) {
    Vec3 to_viewer = scaled(column(&part->to_local, 2), part->depth_by_rise);
    float facing = dot(local, to_viewer);
    *is_near = facing >= 0;
    if (!*is_near) {
        local = add_scaled(local, to_viewer, -facing);
        local = scaled(local, 1 / sqrtf(dot(local, local) + 1e-9F));
    }
    Vec3 seen = scaled(transform_point(&part->part->place, local), unit);
    Point centre = {part->centre.x, part->centre.y};
    return point_add(centre, warp(part, point_subtract((Point){seen.x, seen.y}, centre), false));
}
