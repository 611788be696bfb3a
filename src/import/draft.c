#include "import/draft.h"

#include <errno.h>

#include "import/numbers.h"
#include "pack/manifest.h"

#define FRAMES_FOLDER "frames"
#define FRAME_NAME_DIGITS 20
#define MOST_LISTED 12

Draft *draft_new(const char *folder, const char *format, const char *name) {
    Draft *draft = g_new0(Draft, 1);
    draft->folder = g_strdup(folder);
    draft->warnings = g_ptr_array_new_with_free_func(g_free);
    draft->manifest = json_object_new_object();
    put_int(draft->manifest, "version", PACK_VERSION);
    put_text(draft->manifest, "format", format);
    put_text(draft->manifest, "name", name);
    put_object(draft->manifest, "clips");
    put_object(draft->manifest, "roles");
    return draft;
}

void draft_free(Draft *draft) {
    if (draft) {
        json_object_put(draft->manifest);
        g_ptr_array_unref(draft->warnings);
        g_free(draft->folder);
        g_free(draft);
    }
}

bool draft_write(const Draft *draft, GError **error) {
    g_autofree char *path = g_build_filename(draft->folder, PACK_MANIFEST, NULL);
    g_autofree char *text = g_strconcat(format_pretty(draft->manifest), "\n", NULL);
    return g_file_set_contents(path, text, -1, error);
}

void draft_warn(Draft *draft, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* It may quote a manifest, whose bytes can be anything, and it goes on as JSON. */
    g_autofree char *warning = g_utf8_make_valid(raw, -1);
    if (!g_ptr_array_find_with_equal_func(draft->warnings, warning, g_str_equal, NULL)) {
        g_ptr_array_add(draft->warnings, g_steal_pointer(&warning));
    }
}

char *list_briefly(const GPtrArray *names) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < names->len && i <= MOST_LISTED; i++) {
        g_string_append(list, i > 0 ? ", " : "");
        g_string_append(list, i < MOST_LISTED ? names->pdata[i] : "…");
    }
    return g_string_free(list, false);
}

bool draft_forgive(Draft *draft, GError *fault, GError **error) {
    if (g_error_matches(fault, IMPORT_ERROR, IMPORT_ERROR_REFUSED)) {
        g_propagate_error(error, fault);
        return false;
    }
    draft_warn(draft, "%s", fault->message);
    g_error_free(fault);
    return true;
}

void draft_progress(Draft *draft, int done, int total) {
    if (draft->on_progress && total > 0) {
        draft->on_progress((double)done / total, draft->data);
    }
}

json_object *draft_add_clip(Draft *draft, const char *name) {
    return put_object(peek(draft->manifest, "clips"), name);
}

bool draft_has_clip(const Draft *draft, const char *name) {
    return peek(peek(draft->manifest, "clips"), name) != NULL;
}

void draft_remove_clip(Draft *draft, const char *name) {
    json_object_object_del(peek(draft->manifest, "clips"), name);
}

/* A frame is named after its pixels, so a second use finds the first. */
static char *name_frame(const Picture *picture) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)&picture->width, sizeof picture->width);
    for (int y = 0; y < picture->height; y++) {
        g_checksum_update(sum, picture_pixel(picture, 0, y), picture->width * 4);
    }
    return g_strdup_printf(FRAMES_FOLDER "/%.*s.png", FRAME_NAME_DIGITS,
                           g_checksum_get_string(sum));
}

static bool store_frame(const Draft *draft, const Picture *picture, const char *name,
                        GError **error) {
    g_autofree char *folder = g_build_filename(draft->folder, FRAMES_FOLDER, NULL);
    g_autofree char *path = g_build_filename(draft->folder, name, NULL);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        return import_fail_to_write(folder, g_strerror(errno), error);
    }
    return g_file_test(path, G_FILE_TEST_EXISTS) || picture_save_png(picture, path, error);
}

bool draft_add_frame(Draft *draft, json_object *clip, const Picture *picture, Point at, double ms,
                     GError **error) {
    Box drawn = picture_drawn_box(picture, 1);
    uint8_t clear[4] = {0};
    Picture cut = drawn.right > 0 ? picture_within(picture, drawn) : (Picture){clear, 1, 1, 4};
    g_autofree char *name = name_frame(&cut);
    if (!store_frame(draft, &cut, name, error)) {
        return false;
    }
    json_object *frames = peek(clip, "frames");
    json_object *frame = append_object(frames ? frames : put_array(clip, "frames"));
    put_text(frame, "file", name);
    put_number(frame, "ms", CLAMP(ms, MANIFEST_SHORTEST_MS, MANIFEST_LONGEST_MS));
    put_numbers(frame, "at", (float[]){at.x + drawn.left, at.y + drawn.top}, 2);
    return true;
}

void draft_cast(Draft *draft, Role role, const char *clip, double weight) {
    if (draft_has_clip(draft, clip)) {
        json_object *roles = peek(draft->manifest, "roles");
        json_object *choices = peek(roles, role_name(role));
        put_precisely(choices ? choices : put_object(roles, role_name(role)), clip, weight);
    }
}

bool draft_has_role(const Draft *draft, Role role) {
    return peek(peek(draft->manifest, "roles"), role_name(role)) != NULL;
}

void draft_measure_body(Draft *draft, const Picture *picture, Point at) {
    Box body = picture_drawn_box(picture, PICTURE_SOLID_ALPHA);
    int dot = picture_dot(picture);
    if (body.right > 0) {
        float sides[] = {at.x + body.left, at.y + body.top, at.x + body.right, at.y + body.bottom};
        put_numbers(draft->manifest, "body_box", sides, 4);
    }
    if (dot > 0) {
        put_int(draft->manifest, "pixel_art", dot);
    }
}

void draft_take_text(Draft *draft, const char *name, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *cut =
        g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MANIFEST_LONGEST_TEXT));
    if (*g_strstrip(cut)) {
        put_text(draft->manifest, name, cut);
    }
}

void draft_take_credits(Draft *draft, json_object *foreign) {
    draft_take_text(draft, "author", peek_text(foreign, "author"));
    draft_take_text(draft, "author", peek_text(peek(foreign, "author"), "name"));
    draft_take_text(draft, "description", peek_text(foreign, "description"));
    draft_take_text(draft, "licence", peek_text(foreign, "license"));
}
