#include "core/manners.h"

/* A corner's width, and the step between spots that are tried, in pet sizes. */
#define CORNER 2.4F
#define SEARCH_STEP 0.4F
/* The prompt's part of a window, from its lower left. */
#define PROMPT_WIDTH 0.6F
#define PROMPT_HEIGHT 0.4F

static bool covers_prompt(const Desk *desk, Box body) {
    const DeskWindow *window = desk_focused_window(desk);
    if (!window) {
        return false;
    }
    Box prompt = window->frame;
    prompt.right = prompt.left + box_width(prompt) * PROMPT_WIDTH;
    prompt.top = prompt.bottom - box_height(prompt) * PROMPT_HEIGHT;
    return box_overlaps(body, prompt);
}

bool manners_allow(const Terrain *terrain, const Desk *desk, Spot spot) {
    Box body = terrain_body_box(terrain, spot.point);
    Box work = terrain->screen.work;
    /* The island's seat is gone to on duty, never on a whim. */
    if (desk_has_menu_in(desk, body) ||
        (spot.perch.kind == PERCH_SLOT && spot.perch.id == SEAT_SLOT_ID)) {
        return false;
    }
    if (!terrain->is_crowded || spot.perch.kind == PERCH_SLOT) {
        return true;
    }
    bool is_on_panel =
        spot.perch.kind == PERCH_PANEL ||
        (spot.perch.kind == PERCH_FLOOR && work.bottom < terrain->screen.bounds.bottom);
    bool is_in_corner =
        fminf(spot.point.x - work.left, work.right - spot.point.x) <= CORNER * terrain->size;
    return (is_on_panel || is_in_corner) && !covers_prompt(desk, body);
}

Spot manners_find(const Terrain *terrain, const Desk *desk, Wish wish) {
    Spot best = {0};
    float least = INFINITY;
    float step = fmaxf(terrain->size * SEARCH_STEP, 8);
    for (int i = 0; i < terrain->ledge_count; i++) {
        const Ledge *ledge = &terrain->ledges[i];
        if (perch_equals(ledge->perch, wish.not_on) ||
            (wish.only_on.kind != PERCH_NONE && !perch_equals(ledge->perch, wish.only_on))) {
            continue;
        }
        int steps = (int)((ledge->right - ledge->left) / step) + 1;
        for (int j = -1; j <= steps; j++) {
            Spot spot = terrain_spot_on(terrain, ledge,
                                        j < 0 ? wish.near.x : ledge->left + (float)j * step);
            Point centre = box_centre(terrain_body_box(terrain, spot.point));
            float distance = point_distance(spot.point, wish.near);
            if (distance < least && point_distance(centre, wish.away_from) >= wish.clearance &&
                manners_allow(terrain, desk, spot)) {
                best = spot;
                least = distance;
            }
        }
    }
    return best;
}
