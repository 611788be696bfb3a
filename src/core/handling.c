/* What the user does to a pet, by hand or by command. */
#include "core/pet.h"

#include "core/crossing.h"
#include "core/manners.h"
#include "core/room.h"
#include "core/screens.h"
#include "core/seat.h"
#include "core/sling.h"

#define DIZZYING_SPEED 2200.0F

void pet_press(Pet *pet, Point pointer, Time now) {
    if (pet_is_visible(pet) && !pet->grip.is_held && !pet->loan.is_leaving) {
        grip_press(&pet->grip, &pet->terrain, pet->body.feet, pointer, now);
    }
}

/* The bird changes size with the screen's scale, and the same feather stays under the pointer. */
static void follow_across(Pet *pet, Point pointer, const Senses *senses) {
    const Screen *screen = residence_screen_at(senses, pointer);
    if (screen && !screens_is_on(pet, screen) && !pet->grip.is_aiming) {
        float size = pet->terrain.size;
        for (GripSample *old = pet->grip.samples + 1;
             old < pet->grip.samples + pet->grip.sample_count; old++) {
            old->point = screen_carry(&pet->terrain.screen, screen, old->point);
        }
        screens_move_to(pet, screen, senses);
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
        pet_animate(pet, senses);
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
    bool changes_screen = !screens_is_on(pet, screen);
    screens_move_to(pet, screen, senses);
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
    if (!screens_is_on(pet, screen)) {
        screens_enter(pet, screen, senses);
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
