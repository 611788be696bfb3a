#include "ui/ring_art.h"

#include <glib/gi18n.h>

#define SMALLEST_ORBIT 84.0F
#define KNOB_PITCH 58.0F
#define RIM 12.0F
#define LIT_SIZE 1.1F
#define NAME_SIZE 14
#define NAME_WIDTH 86.0F
#define NAME_HEIGHT 46.0F
#define LINE_HEIGHT 16.0F
/* The share of the animation by which the last knob sets out later than the first. */
#define STAGGER 0.4F

static float orbit_of(RingShape shape) {
    return fmaxf(SMALLEST_ORBIT, ceilf((float)shape.count * KNOB_PITCH / TURN));
}

float ring_radius(RingShape shape) {
    return orbit_of(shape) + KNOB_RADIUS + RIM;
}

static Point on_orbit(RingShape shape, int index, float share) {
    float turns = shape.is_nested ? 0.5F + (float)(index + 1) / (float)shape.count
                                  : (float)index / (float)shape.count;
    float angle = turns * TURN - (1 - share) * 0.7F;
    return point_scale((Point){sinf(angle), -cosf(angle)}, orbit_of(shape) * mix(0.55F, 1, share));
}

Point ring_knob_place(RingShape shape, int index) {
    Point place = on_orbit(shape, index, 1);
    return (Point){roundf(place.x), roundf(place.y)};
}

static float ease_out(float share) {
    float left = 1 - clamp(share, 0, 1);
    return 1 - left * left * left;
}

static void fill_disc(const Pen *pen, float radius, uint32_t colour) {
    pen_fill(pen, box_around((Point){0, 0}, radius), radius, colour);
}

static void draw_plate(const Pen *pen, float radius) {
    for (int spread = 1; spread < PANEL_MARGIN - 1; spread++) {
        cairo_arc(pen->cr, 0, 2, radius + (float)spread - 1, 0, TURN);
        paint_colour(pen->cr, 0x000010, 0.035);
        cairo_fill(pen->cr);
    }
    fill_disc(pen, radius, pen->theme->edge);
    fill_disc(pen, radius - 1, pen->theme->paper);
}

/* A hairline round the name, which swells toward the knob that is lit. */
static void draw_hub(const Pen *pen, const RingModel *ring, const Knob *lit, float radius) {
    cairo_t *cr = pen->cr;
    cairo_arc(cr, 0, 0, radius, 0, TURN);
    paint_colour(cr, pen->theme->edge, 0.8);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    if (lit) {
        Point place = ring_knob_place(ring->shape, (int)(lit - ring->knobs));
        float angle = atan2f(place.y, place.x);
        cairo_arc(cr, 0, 0, radius, angle - 0.3, angle + 0.3);
        paint_colour(cr, lit->is_locked ? pen->theme->faint : icon_colour(pen, lit->icon), 1);
        cairo_set_line_width(cr, 3);
        cairo_stroke(cr);
    }
}

static void write_centre(const Pen *pen, const RingModel *ring, const Knob *lit) {
    bool tells_level = lit && lit->is_locked && lit->level > 0;
    Box box = {-NAME_WIDTH / 2, -NAME_HEIGHT / 2, NAME_WIDTH / 2, NAME_HEIGHT / 2};
    box.bottom -= tells_level ? LINE_HEIGHT : 0;
    pen_write_to_fit(pen, lit ? lit->label : ring->title, box,
                     (Words){"Sans Bold", NAME_SIZE, pen->theme->ink, 0.5F});
    if (tells_level) {
        g_autofree char *note = g_strdup_printf(_("At level %d"), lit->level);
        pen_write(pen, note, (Box){-RING_HUB_RADIUS, 2, RING_HUB_RADIUS, 2 + LINE_HEIGHT},
                  (Words){"Sans", 11, pen->theme->faint, 0.5F});
    }
}

cairo_surface_t *ring_draw(Typesetter *typesetter, const void *model) {
    const RingModel *ring = model;
    float scale = ring->style.scale;
    float half = ceilf(ring_radius(ring->shape) * scale) + roundf(PANEL_MARGIN * scale);
    Pen pen = {paint_begin(2 * (int)half, 2 * (int)half, scale), typesetter,
               &THEMES[ring->style.is_light], scale};
    float growth = mix(0.55F, 1, ease_out(ring->opened));
    const Knob *lit = NULL;
    cairo_translate(pen.cr, half / scale, half / scale);
    draw_plate(&pen, ring_radius(ring->shape) * growth);
    for (int i = 0; i < ring->shape.count; i++) {
        const Knob *knob = &ring->knobs[i];
        float share =
            ease_out((ring->dealt - STAGGER * (float)i / (float)ring->shape.count) / (1 - STAGGER));
        lit = knob->is_lit ? knob : lit;
        if (share > 0) {
            knob_draw(&pen, knob,
                      share < 1 ? on_orbit(ring->shape, i, share) : ring_knob_place(ring->shape, i),
                      share * (knob->is_lit ? LIT_SIZE : 1));
        }
    }
    draw_hub(&pen, ring, lit, RING_HUB_RADIUS * growth);
    if (growth > 0.8F) {
        write_centre(&pen, ring, lit);
    }
    return paint_end(pen.cr);
}
