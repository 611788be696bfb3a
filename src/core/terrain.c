#include "core/terrain.h"

#include <stddef.h>

/* Shares of the pet's size. */
#define NARROWEST_LEDGE 0.2F
#define EDGE_MARGIN 0.22F
/* Feet this near to a ledge are on it. */
#define TOLERANCE 0.01F

static void add(Terrain *terrain, Ledge ledge) {
    if (terrain->ledge_count < TERRAIN_MAX_LEDGES) {
        terrain->ledges[terrain->ledge_count++] = ledge;
    }
}

/* Adds what the windows from `above` upward leave of the ledge. */
static void add_uncovered(Terrain *terrain, const Desk *desk, int above, Ledge ledge,
                          float narrowest) {
    for (int i = above; i < desk->window_count && ledge.right - ledge.left >= narrowest; i++) {
        Box cover = desk->windows[i].frame;
        if (desk->windows[i].kind == WINDOW_MENU || cover.top > ledge.y ||
            cover.bottom <= ledge.y || cover.right <= ledge.left || cover.left >= ledge.right) {
            continue;
        }
        add_uncovered(terrain, desk, i + 1, (Ledge){ledge.perch, ledge.y, ledge.left, cover.left},
                      narrowest);
        ledge.left = cover.right;
    }
    if (ledge.right - ledge.left >= narrowest) {
        add(terrain, ledge);
    }
}

static void add_slot(Terrain *terrain, const Desk *desk, const DeskSlot *slot) {
    Box arena = terrain->arena;
    const DeskWindow *window = slot->window ? desk_window(desk, slot->window) : NULL;
    Ledge ledge = {{PERCH_SLOT, slot->id},
                   slot->seat.y,
                   fmaxf(slot->seat.x, arena.left),
                   fminf(slot->seat.x + slot->length, arena.right)};
    if (ledge.y >= arena.top && ledge.y <= arena.bottom) {
        add_uncovered(terrain, desk,
                      window ? (int)(window - desk->windows) + 1 : desk->window_count, ledge,
                      fminf(slot->length, terrain->size * NARROWEST_LEDGE));
    }
}

void terrain_build(Terrain *terrain, const Desk *desk, const Screen *screen, float size,
                   float girth) {
    Box bounds = screen->bounds;
    terrain->screen = *screen;
    terrain->size =
        fmaxf(1, fminf(size, fminf(box_width(bounds) / (2 * girth), box_height(bounds)) * 0.8F));
    terrain->girth = girth;
    terrain->scale = terrain->size / DEFAULT_SIZE;
    terrain->is_crowded = desk_is_crowded(desk, screen);
    Box body = terrain_body_box(terrain, (Point){0, 0});
    Box arena = {bounds.left - body.left, bounds.top - body.top, bounds.right - body.right};
    arena.bottom = clamp(screen->work.bottom, arena.top, bounds.bottom);
    terrain->arena = arena;

    terrain->ledge_count = 0;
    add(terrain, (Ledge){{PERCH_FLOOR}, arena.bottom, arena.left, arena.right});
    for (const DeskSlot *slot = desk->slots; slot < desk->slots + desk->slot_count; slot++) {
        add_slot(terrain, desk, slot);
    }
    for (int i = desk->window_count - 1; i >= 0; i--) {
        const DeskWindow *window = &desk->windows[i];
        Box frame = window->frame;
        if (window->kind != WINDOW_MENU && frame.top >= arena.top && frame.top < arena.bottom) {
            Perch perch = {window->kind == WINDOW_PANEL ? PERCH_PANEL : PERCH_WINDOW, window->id};
            add_uncovered(terrain, desk, i + 1,
                          (Ledge){perch, frame.top, fmaxf(frame.left, arena.left),
                                  fminf(frame.right, arena.right)},
                          terrain->size * NARROWEST_LEDGE);
        }
    }
}

Box terrain_body_box(const Terrain *terrain, Point feet) {
    float half_width = ceilf(terrain->size * terrain->girth - 0.01F);
    return (Box){feet.x - half_width, feet.y - ceilf(terrain->size), feet.x + half_width, feet.y};
}

static bool spans(const Ledge *ledge, float x) {
    return x >= ledge->left - TOLERANCE && x <= ledge->right + TOLERANCE;
}

const Ledge *terrain_ground(const Terrain *terrain, Point feet) {
    const Ledge *ground = &terrain->ledges[0];
    for (int i = 1; i < terrain->ledge_count; i++) {
        const Ledge *ledge = &terrain->ledges[i];
        if (spans(ledge, feet.x) && ledge->y >= feet.y - TOLERANCE && ledge->y < ground->y) {
            ground = ledge;
        }
    }
    return ground;
}

const Ledge *terrain_ledge(const Terrain *terrain, Perch perch, float x) {
    for (int i = 0; i < terrain->ledge_count; i++) {
        if (perch_equals(terrain->ledges[i].perch, perch) && spans(&terrain->ledges[i], x)) {
            return &terrain->ledges[i];
        }
    }
    return NULL;
}

Spot terrain_spot_on(const Terrain *terrain, const Ledge *ledge, float x) {
    float margin = ledge->perch.kind == PERCH_FLOOR
                       ? 0
                       : fminf(terrain->size * EDGE_MARGIN, (ledge->right - ledge->left) / 2);
    return (Spot){ledge->perch, {clamp(x, ledge->left + margin, ledge->right - margin), ledge->y}};
}

Spot terrain_spot_at(const Terrain *terrain, Point feet) {
    const Ledge *ground = terrain_ground(terrain, feet);
    return ground->y - feet.y < 0.5F ? (Spot){ground->perch, {feet.x, ground->y}}
                                     : (Spot){{PERCH_AIR}, feet};
}

Spot terrain_nearest(const Terrain *terrain, Point point, float highest) {
    const Ledge *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < terrain->ledge_count; i++) {
        const Ledge *ledge = &terrain->ledges[i];
        float distance =
            point_distance(point, (Point){clamp(point.x, ledge->left, ledge->right), ledge->y});
        if ((i == 0 || ledge->y >= highest) && distance < least) {
            nearest = ledge;
            least = distance;
        }
    }
    return terrain_spot_on(terrain, nearest ? nearest : terrain->ledges, point.x);
}
