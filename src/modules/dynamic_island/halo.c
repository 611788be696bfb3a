#include "modules/dynamic_island/halo.h"

#include "ui/paint.h"

/* In pet sizes. The ring is open at the bottom, where the ground is. */
#define CENTRE_HEIGHT 0.44F
#define RING_RADIUS 0.55F
#define RING_WIDTH 0.045F
#define RING_SWEEP (0.72F * TURN)
#define ORB_RADIUS 0.07F
#define ORBIT_FRAMES 120
#define PROGRESS_STEPS 64

static cairo_t *begin_round(float radius) {
    int half = (int)ceilf(radius) + 1;
    cairo_t *cr = paint_begin(2 * half, 2 * half, 1);
    cairo_translate(cr, half, half);
    return cr;
}

static cairo_surface_t *draw_ring(float size, float share) {
    float start = -PI / 2 - RING_SWEEP / 2;
    cairo_t *cr = begin_round(size * (RING_RADIUS + RING_WIDTH / 2));
    cairo_set_line_width(cr, size * RING_WIDTH);
    cairo_arc(cr, 0, 0, size * RING_RADIUS, start, start + RING_SWEEP);
    paint_colour(cr, 0x8c8ca0, 0.6);
    cairo_stroke(cr);
    cairo_arc(cr, 0, 0, size * RING_RADIUS, start, start + RING_SWEEP * share);
    paint_colour(cr, 0x3ed488, share > 0);
    cairo_stroke(cr);
    return paint_end(cr);
}

static cairo_surface_t *draw_orb(float size, int index) {
    Scene scene;
    Renderer *renderer = renderer_new();
    scene_build_item(&scene, ITEM_FIRST_ORB + index);
    FigureFrame frame = renderer_draw(renderer, &scene, (int)size);
    cairo_t *cr = paint_begin(frame.width, frame.height, 1);
    paint_figure(cr, frame, (Point){frame.origin_x, frame.origin_y});
    renderer_free(renderer);
    return paint_end(cr);
}

static void add_centred(GArray *sprites, Image *image, int screen, Point centre) {
    Sprite sprite = {image, screen, (int)roundf(centre.x) - image->width / 2,
                     (int)roundf(centre.y) - image->height / 2, TAKES_NO_CLICKS};
    sprites_add(sprites, sprite);
}

void halo_forget(Halo *halo, ModuleHost *host) {
    host->release(halo->ring);
    for (int i = 0; i < HALO_MOST_ORBS; i++) {
        host->release(halo->orbs[i]);
    }
    *halo = (Halo){0};
}

void halo_show(Halo *halo, ModuleHost *host, GArray *sprites) {
    const World *world = host->world;
    const Pet *pet = world_lead(world);
    int others = 0;
    const Session *session = sessions_most_urgent(&world->sessions, world->senses.now, &others);
    const Screen *screen = desk_screen_named(&world->desk, pet->terrain.screen.name);
    if (!session || !screen || !pet_is_visible(pet) || pet->mind.activity != ACTIVITY_WORKING ||
        session->state != SESSION_WORKING || pet->body.motion != MOTION_RESTING) {
        return;
    }
    float size = pet->terrain.size;
    int index = (int)(screen - world->desk.screens);
    int progress = session->plan_done * PROGRESS_STEPS / MAX(session->plan_total, 1);
    Point centre = {pet->body.feet.x, pet->body.feet.y - size * CENTRE_HEIGHT};
    if (halo->size != (int)size || halo->progress != progress) {
        halo_forget(halo, host);
        *halo = (Halo){(int)size, progress};
    }
    if (session->plan_total > 0) {
        halo->ring = halo->ring
                         ? halo->ring
                         : host->upload(host, draw_ring(size, (float)progress / PROGRESS_STEPS));
        add_centred(sprites, halo->ring, index, centre);
    }
    int count = MIN(session->helpers, HALO_MOST_ORBS);
    float turned = pet->traits.reduces_motion
                       ? 0.06F
                       : (float)(world->senses.now / TIME_LOOP_FRAME % ORBIT_FRAMES) / ORBIT_FRAMES;
    for (int i = 0; i < count; i++) {
        float angle = (turned + (float)i / (float)count) * TURN;
        Point at = {centre.x + size * 0.56F * cosf(angle),
                    centre.y - size * (0.38F + 0.08F * sinf(angle))};
        halo->orbs[i] = halo->orbs[i] ? halo->orbs[i] : host->upload(host, draw_orb(size, i));
        add_centred(sprites, halo->orbs[i], index,
                    box_clamp(box_grow(screen->bounds, -size * ORB_RADIUS), at));
    }
}
