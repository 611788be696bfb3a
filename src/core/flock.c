/* The part of the world that keeps its list of pets, and chooses the lead. */
#include "core/flock.h"

#include <string.h>

static int rank_as_lead(const World *world, const Pet *pet) {
    return pet->loan.session ? -1 : 2 * pet_is_visible(pet) + (pet->slot == world->selected_slot);
}

void flock_choose_lead(World *world) {
    int best = -1;
    world_lead(world)->is_lead = false;
    world->lead = WORLD_MAX_PETS;
    FOR_EACH_PET (pet, world) {
        int rank = rank_as_lead(world, pet);
        world->lead = rank > best ? (int)(pet - world->pets) : world->lead;
        best = rank > best ? rank : best;
    }
    world_lead(world)->is_lead = true;
}

Pet *world_lead(const World *world) {
    return (Pet *)(world->lead < world->pet_count ? &world->pets[world->lead] : &world->nobody);
}

Pet *world_pet(const World *world, int slot) {
    FOR_EACH_PET (pet, world) {
        if (pet->slot == slot) {
            return pet;
        }
    }
    return NULL;
}

Pet *world_add_pet_at(World *world, int slot, PetTraits traits, const Place *place) {
    world_lead(world)->is_lead = false;
    Pet *pet = world->pets + world->pet_count++;
    for (; pet > world->pets && pet[-1].slot > slot; pet--) {
        pet[0] = pet[-1];
    }
    pet_init(pet, slot, traits, random_next(&world->random), &world->senses);
    pet->is_hidden = world->is_hidden;
    pet_arrive(pet, place, &world->senses);
    flock_choose_lead(world);
    return pet;
}

Pet *world_add_pet(World *world, int slot, PetTraits traits) {
    return world_add_pet_at(world, slot, traits, NULL);
}

void world_remove_pet(World *world, int slot) {
    Pet *pet = world_pet(world, slot);
    if (pet) {
        world_lead(world)->is_lead = false;
        world->pet_count--;
        memmove(pet, pet + 1, sizeof *pet * (size_t)(world->pets + world->pet_count - pet));
        flock_choose_lead(world);
    }
}

Pet *world_lend_pet(World *world, int slot, PetTraits traits, uint64_t session) {
    Pet *pet = world_add_pet(world, slot, traits);
    pet->loan = (Loan){session, .told.verified_at = TIME_LONG_AGO};
    flock_choose_lead(world);
    return pet;
}

const Session *world_borrower(const World *world, const Pet *pet) {
    const Sessions *sessions = &world->sessions;
    const Session *session = pet->loan.session ? sessions_find(sessions, pet->loan.session) : NULL;
    return session && session >= sessions->list && session < sessions->list + sessions->count
               ? session
               : NULL;
}

Pet *world_bird_of(const World *world, uint64_t session) {
    FOR_EACH_PET (pet, world) {
        if (pet->loan.session == session && !pet->loan.is_leaving) {
            return pet;
        }
    }
    return NULL;
}

void flock_read_sessions(World *world) {
    FOR_EACH_PET (pet, world) {
        if (pet->loan.session) {
            bool goes_on = world->lends_pets && !pet->loan.is_leaving;
            loan_read_session(&pet->loan, goes_on ? world_borrower(world, pet) : NULL,
                              world->senses.now);
        }
    }
}

void flock_see_off(World *world) {
    for (int i = world->pet_count - 1; i >= 0; i--) {
        if (world->pets[i].loan.is_over && loan_has_left(&world->pets[i])) {
            world_remove_pet(world, world->pets[i].slot);
        }
    }
}

bool world_is_out_of_sight(const World *world) {
    FOR_EACH_PET (pet, world) {
        if (!pet->is_hidden && !pet->is_covered) {
            return false;
        }
    }
    return true;
}

bool world_has_open_menu(const World *world) {
    FOR_EACH_PET (pet, world) {
        if (pet->is_waiting) {
            return true;
        }
    }
    return false;
}

bool world_shows_island(const World *world, bool hides_in_fullscreen) {
    const Desk *desk = &world->desk;
    return !world->is_hidden && desk->screen_count > 0 &&
           !(hides_in_fullscreen && desk_is_fullscreen(desk, desk->screens));
}

void world_set_hidden(World *world, bool is_hidden) {
    world->is_hidden = is_hidden;
    FOR_EACH_PET (pet, world) {
        pet_set_hidden(pet, is_hidden, &world->senses);
    }
}
