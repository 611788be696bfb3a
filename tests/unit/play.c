#include "core/seat.h"
#include "core/sling.h"
#include "stage.h"

static void give(Stage *stage, Physics physics) {
    stage->pet->traits.physics = physics;
    stage->pet->traits.peeks = true;
    stage_report(stage);
}

static void throw_from(Stage *stage, Point feet, Point velocity) {
    stage_place(stage, feet.x, feet.y);
    body_release(stage->body, &stage->pet->terrain, velocity);
}

static void drag_to(Stage *stage, float x, float y) {
    stage_grab(stage);
    world_pointer_moved(&stage->world, (Point){x, y});
    stage_wait(stage, 2);
}

static void drop_at(Stage *stage, float x, float y) {
    drag_to(stage, x, y);
    stage_release(stage);
    stage_wait(stage, 10);
}

static void offer_seat(Stage *stage) {
    stage->desk.slots[stage->desk.slot_count++] = (DeskSlot){SEAT_SLOT_ID, {960, 70}};
    stage_report(stage);
}

static void assert_rests_at(const Stage *stage, Point feet) {
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    g_assert_cmpfloat(point_distance(stage->body->feet, feet), <, 1);
}

static int count_wakes(Stage *stage) {
    int wakes = 0;
    for (Time end = stage->world.senses.now + SECONDS(60); stage->world.senses.now < end; wakes++) {
        world_advance(&stage->world, world_next_wake(&stage->world));
    }
    return wakes;
}

static void test_no_flapping(Stage *stage) {
    give(stage, PHYSICS_BOUNCY);
    stage_place(stage, 900, 200);
    stage_wait(stage, 1);
    assert_between(stage->body->velocity.y, 1385, 1415);
    g_assert_cmpfloat(stage->body->feet.x, ==, 900);
    g_assert_cmpint(stage->pet->animator.cycle_frame, ==, 0);
}

static void test_restitution(Stage *stage) {
    static const Point WAYS[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    give(stage, PHYSICS_BOUNCY);
    for (int i = 0; i < LENGTH_OF(WAYS); i++) {
        throw_from(stage, (Point){960, 300}, point_scale(WAYS[i], 2400));
        float before = 0;
        float along = 1;
        while (along > 0) {
            before = along;
            stage_step(stage);
            along = stage->body->velocity.x * WAYS[i].x + stage->body->velocity.y * WAYS[i].y;
        }
        assert_between(-along / before, 0.775, 0.785);
    }
}

static void test_friction(Stage *stage) {
    give(stage, PHYSICS_BOUNCY);
    throw_from(stage, (Point){200, FLOOR}, (Point){1000, 0});
    stage_wait(stage, 1);
    assert_between(-logf(stage->body->velocity.x / 1000), 2.45, 2.55);
}

static void test_soft_cap(Stage *stage) {
    static const float CASES[][3] = {
        {2000, 2000, 2000}, {4800, 3900, 4400}, {9000, 4500, 4750}, {1e5F, 4790, 4800}};
    give(stage, PHYSICS_BOUNCY);
    for (int i = 0; i < LENGTH_OF(CASES); i++) {
        throw_from(stage, (Point){960, 500}, (Point){CASES[i][0] * 0.6F, CASES[i][0] * -0.8F});
        assert_between(point_length(stage->body->velocity), CASES[i][1], CASES[i][2]);
    }
}

static void test_comes_to_rest(Stage *stage) {
    Random random = {7};
    stage_open(stage, 1, (Box){600, 500, 1200, 900});
    give(stage, PHYSICS_BOUNCY);
    for (int i = 0; i < 200; i++) {
        throw_from(
            stage, (Point){random_between(&random, 0, 1920), random_between(&random, 0, 1080)},
            (Point){random_between(&random, -9e3F, 9e3F), random_between(&random, -9e3F, 9e3F)});
        g_assert_cmpfloat(stage_settle(stage), <, 20);
    }
}

static void test_float_stays(Stage *stage) {
    stage->pet->traits.wanders = stage->pet->traits.roams = true;
    give(stage, PHYSICS_FLOAT);
    drag_to(stage, 500, 400);
    stage_sweep(stage, (Point){1500, 0}, 0.2F);
    Point put = stage->body->feet;
    stage_release(stage);
    stage_open(stage, 1, (Box){200, put.y + 20, 1500, 900});
    for (int second = 0; second < 600; second++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
        assert_rests_at(stage, put);
    }
}

static void test_float_is_cheap(Stage *stage) {
    int on_floor = count_wakes(stage);
    give(stage, PHYSICS_FLOAT);
    stage_place(stage, 500, 400);
    stage_wait(stage, 7);
    g_assert_cmpint(count_wakes(stage), <=, on_floor * 1.1);
}

static void test_float_comes_back(Stage *stage) {
    give(stage, PHYSICS_FLOAT);
    offer_seat(stage);
    stage_place(stage, 500, 400);
    for (int loses_seat = 0; loses_seat < 2; loses_seat++) {
        stage_event(stage, EVENT_WORKING, false);
        stage_wait(stage, 12);
        g_assert_true(seat_holds(stage->pet));
        stage->desk.slot_count -= loses_seat;
        stage_report(stage);
        stage_event(stage, EVENT_FINISHED, false);
        stage_wait(stage, 20);
        assert_rests_at(stage, (Point){500, 400});
        g_assert_cmpfloat(stage->pet->zoom, ==, 1);
    }
}

static void test_change_at_once(Stage *stage) {
    stage_place(stage, 500, 200);
    stage_wait(stage, 0.5F);
    give(stage, PHYSICS_FLOAT);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, <, 500);
    give(stage, PHYSICS_FLUTTER);
    g_assert_cmpint(stage->body->motion, ==, MOTION_FALLING);
}

static void test_arc_is_true(Stage *stage) {
    stage_open(stage, 1, (Box){1000, 800, 1500, 900});
    for (Physics physics = 0; physics <= PHYSICS_FLOAT; physics++) {
        give(stage, physics);
        drag_to(stage, 1200, 400);
        Point anchor = stage->body->feet;
        sling_begin(stage->pet);
        stage_sweep(stage, (Point){physics ? -250 : -100, 60}, 1);
        g_assert_cmpfloat(point_distance(stage->body->feet, anchor), ==, 0);
        Aim aim = sling_aim(stage->pet);
        g_assert_cmpint(aim.dot_count, >, 10);
        g_assert_cmpfloat(aim.dots[0].x, >, anchor.x);
        stage_release(stage);
        int passed = 0;
        while (stage->body->motion == MOTION_FALLING && passed < aim.dot_count) {
            stage_step(stage);
            Point centre = grip_centre(&stage->pet->terrain, stage->body->feet);
            float reach = point_length(stage->body->velocity) * STEP_SECONDS + 2;
            passed += point_distance(centre, aim.dots[passed]) <= reach;
        }
        g_assert_cmpint(passed, ==, aim.dot_count);
        stage_settle(stage);
    }
}

static void test_slack_band(Stage *stage) {
    drag_to(stage, 700, 400);
    sling_begin(stage->pet);
    g_assert_cmpint(sling_aim(stage->pet).dot_count, ==, 0);
    stage_release(stage);
    g_assert_cmpfloat(point_length(stage->body->velocity), ==, 0);
}

static float seconds_to_travel(float extra_speed, float x) {
    g_autofree Stage *stage = stage_new(1);
    stage->pet->traits.extra_speed = extra_speed;
    stage_report(stage);
    body_travel(stage->body, &stage->pet->terrain, (Spot){{PERCH_FLOOR}, {x, FLOOR}}, 1);
    return stage_settle(stage);
}

static void test_speed(void) {
    for (int x = 100; x <= 700; x += 600) { /* A flight, then a walk. */
        float usual = seconds_to_travel(0, (float)x);
        assert_between(usual / seconds_to_travel(2, (float)x), 2.5, 3.1);
        assert_between(seconds_to_travel(-0.75F, (float)x) / usual, 3.3, 4.2);
    }
}

static void test_lock(Stage *stage) {
    stage->pet->traits.wanders = stage->pet->traits.roams = stage->pet->traits.is_locked = true;
    offer_seat(stage);
    drop_at(stage, 300, 300);
    for (int second = 0; second < 600; second++) {
        stage_event(stage, second < 300 ? EVENT_IDLE : EVENT_WORKING, false);
        world_user_active(&stage->world);
        stage_wait(stage, 1);
        assert_rests_at(stage, (Point){960, FLOOR});
    }
}

static void test_peek_and_agent(Stage *stage) {
    give(stage, PHYSICS_FLUTTER);
    drop_at(stage, 1919, 400);
    Point place = stage->body->feet;
    for (int has_seat = 0; has_seat < 2; has_seat++) {
        stage_event(stage, EVENT_WORKING, false);
        stage_wait(stage, 30);
        assert_between(station_shown_feet(stage->pet).x, 1900, 1920);
        stage_event(stage, EVENT_NEEDS_YOU, false);
        stage_wait(stage, 5);
        g_assert_cmpfloat(stage->pet->station.hidden, ==, 0);
        g_assert_cmpint(seat_holds(stage->pet), ==, has_seat);
        stage_event(stage, EVENT_FINISHED, false);
        stage_wait(stage, 20);
        assert_rests_at(stage, place);
        g_assert_cmpfloat(stage->pet->station.hidden, ==, 1);
        offer_seat(stage);
    }
}

static void assert_has_come_down(Stage *stage) {
    stage_wait(stage, 10);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR);
    g_assert_cmpfloat(stage->pet->station.hidden, ==, 0);
}

static void test_peek_ends(Stage *stage) {
    give(stage, PHYSICS_FLUTTER);
    drop_at(stage, 0, 400);
    g_assert_cmpfloat(stage->pet->station.hidden, ==, -1);
    pet_recall(stage->pet, (Point){900, 500}, &stage->world.senses);
    assert_has_come_down(stage);
    drop_at(stage, 0, 400);
    drop_at(stage, 20, 300);
    assert_has_come_down(stage);
    drop_at(stage, 0, 400);
    stage->pet->traits.peeks = false;
    stage_report(stage);
    assert_has_come_down(stage);
    drop_at(stage, 0, 400);
    assert_has_come_down(stage);
}

static void test_no_peek_into_screen(Stage *stage) {
    give(stage, PHYSICS_FLUTTER);
    drop_at(stage, 1919, 400);
    Box beside = {1920, 0, 2720, 600};
    stage->desk.screens[stage->desk.screen_count++] = (Screen){"beside", beside, beside, 1};
    stage_report(stage);
    assert_has_come_down(stage);
    drop_at(stage, 1919, 610);
    assert_has_come_down(stage);
    drop_at(stage, 1919, 800);
    g_assert_cmpfloat(stage->pet->station.hidden, ==, 1);
}

static void meddle(Stage *stage, Random *random) {
    PetTraits *traits = &stage->pet->traits;
    int choice = random_below(random, 10);
    Point point = {(float)random_below(random, 3) * 960, random_between(random, 0, FLOOR)};
    if (choice < 2) {
        drag_to(stage, point.x, point.y);
        if (choice == 1) {
            sling_begin(stage->pet);
            stage_sweep(stage, (Point){960 - point.x, 500 - point.y}, 0.3F);
        }
        stage_release(stage);
    } else if (choice < 5) {
        stage_event(stage, (EventKind)random_below(random, EVENT_KIND_COUNT), false);
    } else if (choice == 5) {
        traits->physics = (Physics)random_below(random, PHYSICS_COUNT);
        traits->extra_speed = random_between(random, -0.75F, 2);
    } else if (choice == 6) {
        traits->is_locked = random_below(random, 4) == 0;
        traits->peeks = random_below(random, 4) != 0;
        traits->reduces_motion = random_below(random, 4) == 0;
    } else if (choice == 7) {
        traits->size = roundf(random_between(random, 32, 320));
        stage->desk.screens[0].work.bottom = FLOOR - (float)random_below(random, 2) * 60;
    } else if (choice == 8) {
        stage->desk.slot_count = !stage->desk.slot_count;
    } else {
        pet_recall(stage->pet, point, &stage->world.senses);
    }
    stage_report(stage);
}

static void test_any_mix_settles(void) {
    for (uint64_t seed = 0; seed < 300; seed++) {
        g_autofree Stage *stage = stage_new(seed);
        const Pet *pet = stage->pet;
        Random random = {seed};
        g_test_message("seed %d", (int)seed);
        offer_seat(stage);
        give(stage, (Physics)(seed % PHYSICS_COUNT));
        for (int act = 0; act < 25; act++) {
            meddle(stage, &random);
            stage_wait(stage, random_between(&random, 0, act % 3 ? 1 : 12));
            g_assert_true(box_contains((Box){0, 0, 1920, FLOOR + 1}, pet->body.feet));
        }
        stage_event(stage, EVENT_ENDED, false);
        world_user_active(&stage->world); /* Or it would be growing bored. */
        stage_wait(stage, 100);
        g_assert_false(pet_is_busy(pet));
        g_assert_false(seat_holds(pet) || pet->station.is_away);
        g_assert_cmpfloat(pet->station.hidden, ==, pet->station.side);
        bool may_hover = pet->traits.physics == PHYSICS_FLOAT || pet->station.side != PEEK_NONE;
        g_assert_true(may_hover || pet->body.feet.y == pet->terrain.arena.bottom);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/bouncy/does-not-flap", test_no_flapping);
    stage_test("/bouncy/every-edge-gives-back-0.78", test_restitution);
    stage_test("/bouncy/ground-friction-is-2.5", test_friction);
    stage_test("/bouncy/throws-near-4800-softly", test_soft_cap);
    stage_test("/bouncy/comes-to-rest", test_comes_to_rest);
    stage_test("/float/stays-where-it-is-put", test_float_stays);
    stage_test("/float/wakes-no-more-than-resting", test_float_is_cheap);
    stage_test("/float/comes-back-from-the-seat", test_float_comes_back);
    stage_test("/physics/changes-at-once", test_change_at_once);
    stage_test("/sling/arc-is-the-true-path", test_arc_is_true);
    stage_test("/sling/slack-band-is-a-drop", test_slack_band);
    g_test_add_func("/speed/scales-walks-and-flights", test_speed);
    stage_test("/lock/is-not-dragged-and-does-not-travel", test_lock);
    stage_test("/peek/comes-out-when-needed-and-goes-back", test_peek_and_agent);
    stage_test("/peek/ends-by-recall-drag-or-switch", test_peek_ends);
    stage_test("/peek/never-where-a-screen-lies-beyond", test_no_peek_into_screen);
    g_test_add_func("/always/any-mix-of-play-settles", test_any_mix_settles);
    return g_test_run();
}
