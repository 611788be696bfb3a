#include "platform/solid.h"

static const uint32_t *row_of(Pixels pixels, int y) {
    return (pixels.unfaded ? pixels.unfaded : pixels.data) + y * pixels.width;
}

/* Eight pixels at a time while they agree, as nearly all do. */
static int end_of_run(const uint32_t *row, int x, int width, bool solid) {
    uint32_t flip = solid ? UINT32_MAX : 0;
    for (; x + 8 <= width; x += 8) {
        uint32_t others = 0;
        for (int i = 0; i < 8; i++) {
            others |= row[x + i] ^ flip;
        }
        if (is_solid(others)) {
            break;
        }
    }
    while (x < width && is_solid(row[x]) == solid) {
        x++;
    }
    return x;
}

void solid_trace(GArray *runs, Pixels pixels, guint most) {
    g_array_set_size(runs, 0);
    for (int y = 0; y < pixels.height && runs->len < most; y++) {
        const uint32_t *row = row_of(pixels, y);
        int x = end_of_run(row, 0, pixels.width, false);
        while (x < pixels.width) {
            int end = end_of_run(row, x, pixels.width, true);
            Run run = {(int16_t)x, (int16_t)y, end - x, 1};
            g_array_append_val(runs, run);
            x = end_of_run(row, end, pixels.width, false);
        }
    }
}

/* Dividing the alpha out keeps a cut edge from turning dark. */
uint32_t *solid_harden(Pixels pixels) {
    uint32_t *hard = g_new0(uint32_t, (size_t)pixels.width * pixels.height);
    for (int i = 0; i < pixels.width * pixels.height; i++) {
        uint32_t pixel = pixels.data[i];
        uint32_t alpha = pixel >> 24;
        hard[i] = alpha == 255 ? pixel : 0;
        for (int shift = 0; alpha >= SOLID_ALPHA && alpha < 255 && shift < 32; shift += 8) {
            hard[i] |= (pixel >> shift & 255) * 255 / alpha << shift;
        }
    }
    return hard;
}

static Run longest_run(Pixels pixels, int y) {
    const uint32_t *row = row_of(pixels, y);
    Run longest = {0};
    int x = end_of_run(row, 0, pixels.width, false);
    while (x < pixels.width) {
        int end = end_of_run(row, x, pixels.width, true);
        longest = end - x > longest.width ? (Run){(int16_t)x, (int16_t)y, end - x, 1} : longest;
        x = end_of_run(row, end, pixels.width, false);
    }
    return longest;
}

/* A figure is round enough that three rows tell what all the rows of a band have in common. */
static Run core_of_band(Pixels pixels, int top, int bottom) {
    const int rows[] = {top, (top + bottom) / 2, bottom - 1};
    int left = 0;
    int right = bottom > top ? pixels.width : 0;
    for (int i = 0; i < LENGTH_OF(rows) && left < right; i++) {
        Run run = longest_run(pixels, rows[i]);
        left = MAX(left, run.x);
        right = MIN(right, run.x + run.width);
    }
    return left < right ? (Run){(int16_t)left, (int16_t)top, right - left, bottom - top} : (Run){0};
}

void solid_find_core(Run core[IMAGE_CORE_BANDS], Pixels pixels) {
    int top = 0;
    int bottom = pixels.height;
    /* A crest and legs are too thin to count. */
    while (top < bottom && longest_run(pixels, top).width * 4 < pixels.width) {
        top++;
    }
    while (top < bottom && longest_run(pixels, bottom - 1).width * 4 < pixels.width) {
        bottom--;
    }
    for (int i = 0; i < IMAGE_CORE_BANDS; i++) {
        core[i] = core_of_band(pixels, top + (bottom - top) * i / IMAGE_CORE_BANDS,
                               top + (bottom - top) * (i + 1) / IMAGE_CORE_BANDS);
    }
}

float solid_distance_to_core(const Image *image, Point point) {
    float least = (float)(image->width + image->height);
    for (const Run *run = image->core; run < image->core + IMAGE_CORE_BANDS; run++) {
        Box box = {run->x, run->y, (float)(run->x + run->width), (float)(run->y + run->height)};
        least = run->width ? fminf(least, point_distance(point, box_clamp(box, point))) : least;
    }
    return least;
}
