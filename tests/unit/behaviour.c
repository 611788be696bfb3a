#include "stage.h"

#define assert_activity(wanted) g_assert_cmpint(stage->pet->mind.activity, ==, wanted)
#define assert_mood(wanted) g_assert_cmpint(stage->pet->mind.mood, ==, wanted)

static void type_for(Stage *stage, int seconds) {
    for (int i = 0; i < seconds; i++) {
        world_typed(&stage->world);
        stage_wait(stage, 1);
    }
}

static void maximise(Stage *stage) {
    stage_open(stage, 1, (Box){0, 0, 1920, FLOOR})->is_focused = true;
    stage_report(stage);
}

static void test_rule_order(Stage *stage) {
    World *world = &stage->world;
    stage_wait(stage, 181);
    assert_activity(ACTIVITY_NAPPING);
    stage_open(stage, 1, (Box){1030, 900, 1100, 1000})->kind = WINDOW_MENU;
    stage_report(stage);
    assert_activity(ACTIVITY_TUCKED);
    stage_event(stage, EVENT_FINISHED, true);
    assert_activity(ACTIVITY_CELEBRATING);
    assert_mood(MOOD_PROUD);
    world_typed(world);
    assert_activity(ACTIVITY_WATCHING);
    stage_event(stage, EVENT_WORKING, false);
    assert_activity(ACTIVITY_WORKING);
    assert_mood(MOOD_THINKING);
    world_agent_event(world, &(AgentEvent){EVENT_NEEDS_YOU, "test", "other"});
    assert_activity(ACTIVITY_CALLING);
    assert_mood(MOOD_ASKING);
    stage_grab(stage);
    stage_sweep(stage, (Point){0, -200}, 0.1F);
    assert_activity(ACTIVITY_DRAGGED);
}

static void test_nothing_interrupts_a_drag(Stage *stage) {
    stage_grab(stage);
    stage_sweep(stage, (Point){0, -500}, 0.5F);
    stage_wait(stage, 3);
    Point held = stage->body->feet;
    for (EventKind kind = 0; kind < EVENT_KIND_COUNT; kind++) {
        stage_event(stage, kind, true);
        stage_wait(stage, 1);
    }
    world_say(&stage->world, NO_SLOT, "Hello");
    pet_recall(stage->pet, (Point){0, 0}, &stage->world.senses);
    stage_open(stage, 1, (Box){0, 0, 1920, FLOOR})->is_fullscreen = true;
    stage_report(stage);
    stage_wait(stage, 400);
    g_assert_true(pet_is_visible(stage->pet));
    g_assert_cmpint(stage->body->motion, ==, MOTION_DRAGGED);
    g_assert_cmpfloat(point_distance(stage->body->feet, held), ==, 0);
}

static void test_only_alarms_wake(Stage *stage) {
    stage_wait(stage, 170);
    assert_mood(MOOD_SLEEPY);
    stage_wait(stage, 5);
    world_say(&stage->world, NO_SLOT, "Psst");
    stage_event(stage, EVENT_FINISHED, false);
    stage_event(stage, EVENT_APPLIED, false);
    assert_mood(MOOD_ASLEEP);
    stage_event(stage, EVENT_ERROR, false);
    assert_mood(MOOD_SAD);
    stage_wait(stage, 20);
    assert_mood(MOOD_IDLE);
}

static void test_long_work_is_no_nap(Stage *stage) {
    stage_event(stage, EVENT_WORKING, false);
    stage_wait(stage, 30 * 60);
    assert_mood(MOOD_DETERMINED);
    stage_event(stage, EVENT_FINISHED, false);
    stage_wait(stage, 60);
    assert_mood(MOOD_IDLE);
}

static void test_click_is_love(Stage *stage) {
    stage_grab(stage);
    stage_release(stage);
    assert_mood(MOOD_LOVE);
    stage_wait(stage, 3);
    assert_mood(MOOD_IDLE);
}

static void test_watches_typing(Stage *stage) {
    stage_open(stage, 7, (Box){100, 300, 700, 700})->is_focused = true;
    stage_report(stage);
    type_for(stage, 8);
    g_assert_cmpfloat(stage->body->feet.y, ==, FLOOR);
    stage->pet->traits.wanders = true;
    type_for(stage, 8);
    g_assert_cmpint(stage->body->motion, ==, MOTION_RESTING);
    g_assert_true(perch_equals(stage->body->perch, (Perch){PERCH_WINDOW, 7}));
}

static void test_stays_put(Stage *stage) {
    stage_open(stage, 1, (Box){100, 300, 700, 700});
    for (int second = 0; second < 3600; second++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
        g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    }
}

static void test_idle_acts(Stage *stage) {
    const Mind *mind = &stage->pet->mind;
    stage->pet->traits.wanders = true;
    stage->desk.slots[stage->desk.slot_count++] = (DeskSlot){5, {1500, 200}};
    stage_open(stage, 1, (Box){100, 300, 700, 700});
    stage_open(stage, 2, (Box){900, 500, 1300, 700});
    stage_open(stage, 3, (Box){850, 400, 1350, 800});
    unsigned acts = 0;
    unsigned perches = 0;
    for (int i = 0; i < 150; i++) {
        IdleAct before = mind->last_act;
        world_user_active(&stage->world);
        world_advance(&stage->world, mind->next_act_at + TIME_STEP);
        g_assert_cmpint(mind->last_act, !=, before);
        stage_settle(stage);
        acts |= 1U << mind->last_act;
        perches |= 1U << stage->body->perch.id;
    }
    /* Only a pack can climb. */
    g_assert_cmphex(acts, ==, (1U << IDLE_ACT_COUNT) - 2 - (1U << IDLE_CLIMB));
    /* All but window 2, which is covered. */
    g_assert_cmphex(perches, ==, 1U << 0 | 1U << 1 | 1U << 3 | 1U << 5);
}

static void test_keeps_to_corners(Stage *stage) {
    stage->pet->traits.wanders = true;
    stage_place(stage, 100, FLOOR);
    maximise(stage);
    stage_wait(stage, 15);
    for (int second = 0; second < 1200; second++) {
        world_user_active(&stage->world);
        stage_wait(stage, 1);
        g_assert_cmpfloat(stage->body->feet.x, >, 1920 - 3 * 96);
    }
}

static void test_steps_aside(Stage *stage) {
    stage_place(stage, 1780, FLOOR);
    maximise(stage);
    stage_wait(stage, 7);
    /* A pointer that passes by, as on its way to grab it, is no reason. */
    world_pointer_moved(&stage->world, (Point){1690, 1000});
    stage_wait(stage, 5);
    g_assert_cmpfloat(stage->body->feet.x, ==, 1780);
    stage_sweep(stage, (Point){0, 5}, 3);
    stage_settle(stage);
    g_assert_cmpfloat(stage->body->feet.x, >, 1850);
}

static void test_clears_a_menu(Stage *stage) {
    Box menu = {900, 800, 1100, FLOOR};
    stage_open(stage, 1, menu)->kind = WINDOW_MENU;
    stage_report(stage);
    stage_settle(stage);
    g_assert_false(box_overlaps(menu, terrain_body_box(&stage->pet->terrain, stage->body->feet)));
}

static void test_fullscreen(Stage *stage) {
    stage_open(stage, 1, (Box){600, 500, 1200, 900});
    stage_place(stage, 900, 500);
    stage->desk.windows[stage->desk.window_count++] =
        (DeskWindow){2, WINDOW_NORMAL, {0, 0, 1920, FLOOR}, true, true};
    stage_report(stage);
    stage_wait(stage, 20);
    g_assert_false(pet_is_visible(stage->pet));
    g_assert_cmpint(world_next_wake(&stage->world), ==, TIME_NEVER);
    /* A window manager takes the state away first, and the size a moment later. */
    stage->desk.windows[1].is_fullscreen = false;
    stage_report(stage);
    stage_wait(stage, 0.1F);
    stage->desk.window_count--;
    stage_report(stage);
    stage_wait(stage, 1);
    g_assert_true(pet_is_visible(stage->pet));
    g_assert_cmpfloat(stage->body->feet.y, ==, 500);
}

static void test_request_stays_up(Stage *stage) {
    Tone tone = TONE_QUIET;
    stage_event(stage, EVENT_NEEDS_YOU, false);
    world_agent_event(&stage->world, &(AgentEvent){EVENT_ERROR, "test", "other"});
    assert_mood(MOOD_ASKING);
    stage_wait(stage, 3600);
    g_assert_cmpstr(world_bubble(&stage->world, &tone), ==, "test needs you");
    stage_event(stage, EVENT_WORKING, false);
    g_assert_null(world_bubble(&stage->world, &tone));
}

static float widest_roll(Stage *stage, int seconds) {
    float widest = 0;
    for (int i = 0; i < seconds * 120; i++) {
        stage_step(stage);
        Pose pose = animator_pose(&stage->pet->animator, stage->world.senses.now);
        widest = fmaxf(widest, pose.channel[POSE_ROLL]);
    }
    return widest;
}

static void test_insists(Stage *stage) {
    stage_event(stage, EVENT_NEEDS_YOU, false);
    float patient = widest_roll(stage, 59);
    stage_wait(stage, 4);
    g_assert_cmpfloat(widest_roll(stage, 5), >, patient + 0.04);
    assert_mood(MOOD_PLEADING);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    stage_test("/rules/first-match-wins", test_rule_order);
    stage_test("/rules/nothing-interrupts-a-drag", test_nothing_interrupts_a_drag);
    stage_test("/rules/only-alarms-break-sleep", test_only_alarms_wake);
    stage_test("/rules/long-work-is-no-nap", test_long_work_is_no_nap);
    stage_test("/rules/a-click-is-love", test_click_is_love);
    stage_test("/rules/a-request-stays-up", test_request_stays_up);
    stage_test("/rules/it-insists-after-a-minute", test_insists);
    stage_test("/errands/watches-typing-if-it-wanders", test_watches_typing);
    stage_test("/errands/stays-put-for-an-hour", test_stays_put);
    stage_test("/errands/never-the-same-act-twice", test_idle_acts);
    stage_test("/manners/keeps-to-corners-off-the-prompt", test_keeps_to_corners);
    stage_test("/manners/steps-aside", test_steps_aside);
    stage_test("/manners/clears-a-menu", test_clears_a_menu);
    stage_test("/manners/sits-out-fullscreen", test_fullscreen);
    return g_test_run();
}
