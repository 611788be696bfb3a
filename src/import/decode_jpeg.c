#include <setjmp.h>
#include <stdio.h>

#include "import/decoders.h"

/* It needs stdio.h before it. */
#include <jpeglib.h>

typedef struct Jpeg {
    struct jpeg_decompress_struct reader;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    Picture *picture;
} Jpeg;

static void give_up(j_common_ptr reader) {
    longjmp(((Jpeg *)reader->client_data)->escape, 1);
}

static void pass_over(j_common_ptr reader G_GNUC_UNUSED) {
}

static bool read_picture(const Decoding *decoding, Jpeg *jpeg) {
    struct jpeg_decompress_struct *reader = &jpeg->reader;
    if (setjmp(jpeg->escape)) {
        return decoding_fail(decoding);
    }
    jpeg_create_decompress(reader);
    jpeg_mem_src(reader, decoding->bytes, decoding->size);
    jpeg_read_header(reader, TRUE);
    if (!decoding_allows(decoding, reader->image_width, reader->image_height)) {
        return false;
    }
    reader->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(reader);
    jpeg->picture = picture_new((int)reader->output_width, (int)reader->output_height);
    for (int y = 0; y < jpeg->picture->height; y++) {
        jpeg_read_scanlines(reader, &(JSAMPROW){picture_pixel(jpeg->picture, 0, y)}, 1);
    }
    return true;
}

void decode_jpeg(const Decoding *decoding) {
    Jpeg jpeg = {0};
    jpeg.reader.err = jpeg_std_error(&jpeg.errors);
    jpeg.reader.client_data = &jpeg;
    jpeg.errors.error_exit = give_up;
    jpeg.errors.output_message = pass_over;
    if (read_picture(decoding, &jpeg)) {
        decoding_show(decoding, jpeg.picture, 0, 1);
    }
    jpeg_destroy_decompress(&jpeg.reader);
    picture_free(jpeg.picture);
}
