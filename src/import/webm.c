#include "import/webm.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <libavformat/avformat.h>
#include <libavutil/intreadwrite.h>

#include "pack/ivf.h"
#include "pack/manifest.h"
#include "pack/vp9.h"

#define USUAL_FPS 24
#define ALPHA_ID 1
#define ID_BYTES 8
#define KEY_HEADER_BYTES 9
#define VP9_SPACE_UNKNOWN 0
#define VP9_SPACE_BT709 2

typedef struct Splitting {
    const Entry *file;
    const char *paths[2]; /* Colour, then alpha. */
    FILE *outputs[2];
    const AVStream *stream;
    int64_t first_time;
    int64_t last_time;
    Webm *webm;
} Splitting;

static bool fail_to_write(const char *path, GError **error) {
    return import_fail_to_write(path, g_strerror(errno), error);
}

static const AVStream *find_stream(const AVFormatContext *context, const Entry *file,
                                   GError **error) {
    for (unsigned i = 0; context && i < context->nb_streams; i++) {
        const AVCodecParameters *codec = context->streams[i]->codecpar;
        if (codec->codec_id == AV_CODEC_ID_VP9) {
            return context->streams[i];
        }
        if (codec->codec_type == AVMEDIA_TYPE_VIDEO) {
            g_autofree char *name = g_ascii_strup(avcodec_get_name(codec->codec_id), -1);
            g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                        _("“%s” is %s video, and only VP9 is played"), file->relative, name);
            return NULL;
        }
    }
    g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("“%s” is not a WebM video"),
                file->relative);
    return NULL;
}

/* After four bytes, a key frame of profile 0 has 3 bits of colour space, 1 of range, and 16 each
 * for its width and height less one. */
static bool read_key_header(const Splitting *splitting, const AVPacket *packet, GError **error) {
    const char *name = splitting->file->relative;
    Webm *webm = splitting->webm;
    if (packet->size < KEY_HEADER_BYTES || !ivf_starts_key_frame(packet->data[0])) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” does not start as VP9 of 8 bits in 4:2:0"), name);
        return false;
    }
    uint64_t bits = AV_RB64(packet->data + 1);
    int space = (int)(bits >> 37 & 7);
    /* What says neither is taken for BT.601, as it is by the ffmpeg that dsh-pet plays with. */
    webm->is_bt601 = space == VP9_SPACE_UNKNOWN
                         ? splitting->stream->codecpar->color_space != AVCOL_SPC_BT709
                         : space != VP9_SPACE_BT709;
    webm->is_full_range = bits >> 36 & 1;
    webm->width = (int)(bits >> 20 & 0xFFFF) + 1;
    webm->height = (int)(bits >> 4 & 0xFFFF) + 1;
    if (MAX(webm->width, webm->height) > VP9_MAX_SIDE) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” is %d×%d, and a video may have at most %d px a side"), name,
                    webm->width, webm->height, VP9_MAX_SIDE);
        return false;
    }
    return true;
}

static bool write_frame(Splitting *splitting, int which, const uint8_t *bytes, size_t length,
                        GError **error) {
    uint8_t header[IVF_FRAME_HEADER_BYTES];
    FILE **output = &splitting->outputs[which];
    if (!*output) {
        *output = fopen(splitting->paths[which], "wbe");
        if (!*output || fseek(*output, IVF_HEADER_BYTES, SEEK_SET) != 0) {
            return fail_to_write(splitting->paths[which], error);
        }
    }
    AV_WL32(header, length);
    AV_WL64(header + 4, splitting->webm->count);
    return (fwrite(header, sizeof header, 1, *output) == 1 &&
            fwrite(bytes, 1, length, *output) == length) ||
           fail_to_write(splitting->paths[which], error);
}

/* The file's header comes last, when all that it tells is known. */
static bool finish_output(FILE *output, const Webm *webm) {
    uint8_t header[IVF_HEADER_BYTES] = {'D', 'K', 'I', 'F', 0,  0, IVF_HEADER_BYTES,
                                        0,   'V', 'P', '9', '0'};
    AV_WL16(header + 12, webm->width);
    AV_WL16(header + 14, webm->height);
    AV_WL32(header + 16, lround(webm->fps * 1000));
    AV_WL32(header + 20, 1000);
    AV_WL32(header + 24, webm->count);
    bool is_written =
        fseek(output, 0, SEEK_SET) == 0 && fwrite(header, sizeof header, 1, output) == 1;
    return fclose(output) == 0 && is_written;
}

static bool take_packet(Splitting *splitting, const AVPacket *packet, GError **error) {
    Webm *webm = splitting->webm;
    size_t length = 0;
    const uint8_t *added =
        av_packet_get_side_data(packet, AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, &length);
    bool has_alpha = added && length > ID_BYTES && AV_RB64(added) == ALPHA_ID;
    if (webm->count == 0) {
        webm->has_alpha = has_alpha;
        splitting->first_time = packet->pts;
        if (!read_key_header(splitting, packet, error)) {
            return false;
        }
    }
    if (!import_allows_frame(webm->count, splitting->file->relative, error)) {
        return false;
    }
    if (has_alpha != webm->has_alpha) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” has alpha in only some of its frames"), splitting->file->relative);
        return false;
    }
    bool is_written =
        write_frame(splitting, 0, packet->data, packet->size, error) &&
        (!has_alpha || write_frame(splitting, 1, added + ID_BYTES, length - ID_BYTES, error));
    splitting->last_time = packet->pts;
    webm->count++;
    return is_written;
}

/* Timestamps are whole milliseconds, so the declared rate is the finer where they bear it out. */
static void settle_timing(const Splitting *splitting, const AVFormatContext *context) {
    const AVStream *stream = splitting->stream;
    Webm *webm = splitting->webm;
    double span =
        ((double)splitting->last_time - (double)splitting->first_time) * av_q2d(stream->time_base);
    double declared = stream->avg_frame_rate.den > 0 ? av_q2d(stream->avg_frame_rate) : 0;
    bool is_borne_out = declared > 0 && fabs((webm->count - 1) / declared - span) < 0.002;
    double fps = is_borne_out ? declared : span > 0 ? (webm->count - 1) / span : USUAL_FPS;
    webm->fps = CLAMP(fps, MANIFEST_SLOWEST_FPS, MANIFEST_FASTEST_FPS);
    /* A sound track may go on for longer. */
    webm->is_cut = context->nb_streams == 1 &&
                   (double)context->duration / AV_TIME_BASE > (webm->count + 2) / webm->fps;
}

static bool take_packets(Splitting *splitting, AVFormatContext *context, GError **error) {
    AVPacket *packet = av_packet_alloc();
    bool is_sound = true;
    while (is_sound && av_read_frame(context, packet) == 0) {
        is_sound = packet->stream_index != splitting->stream->index ||
                   take_packet(splitting, packet, error);
        av_packet_unref(packet);
    }
    av_packet_free(&packet);
    if (is_sound && splitting->webm->count == 0) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("“%s” has no frames"),
                    splitting->file->relative);
        return false;
    }
    settle_timing(splitting, context);
    return is_sound;
}

bool webm_split(const Entry *file, const char *colour, const char *alpha, Webm *webm,
                GError **error) {
    Splitting splitting = {file, {colour, alpha}, .webm = webm};
    g_autofree char *address = g_strconcat("file:", file->path, NULL);
    AVFormatContext *context = NULL;
    *webm = (Webm){0};
    av_log_set_level(AV_LOG_QUIET);
    /* The format is named, since some that could be guessed go on to open other files. */
    avformat_open_input(&context, address, av_find_input_format("matroska"), NULL);
    splitting.stream = find_stream(context, file, error);
    bool is_sound = splitting.stream && take_packets(&splitting, context, error);
    avformat_close_input(&context);
    for (int i = 0; i < LENGTH_OF(splitting.outputs); i++) {
        if (splitting.outputs[i] && !finish_output(splitting.outputs[i], webm) && is_sound) {
            is_sound = fail_to_write(splitting.paths[i], error);
        }
    }
    return is_sound;
}
