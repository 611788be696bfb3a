#include "core/errands.h"

#include "core/climb.h"
#include "core/feelings.h"
#include "core/manners.h"
#include "core/room.h"

#define SHORTEST_REST_MS 25000
#define LONGEST_REST_MS 60000
#define HEAP_RESTLESSNESS 3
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
#define RUN 2.8F
#define SCURRY_DISTANCE 90.0F
/* One key may be a shortcut; a report of keys this much later is typing. */
#define TYPING_GOES_ON MILLISECONDS(300)
#define PECK_PATIENCE SECONDS(20)
#define BETWEEN_PECKS SECONDS(2 * 60)

static bool head_for(Pet *pet, Spot spot, float pace) {
    if (spot.perch.kind == PERCH_NONE || point_distance(spot.point, pet->body.feet) < 1) {
        return false;
    }
    body_travel(&pet->body, &pet->terrain, spot, pace);
    return true;
}

/* To the nearest place that is free. One that others stand on slips out from under them. */
static bool go(Pet *pet, const Senses *senses, Spot spot, float pace) {
    bool sets_off = head_for(pet, room_for_errand(pet, senses, spot), pace);
    pet->berth.slips_by = sets_off && pet->berth.is_burdened;
    return sets_off;
}

static bool wanders(const Pet *pet, const Senses *senses) {
    return pet->traits.wanders && !pet->traits.reduces_motion && senses->level > 0;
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
        return go(pet, senses, manners_find(terrain, senses->desk, wish), HURRY);
    }
    bool is_on_menu = desk_has_menu_in(senses->desk, terrain_body_box(terrain, pet->body.feet));
    if (!mind->must_check_manners || mind->activity == ACTIVITY_NAPPING ||
        (senses->now < grace_ends(mind) && !is_on_menu)) {
        return false;
    }
    mind->must_check_manners = !manners_allow(terrain, senses->desk, here(pet)) &&
                               go(pet, senses, manners_find(terrain, senses->desk, wish), HURRY);
    return mind->must_check_manners;
}

/* Returns whether it is there, or on its way. */
static bool go_onto(Pet *pet, const Senses *senses, const DeskWindow *window, float pace) {
    Wish wish = {.near = {mix(window->frame.left, window->frame.right, 0.7F), window->frame.top},
                 .only_on = {PERCH_WINDOW, window->id}};
    return perch_equals(pet->body.perch, wish.only_on) ||
           go(pet, senses, manners_find(&pet->terrain, senses->desk, wish), pace);
}

bool errand_go_onto(Pet *pet, const Senses *senses, const DeskWindow *window) {
    return go_onto(pet, senses, window, HURRY);
}

void errand_go_near(Pet *pet, const Senses *senses, Point point) {
    go(pet, senses, manners_find(&pet->terrain, senses->desk, (Wish){.near = point}), HURRY);
}

bool errand_sees_typing(const Mind *mind, const Senses *senses) {
    return senses->typed_at >= mind->activity_since + TYPING_GOES_ON;
}

void errand_watch_typing(Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_focused_window(senses->desk);
    if (!window || !errand_sees_typing(&pet->mind, senses) || !wanders(pet, senses) ||
        window->id == pet->mind.watched_window || senses->now < grace_ends(&pet->mind)) {
        return;
    }
    pet->mind.watched_window = window->id;
    go_onto(pet, senses, window, 1);
}

void errand_attend_terminal(Pet *pet, const Senses *senses) {
    const DeskWindow *window = desk_window(senses->desk, senses->agent_window);
    if (window && pet->is_lead && pet->traits.work_place == WORK_ON_TERMINAL &&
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

bool errand_scurry(Pet *pet, const Senses *senses) {
    bool may_run = pet->mind.must_scurry && pet->traits.roams && senses->level > 0;
    return may_run && go(pet, senses, spot_along(pet, senses, SCURRY_DISTANCE), RUN);
}

void errand_eat(Pet *pet, const Senses *senses) {
    Meal *meal = &pet->meal;
    const Ledge *ledge = terrain_ledge(&pet->terrain, pet->body.perch, pet->body.feet.x);
    float table = meal_table(meal, &pet->body, &pet->terrain);
    pet->body.facing = sign_of(meal->at.x - pet->body.feet.x);
    if (meal->course == COURSE_LYING && fabsf(table - pet->body.feet.x) > 1 && ledge &&
        ledge->left < ledge->right) {
        body_walk(&pet->body, table, RUN);
    } else if (meal->course == COURSE_LYING) {
        meal->course = COURSE_EATEN;
        meal->course_began = senses->now;
        mind_begin_gesture(&pet->mind, GESTURE_PECK, senses->now);
    } else if (meal->course == COURSE_EATEN && pet->mind.gesture != GESTURE_PECK) {
        meal->course = COURSE_NONE;
        mind_react(pet, REACTION_FED, senses->now);
    }
}

static bool calls(const DeskWindow *window) {
    return window && window->wants_attention && !window->is_focused;
}

void errand_follow_attention(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    const Desk *desk = senses->desk;
    for (int i = mind->pecked_windows.count - 1; i >= 0; i--) {
        const DeskWindow *window = desk_window(desk, mind->pecked_windows.ids[i]);
        /* A hint that blinks is one call. */
        bool has_ceased = !calls(window) && senses->now >= mind->peck_began + BETWEEN_PECKS;
        if (!window || window->is_focused || has_ceased) {
            id_set_remove(&mind->pecked_windows, mind->pecked_windows.ids[i]);
        }
    }
    bool is_done = mind->has_pecked && mind->gesture != GESTURE_PECK;
    bool gives_up =
        mind->activity == ACTIVITY_PECKING && senses->now >= mind->peck_began + PECK_PATIENCE;
    if (mind->window_to_peck &&
        (is_done || gives_up || !calls(desk_window(desk, mind->window_to_peck)))) {
        mind->window_to_peck = 0;
    }
    bool is_kept_from_it = mind->window_to_peck && mind->activity != ACTIVITY_PECKING;
    mind->peck_began = is_kept_from_it ? senses->now : mind->peck_began;
    bool is_awake = senses->now < feelings_left_alone_at(pet, senses) + MIND_NAPS_AFTER;
    bool may_go = pet->is_lead && is_awake && pet->traits.roams && senses->level > 0 &&
                  !pet->traits.reduces_motion && mind->pecked_windows.count < ID_SET_CAPACITY;
    for (int i = desk->window_count - 1; may_go && !mind->window_to_peck && i >= 0; i--) {
        const DeskWindow *window = &desk->windows[i];
        if (calls(window) && !id_set_has(&mind->pecked_windows, window->id) &&
            box_overlaps(window->frame, pet->terrain.screen.bounds)) {
            id_set_add(&mind->pecked_windows, window->id);
            mind->window_to_peck = window->id;
            mind->has_pecked = false;
            mind->peck_began = senses->now;
        }
    }
}

/* From the window's own top if that is free, and else from as near as it may stand. */
void errand_peck(Pet *pet, const Senses *senses) {
    Mind *mind = &pet->mind;
    Box frame = desk_window(senses->desk, mind->window_to_peck)->frame;
    Wish wish = {.near = {box_centre(frame).x, frame.top},
                 .only_on = {PERCH_WINDOW, mind->window_to_peck}};
    if (mind->has_pecked || senses->now < grace_ends(mind)) {
        return;
    }
    Spot spot = manners_find(&pet->terrain, senses->desk, wish);
    if (spot.perch.kind == PERCH_NONE) {
        spot = manners_find(&pet->terrain, senses->desk, (Wish){.near = box_centre(frame)});
    }
    if (!go(pet, senses, spot, HURRY)) {
        mind->has_pecked = true;
        mind_begin_gesture(mind, GESTURE_PECK, senses->now);
    }
}

static bool act_walk(Pet *pet, const Senses *senses) {
    Spot spot = spot_along(pet, senses, random_between(&pet->random, 70, 240));
    return head_for(pet, room_for_stroll(pet, senses, spot), 1);
}

static bool act_hop(Pet *pet, const Senses *senses) {
    Spot spot = spot_along(pet, senses, random_between(&pet->random, 30, 60));
    spot = room_is_free(pet, senses, spot) ? spot : (Spot){0};
    body_hop(&pet->body, &pet->terrain, spot.perch.kind == PERCH_NONE ? here(pet) : spot);
    return true;
}

static bool act_fly(Pet *pet, const Senses *senses) {
    const Terrain *terrain = &pet->terrain;
    const Ledge *ledge = &terrain->ledges[random_below(&pet->random, terrain->ledge_count)];
    Wish wish = {.near = {random_between(&pet->random, ledge->left, ledge->right), ledge->y},
                 .not_on = pet->body.perch};
    return go(pet, senses, manners_find(terrain, senses->desk, wish), 1);
}

static bool act_go_home(Pet *pet, const Senses *senses) {
    Spot home = manners_find(&pet->terrain, senses->desk, (Wish){.near = pet->mind.home});
    return point_distance(home.point, pet->body.feet) > pet->terrain.size &&
           go(pet, senses, home, 1);
}

/* Any that is unlocked, and not the last again if there is another. */
static bool act_trick(Pet *pet, const Senses *senses) {
    int known = 0;
    while (known < TRICK_COUNT && senses->level >= TRICK_LEVELS[known]) {
        known++;
    }
    int next =
        known > 1 ? (int)pet->mind.last_trick + 1 + random_below(&pet->random, known - 1) : 0;
    pet_perform(pet, (Trick)(known > 1 ? next % known : 0), senses);
    return true;
}

void errand_pass_time(Pet *pet, const Senses *senses) {
    static bool (*const ACTS[IDLE_ACT_COUNT])(Pet *, const Senses *) = {
        [IDLE_WALK] = act_walk,       [IDLE_HOP] = act_hop,     [IDLE_FLY] = act_fly,
        [IDLE_GO_HOME] = act_go_home, [IDLE_TRICK] = act_trick, [IDLE_CLIMB] = climb_set_out,
    };
    static const IdleAct DECK[] = {IDLE_WALK,    IDLE_HOP,   IDLE_WALK, IDLE_FLY,   IDLE_WALK,
                                   IDLE_GO_HOME, IDLE_TRICK, IDLE_FLY,  IDLE_TRICK, IDLE_CLIMB};
    Mind *mind = &pet->mind;
    if (!pet->traits.wanders || senses->now < mind->next_act_at) {
        return;
    }
    errand_put_off(pet, senses->now);
    /* A sleepy pet stays where it is. */
    if (!wanders(pet, senses) || mind->mood >= MOOD_YAWNING || pet->hovered_since != TIME_NEVER ||
        senses->now < mind->reaction_ends || senses->now < grace_ends(mind) ||
        pet->berth.is_burdened) {
        return;
    }
    /* The last card is not the bird's. */
    int cards = LENGTH_OF(DECK) - !pet->traits.character;
    int first = random_below(&pet->random, cards);
    for (int i = 0; i < cards; i++) {
        IdleAct act = DECK[(first + i) % cards];
        bool suits = station_holds(pet) ? act == IDLE_TRICK : act != mind->last_act;
        if (suits && ACTS[act](pet, senses)) {
            mind->last_act = act;
            return;
        }
    }
}

void errand_put_off(Pet *pet, Time now) {
    int wait = SHORTEST_REST_MS + random_below(&pet->random, LONGEST_REST_MS - SHORTEST_REST_MS);
    /* Those on top of a heap stroll for the ones below, who cannot. */
    wait /= pet->body.perch.kind == PERCH_PET ? HEAP_RESTLESSNESS : 1;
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
