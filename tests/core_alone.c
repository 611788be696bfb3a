/* The smallest host that the core can have. scripts/check-windows links it for Windows. */
#include "core/world.h"

int main(void) {
    static World world;
    static Desk desk = {.screens = {{"main", {0, 0, 1920, 1080}, {0, 0, 1920, 1080}, 1}}, 1};
    world_init(&world, &desk, 1, 0);
    const Pet *pet = world_add_pet(&world, 0, (PetTraits){96});
    world_advance(&world, SECONDS(10));
    return !pet_is_visible(pet);
}
