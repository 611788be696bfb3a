#include "core/world.h"

#include <string.h>

#include "core/flock.h"

#define LABEL_DELAY MILLISECONDS(350)

static void read_sessions(World *world) {
    Senses *senses = &world->senses;
    sessions_expire(&world->sessions, senses->now);
    Status status = sessions_status(&world->sessions, senses->now);
    if (strcmp(status.line, world->status.line) != 0) {
        world->voice.status_since = senses->now;
    }
    world->status = status;
    world->status_changes_at = sessions_next_change(&world->sessions, senses->now);
    senses->tone = world->status.tone;
    senses_read_sessions(senses, &world->sessions);
    flock_read_sessions(world);
}

void world_init(World *world, const Desk *desk, uint64_t seed, Time now) {
    world->desk = *desk;
    world->random = (Random){seed};
    world->input_time = now;
    world->cheered_level = 1;
    world->crowd = (Crowd){world->pets, &world->pet_count};
    voice_init(world, seed);
    senses_init(&world->senses, &world->desk, now);
    world->senses.crowd = &world->crowd;
    pet_init(&world->nobody, NO_SLOT, (PetTraits){.size = DEFAULT_SIZE, .name = ""}, seed,
             &world->senses);
    read_sessions(world);
}

/* A desktop may have no screen at first. */
static void note_starting_screen(World *world) {
    if (!world->starting_screen[0] && world->desk.screen_count > 0) {
        memcpy(world->starting_screen, world->desk.screens[0].name, SCREEN_NAME_BYTES);
    }
}

void world_forbid_crossing(World *world) {
    note_starting_screen(world);
    world->senses.only_screen = world->starting_screen;
}

static Time label_shows_at(const Pet *pet) {
    return pet->hovered_since == TIME_NEVER ? TIME_NEVER : pet->hovered_since + LABEL_DELAY;
}

static void react(World *world, Reaction reaction) {
    for (int i = 0; i < world->pet_count; i++) {
        mind_react(&world->pets[i], reaction, world->senses.now);
    }
}

static void cheer_new_level(World *world) {
    int before = world->cheered_level;
    world->cheered_level = world->senses.level = growth_level(world->growth.xp);
    const Pet *lead = world_lead(world);
    if (pet_is_visible(lead) && lead->traits.liveliness == LIVELINESS_LIVELY) {
        voice_cheer(world, before);
        react(world, REACTION_LEVELLED_UP);
    }
}

/* A new level waits until nothing needs you or covers the pet, and its turn has had its moment. */
static Time cheer_due(const World *world) {
    bool is_owed = world->growth.xp >= growth_xp_for(world->cheered_level + 1) &&
                   world->cheered_level < GROWTH_TOP_LEVEL;
    const Pet *pet = world_lead(world);
    Time free_at =
        pet->mind.reaction_ends > world->speech.ends ? pet->mind.reaction_ends : world->speech.ends;
    return is_owed && !world->senses.agent_needs_you && !pet->is_covered ? free_at : TIME_NEVER;
}

Time world_next_wake(const World *world) {
    Time now = world->senses.now;
    Time next = time_min(world->status_changes_at, voice_next_wake(world));
    next = time_min(next, cheer_due(world));
    next = world->crowd.is_stirred ? now + 1 : next;
    for (const Pet *pet = world->pets; pet < world->pets + world->pet_count; pet++) {
        bool is_known = pet->due > now && !pet->is_lead && !pet_is_busy(pet);
        next = time_min(next, is_known ? pet->due : pet_next_wake(pet, &world->senses));
        next = label_shows_at(pet) > now ? time_min(next, label_shows_at(pet)) : next;
    }
    return next == TIME_NEVER ? next : time_next_multiple(next > now ? next - 1 : now, TIME_STEP);
}

static bool is_busy(const World *world) {
    for (int i = 0; i < world->pet_count; i++) {
        if (pet_is_busy(&world->pets[i])) {
            return true;
        }
    }
    return false;
}

/* The lead also listens to the voice, and so takes every step that any other does. */
static void step_pets(World *world) {
    const Senses *senses = &world->senses;
    FOR_EACH_PET (pet, world) {
        if (senses->now >= pet->due || pet->is_lead || pet_is_busy(pet)) {
            pet_step(pet, senses);
            pet->due =
                pet_is_busy(pet) || pet->is_lead ? TIME_LONG_AGO : pet_next_wake(pet, senses);
        }
    }
}

void world_advance(World *world, Time now) {
    Senses *senses = &world->senses;
    Time last_step = now - now % TIME_STEP;
    world->input_time = now;
    while (senses->now < last_step) {
        /* Steps in which nothing can happen are skipped. */
        Time next = is_busy(world) ? senses->now + TIME_STEP : world_next_wake(world);
        senses->now = time_min(next, last_step);
        if (senses->now >= world->status_changes_at) {
            read_sessions(world);
            FOR_EACH_PET (pet, world) {
                pet->due = TIME_LONG_AGO;
            }
        }
        voice_update(world);
        if (senses->now >= cheer_due(world)) {
            cheer_new_level(world);
        }
        step_pets(world);
        flock_see_off(world);
        crowd_step(&world->crowd, senses);
        flock_choose_lead(world);
        voice_update(world);
    }
}

static void notice(World *world) {
    flock_choose_lead(world);
    voice_update(world);
    for (int i = 0; i < world->pet_count; i++) {
        pet_notice(&world->pets[i], &world->senses);
    }
    flock_see_off(world);
    crowd_notice(&world->crowd, &world->senses);
    voice_update(world); /* For a reaction that the pet has only just had. */
}

void world_notice(World *world) {
    read_sessions(world);
    notice(world);
}

void world_set_desk(World *world, const Desk *desk) {
    Desk before = world->desk;
    world->desk = *desk;
    note_starting_screen(world);
    for (int i = 0; i < world->pet_count; i++) {
        pet_desk_changed(&world->pets[i], &before, &world->senses);
    }
    notice(world);
}

void world_set_island(World *world, Box capsule) {
    if (!box_equals(capsule, world->crowd.island)) {
        world->crowd.island = capsule;
        notice(world);
    }
}

void world_set_collisions(World *world, bool is_on) {
    world->crowd.is_off = !is_on;
    notice(world);
}

void world_user_active(World *world) {
    senses_note_user(&world->senses);
    notice(world);
}

void world_pointer_moved(World *world, Point pointer) {
    world->senses.pointer = pointer;
    world->senses.pointer_moved_at = world->senses.now;
    for (int i = 0; i < world->pet_count; i++) {
        pet_pull(&world->pets[i], pointer, world->input_time, &world->senses);
    }
    world_user_active(world);
}

void world_pointer_hovers(World *world, Pet *pet, bool is_over) {
    pet->hovered_since = is_over ? time_min(pet->hovered_since, world->senses.now) : TIME_NEVER;
}

void world_press(World *world, Pet *pet, Point pointer) {
    pet_press(pet, pointer, world->input_time);
    world_user_active(world);
}

void world_release(World *world, Point pointer) {
    if (point_distance(pointer, world->senses.pointer) > 0) {
        world_pointer_moved(world, pointer);
    }
    for (int i = 0; i < world->pet_count; i++) {
        pet_let_go(&world->pets[i], world->input_time, &world->senses);
    }
    world_user_active(world);
}

void world_typed(World *world) {
    world->senses.typed_at = world->senses.now;
    world_user_active(world);
}

void world_set_growth(World *world, const Growth *growth) {
    world->growth = *growth;
    world->cheered_level = growth_level(growth->xp);
    world->senses.level = growth_unlocked_level(growth);
}

void world_hatch(World *world) {
    if (world->growth.is_egg) {
        world->growth.is_egg = false;
        world->senses.level = world->cheered_level;
        react(world, REACTION_HATCHED);
        notice(world);
    }
}

static void tell_pets(World *world, const Bulletin *bulletin) {
    Time now = world->senses.now;
    Time verified_at = bulletin->news == NEWS_VERIFIED ? now : TIME_LONG_AGO;
    uint64_t session = bulletin->session ? session_key(bulletin->session) : 0;
    FOR_EACH_PET (pet, world) {
        if (!pet->loan.session || pet->loan.session == session) {
            mind_hear(pet, bulletin, now);
        }
    }
    Pet *bird = session ? world_bird_of(world, session) : NULL;
    if (bulletin->news != NEWS_NONE) {
        world->senses.verified_at = verified_at;
        if (bird) {
            bird->loan.told.verified_at = verified_at;
        }
    }
}

void world_agent_event(World *world, const AgentEvent *event) {
    Bulletin bulletin = sessions_apply(&world->sessions, event, world->senses.now);
    if (bulletin.has_deed) {
        world->repeated_deeds +=
            event->was_counted ||
            !growth_award(&world->growth, bulletin.deed, bulletin.deed_id, world->today);
    }
    read_sessions(world);
    tell_pets(world, &bulletin);
    voice_hear(world, event, &bulletin);
    if (bulletin.has_deed) {
        world_hatch(world);
    }
    notice(world);
}

void world_say(World *world, int slot, const char *text) {
    voice_say(world, slot, text);
    mind_react(voice_speaker(world), REACTION_SPOKE, world->senses.now);
    notice(world);
}

const char *world_bubble(const World *world, Tone *tone) {
    Bubble bubble = voice_bubble(world);
    *tone = bubble.tone;
    return bubble.text;
}

bool world_shows_label(const World *world, const Pet *pet) {
    return world->senses.now >= label_shows_at(pet) && !pet->grip.is_held && !pet->is_waiting &&
           pet->particles.count == 0;
}
