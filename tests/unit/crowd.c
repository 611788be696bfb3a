/* Pets among other pets and the island. */
#include "core/room.h"
#include "core/seat.h"
#include "core/solids.h"
#include "stage.h"

#define FLOCK_SEEDS 60

static const PetTraits STILL = {.size = 96};
static const PetTraits ROAMING = {.size = 96, .wanders = true, .roams = true};
static const Box ISLAND = {760, 500, 1160, 544};

static Pet *add(Stage *stage, PetTraits traits, float x, float y) {
    Pet *pet = world_add_pet(&stage->world, stage->world.pet_count, traits);
    pet_place(pet, (Point){x, y}, &stage->world.senses);
    world_notice(&stage->world);
    return pet;
}

static void change(Stage *stage, Pet *pet, PetTraits traits) {
    pet->traits = traits;
    stage_report(stage);
}

static void hurl(Stage *stage, Pet *pet, float x, float y) {
    body_throw(&pet->body, &pet->terrain, (Point){x, y});
    world_notice(&stage->world);
}

static int count_moving(const Stage *stage) {
    int count = 0;
    for (int i = 0; i < stage->world.pet_count; i++) {
        const Pet *pet = &stage->world.pets[i];
        count += pet_is_visible(pet) && pet->body.motion != MOTION_RESTING;
    }
    return count;
}

static void settle_within(Stage *stage, int seconds) {
    for (int steps = 0; count_moving(stage) > 0 || stage->world.crowd.is_stirred; steps++) {
        g_assert_cmpint(steps, <, 120 * seconds);
        stage_step(stage);
    }
}

static Shape shape_of(const Pet *pet) {
    return pet_shape(pet, pet->body.feet);
}

static float gap_between(const Pet *pet, const Pet *other) {
    return shape_gap(shape_of(pet), shape_of(other)).width;
}

/* None is inside another, and each is on a ledge or on something lower. */
static void assert_tidy(const Stage *stage) {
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

/* Keeps the user present, so that nobody naps. */
static void pass_time(Stage *stage, int seconds) {
    for (int i = 0; i < seconds; i++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
    }
}

static void add_flock(Stage *stage, PetTraits traits, int count) {
    change(stage, stage->pet, traits);
    while (stage->world.pet_count < count) {
        world_add_pet(&stage->world, stage->world.pet_count, traits);
        world_notice(&stage->world);
    }
}

static void test_throw(Stage *stage) {
    Pet *thrown = add(stage, STILL, 800, FLOOR);
    hurl(stage, thrown, 1800, -60);
    while (stage->body->motion == MOTION_RESTING) {
        g_assert_cmpint(thrown->body.motion, !=, MOTION_RESTING);
        stage_step(stage);
    }
    g_assert_cmpfloat(stage->body->velocity.x, >, 1000);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_SURPRISED);
    settle_within(stage, 10);
    assert_tidy(stage);
}

static void test_tunnelling(Stage *stage) {
    change(stage, stage->pet, (PetTraits){32, .physics = PHYSICS_FLOAT, .is_locked = true});
    stage_place(stage, 960, 500);
    Pet *bullet = add(stage, (PetTraits){32, .physics = PHYSICS_FLOAT}, 0, 0);
    for (int x = 800; x < 840; x++) {
        pet_place(bullet, (Point){(float)x, 500}, &stage->world.senses);
        body_fall(&bullet->body, (Point){4800, 0});
        world_notice(&stage->world);
        stage_wait(stage, 0.1F);
        g_assert_cmpfloat(bullet->body.feet.x, <, 960);
        g_assert_cmpfloat(bullet->body.velocity.x, <, -2000);
        g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    }
}

static void test_nudge(Stage *stage) {
    Pet *slider = add(stage, (PetTraits){96, .physics = PHYSICS_BOUNCY}, 865, FLOOR);
    slider->body.motion = MOTION_SKIDDING;
    slider->body.velocity.x = 75;
    settle_within(stage, 2);
    assert_between(gap_between(slider, stage->pet), -0.1, 0.1);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
}

static void test_held(Stage *stage) {
    stage_grab(stage);
    Pet *thrown = add(stage, STILL, 800, FLOOR);
    hurl(stage, thrown, 1800, -60);
    stage_wait(stage, 0.2F);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    g_assert_cmpfloat(thrown->body.velocity.x, <, 0);
}

static void test_shove(Stage *stage) {
    Pet *first = add(stage, STILL, 1060, FLOOR);
    Pet *second = add(stage, STILL, 1160, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){60, 0}, 3);
    assert_between(gap_between(first, stage->pet), -1, 3);
    assert_between(gap_between(second, first), -1, 3);
    g_assert_cmpint(first->mind.mood, ==, MOOD_IDLE);
}

static void test_bat(Stage *stage) {
    Pet *other = add(stage, STILL, 1260, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){1500, 0}, 0.16F);
    g_assert_cmpfloat(other->body.velocity.x, >, 1500);
}

static void test_let_go_inside(Stage *stage) {
    add(stage, (PetTraits){96, .is_locked = true}, 1060, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){100, 20}, 1);
    stage_wait(stage, 2);
    stage_release(stage);
    settle_within(stage, 5);
    assert_tidy(stage);
}

static void test_unseen(Stage *stage) {
    pet_set_hidden(stage->pet, true, &stage->world.senses);
    Pet *other = add(stage, STILL, 960, 800);
    settle_within(stage, 5);
    g_assert_cmpfloat(other->body.feet.y, ==, FLOOR);
    pet_set_hidden(stage->pet, false, &stage->world.senses);
    world_notice(&stage->world);
    settle_within(stage, 5);
    assert_tidy(stage);
}

static void test_other_screen(Stage *stage) {
    Box beside = {1920, 0, 3840, FLOOR};
    stage->desk.screens[stage->desk.screen_count++] = (Screen){"side", beside, beside, 1};
    stage_report(stage);
    Pet *other = add(stage, STILL, 1921, FLOOR);
    float x = other->body.feet.x;
    hurl(stage, stage->pet, 3600, -300);
    settle_within(stage, 10);
    g_assert_cmpfloat(other->body.feet.x, ==, x);
    g_assert_cmpfloat(x, >, 1920);
}

static Pet *add_rider(Stage *stage) {
    Pet *rider = add(stage, STILL, stage->body->feet.x, stage->body->feet.y - 150);
    settle_within(stage, 5);
    g_assert_true(perch_equals(rider->body.perch, (Perch){PERCH_PET, 0}));
    return rider;
}

static void test_support(Stage *stage) {
    Pet *rider = add_rider(stage);
    g_assert_cmpint(stage->pet->mind.reactions_had[REACTION_CRASHED], ==, 0);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    stage_place(stage, 300, FLOOR);
    g_assert_cmpint(rider->body.motion, ==, MOTION_FALLING);
    settle_within(stage, 5);
    g_assert_cmpint(rider->body.perch.kind, ==, PERCH_FLOOR);
}

static void test_closed(Stage *stage) {
    add_rider(stage);
    world_remove_pet(&stage->world, 0);
    world_notice(&stage->world);
    g_assert_cmpint(world_pet(&stage->world, 1)->body.motion, ==, MOTION_FALLING);
}

static void test_ride(Stage *stage) {
    DeskWindow *window = stage_open(stage, 1, (Box){600, 600, 1200, 900});
    stage_place(stage, 900, 600);
    Pet *rider = add_rider(stage);
    Point from = rider->body.feet;
    for (int i = 0; i < 5; i++) {
        stage_shift(stage, window, 60, -20);
        stage_step(stage);
        g_assert_cmpint(count_moving(stage), ==, 0);
    }
    assert_between(point_distance(rider->body.feet, point_add(from, (Point){300, -100})), 0, 0.1);
}

static void test_switch(Stage *stage) {
    Pet *rider = add_rider(stage);
    world_set_collisions(&stage->world, false);
    g_assert_cmpint(rider->body.motion, ==, MOTION_FALLING);
    settle_within(stage, 5);
    g_assert_cmpfloat(gap_between(rider, stage->pet), <, -40);
    world_set_collisions(&stage->world, true);
    settle_within(stage, 5);
    assert_tidy(stage);
}

static void test_float(Stage *stage) {
    PetTraits floating = {96, .physics = PHYSICS_FLOAT};
    Pet *first = add(stage, floating, 500, 500);
    Pet *second = add(stage, floating, 490, 500);
    settle_within(stage, 5);
    assert_tidy(stage);
    g_assert_cmpint(second->body.perch.kind, ==, PERCH_AIR);
    Point from = first->body.feet;
    stage_place(stage, from.x, from.y + 150);
    hurl(stage, stage->pet, 0, -1500);
    settle_within(stage, 10);
    g_assert_cmpfloat(point_distance(first->body.feet, from), >, 200);
    g_assert_cmpint(first->body.perch.kind, ==, PERCH_AIR);
}

static void test_island_bounce(Stage *stage) {
    world_set_island(&stage->world, ISLAND);
    change(stage, stage->pet, (PetTraits){96, .physics = PHYSICS_FLOAT});
    stage_place(stage, 960, 700);
    hurl(stage, stage->pet, 0, -3000);
    float speed = 0;
    /* It comes to meet the pet, and grows. */
    for (Box box = ISLAND; stage->body->velocity.y < 0; box.bottom += 4) {
        speed = -stage->body->velocity.y;
        world_set_island(&stage->world, box);
        stage_step(stage);
    }
    assert_between(stage->body->velocity.y / speed, 0.79, 0.82);
}

static void test_island_moved(Stage *stage) {
    world_set_island(&stage->world, ISLAND);
    stage_place(stage, 960, 400);
    settle_within(stage, 5);
    g_assert_cmpint(stage->body->perch.kind, ==, PERCH_ISLAND);
    Pet *other = add(stage, STILL, 960, FLOOR);
    Box box = ISLAND;
    while (box.bottom < FLOOR - 40) {
        box = (Box){box.left, box.top + 40, box.right, box.bottom + 40};
        world_set_island(&stage->world, box);
        stage_step(stage);
        g_assert_cmpfloat(stage->body->feet.y, ==, box.top);
        g_assert_cmpint(other->body.motion, !=, MOTION_FALLING);
    }
    settle_within(stage, 5);
    assert_tidy(stage);
}

static void test_seat(Stage *stage) {
    stage->desk.slots[stage->desk.slot_count++] = (DeskSlot){SEAT_SLOT_ID, {796, 540}};
    world_set_island(&stage->world, ISLAND);
    stage_report(stage);
    PetTraits stays = {96, .work_place = WORK_WHERE_IT_STANDS};
    Pet *other = add(stage, stays, 960, FLOOR - 150);
    settle_within(stage, 5);
    stage_event(stage, EVENT_WORKING, false);
    stage_wait(stage, 3);
    g_assert_true(seat_holds(stage->pet));
    pet_place(other, (Point){600, 540}, &stage->world.senses);
    hurl(stage, other, 2500, 0);
    settle_within(stage, 10);
    g_assert_cmpfloat(point_distance(stage->body->feet, (Point){796, 540}), ==, 0);
}

static void test_pile(Stage *stage) {
    add_flock(stage, (PetTraits){96, .roams = true}, WORLD_MAX_PETS);
    settle_within(stage, 20);
    assert_tidy(stage);
    pass_time(stage, 5);
    int busy = 0;
    for (int i = 0; i < WORLD_MAX_PETS; i++) {
        const Pet *pet = &stage->world.pets[i];
        busy += pet_is_busy(pet);
        g_assert_cmpfloat(pet->body.feet.y, >, FLOOR - 8 * 96);
    }
    g_assert_cmpint(busy, ==, 0);
    stage_wait(stage, 300);
    g_assert_cmpint(world_next_wake(&stage->world), ==, TIME_NEVER);
}

static void test_reduced_motion(Stage *stage) {
    add_flock(stage, (PetTraits){96, .roams = true, .reduces_motion = true}, 60);
    g_assert_cmpint(count_moving(stage), ==, 0);
    settle_within(stage, 1);
    assert_tidy(stage);
}

static void test_overfull(Stage *stage) {
    add_flock(stage, (PetTraits){320, .roams = true}, WORLD_MAX_PETS);
    settle_within(stage, 30);
}

static void test_strolling(Stage *stage) {
    add_flock(stage, ROAMING, 100);
    pass_time(stage, 20);
    int journeys = 0;
    int crashes = 0;
    int moving = 0;
    FOR_EACH_PET (pet, &stage->world) {
        crashes -= pet->mind.reactions_had[REACTION_CRASHED];
    }
    for (int second = 0; second < 300; second++) {
        Point from[100];
        for (int i = 0; i < 100; i++) {
            from[i] = room_claimed_by(&stage->world.pets[i]);
        }
        pass_time(stage, 1);
        moving += count_moving(stage);
        for (int i = 0; i < 100; i++) {
            journeys += point_distance(from[i], room_claimed_by(&stage->world.pets[i])) > 48;
        }
    }
    FOR_EACH_PET (pet, &stage->world) {
        crashes += pet->mind.reactions_had[REACTION_CRASHED];
    }
    g_test_message("%d journeys, %.1f pets on the move", journeys, moving / 300.0);
    g_assert_cmpint(journeys, >, 150);
    g_assert_cmpint(moving, <, 300 * 10);
    g_assert_cmpint(crashes, ==, 0);
}

static void test_full_window(Stage *stage) {
    add_flock(stage, ROAMING, 10);
    pass_time(stage, 15);
    stage_open(stage, 1, (Box){700, 500, 1200, 800})->is_focused = true;
    stage_report(stage);
    for (int i = 0; i < 60; i++) {
        world_typed(&stage->world);
        stage_wait(stage, 0.25F);
    }
    int watching = 0;
    for (int i = 0; i < 10; i++) {
        watching += stage->world.pets[i].body.perch.kind == PERCH_WINDOW;
    }
    g_assert_cmpint(count_moving(stage), ==, 0);
    assert_between(watching, 4, 6);
    assert_tidy(stage);
}

static void test_out_of_the_way(Stage *stage) {
    add_flock(stage, (PetTraits){96, .roams = true}, 8);
    pass_time(stage, 15);
    stage_open(stage, 1, (Box){0, 0, 1920, FLOOR});
    settle_within(stage, 30);
    assert_tidy(stage);
    FOR_EACH_PET (pet, &stage->world) {
        g_assert_cmpfloat(fabsf(pet->body.feet.x - 960), >, 960 - 3 * 96);
    }
    add_flock(stage, (PetTraits){96, .roams = true}, 100);
    settle_within(stage, 60);
    pass_time(stage, 30);
    g_assert_cmpint(count_moving(stage), ==, 0);
}

static void test_buried(Stage *stage) {
    add_flock(stage, (PetTraits){96, .roams = true, .work_place = WORK_ON_TERMINAL}, 80);
    pass_time(stage, 25);
    g_assert_true(stage->pet->berth.is_burdened);
    stage_open(stage, 1, (Box){300, 200, 800, 500});
    stage_event(stage, EVENT_WORKING, false);
    stage->world.senses.agent_window = 1;
    stage_wait(stage, 5);
    g_assert_cmpint(stage->body->perch.kind, ==, PERCH_WINDOW);
    settle_within(stage, 20);
    assert_tidy(stage);
}

static void test_way_barred(Stage *stage) {
    stage->pet->company.greets_from = TIME_NEVER;
    add(stage, (PetTraits){96, .is_locked = true}, 1100, FLOOR);
    world_set_island(&stage->world, ISLAND);
    stage_open(stage, 1, (Box){800, 300, 1100, 400});
    const Spot goals[] = {{{PERCH_FLOOR}, {1300, FLOOR}}, {{PERCH_WINDOW, 1}, {1000, 300}}};
    for (int i = 0; i < LENGTH_OF(goals); i++) {
        body_travel(stage->body, &stage->pet->terrain, goals[i], 1);
        for (int steps = 0; stage->body->motion != MOTION_RESTING; steps++) {
            g_assert_cmpint(steps, <, 120 * 8);
            stage_step(stage);
            assert_between(stage->pet->berth.slips_by, 0, i);
        }
        g_assert_cmpfloat(point_distance(stage->body->feet, goals[i].point), ==, 0);
    }
}

static void test_meal_barred(Stage *stage) {
    stage->body->facing = 1;
    add(stage, STILL, 1090, FLOOR);
    pet_feed(stage->pet, FOOD_SEED, &stage->world.senses);
    world_notice(&stage->world);
    stage_wait(stage, 5);
    g_assert_cmpint(stage->pet->mind.reactions_had[REACTION_FED], ==, 1);
}

static void walk_to(Stage *stage, float x) {
    body_walk(stage->body, x, 1);
    settle_within(stage, 10);
}

static void test_greeting(Stage *stage) {
    stage->body->facing = 1;
    Pet *other = add(stage, STILL, 1200, FLOOR);
    other->body.facing = 1;
    walk_to(stage, 1300);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_GREETING);
    g_assert_cmpint(other->mind.mood, ==, MOOD_GREETING);
    g_assert_cmpfloat(other->body.facing, ==, -1);
    stage_event(stage, EVENT_WORKING, false);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_THINKING);
    stage_event(stage, EVENT_ENDED, false);
    walk_to(stage, 900);
    walk_to(stage, 1100);
    g_assert_cmpint(other->mind.reactions_had[REACTION_MET], ==, 1);
}

static void test_stepping_aside(Stage *stage) {
    Pet *other = add(stage, ROAMING, 1200, FLOOR);
    other->company.greets_from = TIME_NEVER;
    stage_wait(stage, 7);
    walk_to(stage, 1200);
    g_assert_cmpfloat(stage->body->feet.x, ==, 1200);
    assert_between(gap_between(other, stage->pet), 0, 20);

    float x = other->body.feet.x;
    change(stage, other, STILL);
    walk_to(stage, x);
    g_assert_cmpfloat(other->body.feet.x, ==, x);
    assert_tidy(stage);
}

static void test_napping(Stage *stage) {
    Pet *friend = add(stage, ROAMING, 300, FLOOR);
    Pet *loner = add(stage, STILL, 1800, FLOOR);
    stage_wait(stage, 200);
    g_assert_cmpstr(pet_motion_name(friend), ==, "napping");
    assert_between(fminf(gap_between(friend, stage->pet), gap_between(friend, loner)), -1, 1);
    g_assert_cmpfloat(loner->body.feet.x, ==, 1800);
}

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
        change(stage, stage->pet, (PetTraits){96, .physics = PHYSICS_FLOAT});
        while (stage->world.pet_count < 25) {
            add(stage, (PetTraits){random_between(&random, 32, 200), .physics = PHYSICS_FLOAT},
                random_between(&random, 0, 1920), random_between(&random, 0, FLOOR));
        }
        settle_within(stage, 10);
        for (int i = 0; i < 25; i += 2) {
            hurl(stage, &stage->world.pets[i], random_between(&random, -4800, 4800),
                 random_between(&random, -4800, 4800));
        }
        while (count_moving(stage) > 0) {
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
        hurl(stage, pet, way.x * 4800, way.y * 4800);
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
        add(stage, traits, random_between(&random, 0, 1920), random_between(&random, 0, FLOOR));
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
        settle_within(stage, 40);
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

static void test_lands_on_one_that_floats(Stage *stage) {
    add(stage, (PetTraits){.size = 96, .physics = PHYSICS_FLOAT}, 400, 500);
    Pet *pet = add(stage, ROAMING, 400, 380);
    stage_wait(stage, 5);
    g_assert_cmpint(pet->body.perch.kind, ==, PERCH_PET);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/bump/a-throw-sends-the-other-off", test_throw);
    stage_test("/bump/the-smallest-and-fastest-do-not-tunnel-or-move-a-locked-pet",
               test_tunnelling);
    stage_test("/bump/a-nudge-only-blocks", test_nudge);
    stage_test("/bump/a-held-pet-is-immovable", test_held);
    stage_test("/bump/a-slow-drag-shoves-a-row", test_shove);
    stage_test("/bump/a-fast-drag-bats", test_bat);
    stage_test("/bump/one-let-go-inside-a-locked-pet-hops-out", test_let_go_inside);
    stage_test("/bump/a-hidden-pet-meets-nobody", test_unseen);
    stage_test("/bump/not-across-screens", test_other_screen);
    stage_test("/bump/floating-pets-make-room-and-drift", test_float);
    stage_test("/bump/can-be-switched-off-and-on", test_switch);
    stage_test("/island/gives-back-no-more-while-it-grows", test_island_bounce);
    stage_test("/island/carries-its-rider-and-throws-nobody", test_island_moved);
    stage_test("/island/its-seat-is-reached-and-kept", test_seat);
    stage_test("/pile/a-rider-falls-when-its-bearer-goes", test_support);
    stage_test("/pile/a-rider-falls-when-its-bearer-is-closed", test_closed);
    stage_test("/pile/rides-a-window", test_ride);
    stage_test("/pile/of-129-comes-to-rest", test_pile);
    stage_test("/pile/forms-at-once-under-reduced-motion", test_reduced_motion);
    stage_test("/pile/rests-though-the-screen-is-too-small", test_overfull);
    stage_test("/errands/a-hundred-keep-strolling-calmly", test_strolling);
    stage_test("/errands/ten-share-out-a-window", test_full_window);
    stage_test("/errands/heap-up-in-the-corners-of-a-full-desk", test_out_of_the_way);
    stage_test("/errands/one-from-the-bottom-reaches-its-terminal", test_buried);
    stage_test("/errands/go-round-what-is-in-the-way", test_way_barred);
    stage_test("/errands/a-barred-meal-is-eaten", test_meal_barred);
    stage_test("/company/greets-now-and-then", test_greeting);
    stage_test("/company/steps-aside-if-it-wanders", test_stepping_aside);
    stage_test("/company/naps-side-by-side", test_napping);
    g_test_add_func("/always/collisions-add-no-energy", test_energy);
    g_test_add_func("/always/any-flock-settles", test_any_flock);
    g_test_add_func("/always/the-same-flock-however-often-it-wakes", test_determinism);
    stage_test("/crowd/one-lands-on-a-pet-that-floats", test_lands_on_one_that_floats);
    return g_test_run();
}
