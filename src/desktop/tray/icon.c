#include "desktop/tray/icon.h"

#include "figure/flat/flat.h"
#include "figure/plan.h"
#include "ui/pen.h"

static const int SIDES[] = {22, 32, 64};

/* Shares of the icon's side. */
#define FIGURE_ROOM 0.94F
#define BADGE_SHARE 0.44
#define BADGE_GAP 0.04

IconKey tray_icon_key(const World *world) {
    const Pet *pet = world_lead(world);
    return (IconKey){pet->traits.look,
                     pet_stage(pet, &world->senses),
                     unlocked_accessory(pet->traits.accessory, world->senses.level),
                     world->status.tone,
                     world->is_hidden ? EYES_ASLEEP : EYES_OPEN,
                     pet->traits.character ? pet->traits.character->serial : 0};
}

/* As large as fits, whatever its stage and whatever it wears. */
static void draw_figure(cairo_t *cr, IconKey key, int side) {
    g_autofree Scene *scene = g_new(Scene, 1);
    g_autofree Plan *plan = g_new(Plan, 1);
    const float measure = 100;
    scene_build(scene, &(Pose){.eyes = key.eyes},
                (FigureStyle){key.look, side, key.stage, key.accessory});
    scene->shadow_opacity = 0;
    plan_build(plan, scene, measure / POSE_HEIGHT);
    Extent box = plan->solid;
    float scale =
        FIGURE_ROOM * (float)side / (float)MAX(box.right - box.left, box.top - box.bottom);
    cairo_save(cr);
    cairo_translate(cr, (side - scale * (float)(box.left + box.right)) / 2,
                    (side + scale * (float)(box.top + box.bottom)) / 2);
    flat_draw(cr, scene, measure * scale);
    cairo_restore(cr);
}

/* The clear ring parts it from the bird on a panel of any colour. */
static void draw_badge(cairo_t *cr, Tone tone, int side) {
    double radius = side * BADGE_SHARE / 2;
    cairo_translate(cr, side - radius, side - radius);
    cairo_arc(cr, 0, 0, radius + side * BADGE_GAP, 0, TURN);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_fill(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    cairo_scale(cr, 2 * radius / BADGE, 2 * radius / BADGE);
    paint_badge(cr, tone, THEMES[1].tones[tone], 0xffffff);
}

/* Bytes in the order A, R, G, B, and not premultiplied. */
static GVariant *pixmap_of(cairo_surface_t *surface, int side) {
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(surface);
    size_t count = (size_t)side * side;
    g_autofree guint8 *bytes = g_malloc(4 * count);
    for (size_t i = 0; i < count; i++) {
        uint32_t alpha = bytes[4 * i] = pixels[i] >> 24;
        for (int channel = 1; channel < 4; channel++) {
            uint32_t value = pixels[i] >> (24 - 8 * channel) & 0xff;
            bytes[4 * i + channel] = alpha ? MIN(value * 255 / alpha, 255) : 0;
        }
    }
    return g_variant_new("(ii@ay)", side, side,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytes, 4 * count, 1));
}

GVariant *tray_icon_draw(IconKey key, cairo_surface_t *portrait) {
    GVariant *pixmaps[LENGTH_OF(SIDES)];
    for (int i = 0; i < LENGTH_OF(SIDES); i++) {
        cairo_t *cr = paint_begin(SIDES[i], SIDES[i], 1);
        if (portrait) {
            cairo_translate(cr, SIDES[i] / 2.0, SIDES[i] / 2.0);
            paint_in_circle(cr, portrait, SIDES[i] / 2.0);
            cairo_identity_matrix(cr);
        } else {
            draw_figure(cr, key, SIDES[i]);
        }
        if (key.tone != TONE_QUIET) {
            draw_badge(cr, key.tone, SIDES[i]);
        }
        cairo_surface_t *surface = paint_end(cr);
        pixmaps[i] = pixmap_of(surface, SIDES[i]);
        cairo_surface_destroy(surface);
    }
    return g_variant_ref_sink(g_variant_new_array(NULL, pixmaps, LENGTH_OF(SIDES)));
}
