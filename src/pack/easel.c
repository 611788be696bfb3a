#include "pack/easel.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "pack/edges.h"
#include "pack/video.h"

#define KEPT_STILLS 4
#define PORTRAIT_ROOM 1.1F
/* From the anchor. What lies farther is cut off. */
#define FARTHEST 1024.0

/* A frame that has been halved until one more blend of neighbours brings it to size. */
typedef struct Source {
    cairo_surface_t *surface;
    Point at; /* In the clip's pixels. */
    int shrunk_by;
} Source;

typedef struct Still {
    int serial;
    const PackFrame *frame;
    Source source;
} Still;

typedef struct Reel {
    int serial;
    int clip;
    Video *video;
} Reel;

struct Easel {
    Still stills[KEPT_STILLS];
    int next_still;
    Reel reels[EASEL_REELS + 1];
};

Easel *easel_new(void) {
    return g_new0(Easel, 1);
}

void easel_free(Easel *easel) {
    for (int i = 0; i < KEPT_STILLS; i++) {
        cairo_surface_destroy(easel->stills[i].source.surface);
    }
    for (int i = 0; i < LENGTH_OF(easel->reels); i++) {
        g_clear_pointer(&easel->reels[i].video, video_close);
    }
    g_free(easel);
}

static void paint(cairo_surface_t *target, cairo_surface_t *source, const cairo_matrix_t *matrix,
                  cairo_filter_t filter) {
    cairo_t *cr = cairo_create(target);
    cairo_set_matrix(cr, matrix);
    cairo_set_source_surface(cr, source, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), filter);
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_paint(cr);
    cairo_destroy(cr);
    cairo_surface_flush(target);
}

/* Cairo's own good filter costs several times as much. Takes the surface. */
static cairo_surface_t *shrink(cairo_surface_t *surface, int by) {
    static const cairo_matrix_t HALF = {.xx = 0.5, .yy = 0.5};
    for (; by > 1; by /= 2) {
        cairo_surface_t *half = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, (cairo_image_surface_get_width(surface) + 1) / 2,
            (cairo_image_surface_get_height(surface) + 1) / 2);
        paint(half, surface, &HALF, CAIRO_FILTER_BILINEAR);
        cairo_surface_destroy(surface);
        surface = half;
    }
    return surface;
}

static cairo_status_t read_bytes(void *file, unsigned char *bytes, unsigned length) {
    return fread(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

/* Its sides are checked first, since cairo would make room for any. */
static cairo_surface_t *read_png(const char *path) {
    uint32_t head[6] = {0};
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rbe") : NULL;
    cairo_surface_t *surface = NULL;
    if (file && fread(head, sizeof head, 1, file) == 1 && fseek(file, 0, SEEK_SET) == 0 &&
        MAX(GUINT32_FROM_BE(head[4]), GUINT32_FROM_BE(head[5])) <= PACK_MAX_SIDE) {
        surface = cairo_image_surface_create_from_png_stream(read_bytes, file);
    }
    if (file) {
        fclose(file);
    }
    if (surface && cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
        g_clear_pointer(&surface, cairo_surface_destroy);
    }
    return surface;
}

static Source read_still(Easel *easel, const Pack *pack, Cel cel, int shrunk_by, GError **error) {
    const PackClip *clip = &pack->clips[cel.clip];
    const PackFrame *frame = &clip->frames[cel.frame];
    for (const Still *still = easel->stills; still < easel->stills + KEPT_STILLS; still++) {
        if (still->serial == pack->character.serial && still->frame == frame &&
            still->source.shrunk_by == shrunk_by) {
            cairo_surface_reference(still->source.surface);
            return still->source;
        }
    }
    g_autofree char *path = g_build_filename(pack->folder, frame->file, NULL);
    cairo_surface_t *surface = read_png(path);
    if (!surface) {
        g_set_error(error, PACK_ERROR, 0, _("%s is missing, damaged or too large"), path);
        return (Source){0};
    }
    if (cairo_image_surface_get_format(surface) == CAIRO_FORMAT_ARGB32 &&
        (clip->edges.floors_alpha || clip->edges.unblends)) {
        size_t count = (size_t)cairo_image_surface_get_width(surface) *
                       cairo_image_surface_get_height(surface);
        /* This also drops the PNG that cairo keeps, with which it aborts on a change. */
        cairo_surface_flush(surface);
        edges_clean((void *)cairo_image_surface_get_data(surface), count, clip->edges);
        cairo_surface_mark_dirty(surface);
    }
    Still *still = &easel->stills[easel->next_still];
    easel->next_still = (easel->next_still + 1) % KEPT_STILLS;
    cairo_surface_destroy(still->source.surface);
    *still =
        (Still){pack->character.serial, frame, {shrink(surface, shrunk_by), frame->at, shrunk_by}};
    cairo_surface_reference(still->source.surface);
    return still->source;
}

static Source read_video(Reel *reel, const Pack *pack, Cel cel, int shrunk_by, GError **error) {
    const PackClip *clip = &pack->clips[cel.clip];
    if (!reel->video || reel->serial != pack->character.serial || reel->clip != cel.clip) {
        g_clear_pointer(&reel->video, video_close);
        *reel = (Reel){pack->character.serial, cel.clip, video_open(pack, &clip->video, error)};
    }
    Source source = {.shrunk_by = shrunk_by};
    cairo_surface_t *frame = reel->video ? video_frame(reel->video, clip->video.first + cel.frame,
                                                       clip->edges, &source.at, error)
                                         : NULL;
    source.surface = frame ? shrink(cairo_surface_reference(frame), shrunk_by) : NULL;
    return source;
}

/* From the source's pixels to the screen's, with the anchor at the origin. */
static cairo_matrix_t place(const Pack *pack, Cel cel, Source source) {
    const PackClip *clip = &pack->clips[cel.clip];
    double scale = cel.size / pack->character.height;
    double height = 1 - cel.squash * CEL_SQUASH_STEP;
    cairo_matrix_t matrix;
    cairo_matrix_init_translate(&matrix, 0, -cel.size / 2.0);
    cairo_matrix_rotate(&matrix, cel.roll * CEL_ROLL_STEP);
    cairo_matrix_translate(&matrix, 0, cel.size / 2.0);
    cairo_matrix_scale(&matrix, scale * cel.width / CEL_FULL_WIDTH / sqrt(height), scale * height);
    cairo_matrix_translate(&matrix, -clip->anchor.x, -clip->anchor.y);
    cairo_matrix_scale(&matrix, clip->scale, clip->scale);
    cairo_matrix_translate(&matrix, source.at.x, source.at.y);
    cairo_matrix_scale(&matrix, source.shrunk_by, source.shrunk_by);
    return matrix;
}

static Box bounds_of(cairo_surface_t *surface, const cairo_matrix_t *matrix) {
    Box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        double x = corner & 1 ? cairo_image_surface_get_width(surface) : 0;
        double y = corner & 2 ? cairo_image_surface_get_height(surface) : 0;
        cairo_matrix_transform_point(matrix, &x, &y);
        Point point = {(float)CLAMP(x, -FARTHEST, FARTHEST), (float)CLAMP(y, -FARTHEST, FARTHEST)};
        box = box_union(box, box_around(point, 1));
    }
    return (Box){floorf(box.left), floorf(box.top), ceilf(box.right), ceilf(box.bottom)};
}

cairo_surface_t *easel_draw(Easel *easel, const Pack *pack, Cel cel, int reel, Point *origin,
                            GError **error) {
    const PackClip *clip = &pack->clips[cel.clip];
    float scale = (float)cel.size / pack->character.height;
    float dot = scale * (float)pack->character.dot;
    bool is_crisp = dot > 0.9F &&
                    fabsf(dot - roundf(dot)) * pack->character.height <= (float)pack->character.dot;
    int shrunk_by = 1;
    while (!is_crisp && scale * clip->scale * (float)shrunk_by < 0.5F) {
        shrunk_by *= 2;
    }
    Source source = clip->frames ? read_still(easel, pack, cel, shrunk_by, error)
                                 : read_video(&easel->reels[reel], pack, cel, shrunk_by, error);
    cairo_surface_t *drawn = NULL;
    if (source.surface) {
        cairo_matrix_t matrix = place(pack, cel, source);
        Box box = bounds_of(source.surface, &matrix);
        *origin = (Point){-box.left, -box.top};
        matrix.x0 += origin->x;
        matrix.y0 += origin->y;
        drawn = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)box_width(box),
                                           (int)box_height(box));
        paint(drawn, source.surface, &matrix,
              is_crisp ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
        cairo_surface_destroy(source.surface);
    }
    g_clear_pointer(&easel->reels[EASEL_NO_REEL].video, video_close);
    return drawn;
}

cairo_surface_t *easel_draw_portrait(const Pack *pack, int side, GError **error) {
    const Character *character = &pack->character;
    Casting idle = character->roles[ROLE_IDLE];
    const Choice *usual = idle.choices;
    for (const Choice *each = idle.choices; each < idle.choices + idle.count; each++) {
        usual = each->weight > usual->weight ? each : usual;
    }
    /* A square that hangs from the top of the head, with room for a circle to cut it. */
    float square = fmaxf(box_width(pack->head), box_height(pack->head));
    Point middle = {box_centre(pack->head).x,
                    pack->head.top + fminf(square, character->height) / 2};
    float span = square * PORTRAIT_ROOM;
    Cel cel = {(int16_t)usual->clip, 0,
               (int16_t)clamp(character->height * (float)side / span, 1, FARTHEST), CEL_FULL_WIDTH};
    Point origin;
    Easel *easel = easel_new();
    cairo_surface_t *whole = easel_draw(easel, pack, cel, EASEL_NO_REEL, &origin, error);
    easel_free(easel);
    if (!whole) {
        return NULL;
    }
    Point centre = point_add(origin, point_scale(middle, cel.size / character->height));
    cairo_surface_t *portrait = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, side, side);
    cairo_matrix_t shift;
    cairo_matrix_init_translate(&shift, round(side / 2.0 - centre.x), round(side / 2.0 - centre.y));
    paint(portrait, whole, &shift, CAIRO_FILTER_NEAREST);
    cairo_surface_destroy(whole);
    return portrait;
}
