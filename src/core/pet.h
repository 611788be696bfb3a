/* One pet: a body, a mind and a face on one screen. */
#pragma once

#include "core/animator.h"
#include "core/company.h"
#include "core/crowd.h"
#include "core/grip.h"
#include "core/loan.h"
#include "core/look.h"
#include "core/meal.h"
#include "core/mind.h"
#include "core/particles.h"
#include "core/phrases.h"
#include "core/player.h"
#include "core/residence.h"
#include "core/station.h"
#include "core/unlocks.h"

typedef enum Liveliness {
    LIVELINESS_LIVELY,
    LIVELINESS_CALM, /* It stays in the island or at home, and reacts to agents only. */
    LIVELINESS_OFF,
} Liveliness;

typedef enum WorkPlace {
    WORK_IN_ISLAND,
    WORK_WHERE_IT_STANDS,
    WORK_ON_TERMINAL,
} WorkPlace;

typedef struct PetTraits {
    float size; /* In points. */
    bool wanders;
    bool hides_in_fullscreen;
    bool roams;          /* It may go to what calls for it, though it does not wander. */
    Accessory accessory; /* As wished, whether unlocked or not. */
    bool reduces_motion;
    WorkPlace work_place;
    Liveliness liveliness;
    Physics physics;
    float extra_speed; /* Of walks and flights: 0 is as usual, and 1 twice as fast. */
    bool peeks;
    bool is_locked;
    bool lets_clicks_through;
    int fade; /* How much fainter it is drawn, in percent. */

    Look look;
    const char *name;           /* This and the next two last as long as they are its traits. */
    const Character *character; /* NULL for the bird. */
    const Phrasebook *phrases;
    bool talks_to_itself;
} PetTraits;

typedef struct Pet {
    int slot;
    PetTraits traits;
    float zoom; /* The share of that size that it has. */
    bool is_zooming;
    bool is_lead; /* It speaks for the agents, and has the island's seat. */
    bool has_screen;
    Place place;     /* Only its screen is kept up; see residence_place(). */
    bool is_rehomed; /* Its home has changed, which the host should save and then clear this. */
    Terrain terrain;
    Body body;
    Grip grip;
    Station station;
    Mind mind;
    Animator animator;
    Player player;
    Particles particles;
    Meal meal;
    Loan loan;
    Berth berth;
    Company company;
    Random random;

    bool is_hidden;     /* By the user. */
    bool is_covered;    /* By a fullscreen window. */
    bool ignores_cover; /* Shown over the one that is there now. */
    Time uncovers_at;   /* TIME_NEVER unless that window has just left fullscreen. */
    Time due;           /* Until then, unless it is busy, a step would change nothing. */
    unsigned revision;  /* Its looks stay the same for as long as this does. */
    bool is_swinging;
    bool is_waiting;    /* On the user, who has its menu or card open. */
    Time hovered_since; /* TIME_NEVER while the pointer is elsewhere. */
} Pet;

/* It has no screen until pet_arrive(). */
void pet_init(Pet *pet, int slot, PetTraits traits, uint64_t seed, const Senses *senses);
/* Puts it at `place`. With none, it appears near the top of a screen and flutters down. */
void pet_arrive(Pet *pet, const Place *place, const Senses *senses);
/* Also takes up a change of traits. */
void pet_desk_changed(Pet *pet, const Desk *before, const Senses *senses);

/* A pet that cannot be seen is paused. */
bool pet_is_visible(const Pet *pet);
void pet_step(Pet *pet, const Senses *shared);
/* The part of a step that moves its pose on. */
void pet_animate(Pet *pet, const Senses *senses);
/* Takes in a change at once, so that it shows in the very next frame. */
void pet_notice(Pet *pet, const Senses *shared);
/* Whether it needs every step. If not, it needs the one at pet_next_wake(). */
bool pet_is_busy(const Pet *pet);
Time pet_next_wake(const Pet *pet, const Senses *shared);

void pet_press(Pet *pet, Point pointer, Time now);
void pet_pull(Pet *pet, Point pointer, Time time, const Senses *senses);
void pet_let_go(Pet *pet, Time time, const Senses *senses);

/* Lets go of it, at rest, with its feet as near to `feet` as its screens allow. */
void pet_place(Pet *pet, Point feet, const Senses *senses);
/* Shows it, and brings it to the middle of the screen that `pointer` is on. */
void pet_recall(Pet *pet, Point pointer, const Senses *senses);
/* Showing it overrules the fullscreen window that is there now. */
void pet_set_hidden(Pet *pet, bool is_hidden, const Senses *senses);

/* While it waits it sets out for nowhere. A walk ends at once, and a flight where it lands. */
void pet_set_waiting(Pet *pet, bool is_waiting);

/* After each of these four, call world_notice(). */
void pet_feed(Pet *pet, Food food, const Senses *senses);
/* Only for show. */
void pet_eat_file(Pet *pet, const Senses *senses);
/* Does nothing with a trick that is locked. */
void pet_perform(Pet *pet, Trick trick, const Senses *senses);
/* Makes where it stands its home, and the screen its own. */
void pet_settle_here(Pet *pet);

/* Both do nothing under reduced motion. */
void pet_burst(Pet *pet, ParticleKind kind);
void pet_chirp(Pet *pet);

/* The agent's state as this pet shows it. */
Tone pet_tone(const Pet *pet, const Senses *senses);
/* Whether it may reach past the edge of its screen. */
bool pet_is_at_large(const Pet *pet, const Senses *senses);

/* An egg until it has cracked. */
LifeStage pet_stage(const Pet *pet, const Senses *senses);
/* The `motion` of `perch status`. */
const char *pet_motion_name(const Pet *pet);
