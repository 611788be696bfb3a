#include "import/clawd_art.h"

#include "import/numbers.h"
#include "import/svg.h"
#include "ipc/fields.h"

/* An SVG is drawn with its body about this tall, which is sharp at any size on any screen. */
#define SVG_BODY_PIXELS 512
#define SVG_LONGEST_SIDE 1024
#define USUAL_VIEW_SIDE 200
/* Feet this near the baseline are standing on it, as a share of the picture's height. */
#define BASELINE_TOLERANCE 0.03F
#define SHAPE_TOLERANCE 0.02F
#define LEAST_WRAPPED_SHARE 0.5F
/* fileOffsets are in pixels of Clawd's window, which is about this wide. */
#define WINDOW_PIXELS 200
#define USUAL_VISIBLE_HEIGHT 0.58F

/* One file on its way to being a clip. */
typedef struct Cut {
    ClawdArt *art;
    const Entry *file;
    json_object *clip;
    double still_ms;
    Box view;            /* In the theme's units. */
    float enlargement;   /* As the theme asks, or 0. */
    Picture *first;      /* Lengths from here on are in the file's pixels. */
    float pixels_a_unit; /* Before enlargement. */
    float baseline;
    float nearest_feet; /* To the baseline. */
    float lowest_feet;
} Cut;

static float number_or(json_object *object, const char *name, float otherwise) {
    json_object *field = peek(object, name);
    double value = json_object_get_double(field);
    return field && fabs(value) < 1e6 ? (float)value : otherwise;
}

static Box box_or(json_object *box, Box otherwise) {
    Point corner = {number_or(box, "x", 0), number_or(box, "y", 0)};
    Point size = {number_or(box, "width", 0), number_or(box, "height", 0)};
    return size.x >= 1 && size.y >= 1
               ? (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y}
               : otherwise;
}

static json_object *layout_of(const Cut *cut) {
    return peek(cut->art->theme, "layout");
}

static Box content_of(const Cut *cut) {
    return box_or(peek(layout_of(cut), "contentBox"), cut->view);
}

/* Tables that go by file may spell its name in another case. */
static json_object *entry_for(json_object *table, const Entry *file) {
    if (json_object_is_type(table, json_type_object)) {
        json_object_iter each;
        json_object_object_foreachC(table, each) {
            if (entry_find(file->parent, each.key) == file) {
                return each.val;
            }
        }
    }
    return NULL;
}

/* A picture is as wide as the viewBox, unless it is only the theme's usual one with more room. */
static float raster_pixels_a_unit(const Cut *cut, const Picture *picture) {
    ClawdArt *art = cut->art;
    float own = picture->width / box_width(cut->view);
    if (cut->enlargement > 0) {
        return own;
    }
    if (art->raster_pixels_a_unit == 0) {
        art->raster_size = (Point){picture->width, picture->height};
        art->raster_pixels_a_unit = own;
    }
    return picture->height == art->raster_size.y ? art->raster_pixels_a_unit : own;
}

/* A picture stands on the middle of the viewBox's bottom. */
static Point in_pixels(const Cut *cut, Point units) {
    Point from_bottom = {units.x - box_centre(cut->view).x, units.y - cut->view.bottom};
    return point_add((Point){cut->first->width / 2.0F, cut->first->height},
                     point_scale(from_bottom, cut->pixels_a_unit));
}

static bool take_frame(const Picture *picture, double ms, void *data, GError **error) {
    Cut *cut = data;
    if (!import_allows_frame(peek_length(peek(cut->clip, "frames")), cut->file->relative, error)) {
        return false;
    }
    if (!cut->first) {
        float baseline = number_or(layout_of(cut), "baselineY", content_of(cut).bottom);
        cut->first = picture_copy(picture);
        if (cut->pixels_a_unit == 0) {
            cut->pixels_a_unit = raster_pixels_a_unit(cut, picture);
        }
        cut->baseline = in_pixels(cut, (Point){0, baseline}).y;
    }
    float feet = picture_drawn_box(picture, PICTURE_SOLID_ALPHA).bottom;
    cut->lowest_feet = fmaxf(cut->lowest_feet, feet);
    if (fabsf(feet - cut->baseline) < fabsf(cut->nearest_feet - cut->baseline)) {
        cut->nearest_feet = feet;
    }
    return draft_add_frame(cut->art->draft, cut->clip, picture, (Point){0},
                           ms > 0 ? ms : cut->still_ms, error);
}

static bool take_svg(Cut *cut, GError **error) {
    Point view = {box_width(cut->view), box_height(cut->view)};
    float density = fminf(SVG_BODY_PIXELS / box_height(content_of(cut)),
                          SVG_LONGEST_SIDE / fmaxf(view.x, view.y));
    /* A whole number keeps the edges of pixel art hard. */
    cut->pixels_a_unit = density > 1 ? floorf(density) : density;
    const char *shadow = peek_text(peek(peek(cut->art->theme, "eyeTracking"), "ids"), "shadow");
    Svg svg = {cut->file, cut->art->folder, *shadow ? shadow : "shadow-js"};
    g_autoptr(Picture) picture =
        svg_draw(cut->art->draft, &svg, (int)ceilf(view.x * cut->pixels_a_unit),
                 (int)ceilf(view.y * cut->pixels_a_unit), error);
    /* One that wraps a whole picture is sized as that picture would be by itself. */
    Point share = {svg.wrapped.x / view.x, svg.wrapped.y / view.y};
    if (cut->enlargement == 0 && share.x >= LEAST_WRAPPED_SHARE && share.x < 1 &&
        fabsf(share.x - share.y) < SHAPE_TOLERANCE) {
        cut->enlargement = 1 / share.x;
    }
    return picture && take_frame(picture, 0, cut, error);
}

/* Few themes stand on their baseline in every file, so it only tells feet from what falls below. */
static Point anchor_of(const Cut *cut, float enlargement) {
    json_object *offsets = peek(peek(cut->art->theme, "objectScale"), "fileOffsets");
    float visible = number_or(layout_of(cut), "visibleHeightRatio", USUAL_VISIBLE_HEIGHT);
    float window = box_height(content_of(cut)) / clamp(visible, 0.1F, 1);
    float shift = number_or(entry_for(offsets, cut->file), "x", 0) / WINDOW_PIXELS * window;
    float middle = number_or(layout_of(cut), "centerX", box_centre(content_of(cut)).x);
    float x = in_pixels(cut, (Point){middle - shift / enlargement}).x;
    bool is_on_baseline =
        fabsf(cut->nearest_feet - cut->baseline) <= BASELINE_TOLERANCE * cut->first->height;
    float y = is_on_baseline ? cut->nearest_feet : cut->lowest_feet;
    return (Point){clamp(roundf(x), 0, cut->first->width), y > 0 ? y : cut->first->height};
}

static void place(const Cut *cut) {
    ClawdArt *art = cut->art;
    float enlargement = cut->enlargement > 0 ? clamp(cut->enlargement, 0.1F, 10) : 1;
    Point anchor = anchor_of(cut, enlargement);
    if (art->pixels_a_unit == 0) {
        json_object *manifest = art->draft->manifest;
        art->pixels_a_unit = cut->pixels_a_unit / enlargement;
        put_numbers(manifest, "canvas", (float[]){cut->first->width, cut->first->height}, 2);
        put_numbers(manifest, "anchor", (float[]){anchor.x, anchor.y}, 2);
        draft_measure_body(art->draft, cut->first, (Point){0});
    }
    float scale = art->pixels_a_unit / cut->pixels_a_unit * enlargement;
    put_precisely(cut->clip, "scale", scale);
    put_numbers(cut->clip, "anchor", (float[]){anchor.x * scale, anchor.y * scale}, 2);
}

json_object *clawd_add_clip(ClawdArt *art, const char *name, const Entry *file, double still_ms,
                            GError **error) {
    json_object *theme = art->theme;
    json_object *scales = peek(peek(theme, "objectScale"), "fileScales");
    Box view = box_or(peek(theme, "viewBox"), (Box){0, 0, USUAL_VIEW_SIDE, USUAL_VIEW_SIDE});
    Cut cut = {
        .art = art,
        .file = file,
        .clip = draft_add_clip(art->draft, name),
        .still_ms = still_ms,
        .view = box_or(entry_for(peek(theme, "fileViewBoxes"), file), view),
        .enlargement = (float)json_object_get_double(entry_for(scales, file)),
    };
    bool is_read = entry_has_extension(file, ".svg") ? take_svg(&cut, error)
                                                     : pictures_read(file, take_frame, &cut, error);
    if (is_read) {
        place(&cut);
    } else {
        draft_remove_clip(art->draft, name);
    }
    picture_free(cut.first);
    return is_read ? cut.clip : NULL;
}
