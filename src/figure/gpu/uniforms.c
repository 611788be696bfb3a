#include "figure/gpu/uniforms.h"

static GpuPaint paint_of(Paint paint) {
    return (GpuPaint){paint.lit, paint.gloss, paint.shade};
}

static Point point_of(const float pair[2]) {
    return (Point){pair[0], pair[1]};
}

static GpuShape shape_of(const PlannedPart *planned) {
    return (GpuShape){
        .to_local = planned->to_local,
        .centre = planned->centre,
        .kind = planned->part->kind,
        .along = point_of(planned->along),
        /* A rod has no warp, so its turn takes these places. */
        .taper = planned->part->kind == PART_ROD ? planned->rod_turn[0] : planned->taper,
        .bend = planned->part->kind == PART_ROD ? planned->rod_turn[1] : planned->bend,
        .depth_by_offset = point_of(planned->depth_by_offset),
        .depth_by_rise = planned->depth_by_rise,
        .per_along = planned->per_along,
        .half_size = point_of(planned->half_size),
        .rod_reach = planned->rod_reach,
        .rod_rise = planned->rod_rise,
        .rim = planned->part->rim,
    };
}

static GpuCoat coat_of(const PlannedPart *planned) {
    return (GpuCoat){
        .extent = planned->extent,
        .contact_extent = planned->contact_extent,
        .paint = paint_of(planned->part->paint),
        .contact_offset = point_of(planned->contact_offset),
        .contact_blur = planned->contact_blur,
        .contact = planned->part->contact,
    };
}

static GpuMark mark_of(const PlannedMark *planned) {
    const Mark *mark = planned->mark;
    return (GpuMark){
        .extent = planned->extent,
        .paint = paint_of(mark->paint),
        .centre = {mark->x, mark->y},
        .size = {mark->width, mark->height},
        .turn = {planned->cosine, planned->sine},
        .weight = mark->weight,
        .opacity = mark->opacity,
        .kind = mark->kind,
    };
}

static float opacity_within(Extent extent, float opacity) {
    return extent.right > extent.left ? opacity : 0;
}

void uniforms_fill(Uniforms *uniforms, const Plan *plan, Point corner, Point step) {
    const Scene *scene = plan->scene;
    float unit = plan->unit;
    uniforms->setting = (GpuSetting){
        .corner = corner,
        .step = step,
        .contact_tint = scene->contact_tint,
        .unit = unit,
        .shadow = plan->shadow,
        .shadow_opacity = opacity_within(plan->shadow_extent, scene->shadow_opacity),
        .aura_colour = scene->aura_colour,
        .aura_opacity = opacity_within(plan->aura_extent, scene->aura_opacity),
        .aura = {AURA_HALF_WIDTH * unit, AURA_HALF_HEIGHT * unit, scene->aura_height * unit},
        .aura_core = AURA_CORE,
        .part_count = scene->part_count,
    };
    for (int i = 0; i < scene->part_count; i++) {
        uniforms->shapes[i] = shape_of(&plan->parts[i]);
        uniforms->coats[i] = coat_of(&plan->parts[i]);
        /* Marks are planned only if there is a body to carry them. */
        if (scene->parts[i].kind == PART_BODY) {
            uniforms->setting.mark_count = scene->mark_count;
        }
    }
    for (int i = 0; i < uniforms->setting.mark_count; i++) {
        uniforms->setting.marks[i] = mark_of(&plan->marks[i]);
    }
}
