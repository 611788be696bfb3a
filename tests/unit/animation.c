#include "stage.h"

static Pose pose_now(const Stage *stage) {
    return animator_pose(&stage->pet->animator, stage->world.senses.now);
}

typedef struct Tally {
    double wakes_a_second;
    guint poses;
} Tally;

/* Sleeps as the loop does, for a minute. */
static Tally tally(Stage *stage) {
    g_autoptr(GHashTable) poses =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Time end = stage->world.senses.now + SECONDS(60);
    int wakes = 0;
    for (; world_next_wake(&stage->world) < end; wakes++) {
        world_advance(&stage->world, world_next_wake(&stage->world));
        Pose pose = pose_now(stage);
        PoseKey key = pose_key(&pose);
        g_hash_table_add(poses, g_bytes_new(&key, sizeof key));
    }
    return (Tally){wakes / 60.0, g_hash_table_size(poses)};
}

static void test_rest(Stage *stage) {
    Tally rest = tally(stage);
    assert_between(rest.wakes_a_second, 4, 8);
    assert_between(rest.poses, 12, 24);
}

static void test_mood_loop(Stage *stage) {
    stage_event(stage, EVENT_WORKING, false);
    stage_wait(stage, 3);
    Tally work = tally(stage);
    assert_between(work.wakes_a_second, 30, 32);
    assert_between(work.poses, 48, 58);
}

static void test_deep_sleep(Stage *stage) {
    stage_wait(stage, 4 * 60);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_ASLEEP);
    g_assert_cmpint(world_next_wake(&stage->world), ==, TIME_NEVER);
}

static void test_flight_rate(Stage *stage) {
    stage_place(stage, 900, 100);
    world_advance(&stage->world, world_next_wake(&stage->world));
    g_assert_cmpint(world_next_wake(&stage->world) - stage->world.senses.now, ==, TIME_FRAME);
}

static void test_walk(Stage *stage) {
    body_walk(stage->body, 1300, 1);
    stage_wait(stage, 1);
    float planted_at = NAN;
    float bob[2] = {1, 0};
    int planted_frames = 0;
    for (int frame = 0; frame < 96; frame++) {
        world_advance(&stage->world, world_next_wake(&stage->world));
        Pose pose = pose_now(stage);
        float foot = stage->body->feet.x + pose.channel[POSE_FOOT_LEFT_X] * 96 / POSE_HEIGHT;
        if (pose.channel[POSE_FOOT_LEFT_Y] > 0.001F) {
            planted_at = NAN;
        } else {
            planted_at = isnan(planted_at) ? foot : planted_at;
            g_assert_cmpfloat_with_epsilon(foot, planted_at, 0.3);
            planted_frames++;
        }
        bob[0] = fminf(bob[0], pose.channel[POSE_BOB]);
        bob[1] = fmaxf(bob[1], pose.channel[POSE_BOB]);
        assert_between(pose.channel[POSE_YAW], 0.3, PI / 6);
    }
    assert_between(planted_frames, 44, 56);
    g_assert_cmpfloat(bob[1] - bob[0], >, 0.05);
}

static void test_gaze(Stage *stage) {
    world_pointer_moved(&stage->world, (Point){0, 1040});
    g_assert_cmpfloat(pose_now(stage).channel[POSE_GAZE_X], ==, -1);
    world_pointer_moved(&stage->world, (Point){1400, 300});
    g_assert_cmpfloat(pose_now(stage).channel[POSE_GAZE_X], ==, 0.5);
    g_assert_cmpfloat(pose_now(stage).channel[POSE_GAZE_Y], ==, 1);
    g_assert_false(pet_is_busy(stage->pet));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/clock/rest-repeats-a-few-poses", test_rest);
    stage_test("/clock/a-mood-loops-at-30", test_mood_loop);
    stage_test("/clock/flight-runs-at-60", test_flight_rate);
    stage_test("/clock/deep-sleep-never-wakes", test_deep_sleep);
    stage_test("/pose/walking-bobs-and-feet-do-not-slide", test_walk);
    stage_test("/pose/eyes-follow-in-steps", test_gaze);
    return g_test_run();
}
