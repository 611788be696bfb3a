#include "core/stimulus.h"

#include "core/sling.h"

static void note_terminal(World *world, const Stimulus *stimulus) {
    Session *session = sessions_find(&world->sessions, stimulus->session);
    if (session) {
        session->window = stimulus->window;
        session->window_owner = stimulus->window_owner;
        session->seeks_window = false;
        world_notice(world);
    }
}

static void carry_session(Sessions *sessions, const Stimulus *stimulus) {
    if (stimulus->has_departed && sessions->departed_count < SESSIONS_MAX_DEPARTED) {
        sessions->departed[sessions->departed_count++] = *stimulus->carried;
    } else if (!stimulus->has_departed && sessions->count < SESSIONS_MAX) {
        sessions->list[sessions->count++] = *stimulus->carried;
    }
}

static void add_pet(World *world, const Stimulus *stimulus) {
    if (stimulus->slot < 0 || world_pet(world, stimulus->slot)) {
        return;
    }
    if (stimulus->kind == STIMULUS_LEND_PET) {
        world_lend_pet(world, stimulus->slot, *stimulus->traits, stimulus->session);
    } else {
        world_add_pet_at(world, stimulus->slot, *stimulus->traits, stimulus->place);
    }
}

static void take_for_pet(World *world, Pet *pet, const Stimulus *stimulus) {
    const Senses *senses = &world->senses;
    switch (stimulus->kind) {
    case STIMULUS_REMOVE_PET:
        world_remove_pet(world, pet->slot);
        break;
    case STIMULUS_TRAITS:
        pet->traits = *stimulus->traits;
        break;
    case STIMULUS_ARRIVE:
        pet_arrive(pet, stimulus->place, senses);
        break;
    case STIMULUS_HOME_SAVED:
        pet->is_rehomed = false;
        break;
    case STIMULUS_HOVER:
        world_pointer_hovers(world, pet, stimulus->is_on);
        break;
    case STIMULUS_PRESS:
        world_press(world, pet, stimulus->point);
        break;
    case STIMULUS_AIM:
        sling_begin(pet);
        break;
    case STIMULUS_CANCEL_AIM:
        sling_cancel(pet, senses);
        break;
    case STIMULUS_PLACE:
        pet_place(pet, stimulus->point, senses);
        break;
    case STIMULUS_RECALL:
        pet_recall(pet, stimulus->point, senses);
        break;
    case STIMULUS_WAIT:
        pet_set_waiting(pet, stimulus->is_on);
        break;
    case STIMULUS_FEED:
        pet_feed(pet, stimulus->food, senses);
        break;
    case STIMULUS_TRICK:
        pet_perform(pet, stimulus->trick, senses);
        break;
    case STIMULUS_EAT_FILE:
        pet_eat_file(pet, senses);
        break;
    case STIMULUS_SETTLE:
        pet_settle_here(pet);
        break;
    case STIMULUS_PHRASE:
        voice_phrase(world, pet, stimulus->topic, (Facts){{[FACT_FILE] = stimulus->file}},
                     stimulus->text);
        break;
    default:
        break;
    }
}

void world_take(World *world, const Stimulus *stimulus) {
    switch (stimulus->kind) {
    case STIMULUS_START:
        world->selected_slot = stimulus->slot;
        world_init(world, stimulus->desk, stimulus->seed, stimulus->time);
        break;
    case STIMULUS_TIME:
        world_advance(world, stimulus->time);
        break;
    case STIMULUS_NOTICE:
        world_notice(world);
        break;
    case STIMULUS_DESK:
        world_set_desk(world, stimulus->desk);
        break;
    case STIMULUS_ISLAND:
        world_set_island(world, stimulus->box);
        break;
    case STIMULUS_FORBID_CROSSING:
        world_forbid_crossing(world);
        break;
    case STIMULUS_COLLISIONS:
        world_set_collisions(world, stimulus->is_on);
        break;
    case STIMULUS_REDUCE_MOTION:
        world->reduces_motion = stimulus->is_on;
        break;
    case STIMULUS_LENDING:
        world->lends_pets = stimulus->is_on;
        break;
    case STIMULUS_HIDE:
        world_set_hidden(world, stimulus->is_on);
        break;
    case STIMULUS_SELECT:
        world->selected_slot = stimulus->slot;
        break;
    case STIMULUS_GROWTH:
        world_set_growth(world, stimulus->growth);
        break;
    case STIMULUS_HATCH:
        world_hatch(world);
        break;
    case STIMULUS_ACT:
        world->senses.act = stimulus->act;
        break;
    case STIMULUS_POINTER:
        world_pointer_moved(world, stimulus->point);
        break;
    case STIMULUS_RELEASE:
        world_release(world, stimulus->point);
        break;
    case STIMULUS_TYPED:
        world_typed(world);
        break;
    case STIMULUS_ACTIVE:
        world_user_active(world);
        break;
    case STIMULUS_SAY:
        world_say(world, stimulus->slot, stimulus->text);
        break;
    case STIMULUS_HUSH:
        world->speech.ends = TIME_LONG_AGO;
        break;
    case STIMULUS_RELAY:
        world->voice.is_relayed = stimulus->is_on;
        break;
    case STIMULUS_QUIET:
        voice_keep_quiet(world, stimulus->minutes);
        break;
    case STIMULUS_CARRY_QUIET:
        world->quiet = *stimulus->quiet;
        break;
    case STIMULUS_EVENT:
        world->today = stimulus->today;
        world_agent_event(world, stimulus->event);
        break;
    case STIMULUS_SEEN:
        sessions_mark_seen(&world->sessions, stimulus->session);
        break;
    case STIMULUS_TERMINAL:
        note_terminal(world, stimulus);
        break;
    case STIMULUS_CARRY_SESSION:
        carry_session(&world->sessions, stimulus);
        break;
    case STIMULUS_ADD_PET:
    case STIMULUS_LEND_PET:
        add_pet(world, stimulus);
        break;
    default:
        if (world_pet(world, stimulus->slot)) {
            take_for_pet(world, world_pet(world, stimulus->slot), stimulus);
        }
    }
}
