#include "stage.h"

Stage *stage_new(uint64_t seed) {
    Stage *stage = g_new0(Stage, 1);
    Box bounds = {0, 0, 1920, FLOOR};
    stage->desk.screens[stage->desk.screen_count++] = (Screen){"main", bounds, bounds, 1};
    world_init(&stage->world, &stage->desk, seed, SECONDS(1000));
    stage->pet = world_add_pet(&stage->world, 0, (PetTraits){96, false, true});
    stage->body = &stage->pet->body;
    stage_place(stage, 960, FLOOR);
    stage_wait(stage, 7);
    return stage;
}

static void run_test(const void *test) {
    g_autofree Stage *stage = stage_new(1);
    ((void (*)(Stage *))test)(stage);
}

void stage_test(const char *path, void (*test)(Stage *stage)) {
    g_test_add_data_func(path, (const void *)test, run_test);
}

void stage_report(Stage *stage) {
    world_set_desk(&stage->world, &stage->desk);
}

DeskWindow *stage_open(Stage *stage, uint32_t id, Box frame) {
    DeskWindow *window = &stage->desk.windows[stage->desk.window_count++];
    *window = (DeskWindow){id, WINDOW_NORMAL, frame};
    stage_report(stage);
    return window;
}

void stage_shift(Stage *stage, DeskWindow *window, float dx, float dy) {
    Box from = window->frame;
    window->frame = (Box){from.left + dx, from.top + dy, from.right + dx, from.bottom + dy};
    stage_report(stage);
}

void stage_place(Stage *stage, float x, float y) {
    pet_place(stage->pet, (Point){x, y}, &stage->world.senses);
    world_notice(&stage->world);
}

void stage_step(Stage *stage) {
    world_advance(&stage->world, stage->world.senses.now + TIME_STEP);
}

void stage_wait(Stage *stage, float seconds) {
    world_advance(&stage->world, stage->world.senses.now + (Time)(seconds * 1e6));
}

float stage_settle(Stage *stage) {
    int steps = 0;
    for (; stage->body->motion != MOTION_RESTING; steps++) {
        g_assert_cmpint(steps, <, 120 * 60);
        stage_step(stage);
    }
    return (float)steps * STEP_SECONDS;
}

void stage_grab(Stage *stage) {
    Point head = {stage->body->feet.x, stage->body->feet.y - stage->pet->terrain.size * 0.7F};
    world_pointer_moved(&stage->world, head);
    world_press(&stage->world, stage->pet, head);
}

void stage_sweep(Stage *stage, Point velocity, float seconds) {
    for (int i = 0; i < (int)roundf(seconds / STEP_SECONDS); i++) {
        stage_step(stage);
        world_pointer_moved(&stage->world, point_add(stage->world.senses.pointer,
                                                     point_scale(velocity, STEP_SECONDS)));
    }
}

void stage_release(Stage *stage) {
    world_release(&stage->world, stage->world.senses.pointer);
}

void stage_event(Stage *stage, EventKind kind, bool verified) {
    world_agent_event(&stage->world, &(AgentEvent){kind, "test", "one", .verified = verified});
}
