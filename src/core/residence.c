#include "core/residence.h"

#include <string.h>

#include "core/pet.h"
#include "core/seat.h"

bool places_equal(const Place *a, const Place *b) {
    return strcmp(a->screen, b->screen) == 0 && point_distance(a->feet, b->feet) == 0 &&
           a->faces_left == b->faces_left && a->peeks == b->peeks && a->has_home == b->has_home &&
           point_distance(a->home, b->home) == 0 && a->fondness == b->fondness;
}

static const Screen *named_or_primary(const Desk *desk, const char *name) {
    const Screen *screen = desk_screen_named(desk, name);
    return screen || desk->screen_count == 0 ? screen : desk->screens;
}

const Screen *residence_screen(const Pet *pet, const Senses *senses) {
    if (senses->only_screen) {
        return named_or_primary(senses->desk, senses->only_screen);
    }
    const Screen *own = desk_screen_named(senses->desk, pet->place.screen);
    return own ? own : named_or_primary(senses->desk, pet->terrain.screen.name);
}

const Screen *residence_screen_at(const Senses *senses, Point point) {
    return senses->only_screen ? named_or_primary(senses->desk, senses->only_screen)
                               : desk_screen_nearest(senses->desk, point);
}

static Point shares_of(Point point, Box bounds) {
    return (Point){(point.x - bounds.left) / box_width(bounds),
                   (point.y - bounds.top) / box_height(bounds)};
}

static Point point_at(Point shares, Box bounds) {
    return (Point){roundf(mix(bounds.left, bounds.right, shares.x)),
                   roundf(mix(bounds.top, bounds.bottom, shares.y))};
}

Place residence_place(const Pet *pet) {
    Place place = pet->place;
    Box bounds = pet->terrain.screen.bounds;
    if (place.screen[0] && strcmp(place.screen, pet->terrain.screen.name) == 0) {
        bool goes_home = seat_holds(pet) && !pet->station.is_away;
        place.feet = shares_of(goes_home ? pet->mind.home : station_place(pet), bounds);
        place.peeks = pet->station.side != PEEK_NONE;
        place.faces_left = pet->body.facing < 0;
        place.fondness = pet->mind.haunts.list[0].fondness;
        place.has_home = place.fondness > 0;
        place.home = place.has_home ? shares_of(pet->mind.home, bounds) : (Point){0, 0};
    }
    return place;
}

void residence_stamp(Pet *pet) {
    if (!pet->terrain.screen.is_stand_in) {
        memcpy(pet->place.screen, pet->terrain.screen.name, sizeof pet->place.screen);
    }
}

void residence_return(Pet *pet) {
    const Place *place = &pet->place;
    Box bounds = pet->terrain.screen.bounds;
    pet->body.feet = box_clamp(pet->terrain.arena, point_at(place->feet, bounds));
    pet->body.facing = place->faces_left ? -1 : 1;
    body_release(&pet->body, &pet->terrain, (Point){0, 0});
    pet->mind.is_homing = !place->has_home;
    if (place->has_home) {
        pet->mind.home = point_at(place->home, bounds);
        pet->mind.haunts = (Haunts){{{pet->mind.home, place->fondness}}};
    }
}
