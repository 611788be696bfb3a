/* The part of the view that lies behind a pet: its cloud, and the slingshot's band and arc. */
#include "desktop/view.h"

#include "core/sling.h"
#include "ui/play_art.h"

/* In pet sizes. */
#define CLOUD_WIDTH 1.4F
#define CLOUD_SINK 0.05F
#define BAND_PIECE 0.22F
#define BAND_WIDTH 0.05F
#define BAND_SPREAD 0.36F
#define POUCH_RADIUS 0.1F
#define DOT_RADIUS 0.068F
/* Few enough that all can be kept. */
#define CLOUD_SIZES 5
#define BAND_ANGLES 48
#define DOT_SIZES 4

typedef enum Piece {
    PIECE_CLOUD,
    PIECE_BAND,
    PIECE_POUCH,
    PIECE_DOT,
} Piece;

static cairo_surface_t *draw(const FrameKey *key) {
    float size = key->size;
    switch ((Piece)key->variant) {
    case PIECE_CLOUD:
        return play_draw_cloud(size * CLOUD_WIDTH);
    case PIECE_BAND:
        return play_draw_band(size * BAND_PIECE, size * BAND_WIDTH,
                              (float)key->angle * PI / BAND_ANGLES);
    case PIECE_POUCH:
        return play_draw_pouch(size * POUCH_RADIUS);
    default:
        return play_draw_dot(size * DOT_RADIUS);
    }
}

static void add_piece(const Sitting *sitting, Piece piece, float share, int angle, Point centre) {
    View *view = sitting->view;
    FrameKey key = {FRAME_PLAY, .size = (int16_t)ceilf(sitting->pet->terrain.size * share),
                    (int16_t)piece, (int16_t)angle,
                    .fade = (int16_t)(piece == PIECE_CLOUD ? sitting->pet->traits.fade : 0)};
    const Frame *frame = frame_cache_find(view->frames, &key);
    if (!frame) {
        Image *image = upload_faded_surface(view->platform, draw(&key), key.fade);
        frame = frame_cache_add(view->frames, &key, (Frame){image});
    }
    Image *image = frame->image;
    sprites_add(view->sprites,
                (Sprite){image, sitting->screen, (int)roundf(centre.x) - image->width / 2,
                         (int)roundf(centre.y) - image->height / 2, TAKES_NO_CLICKS});
}

static void add_strand(const Sitting *sitting, Point from, Point to) {
    Point way = point_subtract(to, from);
    float piece = BAND_PIECE * sitting->pet->terrain.size;
    float length = point_length(way);
    int angle = ((int)roundf(atan2f(way.y, way.x) / PI * BAND_ANGLES) + BAND_ANGLES) % BAND_ANGLES;
    for (int i = 0; length >= piece && (float)i * piece < length; i++) {
        float along = fminf((float)i * piece, length - piece) + piece / 2;
        add_piece(sitting, PIECE_BAND, 1, angle, point_add(from, point_scale(way, along / length)));
    }
}

static void add_sling(const Sitting *sitting) {
    Aim aim = sling_aim(sitting->pet);
    for (int i = 0; i < aim.dot_count; i++) {
        int shrinks = i * DOT_SIZES / SLING_MAX_DOTS;
        add_piece(sitting, PIECE_DOT, 1 - 0.14F * (float)shrinks, 0, aim.dots[i]);
    }
    Point pull = point_subtract(aim.pouch, aim.centre);
    Point across = point_limit((Point){-pull.y, pull.x}, BAND_SPREAD * sitting->pet->terrain.size);
    add_strand(sitting, point_add(aim.centre, across), aim.pouch);
    add_strand(sitting, point_subtract(aim.centre, across), aim.pouch);
    add_piece(sitting, PIECE_POUCH, 1, 0, aim.pouch);
}

void view_add_playthings(const Sitting *sitting) {
    const Pet *pet = sitting->pet;
    if (pet->station.cloud > 0) {
        Point centre = station_shown_feet(pet);
        centre.y += CLOUD_SINK * pet->terrain.size;
        add_piece(sitting, PIECE_CLOUD, ceilf(pet->station.cloud * CLOUD_SIZES) / CLOUD_SIZES, 0,
                  centre);
    }
    if (sling_is_aimed(pet)) {
        add_sling(sitting);
    }
}
