/* Pets that run into each other and the island, and pile up. */
#include "core/seat.h"
#include "flock.h"

static void test_throw(Stage *stage) {
    Pet *thrown = flock_add(stage, STILL, 800, FLOOR);
    flock_hurl(stage, thrown, 1800, -60);
    while (stage->body->motion == MOTION_RESTING) {
        g_assert_cmpint(thrown->body.motion, !=, MOTION_RESTING);
        stage_step(stage);
    }
    g_assert_cmpfloat(stage->body->velocity.x, >, 1000);
    g_assert_cmpint(stage->pet->mind.mood, ==, MOOD_SURPRISED);
    flock_settle(stage, 10);
    assert_tidy(stage);
}

static void test_tunnelling(Stage *stage) {
    flock_change(stage, stage->pet, (PetTraits){32, .physics = PHYSICS_FLOAT, .is_locked = true});
    stage_place(stage, 960, 500);
    Pet *bullet = flock_add(stage, (PetTraits){32, .physics = PHYSICS_FLOAT}, 0, 0);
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
    Pet *slider = flock_add(stage, (PetTraits){96, .physics = PHYSICS_BOUNCY}, 865, FLOOR);
    slider->body.motion = MOTION_SKIDDING;
    slider->body.velocity.x = 75;
    flock_settle(stage, 2);
    assert_between(gap_between(slider, stage->pet), -0.1, 0.1);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
}

static void test_held(Stage *stage) {
    stage_grab(stage);
    Pet *thrown = flock_add(stage, STILL, 800, FLOOR);
    flock_hurl(stage, thrown, 1800, -60);
    stage_wait(stage, 0.2F);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    g_assert_cmpfloat(thrown->body.velocity.x, <, 0);
}

static void test_shove(Stage *stage) {
    Pet *first = flock_add(stage, STILL, 1060, FLOOR);
    Pet *second = flock_add(stage, STILL, 1160, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){60, 0}, 3);
    assert_between(gap_between(first, stage->pet), -1, 3);
    assert_between(gap_between(second, first), -1, 3);
    g_assert_cmpint(first->mind.mood, ==, MOOD_IDLE);
}

static void test_bat(Stage *stage) {
    Pet *other = flock_add(stage, STILL, 1260, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){1500, 0}, 0.16F);
    g_assert_cmpfloat(other->body.velocity.x, >, 1500);
}

static void test_let_go_inside(Stage *stage) {
    flock_add(stage, (PetTraits){96, .is_locked = true}, 1060, FLOOR);
    stage_grab(stage);
    stage_sweep(stage, (Point){100, 20}, 1);
    stage_wait(stage, 2);
    stage_release(stage);
    flock_settle(stage, 5);
    assert_tidy(stage);
}

static void test_unseen(Stage *stage) {
    pet_set_hidden(stage->pet, true, &stage->world.senses);
    Pet *other = flock_add(stage, STILL, 960, 800);
    flock_settle(stage, 5);
    g_assert_cmpfloat(other->body.feet.y, ==, FLOOR);
    pet_set_hidden(stage->pet, false, &stage->world.senses);
    world_notice(&stage->world);
    flock_settle(stage, 5);
    assert_tidy(stage);
}

static void test_other_screen(Stage *stage) {
    Box beside = {1920, 0, 3840, FLOOR};
    stage->desk.screens[stage->desk.screen_count++] = (Screen){"side", beside, beside, 1};
    stage_report(stage);
    Pet *other = flock_add(stage, STILL, 1921, FLOOR);
    float x = other->body.feet.x;
    flock_hurl(stage, stage->pet, 3600, -300);
    flock_settle(stage, 10);
    g_assert_cmpfloat(other->body.feet.x, ==, x);
    g_assert_cmpfloat(x, >, 1920);
}

static Pet *add_rider(Stage *stage) {
    Pet *rider = flock_add(stage, STILL, stage->body->feet.x, stage->body->feet.y - 150);
    flock_settle(stage, 5);
    g_assert_true(perch_equals(rider->body.perch, (Perch){PERCH_PET, 0}));
    return rider;
}

static void test_support(Stage *stage) {
    Pet *rider = add_rider(stage);
    g_assert_cmpint(stage->pet->mind.reactions_had[REACTION_CRASHED], ==, 0);
    g_assert_cmpfloat(stage->body->feet.x, ==, 960);
    stage_place(stage, 300, FLOOR);
    g_assert_cmpint(rider->body.motion, ==, MOTION_FALLING);
    flock_settle(stage, 5);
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
        g_assert_cmpint(flock_count_moving(stage), ==, 0);
    }
    assert_between(point_distance(rider->body.feet, point_add(from, (Point){300, -100})), 0, 0.1);
}

static void test_switch(Stage *stage) {
    Pet *rider = add_rider(stage);
    world_set_collisions(&stage->world, false);
    g_assert_cmpint(rider->body.motion, ==, MOTION_FALLING);
    flock_settle(stage, 5);
    g_assert_cmpfloat(gap_between(rider, stage->pet), <, -40);
    world_set_collisions(&stage->world, true);
    flock_settle(stage, 5);
    assert_tidy(stage);
}

static void test_float(Stage *stage) {
    PetTraits floating = {96, .physics = PHYSICS_FLOAT};
    Pet *first = flock_add(stage, floating, 500, 500);
    Pet *second = flock_add(stage, floating, 490, 500);
    flock_settle(stage, 5);
    assert_tidy(stage);
    g_assert_cmpint(second->body.perch.kind, ==, PERCH_AIR);
    Point from = first->body.feet;
    stage_place(stage, from.x, from.y + 150);
    flock_hurl(stage, stage->pet, 0, -1500);
    flock_settle(stage, 10);
    g_assert_cmpfloat(point_distance(first->body.feet, from), >, 200);
    g_assert_cmpint(first->body.perch.kind, ==, PERCH_AIR);
}

static void test_island_bounce(Stage *stage) {
    world_set_island(&stage->world, ISLAND);
    flock_change(stage, stage->pet, (PetTraits){96, .physics = PHYSICS_FLOAT});
    stage_place(stage, 960, 700);
    flock_hurl(stage, stage->pet, 0, -3000);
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
    flock_settle(stage, 5);
    g_assert_cmpint(stage->body->perch.kind, ==, PERCH_ISLAND);
    Pet *other = flock_add(stage, STILL, 960, FLOOR);
    Box box = ISLAND;
    while (box.bottom < FLOOR - 40) {
        box = (Box){box.left, box.top + 40, box.right, box.bottom + 40};
        world_set_island(&stage->world, box);
        stage_step(stage);
        g_assert_cmpfloat(stage->body->feet.y, ==, box.top);
        g_assert_cmpint(other->body.motion, !=, MOTION_FALLING);
    }
    flock_settle(stage, 5);
    assert_tidy(stage);
}

static void test_seat(Stage *stage) {
    stage->desk.slots[stage->desk.slot_count++] = (DeskSlot){SEAT_SLOT_ID, {796, 540}};
    world_set_island(&stage->world, ISLAND);
    stage_report(stage);
    PetTraits stays = {96, .work_place = WORK_WHERE_IT_STANDS};
    Pet *other = flock_add(stage, stays, 960, FLOOR - 150);
    flock_settle(stage, 5);
    stage_event(stage, EVENT_WORKING, false);
    stage_wait(stage, 3);
    g_assert_true(seat_holds(stage->pet));
    pet_place(other, (Point){600, 540}, &stage->world.senses);
    flock_hurl(stage, other, 2500, 0);
    flock_settle(stage, 10);
    g_assert_cmpfloat(point_distance(stage->body->feet, (Point){796, 540}), ==, 0);
}

static void test_pile(Stage *stage) {
    flock_fill(stage, (PetTraits){96, .roams = true}, WORLD_MAX_PETS);
    flock_settle(stage, 20);
    assert_tidy(stage);
    flock_wait(stage, 5);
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
    flock_fill(stage, (PetTraits){96, .roams = true, .reduces_motion = true}, 60);
    g_assert_cmpint(flock_count_moving(stage), ==, 0);
    flock_settle(stage, 1);
    assert_tidy(stage);
}

static void test_overfull(Stage *stage) {
    flock_fill(stage, (PetTraits){320, .roams = true}, WORLD_MAX_PETS);
    flock_settle(stage, 30);
}

static void test_lands_on_one_that_floats(Stage *stage) {
    flock_add(stage, (PetTraits){.size = 96, .physics = PHYSICS_FLOAT}, 400, 500);
    Pet *pet = flock_add(stage, ROAMING, 400, 380);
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
    stage_test("/pile/one-lands-on-a-pet-that-floats", test_lands_on_one_that_floats);
    return g_test_run();
}
