#include "modules/music/caption.h"

#include "modules/music/lrc.h"
#include "ui/bubble.h"

#define TEXT_SIZE 14
#define WIDEST_TEXT 380
#define MOST_ROWS 3
#define RADIUS 14
#define PADDING ((Point){14, 6})
/* In pet sizes: a dancing pet's crest and note overhang its box. */
#define HEADROOM 0.14F

typedef struct Lettering {
    Style style;
    float widest; /* In pixels. */
    char line[LRC_LINE_BYTES];
} Lettering;

static cairo_surface_t *draw(Typesetter *typesetter, const void *model) {
    const Lettering *lettering = model;
    const Theme *theme = &THEMES[lettering->style.is_light];
    float scale = lettering->style.scale;
    g_autoptr(PangoLayout) layout = typesetter_lay_out(typesetter, lettering->line, "Sans",
                                                       TEXT_SIZE * scale, lettering->widest);
    PangoRectangle text;
    pango_layout_set_height(layout, -MOST_ROWS);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    pango_layout_get_pixel_extents(layout, NULL, &text);
    Point padding = {roundf(PADDING.x * scale), roundf(PADDING.y * scale)};
    Box box = {0, 0, (float)text.width + 2 * padding.x, (float)text.height + 2 * padding.y};
    cairo_t *cr = paint_begin((int)box.right, (int)box.bottom, 1);
    paint_round_box(cr, box_grow(box, -scale / 2), RADIUS * scale);
    paint_colour(cr, theme->paper, 0.92);
    cairo_fill_preserve(cr);
    paint_colour(cr, theme->edge, 1);
    cairo_set_line_width(cr, scale);
    cairo_stroke(cr);
    cairo_move_to(cr, padding.x - (float)text.x, padding.y - (float)text.y);
    paint_colour(cr, theme->ink, 1);
    pango_cairo_show_layout(cr, layout);
    return paint_end(cr);
}

LyricCaption lyric_caption_new(ModuleHost *host) {
    return (LyricCaption){{host, draw, sizeof(Lettering)}};
}

static bool gives_way(const World *world, const Pet *pet) {
    return !pet_is_visible(pet) || pet->is_waiting || world->senses.agent_needs_you ||
           voice_bubble(world).text || voice_is_quiet(world) || world_shows_label(world, pet);
}

/* The desk knows the island's card as a menu. */
static bool meets_menu(const Desk *desk, Box box) {
    for (int i = 0; i < desk->window_count; i++) {
        if (desk->windows[i].kind == WINDOW_MENU && box_overlaps(desk->windows[i].frame, box)) {
            return true;
        }
    }
    return false;
}

static Box place(const Pet *pet, const Screen *screen, const Image *image) {
    Point feet = {roundf(station_shown_feet(pet).x), roundf(pet->body.feet.y)};
    Box body = terrain_body_box(&pet->terrain, feet);
    body.top -= roundf(pet->terrain.size * HEADROOM);
    Point size = {(float)image->width, (float)image->height};
    Point corner = caption_place(size, body, screen->bounds, screen->scale, false).corner;
    return (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

void lyric_caption_show(LyricCaption *caption, const char *line, GArray *sprites) {
    Panel *panel = &caption->panel;
    const World *world = panel->host->world;
    const Pet *pet = world_lead(world);
    const Screen *screen = line ? desk_screen_named(&world->desk, pet->terrain.screen.name) : NULL;
    caption->box = (Box){0};
    if (!screen || gives_way(world, pet)) {
        panel_forget(panel);
        return;
    }
    Lettering lettering = {panel_style(panel->host, screen->scale),
                           fminf(WIDEST_TEXT * screen->scale, box_width(screen->bounds) * 0.8F)};
    g_strlcpy(lettering.line, line, sizeof lettering.line);
    panel_want(panel, &lettering);
    if (!panel->image) {
        return;
    }
    Box box = place(pet, screen, panel->image);
    if (!meets_menu(&world->desk, box)) {
        caption->box = box;
        sprites_add(sprites, (Sprite){panel->image, (int)(screen - world->desk.screens),
                                      (int)box.left, (int)box.top, TAKES_NO_CLICKS});
    }
}
