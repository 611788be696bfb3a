#include "ui/bubble.h"

#include <string.h>

#include "core/speech.h"
#include "ipc/text.h"
#include "ui/paint.h"

/* In points. */
#define SHADOW 6
#define TAIL_WIDTH 20
#define TAIL_HEIGHT 11
#define TAIL_OVERLAP 2
#define GAP 5
#define BADGE_GAP 8
#define WIDEST_TEXT 260
#define TALLEST_TEXT 230
#define MARK_HEIGHT 10
#define MARK_STEP 8
#define MARK_WIDEST 96
#define LINES_A_PAGE 5

typedef struct CaptionTheme {
    uint32_t paper;
    uint32_t ink;
    float font_size;
    Point padding;
    float radius;
} CaptionTheme;

static const CaptionTheme CAPTION_THEMES[CAPTION_KIND_COUNT] = {
    [CAPTION_BUBBLE] = {0xffffff, 0x2a2838, 13.5F, {13, 9}, 14},
    [CAPTION_LABEL] = {0x2a2838, 0xffffff, 12, {10, 5}, 11},
};

static const uint32_t TONE_COLOURS[] = {
    [TONE_QUIET] = 0xc9c8d6, [TONE_WORKING] = 0xc9c8d6, [TONE_ATTENTION] = 0xf29a0e,
    [TONE_OK] = 0x2fb36c,    [TONE_DANGER] = 0xec5158,
};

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

static PangoLayout *lay_out(Typesetter *typesetter, const char *text, CaptionStyle style,
                            Point room) {
    g_autofree char *shown = showable(text);
    PangoLayout *layout = typesetter_lay_out(
        typesetter, shown, "Sans", CAPTION_THEMES[style.kind].font_size * style.scale, room.x);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    /* One added to a broken path or command would read as a part of it. */
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    if (style.kind == CAPTION_LABEL) {
        PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
        bold->end_index = strcspn(shown, "\n");
        pango_attr_list_insert(attributes, bold);
        pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
        pango_layout_set_height(layout, (int)room.y * PANGO_SCALE);
    } else {
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_NONE);
    }
    pango_layout_set_attributes(layout, attributes);
    return layout;
}

static float whole(float points, float scale) {
    return fmaxf(roundf(points * scale), 1);
}

static void draw_card(cairo_t *cr, Box card, CaptionStyle style) {
    const CaptionTheme *theme = &CAPTION_THEMES[style.kind];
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
    paint_colour(cr, style.kind == CAPTION_LABEL ? 0x5a586e : TONE_COLOURS[style.tone], 1);
    cairo_fill(cr);
    paint_round_box(cr, box_grow(card, -whole(1, style.scale)), radius - style.scale);
    paint_colour(cr, theme->paper, 1);
    cairo_fill(cr);
}

static void draw_badge(cairo_t *cr, Point centre, CaptionStyle style) {
    cairo_save(cr);
    cairo_translate(cr, centre.x, centre.y);
    cairo_scale(cr, style.scale, style.scale);
    paint_badge(cr, style.tone, TONE_COLOURS[style.tone], 0xffffff);
    cairo_restore(cr);
}

/* A dot for each page. Too many to tell apart run together into a track. */
static void draw_page_mark(cairo_t *cr, Point centre, const Page *page, CaptionStyle style) {
    float width = fminf((float)(page->count - 1) * MARK_STEP, MARK_WIDEST) * style.scale;
    float step = width / (float)(page->count - 1);
    Point first = {centre.x - width / 2, centre.y};
    for (int i = 0; i < page->count; i++) {
        cairo_new_sub_path(cr);
        cairo_arc(cr, first.x + step * (float)i, first.y, 1.8 * style.scale, 0, 2 * G_PI);
    }
    paint_colour(cr, TONE_COLOURS[TONE_QUIET], 1);
    cairo_fill(cr);
    cairo_arc(cr, first.x + step * (float)page->index, first.y, 2.5 * style.scale, 0, 2 * G_PI);
    paint_colour(cr, style.tone >= TONE_ATTENTION ? TONE_COLOURS[style.tone] : 0x5a586e, 1);
    cairo_fill(cr);
}

CaptionArt caption_draw(Typesetter *typesetter, const char *text, CaptionStyle style, Time read) {
    const CaptionTheme *theme = &CAPTION_THEMES[style.kind];
    float scale = style.scale;
    bool has_badge = style.kind == CAPTION_BUBBLE && style.tone >= TONE_ATTENTION;
    float margin = whole(SHADOW, scale);
    float indent = has_badge ? whole(BADGE + BADGE_GAP, scale) : 0;
    Point inset = {margin + whole(theme->padding.x, scale),
                   margin + whole(theme->padding.y, scale)};
    Point room = {clamp(style.room.x - 2 * inset.x - indent, 16, WIDEST_TEXT * scale),
                  clamp(style.room.y / 2 - 2 * inset.y, 24 * scale, TALLEST_TEXT * scale)};
    g_autoptr(PangoLayout) layout = lay_out(typesetter, text, style, room);
    PangoRectangle extents;
    pango_layout_get_pixel_extents(layout, NULL, &extents);
    Page page = style.kind == CAPTION_LABEL
                    ? page_find(layout, G_MAXINT, G_MAXINT, 0, 0)
                    : page_find(layout, LINES_A_PAGE, (int)(room.y - MARK_HEIGHT * scale), read,
                                reading_time(text, strlen(text)));
    float mark = page.count > 1 ? whole(MARK_HEIGHT, scale) : 0;
    float narrowest = (page.count > 1 ? MARK_WIDEST : 24) * scale;

    Point content = {fminf(fmaxf((float)extents.width, narrowest), room.x), (float)page.height};
    Point size = {floorf(content.x) + indent + 2 * inset.x, content.y + mark + 2 * inset.y};
    cairo_t *cr = paint_begin((int)size.x, (int)size.y, 1);
    Box card = box_grow((Box){0, 0, size.x, size.y}, -margin);
    draw_card(cr, card, style);
    if (has_badge) {
        draw_badge(cr, (Point){inset.x + (BADGE / 2.0F - 1) * scale, size.y / 2}, style);
    }
    if (page.count > 1) {
        draw_page_mark(cr, (Point){size.x / 2, size.y - inset.y - scale}, &page, style);
    }
    paint_round_box(cr, card, 0);
    cairo_clip(cr);
    paint_colour(cr, theme->ink, 1);
    float slack = floorf(fmaxf(content.x - (float)extents.width, 0) / 2);
    cairo_translate(cr, inset.x + indent + slack - (float)extents.x, inset.y);
    page_draw(cr, layout, &page);
    return (CaptionArt){paint_end(cr), page, page_text(layout, &page)};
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
    paint_colour(cr, CAPTION_THEMES[CAPTION_BUBBLE].paper, 1);
    cairo_rectangle(cr, 0, 0, width, base);
    cairo_fill(cr);
    cairo_move_to(cr, 0, base);
    cairo_curve_to(cr, width * 0.3, base, width * 0.38, height - border, width / 2,
                   height - border);
    cairo_curve_to(cr, width * 0.62, height - border, width * 0.7, base, width, base);
    cairo_fill_preserve(cr);
    paint_colour(cr, TONE_COLOURS[tone], 1);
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
    float corner = margin + CAPTION_THEMES[CAPTION_BUBBLE].radius * scale;
    place.tail_corner.x = floorf(clamp(middle.x - width / 2, place.corner.x + corner,
                                       place.corner.x + size.x - corner - width));
    place.tail_corner.y = place.is_below
                              ? place.corner.y + margin + overlap - whole(TAIL_HEIGHT, scale)
                              : place.corner.y + size.y - margin - overlap;
    return place;
}
