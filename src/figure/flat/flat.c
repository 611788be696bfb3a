/* Parts are painted back to front, but they pass through each other. So each one's shape is traced
 * round only what no earlier part hides. */
#include "figure/flat/flat.h"

#include <stddef.h>

#include "figure/flat/contour.h"
#include "figure/flat/decals.h"
#include "figure/flat/surface.h"

/* A small picture's shapes are worked out magnified, up to this many pixels to a unit. */
#define MAGNIFICATION 4
#define MAGNIFIED_UNIT 56
/* Under this many of the picture's pixels to a unit, inner lines and shade would be mud. */
#define LEAST_DETAILED_UNIT 11

/* How far a traced edge may stray, in the plan's pixels. */
#define TRACING_ERROR 0.55F

/* In figure units. */
#define OUTLINE_WIDTH 0.05F
#define INNER_LINE_WIDTH 0.032F
#define LEAST_LINED_RADIUS 0.045F
#define SAME_PIECE_DEPTH 0.2F
#define SHADE_RIGHT 0.11F
#define SHADE_DOWN 0.13F

static const Rgb INK = {0.22F, 0.13F, 0.17F};

typedef struct Drawing {
    cairo_t *cr;
    const Plan *plan;
    float dot; /* The plan's pixels in one of the picture's. */
    bool is_detailed;
} Drawing;

typedef struct Layer {
    const PlannedPart *part;
    float unit;
    const PlannedPart *others[SCENE_MAX_PARTS]; /* Those that may overlap it. */
    int other_count;
} Layer;

static Rgb blend(Rgb from, Rgb to, float share) {
    return (Rgb){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

static void use_colour(cairo_t *cr, Rgb colour, float opacity) {
    cairo_set_source_rgba(cr, colour.r, colour.g, colour.b, opacity);
}

static Box box_of(const PlannedPart *part) {
    return (Box){part->extent.left, part->extent.bottom, part->extent.right, part->extent.top};
}

/* The others come from the first `count` parts. */
static void gather_layer(Layer *layer, const Plan *plan, int index, int count) {
    layer->part = &plan->parts[index];
    layer->unit = plan->unit;
    layer->other_count = 0;
    for (const PlannedPart *other = plan->parts; other < plan->parts + count; other++) {
        if (other != layer->part && box_overlaps(box_of(other), box_of(layer->part))) {
            layer->others[layer->other_count++] = other;
        }
    }
}

/* Positive where the part shows over the others. */
static float visibility(const void *subject, Point at) {
    static const float NEAR = 4;
    const Layer *layer = subject;
    Surface own = surface_at(layer->part, layer->unit, at);
    float least = own.inside;
    for (int i = 0; i < layer->other_count && least > -NEAR; i++) {
        if (box_contains(box_grow(box_of(layer->others[i]), NEAR), at)) {
            Surface other = surface_at(layer->others[i], layer->unit, at);
            least = fminf(least, fmaxf(-other.inside, own.depth - other.depth));
        }
    }
    return least;
}

/* Half of its narrower side, as it is seen. */
static float radius_of(const PlannedPart *part) {
    PartKind kind = part->part->kind;
    Box box = box_of(part);
    return kind == PART_ROD     ? part->half_size[0]
           : kind == PART_PLATE ? fminf(part->half_size[0], part->half_size[1])
                                : fminf(box_width(box), box_height(box)) / 2 - 1;
}

static cairo_path_t *trace_part(const Drawing *drawing, int index) {
    Layer layer;
    gather_layer(&layer, drawing->plan, index, index);
    /* A shell's teeth have corners to keep. */
    float coarsest = layer.part->part->kind == PART_SHELL ? 1 : 2;
    float step = clamp(radius_of(layer.part) / 4, 0.75F, coarsest);
    contour_trace(drawing->cr, box_of(layer.part), step, visibility, &layer);
    cairo_path_t *shape = cairo_copy_path(drawing->cr);
    cairo_new_path(drawing->cr);
    return shape;
}

static bool has_same_paint(const PlannedPart *a, const PlannedPart *b) {
    Rgb first = a->part->paint.lit;
    Rgb second = b->part->paint.lit;
    return first.r == second.r && first.g == second.g && first.b == second.b;
}

/* A stretch of its edge needs a line if an earlier part shows just outside it, unless the two are
 * one piece, as toes are one foot. A later part brings its own line. */
static bool needs_line(const Layer *layer, Point from, Point to) {
    Point way = point_subtract(to, from);
    Point outward = point_scale((Point){-way.y, way.x}, 1 / (point_length(way) + 1e-6F));
    Point middle = point_add(from, point_scale(way, 0.5F));
    Point at = point_add(middle, point_scale(outward, TRACING_ERROR));
    const PlannedPart *nearest = NULL;
    float depth = -INFINITY;
    for (int i = 0; i < layer->other_count; i++) {
        Surface other = surface_at(layer->others[i], layer->unit, at);
        if (other.inside > 0 && other.depth > depth) {
            nearest = layer->others[i];
            depth = other.depth;
        }
    }
    float gap = fabsf(surface_at(layer->part, layer->unit, middle).depth - depth);
    return nearest && nearest < layer->part &&
           (!has_same_paint(nearest, layer->part) || gap > SAME_PIECE_DEPTH * layer->unit);
}

static void draw_inner_lines(const Drawing *drawing, int index, const cairo_path_t *shape) {
    cairo_t *cr = drawing->cr;
    const Plan *plan = drawing->plan;
    const Part *part = plan->parts[index].part;
    /* What has no gloss is print rather than a thing. */
    if (part->kind == PART_EYE || part->paint.gloss == 0 ||
        radius_of(&plan->parts[index]) < LEAST_LINED_RADIUS * plan->unit) {
        return;
    }
    Layer layer;
    gather_layer(&layer, plan, index, plan->scene->part_count);
    Point start = {0};
    Point from = {0};
    for (int i = 0; i < shape->num_data; i += shape->data[i].header.length) {
        const cairo_path_data_t *step = &shape->data[i];
        bool begins = step->header.type == CAIRO_PATH_MOVE_TO;
        bool closes = step->header.type == CAIRO_PATH_CLOSE_PATH;
        Point to = closes ? start : (Point){step[1].point.x, step[1].point.y};
        if (!begins && needs_line(&layer, from, to)) {
            cairo_line_to(cr, from.x, from.y);
            cairo_line_to(cr, to.x, to.y);
        } else {
            cairo_new_sub_path(cr);
        }
        start = begins ? to : start;
        from = to;
    }
    use_colour(cr, blend(part->paint.shade, INK, 0.5F), 1);
    cairo_set_line_width(cr, INNER_LINE_WIDTH * layer.unit);
    cairo_stroke(cr);
}

static float unlit(const void *subject, Point at) {
    const Layer *layer = subject;
    Point moved = {at.x + SHADE_RIGHT * layer->unit, at.y - SHADE_DOWN * layer->unit};
    return -surface_at(layer->part, layer->unit, moved).inside;
}

/* A crescent on the side away from the light. */
static void draw_shade(const Drawing *drawing, const PlannedPart *part) {
    Layer alone = {part, drawing->plan->unit};
    contour_trace(drawing->cr, box_of(part), alone.unit / 16, unlit, &alone);
    use_colour(drawing->cr, part->part->paint.shade, 0.36F);
    cairo_fill(drawing->cr);
}

static void draw_part(const Drawing *drawing, int index, const cairo_path_t *shape) {
    cairo_t *cr = drawing->cr;
    const Plan *plan = drawing->plan;
    const PlannedPart *part = &plan->parts[index];
    PartKind kind = part->part->kind;
    const Paint *paint = &part->part->paint;
    bool is_detailed = drawing->is_detailed;
    /* With no lines to part them, limbs must differ from the body in tone. */
    float limb_shade = is_detailed ? 0.2F : 0.5F;
    float shade = kind == PART_EYE ? 0.9F : kind == PART_BODY ? 0.08F : limb_shade;

    cairo_append_path(cr, shape);
    use_colour(cr, blend(paint->lit, paint->shade, shade), 1);
    if (kind != PART_BODY && kind != PART_EYE) {
        cairo_fill(cr);
        return;
    }
    cairo_fill_preserve(cr);
    cairo_save(cr);
    cairo_clip(cr);
    if (kind == PART_BODY) {
        decals_draw_marks(cr, plan, part, drawing->dot);
    } else {
        decals_draw_glints(cr, plan, part, drawing->dot);
    }
    if (is_detailed && kind == PART_BODY) {
        draw_shade(drawing, part);
    }
    cairo_restore(cr);
}

static void draw_ellipse(cairo_t *cr, float y, Point radii, Rgb colour, float opacity) {
    if (opacity > 0.01F && radii.x > 0) {
        cairo_save(cr);
        cairo_translate(cr, 0, y);
        cairo_scale(cr, radii.x, radii.y);
        cairo_arc(cr, 0, 0, 1, 0, TURN);
        use_colour(cr, colour, opacity);
        cairo_fill(cr);
        cairo_restore(cr);
    }
}

/* The aura and the shadow end about where their soft originals are half gone. */
static void draw_backdrop(cairo_t *cr, const Plan *plan) {
    const Scene *scene = plan->scene;
    Point aura = point_scale((Point){AURA_HALF_WIDTH, AURA_HALF_HEIGHT}, plan->unit * 0.9F);
    draw_ellipse(cr, scene->aura_height * plan->unit, aura, scene->aura_colour,
                 scene->aura_opacity * 0.75F);
    draw_ellipse(cr, plan->shadow.z, point_scale((Point){plan->shadow.x, plan->shadow.y}, 0.8F),
                 (Rgb){0}, scene->shadow_opacity * 0.7F);
}

float flat_outline_width(float size) {
    return fmaxf(OUTLINE_WIDTH * size / POSE_HEIGHT, 0.8F);
}

void flat_draw(cairo_t *cr, const Scene *scene, float size) {
    double across = size;
    double down = 0;
    cairo_user_to_device_distance(cr, &across, &down);
    float pixels = (float)hypot(across, down);
    float unit = pixels / POSE_HEIGHT;
    Plan plan;
    plan_build(&plan, scene, clamp(MAGNIFIED_UNIT, unit, unit * MAGNIFICATION));
    Drawing drawing = {cr, &plan, plan.unit / unit, unit >= LEAST_DETAILED_UNIT};

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_scale(cr, size / POSE_HEIGHT / plan.unit, -size / POSE_HEIGHT / plan.unit);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    draw_backdrop(cr, &plan);

    cairo_path_t *shapes[SCENE_MAX_PARTS];
    int count = scene->part_count;
    for (int i = 0; i < count; i++) {
        shapes[i] = trace_part(&drawing, i);
    }
    /* The parts cover all of these strokes but what lies round the whole figure. */
    use_colour(cr, INK, 1);
    cairo_set_line_width(cr, 2 * flat_outline_width(pixels) * drawing.dot);
    for (int i = 0; i < count; i++) {
        cairo_append_path(cr, shapes[i]);
        cairo_stroke(cr);
    }
    for (int i = 0; i < count; i++) {
        draw_part(&drawing, i, shapes[i]);
    }
    for (int i = 0; i < count; i++) {
        if (drawing.is_detailed) {
            draw_inner_lines(&drawing, i, shapes[i]);
        }
        cairo_path_destroy(shapes[i]);
    }
    cairo_restore(cr);
}
