/* librsvg is given no base address, so it opens no file. Pictures are put into the text. */
#include "import/svg.h"

#include <glib/gi18n.h>
#include <librsvg/rsvg.h>

#define LINKED_IMAGE "(<(?:\\w+:)?image\\b[^>]*?href\\s*=\\s*[\"'])(?!data:|#)([^\"']+)"

typedef struct Embedding {
    Draft *draft;
    Svg *svg;
    GError *refusal;
} Embedding;

static const Entry *find_linked(const Embedding *embedding, const char *link) {
    g_autofree char *path = g_uri_unescape_string(link, NULL);
    g_autofree char *name = g_path_get_basename(path ? path : link);
    const Entry *beside = entry_find(embedding->svg->file->parent, path ? path : link);
    return beside ? beside : entry_find(embedding->svg->theme, name);
}

static gboolean embed(const GMatchInfo *match, GString *text, void *data) {
    Embedding *embedding = data;
    g_autofree char *opening = g_match_info_fetch(match, 1);
    g_autofree char *link = g_match_info_fetch(match, 2);
    const Entry *linked = find_linked(embedding, link);
    GError *fault = NULL;
    g_autoptr(Picture) picture = linked ? picture_read(linked, &fault) : NULL;
    g_string_append(text, opening);
    if (picture) {
        g_autoptr(GBytes) png = picture_as_png(picture);
        g_autofree char *digits =
            g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
        g_string_append(g_string_append(text, "data:image/png;base64,"), digits);
    } else if (fault) {
        draft_forgive(embedding->draft, fault, &embedding->refusal);
    } else {
        draft_warn(embedding->draft, _("“%s” names “%s”, which is not in the theme"),
                   embedding->svg->file->relative, link);
    }
    return embedding->refusal != NULL;
}

/* 0 unless there is just one picture, and it gives that side as a plain number. */
static float side_of_image(const char *text, const char *side) {
    g_autofree char *pattern = g_strdup_printf("<image\\b[^>]*\\s%s=[\"']([0-9.]+)[\"']", side);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        return 0;
    }
    g_autofree char *number = g_match_info_fetch(match, 1);
    return g_match_info_next(match, NULL) ? 0 : (float)g_ascii_strtod(number, NULL);
}

static char *read_whole(Embedding *embedding, GError **error) {
    const Entry *file = embedding->svg->file;
    g_autofree char *text = entry_read_text(file, g_utf8_make_valid, error);
    if (!text) {
        return NULL;
    }
    if (strstr(text, "<!ENTITY")) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” declares an XML entity, which is not allowed"), file->relative);
        return NULL;
    }
    embedding->svg->wrapped = (Point){side_of_image(text, "width"), side_of_image(text, "height")};
    g_autoptr(GRegex) links = g_regex_new(LINKED_IMAGE, 0, 0, NULL);
    g_autofree char *whole = g_regex_replace_eval(links, text, -1, 0, 0, embed, embedding, error);
    if (embedding->refusal) {
        g_propagate_error(error, embedding->refusal);
        return NULL;
    }
    return g_steal_pointer(&whole);
}

static Picture *render(RsvgHandle *svg, int width, int height) {
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cr = cairo_create(surface);
    Picture *picture = NULL;
    if (rsvg_handle_render_document(svg, cr, &(RsvgRectangle){0, 0, width, height}, NULL)) {
        cairo_surface_flush(surface);
        picture = picture_from_argb((const uint32_t *)cairo_image_surface_get_data(surface), width,
                                    height, cairo_image_surface_get_stride(surface) / 4);
    }
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return picture;
}

static void hide(RsvgHandle *handle, const char *id) {
    g_autofree char *plain =
        g_strcanon(g_strdup(id), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_", '-');
    g_autofree char *style = g_strdup_printf("#%s { display: none !important }", plain);
    rsvg_handle_set_stylesheet(handle, (guint8 *)style, strlen(style), NULL);
}

Picture *svg_draw(Draft *draft, Svg *svg, int width, int height, GError **error) {
    g_autofree char *text = read_whole(&(Embedding){draft, svg}, error);
    if (!text) {
        return NULL;
    }
    RsvgHandle *handle = rsvg_handle_new_from_data((guint8 *)text, strlen(text), NULL);
    Picture *picture = NULL;
    if (handle) {
        hide(handle, svg->hidden_id);
        picture = render(handle, width, height);
        g_object_unref(handle);
    }
    if (!picture) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("the picture “%s” is damaged or cut short"), svg->file->relative);
    }
    return picture;
}
