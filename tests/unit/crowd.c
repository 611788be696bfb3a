/* What holds for any flock, whatever is done to it. */
#include "flock.h"

#define FLOCK_SEEDS 60

static float energy_of(const Stage *stage) {
    float energy = 0;
    for (int i = 0; i < stage->world.pet_count; i++) {
        const Pet *pet = &stage->world.pets[i];
        energy += shape_mass(shape_of(pet)) * point_dot(pet->body.velocity, pet->body.velocity);
    }
    return energy;
}

/* Afloat, nothing but a collision could add any. */
static void test_energy(void) {
    for (uint64_t seed = 0; seed < FLOCK_SEEDS; seed++) {
        g_autofree Stage *stage = stage_new(seed);
        Random random = {seed};
        world_set_island(&stage->world, ISLAND);
        flock_change(stage, stage->pet, (PetTraits){96, .physics = PHYSICS_FLOAT});
        while (stage->world.pet_count < 25) {
            flock_add(stage,
                      (PetTraits){random_between(&random, 32, 200), .physics = PHYSICS_FLOAT},
                      random_between(&random, 0, 1920), random_between(&random, 0, FLOOR));
        }
        flock_settle(stage, 10);
        for (int i = 0; i < 25; i += 2) {
            flock_hurl(stage, &stage->world.pets[i], random_between(&random, -4800, 4800),
                       random_between(&random, -4800, 4800));
        }
        while (flock_count_moving(stage) > 0) {
            float before = energy_of(stage);
            stage_step(stage);
            g_assert_cmpfloat(energy_of(stage), <=, before);
        }
    }
}

static void wait_steps(Stage *stage, int steps, bool sleeps) {
    for (int i = 0; i < (sleeps ? 1 : steps); i++) {
        world_advance(&stage->world, stage->world.senses.now + (sleeps ? steps : 1) * TIME_STEP);
    }
}

static void disturb(Stage *stage, Random *random) {
    World *world = &stage->world;
    Pet *pet = &world->pets[random_below(random, world->pet_count)];
    Point way = {random_between(random, -1, 1), random_between(random, -1, 1)};
    int choice = random_below(random, 6);
    if (choice == 0) {
        stage_shift(stage, &stage->desk.windows[random_below(random, 3)], roundf(way.x * 200),
                    roundf(way.y * 200));
    } else if (choice == 1) {
        Point at = {960 + way.x * 700, 540 + way.y * 450};
        world_set_island(world, (Box){at.x - 200, at.y, at.x + 200, at.y + 44});
    } else if (choice == 2) {
        Point head = box_centre(shape_box(shape_of(pet)));
        world_pointer_moved(world, head);
        world_press(world, pet, head);
        stage_sweep(stage, point_scale(way, 3000), 0.2F);
        stage_release(stage);
    } else if (choice == 3) {
        pet->mind.next_act_at = world->senses.now + TIME_STEP;
    } else {
        flock_hurl(stage, pet, way.x * 4800, way.y * 4800);
    }
}

static Stage *play(uint64_t seed, bool sleeps) {
    Stage *stage = stage_new(seed);
    Random random = {seed};
    for (uint32_t id = 1; id <= 3; id++) {
        Point at = {(float)random_below(&random, 1500), (float)random_below(&random, 900)};
        stage_open(stage, id, (Box){at.x, at.y, at.x + 500, at.y + 300});
    }
    if (seed % 7 == 6) {
        stage_open(stage, 4, (Box){0, 0, 1920, FLOOR});
    }
    int count = 2 + random_below(&random, seed % 4 ? 30 : 100);
    while (stage->world.pet_count < count) {
        int kind = random_below(&random, 10);
        PetTraits traits = {random_between(&random, 32, count < 12 ? 320 : 120),
                            true,
                            .roams = true,
                            .reduces_motion = seed % 10 == 9,
                            .physics = kind < 3 ? (Physics)kind : PHYSICS_FLUTTER,
                            .is_locked = kind == 3};
        flock_add(stage, traits, random_between(&random, 0, 1920),
                  random_between(&random, 0, FLOOR));
    }
    for (int act = 0; act < 25; act++) {
        disturb(stage, &random);
        wait_steps(stage, random_below(&random, 200), sleeps);
    }
    return stage;
}

static void test_any_flock(void) {
    for (uint64_t seed = 0; seed < FLOCK_SEEDS; seed++) {
        g_test_message("seed %d", (int)seed);
        g_autofree Stage *stage = play(seed, true);
        for (int i = 0; i < stage->world.pet_count; i++) {
            stage->world.pets[i].traits.wanders = false;
        }
        flock_settle(stage, 40);
        assert_tidy(stage);
    }
}

static void test_determinism(void) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        g_autofree Stage *stepped = play(seed, false);
        g_autofree Stage *slept = play(seed, true);
        wait_steps(stepped, 120 * 200, false);
        wait_steps(slept, 120 * 200, true);
        for (int i = 0; i < slept->world.pet_count; i++) {
            Point feet = stepped->world.pets[i].body.feet;
            g_assert_cmpfloat(point_distance(feet, slept->world.pets[i].body.feet), ==, 0);
        }
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/always/collisions-add-no-energy", test_energy);
    g_test_add_func("/always/any-flock-settles", test_any_flock);
    g_test_add_func("/always/the-same-flock-however-often-it-wakes", test_determinism);
    return g_test_run();
}
