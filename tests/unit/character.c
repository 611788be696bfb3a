/* Moods, tricks, food, home and reduced motion. */
#include <string.h>

#include "core/seat.h"
#include "stage.h"

#define assert_mood(name) g_assert_cmpstr(mood_name(stage->pet->mind.mood), ==, name)

static void tell(Stage *stage, AgentEvent event) {
    g_strlcpy(event.agent, "test", sizeof event.agent);
    world_agent_event(&stage->world, &event);
}

static void reach_level(Stage *stage, int level) {
    world_set_growth(&stage->world, &(Growth){.xp = growth_xp_for(level)});
}

static Pose pose_of(const Stage *stage) {
    return animator_pose(&stage->pet->animator, stage->world.senses.now);
}

static void test_work(Stage *stage) {
    static const char *const MOODS[DOING_COUNT] = {"thinking", "reading",  "searching", "coding",
                                                   "busy",     "planning", "tidying"};
    for (Doing doing = 0; doing < DOING_COUNT; doing++) {
        tell(stage, (AgentEvent){EVENT_WORKING, .doing = doing});
        assert_mood(MOODS[doing]);
    }
    tell(stage, (AgentEvent){EVENT_WORKING, .counts_helpers = true, .helpers = 1});
    assert_mood("tidying");
    stage_wait(stage, 2);
    assert_mood("talking");
    tell(stage, (AgentEvent){EVENT_WORKING, .tool_failed = true});
    stage_wait(stage, 3.9F);
    assert_mood("confused");
    stage_wait(stage, 113);
    assert_mood("talking");
    stage_wait(stage, 2);
    assert_mood("determined");
}

static void test_requests(Stage *stage) {
    tell(stage, (AgentEvent){EVENT_NEEDS_YOU, .doing = DOING_PLANNING});
    assert_mood("presenting");
    tell(stage, (AgentEvent){EVENT_WORKING});
    tell(stage, (AgentEvent){EVENT_NEEDS_YOU});
    tell(stage, (AgentEvent){EVENT_FINISHED, .session = "other", .verified = true});
    world_say(&stage->world, NO_SLOT, "Hello");
    assert_mood("asking");
    stage_wait(stage, 61);
    assert_mood("pleading");
}

static void test_outcomes(Stage *stage) {
    static const struct {
        AgentEvent event;
        const char *mood;
    } TURNS[] = {
        {{EVENT_FINISHED}, "happy"},
        {{EVENT_FINISHED, .changed_files = true}, "content"},
        {{EVENT_FINISHED, .verified = true}, "proud"},
        {{EVENT_FINISHED, .check = CHECK_FAILED}, "worried"},
        {{EVENT_FINISHED, .verified = true}, "relieved"},
        {{EVENT_FINISHED, .verified = true}, "proud"},
        {{EVENT_ERROR}, "sad"},
        {{EVENT_APPLIED}, "excited"},
    };
    tell(stage, (AgentEvent){EVENT_WORKING, .session = "other"});
    for (int i = 0; i < LENGTH_OF(TURNS); i++) {
        tell(stage, (AgentEvent){EVENT_WORKING});
        tell(stage, TURNS[i].event);
        assert_mood(TURNS[i].mood);
    }
}

static void test_day_alone(Stage *stage) {
    g_autoptr(GString) moods = g_string_new("idle");
    for (int second = 0; second < 400; second++) {
        stage_wait(stage, 1);
        if (!g_str_has_suffix(moods->str, mood_name(stage->pet->mind.mood))) {
            g_string_append_printf(moods, " %s", mood_name(stage->pet->mind.mood));
        }
    }
    g_assert_cmpstr(moods->str, ==, "idle bored yawning sleepy asleep");
    world_user_active(&stage->world);
    assert_mood("greeting");

    tell(stage, (AgentEvent){EVENT_WORKING, .doing = DOING_READING});
    stage_wait(stage, 400);
    world_user_active(&stage->world);
    assert_mood("reading");
}

static void test_company(Stage *stage) {
    for (int i = 0; i < 2; i++) {
        stage_grab(stage);
        stage_release(stage);
        assert_mood(i == 0 ? "love" : "giggle");
        stage_wait(stage, 0.6F);
    }
    world_pointer_hovers(&stage->world, stage->pet, true);
    world_pointer_moved(&stage->world, stage->body->feet);
    stage_wait(stage, 2);
    assert_mood("curious");
    stage_open(stage, 1, (Box){100, 500, 700, 900})->is_focused = true;
    stage_report(stage);
    world_typed(&stage->world);
    assert_mood("listening");
    stage_place(stage, 400, 500);
    world_typed(&stage->world);
    assert_mood("watching");
}

static void test_startle(Stage *stage) {
    stage->pet->traits.roams = true;
    stage_wait(stage, 200);
    tell(stage, (AgentEvent){EVENT_ERROR});
    g_assert_cmpint(stage->pet->animator.mood, ==, MOOD_SURPRISED);
    stage_wait(stage, 2);
    g_assert_cmpint(stage->pet->animator.mood, ==, MOOD_SAD);
    assert_between(fabsf(stage->body->feet.x - 960), 60, 120);
}

static void test_tricks(Stage *stage) {
    for (Trick trick = 0; trick < TRICK_COUNT; trick++) {
        world_set_growth(&stage->world,
                         &(Growth){trick == 0, growth_xp_for(MAX(TRICK_LEVELS[trick] - 1, 1))});
        pet_perform(stage->pet, trick, &stage->world.senses);
        g_assert_cmpint(stage->pet->mind.gesture, ==, GESTURE_NONE);
        reach_level(stage, TRICK_LEVELS[trick]);
        pet_perform(stage->pet, trick, &stage->world.senses);
        world_notice(&stage->world);
        float turned = 0;
        for (int i = 0; i < 240; i++) {
            stage_step(stage);
            turned = fmaxf(turned, fabsf(pose_of(stage).channel[POSE_SPIN]));
            g_assert_true(i != 60 || stage->pet->animator.gesture == GESTURE_STRETCH + trick);
        }
        g_assert_cmpfloat_with_epsilon(turned, trick == TRICK_SPIN ? TURN : 0, 0.01);
    }
}

static void test_food(Stage *stage) {
    static const float PLACES[] = {960, 0, 1920};
    for (int i = 0; i < LENGTH_OF(PLACES); i++) {
        stage_place(stage, PLACES[i], FLOOR);
        float start = stage->body->feet.x;
        pet_feed(stage->pet, (Food)i, &stage->world.senses);
        world_notice(&stage->world);
        const Meal *meal = &stage->pet->meal;
        g_assert_cmpfloat(meal->at.y, <, FLOOR - 100);
        stage_wait(stage, 4.5F);
        g_assert_cmpint(stage->pet->mind.reactions_had[REACTION_FED], ==, i + 1);
        g_assert_cmpfloat(fabsf(stage->body->feet.x - start), >, 100);
        assert_between(fabsf(stage->body->feet.x - meal->at.x), 40, 50);
        assert_mood("content");
    }
    pet_feed(stage->pet, FOOD_SEED, &stage->world.senses);
    stage_grab(stage);
    stage_sweep(stage, (Point){0, -300}, 0.3F);
    g_assert_cmpint(stage->pet->meal.course, ==, COURSE_NONE);
}

static void drop_at(Stage *stage, float x) {
    stage_place(stage, x, FLOOR);
    stage_wait(stage, 1);
}

static void test_home(Stage *stage) {
    stage->pet->traits.roams = true;
    drop_at(stage, 300);
    g_assert_cmpfloat(stage->pet->mind.home.x, ==, 300);
    drop_at(stage, 320);
    drop_at(stage, 1500);
    g_assert_cmpfloat(stage->pet->mind.home.x, ==, 320);
    drop_at(stage, 1510);
    g_assert_cmpfloat(stage->pet->mind.home.x, ==, 1510);
    drop_at(stage, 700);
    pet_settle_here(stage->pet);
    for (int i = 0; i < 3; i++) {
        drop_at(stage, 1500);
    }
    g_assert_cmpfloat(stage->pet->mind.home.x, ==, 700);
    stage->pet->traits.wanders = true;
    for (int i = 0; i < 3600 && stage->body->feet.x != 700; i++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
    }
    g_assert_cmpfloat(stage->body->feet.x, ==, 700);
}

static void test_pecks(Stage *stage) {
    stage->pet->traits.roams = true;
    DeskWindow *window = stage_open(stage, 5, (Box){100, 500, 700, 900});
    for (int round = 0; round < 2; round++) {
        window->wants_attention = true;
        stage_report(stage);
        int pecking = 0;
        for (int i = 0; i < 600; i++) {
            stage_wait(stage, 0.1F);
            pecking += stage->pet->animator.gesture == GESTURE_PECK && stage->body->perch.id == 5;
        }
        assert_between(pecking, 14, 18);
        stage_wait(stage, 70);
        world_user_active(&stage->world);
        window->wants_attention = false;
        stage_report(stage);
    }
    for (int second = 0; second < 200; second++) {
        window->wants_attention = second % 2;
        stage_report(stage);
        stage_wait(stage, 1);
        g_assert_true(second < 10 || second > 110 || stage->pet->mind.activity != ACTIVITY_PECKING);
    }
    assert_mood("asleep");
}

static void test_failure_keeps_its_moment(Stage *stage) {
    world_set_growth(&stage->world, &(Growth){.xp = growth_xp_for(3) - 1});
    tell(stage, (AgentEvent){EVENT_FINISHED, .check = CHECK_FAILED});
    tell(stage, (AgentEvent){EVENT_WORKING, .session = "other"});
    tell(stage, (AgentEvent){EVENT_FINISHED, .session = "other"});
    stage_wait(stage, 7.5F);
    assert_mood("worried");
    stage_wait(stage, 1);
    assert_mood("excited");
}

static void test_summary_waits_to_be_seen(Stage *stage) {
    Tone tone = TONE_QUIET;
    voice_keep_quiet(&stage->world, 15);
    world_set_hidden(&stage->world, true);
    tell(stage, (AgentEvent){EVENT_ERROR});
    stage_wait(stage, 20 * 60);
    world_set_hidden(&stage->world, false);
    world_notice(&stage->world);
    g_assert_nonnull(world_bubble(&stage->world, &tone));
    g_assert_cmpint(tone, ==, TONE_DANGER);
}

static void test_hatching(Stage *stage) {
    const Senses *senses = &stage->world.senses;
    world_set_growth(&stage->world, &(Growth){.is_egg = true});
    stage->pet->traits.wanders = true;
    float wobble = 0;
    for (int i = 0; i < 1000; i++) {
        stage_wait(stage, 0.1F);
        wobble = fmaxf(wobble, pose_of(stage).channel[POSE_ROLL]);
    }
    g_assert_cmpfloat(wobble, >, 0.1);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    tell(stage, (AgentEvent){EVENT_FINISHED});
    stage_wait(stage, 1);
    g_assert_cmpint(pet_stage(stage->pet, senses), ==, STAGE_EGG);
    g_assert_cmpfloat(pose_of(stage).channel[POSE_CRACKS], >, 0.5);
    stage_wait(stage, 0.5F);
    g_assert_cmpint(pet_stage(stage->pet, senses), ==, STAGE_HATCHLING);
    g_assert_cmpint(stage->pet->particles.count, >, 0);
}

static void test_reduced_motion(Stage *stage) {
    stage->pet->traits.reduces_motion = stage->pet->traits.wanders = true;
    stage->desk.slots[stage->desk.slot_count++] = (DeskSlot){.id = SEAT_SLOT_ID, .seat = {500, 65}};
    stage_report(stage);
    PoseKey last = {0};
    int changes = 0;
    for (int i = 0; i < 100 * 120; i++) {
        if (i == 70 * 120) {
            g_assert_cmpfloat(stage->body->feet.x, ==, 960);
            tell(stage, (AgentEvent){EVENT_WORKING});
            g_assert_true(seat_holds(stage->pet));
        }
        Pose pose = pose_of(stage);
        PoseKey key = pose_key(&pose);
        changes += memcmp(&key, &last, sizeof key) != 0;
        last = key;
        g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
        stage_step(stage);
    }
    g_assert_cmpint(changes, ==, 2);
    g_assert_cmpint(world_next_wake(&stage->world), >, stage->world.senses.now + SECONDS(5));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/moods/follow-the-work", test_work);
    stage_test("/moods/a-request-outranks-all-news", test_requests);
    stage_test("/moods/each-outcome-has-its-moment", test_outcomes);
    stage_test("/moods/a-failure-keeps-its-moment", test_failure_keeps_its_moment);
    stage_test("/life/the-quiet-summary-waits-to-be-seen", test_summary_waits_to_be_seen);
    stage_test("/moods/pass-a-day-alone", test_day_alone);
    stage_test("/moods/answer-the-user", test_company);
    stage_test("/life/an-alarm-startles-it", test_startle);
    stage_test("/life/tricks-unlock", test_tricks);
    stage_test("/life/it-runs-to-its-food", test_food);
    stage_test("/life/it-learns-its-home", test_home);
    stage_test("/life/it-pecks-once-for-each-call", test_pecks);
    stage_test("/life/the-egg-wobbles-and-cracks", test_hatching);
    stage_test("/life/reduced-motion-is-one-frame-a-change", test_reduced_motion);
    return g_test_run();
}
