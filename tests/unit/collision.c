/* The maths of collisions, with no pets. */
#include <glib.h>

#include "core/collision.h"
#include "core/random.h"

#define TRIALS 20000

static Point random_point(Random *random, float reach) {
    return (Point){random_between(random, -reach, reach), random_between(random, -reach, reach)};
}

static Mover mover_of(float size, Point velocity) {
    float give = 1 / shape_mass((Shape){.size = size});
    return (Mover){velocity, {give, give}};
}

static float energy_of(Mover mover) {
    return mover.give.x > 0 ? point_dot(mover.velocity, mover.velocity) / mover.give.x / 2 : 0;
}

static void test_restitution(void) {
    Mover first = mover_of(96, (Point){1000, 0});
    Mover second = mover_of(96, (Point){0, 0});
    g_assert_cmpfloat(collision_exchange(&first, &second, (Point){-1, 0}, COLLISION_RESTITUTION),
                      ==, 1000);
    g_assert_cmpfloat_with_epsilon(first.velocity.x, 90, 0.01);
    g_assert_cmpfloat_with_epsilon(second.velocity.x, 910, 0.01);
}

static void test_mass(void) {
    Mover small = mover_of(48, (Point){1000, 0});
    Mover large = mover_of(96, (Point){0, 0});
    collision_exchange(&small, &large, (Point){-1, 0}, COLLISION_RESTITUTION);
    g_assert_cmpfloat_with_epsilon(1000 - small.velocity.x, 4 * large.velocity.x, 0.01);
}

static void test_blocking(void) {
    Mover wall = {0};
    Mover slow = mover_of(96, (Point){79, 0});
    Mover fast = mover_of(96, (Point){81, 0});
    collision_exchange(&slow, &wall, (Point){-1, 0}, COLLISION_RESTITUTION);
    collision_exchange(&fast, &wall, (Point){-1, 0}, COLLISION_RESTITUTION);
    g_assert_cmpfloat_with_epsilon(slow.velocity.x, 0, 0.01);
    g_assert_cmpfloat_with_epsilon(fast.velocity.x, -81 * 0.82, 0.01);
    g_assert_cmpfloat(point_length(wall.velocity), ==, 0);
}

static void test_energy(void) {
    Random random = {1};
    for (int i = 0; i < TRIALS; i++) {
        float reach = i % 2 ? 4800 : 100;
        Mover first = mover_of(random_between(&random, 32, 320), random_point(&random, reach));
        Mover second = mover_of(random_between(&random, 32, 320), random_point(&random, reach));
        if (i % 3 == 0) {
            second.give.y = second.velocity.y = 0;
        }
        second = i % 5 ? second : (Mover){0};
        float angle = random_between(&random, 0, TURN);
        Point normal = {cosf(angle), sinf(angle)};
        float before = energy_of(first) + energy_of(second);
        collision_exchange(&first, &second, normal, COLLISION_RESTITUTION);
        g_assert_cmpfloat(energy_of(first) + energy_of(second), <=, before * 1.00001F);
        g_assert_cmpfloat(point_dot(point_subtract(first.velocity, second.velocity), normal), >,
                          -0.01F);
    }
}

static void test_sweep(void) {
    Random random = {2};
    int contacts = 0;
    for (int i = 0; i < TRIALS; i++) {
        Shape body = {random_point(&random, 300), random_between(&random, 32, 320)};
        Shape other = i % 3 ? (Shape){{0, 0}, random_between(&random, 32, 320)}
                            : shape_of_capsule((Box){-200, -44, 200, 0});
        if (shape_gap(body, other).width <= 0) {
            continue;
        }
        Point from = body.feet;
        Point way = random_point(&random, 600);
        Contact contact = shape_sweep(body, way, other);
        for (int j = 1; j <= 40; j++) {
            body.feet = point_add(from, point_scale(way, contact.share * (float)j / 40));
            g_assert_cmpfloat(shape_gap(body, other).width, >, -0.05F);
        }
        g_assert_true(contact.share == 1 || shape_gap(body, other).width < 0.05F);
        contacts += contact.share < 1;
    }
    g_assert_cmpint(contacts, >, TRIALS / 20);
}

static void test_grid(void) {
    Random random = {3};
    Grid grid = {0};
    Box boxes[GRID_CAPACITY];
    for (int id = 0; id < GRID_CAPACITY; id++) {
        boxes[id] = box_around(random_point(&random, 3000), random_between(&random, 16, 160));
        grid_add(&grid, id, boxes[id]);
    }
    int offered = 0;
    for (int id = 0; id < GRID_CAPACITY; id++) {
        bool is_near[GRID_CAPACITY] = {0};
        GridSet near = grid_near(&grid, boxes[id]);
        for (int other; (other = grid_take(&near)) >= 0; offered++) {
            is_near[other] = true;
        }
        for (int other = 0; other < GRID_CAPACITY; other++) {
            g_assert_true(is_near[other] || !box_overlaps(boxes[id], boxes[other]));
        }
    }
    g_assert_cmpint(offered, <, GRID_CAPACITY * 6);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/exchange/gives-back-0.82-of-the-speed", test_restitution);
    g_test_add_func("/exchange/mass-follows-area", test_mass);
    g_test_add_func("/exchange/only-blocks-below-80", test_blocking);
    g_test_add_func("/exchange/never-adds-energy", test_energy);
    g_test_add_func("/sweep/stops-at-the-first-touch", test_sweep);
    g_test_add_func("/grid/misses-nothing-and-offers-little-more", test_grid);
    return g_test_run();
}
