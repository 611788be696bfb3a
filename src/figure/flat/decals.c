#include "figure/flat/decals.h"

#include "figure/flat/surface.h"

#define POINTS 64
/* In the picture's pixels: the thinnest stroke, and the least unit that has room for glints. */
#define THINNEST 0.9F
#define LEAST_GLINTING_UNIT 9

/* Each gives the point at `share` of the way along a mark that is neither moved nor turned. */

static Point on_spot(const Mark *mark, float share) {
    /* The edge goes where the fading one is half gone. */
    float radius = 1 - mark->weight * 0.4F;
    return point_scale((Point){mark->width * cosf(share * TURN), mark->height * sinf(share * TURN)},
                       radius);
}

static Point on_curve(const Mark *mark, float share) {
    float x = 2 * share - 1;
    return (Point){mark->width * x, mark->height * (1 - x * x)};
}

static Point on_spiral(const Mark *mark, float share) {
    float step = mark->width / 4.6F;
    int half_turn = (int)fminf(share * 4, 3);
    float radius = (float)(half_turn + 1) * step;
    return (Point){(half_turn % 2 ? -step : step) / 2 - radius * cosf(share * 2 * TURN),
                   radius * sinf(share * 2 * TURN)};
}

/* From the tip, round one lobe into the notch, and back round the other. */
static Point on_heart(const Mark *mark, float share) {
    float half = mark->width * 0.56F;
    float way = 1 - fabsf(2 * share - 1);
    float angle = mix(-PI / 2, 1.37F, (way - 0.25F) / 0.75F);
    Point slant = way < 0.25F ? (Point){mix(-1, 0.8F, way * 4), -1}
                              : (Point){0.8F + cosf(angle), sinf(angle)};
    return (Point){sign_of(share - 0.5F) * (slant.x - slant.y) * 0.7071F * half,
                   ((slant.x + slant.y) * 0.7071F - 0.15F) * half};
}

static const struct {
    Point (*at)(const Mark *mark, float share);
    bool is_stroke;
} FORMS[] = {
    [MARK_SPOT] = {on_spot},
    [MARK_CURVE] = {on_curve, true},
    [MARK_SPIRAL] = {on_spiral, true},
    [MARK_HEART] = {on_heart},
};

static void draw_mark(cairo_t *cr, const Plan *plan, const PlannedPart *part, const Mark *mark,
                      float dot) {
    bool is_stroke = FORMS[mark->kind].is_stroke;
    bool shows = false;
    float cosine = cosf(mark->angle);
    float sine = sinf(mark->angle);
    for (int i = 0; i <= POINTS; i++) {
        Point at = FORMS[mark->kind].at(mark, (float)i / POINTS);
        at = (Point){mark->x + at.x * cosine - at.y * sine, mark->y + at.x * sine + at.y * cosine};
        at = point_limit(at, 1);
        Vec3 local = {at.x, at.y, sqrtf(fmaxf(1 - at.x * at.x - at.y * at.y, 0))};
        bool is_near = false;
        Point seen = surface_project(part, plan->unit, local, &is_near);
        shows |= is_near;
        if (is_near || !is_stroke) {
            cairo_line_to(cr, seen.x, seen.y);
        } else {
            cairo_new_sub_path(cr);
        }
    }
    Rgb colour = mark->paint.lit;
    cairo_set_source_rgba(cr, colour.r, colour.g, colour.b, shows ? mark->opacity : 0);
    cairo_set_line_width(cr, fmaxf(2.2F * mark->weight * plan->unit, THINNEST * dot));
    if (is_stroke) {
        cairo_stroke(cr);
    } else {
        cairo_fill(cr);
    }
}

void decals_draw_marks(cairo_t *cr, const Plan *plan, const PlannedPart *body, float dot) {
    for (int i = 0; i < plan->scene->mark_count; i++) {
        draw_mark(cr, plan, body, &plan->scene->marks[i], dot);
    }
}

void decals_draw_glints(cairo_t *cr, const Plan *plan, const PlannedPart *eye, float dot) {
    static const Mark GLINTS[] = {
        {MARK_SPOT, -0.27F, 0.38F, 0.39F, 0.325F, .opacity = 1, .paint = {{1, 1, 1}}},
        {MARK_SPOT, 0.36F, -0.4F, 0.17F, 0.14F, .opacity = 0.8F, .paint = {{1, 1, 1}}},
    };
    for (int i = 0; i < LENGTH_OF(GLINTS) && plan->unit >= LEAST_GLINTING_UNIT * dot; i++) {
        draw_mark(cr, plan, eye, &GLINTS[i], dot);
    }
}
