/* The part of the world that keeps its list of pets, and chooses the lead. */
#include "core/flock.h"

#include <string.h>

static int rank_as_lead(const World *world, const Pet *pet) {
    return 2 * pet_is_visible(pet) + (pet->slot == world->selected_slot);
}

void flock_choose_lead(World *world) {
    int best = -1;
    world_lead(world)->is_lead = false;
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

bool world_is_out_of_sight(const World *world) {
    return world->is_hidden || world->pet_count == 0 || world_lead(world)->is_covered;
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
