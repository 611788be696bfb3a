#include "core/room.h"

#include "core/manners.h"
#include "core/seat.h"
#include "core/solids.h"

/* In pet sizes: the step between places that are tried. */
#define SEARCH_STEP 0.125F
#define REFINEMENTS 16
/* It would rather go this much further than stand higher. */
#define HEIGHT_COST 12.0F
#define HEAP_STROLL 3.0F
#define FULL_PERCH_WAIT SECONDS(10)

static const Point COMPASS[] = {{1, 0},       {-1, 0},       {0, 1},        {0, -1},
                                {0.7F, 0.7F}, {-0.7F, 0.7F}, {0.7F, -0.7F}, {-0.7F, -0.7F}};

typedef struct Search {
    Solids claims;
    const Pet *pet;
    const Desk *desk;
    const Ledge *ledge;
    RoomWish wish;
    Spot best;
    float least;
} Search;

static bool is_under_way(const Body *body) {
    return body->motion == MOTION_WALKING || body->motion == MOTION_HOPPING ||
           body->motion == MOTION_FLYING;
}

Point room_claimed_by(const Pet *pet) {
    return is_under_way(&pet->body) ? pet->body.goal : pet->body.feet;
}

static void gather_claims(Solids *claims, const Crowd *crowd) {
    solids_init(claims, crowd);
    for (int i = 0; i < *crowd->pet_count; i++) {
        const Pet *other = &crowd->pets[i];
        if (pet_is_visible(other) && !seat_holds(other) && other->body.motion < MOTION_FALLING) {
            solids_put(claims, i, pet_shape(other, room_claimed_by(other)),
                       other->station.side == PEEK_NONE);
        }
    }
}

static float within_ledge(const Search *search, float x) {
    return terrain_spot_on(&search->pet->terrain, search->ledge, x).point.x;
}

static void consider(Search *search, Point feet, bool is_on_heap) {
    const Pet *pet = search->pet;
    float cost =
        fabsf(feet.x - search->wish.spot.point.x) + (search->ledge->y - feet.y) * HEIGHT_COST;
    bool is_own = point_distance(feet, pet->body.feet) < pet->terrain.size / 2;
    if (cost >= search->least || (is_own && search->wish.must_move) ||
        feet.y < pet->terrain.arena.top || !solids_have_room(&search->claims, pet, feet)) {
        return;
    }
    Footing footing = is_on_heap ? solids_footing(&search->claims, pet, feet)
                                 : (Footing){search->ledge->perch, true};
    Spot spot = {footing.perch, feet};
    if (footing.is_safe &&
        (!search->wish.minds_manners || manners_allow(&pet->terrain, search->desk, spot))) {
        search->best = spot;
        search->least = cost;
    }
}

/* The nearest free place is the wished one, or else right beside someone. */
static void search_ledge(Search *search) {
    const Ledge *ledge = search->ledge;
    consider(search, search->wish.spot.point, false);
    Box own = shape_box(pet_shape(search->pet, (Point){0, ledge->y}));
    Box strip = {ledge->left + own.left, own.top, ledge->right + own.right, own.bottom};
    GridSet near = solids_near(&search->claims, search->pet, strip);
    for (int id; (id = grid_take(&near)) >= 0;) {
        Box box = shape_box(search->claims.shapes[id]);
        consider(search, (Point){within_ledge(search, box.left + own.left), ledge->y}, false);
        consider(search, (Point){within_ledge(search, box.right + own.right), ledge->y}, false);
    }
}

/* The lowest place at `x` that is clear of everyone. */
static Point surface_at(const Search *search, float x) {
    Shape shape = pet_shape(search->pet, (Point){x, search->ledge->y});
    for (float before = INFINITY; shape.feet.y < before;) {
        before = shape.feet.y;
        GridSet near = solids_near(&search->claims, search->pet, shape_box(shape));
        for (int id; (id = grid_take(&near)) >= 0;) {
            Shape other = search->claims.shapes[id];
            if (shape_gap(shape, other).width < -SOLIDS_TOUCH / 10) {
                shape.feet.y = fminf(shape.feet.y, shape_top(shape, other));
            }
        }
    }
    return shape.feet;
}

static Point lowest_around(const Search *search, Point lowest, float step) {
    for (int i = 0; i < REFINEMENTS && step > SOLIDS_TOUCH / 8; i++) {
        step /= 2;
        Point left = surface_at(search, within_ledge(search, lowest.x - step));
        Point right = surface_at(search, within_ledge(search, lowest.x + step));
        lowest = left.y > lowest.y ? left : lowest;
        lowest = right.y > lowest.y ? right : lowest;
    }
    return lowest;
}

static void search_heap(Search *search) {
    const Ledge *ledge = search->ledge;
    float step = fmaxf(search->pet->terrain.size * SEARCH_STEP, 4);
    int steps = (int)((ledge->right - ledge->left) / step) + 1;
    Point here = surface_at(search, within_ledge(search, ledge->left));
    Point last = here;
    for (int i = 1; i <= steps + 1; i++) {
        Point next = surface_at(search, within_ledge(search, ledge->left + (float)i * step));
        if (here.y >= last.y && here.y >= next.y && here.y < ledge->y) {
            Point hollow = lowest_around(search, here, step);
            consider(search, hollow, hollow.y < ledge->y);
        }
        last = here;
        here = next;
    }
}

Spot room_find(const Pet *pet, const Senses *senses, RoomWish wish) {
    const Ledge *ledge = terrain_ledge(&pet->terrain, wish.spot.perch, wish.spot.point.x);
    if (senses->crowd->is_off || !ledge) {
        return wish.spot;
    }
    Search search = {
        .pet = pet, .desk = senses->desk, .ledge = ledge, .wish = wish, .least = INFINITY};
    gather_claims(&search.claims, senses->crowd);
    search_ledge(&search);
    if (search.best.perch.kind == PERCH_NONE && wish.may_climb) {
        search_heap(&search);
    }
    return search.best;
}

/* Tries ever wider rings round the pet. */
static Spot room_in_air(const Pet *pet, const Senses *senses) {
    const Terrain *terrain = &pet->terrain;
    Solids claims;
    gather_claims(&claims, senses->crowd);
    float step = terrain->size / 4;
    for (int ring = 1; (float)ring * step < box_width(terrain->arena); ring++) {
        for (int i = 0; i < LENGTH_OF(COMPASS); i++) {
            Point way = point_scale(COMPASS[i], (float)ring * step);
            Point feet = box_clamp(terrain->arena, point_add(pet->body.feet, way));
            if (solids_have_room(&claims, pet, feet)) {
                return terrain_spot_at(terrain, feet);
            }
        }
    }
    return (Spot){0};
}

Spot room_nearby(const Pet *pet, const Senses *senses) {
    if (pet->traits.physics == PHYSICS_FLOAT) {
        return room_in_air(pet, senses);
    }
    const Terrain *terrain = &pet->terrain;
    const Ledge *ground = terrain_ground(terrain, pet->body.feet);
    RoomWish wish = {terrain_spot_on(terrain, ground, pet->body.feet.x), ground == terrain->ledges};
    Spot spot = room_find(pet, senses, wish);
    if (spot.perch.kind != PERCH_NONE || wish.may_climb) {
        return spot;
    }
    wish = (RoomWish){terrain_spot_on(terrain, terrain->ledges, pet->body.feet.x), true};
    return room_find(pet, senses, wish);
}

Spot room_for_errand(Pet *pet, const Senses *senses, Spot spot) {
    Company *company = &pet->company;
    if (spot.perch.kind == PERCH_NONE ||
        (senses->now < company->full_until && perch_equals(spot.perch, company->full_perch))) {
        return (Spot){0};
    }
    Spot room = room_find(pet, senses, (RoomWish){spot, spot.perch.kind == PERCH_FLOOR, true});
    if (room.perch.kind == PERCH_NONE) {
        company->full_perch = spot.perch;
        company->full_until = senses->now + FULL_PERCH_WAIT;
    }
    bool is_second_best = point_distance(room.point, spot.point) > 0;
    bool is_as_near = room.perch.kind == pet->body.perch.kind &&
                      point_distance(room.point, pet->body.feet) < pet->terrain.size / 2;
    return is_second_best && is_as_near ? (Spot){0} : room;
}

Spot room_or(const Pet *pet, const Senses *senses, Spot spot) {
    Spot room = room_find(pet, senses, (RoomWish){spot, true});
    return room.perch.kind == PERCH_NONE ? spot : room;
}

bool room_is_free(const Pet *pet, const Senses *senses, Spot spot) {
    Solids claims;
    gather_claims(&claims, senses->crowd);
    return senses->crowd->is_off || solids_have_room(&claims, pet, spot.point);
}

Spot room_for_stroll(Pet *pet, const Senses *senses, Spot spot) {
    const Terrain *terrain = &pet->terrain;
    Point feet = pet->body.feet;
    if (perch_is_solid(pet->body.perch)) {
        float x = feet.x + random_between(&pet->random, -HEAP_STROLL, HEAP_STROLL) * terrain->size;
        spot = terrain_spot_on(terrain, terrain_ground(terrain, feet), x);
        spot = room_find(pet, senses, (RoomWish){spot, true, true, true});
        return spot.point.y > feet.y - terrain->size ? spot : (Spot){0};
    }
    Spot ahead = {spot.perch, {approach(feet.x, spot.point.x, terrain->size / 3), feet.y}};
    return room_is_free(pet, senses, ahead) ? spot : room_for_errand(pet, senses, spot);
}

bool room_is_burdened(const Pet *pet, const Senses *senses) {
    const Crowd *crowd = senses->crowd;
    Shape shape = pet_shape(pet, pet->body.feet);
    Box box = box_grow(shape_box(shape), SOLIDS_TOUCH);
    for (const Pet *other = crowd->pets; other < crowd->pets + *crowd->pet_count; other++) {
        Shape rider = other->berth.shape;
        if (other->berth.is_standing && other->body.perch.kind == PERCH_PET &&
            rider.feet.y < shape.feet.y - shape.size / 4 && box_overlaps(box, shape_box(rider)) &&
            shape_gap(rider, shape).width <= SOLIDS_TOUCH) {
            return true;
        }
    }
    return false;
}
