#include "pack/yuv.h"

#include <string.h>

#include "pack/edges.h"

/* Pixels that are converted together. The loops over them are written for the compiler to
 * vectorise: a fixed length, no branches, and sums that fit 16 bits. */
#define RUN 32
#define FRACTION_BITS 5

/* Factors are in 8192ths. */
typedef struct Matrix {
    int16_t black;
    int16_t luma;
    int16_t red_v, green_u, green_v, blue_u;
} Matrix;

/* By is_bt601, then is_full_range. */
static const Matrix MATRICES[2][2] = {
    {{16, 9539, 14686, 1747, 4366, 17305}, {0, 8192, 12901, 1535, 3835, 15201}},
    {{16, 9539, 13075, 3209, 6660, 16525}, {0, 8192, 11485, 2819, 5850, 14516}},
};

typedef struct Run {
    uint8_t y[RUN], u[RUN], v[RUN], alpha[RUN];
} Run;

static const uint8_t *row_of(Plane plane, int row) {
    return plane.samples + (ptrdiff_t)row * plane.stride;
}

static uint8_t greatest(const uint8_t *samples, int count) {
    uint8_t most = 0;
    for (int i = 0; i < count; i++) {
        most = samples[i] > most ? samples[i] : most;
    }
    return most;
}

cairo_rectangle_int_t yuv_drawn_part(const Yuv *yuv, Edges edges) {
    if (!yuv->alpha.samples) {
        return (cairo_rectangle_int_t){0, 0, yuv->width, yuv->height};
    }
    uint8_t least = edges_least_alpha(edges);
    int left = yuv->width;
    int right = 0;
    int top = -1;
    int bottom = 0;
    for (int y = 0; y < yuv->height; y++) {
        const uint8_t *row = row_of(yuv->alpha, y);
        if (greatest(row, yuv->width) < least) {
            continue;
        }
        top = top < 0 ? y : top;
        bottom = y + 1;
        while (greatest(row, left) >= least) {
            left--;
        }
        right = MAX(right, left);
        while (greatest(row + right, yuv->width - right) >= least) {
            right++;
        }
    }
    return top < 0 ? (cairo_rectangle_int_t){0, 0, 1, 1}
                   : (cairo_rectangle_int_t){left, top, right - left, bottom - top};
}

/* `centred` is from -128 to 127. The result has FRACTION_BITS. */
static inline int16_t scaled(int centred, int16_t factor) {
    return (int16_t)((int16_t)(centred * 256) * factor >> 16);
}

static inline uint8_t finish(int16_t sum, uint8_t alpha, bool unblends) {
    int16_t whole = (int16_t)(sum >> FRACTION_BITS);
    uint8_t channel = (uint8_t)MIN(MAX(whole, 0), 255);
    uint16_t product = (uint16_t)(channel * alpha + 128);
    uint8_t premultiplied = (uint16_t)(product + (product >> 8)) >> 8;
    uint8_t unblended = edges_unblend(channel, alpha);
    return unblends ? unblended : premultiplied;
}

static void convert_run(const Run *restrict run, Matrix matrix, Edges edges,
                        uint32_t *restrict pixels) {
    uint8_t least = edges_least_alpha(edges);
    uint8_t soft_mask = edges.unblends ? 255 : 0;
    int16_t grey = (int16_t)((128 - matrix.black) * matrix.luma / 256 + (1 << FRACTION_BITS) / 2);
    for (int i = 0; i < RUN; i++) {
        uint8_t alpha = run->alpha[i] >= least ? run->alpha[i] : 0;
        bool unblends = edges_is_soft(alpha & soft_mask);
        int16_t luma = (int16_t)(grey + scaled(run->y[i] - 128, matrix.luma));
        int16_t red = (int16_t)(luma + scaled(run->v[i] - 128, matrix.red_v));
        int16_t green = (int16_t)(luma - scaled(run->u[i] - 128, matrix.green_u) -
                                  scaled(run->v[i] - 128, matrix.green_v));
        int16_t blue = (int16_t)(luma + scaled(run->u[i] - 128, matrix.blue_u));
        uint16_t high = (uint16_t)(alpha << 8 | finish(red, alpha, unblends));
        uint16_t low =
            (uint16_t)(finish(green, alpha, unblends) << 8 | finish(blue, alpha, unblends));
        pixels[i] = (uint32_t)high << 16 | low;
    }
}

/* `x` is even. Returns whether any of it is drawn. */
static inline bool gather(const Yuv *yuv, int x, int y, int count, uint8_t least, Run *run) {
    if (yuv->alpha.samples) {
        memcpy(run->alpha, row_of(yuv->alpha, y) + x, count);
    } else {
        memset(run->alpha, 255, RUN);
    }
    if (greatest(run->alpha, count) < least) {
        return false;
    }
    uint8_t u[RUN / 2] = {0};
    uint8_t v[RUN / 2] = {0};
    memcpy(run->y, row_of(yuv->y, y) + x, count);
    memcpy(u, row_of(yuv->u, y / 2) + x / 2, (count + 1) / 2);
    memcpy(v, row_of(yuv->v, y / 2) + x / 2, (count + 1) / 2);
    for (int i = 0; i < RUN / 2; i++) {
        run->u[2 * i] = run->u[2 * i + 1] = u[i];
        run->v[2 * i] = run->v[2 * i + 1] = v[i];
    }
    return true;
}

void yuv_convert(const Yuv *yuv, YuvColours colours, Edges edges, cairo_rectangle_int_t part,
                 uint32_t *pixels) {
    Matrix matrix = MATRICES[colours.is_bt601][colours.is_full_range];
    uint8_t least = edges_least_alpha(edges);
    int right = part.x + part.width;
    Run run = {0};
    uint32_t converted[RUN];
    memset(pixels, 0, sizeof(uint32_t) * part.width * part.height);
    for (int y = part.y; y < part.y + part.height; y++, pixels += part.width) {
        for (int x = part.x & ~1; x < right; x += RUN) {
            /* With a constant length the copies are single moves. */
            bool is_drawn = x + RUN <= yuv->width ? gather(yuv, x, y, RUN, least, &run)
                                                  : gather(yuv, x, y, yuv->width - x, least, &run);
            if (is_drawn) {
                int from = MAX(x, part.x);
                convert_run(&run, matrix, edges, converted);
                memcpy(pixels + (from - part.x), converted + (from - x),
                       sizeof(uint32_t) * (MIN(x + RUN, right) - from));
            }
        }
    }
}
