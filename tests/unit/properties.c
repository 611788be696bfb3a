/* Seeded runs of a restless user, checked at every step. */
#include "stage.h"

#define SEEDS 120
#define ACTS 150
#define MOST_WINDOWS 8

typedef struct Run {
    Stage *stage;
    Random random;
    uint32_t next_id;
    bool sleeps; /* Advances by whole waits rather than by steps. */
    unsigned motions;
} Run;

static float whole_between(Run *run, float low, float high) {
    return floorf(random_between(&run->random, low, high));
}

static void check_state(Run *run) {
    const Stage *stage = run->stage;
    const Pet *pet = stage->pet;
    const Body *body = stage->body;
    Box screen = stage->desk.screens[0].bounds;
    Box box = terrain_body_box(&pet->terrain, body->feet);
    g_assert_true(box.left >= screen.left && box.right <= screen.right);
    g_assert_true(box.top >= screen.top && box.bottom <= screen.bottom);
    Pose pose = animator_pose(&pet->animator, stage->world.senses.now);
    g_assert_cmpfloat(fabsf(pose.channel[POSE_YAW]), <=, PI / 6);
    run->motions |= 1U << body->motion;
    if (!body_is_grounded(body)) {
        return;
    }
    /* Judged from the desk itself, not from the pet's own idea of it. */
    bool is_supported = body->feet.y == stage->desk.screens[0].work.bottom;
    for (int i = 0;
         i < stage->desk.window_count && body->feet.y < stage->desk.screens[0].work.bottom; i++) {
        Box frame = stage->desk.windows[i].frame;
        if (frame.top == body->feet.y &&
            fabsf(body->feet.x - box_centre(frame).x) <= box_width(frame) / 2 + 0.02F) {
            is_supported = true;
        } else if (box_contains((Box){frame.left + 1, frame.top, frame.right - 1, frame.bottom},
                                body->feet)) {
            is_supported = false;
        }
    }
    g_assert_true(is_supported);
}

static float top_speed(const Pet *pet, Motion motion) {
    return motion == MOTION_RESTING   ? 0
           : motion == MOTION_WALKING ? (pet->traits.character ? 4.0F : 2.0F) * BODY_WALK_SPEED
                                      : BODY_TOP_SPEED;
}

static void wait_checking(Run *run, int steps) {
    Stage *stage = run->stage;
    if (run->sleeps) {
        world_advance(&stage->world, stage->world.senses.now + steps * TIME_STEP);
        return;
    }
    for (int i = 0; i < steps; i++) {
        Body before = *stage->body;
        stage_step(stage);
        float allowed =
            top_speed(stage->pet, before.motion) * stage->pet->terrain.scale * STEP_SECONDS;
        g_assert_cmpfloat(point_distance(before.feet, stage->body->feet), <=, allowed + 0.51F);
        check_state(run);
    }
}

static void change_desk(Run *run) {
    Desk *desk = &run->stage->desk;
    Box screen = desk->screens[0].bounds;
    int choice = desk->window_count > 0 ? random_below(&run->random, 7) : 0;
    DeskWindow *window = &desk->windows[random_below(&run->random, MAX(desk->window_count, 1))];
    for (int i = 0; i < desk->window_count && choice % 2; i++) {
        window = desk->windows[i].id == run->stage->body->perch.id ? &desk->windows[i] : window;
    }
    float x = whole_between(run, screen.left - 300, screen.right);
    float y = whole_between(run, screen.top - 100, screen.bottom);
    Point by = {whole_between(run, -280, 280), whole_between(run, -280, 280)};
    Point feet = run->stage->body->feet;
    float carried = 0;

    if (choice <= 1 && desk->window_count < MOST_WINDOWS) {
        stage_open(run->stage, ++run->next_id, (Box){x, y, x + 700 + 2 * by.x, y + 400 + by.y});
    } else if (choice <= 2) {
        *window = desk->windows[--desk->window_count];
    } else if (choice <= 4) {
        carried = point_length(by);
        stage_shift(run->stage, window, by.x, by.y);
    } else if (choice == 5) {
        window->frame.top = fminf(window->frame.top + by.y, window->frame.bottom - 50);
        window->frame.left = fminf(window->frame.left + by.x, window->frame.right - 50);
    } else {
        desk->screens[0].work.bottom = screen.bottom - fmaxf(floorf(by.y / 4), 0);
    }
    stage_report(run->stage);
    g_assert_cmpfloat(point_distance(feet, run->stage->body->feet), <=, carried + 0.51F);
}

static void throw_about(Run *run) {
    stage_grab(run->stage);
    float speed = whole_between(run, 10, 5000);
    for (int i = random_below(&run->random, 3); i >= 0; i--) {
        Point velocity = {whole_between(run, -speed, speed), whole_between(run, -speed, speed)};
        stage_sweep(run->stage, velocity, random_between(&run->random, 0.02F, 0.3F));
        check_state(run);
    }
    stage_release(run->stage);
}

/* Narrow, with an uneven walk, an idle clip that turns, and all that it takes to climb. */
static const Character *climber(void) {
    static const Time ENDS[] = {MILLISECONDS(130), MILLISECONDS(410), MILLISECONDS(700)};
    static const float TRAVELLED[] = {0, 30, 40};
    static const Clip CLIPS[] = {{3, ENDS, NULL, false, -1, true, true, true},
                                 {3, ENDS, TRAVELLED, true, -1, true, true}};
    static const Choice STILL = {0, 1};
    static const Choice MOVING = {1, 1};
    static const Character CHARACTER = {1,
                                        CLIPS,
                                        2,
                                        {[ROLE_IDLE] = {&STILL, 1},
                                         [ROLE_WALK] = {&MOVING, 1},
                                         [ROLE_CLIMB] = {&MOVING, 1},
                                         [ROLE_CEILING] = {&MOVING, 1}},
                                        30,
                                        100};
    return &CHARACTER;
}

static Run play(uint64_t seed, bool sleeps) {
    static const float SIZES[] = {96, 32, 96, 200};
    static const Box SCREENS[] = {{0, 0, 1920, 1080}, {-1280, -300, 0, 420}, {500, 0, 1580, 1920}};
    Run run = {stage_new(seed), {seed}, .sleeps = sleeps};
    Stage *stage = run.stage;
    stage->pet->traits = (PetTraits){SIZES[seed % 4], true};
    stage->pet->traits.character = seed % 5 == 0 ? climber() : NULL;
    stage->pet->traits.roams = seed % 5 == 0;
    stage->desk.screens[0].bounds = stage->desk.screens[0].work = SCREENS[seed % 3];
    stage_report(stage);
    for (int act = 0; act < ACTS; act++) {
        int choice = random_below(&run.random, 12);
        if (choice < 7) {
            change_desk(&run);
        } else if (choice == 7) {
            throw_about(&run);
        } else if (choice == 8) {
            stage_event(stage, (EventKind)random_below(&run.random, EVENT_KIND_COUNT), act % 2);
        } else if (choice == 9) {
            pet_recall(stage->pet, (Point){0, 0}, &stage->world.senses);
        } else {
            stage_event(stage, EVENT_ENDED, false);
            stage->pet->mind.next_act_at = stage->world.senses.now + TIME_STEP;
        }
        check_state(&run);
        wait_checking(&run, random_below(&run.random, act % 3 ? 40 : 600));
    }
    return run;
}

static void test_invariants(void) {
    unsigned motions = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        g_test_message("seed %d", (int)seed);
        Run run = play(seed, false);
        if (!run.stage->pet->traits.character) {
            stage_settle(run.stage);
        }
        motions |= run.motions;
        g_free(run.stage);
    }
    g_assert_cmphex(motions, ==, (2U << MOTION_DRAGGED) - 1);
}

static void test_determinism(void) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        g_autofree Stage *stepped = play(seed, false).stage;
        g_autofree Stage *slept = play(seed, true).stage;
        g_assert_cmpfloat(point_distance(stepped->body->feet, slept->body->feet), ==, 0);
        g_assert_cmpuint(stepped->pet->random.state, ==, slept->pet->random.state);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/always/on-screen-supported-and-within-its-speed", test_invariants);
    g_test_add_func("/always/the-same-run-however-often-it-wakes", test_determinism);
    return g_test_run();
}
