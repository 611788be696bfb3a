#include "core/collision.h"

#define CELL 128.0F
/* In pixels. A way that digs in by less runs along the surface. */
#define GRAZE 0.002F

/* A circle drawn out by `stretch` to either side. */
typedef struct Part {
    Point centre;
    float radius;
    float stretch;
} Part;

/* In pet sizes from the feet: the trunk and the folded wings. */
static const Part BODY[] = {
    {{0, -0.41F}, 0.41F}, {{-0.2F, -0.35F}, 0.26F}, {{0.2F, -0.35F}, 0.26F}};
#define BODY_HALF_WIDTH 0.46F
#define BODY_HEIGHT 0.82F

Shape shape_of_capsule(Box box) {
    return (Shape){{box_centre(box).x, box.bottom}, box_height(box), box_width(box)};
}

Box shape_box(Shape shape) {
    float half = shape.length > 0 ? shape.length / 2 : shape.size * BODY_HALF_WIDTH;
    float height = shape.length > 0 ? shape.size : shape.size * BODY_HEIGHT;
    return (Box){shape.feet.x - half, shape.feet.y - height, shape.feet.x + half, shape.feet.y};
}

float shape_mass(Shape shape) {
    return shape.size * shape.size;
}

static Part part_of(Shape shape, int index) {
    if (shape.length > 0) {
        return (Part){{shape.feet.x, shape.feet.y - shape.size / 2},
                      shape.size / 2,
                      fmaxf(shape.length - shape.size, 0) / 2};
    }
    return (Part){point_add(shape.feet, point_scale(BODY[index].centre, shape.size)),
                  BODY[index].radius * shape.size};
}

static int pair_count(Shape other) {
    return LENGTH_OF(BODY) * (other.length > 0 ? 1 : LENGTH_OF(BODY));
}

/* Two parts as one, about the origin, and a point at `centre` that must keep out of it. */
static Part pair_of(Shape body, Shape other, int index) {
    Part own = part_of(body, index % LENGTH_OF(BODY));
    Part part = part_of(other, index / LENGTH_OF(BODY));
    return (Part){point_subtract(own.centre, part.centre), own.radius + part.radius, part.stretch};
}

static Point from_spine(Part pair) {
    return (Point){approach(pair.centre.x, 0, pair.stretch), pair.centre.y};
}

static Gap gap_of(Part pair) {
    Point out = from_spine(pair);
    float distance = point_length(out);
    return (Gap){distance - pair.radius,
                 distance > 0 ? point_scale(out, 1 / distance) : (Point){0, -1}};
}

Gap shape_gap(Shape body, Shape other) {
    Gap least = {INFINITY};
    for (int i = 0; i < pair_count(other); i++) {
        Gap gap = gap_of(pair_of(body, other, i));
        least = gap.width < least.width ? gap : least;
    }
    return least;
}

static float share_to_circle(Point from, Point way, float radius) {
    float toward = -point_dot(from, way);
    float squared = point_dot(way, way);
    float root = toward * toward - squared * (point_dot(from, from) - radius * radius);
    return toward > 0 && root > 0 ? clamp((toward - sqrtf(root)) / squared, 0, 1) : 1;
}

static float share_to(Part pair, Point way) {
    Gap gap = gap_of(pair);
    /* It is convex, so a way that does not begin toward it never meets it. */
    if (point_dot(way, gap.normal) > -GRAZE) {
        return 1;
    }
    if (gap.width <= 0) {
        return 0;
    }
    Point from = pair.centre;
    float to_side = (fabsf(from.y) - pair.radius) / fmaxf(fabsf(way.y), GRAZE);
    if (from.y * way.y < 0 && to_side >= 0 && fabsf(from.x + way.x * to_side) <= pair.stretch) {
        return fminf(to_side, 1);
    }
    return fminf(share_to_circle((Point){from.x - pair.stretch, from.y}, way, pair.radius),
                 share_to_circle((Point){from.x + pair.stretch, from.y}, way, pair.radius));
}

Contact shape_sweep(Shape body, Point way, Shape other) {
    Contact first = {1};
    for (int i = 0; i < pair_count(other); i++) {
        Part pair = pair_of(body, other, i);
        float share = share_to(pair, way);
        if (share < first.share) {
            pair.centre = point_add(pair.centre, point_scale(way, share));
            first = (Contact){share, gap_of(pair).normal};
        }
    }
    return first;
}

float shape_top(Shape body, Shape other) {
    float top = INFINITY;
    for (int i = 0; i < pair_count(other); i++) {
        Part pair = pair_of(body, other, i);
        Point out = from_spine(pair);
        float squared = pair.radius * pair.radius - out.x * out.x;
        top = squared > 0 ? fminf(top, body.feet.y - out.y - sqrtf(squared)) : top;
    }
    return top;
}

static Point yield_along(const Mover *mover, Point normal) {
    return (Point){mover->give.x * normal.x, mover->give.y * normal.y};
}

float collision_exchange(Mover *first, Mover *second, Point normal, float restitution) {
    float closing = point_dot(point_subtract(second->velocity, first->velocity), normal);
    Point yields[] = {yield_along(first, normal), yield_along(second, normal)};
    float give = point_dot(point_add(yields[0], yields[1]), normal);
    if (closing <= 0 || give <= 0) {
        return 0;
    }
    float impulse = closing * (closing < COLLISION_SLOWEST_BOUNCE ? 1 : 1 + restitution) / give;
    first->velocity = point_add(first->velocity, point_scale(yields[0], impulse));
    second->velocity = point_subtract(second->velocity, point_scale(yields[1], impulse));
    return closing;
}

static int line_at(float coordinate) {
    return (int)floorf(coordinate / CELL);
}

static void mark(GridSet *lines, float from, float to, int id) {
    for (int line = line_at(from), last = line_at(to); line <= last; line++) {
        lines[(unsigned)line % GRID_LINES].words[id / 64] |= (uint64_t)1 << id % 64;
    }
}

static GridSet gather(const GridSet *lines, float from, float to) {
    GridSet set = {0};
    for (int line = line_at(from), last = line_at(to); line <= last; line++) {
        for (int i = 0; i < GRID_WORDS; i++) {
            set.words[i] |= lines[(unsigned)line % GRID_LINES].words[i];
        }
    }
    return set;
}

void grid_add(Grid *grid, int id, Box box) {
    mark(grid->columns, box.left, box.right, id);
    mark(grid->rows, box.top, box.bottom, id);
}

GridSet grid_near(const Grid *grid, Box box) {
    GridSet set = gather(grid->columns, box.left, box.right);
    GridSet rows = gather(grid->rows, box.top, box.bottom);
    for (int i = 0; i < GRID_WORDS; i++) {
        set.words[i] &= rows.words[i];
    }
    return set;
}

int grid_take(GridSet *set) {
    for (int i = 0; i < GRID_WORDS; i++) {
        uint64_t word = set->words[i];
        if (word) {
            set->words[i] &= word - 1;
            return 64 * i + __builtin_ctzll(word);
        }
    }
    return -1;
}
