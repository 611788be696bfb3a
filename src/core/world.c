#include "core/world.h"

#include <stdio.h>
#include <string.h>

#define LABEL_DELAY MILLISECONDS(350)
#define SHORTEST_SPEECH MILLISECONDS(2500)
#define SPEECH_PER_BYTE MILLISECONDS(50)
#define LONGEST_SPEECH SECONDS(20)
/* Of the bubble of an open request. */
#define LONGEST_INTERRUPTION SECONDS(4)

static void read_sessions(World *world) {
    Senses *senses = &world->senses;
    sessions_expire(&world->sessions, senses->now);
    world->status = sessions_status(&world->sessions, senses->now);
    world->status_changes_at = sessions_next_change(&world->sessions, senses->now);
    senses->tone = world->status.tone;
    senses_read_sessions(senses, &world->sessions);
}

void world_init(World *world, const Desk *desk, uint64_t seed, Time now) {
    world->desk = *desk;
    world->random = (Random){seed};
    world->input_time = now;
    world->cheered_level = 1;
    senses_init(&world->senses, &world->desk, now);
    read_sessions(world);
}

Pet *world_add_pet(World *world, int slot, PetTraits traits) {
    if (world->pet_count == WORLD_MAX_PETS) {
        return NULL;
    }
    Pet *pet = &world->pets[world->pet_count++];
    pet_init(pet, slot, traits, random_next(&world->random), &world->senses);
    return pet;
}

Pet *world_pet(World *world, int slot) {
    for (int i = 0; i < world->pet_count; i++) {
        if (world->pets[i].slot == slot) {
            return &world->pets[i];
        }
    }
    return NULL;
}

static Time label_shows_at(const Pet *pet) {
    return pet->hovered_since == TIME_NEVER ? TIME_NEVER : pet->hovered_since + LABEL_DELAY;
}

static void speak(World *world, const char *text, Tone tone) {
    Time reading = SHORTEST_SPEECH + (Time)strlen(text) * SPEECH_PER_BYTE;
    snprintf(world->speech.text, sizeof world->speech.text, "%s", text);
    world->speech.tone = tone;
    world->speech.ends =
        world->senses.now +
        time_min(reading, world->senses.agent_needs_you ? LONGEST_INTERRUPTION : LONGEST_SPEECH);
}

static void react(World *world, Reaction reaction) {
    for (int i = 0; i < world->pet_count; i++) {
        mind_react(&world->pets[i], reaction, world->senses.now);
    }
}

static void cheer_new_level(World *world) {
    char words[32];
    world->cheered_level = world->senses.level = growth_level(world->growth.xp);
    if (pet_is_visible(&world->pets[0]) && world->pets[0].traits.liveliness == LIVELINESS_LIVELY) {
        snprintf(words, sizeof words, "Level %d!", world->cheered_level);
        speak(world, words, TONE_QUIET);
        world->senses.speech_ends = world->speech.ends;
        react(world, REACTION_LEVELLED_UP);
    }
}

/* A new level waits until nothing needs you, and the turn that earned it has had its moment. */
static Time cheer_due(const World *world) {
    bool is_owed = world->growth.xp >= growth_xp_for(world->cheered_level + 1) &&
                   world->cheered_level < GROWTH_TOP_LEVEL;
    return is_owed && !world->senses.agent_needs_you ? world->speech.ends : TIME_NEVER;
}

Time world_next_wake(const World *world) {
    Time now = world->senses.now;
    Time next = time_min(world->status_changes_at,
                         world->speech.ends > now ? world->speech.ends : TIME_NEVER);
    next = time_min(next, cheer_due(world));
    for (const Pet *pet = world->pets; pet < world->pets + world->pet_count; pet++) {
        next = time_min(next, pet_next_wake(pet, &world->senses));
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
        }
        if (senses->now >= cheer_due(world)) {
            cheer_new_level(world);
        }
        for (int i = 0; i < world->pet_count; i++) {
            pet_step(&world->pets[i], senses);
        }
    }
}

static void notice(World *world) {
    world->senses.speech_ends = world->speech.ends;
    for (int i = 0; i < world->pet_count; i++) {
        pet_notice(&world->pets[i], &world->senses);
    }
}

void world_notice(World *world) {
    read_sessions(world);
    notice(world);
}

void world_set_desk(World *world, const Desk *desk) {
    Desk before = world->desk;
    world->desk = *desk;
    for (int i = 0; i < world->pet_count; i++) {
        pet_desk_changed(&world->pets[i], &before, &world->senses);
    }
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

void world_agent_event(World *world, const AgentEvent *event) {
    Bulletin bulletin = sessions_apply(&world->sessions, event, world->senses.now);
    News news = bulletin.news;
    if (bulletin.has_deed) {
        growth_award(&world->growth, bulletin.deed, bulletin.deed_id, world->today);
    }
    read_sessions(world);
    if (news != NEWS_NONE) {
        world->senses.verified_at = news == NEWS_VERIFIED ? world->senses.now : TIME_LONG_AGO;
    }
    for (int i = 0; i < world->pet_count; i++) {
        mind_hear(&world->pets[i], &bulletin, world->senses.now);
    }
    if (bulletin.has_deed) {
        world_hatch(world);
    }
    if (news >= NEWS_VERIFIED) {
        speak(world, bulletin.words.line, bulletin.words.tone);
        memcpy(world->speech.session, event->session, sizeof world->speech.session);
    }
    /* A request takes the bubble at once, and a session's next turn outdates its result. */
    bool is_outdated = news == NEWS_STARTED && world->speech.tone != TONE_QUIET &&
                       strcmp(world->speech.session, event->session) == 0;
    if (news == NEWS_NEEDS_YOU || is_outdated) {
        world->speech.ends = TIME_LONG_AGO;
    }
    notice(world);
}

void world_say(World *world, const char *text) {
    speak(world, text, TONE_QUIET);
    react(world, REACTION_SPOKE);
    notice(world);
}

const char *world_bubble(const World *world, Tone *tone) {
    if (world->senses.now < world->speech.ends) {
        *tone = world->speech.tone;
        return world->speech.text;
    }
    *tone = world->status.tone;
    return *tone == TONE_ATTENTION ? world->status.line : NULL;
}

bool world_shows_label(const World *world, const Pet *pet) {
    return world->senses.now >= label_shows_at(pet) && !pet->grip.is_held && !pet->is_waiting &&
           pet->particles.count == 0;
}
