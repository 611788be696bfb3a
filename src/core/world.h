/* The whole of the core behind one door: the desk, the sessions and the pets.
 *
 * The host calls world_advance() with the time, hands in what has happened, shows the result and
 * sleeps until world_next_wake(). The same seed and inputs give the same run. */
#pragma once

#include "core/pet.h"
#include "core/sessions.h"
#include "core/voice.h"

#define WORLD_MAX_PETS 129
#define NO_SLOT (-2)

/* Perch's own host changes the world only by a Stimulus, and is built so that it can do no other.
 */
#ifdef WORLD_IS_READ_ONLY
typedef const Pet WorldPet;
#else
typedef Pet WorldPet;
#endif

#define FOR_EACH_PET(pet, world)                                                                   \
    for (WorldPet * (pet) = (Pet *)(world)->pets; (pet) < (world)->pets + (world)->pet_count;      \
         (pet)++)

typedef struct World {
    Senses senses;
    Time input_time; /* The time handed in last, which may be between two steps. */
    Desk desk;
    char starting_screen[SCREEN_NAME_BYTES];
    Pet pets[WORLD_MAX_PETS]; /* By slot. Adding or removing one moves those after it. */
    int pet_count;
    int lead;          /* An index into them. */
    int selected_slot; /* It leads if it can be seen. */
    Pet nobody;        /* It leads if the user has no pet out, and has no screen. */
    bool is_hidden;
    bool reduces_motion;
    bool lends_pets; /* While it is false, borrowed birds leave. */
    Status status;
    Time status_changes_at;
    Speech speech; /* The latest notice. Remarks are the voice's own. */
    Quiet quiet;
    Voice voice;
    Growth growth;
    int cheered_level;
    int repeated_deeds; /* That growth had counted before. It only rises. */
    int today;          /* The local day, which the host keeps up. */
    Random random;
    Crowd crowd;
    Sessions sessions;
} World;

/* `world` must be zeroed. It is large, and pages that are never used cost nothing. */
void world_init(World *world, const Desk *desk, uint64_t seed, Time now);
/* Keeps every pet on the screen that is the primary one now. Call it before any is added. */
void world_forbid_crossing(World *world);
/* The slot must be empty. `place` may be NULL. */
Pet *world_add_pet_at(World *world, int slot, PetTraits traits, const Place *place);
Pet *world_add_pet(World *world, int slot, PetTraits traits);
/* Lends it to the session with that session_key(). Call world_notice() afterwards. */
Pet *world_lend_pet(World *world, int slot, PetTraits traits, uint64_t session);
/* Each gives NULL if there is none. */
const Session *world_borrower(const World *world, const Pet *pet);
WorldPet *world_bird_of(const World *world, uint64_t session);
void world_remove_pet(World *world, int slot);
/* NULL for an empty slot. */
WorldPet *world_pet(const World *world, int slot);
/* The pet that speaks for the agents: the selected one, else the first, of those in sight. */
WorldPet *world_lead(const World *world);
/* Whether every pet is closed, hidden or under a fullscreen window. */
bool world_is_out_of_sight(const World *world);
/* A pet's ring or card, which may lie over anything else. */
bool world_has_open_menu(const World *world);
/* Whether the primary screen, where the island is, may show anything of ours. */
bool world_shows_island(const World *world, bool hides_in_fullscreen);
/* Call world_notice() afterwards. */
void world_set_hidden(World *world, bool is_hidden);

void world_advance(World *world, Time now);
Time world_next_wake(const World *world);
/* Call after changing a pet or the sessions directly. */
void world_notice(World *world);

void world_set_desk(World *world, const Desk *desk);
/* The capsule that pets run into. An empty box takes it away. */
void world_set_island(World *world, Box capsule);
void world_set_collisions(World *world, bool is_on);
void world_pointer_moved(World *world, Point pointer);
void world_pointer_hovers(World *world, Pet *pet, bool is_over);
void world_press(World *world, Pet *pet, Point pointer);
void world_release(World *world, Point pointer);
void world_typed(World *world);
/* Any other input, such as a click or a scroll. */
void world_user_active(World *world);
/* Takes up stored growth, whose level is no news. */
void world_set_growth(World *world, const Growth *growth);
/* Does nothing if it has hatched. */
void world_hatch(World *world);
void world_agent_event(World *world, const AgentEvent *event);
/* The lead speaks for NO_SLOT, and for a pet that has gone. */
void world_say(World *world, int slot, const char *text);

/* The whole text of voice_bubble(), or NULL. */
const char *world_bubble(const World *world, Tone *tone);
bool world_shows_label(const World *world, const Pet *pet);
