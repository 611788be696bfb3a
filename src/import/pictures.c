#include "import/pictures.h"

#include <png.h>

#include "import/error.h"
#include "pack/manifest.h"

/* Fewer changes of colour than this could fall on a grid by chance. */
#define LEAST_GRID_LINES 6
/* Art that is not enlarged is taken for pixel art only within these. */
#define LARGEST_SPRITE 64
#define MOST_SPRITE_COLOURS 64

Picture *picture_new(int width, int height) {
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){g_malloc0((size_t)width * height * 4 + 1), width, height, width * 4};
    return picture;
}

Picture *picture_copy(const Picture *picture) {
    Picture *copy = picture_new(picture->width, picture->height);
    picture_put(copy, picture);
    return copy;
}

void picture_free(Picture *picture) {
    if (picture) {
        g_free(picture->pixels);
        g_free(picture);
    }
}

void picture_put(const Picture *to, const Picture *from) {
    for (int y = 0; y < to->height; y++) {
        memcpy(picture_pixel(to, 0, y), picture_pixel(from, 0, y), (size_t)to->width * 4);
    }
}

Picture picture_part(const Picture *picture, int left, int top, int width, int height) {
    width = MIN(width, picture->width - left);
    height = MIN(height, picture->height - top);
    if (width <= 0 || height <= 0) {
        return (Picture){picture->pixels, 0, 0, picture->stride};
    }
    return (Picture){picture_pixel(picture, left, top), width, height, picture->stride};
}

Picture picture_within(const Picture *picture, Box box) {
    return picture_part(picture, (int)box.left, (int)box.top, (int)box_width(box),
                        (int)box_height(box));
}

Box picture_drawn_box(const Picture *picture, int least_alpha) {
    Box box = {picture->width, picture->height, 0, 0};
    for (int y = 0; y < picture->height; y++) {
        int left = 0;
        int right = picture->width;
        while (left < right && picture_pixel(picture, left, y)[3] < least_alpha) {
            left++;
        }
        while (left < right && picture_pixel(picture, right - 1, y)[3] < least_alpha) {
            right--;
        }
        if (left < right) {
            box = box_union(box, (Box){left, y, right, y + 1});
        }
    }
    return box.right > 0 ? box : (Box){0};
}

/* All clear pixels are one colour. */
static uint32_t colour_at(const Picture *picture, int x, int y) {
    const uint8_t *pixel = picture_pixel(picture, x, y);
    uint32_t colour = 0;
    memcpy(&colour, pixel, pixel[3] > 0 ? sizeof colour : 0);
    return colour;
}

static int common_divisor(int a, int b) {
    return b == 0 ? a : common_divisor(b, a % b);
}

/* The side of the largest squares of one colour that tile it. */
static int grid_of(const Picture *art) {
    int side = common_divisor(art->width, art->height);
    for (int y = 0; y < art->height && side > 1; y++) {
        for (int x = 0; x < art->width; x++) {
            if (x > 0 && colour_at(art, x, y) != colour_at(art, x - 1, y)) {
                side = common_divisor(side, x);
            }
            if (y > 0 && colour_at(art, x, y) != colour_at(art, x, y - 1)) {
                side = common_divisor(side, y);
            }
        }
    }
    return side;
}

static bool is_sprite(const Picture *art) {
    if (MAX(art->width, art->height) > LARGEST_SPRITE) {
        return false;
    }
    g_autoptr(GHashTable) colours = g_hash_table_new(NULL, NULL);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            if (picture_pixel(art, x, y)[3] % 255 != 0) {
                return false;
            }
            g_hash_table_add(colours, GUINT_TO_POINTER(colour_at(art, x, y)));
        }
    }
    return g_hash_table_size(colours) <= MOST_SPRITE_COLOURS;
}

int picture_dot(const Picture *picture) {
    Picture art = picture_within(picture, picture_drawn_box(picture, 1));
    if (art.width == 0) {
        return 0;
    }
    int side = grid_of(&art);
    if (side > 1 && side <= MANIFEST_LARGEST_DOT &&
        MIN(art.width, art.height) / side >= LEAST_GRID_LINES) {
        return side;
    }
    return is_sprite(&art) ? 1 : 0;
}

Picture *picture_from_argb(const uint32_t *pixels, int width, int height, int pixels_a_row) {
    Picture *picture = picture_new(width, height);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t argb = pixels[(size_t)y * pixels_a_row + x];
            uint8_t *pixel = picture_pixel(picture, x, y);
            uint32_t alpha = pixel[3] = argb >> 24;
            for (int i = 0; i < 3 && alpha > 0; i++) {
                pixel[i] = MIN(255, ((argb >> (16 - 8 * i) & 0xff) * 255 + alpha / 2) / alpha);
            }
        }
    }
    return picture;
}

static png_image describe_png(const Picture *picture) {
    return (png_image){
        .version = PNG_IMAGE_VERSION,
        .width = picture->width,
        .height = picture->height,
        .format = PNG_FORMAT_RGBA,
    };
}

GBytes *picture_as_png(const Picture *picture) {
    png_image image = describe_png(picture);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    void *bytes = g_malloc(size);
    png_image_write_to_memory(&image, bytes, &size, false, picture->pixels, picture->stride, NULL);
    return g_bytes_new_take(bytes, size);
}

bool picture_save_png(const Picture *picture, const char *path, GError **error) {
    png_image image = describe_png(picture);
    if (!png_image_write_to_file(&image, path, false, picture->pixels, picture->stride, NULL)) {
        return import_fail_to_write(path, image.message, error);
    }
    return true;
}
