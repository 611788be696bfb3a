#include "stage.h"

static const Box WINDOW = {600, 500, 1200, 900};

static DeskWindow *stand_on_window(Stage *stage) {
    DeskWindow *window = stage_open(stage, 1, WINDOW);
    stage_place(stage, 900, WINDOW.top);
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    g_assert_cmpint(stage->body->perch.kind, ==, PERCH_WINDOW);
    return window;
}

static void test_fall_time(void) {
    for (int seed = 0; seed < 40; seed++) {
        g_autofree Stage *stage = stage_new(seed);
        float scale = seed % 2 ? 1 : 0.5F;
        stage->pet->traits.size = 96 * scale;
        stage_place(stage, 900, FLOOR - 850 * scale);
        assert_between(stage_settle(stage), 2.5, 3);
        assert_between(fabsf(stage->body->feet.x - 900), 3 * scale, 80 * scale);
    }
}

static void test_wing_beats(Stage *stage) {
    stage_place(stage, 900, 100);
    int beats = 0;
    Time last_beat = 0;
    while (stage->body->motion == MOTION_FALLING) {
        float before = stage->body->velocity.y;
        stage_step(stage);
        g_assert_cmpfloat(stage->body->velocity.y, <, 400);
        if (stage->body->motion == MOTION_FALLING && stage->body->velocity.y < before / 2) {
            Time now = stage->world.senses.now;
            assert_between(beats++ ? time_seconds(now - last_beat) : 0.55, 0.5, 0.6);
            last_beat = now;
        }
    }
    g_assert_cmpint(beats, >=, 5);
}

static void test_ground_choice(Stage *stage) {
    stage_open(stage, 1, (Box){200, 50, 1700, 200}); /* No room above it. */
    stage_open(stage, 2, (Box){200, 400, 1700, 450});
    stage_open(stage, 3, (Box){200, 700, 1700, 750});
    stage_open(stage, 4, (Box){1000, 60, 1800, 600}); /* Covers the right of window 2. */
    static const float CASES[][3] = {
        {500, 0, 400}, {500, 500, 700}, {1400, 200, 700}, {500, 800, FLOOR}};
    for (int i = 0; i < LENGTH_OF(CASES); i++) {
        stage_place(stage, CASES[i][0], CASES[i][1]);
        stage_settle(stage);
        g_assert_cmpfloat(stage->body->feet.y, ==, CASES[i][2]);
    }
}

static void test_riding(Stage *stage) {
    DeskWindow *window = stand_on_window(stage);
    stage_shift(stage, window, 299, 0);
    stage_shift(stage, window, -200, -200);
    stage_shift(stage, window, 0, 299);
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    g_assert_cmpfloat(stage->body->feet.x, ==, 999);
    g_assert_cmpfloat(stage->body->feet.y, ==, 599);
}

static void test_jump(Stage *stage) {
    stage_shift(stage, stand_on_window(stage), 0, -300);
    g_assert_cmpint(stage->body->motion, ==, MOTION_FALLING);
    g_assert_cmpfloat(stage->body->feet.y, ==, WINDOW.top);
}

static void test_window_ends(Stage *stage) {
    DeskWindow *window = stand_on_window(stage);
    window->frame.left = 800;
    stage_report(stage);
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    g_assert_cmpfloat(stage->body->feet.x, ==, 900);
    window->frame.left = 950;
    stage_report(stage);
    g_assert_cmpint(stage->body->motion, ==, MOTION_FALLING);
}

static void test_no_lift(Stage *stage) {
    stage_open(stage, 1, (Box){600, 1000, 1200, FLOOR});
    stage_open(stage, 2, (Box){600, 300, 1200, 600});
    stage_wait(stage, 2);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR);
}

static void test_rising_ground(Stage *stage) {
    stage->desk.screens[0].work.bottom = FLOOR - 40;
    stage_report(stage);
    g_assert_cmpint(stage->body->motion, ==, MOTION_HOPPING);
    g_assert_cmpfloat(stage_settle(stage), <, 0.7);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR - 40);

    stand_on_window(stage)->frame.top -= 60;
    stage_report(stage);
    g_assert_cmpint(stage->body->motion, ==, MOTION_HOPPING);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, ==, WINDOW.top - 60);
}

static void test_drag_threshold(Stage *stage) {
    stage_grab(stage);
    Point press = stage->world.senses.pointer;
    world_pointer_moved(&stage->world, (Point){press.x + 3, press.y});
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    world_pointer_moved(&stage->world, (Point){press.x + 4, press.y});
    g_assert_cmpint(stage->body->motion, ==, MOTION_DRAGGED);
}

static void test_catch(Stage *stage) {
    stage_place(stage, 900, 200);
    stage_wait(stage, 0.5F);
    stage_grab(stage);
    stage_wait(stage, 0.3F);
    Point caught = stage->body->feet;
    stage_sweep(stage, (Point){60, 0}, 0.1F);
    g_assert_cmpint(stage->body->motion, ==, MOTION_DRAGGED);
    g_assert_cmpfloat(point_distance(stage->body->feet, caught), <, 8);
}

static void test_swing(Stage *stage) {
    stage_grab(stage);
    stage_sweep(stage, (Point){800, -800}, 0.4F);
    g_assert_cmpfloat(stage->body->feet.x, <, stage->world.senses.pointer.x - 5);
    stage_wait(stage, 0.4F);
    g_assert_cmpfloat(stage->body->feet.x, >, stage->world.senses.pointer.x + 1);
    stage_wait(stage, 5);
    g_assert_cmpfloat_with_epsilon(stage->body->feet.x, stage->world.senses.pointer.x, 0.01);
}

static void test_toss(Stage *stage) {
    stage_grab(stage);
    stage_sweep(stage, (Point){-900, -100}, 0.3F);
    stage_sweep(stage, (Point){300, -1000}, 0.1F);
    stage_release(stage);
    assert_between(stage->body->velocity.x, 290, 310);
    assert_between(stage->body->velocity.y, -1010, -990);
    Point from = stage->body->feet;
    while (stage->body->velocity.y < 0) {
        stage_step(stage);
    }
    assert_between(from.y - stage->body->feet.y, 340, 370);
    g_assert_cmpfloat(stage->body->feet.x, >, from.x + 100);
}

static void test_pause_drops(Stage *stage) {
    stage_grab(stage);
    stage_sweep(stage, (Point){1000, -1500}, 0.3F);
    stage_wait(stage, 0.12F);
    stage_release(stage);
    g_assert_cmpint(stage->body->motion, ==, MOTION_FALLING);
    g_assert_cmpfloat(point_length(stage->body->velocity), ==, 0);
}

static void test_snap(Stage *stage) {
    stage_open(stage, 1, WINDOW);
    stage_place(stage, 900, WINDOW.top + 47);
    g_assert_cmpint(stage->body->motion, ==, MOTION_HOPPING);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, ==, WINDOW.top);
    stage_place(stage, 900, WINDOW.top + 49);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR);
}

static void test_steering(Stage *stage) {
    stage_open(stage, 1, WINDOW);
    stage_place(stage, WINDOW.left - 30, 100);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, ==, WINDOW.top);
    stage_place(stage, WINDOW.left - 200, 100);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR);
}

static void test_ricochet(Stage *stage) {
    stage_place(stage, 1500, 300);
    stage_grab(stage);
    stage_sweep(stage, (Point){1500, 0}, 0.12F);
    stage_release(stage);
    stage_wait(stage, 0.4F);
    g_assert_cmpfloat(stage->body->velocity.x, <, -400);
}

static void test_hard_landing(Stage *stage) {
    stage_place(stage, 900, 600);
    stage_grab(stage);
    stage_sweep(stage, (Point){0, 1500}, 0.12F);
    stage_release(stage);
    int bounces = 0;
    int feathers = 0;
    bool skidded = false;
    float squash[2] = {0};
    for (int i = 0; i < 360; i++) {
        float before = stage->body->velocity.y;
        stage_step(stage);
        bounces += before > 0 && stage->body->velocity.y < 0;
        skidded |= stage->body->motion == MOTION_SKIDDING;
        feathers = MAX(feathers, stage->pet->particles.count);
        Pose pose = animator_pose(&stage->pet->animator, stage->world.senses.now);
        squash[0] = fminf(squash[0], pose.channel[POSE_SQUASH]);
        squash[1] = fmaxf(squash[1], pose.channel[POSE_SQUASH]);
        g_assert_cmpint(stage->pet->mind.mood, !=, MOOD_DIZZY);
    }
    g_assert_cmpint(bounces, ==, 1);
    g_assert_true(skidded);
    g_assert_cmpint(feathers, >, 3);
    g_assert_cmpfloat(squash[0], <, -0.05);
    g_assert_cmpfloat(squash[1], >, 0.2);
}

static void test_dizzy(Stage *stage) {
    stage_grab(stage);
    stage_sweep(stage, (Point){-2600, -600}, 0.12F);
    stage_release(stage);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_DIZZY);
    stage_wait(stage, 15);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_IDLE);

    stage_grab(stage);
    for (int i = 0; i < 6; i++) {
        stage_sweep(stage, (Point){i % 2 ? -1200 : 1200, -100}, 0.13F);
    }
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_DIZZY);
}

static void test_lost_screen(Stage *stage) {
    stage->desk.screen_count = 0;
    stage_report(stage);
    g_assert_false(pet_is_visible(stage->pet));
    Box bounds = {-1280, -200, 0, 520};
    stage->desk.screens[stage->desk.screen_count++] = (Screen){"left", bounds, bounds, 1.5F};
    stage_report(stage);
    stage_settle(stage);
    g_assert_true(pet_is_visible(stage->pet));
    g_assert_cmpfloat(stage->body->feet.y, ==, 520);
    assert_between(stage->body->feet.x, -1280 + 72, -72);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/fall/850-px-take-under-3-s-at-any-size", test_fall_time);
    stage_test("/fall/wing-beats-slow-it", test_wing_beats);
    stage_test("/fall/steers-a-little-toward-a-perch", test_steering);
    stage_test("/fall/walls-ricochet", test_ricochet);
    stage_test("/fall/hard-landing", test_hard_landing);
    stage_test("/ground/nearest-uncovered-top-with-room", test_ground_choice);
    stage_test("/ground/rides-under-300-px", test_riding);
    stage_test("/ground/falls-when-it-jumps", test_jump);
    stage_test("/ground/falls-when-it-ends", test_window_ends);
    stage_test("/ground/new-window-does-not-lift", test_no_lift);
    stage_test("/ground/hops-when-it-rises", test_rising_ground);
    stage_test("/ground/finds-a-live-screen", test_lost_screen);
    stage_test("/drag/starts-at-4-px", test_drag_threshold);
    stage_test("/drag/catches-it-in-the-air", test_catch);
    stage_test("/drag/swings-from-the-grip", test_swing);
    stage_test("/drag/toss-uses-the-last-100-ms", test_toss);
    stage_test("/drag/pause-is-a-drop", test_pause_drops);
    stage_test("/drag/snaps-within-48-px", test_snap);
    stage_test("/drag/throw-or-shake-makes-dizzy", test_dizzy);
    return g_test_run();
}
