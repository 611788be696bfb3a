#include "core/pet.h"

#include "core/manners.h"
#include "core/seat.h"

#define DIZZYING_SPEED 2200.0F
#define ENTRY_SHARE 0.85F
#define ZOOM_PER_SECOND 1.5F
/* A window leaves fullscreen in steps, and until the last it still covers the pet's perch. */
#define UNCOVER_DELAY MILLISECONDS(400)

static void move_to_screen(Pet *pet, const Screen *screen, const Senses *senses) {
    terrain_build(&pet->terrain, senses->desk, screen,
                  roundf(pet->traits.size * screen->scale * pet->zoom));
    pet->has_screen = true;
    bool is_fullscreen = desk_is_fullscreen(senses->desk, screen);
    bool hides = pet->traits.hides_in_fullscreen && !pet->ignores_cover && !pet->grip.is_held;
    Time uncovers_at = time_min(pet->uncovers_at, senses->now + UNCOVER_DELAY);
    pet->is_covered = hides && (is_fullscreen || (pet->is_covered && senses->now < uncovers_at));
    pet->uncovers_at = pet->is_covered && !is_fullscreen ? uncovers_at : TIME_NEVER;
    pet->ignores_cover &= is_fullscreen;
}

static void enter(Pet *pet, const Screen *screen, const Senses *senses) {
    move_to_screen(pet, screen, senses);
    Box arena = pet->terrain.arena;
    pet->grip.is_held = false;
    pet->body.feet = (Point){mix(arena.left, arena.right, ENTRY_SHARE), arena.top};
    pet->body.facing = -1;
    body_fall(&pet->body, (Point){0, 0});
    pet->mind.is_homing = true;
}

void pet_init(Pet *pet, int slot, PetTraits traits, uint64_t seed, const Senses *senses) {
    *pet = (Pet){.slot = slot,
                 .traits = traits,
                 .zoom = 1,
                 .random = {seed},
                 .uncovers_at = TIME_NEVER,
                 .hovered_since = TIME_NEVER};
    mind_init(pet, senses);
    pet_desk_changed(pet, senses->desk, senses);
}

bool pet_is_visible(const Pet *pet) {
    return pet->has_screen && !pet->is_hidden && !pet->is_covered &&
           pet->traits.liveliness != LIVELINESS_OFF;
}

/* A screen that moves or shrinks, or a pet that grows, must not leave it outside. */
static void keep_on_screen(Pet *pet, Box old_bounds) {
    Box bounds = pet->terrain.screen.bounds;
    Box room = pet->terrain.arena;
    Point shift = {bounds.left - old_bounds.left, bounds.top - old_bounds.top};
    room.bottom = bounds.bottom;
    pet->body.feet = box_clamp(room, point_add(pet->body.feet, shift));
    pet->body.start = box_clamp(room, point_add(pet->body.start, shift));
    pet->body.goal = box_clamp(room, point_add(pet->body.goal, shift));
    pet->mind.home = point_add(pet->mind.home, shift);
}

void pet_desk_changed(Pet *pet, const Desk *before, const Senses *senses) {
    const Desk *desk = senses->desk;
    const Screen *screen = desk_screen_named(desk, pet->terrain.screen.name);
    pet->has_screen = desk->screen_count > 0;
    if (!screen) {
        if (pet->has_screen) {
            enter(pet, &desk->screens[0], senses);
        }
        return;
    }
    Box old_bounds = pet->terrain.screen.bounds;
    move_to_screen(pet, screen, senses);
    Point ride = body_ride(&pet->body, &pet->terrain, before, desk);
    keep_on_screen(pet, old_bounds);
    pet->mind.must_check_manners = true;
    if (!pet_is_visible(pet)) {
        return;
    }
    if (ride.x != 0 || ride.y != 0) {
        float jolt = clamp(ride.x / pet->terrain.scale, -25, 25);
        animator_kick(&pet->animator, POSE_ROLL, -jolt * 0.03F);
        animator_kick(&pet->animator, POSE_CREST_SWAY, -jolt * 0.12F);
        pet->mind.rode_at = senses->now;
    }
    if (body_find_footing(&pet->body, &pet->terrain)) {
        mind_react(pet, REACTION_LOST_FOOTING, senses->now);
    }
}

static void animate(Pet *pet, const Senses *senses) {
    Cues cues = {
        .body = &pet->body,
        .scale = pet->terrain.scale,
        .mood = pet->mind.mood,
        .gesture = pet->mind.gesture,
        .swing = pet->grip.swing.value,
        .is_still = mind_is_fast_asleep(&pet->mind, senses->now),
    };
    animator_look(&pet->animator, mind_gaze(pet, senses));
    animator_step(&pet->animator, &cues, senses->now, &pet->random);
}

static void change_size(Pet *pet, const Senses *senses) {
    float target = seat_zoom(pet, senses);
    pet->is_zooming = target != pet->zoom;
    if (pet->is_zooming) {
        pet->zoom = approach(pet->zoom, target, ZOOM_PER_SECOND * STEP_SECONDS);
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
    }
    if (fmaxf(impacts.landing, impacts.wall) >= BODY_HARD_LANDING) {
        mind_react(pet, REACTION_CRASHED, now);
    }
    /* The stars begin their full time when the tumble is over. */
    if (impacts.landing > 0 && pet->mind.mood == MOOD_DIZZY) {
        mind_react(pet, REACTION_DIZZY, now);
    }
}

void pet_step(Pet *pet, const Senses *senses) {
    Time now = senses->now;
    if (now >= pet->uncovers_at) {
        pet->uncovers_at = TIME_NEVER;
        pet->is_covered = false;
        pet_desk_changed(pet, senses->desk, senses);
    }
    if (pet_is_visible(pet) && pet->body.motion == MOTION_DRAGGED) {
        pet->is_swinging = grip_step(&pet->grip, &pet->terrain, now);
        pet->body.feet = grip_feet(&pet->grip, &pet->terrain);
        pet->body.velocity = grip_velocity(&pet->grip, now);
        if (grip_is_shaken(&pet->grip)) {
            mind_react(pet, REACTION_DIZZY, now);
        }
    } else if (pet_is_visible(pet) && !pet->grip.is_held) {
        feel(pet, body_step(&pet->body, &pet->terrain, &pet->random), now);
    }
    particles_step(&pet->particles, pet->terrain.scale);
    mind_think(pet, senses);
    if (pet_is_visible(pet)) {
        change_size(pet, senses);
        animate(pet, senses);
    } else {
        pet->particles.count = 0;
    }
}

void pet_notice(Pet *pet, const Senses *senses) {
    mind_think(pet, senses);
    if (!pet_is_visible(pet)) {
        return;
    }
    pet->is_zooming = seat_zoom(pet, senses) != pet->zoom;
    animator_look(&pet->animator, mind_gaze(pet, senses));
    if (pet->mind.mood != pet->animator.mood || pet->mind.gesture != pet->animator.gesture) {
        animate(pet, senses);
    }
}

bool pet_is_busy(const Pet *pet) {
    Motion motion = pet->body.motion;
    bool moves = motion == MOTION_DRAGGED ? pet->is_swinging : motion != MOTION_RESTING;
    return pet_is_visible(pet) && (moves || pet->is_zooming || pet->particles.count > 0 ||
                                   animator_is_busy(&pet->animator));
}

Time pet_next_wake(const Pet *pet, const Senses *senses) {
    if (!pet_is_visible(pet)) {
        return pet->uncovers_at;
    }
    if (pet_is_busy(pet)) {
        return time_next_multiple(senses->now, TIME_FRAME);
    }
    return time_min(animator_next_frame(&pet->animator, senses->now),
                    mind_next_thought(pet, senses));
}

void pet_press(Pet *pet, Point pointer, Time now) {
    if (pet_is_visible(pet) && !pet->grip.is_held) {
        grip_press(&pet->grip, &pet->terrain, pet->body.feet, pointer, now);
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
        body_fall(&pet->body, (Point){0, 0});
        pet->body.motion = MOTION_DRAGGED;
        mind_react(pet, REACTION_PICKED_UP, senses->now);
    }
    pet->body.feet = grip_feet(grip, &pet->terrain);
    pet->is_swinging = true;
}

void pet_let_go(Pet *pet, Time time, const Senses *senses) {
    if (!pet->grip.is_held) {
        return;
    }
    pet->grip.is_held = false;
    if (pet->body.motion == MOTION_DRAGGED) {
        Point velocity = grip_velocity(&pet->grip, time);
        body_release(&pet->body, &pet->terrain, velocity);
        mind_put_down(&pet->mind, senses->now);
        animate(pet, senses);
        if (point_length(velocity) >= DIZZYING_SPEED * pet->terrain.scale) {
            mind_react(pet, REACTION_DIZZY, senses->now);
        }
    } else {
        animator_kick(&pet->animator, POSE_SQUASH, 4);
        mind_react(pet, REACTION_PETTED, senses->now);
    }
    pet_desk_changed(pet, senses->desk, senses);
}

void pet_place(Pet *pet, Point feet, const Senses *senses) {
    /* Feet on the line between two screens belong to the upper one. */
    const Screen *screen = desk_screen_nearest(senses->desk, (Point){feet.x, feet.y - 1});
    if (!screen) {
        return;
    }
    move_to_screen(pet, screen, senses);
    pet->grip.is_held = false;
    pet->body.feet = box_clamp(pet->terrain.arena, feet);
    body_release(&pet->body, &pet->terrain, (Point){0, 0});
    mind_put_down(&pet->mind, senses->now);
}

void pet_recall(Pet *pet, Point pointer, const Senses *senses) {
    const Screen *screen = desk_screen_nearest(senses->desk, pointer);
    pet_set_hidden(pet, false, senses);
    mind_react(pet, REACTION_CALLED, senses->now);
    if (!screen || pet->grip.is_held) {
        return;
    }
    if (screen != desk_screen_named(senses->desk, pet->terrain.screen.name)) {
        enter(pet, screen, senses);
        return;
    }
    Spot spot = manners_find(&pet->terrain, senses->desk, (Wish){.near = box_centre(screen->work)});
    if (spot.perch.kind != PERCH_NONE) {
        body_fly(&pet->body, spot);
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
        body_release(&pet->body, &pet->terrain, (Point){0, 0});
    }
}

const char *pet_motion_name(const Pet *pet) {
    bool naps = pet->body.motion == MOTION_RESTING && pet->mind.mood == MOOD_ASLEEP;
    return naps ? "napping" : motion_name(pet->body.motion);
}

void pet_feed(Pet *pet, Food food, const Senses *senses) {
    (void)food;
    mind_react(pet, REACTION_FED, senses->now);
}

void pet_eat_file(Pet *pet, const Senses *senses) {
    mind_react(pet, REACTION_FED, senses->now);
}

void pet_perform(Pet *pet, Trick trick, const Senses *senses) {
    if (senses->level >= TRICK_LEVELS[trick]) {
        pet->mind.stretch_ends = senses->now + MILLISECONDS(1100);
    }
}

void pet_settle_here(Pet *pet) {
    pet->mind.is_homing = true;
}
