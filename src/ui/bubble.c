#include "ui/bubble.h"

#include <pango/pangocairo.h>
#include <string.h>

#include "ipc/text.h"
#include "ui/paint.h"

/* In points. */
#define SHADOW 6
#define TAIL_WIDTH 20
#define TAIL_HEIGHT 11
#define TAIL_OVERLAP 2
#define GAP 5
#define BADGE 18
#define BADGE_GAP 8
#define WIDEST_TEXT 260
#define TALLEST_TEXT 230

typedef struct Theme {
    uint32_t paper;
    uint32_t ink;
    float font_size;
    Point padding;
    float radius;
} Theme;

static const Theme THEMES[CAPTION_KIND_COUNT] = {
    [CAPTION_BUBBLE] = {0xffffff, 0x2a2838, 13.5F, {13, 9}, 14},
    [CAPTION_LABEL] = {0x2a2838, 0xffffff, 12, {10, 5}, 11},
};

/* A sign as well as a colour, so that a tone is never told by colour alone. */
static const struct {
    uint32_t colour;
    Point strokes[2][3];
} BADGES[] = {
    [TONE_QUIET] = {0xc9c8d6},
    [TONE_WORKING] = {0xc9c8d6},
    [TONE_ATTENTION] = {0xf29a0e,
                        {{{0, -4.4F}, {0, 0}, {0, 0.8F}}, {{0, 4.4F}, {0, 4.4F}, {0, 4.5F}}}},
    [TONE_OK] = {0x2fb36c, {{{-4, 0.4F}, {-1.2F, 3.2F}, {4, -3}}, {{4, -3}, {4, -3}, {4, -3}}}},
    [TONE_DANGER] = {0xec5158, {{{-3, -3}, {0, 0}, {3, 3}}, {{3, -3}, {0, 0}, {-3, 3}}}},
};

struct Typesetter {
    PangoContext *context;
};

Typesetter *typesetter_new(void) {
    return g_new0(Typesetter, 1);
}

void typesetter_free(Typesetter *typesetter) {
    g_clear_object(&typesetter->context);
    g_free(typesetter);
}

static PangoContext *context_of(Typesetter *typesetter) {
    if (!typesetter->context) {
        PangoFontMap *fonts = pango_cairo_font_map_new();
        cairo_font_options_t *options = cairo_font_options_create();
        typesetter->context = pango_font_map_create_context(fonts);
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
        pango_cairo_context_set_font_options(typesetter->context, options);
        cairo_font_options_destroy(options);
        g_object_unref(fonts);
    }
    return typesetter->context;
}

/* Line breaks stay; any other control character is shown rather than obeyed. */
static char *showable(const char *text) {
    g_autofree char *spaced = g_strstrip(g_strdelimit(g_strdup(text), "\t\r", ' '));
    g_auto(GStrv) lines = g_strsplit(spaced, "\n", -1);
    for (char **line = lines; *line; line++) {
        char *visible = text_make_visible(g_strchomp(*line));
        g_free(*line);
        *line = visible;
    }
    return g_strjoinv("\n", lines);
}

/* Pango's own limit lets every paragraph keep a line, so paragraphs past the room are cut here. */
static void cut_to_height(PangoLayout *layout, int height) {
    int index = 0;
    int trailing = 0;
    PangoRectangle extents;
    pango_layout_get_extents(layout, NULL, &extents);
    if (extents.height > height) {
        pango_layout_xy_to_index(layout, 0, height, &index, &trailing);
        const char *text = pango_layout_get_text(layout);
        g_autofree char *kept = g_strchomp(g_strndup(text, index));
        g_autofree char *cut = g_strconcat(kept, "…", NULL);
        pango_layout_set_text(layout, cut, -1);
    }
}

static PangoLayout *lay_out(Typesetter *typesetter, const char *text, CaptionStyle style,
                            Point room) {
    PangoLayout *layout = pango_layout_new(context_of(typesetter));
    PangoFontDescription *font = pango_font_description_from_string("Sans");
    g_autofree char *shown = showable(text);
    pango_font_description_set_absolute_size(font, THEMES[style.kind].font_size * style.scale *
                                                       PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(layout, shown, -1);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)room.x * PANGO_SCALE);
    pango_layout_set_height(layout, (int)room.y * PANGO_SCALE);
    if (style.kind == CAPTION_LABEL) {
        PangoAttrList *attributes = pango_attr_list_new();
        PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
        bold->end_index = strcspn(shown, "\n");
        pango_attr_list_insert(attributes, bold);
        pango_layout_set_attributes(layout, attributes);
        pango_attr_list_unref(attributes);
        pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    }
    cut_to_height(layout, (int)room.y * PANGO_SCALE);
    return layout;
}

static float whole(float points, float scale) {
    return fmaxf(roundf(points * scale), 1);
}

static void draw_card(cairo_t *cr, Box card, CaptionStyle style) {
    const Theme *theme = &THEMES[style.kind];
    float radius = theme->radius * style.scale;
    for (int ring = SHADOW - 2; ring > 0; ring--) {
        Box shadow = box_grow(card, (float)ring * style.scale);
        shadow.top += 2 * style.scale;
        shadow.bottom += style.scale;
        paint_round_box(cr, shadow, radius + (float)ring * style.scale);
        paint_colour(cr, 0x101020, 0.04);
        cairo_fill(cr);
    }
    paint_round_box(cr, card, radius);
    paint_colour(cr, style.kind == CAPTION_LABEL ? 0x5a586e : BADGES[style.tone].colour, 1);
    cairo_fill(cr);
    paint_round_box(cr, box_grow(card, -whole(1, style.scale)), radius - style.scale);
    paint_colour(cr, theme->paper, 1);
    cairo_fill(cr);
}

static void draw_badge(cairo_t *cr, Point centre, CaptionStyle style) {
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    cairo_scale(cr, style.scale, style.scale);
    cairo_arc(cr, 0, 0, BADGE / 2.0, 0, TURN);
    paint_colour(cr, BADGES[style.tone].colour, 1);
    cairo_fill(cr);
    paint_lines(cr, BADGES[style.tone].strokes[0], 3);
    paint_lines(cr, BADGES[style.tone].strokes[1], 3);
    paint_colour(cr, 0xffffff, 1);
    cairo_set_line_width(cr, 2.3);
    cairo_stroke(cr);
    cairo_restore(cr);
}

cairo_surface_t *caption_draw(Typesetter *typesetter, const char *text, CaptionStyle style) {
    const Theme *theme = &THEMES[style.kind];
    float scale = style.scale;
    bool has_badge = style.kind == CAPTION_BUBBLE && style.tone >= TONE_ATTENTION;
    float margin = whole(SHADOW, scale);
    float indent = has_badge ? whole(BADGE + BADGE_GAP, scale) : 0;
    Point inset = {margin + whole(theme->padding.x, scale),
                   margin + whole(theme->padding.y, scale)};
    Point room = {clamp(style.room.x - 2 * inset.x - indent, 16, WIDEST_TEXT * scale),
                  clamp(style.room.y / 2 - 2 * inset.y, 24 * scale, TALLEST_TEXT * scale)};
    PangoLayout *layout = lay_out(typesetter, text, style, room);
    PangoRectangle extents;
    pango_layout_get_pixel_extents(layout, NULL, &extents);

    Point content = {clamp((float)extents.width, 24 * scale, room.x), (float)extents.height};
    Point size = {floorf(content.x) + indent + 2 * inset.x, content.y + 2 * inset.y};
    cairo_t *cr = paint_begin((int)size.x, (int)size.y, 1);
    Box card = box_grow((Box){0, 0, size.x, size.y}, -margin);
    draw_card(cr, card, style);
    if (has_badge) {
        draw_badge(cr, (Point){inset.x + (BADGE / 2.0F - 1) * scale, size.y / 2}, style);
    }
    paint_round_box(cr, card, 0);
    cairo_clip(cr);
    paint_colour(cr, theme->ink, 1);
    float slack = floorf(fmaxf(content.x - (float)extents.width, 0) / 2);
    cairo_move_to(cr, inset.x + indent + slack - (float)extents.x, inset.y);
    pango_cairo_show_layout(cr, layout);
    g_object_unref(layout);
    return paint_end(cr);
}

cairo_surface_t *bubble_draw_tail(Tone tone, float scale, bool points_up) {
    float width = whole(TAIL_WIDTH, scale);
    float height = whole(TAIL_HEIGHT, scale);
    float border = whole(1, scale);
    float base = whole(TAIL_OVERLAP, scale) - border / 2;
    cairo_t *cr = paint_begin((int)width, (int)height, 1);
    if (points_up) {
        cairo_translate(cr, 0, height);
        cairo_scale(cr, 1, -1);
    }
    paint_colour(cr, THEMES[CAPTION_BUBBLE].paper, 1);
    cairo_rectangle(cr, 0, 0, width, base);
    cairo_fill(cr);
    cairo_move_to(cr, 0, base);
    cairo_curve_to(cr, width * 0.3, base, width * 0.38, height - border, width / 2,
                   height - border);
    cairo_curve_to(cr, width * 0.62, height - border, width * 0.7, base, width, base);
    cairo_fill_preserve(cr);
    paint_colour(cr, BADGES[tone].colour, 1);
    cairo_set_line_width(cr, border);
    cairo_stroke(cr);
    return paint_end(cr);
}

CaptionPlace caption_place(Point size, Box body, Box screen, float scale, bool prefers_below) {
    float margin = whole(SHADOW, scale);
    float overlap = whole(TAIL_OVERLAP, scale);
    float reach = whole(TAIL_HEIGHT + GAP, scale) - margin;
    float above = floorf(body.top) - reach - size.y;
    float below = floorf(body.bottom) + reach;
    bool fits_above = above >= screen.top;
    bool fits_below = below + size.y <= screen.bottom;
    Point middle = box_centre(body);

    CaptionPlace place = {.is_below = fits_below && (prefers_below || !fits_above)};
    place.has_tail = place.is_below || (fits_above && !prefers_below);
    place.corner = (Point){middle.x - size.x / 2, place.is_below ? below : above};
    if (!place.has_tail) {
        bool goes_left = middle.x > box_centre(screen).x;
        place.corner = (Point){goes_left ? body.left - size.x : body.right, middle.y - size.y / 2};
    }
    place.corner.x = floorf(clamp(place.corner.x, screen.left, screen.right - size.x));
    place.corner.y = floorf(clamp(place.corner.y, screen.top, screen.bottom - size.y));

    float width = whole(TAIL_WIDTH, scale);
    float corner = margin + THEMES[CAPTION_BUBBLE].radius * scale;
    place.tail_corner.x = floorf(clamp(middle.x - width / 2, place.corner.x + corner,
                                       place.corner.x + size.x - corner - width));
    place.tail_corner.y = place.is_below
                              ? place.corner.y + margin + overlap - whole(TAIL_HEIGHT, scale)
                              : place.corner.y + size.y - margin - overlap;
    return place;
}
