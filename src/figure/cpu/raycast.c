/* Draws a row at a time, so that colour and depth stay in the first-level cache as floats. */
#include "figure/cpu/raycast.h"

#include "figure/cpu/lanes.h"
#include "figure/cpu/marks.h"

#define FAR_AWAY (-1e6F)
/* In pixels. Over one, since the teeth run aslant. */
#define RIM_SOFTNESS 1.7F

typedef struct Colour {
    Lanes r;
    Lanes g;
    Lanes b;
} Colour;

/* One run of the row being drawn. */
typedef struct Run {
    Colour colour; /* Premultiplied. */
    Lanes alpha;
    Lanes depth;
    Lanes slope_x; /* Of the depth, for smooth joins. */
    Lanes slope_y;
} Run;

typedef struct Row {
    const Plan *plan;
    Run *runs;
    int y;
    const PlannedMark *marks[SCENE_MAX_MARKS];
    int mark_count;
} Row;

typedef struct Hit {
    Lanes cover;
    Lanes depth;
    Lanes local[3];
    Lanes normal[3];
} Hit;

INLINE bool crosses(Extent extent, int y) {
    return y >= extent.bottom && y < extent.top;
}

INLINE int first_run(const Row *row, Extent extent) {
    int from = extent.left - row->plan->extent.left;
    return from > 0 ? from / LANES : 0;
}

INLINE int end_run(const Row *row, Extent extent) {
    int right = extent.right < row->plan->extent.right ? extent.right : row->plan->extent.right;
    return (right - row->plan->extent.left + LANES - 1) / LANES;
}

INLINE int run_left(const Row *row, int run) {
    return row->plan->extent.left + run * LANES;
}

INLINE void unwarp(const PlannedPart *part, Lanes *x, Lanes *y) {
    if (!part->is_warped) {
        return;
    }
    Lanes along = *x * part->along[0] + *y * part->along[1];
    Lanes across = *x * part->along[1] - *y * part->along[0];
    Lanes share = within(along * part->per_along, -1.2F, 1.2F);
    across = (across - part->bend * share * share) / (1 + part->taper * share);
    *x = along * part->along[0] + across * part->along[1];
    *y = along * part->along[1] - across * part->along[0];
}

INLINE void normalise(Lanes vector[3]) {
    Lanes scale =
        inverse_root(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2] + TINY);
    for (int i = 0; i < 3; i++) {
        vector[i] *= scale;
    }
}

/* Returns the square of the ray's nearest distance to the centre, where the surface is 1. */
INLINE Lanes approach_blob(const PlannedPart *part, Lanes x, Lanes y, Lanes nearest[3]) {
    for (int i = 0; i < 3; i++) {
        nearest[i] = x * part->to_nearest.m[i][0] + y * part->to_nearest.m[i][1];
    }
    return nearest[0] * nearest[0] + nearest[1] * nearest[1] + nearest[2] * nearest[2];
}

INLINE bool hit_blob(const PlannedPart *part, Lanes x, Lanes y, Hit *hit) {
    const float(*w)[4] = part->to_local.m;
    const float(*n)[4] = part->to_nearest.m;
    Lanes *local = hit->local;
    unwarp(part, &x, &y);
    Lanes inside = 1 - approach_blob(part, x, y, local);
    /* Dividing by its gradient turns `inside` into pixels from the outline. */
    Lanes by_x = local[0] * n[0][0] + local[1] * n[1][0] + local[2] * n[2][0];
    Lanes by_y = local[0] * n[0][1] + local[1] * n[1][1] + local[2] * n[2][1];
    hit->cover = saturate(0.5F + 0.5F * inside * inverse_root(by_x * by_x + by_y * by_y + TINY));
    if (!any(hit->cover > 0)) {
        return false;
    }
    Lanes rise = root(most(inside, all(0))) * part->depth_by_rise;
    hit->depth =
        part->centre.z + rise + x * part->depth_by_offset[0] + y * part->depth_by_offset[1];
    for (int i = 0; i < 3; i++) {
        local[i] += rise * w[i][2];
    }
    for (int i = 0; i < 3; i++) {
        hit->normal[i] = local[0] * w[0][i] + local[1] * w[1][i] + local[2] * w[2][i];
    }
    normalise(hit->normal);
    return true;
}

INLINE bool hit_plate(const PlannedPart *part, Lanes x, Lanes y, float unit, Hit *hit) {
    const float(*w)[4] = part->to_local.m;
    float corner = fminf(0.09F * unit, fminf(part->half_size[0], part->half_size[1]));
    Lanes z = (x * w[2][0] + y * w[2][1]) * (-1 / w[2][2]);
    Lanes beyond[2];
    for (int i = 0; i < 2; i++) {
        hit->local[i] = x * w[i][0] + y * w[i][1] + z * w[i][2];
        Lanes pixels = hit->local[i] * part->half_size[i];
        beyond[i] =
            pixels - within(pixels, corner - part->half_size[i], part->half_size[i] - corner);
    }
    Lanes distance = distance_to(beyond[0], beyond[1]);
    hit->cover = saturate(0.5F + corner - distance);
    hit->depth = part->centre.z + z;

    /* The normal rolls over at the edge, and a slight dome lets the light play on the face. */
    Lanes rolled = ease(corner * 0.3F, corner * 1.2F, distance) * (1.6F / corner);
    float facing = 1 / sqrtf(w[2][0] * w[2][0] + w[2][1] * w[2][1] + w[2][2] * w[2][2]);
    for (int i = 0; i < 3; i++) {
        hit->normal[i] = all(w[2][i] * facing);
        for (int axis = 0; axis < 2; axis++) {
            Lanes lean = beyond[axis] * rolled + hit->local[axis] * 0.16F;
            hit->normal[i] += lean * (w[axis][i] * part->half_size[axis]);
        }
    }
    normalise(hit->normal);
    return any(hit->cover > 0);
}

INLINE bool hit_rod(const PlannedPart *part, Lanes x, Lanes y, Hit *hit) {
    float radius = part->half_size[0];
    float reach = part->rod_reach;
    Lanes along = x * part->along[0] + y * part->along[1];
    Lanes across = x * part->along[1] - y * part->along[0];
    hit->cover =
        saturate(0.5F + radius - distance_to(along - within(along, -reach, reach), across));
    if (!any(hit->cover > 0)) {
        return false;
    }
    /* Of the balls along its axis, this is the one that the ray meets first. */
    Lanes slice = most(radius * radius - across * across, all(0));
    Lanes ball = within(along + root(slice) * (part->rod_rise / part->half_size[1]), -reach, reach);
    along -= ball;
    Lanes rise = root(most(slice - along * along, all(0)));
    hit->depth = part->centre.z + ball * (part->rod_rise / reach) + rise;

    /* So that the light runs smoothly from one rod of a chain to the next. */
    Lanes lean = ball * (across * part->rod_turn[0] + rise * part->rod_turn[1]);
    along += lean;
    hit->normal[0] = along * part->along[0] + across * part->along[1];
    hit->normal[1] = along * part->along[1] - across * part->along[0];
    hit->normal[2] = rise + lean * (part->rod_rise / reach);
    normalise(hit->normal);
    return true;
}

/* 1 below a shell's rim and 0 above it, over `softness` pixels. */
INLINE Lanes below_rim(const PlannedPart *part, const Lanes local[3], float softness) {
    const struct Rim *rim = &part->part->rim;
    Lanes round =
        magnitude(local[0]) * rim->teeth / (magnitude(local[0]) + magnitude(local[2]) + 1e-6F);
    Lanes share = round - __builtin_convertvector(__builtin_convertvector(round, IntLanes), Lanes);
    Lanes height = rim->height + rim->tooth * (magnitude(share - 0.5F) * 4 - 1);
    return saturate(0.5F + (height - local[1]) * (part->half_size[1] / softness));
}

INLINE bool hit_part(const PlannedPart *part, PartKind kind, Lanes x, Lanes y, float unit,
                     Hit *hit) {
    if (kind == PART_PLATE || kind == PART_ROD) {
        return kind == PART_PLATE ? hit_plate(part, x, y, unit, hit) : hit_rod(part, x, y, hit);
    }
    bool is_hit = hit_blob(part, x, y, hit);
    if (is_hit && kind == PART_SHELL) {
        hit->cover *= below_rim(part, hit->local, RIM_SOFTNESS);
    }
    return is_hit;
}

INLINE Lanes facing(const Hit *hit, float x, float y, float z) {
    return hit->normal[0] * x + hit->normal[1] * y + hit->normal[2] * z;
}

INLINE Colour paint_at(const Paint *paint, Lanes light) {
    return (Colour){paint->shade.r + (paint->lit.r - paint->shade.r) * light,
                    paint->shade.g + (paint->lit.g - paint->shade.g) * light,
                    paint->shade.b + (paint->lit.b - paint->shade.b) * light};
}

INLINE Colour blend(Colour from, Colour to, Lanes share) {
    return (Colour){from.r + (to.r - from.r) * share, from.g + (to.g - from.g) * share,
                    from.b + (to.b - from.b) * share};
}

INLINE Colour whiten(Colour colour, Lanes share) {
    return blend(colour, (Colour){all(1), all(1), all(1)}, saturate(share));
}

/* The glints are placed on the eye, not found by the light, so that they read at any angle. */
INLINE Colour shade_eye(const Hit *hit, const Paint *paint, float unit) {
    Lanes x = hit->local[0];
    Lanes y = hit->local[1];
    float sharpness = unit * 0.14F;
    Lanes iris = ease(0.62F, 1.2F, distance_to(x, y - 0.3F)) * ease(0.1F, -0.5F, y);
    Lanes large = saturate(0.5F + (0.39F - distance_to(x + 0.27F, (y - 0.38F) * 1.2F)) * sharpness);
    Lanes small = saturate(0.5F + (0.17F - distance_to(x - 0.36F, (y + 0.4F) * 1.2F)) * sharpness);
    return whiten(paint_at(paint, iris), large + small * 0.8F);
}

INLINE Colour paint_marks(const Row *row, int left, const Hit *hit, Lanes light, Colour colour) {
    for (int i = 0; i < row->mark_count; i++) {
        const PlannedMark *planned = row->marks[i];
        if (left + LANES > planned->extent.left && left < planned->extent.right) {
            Lanes cover = mark_cover(planned, hit->local[0], hit->local[1], row->plan->unit);
            cover *= saturate(hit->local[2] * 8) * planned->mark->opacity;
            colour = blend(colour, paint_at(&planned->mark->paint, light), cover);
        }
    }
    return colour;
}

/* A soft box at the upper left, and light bounced up from the lower right. */
INLINE Colour shade(const Row *row, int left, const Hit *hit, const Paint *paint, PartKind kind) {
    Lanes light = ease(-0.4F, 0.95F, facing(hit, -0.4F, 0.6F, 0.69F));
    Lanes mirror = facing(hit, -0.4F, 0.62F, 0.675F);
    Lanes shine = ease(0.974F, 0.991F, mirror) * 0.85F + ease(0.8F, 1, mirror) * 0.25F;
    Lanes grazing = 1 - hit->normal[2];
    Lanes bounce = grazing * grazing * saturate(facing(hit, 0.75F, -0.4F, 0));
    Colour colour = whiten(paint_at(paint, light), (shine + bounce * 0.7F) * paint->gloss);
    return kind == PART_BODY ? paint_marks(row, left, hit, light, colour) : colour;
}

/* Where two surfaces cross within a pixel, each gets its share of it. */
INLINE void merge(Run *run, const Hit *hit, Colour colour) {
    Lanes steepness = -1 / most(hit->normal[2], all(0.25F));
    Lanes slope_x = hit->normal[0] * steepness;
    Lanes slope_y = hit->normal[1] * steepness;
    Lanes apart_x = slope_x - run->slope_x;
    Lanes apart_y = slope_y - run->slope_y;
    Lanes per_pixel = inverse_root(apart_x * apart_x + apart_y * apart_y + 0.05F);
    Lanes in_front = saturate(0.5F + (hit->depth - run->depth) * per_pixel);

    Lanes hides = hit->cover * in_front;
    Lanes shows = hides + (hit->cover - hides) * (1 - run->alpha);
    Lanes keeps = 1 - hides;
    run->colour.r = run->colour.r * keeps + colour.r * shows;
    run->colour.g = run->colour.g * keeps + colour.g * shows;
    run->colour.b = run->colour.b * keeps + colour.b * shows;
    run->alpha = run->alpha * keeps + shows;

    IntLanes is_nearest = shows > run->alpha * 0.5F;
    run->depth = pick(is_nearest, hit->depth, run->depth);
    run->slope_x = pick(is_nearest, slope_x, run->slope_x);
    run->slope_y = pick(is_nearest, slope_y, run->slope_y);
}

/* `kind` is a constant at each call, so that each kind gets a loop of its own. */
INLINE void draw_part_as(const Row *row, const PlannedPart *part, PartKind kind) {
    const Paint *paint = &part->part->paint;
    float unit = row->plan->unit;
    Lanes y = all((float)row->y + 0.5F - part->centre.y);
    int end = end_run(row, part->extent);
    for (int i = first_run(row, part->extent); i < end; i++) {
        int left = run_left(row, i);
        Lanes x = lane_centres() + ((float)left - part->centre.x);
        Hit hit;
        if (hit_part(part, kind, x, y, unit, &hit)) {
            merge(&row->runs[i], &hit,
                  kind == PART_EYE ? shade_eye(&hit, paint, unit)
                                   : shade(row, left, &hit, paint, kind));
        }
    }
}

static void draw_part(const Row *row, const PlannedPart *part) {
    switch (part->part->kind) {
    case PART_BLOB:
        draw_part_as(row, part, PART_BLOB);
        break;
    case PART_BODY:
        draw_part_as(row, part, PART_BODY);
        break;
    case PART_EYE:
        draw_part_as(row, part, PART_EYE);
        break;
    case PART_PLATE:
        draw_part_as(row, part, PART_PLATE);
        break;
    case PART_ROD:
        draw_part_as(row, part, PART_ROD);
        break;
    case PART_SHELL:
        draw_part_as(row, part, PART_SHELL);
        break;
    }
}

/* Tints what is already drawn with a blurred copy of the part's outline. */
static void draw_contact(const Row *row, const PlannedPart *part) {
    Rgb tint = row->plan->scene->contact_tint;
    float unit = row->plan->unit;
    int end = end_run(row, part->contact_extent);
    for (int i = first_run(row, part->contact_extent); i < end; i++) {
        Run *run = &row->runs[i];
        if (!any(run->alpha > 0)) {
            continue;
        }
        float left = (float)run_left(row, i) - part->centre.x - part->contact_offset[0];
        Lanes x = lane_centres() + left;
        Lanes y = all((float)row->y + 0.5F - part->centre.y - part->contact_offset[1]);
        Lanes nearest[3];
        unwarp(part, &x, &y);
        Lanes radius = root(approach_blob(part, x, y, nearest));
        if (part->part->kind == PART_PLATE) {
            radius = most(magnitude(nearest[0]), magnitude(nearest[1]));
        }
        Lanes share = ease(1 + part->contact_blur, 1 - part->contact_blur, radius);
        /* A part that is hidden behind the surface casts nothing on it. */
        share *= saturate(1 + (part->centre.z - run->depth) * (3 / unit)) * part->part->contact;
        run->colour.r *= 1 - share * (1 - tint.r);
        run->colour.g *= 1 - share * (1 - tint.g);
        run->colour.b *= 1 - share * (1 - tint.b);
    }
}

static void draw_shadow(const Row *row) {
    const Plan *plan = row->plan;
    Lanes y = all(((float)row->y + 0.5F - plan->shadow.z) / plan->shadow.y);
    int end = end_run(row, plan->shadow_extent);
    for (int i = first_run(row, plan->shadow_extent); i < end; i++) {
        Lanes x = (lane_centres() + (float)run_left(row, i)) * (1 / plan->shadow.x);
        Lanes shadow = ease(1, 0.25F, distance_to(x, y)) * plan->scene->shadow_opacity;
        row->runs[i].alpha += shadow * (1 - row->runs[i].alpha);
    }
}

static void draw_aura(const Row *row) {
    const Plan *plan = row->plan;
    const Scene *scene = plan->scene;
    Lanes y = all((((float)row->y + 0.5F) / plan->unit - scene->aura_height) / AURA_HALF_HEIGHT);
    int end = end_run(row, plan->aura_extent);
    for (int i = first_run(row, plan->aura_extent); i < end; i++) {
        Run *run = &row->runs[i];
        Lanes x = (lane_centres() + (float)run_left(row, i)) * (1 / (AURA_HALF_WIDTH * plan->unit));
        Lanes glow = ease(1, AURA_CORE, distance_to(x, y)) * scene->aura_opacity * (1 - run->alpha);
        run->colour.r += glow * scene->aura_colour.r;
        run->colour.g += glow * scene->aura_colour.g;
        run->colour.b += glow * scene->aura_colour.b;
        run->alpha += glow;
    }
}

INLINE PixelLanes to_byte(Lanes share) {
    return (PixelLanes) __builtin_convertvector(share * 255 + 0.5F, IntLanes);
}

INLINE PixelLanes pack(const Run *run) {
    Lanes alpha = saturate(run->alpha);
    return to_byte(alpha) << 24 | to_byte(least(run->colour.r, alpha)) << 16 |
           to_byte(least(run->colour.g, alpha)) << 8 | to_byte(least(run->colour.b, alpha));
}

static void draw_row(Row *row) {
    const Plan *plan = row->plan;
    row->mark_count = 0;
    for (int i = 0; i < plan->scene->mark_count; i++) {
        if (crosses(plan->marks[i].extent, row->y)) {
            row->marks[row->mark_count++] = &plan->marks[i];
        }
    }
    for (int i = 0; i < plan->scene->part_count; i++) {
        const PlannedPart *part = &plan->parts[i];
        if (crosses(part->contact_extent, row->y)) {
            draw_contact(row, part);
        }
        if (crosses(part->extent, row->y)) {
            draw_part(row, part);
        }
    }
    if (crosses(plan->shadow_extent, row->y)) {
        draw_shadow(row);
    }
    if (crosses(plan->aura_extent, row->y)) {
        draw_aura(row);
    }
}

static void draw(const Plan *plan, void *scratch, uint32_t *pixels, int stride) {
    Row row = {.plan = plan, .runs = scratch};
    int run_count = stride / LANES;
    for (row.y = plan->extent.top - 1; row.y >= plan->extent.bottom; row.y--) {
        for (int i = 0; i < run_count; i++) {
            Run *run = &row.runs[i];
            run->colour.r = run->colour.g = run->colour.b = run->alpha = all(0);
            run->slope_x = run->slope_y = all(0);
            run->depth = all(FAR_AWAY);
        }
        draw_row(&row);
        for (int i = 0; i < run_count; i++) {
            ((PixelLanes *)pixels)[i] =
                any(row.runs[i].alpha > 0) ? pack(&row.runs[i]) : (PixelLanes){0};
        }
        pixels += stride;
    }
}

const Raycaster RAYCASTER = {LANES_NAME, draw};
