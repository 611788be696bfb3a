#include "pack/vp9.h"

#include <sys/mman.h>
#include <vpx/vp8dx.h>
#include <vpx/vpx_decoder.h>

#define BUFFERS (VP9_MAXIMUM_REF_BUFFERS + VPX_MAXIMUM_WORK_BUFFERS)
/* The largest picture in 4:2:0, with libvpx's borders. */
#define MAX_BUFFER_BYTES ((size_t)(VP9_MAX_SIDE + 512) * (VP9_MAX_SIDE + 512) * 3 / 2)

/* libvpx gives each frame wide borders that a decoder never writes. In fresh pages of our own those
 * above and below cost nothing, and all goes back to the system on closing. */
typedef struct Buffer {
    uint8_t *bytes;
    size_t size;
    bool is_lent;
} Buffer;

struct Vp9 {
    vpx_codec_ctx_t codec;
    Buffer buffers[BUFFERS];
};

static void unmap(Buffer *buffer) {
    if (buffer->bytes) {
        munmap(buffer->bytes, buffer->size);
    }
    *buffer = (Buffer){0};
}

static int lend(void *data, size_t size, vpx_codec_frame_buffer_t *frame) {
    Vp9 *decoder = data;
    Buffer *buffer = decoder->buffers;
    while (buffer < decoder->buffers + BUFFERS && buffer->is_lent) {
        buffer++;
    }
    if (buffer == decoder->buffers + BUFFERS || size > MAX_BUFFER_BYTES) {
        return -1;
    }
    if (buffer->size < size) {
        unmap(buffer);
        void *bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (bytes == MAP_FAILED) {
            return -1;
        }
#ifdef MADV_NOHUGEPAGE
        /* Neighbouring buffers could else be joined into huge pages, borders and all. */
        madvise(bytes, size, MADV_NOHUGEPAGE);
#endif
        *buffer = (Buffer){bytes, size};
    }
    buffer->is_lent = true;
    *frame = (vpx_codec_frame_buffer_t){buffer->bytes, buffer->size, buffer};
    return 0;
}

static int take_back(G_GNUC_UNUSED void *data, vpx_codec_frame_buffer_t *frame) {
    Buffer *buffer = frame->priv;
    if (buffer) {
        buffer->is_lent = false;
    }
    return 0;
}

static void vp9_close(Vp9 *decoder) {
    vpx_codec_destroy(&decoder->codec);
    for (int i = 0; i < BUFFERS; i++) {
        unmap(&decoder->buffers[i]);
    }
    g_free(decoder);
}

static Vp9 *vp9_open(void) {
    Vp9 *decoder = g_new0(Vp9, 1);
    vpx_codec_dec_cfg_t options = {.threads = 1};
    if (vpx_codec_dec_init(&decoder->codec, vpx_codec_vp9_dx(), &options, 0) != VPX_CODEC_OK ||
        vpx_codec_set_frame_buffer_functions(&decoder->codec, lend, take_back, decoder) !=
            VPX_CODEC_OK) {
        vp9_close(decoder);
        return NULL;
    }
    return decoder;
}

static Vp9Result vp9_decode(Vp9 *decoder, const uint8_t *bytes, size_t length, Yuv *picture) {
    vpx_codec_stream_info_t about = {.sz = sizeof(about)};
    vpx_codec_iter_t iterator = NULL;
    if (vpx_codec_peek_stream_info(vpx_codec_vp9_dx(), bytes, length, &about) != VPX_CODEC_OK) {
        return VP9_DAMAGED;
    }
    if (MAX(about.w, about.h) > VP9_MAX_SIDE) {
        return VP9_TOO_LARGE;
    }
    if (vpx_codec_decode(&decoder->codec, bytes, length, NULL, 0) != VPX_CODEC_OK) {
        return VP9_DAMAGED;
    }
    const vpx_image_t *image = vpx_codec_get_frame(&decoder->codec, &iterator);
    if (!image) {
        return VP9_DAMAGED;
    }
    if (image->fmt != VPX_IMG_FMT_I420) {
        return VP9_OTHER_PROFILE;
    }
    *picture = (Yuv){
        .width = (int)image->d_w,
        .height = (int)image->d_h,
        .y = {image->planes[VPX_PLANE_Y], image->stride[VPX_PLANE_Y]},
        .u = {image->planes[VPX_PLANE_U], image->stride[VPX_PLANE_U]},
        .v = {image->planes[VPX_PLANE_V], image->stride[VPX_PLANE_V]},
    };
    return MAX(image->d_w, image->d_h) > VP9_MAX_SIDE ? VP9_TOO_LARGE : VP9_DECODED;
}

const Vp9Library PERCH_VP9 = {PERCH_VERSION, vp9_open, vp9_close, vp9_decode};
