#include "figure/flat/contour.h"

#include <stdlib.h>

#include "figure/renderer.h"

#define MAX_CELLS 256
#define NO_EDGE 0

/* Sample i has edge 2i to its right and edge 2i + 1 below it. A ring of samples outside the box
 * closes every contour, and keeps them off edge 0. */
typedef struct Grid {
    Point corner;
    float step;
    int columns;
    int rows;
    float *values;
    int *next; /* For each edge that a contour crosses, the edge that it crosses after. */
} Grid;

static Point sample_at(const Grid *grid, int sample) {
    int row = sample / grid->columns;
    return point_add(grid->corner, point_scale((Point){sample % grid->columns, row}, grid->step));
}

static Point crossing(const Grid *grid, int edge) {
    int from = edge / 2;
    int to = from + (edge % 2 ? grid->columns : 1);
    float share = grid->values[from] / (grid->values[from] - grid->values[to]);
    Point a = sample_at(grid, from);
    Point b = sample_at(grid, to);
    return (Point){mix(a.x, b.x, share), mix(a.y, b.y, share)};
}

/* Going round the cell, each edge that leads inside is joined to the next that leads out. */
static void link_cell(Grid *grid, int first) {
    int below = first + grid->columns;
    const int edges[4] = {2 * first, 2 * (first + 1) + 1, 2 * below, 2 * first + 1};
    const bool is_inside[4] = {grid->values[first] > 0, grid->values[first + 1] > 0,
                               grid->values[below + 1] > 0, grid->values[below] > 0};
    for (int in = 0; in < 4; in++) {
        if (!is_inside[in] && is_inside[(in + 1) % 4]) {
            int out = in + 1;
            while (is_inside[(out + 1) % 4]) {
                out++;
            }
            grid->next[edges[in]] = edges[out % 4];
        }
    }
}

static void follow(cairo_t *cr, Grid *grid, int edge) {
    cairo_new_sub_path(cr);
    while (grid->next[edge] != NO_EDGE) {
        Point at = crossing(grid, edge);
        cairo_line_to(cr, at.x, at.y);
        int next = grid->next[edge];
        grid->next[edge] = NO_EDGE;
        edge = next;
    }
    cairo_close_path(cr);
}

void contour_trace(cairo_t *cr, Box box, float step, Field field, const void *subject) {
    step = fmaxf(step, fmaxf(box_width(box), box_height(box)) / MAX_CELLS);
    Grid grid = {{box.left - step, box.top - step},
                 step,
                 (int)(box_width(box) / step) + 4,
                 (int)(box_height(box) / step) + 4};
    int count = grid.columns * grid.rows;
    grid.values = must_have(calloc(count, sizeof *grid.values));
    grid.next = must_have(calloc(count, 2 * sizeof *grid.next));
    for (int row = 1; row < grid.rows - 1; row++) {
        for (int i = row * grid.columns + 1; i < (row + 1) * grid.columns - 1; i++) {
            /* A plate that is seen edge on has no value. */
            float value = field(subject, sample_at(&grid, i));
            grid.values[i] = isfinite(value) ? value : -step;
        }
    }
    for (int i = 0; i < count - grid.columns - 1; i++) {
        link_cell(&grid, i);
    }
    for (int edge = 0; edge < 2 * count; edge++) {
        if (grid.next[edge] != NO_EDGE) {
            follow(cr, &grid, edge);
        }
    }
    free(grid.values);
    free(grid.next);
}
