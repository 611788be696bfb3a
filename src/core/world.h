/* The whole of the core behind one door: the desk, the sessions and the pets.
 *
 * The host calls world_advance() with the time, hands in what has happened, shows the result and
 * sleeps until world_next_wake(). The same seed and inputs give the same run. */
#pragma once

#include "core/pet.h"
#include "core/sessions.h"
#include "core/voice.h"

#define WORLD_MAX_PETS 129

typedef struct World {
    Senses senses;
    Time input_time; /* The time handed in last, which may be between two steps. */
    Desk desk;
    Pet pets[WORLD_MAX_PETS];
    int pet_count;
    Status status;
    Time status_changes_at;
    Speech speech; /* The latest notice. Remarks are the voice's own. */
    Quiet quiet;
    Voice voice;
    Growth growth;
    int cheered_level;
    int today; /* The local day, which the host keeps up. */
    Random random;
    Crowd crowd;
    Sessions sessions;
} World;

/* `world` must be zeroed. It is large, and pages that are never used cost nothing. */
void world_init(World *world, const Desk *desk, uint64_t seed, Time now);
Pet *world_add_pet(World *world, int slot, PetTraits traits);
Pet *world_pet(World *world, int slot);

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
void world_say(World *world, const char *text);

/* The whole text of voice_bubble(), or NULL. */
const char *world_bubble(const World *world, Tone *tone);
bool world_shows_label(const World *world, const Pet *pet);
