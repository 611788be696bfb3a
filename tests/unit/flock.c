#include "flock.h"

const PetTraits STILL = {.size = 96};
const PetTraits ROAMING = {.size = 96, .wanders = true, .roams = true};
const Box ISLAND = {760, 500, 1160, 544};

Pet *flock_add(Stage *stage, PetTraits traits, float x, float y) {
    Pet *pet = world_add_pet(&stage->world, stage->world.pet_count, traits);
    pet_place(pet, (Point){x, y}, &stage->world.senses);
    world_notice(&stage->world);
    return pet;
}

void flock_change(Stage *stage, Pet *pet, PetTraits traits) {
    pet->traits = traits;
    stage_report(stage);
}

void flock_hurl(Stage *stage, Pet *pet, float x, float y) {
    body_throw(&pet->body, &pet->terrain, (Point){x, y});
    world_notice(&stage->world);
}

int flock_count_moving(const Stage *stage) {
    int count = 0;
    for (int i = 0; i < stage->world.pet_count; i++) {
        const Pet *pet = &stage->world.pets[i];
        count += pet_is_visible(pet) && pet->body.motion != MOTION_RESTING;
    }
    return count;
}

void flock_settle(Stage *stage, int seconds) {
    for (int steps = 0; flock_count_moving(stage) > 0 || stage->world.crowd.is_stirred; steps++) {
        g_assert_cmpint(steps, <, 120 * seconds);
        stage_step(stage);
    }
}

Shape shape_of(const Pet *pet) {
    return pet_shape(pet, pet->body.feet);
}

float gap_between(const Pet *pet, const Pet *other) {
    return shape_gap(shape_of(pet), shape_of(other)).width;
}

void assert_tidy(const Stage *stage) {
    const World *world = &stage->world;
    FOR_EACH_PET (pet, world) {
        Point feet = pet->body.feet;
        bool is_borne = terrain_ground(&pet->terrain, feet)->y - feet.y < 0.5F ||
                        pet->traits.physics == PHYSICS_FLOAT;
        if (box_width(world->crowd.island) > 0 && !pet->traits.is_locked) {
            Shape island = shape_of_capsule(world->crowd.island);
            g_assert_false(shapes_are_tangled(shape_of(pet), island));
            is_borne |= shape_gap(shape_of(pet), island).width < 1;
        }
        FOR_EACH_PET (other, world) {
            if (other != pet && !(pet->traits.is_locked && other->traits.is_locked)) {
                g_assert_false(shapes_are_tangled(shape_of(pet), shape_of(other)));
            }
            is_borne |= other->body.feet.y > feet.y && gap_between(pet, other) < 1;
        }
        g_assert_true(is_borne || pet->body.perch.kind == PERCH_ISLAND);
    }
}

void flock_wait(Stage *stage, int seconds) {
    for (int i = 0; i < seconds; i++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
    }
}

void flock_fill(Stage *stage, PetTraits traits, int count) {
    flock_change(stage, stage->pet, traits);
    while (stage->world.pet_count < count) {
        world_add_pet(&stage->world, stage->world.pet_count, traits);
        world_notice(&stage->world);
    }
}
