#include "ui/typesetter.h"

/* Some screens' worth. */
#define MOST_FONTS 48

struct Typesetter {
    PangoContext *context;
    guint fonts[MOST_FONTS]; /* The hashes of those that it has been asked for. */
    int font_count;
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

/* A font map keeps much of each size that it has set, so after many it is begun afresh. */
static void make_room(Typesetter *typesetter, guint font) {
    for (int i = 0; i < typesetter->font_count; i++) {
        if (typesetter->fonts[i] == font) {
            return;
        }
    }
    if (typesetter->font_count == MOST_FONTS) {
        g_clear_object(&typesetter->context);
        typesetter->font_count = 0;
    }
    typesetter->fonts[typesetter->font_count++] = font;
}

PangoLayout *typesetter_lay_out(Typesetter *typesetter, const char *text, const char *font,
                                float pixels, float width) {
    PangoFontDescription *description = pango_font_description_from_string(font);
    pango_font_description_set_absolute_size(description, pixels * PANGO_SCALE);
    make_room(typesetter, pango_font_description_hash(description));
    PangoLayout *layout = pango_layout_new(context_of(typesetter));
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_width(layout, (int)width * PANGO_SCALE);
    return layout;
}
