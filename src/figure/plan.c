#include "figure/plan.h"

#include "core/geometry.h"

/* Contact shade in figure units: away from the light, and how soft. */
#define CONTACT_RIGHT 0.02F
#define CONTACT_DOWN 0.045F
#define CONTACT_BLUR 0.075F

static float length2(float x, float y) {
    return sqrtf(x * x + y * y);
}

static float length3(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

static Extent extent_around(float x, float y, float half_width, float half_height) {
    return (Extent){(int)floorf(x - half_width - 0.5F), (int)ceilf(x + half_width + 0.5F),
                    (int)floorf(y - half_height - 0.5F), (int)ceilf(y + half_height + 0.5F)};
}

static void extent_include(Extent *extent, Extent other) {
    extent->left = other.left < extent->left ? other.left : extent->left;
    extent->right = other.right > extent->right ? other.right : extent->right;
    extent->bottom = other.bottom < extent->bottom ? other.bottom : extent->bottom;
    extent->top = other.top > extent->top ? other.top : extent->top;
}

/* How far the unwarped blob reaches in the direction (x, y). */
static float blob_reach(const Transform *place, float x, float y) {
    const float(*m)[4] = place->m;
    return length3(m[0][0] * x + m[1][0] * y, m[0][1] * x + m[1][1] * y, m[0][2] * x + m[1][2] * y);
}

/* Returns how far the warp can move the outline. */
static float plan_warp(PlannedPart *planned, const Transform *place) {
    const float(*m)[4] = place->m;
    const Part *part = planned->part;
    float seen = length2(m[0][1], m[1][1]);
    /* Seen end on, a part shows no taper. */
    float side_on = seen / length3(m[0][1], m[1][1], m[2][1]);
    planned->is_warped = (part->taper != 0 || part->bend != 0) && side_on > 0.05F;
    if (!planned->is_warped) {
        return 0;
    }
    float x = m[0][1] / seen;
    float y = m[1][1] / seen;
    planned->along[0] = x;
    planned->along[1] = y;
    planned->per_along = 1 / blob_reach(place, x, y);
    planned->taper = part->taper * side_on;
    planned->bend = part->bend * side_on * (m[0][0] * y - m[1][0] * x);
    return fabsf(planned->taper) * blob_reach(place, y, -x) * 0.6F + fabsf(planned->bend);
}

static void plan_blob_rays(PlannedPart *planned) {
    float(*w)[4] = planned->to_local.m;
    float ray_length = length3(w[0][2], w[1][2], w[2][2]);
    planned->depth_by_rise = 1 / ray_length;
    for (int axis = 0; axis < 2; axis++) {
        float dot = w[0][axis] * w[0][2] + w[1][axis] * w[1][2] + w[2][axis] * w[2][2];
        float depth = -dot / (ray_length * ray_length);
        planned->depth_by_offset[axis] = depth;
        for (int row = 0; row < 3; row++) {
            planned->to_nearest.m[row][axis] = w[row][axis] + depth * w[row][2];
        }
    }
}

static void plan_part(PlannedPart *planned, const Part *part, float unit) {
    Transform to_pixels = transform_scale(transform_identity(), (Vec3){unit, unit, unit});
    Transform place = transform_join(to_pixels, part->place);
    float(*m)[4] = place.m;
    *planned = (PlannedPart){
        .part = part,
        .centre = {m[0][3], m[1][3], m[2][3]},
        .to_local = transform_invert_axes(&place),
    };
    plan_blob_rays(planned);

    float half_width = fabsf(m[0][0]) + fabsf(m[0][1]);
    float half_height = fabsf(m[1][0]) + fabsf(m[1][1]);
    planned->half_size[0] = length3(m[0][0], m[1][0], m[2][0]);
    planned->half_size[1] = length3(m[0][1], m[1][1], m[2][1]);
    if (part->kind == PART_ROD) {
        /* The nudge gives one that is seen end on a direction. */
        planned->rod_reach = length2(m[0][1] + 1e-3F, m[1][1]);
        planned->along[0] = (m[0][1] + 1e-3F) / planned->rod_reach;
        planned->along[1] = m[1][1] / planned->rod_reach;
        planned->rod_rise = m[2][1];
        float turn = part->bend / (planned->half_size[0] * planned->half_size[1]);
        planned->rod_turn[0] = turn * (m[0][0] * planned->along[1] - m[1][0] * planned->along[0]);
        planned->rod_turn[1] = turn * m[2][0];
        half_width = fabsf(m[0][1]) + planned->half_size[0] + 0.5F;
        half_height = fabsf(m[1][1]) + planned->half_size[0] + 0.5F;
    } else if (part->kind != PART_PLATE) {
        float slack = plan_warp(planned, &place);
        half_width = blob_reach(&place, 1, 0) + slack * fabsf(planned->along[1]);
        half_height = blob_reach(&place, 0, 1) + slack * fabsf(planned->along[0]);
    }
    Vec3 centre = planned->centre;
    planned->extent = extent_around(centre.x, centre.y, half_width, half_height);

    if (part->contact > 0) {
        float blur = fminf(CONTACT_BLUR * unit / fminf(half_width, half_height), 0.6F);
        planned->contact_blur = blur;
        planned->contact_offset[0] = CONTACT_RIGHT * unit;
        planned->contact_offset[1] = -CONTACT_DOWN * unit;
        planned->contact_extent =
            extent_around(centre.x + CONTACT_RIGHT * unit, centre.y - CONTACT_DOWN * unit,
                          half_width * (1 + blur), half_height * (1 + blur));
    }
}

/* The mark's corners and middle on the sphere bound it, give or take the body's bulge and taper. */
static void plan_mark(PlannedMark *planned, const Mark *mark, const Part *body, float unit) {
    *planned = (PlannedMark){.mark = mark, .cosine = cosf(mark->angle), .sine = sinf(mark->angle)};
    float stroke = mark->kind == MARK_SPOT ? 0 : mark->weight;
    float reach_x = fabsf(mark->width * planned->cosine) + fabsf(mark->height * planned->sine);
    float reach_y = fabsf(mark->width * planned->sine) + fabsf(mark->height * planned->cosine);
    for (int i = 0; i < 9; i++) {
        int column = i % 3 - 1;
        int row = i / 3 - 1;
        float x = mark->x + (float)column * (reach_x + stroke);
        float y = mark->y + (float)row * (reach_y + stroke);
        Vec3 on_sphere = {x, y, sqrtf(fmaxf(1 - x * x - y * y, 0))};
        Vec3 seen = transform_point(&body->place, on_sphere);
        Extent extent = extent_around(seen.x * unit, seen.y * unit, 0.06F * unit, 0.04F * unit);
        if (i == 0) {
            planned->extent = extent;
        }
        extent_include(&planned->extent, extent);
    }
}

void plan_build(Plan *plan, const Scene *scene, float unit) {
    plan->scene = scene;
    plan->unit = unit;
    for (int i = 0; i < scene->part_count; i++) {
        const Part *part = &scene->parts[i];
        plan_part(&plan->parts[i], part, unit);
        if (i == 0) {
            plan->extent = plan->parts[0].extent;
        }
        extent_include(&plan->extent, plan->parts[i].extent);
        for (int j = 0; part->kind == PART_BODY && j < scene->mark_count; j++) {
            plan_mark(&plan->marks[j], &scene->marks[j], part, unit);
        }
    }

    plan->solid = plan->extent;
    plan->aura_extent = (Extent){0};
    if (scene->aura_opacity > 0.01F) {
        plan->aura_extent = extent_around(0, scene->aura_height * unit, AURA_HALF_WIDTH * unit,
                                          AURA_HALF_HEIGHT * unit);
        extent_include(&plan->extent, plan->aura_extent);
    }
    plan->shadow = (Vec3){scene->shadow_width * unit, 0.13F * unit, 0.03F * unit};
    plan->shadow_extent = (Extent){0};
    if (scene->shadow_opacity > 0.01F) {
        plan->shadow_extent = extent_around(0, plan->shadow.z, plan->shadow.x, plan->shadow.y);
        extent_include(&plan->extent, plan->shadow_extent);
    }
}
