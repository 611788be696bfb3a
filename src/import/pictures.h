/* Pictures in memory, exactly as their files have them. */
#pragma once

#include <stdint.h>

#include "core/geometry.h"
#include "import/entry.h"

/* From this alpha up, a pixel is the character rather than its shadow or glow. */
#define PICTURE_SOLID_ALPHA 128

/* Rows of R, G, B and A, not premultiplied. */
typedef struct Picture {
    uint8_t *pixels;
    int width;
    int height;
    int stride; /* In bytes. */
} Picture;

/* The picture lasts for the call. `ms` is 0 for a still. Returning false ends the reading, which
 * has then failed only if `error` is set. */
typedef bool (*TakePicture)(const Picture *picture, double ms, void *data, GError **error);

/* Hands over each whole frame of a PNG, APNG, GIF, WebP or JPEG, told by content. Errors name the
 * file. One beyond PACK_MAX_SIDE is refused, with IMPORT_ERROR_REFUSED, before it is decoded. */
bool pictures_read(const Entry *file, TakePicture take, void *data, GError **error);
/* The first frame alone. */
Picture *picture_read(const Entry *file, GError **error);
/* All clear. */
Picture *picture_new(int width, int height);
Picture *picture_copy(const Picture *picture);
/* From premultiplied ARGB, as cairo and the figure draw it. */
Picture *picture_from_argb(const uint32_t *pixels, int width, int height, int pixels_a_row);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline uint8_t *picture_pixel(const Picture *picture, int x, int y) {
    return picture->pixels + (size_t)y * picture->stride + (size_t)x * 4;
}

/* Fills `to` from the top left of `from`, which is no smaller. */
void picture_put(const Picture *to, const Picture *from);
/* These are views of the same pixels, cut off at the picture's right and bottom. */
Picture picture_within(const Picture *picture, Box box);
Picture picture_part(const Picture *picture, int left, int top, int width, int height);
/* Round the pixels of at least that alpha; all zeros if there are none. */
Box picture_drawn_box(const Picture *picture, int least_alpha);
/* The side of its dots if it is pixel art, or else 0. */
int picture_dot(const Picture *picture);
GBytes *picture_as_png(const Picture *picture);
bool picture_save_png(const Picture *picture, const char *path, GError **error);
