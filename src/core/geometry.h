/* Points and boxes in desktop pixels (y grows downward), and the small maths around them. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define PI 3.14159265F
#define TURN (2 * PI)
#define LENGTH_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct Point {
    float x;
    float y;
} Point;

typedef struct Box {
    float left;
    float top;
    float right;
    float bottom;
} Box;

/* `low` wins if the range is empty. */
static inline float clamp(float value, float low, float high) {
    float capped = value < high ? value : high;
    return capped > low ? capped : low;
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float sign_of(float value) {
    return value < 0 ? -1.0F : 1.0F;
}

/* Moves `value` toward `target` by at most `step`. */
static inline float approach(float value, float target, float step) {
    return value + clamp(target - value, -step, step);
}

static inline Point point_add(Point a, Point b) {
    return (Point){a.x + b.x, a.y + b.y};
}

static inline Point point_subtract(Point a, Point b) {
    return (Point){a.x - b.x, a.y - b.y};
}

static inline Point point_scale(Point a, float factor) {
    return (Point){a.x * factor, a.y * factor};
}

static inline float point_dot(Point a, Point b) {
    return a.x * b.x + a.y * b.y;
}

static inline float point_length(Point a) {
    return sqrtf(a.x * a.x + a.y * a.y);
}

static inline float point_distance(Point a, Point b) {
    return point_length(point_subtract(a, b));
}

static inline Point point_limit(Point a, float longest) {
    float length = point_length(a);
    return length > longest ? point_scale(a, longest / length) : a;
}

static inline float box_width(Box box) {
    return box.right - box.left;
}

static inline float box_height(Box box) {
    return box.bottom - box.top;
}

static inline Point box_centre(Box box) {
    return (Point){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

static inline bool box_contains(Box box, Point point) {
    return point.x >= box.left && point.x < box.right && point.y >= box.top && point.y < box.bottom;
}

static inline bool box_equals(Box a, Box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline bool box_overlaps(Box a, Box b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline Box box_grow(Box box, float margin) {
    return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

static inline Box box_union(Box a, Box b) {
    return (Box){fminf(a.left, b.left), fminf(a.top, b.top), fmaxf(a.right, b.right),
                 fmaxf(a.bottom, b.bottom)};
}

static inline Box box_around(Point centre, float radius) {
    return box_grow((Box){centre.x, centre.y, centre.x, centre.y}, radius);
}

/* The point of `box` nearest to `point`. */
static inline Point box_clamp(Box box, Point point) {
    return (Point){clamp(point.x, box.left, box.right), clamp(point.y, box.top, box.bottom)};
}

/* The point that is to `to` as `point` is to `from`. */
static inline Point box_map(Box from, Box to, Point point) {
    return (Point){to.left + (point.x - from.left) * (box_width(to) / box_width(from)),
                   to.top + (point.y - from.top) * (box_height(to) / box_height(from))};
}
