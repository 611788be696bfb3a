#include "pack/video.h"

#include <glib/gi18n.h>
#include <string.h>

#include "layout/library.h"
#include "pack/ivf.h"
#include "pack/vp9.h"

typedef struct Stream {
    Ivf *ivf;
    Vp9 *decoder; /* NULL until it is needed, and after a fault. */
    Yuv picture;  /* The frame before the file's next. */
} Stream;

struct Video {
    const Vp9Library *library;
    Stream colour;
    Stream alpha; /* Without a file if it is opaque. */
    YuvColours colours;
    uint32_t *pixels;
    size_t room; /* In pixels. */
    cairo_surface_t *surface;
};

/* Once, since every clip opens a video. */
static const Vp9Library *load_library(GError **error) {
    static const Vp9Library *loaded;
    const Vp9Library *library = g_atomic_pointer_get(&loaded);
    if (!library && (library = library_open("vp9-decoder.so", "src/pack", VP9_SYMBOL, error))) {
        g_atomic_pointer_set(&loaded, library);
    }
    return library;
}

static bool open_stream(Stream *stream, const Pack *pack, const char *file, GError **error) {
    g_autofree char *path = g_build_filename(pack->folder, file, NULL);
    stream->ivf = ivf_open(path, error);
    return stream->ivf != NULL;
}

static void drop_decoder(const Video *video, Stream *stream) {
    if (stream->decoder) {
        video->library->close(g_steal_pointer(&stream->decoder));
        ivf_rewind(stream->ivf);
    }
}

Video *video_open(const Pack *pack, const PackVideo *streams, GError **error) {
    Video *video = g_new0(Video, 1);
    video->library = load_library(error);
    video->colours = (YuvColours){streams->is_bt601, streams->is_full_range};
    if (!video->library || !open_stream(&video->colour, pack, streams->colour, error) ||
        (streams->alpha && !open_stream(&video->alpha, pack, streams->alpha, error))) {
        video_close(video);
        return NULL;
    }
    return video;
}

void video_close(Video *video) {
    if (!video) {
        return;
    }
    drop_decoder(video, &video->colour);
    drop_decoder(video, &video->alpha);
    g_clear_pointer(&video->colour.ivf, ivf_close);
    g_clear_pointer(&video->alpha.ivf, ivf_close);
    cairo_surface_destroy(video->surface);
    g_free(video->pixels);
    g_free(video);
}

static bool decode_next(const Video *video, Stream *stream, GError **error) {
    Ivf *ivf = stream->ivf;
    if (!ivf_read(ivf, error)) {
        return false;
    }
    Vp9Result result = stream->decoder ? video->library->decode(stream->decoder, ivf->frame->data,
                                                                ivf->frame->len, &stream->picture)
                                       : VP9_DAMAGED;
    if (result == VP9_TOO_LARGE) {
        g_set_error(error, PACK_ERROR, 0, _("%s is a video of more than %d px a side"), ivf->path,
                    VP9_MAX_SIDE);
    } else if (result == VP9_OTHER_PROFILE) {
        g_set_error(error, PACK_ERROR, 0, _("%s is not VP9 of 8 bits in 4:2:0"), ivf->path);
    } else if (result == VP9_DAMAGED) {
        g_set_error(error, PACK_ERROR, 0, _("%s is damaged at frame %d"), ivf->path, ivf->next);
    }
    return result == VP9_DECODED;
}

static bool reach(const Video *video, Stream *stream, int index, GError **error) {
    if (!stream->decoder) {
        ivf_rewind(stream->ivf);
        stream->decoder = video->library->open();
    }
    bool is_sound = stream->ivf->next == index + 1 || ivf_approach(stream->ivf, index, error);
    while (is_sound && stream->ivf->next <= index) {
        is_sound = decode_next(video, stream, error);
    }
    if (!is_sound) {
        drop_decoder(video, stream);
    }
    return is_sound;
}

static bool decode(Video *video, int index, Yuv *yuv, GError **error) {
    if (!reach(video, &video->colour, index, error)) {
        return false;
    }
    *yuv = video->colour.picture;
    if (!video->alpha.ivf) {
        return true;
    }
    if (!reach(video, &video->alpha, index, error)) {
        return false;
    }
    if (video->alpha.picture.width != yuv->width || video->alpha.picture.height != yuv->height) {
        g_set_error(error, PACK_ERROR, 0, _("%s and %s are not of one size"),
                    video->colour.ivf->path, video->alpha.ivf->path);
        return false;
    }
    yuv->alpha = video->alpha.picture.y;
    return true;
}

cairo_surface_t *video_frame(Video *video, int index, Edges edges, Point *at, GError **error) {
    Yuv yuv;
    g_clear_pointer(&video->surface, cairo_surface_destroy);
    if (!decode(video, CLAMP(index, 0, G_MAXINT - 1), &yuv, error)) {
        return NULL;
    }
    cairo_rectangle_int_t part = yuv_drawn_part(&yuv, edges);
    size_t count = (size_t)part.width * part.height;
    if (count > video->room) {
        /* Room for the whole frame is taken once; only the pages that are used cost anything. */
        video->room = (size_t)yuv.width * yuv.height;
        g_free(video->pixels);
        video->pixels = g_new(uint32_t, video->room);
    }
    yuv_convert(&yuv, video->colours, edges, part, video->pixels);
    *at = (Point){part.x, part.y};
    video->surface = cairo_image_surface_create_for_data(
        (uint8_t *)video->pixels, CAIRO_FORMAT_ARGB32, part.width, part.height, 4 * part.width);
    return video->surface;
}
