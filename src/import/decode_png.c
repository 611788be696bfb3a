/* libpng knows nothing of APNG, so each frame is handed to it as a PNG of its own. */
#include <png.h>
#include <zlib.h>

#include "import/decoders.h"

#define SIGNATURE_BYTES 8
#define CHUNK_FRAMING_BYTES 12
#define HEADER_BYTES 13
#define CONTROL_BYTES 26
#define SEQUENCE_BYTES 4

typedef struct Chunk {
    const uint8_t *data; /* NULL if there is none. */
    uint32_t length;
} Chunk;

typedef struct Animation {
    const Decoding *decoding;
    Chunk header;
    Chunk palette;
    Chunk transparency;
    Chunk control;     /* Of the frame that is being gathered. */
    GByteArray *frame; /* Its compressed rows. */
    Picture *screen;
    int count;
} Animation;

typedef struct Input {
    const uint8_t *bytes;
    size_t left;
} Input;

static void read_input(png_structp png, png_bytep to, size_t count) {
    Input *input = png_get_io_ptr(png);
    if (count > input->left) {
        png_longjmp(png, 1);
    }
    memcpy(to, input->bytes, count);
    input->bytes += count;
    input->left -= count;
}

static void give_up(png_structp png, png_const_charp message G_GNUC_UNUSED) {
    png_longjmp(png, 1);
}

static void pass_over(png_structp png G_GNUC_UNUSED, png_const_charp message G_GNUC_UNUSED) {
}

static bool read_rows(png_structp png, png_infop info, const Picture *picture) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int row = 0; row < passes * picture->height; row++) {
        png_read_row(png, picture_pixel(picture, 0, row % picture->height), NULL);
    }
    return true;
}

/* `picture` has the size that the PNG's header gives. */
static bool read_still(Input input, const Picture *picture) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, pass_over);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &input, read_input);
    bool is_read = read_rows(png, info, picture);
    png_destroy_read_struct(&png, &info, NULL);
    return is_read;
}

/* Moves `offset` past the chunk there. */
static Chunk next_chunk(const Decoding *decoding, size_t *offset) {
    size_t left = decoding->size - *offset;
    const uint8_t *start = decoding->bytes + *offset;
    if (left < CHUNK_FRAMING_BYTES || png_get_uint_32(start) > left - CHUNK_FRAMING_BYTES) {
        return (Chunk){0};
    }
    Chunk chunk = {start + 8, png_get_uint_32(start)};
    *offset += CHUNK_FRAMING_BYTES + chunk.length;
    return chunk;
}

static bool chunk_is(Chunk chunk, const char *type, uint32_t least_length) {
    return chunk.data && memcmp(chunk.data - 4, type, 4) == 0 && chunk.length >= least_length;
}

static void append_chunk(GByteArray *png, const char *type, Chunk chunk) {
    if (!chunk.data) {
        return;
    }
    uint8_t number[4];
    png_save_uint_32(number, chunk.length);
    g_byte_array_append(png, number, 4);
    g_byte_array_append(png, (const uint8_t *)type, 4);
    g_byte_array_append(png, chunk.data, chunk.length);
    png_save_uint_32(number, crc32(crc32(0, (const uint8_t *)type, 4), chunk.data, chunk.length));
    g_byte_array_append(png, number, 4);
}

static bool read_frame(const Animation *animation, const Picture *picture) {
    uint8_t header[HEADER_BYTES];
    memcpy(header, animation->header.data, HEADER_BYTES);
    png_save_uint_32(header, picture->width);
    png_save_uint_32(header + 4, picture->height);
    g_autoptr(GByteArray) png = g_byte_array_new();
    g_byte_array_append(png, animation->decoding->bytes, SIGNATURE_BYTES);
    append_chunk(png, "IHDR", (Chunk){header, HEADER_BYTES});
    append_chunk(png, "PLTE", animation->palette);
    append_chunk(png, "tRNS", animation->transparency);
    append_chunk(png, "IDAT", (Chunk){animation->frame->data, animation->frame->len});
    return read_still((Input){png->data, png->len}, picture);
}

static bool show_frame(const Animation *animation) {
    const uint8_t *control = animation->control.data;
    int64_t width = png_get_uint_32(control + 4);
    int64_t height = png_get_uint_32(control + 8);
    int64_t left = png_get_uint_32(control + 12);
    int64_t top = png_get_uint_32(control + 16);
    int per_second = png_get_uint_16(control + 22);
    if (width == 0 || height == 0 || left + width > animation->screen->width ||
        top + height > animation->screen->height || control[24] > DISPOSAL_RESTORE) {
        return decoding_fail(animation->decoding);
    }
    g_autoptr(Picture) picture = picture_new((int)width, (int)height);
    if (!read_frame(animation, picture)) {
        return decoding_fail(animation->decoding);
    }
    Patch patch = {
        .picture = picture,
        .left = (int)left,
        .top = (int)top,
        .ms = 1000.0 * png_get_uint_16(control + 20) / (per_second > 0 ? per_second : 100),
        .blends = control[25] != 0,
        .disposal = control[24],
    };
    return decoding_show_patch(animation->decoding, animation->screen, &patch, animation->count);
}

static void play(Animation *animation) {
    size_t offset = SIGNATURE_BYTES;
    for (Chunk chunk; (chunk = next_chunk(animation->decoding, &offset)).data;) {
        bool is_end = chunk_is(chunk, "IEND", 0);
        if (is_end || chunk_is(chunk, "fcTL", CONTROL_BYTES)) {
            if ((animation->control.data && !show_frame(animation)) || is_end) {
                return;
            }
            animation->control = chunk;
            g_byte_array_set_size(animation->frame, 0);
        } else if (chunk_is(chunk, "PLTE", 0)) {
            animation->palette = chunk;
        } else if (chunk_is(chunk, "tRNS", 0)) {
            animation->transparency = chunk;
        } else if (chunk_is(chunk, "IDAT", 0)) {
            g_byte_array_append(animation->frame, chunk.data, chunk.length);
        } else if (chunk_is(chunk, "fdAT", SEQUENCE_BYTES)) {
            g_byte_array_append(animation->frame, chunk.data + SEQUENCE_BYTES,
                                chunk.length - SEQUENCE_BYTES);
        }
    }
    decoding_fail(animation->decoding);
}

/* 0 for a plain PNG. */
static int count_frames(const Decoding *decoding) {
    size_t offset = SIGNATURE_BYTES;
    bool is_animated = false;
    int count = 0;
    for (Chunk chunk;
         (chunk = next_chunk(decoding, &offset)).data && !chunk_is(chunk, "IEND", 0);) {
        is_animated |= chunk_is(chunk, "acTL", 0);
        count += is_animated && chunk_is(chunk, "fcTL", CONTROL_BYTES);
    }
    return count;
}

void decode_png(const Decoding *decoding) {
    Chunk header = next_chunk(decoding, &(size_t){SIGNATURE_BYTES});
    if (!chunk_is(header, "IHDR", HEADER_BYTES)) {
        decoding_fail(decoding);
        return;
    }
    int64_t width = png_get_uint_32(header.data);
    int64_t height = png_get_uint_32(header.data + 4);
    if (!decoding_allows(decoding, width, height)) {
        return;
    }
    g_autoptr(Picture) screen = picture_new((int)width, (int)height);
    int count = count_frames(decoding);
    if (count > 0) {
        g_autoptr(GByteArray) frame = g_byte_array_new();
        play(&(Animation){decoding, header, .frame = frame, .screen = screen, .count = count});
    } else if (read_still((Input){decoding->bytes, decoding->size}, screen)) {
        decoding_show(decoding, screen, 0, 1);
    } else {
        decoding_fail(decoding);
    }
}
