#include "core/pet.h"

#include "core/climb.h"
#include "core/crossing.h"
#include "core/cycles.h"
#include "core/seat.h"

#define BREATH_LAG 7
#define LONGEST_JOURNEY_STEPS 4000
#define ZOOM_PER_SECOND 1.5F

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

bool pet_is_visible(const Pet *pet) {
    return pet->has_screen && !pet->is_hidden && !pet->is_covered &&
           pet->traits.liveliness != LIVELINESS_OFF;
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

void pet_animate(Pet *pet, const Senses *senses) {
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
        pet_animate(pet, senses);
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
        pet_animate(pet, senses);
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

const char *pet_motion_name(const Pet *pet) {
    bool naps = pet->body.motion == MOTION_RESTING && pet->mind.mood == MOOD_ASLEEP;
    return naps ? "napping" : motion_name(pet->body.motion);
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
