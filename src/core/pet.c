#include "core/pet.h"

#include <string.h>

#include "core/climb.h"
#include "core/crossing.h"
#include "core/cycles.h"
#include "core/manners.h"
#include "core/room.h"
#include "core/seat.h"
#include "core/sling.h"

#define DIZZYING_SPEED 2200.0F
#define ENTRY_SHARE 0.85F
#define BREATH_LAG 7
#define GOLDEN_SHARE 0.618034F
#define LONGEST_JOURNEY_STEPS 4000
#define ZOOM_PER_SECOND 1.5F
/* A window leaves fullscreen in steps, and until the last it still covers the pet's perch. */
#define UNCOVER_DELAY MILLISECONDS(400)

static void move_to_screen(Pet *pet, const Screen *screen, const Senses *senses) {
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
static void enter(Pet *pet, const Screen *screen, const Senses *senses) {
    move_to_screen(pet, screen, senses);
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
    enter(pet, screen, senses);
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

static bool is_on(const Pet *pet, const Screen *screen) {
    return strcmp(screen->name, pet->terrain.screen.name) == 0;
}

void pet_init(Pet *pet, int slot, PetTraits traits, uint64_t seed, const Senses *senses) {
    *pet = (Pet){.slot = slot,
                 .traits = traits,
                 .zoom = 1,
                 .animator.lag = slot * BREATH_LAG % BREATH_FRAMES,
                 .random = {seed},
                 .uncovers_at = TIME_NEVER,
                 .hovered_since = TIME_NEVER};
    mind_init(pet, senses);
}

void pet_arrive(Pet *pet, const Place *place, const Senses *senses) {
    pet->place = place ? *place : (Place){0};
    pet->terrain.screen = (Screen){0};
    pet->mind.haunts = (Haunts){0};
    pet_desk_changed(pet, senses->desk, senses);
}

bool pet_is_visible(const Pet *pet) {
    return pet->has_screen && !pet->is_hidden && !pet->is_covered &&
           pet->traits.liveliness != LIVELINESS_OFF;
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
        pet->has_screen = screen && is_on(pet, screen) && !desk_is_fullscreen(desk, screen);
        return;
    }
    pet->has_screen = screen != NULL;
    if (!screen || !is_on(pet, screen)) {
        if (screen) {
            remove_to(pet, screen, senses);
        }
        return;
    }
    Screen old_screen = pet->terrain.screen;
    Box old_bounds = old_screen.bounds;
    float old_size = pet->terrain.size;
    move_to_screen(pet, screen, senses);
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

/* A trick must not hide that an agent is waiting. */
static Gesture gesture_of(const Pet *pet, const Senses *senses) {
    return senses->now < pet->mind.hatches_at ? GESTURE_CRACK
           : senses->agent_needs_you          ? GESTURE_NONE
                                              : pet->mind.gesture;
}

static Mood mood_shown(const Pet *pet, const Senses *senses) {
    return senses->now < pet->mind.startle_ends      ? MOOD_SURPRISED
           : gesture_of(pet, senses) == GESTURE_NONE ? pet->mind.mood
                                                     : MOOD_IDLE;
}

/* Returns the gesture that is left to the animator, as no clip shows it. */
static Gesture play(Pet *pet, const Senses *senses) {
    Gesture gesture = gesture_of(pet, senses);
    bool does_trick = gesture >= GESTURE_STRETCH && gesture <= GESTURE_SPARKLE;
    if (!pet->traits.character) {
        pet->player.serial = 0;
        return gesture;
    }
    player_step(pet, player_role(pet, mood_shown(pet, senses), does_trick, senses), senses);
    return pet->player.role == ROLE_FIDGET ? GESTURE_NONE : gesture;
}

static void animate(Pet *pet, const Senses *senses) {
    Gesture gesture = play(pet, senses);
    bool is_cracking = gesture == GESTURE_CRACK;
    Cues cues = {
        .body = &pet->body,
        .scale = pet->terrain.scale,
        .mood = mood_shown(pet, senses),
        .gesture = gesture,
        .gesture_began = is_cracking ? pet->mind.hatches_at - gesture_lasts(GESTURE_CRACK)
                                     : pet->mind.gesture_began,
        .is_egg = pet_stage(pet, senses) == STAGE_EGG && !pet->traits.character,
        .is_pack = pet->traits.character != NULL,
        .reduces_motion = pet->traits.reduces_motion,
        .swing = pet->grip.swing.value,
        .is_still = mind_is_fast_asleep(&pet->mind, senses->now),
        .hiding_side = (float)station_hiding_side(pet, senses),
    };
    animator_look(&pet->animator, mind_gaze(pet, senses));
    animator_step(&pet->animator, &cues, senses->now, &pet->random);
}

static void change_size(Pet *pet, const Senses *senses) {
    float target = seat_zoom(pet, senses);
    pet->is_zooming = target != pet->zoom;
    if (pet->is_zooming) {
        pet->zoom = approach(pet->zoom, target,
                             pet->traits.reduces_motion ? 1 : ZOOM_PER_SECOND * STEP_SECONDS);
        pet_desk_changed(pet, senses->desk, senses);
    }
}

static void feel(Pet *pet, Impacts impacts, Time now) {
    if (impacts.landing > 0) {
        animator_kick(&pet->animator, POSE_SQUASH, fminf(1.5F + impacts.landing / 90, 15));
        animator_kick(&pet->animator, POSE_CREST_DROOP, fminf(impacts.landing / 30, 25));
    }
    if (impacts.wall > 0) {
        animator_kick(&pet->animator, POSE_SQUASH, -fminf(impacts.wall / 150, 8));
        climb_catch_wall(pet);
    }
    if (fmaxf(impacts.landing, impacts.wall) >= BODY_HARD_LANDING) {
        mind_react(pet, REACTION_CRASHED, now);
    }
    /* The stars begin their full time when the tumble is over. */
    if (impacts.landing > 0 && pet->mind.mood == MOOD_DIZZY) {
        mind_react(pet, REACTION_DIZZY, now);
    }
}

/* Under reduced motion a journey is played out unseen, and the pet appears at its end. */
static void skip_travel(Pet *pet, const Senses *senses) {
    for (int i = 0; pet->traits.reduces_motion && !pet->grip.is_held && !pet->loan.is_leaving &&
                    i < LONGEST_JOURNEY_STEPS;
         i++) {
        change_size(pet, senses);
        if (pet->body.motion != MOTION_RESTING) {
            body_step(&pet->body, &pet->terrain, &pet->random);
            continue;
        }
        mind_think(pet, senses);
        if (pet->body.motion == MOTION_RESTING && seat_zoom(pet, senses) == pet->zoom) {
            break;
        }
    }
}

void pet_step(Pet *pet, const Senses *shared) {
    Senses room;
    const Senses *senses = loan_senses(&pet->loan, shared, &room);
    Time now = senses->now;
    pet->revision++;
    if (now >= pet->uncovers_at) {
        pet->uncovers_at = TIME_NEVER;
        pet->is_covered = false;
        pet_desk_changed(pet, senses->desk, senses);
    }
    if (pet_is_visible(pet) && pet->body.motion == MOTION_DRAGGED) {
        pet->is_swinging = grip_step(&pet->grip, &pet->terrain, now);
        pet->body.feet = crossing_feet(pet, senses);
        pet->body.velocity = grip_velocity(&pet->grip, now);
        if (grip_is_shaken(&pet->grip)) {
            mind_react(pet, REACTION_DIZZY, now);
        }
    } else if (pet->loan.is_leaving) {
        loan_step_away(pet);
    } else if (pet_is_visible(pet) && !pet->grip.is_held) {
        pet->body.gait_step = player_next_travel(pet);
        pet->body.has_own_gait = pet->body.gait_step >= 0;
        feel(pet, body_step(&pet->body, &pet->terrain, &pet->random), now);
        pet->body.has_own_gait = false;
    }
    particles_step(&pet->particles, pet->terrain.scale);
    meal_step(&pet->meal, &pet->body, &pet->terrain, now);
    mind_think(pet, senses);
    if (pet_is_visible(pet)) {
        skip_travel(pet, senses);
        change_size(pet, senses);
        station_step(pet, senses);
        animate(pet, senses);
    } else {
        pet->particles.count = 0;
        pet->meal.course = COURSE_NONE;
    }
}

void pet_notice(Pet *pet, const Senses *shared) {
    Senses room;
    const Senses *senses = loan_senses(&pet->loan, shared, &room);
    pet->due = TIME_LONG_AGO;
    pet->revision++;
    mind_think(pet, senses);
    if (!pet_is_visible(pet)) {
        return;
    }
    skip_travel(pet, senses);
    pet->is_zooming = seat_zoom(pet, senses) != pet->zoom;
    station_notice(pet, senses);
    animator_look(&pet->animator, mind_gaze(pet, senses));
    const Animator *animator = &pet->animator;
    bool is_new =
        gesture_of(pet, senses) != animator->gesture || mood_shown(pet, senses) != animator->mood;
    if (is_new || pet->traits.reduces_motion || animator->reduces_motion ||
        animator->is_pack != (pet->traits.character != NULL) ||
        (!animator->is_pack && animator->is_egg != (pet_stage(pet, senses) == STAGE_EGG))) {
        animate(pet, senses);
    } else {
        play(pet, senses);
    }
}

bool pet_is_busy(const Pet *pet) {
    Motion motion = pet->body.motion;
    bool moves = motion == MOTION_DRAGGED ? pet->is_swinging : motion != MOTION_RESTING;
    return pet_is_visible(pet) &&
           (moves || pet->is_zooming || pet->station.is_changing || pet->particles.count > 0 ||
            pet->meal.course != COURSE_NONE || animator_is_busy(&pet->animator));
}

Time pet_next_wake(const Pet *pet, const Senses *shared) {
    Senses room;
    const Senses *senses = loan_senses(&pet->loan, shared, &room);
    if (!pet_is_visible(pet)) {
        return pet->uncovers_at;
    }
    if (pet_is_busy(pet)) {
        return time_next_multiple(senses->now, TIME_FRAME);
    }
    Time frame = time_min(animator_next_frame(&pet->animator, senses->now), player_next_frame(pet));
    return time_min(frame, mind_next_thought(pet, senses));
}

void pet_press(Pet *pet, Point pointer, Time now) {
    if (pet_is_visible(pet) && !pet->grip.is_held && !pet->loan.is_leaving) {
        grip_press(&pet->grip, &pet->terrain, pet->body.feet, pointer, now);
    }
}

/* The bird changes size with the screen's scale, and the same feather stays under the pointer. */
static void follow_across(Pet *pet, Point pointer, const Senses *senses) {
    const Screen *screen = residence_screen_at(senses, pointer);
    if (screen && !is_on(pet, screen) && !pet->grip.is_aiming) {
        float size = pet->terrain.size;
        for (GripSample *old = pet->grip.samples + 1;
             old < pet->grip.samples + pet->grip.sample_count; old++) {
            old->point = screen_carry(&pet->terrain.screen, screen, old->point);
        }
        move_to_screen(pet, screen, senses);
        residence_stamp(pet);
        pet->grip.to_centre = point_scale(pet->grip.to_centre, pet->terrain.size / size);
    }
}

void pet_pull(Pet *pet, Point pointer, Time time, const Senses *senses) {
    Grip *grip = &pet->grip;
    if (!grip->is_held) {
        return;
    }
    grip_move(grip, pointer, time);
    if (pet->body.motion != MOTION_DRAGGED) {
        if (!grip_has_left_press(grip, pet->terrain.screen.scale)) {
            return;
        }
        if (pet->traits.is_locked) {
            grip->is_held = false;
            animator_kick(&pet->animator, POSE_ROLL, sign_of(pointer.x - grip->pressed_at.x) * 7);
            return;
        }
        station_leave(pet);
        body_fall(&pet->body, (Point){0, 0});
        pet->body.motion = MOTION_DRAGGED;
        mind_react(pet, REACTION_PICKED_UP, senses->now);
    }
    follow_across(pet, pointer, senses);
    pet->body.feet = crossing_feet(pet, senses);
    pet->is_swinging = true;
}

void pet_let_go(Pet *pet, Time time, const Senses *senses) {
    if (!pet->grip.is_held) {
        return;
    }
    pet->grip.is_held = false;
    if (pet->body.motion == MOTION_DRAGGED) {
        Point velocity = grip_velocity(&pet->grip, time);
        pet->body.feet = box_clamp(pet->terrain.arena, pet->body.feet);
        if (pet->grip.is_aiming) {
            sling_fire(pet, &pet->body);
        } else if (!station_peek_if_pushed(pet, senses)) {
            body_release(&pet->body, &pet->terrain, velocity);
        }
        mind_put_down(&pet->mind, senses->now);
        animate(pet, senses);
        if (point_length(pet->body.velocity) >= DIZZYING_SPEED * pet->terrain.scale) {
            mind_react(pet, REACTION_DIZZY, senses->now);
        }
    } else {
        animator_kick(&pet->animator, POSE_SQUASH, 4);
        bool is_second = pet->mind.mood == MOOD_LOVE || pet->mind.mood == MOOD_GIGGLE;
        mind_react(pet, is_second ? REACTION_TICKLED : REACTION_PETTED, senses->now);
    }
    pet_desk_changed(pet, senses->desk, senses);
}

void pet_place(Pet *pet, Point feet, const Senses *senses) {
    /* Feet on the line between two screens belong to the upper one. */
    const Screen *screen = residence_screen_at(senses, (Point){feet.x, feet.y - 1});
    if (!screen) {
        return;
    }
    bool changes_screen = !is_on(pet, screen);
    move_to_screen(pet, screen, senses);
    if (changes_screen) {
        residence_stamp(pet);
    }
    pet->grip.is_held = false;
    station_leave(pet);
    pet->body.feet = box_clamp(pet->terrain.arena, feet);
    body_release(&pet->body, &pet->terrain, (Point){0, 0});
    mind_put_down(&pet->mind, senses->now);
}

void pet_recall(Pet *pet, Point pointer, const Senses *senses) {
    const Screen *screen = residence_screen_at(senses, pointer);
    pet_set_hidden(pet, false, senses);
    mind_react(pet, REACTION_CALLED, senses->now);
    if (!screen || pet->grip.is_held) {
        return;
    }
    station_leave(pet);
    if (!is_on(pet, screen)) {
        enter(pet, screen, senses);
        residence_stamp(pet);
        return;
    }
    Spot spot = manners_find(&pet->terrain, senses->desk, (Wish){.near = box_centre(screen->work)});
    if (spot.perch.kind != PERCH_NONE) {
        body_fly(&pet->body, room_or(pet, senses, spot));
    }
}

void pet_set_hidden(Pet *pet, bool is_hidden, const Senses *senses) {
    pet->is_hidden = is_hidden;
    pet->ignores_cover = !is_hidden;
    if (is_hidden) {
        pet->grip.is_held = false;
        pet->hovered_since = TIME_NEVER;
    }
    pet_desk_changed(pet, senses->desk, senses);
}

void pet_set_waiting(Pet *pet, bool is_waiting) {
    pet->is_waiting = is_waiting;
    if (is_waiting && pet->body.motion == MOTION_WALKING) {
        pet->body.motion = MOTION_RESTING;
    }
}

const char *pet_motion_name(const Pet *pet) {
    bool naps = pet->body.motion == MOTION_RESTING && pet->mind.mood == MOOD_ASLEEP;
    return naps ? "napping" : motion_name(pet->body.motion);
}

void pet_feed(Pet *pet, Food food, const Senses *senses) {
    if (senses->level == 0 || !pet_is_visible(pet)) {
        return;
    }
    pet->mind.roused_at = senses->now;
    if (pet->body.motion > MOTION_SKIDDING) {
        mind_react(pet, REACTION_FED, senses->now);
        return;
    }
    pet->body.motion = MOTION_RESTING;
    meal_serve(&pet->meal, food, &pet->body, &pet->terrain,
               food != FOOD_FILE && !pet->traits.reduces_motion && !station_holds(pet),
               senses->now);
}

void pet_eat_file(Pet *pet, const Senses *senses) {
    pet_feed(pet, FOOD_FILE, senses);
}

void pet_perform(Pet *pet, Trick trick, const Senses *senses) {
    Mind *mind = &pet->mind;
    if (senses->level < TRICK_LEVELS[trick]) {
        return;
    }
    pet->body.motion = pet->body.motion == MOTION_WALKING ? MOTION_RESTING : pet->body.motion;
    mind->roused_at = mind->activity == ACTIVITY_NAPPING ? senses->now : mind->roused_at;
    mind->last_trick = trick;
    mind_begin_gesture(mind, (Gesture)(GESTURE_STRETCH + trick), senses->now);
    pet_burst(pet, trick == TRICK_SPARKLE ? PARTICLE_SPARKLE : PARTICLE_NONE);
}

void pet_settle_here(Pet *pet) {
    if (!seat_holds(pet)) {
        pet->mind.home = pet->body.feet;
        pet->mind.haunts = (Haunts){{{pet->body.feet, HAUNT_TOLD}}};
        pet->mind.is_homing = false;
        pet->is_rehomed = true;
        residence_stamp(pet);
    }
}

void pet_burst(Pet *pet, ParticleKind kind) {
    bool is_the_birds = kind == PARTICLE_FEATHER || kind == PARTICLE_SHELL;
    kind = is_the_birds && pet->traits.character ? PARTICLE_SPARKLE : kind;
    if (kind != PARTICLE_NONE && pet_is_visible(pet) && !pet->traits.reduces_motion) {
        particles_burst(&pet->particles, kind, terrain_body_box(&pet->terrain, pet->body.feet),
                        pet->terrain.scale, &pet->random);
    }
}

void pet_chirp(Pet *pet) {
    animator_kick(&pet->animator, POSE_SQUASH, 3.5F);
    animator_kick(&pet->animator, POSE_WING_LEFT, 40);
    animator_kick(&pet->animator, POSE_WING_RIGHT, 40);
    animator_kick(&pet->animator, POSE_BEAK, 70);
}

Tone pet_tone(const Pet *pet, const Senses *senses) {
    return pet->loan.session ? pet->loan.told.tone : senses->tone;
}

bool pet_is_at_large(const Pet *pet, const Senses *senses) {
    Box arena = pet->terrain.arena;
    bool is_crossing = pet->body.motion == MOTION_DRAGGED && !senses->only_screen &&
                       point_distance(box_clamp(arena, pet->body.feet), pet->body.feet) > 0;
    return is_crossing || pet->loan.is_leaving;
}

LifeStage pet_stage(const Pet *pet, const Senses *senses) {
    return senses->now < pet->mind.hatches_at ? STAGE_EGG : unlocked_stage(senses->level);
}
