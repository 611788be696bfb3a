/* Pets that go about their business among others, and keep them company. */
#include "core/room.h"
#include "flock.h"

static void test_strolling(Stage *stage) {
    flock_fill(stage, ROAMING, 100);
    flock_wait(stage, 20);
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
        flock_wait(stage, 1);
        moving += flock_count_moving(stage);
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
    flock_fill(stage, ROAMING, 10);
    flock_wait(stage, 15);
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
    g_assert_cmpint(flock_count_moving(stage), ==, 0);
    assert_between(watching, 4, 6);
    assert_tidy(stage);
}

static void test_out_of_the_way(Stage *stage) {
    flock_fill(stage, (PetTraits){96, .roams = true}, 8);
    flock_wait(stage, 15);
    stage_open(stage, 1, (Box){0, 0, 1920, FLOOR});
    flock_settle(stage, 30);
    assert_tidy(stage);
    FOR_EACH_PET (pet, &stage->world) {
        g_assert_cmpfloat(fabsf(pet->body.feet.x - 960), >, 960 - 3 * 96);
    }
    flock_fill(stage, (PetTraits){96, .roams = true}, 100);
    flock_settle(stage, 60);
    flock_wait(stage, 30);
    g_assert_cmpint(flock_count_moving(stage), ==, 0);
}

static void test_buried(Stage *stage) {
    flock_fill(stage, (PetTraits){96, .roams = true, .work_place = WORK_ON_TERMINAL}, 80);
    flock_wait(stage, 25);
    g_assert_true(stage->pet->berth.is_burdened);
    stage_open(stage, 1, (Box){300, 200, 800, 500});
    stage_event(stage, EVENT_WORKING, false);
    stage->world.senses.agent_window = 1;
    stage_wait(stage, 5);
    g_assert_cmpint(stage->body->perch.kind, ==, PERCH_WINDOW);
    flock_settle(stage, 20);
    assert_tidy(stage);
}

static void test_way_barred(Stage *stage) {
    stage->pet->company.greets_from = TIME_NEVER;
    flock_add(stage, (PetTraits){96, .is_locked = true}, 1100, FLOOR);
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
    flock_add(stage, STILL, 1090, FLOOR);
    pet_feed(stage->pet, FOOD_SEED, &stage->world.senses);
    world_notice(&stage->world);
    stage_wait(stage, 5);
    g_assert_cmpint(stage->pet->mind.reactions_had[REACTION_FED], ==, 1);
}

static void walk_to(Stage *stage, float x) {
    body_walk(stage->body, x, 1);
    flock_settle(stage, 10);
}

static void test_greeting(Stage *stage) {
    stage->body->facing = 1;
    Pet *other = flock_add(stage, STILL, 1200, FLOOR);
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
    Pet *other = flock_add(stage, ROAMING, 1200, FLOOR);
    other->company.greets_from = TIME_NEVER;
    stage_wait(stage, 7);
    walk_to(stage, 1200);
    g_assert_cmpfloat(stage->body->feet.x, ==, 1200);
    assert_between(gap_between(other, stage->pet), 0, 20);

    float x = other->body.feet.x;
    flock_change(stage, other, STILL);
    walk_to(stage, x);
    g_assert_cmpfloat(other->body.feet.x, ==, x);
    assert_tidy(stage);
}

static void test_napping(Stage *stage) {
    Pet *friend = flock_add(stage, ROAMING, 300, FLOOR);
    Pet *loner = flock_add(stage, STILL, 1800, FLOOR);
    stage_wait(stage, 200);
    g_assert_cmpstr(pet_motion_name(friend), ==, "napping");
    assert_between(fminf(gap_between(friend, stage->pet), gap_between(friend, loner)), -1, 1);
    g_assert_cmpfloat(loner->body.feet.x, ==, 1800);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/errands/a-hundred-keep-strolling-calmly", test_strolling);
    stage_test("/errands/ten-share-out-a-window", test_full_window);
    stage_test("/errands/heap-up-in-the-corners-of-a-full-desk", test_out_of_the_way);
    stage_test("/errands/one-from-the-bottom-reaches-its-terminal", test_buried);
    stage_test("/errands/go-round-what-is-in-the-way", test_way_barred);
    stage_test("/errands/a-barred-meal-is-eaten", test_meal_barred);
    stage_test("/company/greets-now-and-then", test_greeting);
    stage_test("/company/steps-aside-if-it-wanders", test_stepping_aside);
    stage_test("/company/naps-side-by-side", test_napping);
    return g_test_run();
}
