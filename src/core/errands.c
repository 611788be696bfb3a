#include "core/errands.h"

#include "core/manners.h"

#define SHORTEST_REST_MS 25000
#define LONGEST_REST_MS 60000
/* It stays for a while wherever the user put it, or is carrying it on a window. */
#define PUT_DOWN_GRACE SECONDS(6)
#define RIDE_GRACE SECONDS(1)
/* A pointer that comes to grab the pet is on it sooner than this. */
#define POINTER_PATIENCE MILLISECONDS(2000)
#define POINTER_WORK_GAP MILLISECONDS(1200)
/* In pet sizes, from its centre. */
#define POINTER_NEAR 1.35F
#define POINTER_CLEAR 1.9F
#define HURRY 2.0F

static bool go(Pet *pet, Spot spot, float pace) {
    if (spot.perch.kind == PERCH_NONE || point_distance(spot.point, pet->body.feet) < 1) {
        return false;
    }
    body_travel(&pet->body, &pet->terrain, spot, pace);
    return true;
}

static Spot here(const Pet *pet) {
    return (Spot){pet->body.perch, pet->body.feet};
}

static Time grace_ends(const Mind *mind) {
    Time put_down = mind->put_down_at + PUT_DOWN_GRACE;
    return put_down > mind->rode_at + RIDE_GRACE ? put_down : mind->rode_at + RIDE_GRACE;
}

bool errand_may_leave(const Mind *mind, Time now) {
    return now >= mind->put_down_at + PUT_DOWN_GRACE;
}

static bool is_pointer_at_work_nearby(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    Point centre = box_centre(terrain_body_box(&pet->terrain, pet->body.feet));
    bool is_near = pet->terrain.is_crowded && pet->hovered_since == TIME_NEVER &&
                   senses->now < senses->pointer_moved_at + POINTER_WORK_GAP &&
                   point_distance(senses->pointer, centre) < POINTER_NEAR * pet->terrain.size;
    mind->crowded_since = is_near ? time_min(mind->crowded_since, senses->now) : TIME_NEVER;
    return is_near && senses->pointer_moved_at - mind->crowded_since >= POINTER_PATIENCE;
}

bool errand_keep_out_of_the_way(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    const Terrain *terrain = &pet->terrain;
    Wish wish = {.near = pet->body.feet};
    if (is_pointer_at_work_nearby(pet, senses)) {
        mind->crowded_since = TIME_NEVER;
        wish.away_from = senses->pointer;
        wish.clearance = POINTER_CLEAR * terrain->size;
        return go(pet, manners_find(terrain, senses->desk, wish), HURRY);
    }
    bool is_on_menu = desk_has_menu_in(senses->desk, terrain_body_box(terrain, pet->body.feet));
    if (!mind->must_check_manners || mind->activity == ACTIVITY_NAPPING ||
        (senses->now < grace_ends(mind) && !is_on_menu)) {
        return false;
    }
    mind->must_check_manners = !manners_allow(terrain, senses->desk, here(pet)) &&
                               go(pet, manners_find(terrain, senses->desk, wish), HURRY);
    return mind->must_check_manners;
}

static void go_onto(Pet *pet, const Senses *senses, const DeskWindow *window, float pace) {
    Wish wish = {.near = {mix(window->frame.left, window->frame.right, 0.7F), window->frame.top},
                 .only_on = {PERCH_WINDOW, window->id}};
    if (!perch_equals(pet->body.perch, wish.only_on)) {
        go(pet, manners_find(&pet->terrain, senses->desk, wish), pace);
    }
}

void errand_watch_typing(Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_focused_window(senses->desk);
    /* One key may be a shortcut; a second report of keys is typing. */
    bool keeps_typing = senses->typed_at >= pet->mind.activity_since + MILLISECONDS(300);
    if (!window || !keeps_typing || !pet->traits.wanders ||
        window->id == pet->mind.watched_window || senses->now < grace_ends(&pet->mind)) {
        return;
    }
    pet->mind.watched_window = window->id;
    go_onto(pet, senses, window, 1);
}

void errand_attend_terminal(Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_window(senses->desk, senses->agent_window);
    if (window && pet->traits.work_place == WORK_ON_TERMINAL &&
        senses->now >= grace_ends(&pet->mind)) {
        go_onto(pet, senses, window, HURRY);
    }
}

/* A spot on its own ledge, about `distance` away on a side that has room. */
static Spot spot_along(Pet *pet, const Senses *senses, float distance) {
    const Ledge *ledge = terrain_ledge(&pet->terrain, pet->body.perch, pet->body.feet.x);
    float side = random_below(&pet->random, 2) ? 1 : -1;
    for (int i = 0; ledge && i < 2; i++) {
        float way = (i == 0 ? side : -side) * distance * pet->terrain.scale;
        Spot spot = terrain_spot_on(&pet->terrain, ledge, pet->body.feet.x + way);
        if (fabsf(spot.point.x - pet->body.feet.x) > fabsf(way) / 3 &&
            manners_allow(&pet->terrain, senses->desk, spot)) {
            return spot;
        }
    }
    return (Spot){0};
}

static bool act_walk(Pet *pet, const Senses *senses) {
    return go(pet, spot_along(pet, senses, random_between(&pet->random, 70, 240)), 1);
}

static bool act_hop(Pet *pet, const Senses *senses) {
    Spot spot = spot_along(pet, senses, random_between(&pet->random, 30, 60));
    body_hop(&pet->body, &pet->terrain, spot.perch.kind == PERCH_NONE ? here(pet) : spot);
    return true;
}

static bool act_fly(Pet *pet, const Senses *senses) {
    const Terrain *terrain = &pet->terrain;
    const Ledge *ledge = &terrain->ledges[random_below(&pet->random, terrain->ledge_count)];
    Wish wish = {.near = {random_between(&pet->random, ledge->left, ledge->right), ledge->y},
                 .not_on = pet->body.perch};
    return go(pet, manners_find(terrain, senses->desk, wish), 1);
}

static bool act_go_home(Pet *pet, const Senses *senses) {
    Spot home = manners_find(&pet->terrain, senses->desk, (Wish){.near = pet->mind.home});
    return point_distance(home.point, pet->body.feet) > pet->terrain.size && go(pet, home, 1);
}

static bool act_stretch(Pet *pet, const Senses *senses) {
    pet->mind.stretch_ends = senses->now + MILLISECONDS(1100);
    return true;
}

void errand_pass_time(Pet *pet, const Senses *senses) {
    static bool (*const ACTS[IDLE_ACT_COUNT])(Pet *, const Senses *) = {
        [IDLE_WALK] = act_walk,       [IDLE_HOP] = act_hop,         [IDLE_FLY] = act_fly,
        [IDLE_GO_HOME] = act_go_home, [IDLE_STRETCH] = act_stretch,
    };
    static const IdleAct DECK[] = {IDLE_WALK, IDLE_HOP,     IDLE_WALK,    IDLE_FLY,
                                   IDLE_WALK, IDLE_GO_HOME, IDLE_STRETCH, IDLE_FLY};
    Mind *mind = &pet->mind;
    if (!pet->traits.wanders || senses->now < mind->next_act_at) {
        return;
    }
    errand_put_off(pet, senses->now);
    if (pet->hovered_since != TIME_NEVER || senses->now < mind->reaction_ends ||
        senses->now < grace_ends(mind)) {
        return;
    }
    int first = random_below(&pet->random, LENGTH_OF(DECK));
    for (int i = 0; i < LENGTH_OF(DECK); i++) {
        IdleAct act = DECK[(first + i) % LENGTH_OF(DECK)];
        if (act != mind->last_act && ACTS[act](pet, senses)) {
            mind->last_act = act;
            return;
        }
    }
}

void errand_put_off(Pet *pet, Time now) {
    int wait = SHORTEST_REST_MS + random_below(&pet->random, LONGEST_REST_MS - SHORTEST_REST_MS);
    pet->mind.next_act_at = now + MILLISECONDS(wait);
}

Time errand_next_due(const Pet *pet, Time now) {
    const Mind *mind = &pet->mind;
    bool waits_to_act = mind->activity == ACTIVITY_RESTING && pet->traits.wanders;
    Time next = waits_to_act ? mind->next_act_at : TIME_NEVER;
    Time free_at =
        errand_may_leave(mind, now) ? grace_ends(mind) : mind->put_down_at + PUT_DOWN_GRACE;
    return free_at > now ? time_min(next, free_at) : next;
}
