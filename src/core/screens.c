#include "core/screens.h"

#include <string.h>

#include "core/crossing.h"

#define GOLDEN_SHARE 0.618034F
#define ENTRY_SHARE 0.85F
/* A window leaves fullscreen in steps, and until the last it still covers the pet's perch. */
#define UNCOVER_DELAY MILLISECONDS(400)

void screens_move_to(Pet *pet, const Screen *screen, const Senses *senses) {
    if (strcmp(screen->name, pet->terrain.screen.name) != 0) {
        pet->mind.haunts = (Haunts){0};
        station_leave(pet);
    }
    const Character *character = pet->traits.character;
    float size = pet->traits.size * screen->scale * pet->zoom;
    terrain_build(&pet->terrain, senses->desk, screen,
                  roundf(character && pet->zoom == 1 ? character_fit(character, size) : size),
                  character ? character->half_width / character->height
                            : POSE_HALF_WIDTH / POSE_HEIGHT);
    pet->has_screen = true;
    station_review(pet, senses);
    bool is_fullscreen = desk_is_fullscreen(senses->desk, screen);
    bool hides = pet->traits.hides_in_fullscreen && !pet->ignores_cover && !pet->grip.is_held;
    Time uncovers_at = time_min(pet->uncovers_at, senses->now + UNCOVER_DELAY);
    pet->is_covered = hides && (is_fullscreen || (pet->is_covered && senses->now < uncovers_at));
    pet->uncovers_at = pet->is_covered && !is_fullscreen ? uncovers_at : TIME_NEVER;
    pet->ignores_cover &= is_fullscreen;
}

/* Steps of the golden ratio spread any number of pets evenly. */
void screens_enter(Pet *pet, const Screen *screen, const Senses *senses) {
    screens_move_to(pet, screen, senses);
    Box arena = pet->terrain.arena;
    float share = fmodf(ENTRY_SHARE + (float)pet->slot * GOLDEN_SHARE, 1);
    pet->grip.is_held = false;
    pet->body.feet = (Point){mix(arena.left, arena.right, share), arena.top};
    pet->body.facing = share < 0.5F ? 1 : -1;
    body_fall(&pet->body, (Point){0, 0});
    pet->mind.is_homing = true;
}

/* Not of its own will, nor the user's. */
static void remove_to(Pet *pet, const Screen *screen, const Senses *senses) {
    pet->place = residence_place(pet);
    screens_enter(pet, screen, senses);
    if (pet->place.screen[0]) {
        mind_put_down(&pet->mind, senses->now);
        residence_return(pet);
        if (pet->place.peeks) {
            station_peek(pet, senses);
        }
    } else {
        residence_stamp(pet);
    }
}

bool screens_is_on(const Pet *pet, const Screen *screen) {
    return strcmp(screen->name, pet->terrain.screen.name) == 0;
}

void pet_arrive(Pet *pet, const Place *place, const Senses *senses) {
    pet->place = place ? *place : (Place){0};
    pet->terrain.screen = (Screen){0};
    pet->mind.haunts = (Haunts){0};
    pet_desk_changed(pet, senses->desk, senses);
}

static bool have_same_size(Box a, Box b) {
    return box_width(a) == box_width(b) && box_height(a) == box_height(b);
}

/* It keeps its shares of a screen that changes, but for a window, which stays where it is. Nor may
 * a pet that grows be left outside. */
static void keep_on_screen(Pet *pet, Box old_bounds) {
    Box bounds = pet->terrain.screen.bounds;
    Box room = pet->terrain.arena;
    Body *body = &pet->body;
    room.bottom = bounds.bottom;
    bool is_held_up = body->perch.kind == PERCH_WINDOW || body->perch.kind == PERCH_SLOT;
    Box frame = is_held_up ? (Box){bounds.left, bounds.top, bounds.left + box_width(old_bounds),
                                   bounds.top + box_height(old_bounds)}
                           : bounds;
    bool has_changed = !box_equals(old_bounds, bounds);
    Point *points[] = {&body->feet, &body->start, &body->goal};
    for (int i = 0; i < LENGTH_OF(points); i++) {
        *points[i] =
            box_clamp(room, has_changed ? box_map(old_bounds, frame, *points[i]) : *points[i]);
    }
    if (has_changed) {
        pet->station.at.y *= box_height(bounds) / box_height(old_bounds);
        pet->station.at.x *= box_width(bounds) / box_width(old_bounds);
        pet->mind.home = box_map(old_bounds, bounds, pet->mind.home);
        haunts_map(&pet->mind.haunts, old_bounds, bounds);
    }
}

void pet_desk_changed(Pet *pet, const Desk *before, const Senses *senses) {
    const Desk *desk = senses->desk;
    const Screen *screen = residence_screen(pet, senses);
    if (pet->loan.is_leaving) {
        pet->has_screen = screen && screens_is_on(pet, screen) && !desk_is_fullscreen(desk, screen);
        return;
    }
    pet->has_screen = screen != NULL;
    if (!screen || !screens_is_on(pet, screen)) {
        if (screen) {
            remove_to(pet, screen, senses);
        }
        return;
    }
    Screen old_screen = pet->terrain.screen;
    Box old_bounds = old_screen.bounds;
    float old_size = pet->terrain.size;
    screens_move_to(pet, screen, senses);
    /* A game's own resolution is nothing to a pet that is paused under it. */
    if (pet->is_covered && !have_same_size(old_bounds, screen->bounds)) {
        terrain_build(&pet->terrain, desk, &old_screen, old_size, pet->terrain.girth);
        return;
    }
    Point ride = body_ride(&pet->body, &pet->terrain, before, desk);
    keep_on_screen(pet, old_bounds);
    if (pet->body.motion == MOTION_DRAGGED && pet->grip.is_held) {
        pet->body.feet = crossing_feet(pet, senses);
    }
    pet->mind.must_check_manners = true;
    if (!pet_is_visible(pet)) {
        return;
    }
    if (ride.x != 0 || ride.y != 0) {
        float jolt = clamp(ride.x / pet->terrain.scale, -25, 25);
        animator_kick(&pet->animator, POSE_ROLL, -jolt * 0.03F);
        animator_kick(&pet->animator, POSE_CREST_SWAY, -jolt * 0.12F);
        pet->mind.rode_at = senses->now;
        pet->meal.at = point_add(pet->meal.at, ride);
    }
    if (body_find_footing(&pet->body, &pet->terrain)) {
        mind_react(pet, REACTION_LOST_FOOTING, senses->now);
    }
}
