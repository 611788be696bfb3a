#include "pack/pack.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "pack/manifest.h"
#include "store/document.h"

/* Of the body's height, where no head_box is given. */
#define HEAD_SHARE 0.6F

G_DEFINE_QUARK(perch_pack_error, pack_error)

void *manifest_allocate(Pack *pack, size_t count, size_t size) {
    void *memory = g_malloc0_n(count, size);
    g_ptr_array_add(pack->memory, memory);
    return memory;
}

const char *manifest_keep(Pack *pack, const char *text) {
    char *copy = g_strdup(text);
    g_ptr_array_add(pack->memory, copy);
    return copy;
}

bool manifest_read_numbers(json_object *object, const char *name, int count, float *numbers,
                           GError **error) {
    json_object *list = peek(object, name);
    bool is_sound = !list || peek_length(list) == (size_t)count;
    for (int i = 0; list && is_sound && i < count; i++) {
        json_object *item = json_object_array_get_idx(list, i);
        numbers[i] = (float)json_object_get_double(item);
        is_sound =
            fabsf(numbers[i]) <= 2 * PACK_MAX_SIDE && (json_object_is_type(item, json_type_int) ||
                                                       json_object_is_type(item, json_type_double));
    }
    if (!is_sound) {
        g_set_error(error, PACK_ERROR, 0, _("%s must be a list of %d numbers, none beyond %d"),
                    name, count, 2 * PACK_MAX_SIDE);
    }
    return is_sound;
}

bool manifest_read_ms(json_object *object, double *ms, GError **error) {
    return ipc_field_number(object, "ms", IPC_OPTIONAL, MANIFEST_SHORTEST_MS, MANIFEST_LONGEST_MS,
                            ms, error);
}

bool manifest_read_defaults(json_object *object, ClipDefaults *defaults, GError **error) {
    static const char *const FACINGS[] = {"left", "front", "right"};
    int facing = defaults->facing + 1;
    float anchor[] = {defaults->anchor.x, defaults->anchor.y};
    bool is_sound =
        manifest_read_numbers(object, "anchor", 2, anchor, error) &&
        ipc_field_choice(object, "facing", IPC_OPTIONAL, FACINGS, LENGTH_OF(FACINGS), &facing,
                         error) &&
        ipc_field_bool(object, "floor_alpha", IPC_OPTIONAL, &defaults->edges.floors_alpha, error) &&
        ipc_field_bool(object, "unblend", IPC_OPTIONAL, &defaults->edges.unblends, error);
    defaults->facing = facing - 1;
    defaults->anchor = (Point){anchor[0], anchor[1]};
    return is_sound;
}

static bool read_box(json_object *manifest, const char *name, Box *box, GError **error) {
    float sides[] = {box->left, box->top, box->right, box->bottom};
    if (!manifest_read_numbers(manifest, name, 4, sides, error)) {
        return false;
    }
    *box = (Box){sides[0], sides[1], sides[2], sides[3]};
    if (box_width(*box) <= 0 || box_height(*box) <= 0) {
        g_set_error(error, PACK_ERROR, 0, _("%s must be [left, top, right, bottom], and not empty"),
                    name);
        return false;
    }
    return true;
}

static bool read_shape(Pack *pack, json_object *manifest, ClipDefaults *defaults, GError **error) {
    float canvas[2] = {0};
    if (!manifest_read_numbers(manifest, "canvas", 2, canvas, error)) {
        return false;
    }
    if (fminf(canvas[0], canvas[1]) < 1 || fmaxf(canvas[0], canvas[1]) > PACK_MAX_SIDE) {
        g_set_error(error, PACK_ERROR, 0, _("canvas must be [width, height], each from 1 to %d"),
                    PACK_MAX_SIDE);
        return false;
    }
    Box body = {0, 0, canvas[0], canvas[1]};
    if (!read_box(manifest, "body_box", &body, error)) {
        return false;
    }
    Box head = {body.left, body.top, body.right, mix(body.top, body.bottom, HEAD_SHARE)};
    defaults->anchor = (Point){roundf(box_centre(body).x), body.bottom};
    if (!read_box(manifest, "head_box", &head, error) ||
        !manifest_read_defaults(manifest, defaults, error)) {
        return false;
    }
    Point anchor = defaults->anchor;
    pack->character.half_width = fmaxf(anchor.x - body.left, body.right - anchor.x);
    pack->character.height = anchor.y - body.top;
    pack->head = (Box){head.left - anchor.x, head.top - anchor.y, head.right - anchor.x,
                       head.bottom - anchor.y};
    if (pack->character.height < 1) {
        g_set_error(error, PACK_ERROR, 0, _("anchor must lie below the top of the body"));
        return false;
    }
    if (json_object_is_type(peek(manifest, "pixel_art"), json_type_boolean)) {
        pack->character.dot = json_object_get_boolean(peek(manifest, "pixel_art"));
        return true;
    }
    return ipc_field_int(manifest, "pixel_art", IPC_OPTIONAL, 0, MANIFEST_LARGEST_DOT,
                         &pack->character.dot, error);
}

static bool read_text(Pack *pack, json_object *manifest, const char *name, const char **text,
                      GError **error) {
    if (!ipc_field_text(manifest, name, IPC_OPTIONAL, MANIFEST_LONGEST_TEXT, text, error)) {
        return false;
    }
    *text = manifest_keep(pack, *text ? *text : "");
    return true;
}

static bool read_pack(Pack *pack, json_object *manifest, GError **error) {
    int version = PACK_VERSION;
    ClipDefaults defaults = {.facing = -1};
    if (!ipc_field_int(manifest, "version", IPC_OPTIONAL, 1, G_MAXINT, &version, error)) {
        return false;
    }
    if (version > PACK_VERSION) {
        g_set_error(error, PACK_ERROR, 0, _("it is of format %d, which needs a newer Perch"),
                    version);
        return false;
    }
    pack->name = pack->id;
    return read_text(pack, manifest, "name", &pack->name, error) &&
           read_text(pack, manifest, "format", &pack->format, error) &&
           read_text(pack, manifest, "author", &pack->author, error) &&
           read_text(pack, manifest, "licence", &pack->licence, error) &&
           read_shape(pack, manifest, &defaults, error) &&
           manifest_read_clips(pack, peek(manifest, "clips"), defaults, error) &&
           manifest_read_roles(pack, peek(manifest, "roles"), error);
}

json_object *pack_read_manifest(const char *path, GError **error) {
    GStatBuf about;
    g_autofree char *bytes = NULL;
    size_t length = 0;
    if (g_stat(path, &about) == 0 &&
        (!S_ISREG(about.st_mode) || (size_t)about.st_size > PACK_MAX_MANIFEST_BYTES)) {
        g_set_error(error, PACK_ERROR, 0, _("%s must be a file of at most 16 MiB"), path);
        return NULL;
    }
    if (!g_file_get_contents(path, &bytes, &length, error)) {
        return NULL;
    }
    g_autoptr(Document) document = document_parse(bytes, length, error);
    if (!document) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return document_get_all(document);
}

json_object *manifest_read_in(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, PACK_MANIFEST, NULL);
    return pack_read_manifest(path, error);
}

Pack *pack_load(const char *folder, GError **error) {
    static int last_serial;
    g_autofree char *path = g_build_filename(folder, PACK_MANIFEST, NULL);
    g_autofree char *id = g_path_get_basename(folder);
    g_autoptr(json_object) manifest = pack_read_manifest(path, error);
    if (!manifest) {
        return NULL;
    }
    g_autoptr(Pack) pack = g_atomic_rc_box_new0(Pack);
    pack->memory = g_ptr_array_new_with_free_func(g_free);
    pack->id = manifest_keep(pack, id);
    pack->folder = manifest_keep(pack, folder);
    pack->character.serial = g_atomic_int_add(&last_serial, 1) + 1;
    if (!read_pack(pack, manifest, error)) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    return g_steal_pointer(&pack);
}

Pack *pack_ref(Pack *pack) {
    return g_atomic_rc_box_acquire(pack);
}

static void clear_pack(void *pack) {
    g_ptr_array_unref(((Pack *)pack)->memory);
}

void pack_unref(Pack *pack) {
    if (pack) {
        g_atomic_rc_box_release_full(pack, clear_pack);
    }
}

bool pack_path_is_inside(const char *path) {
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    return path[0] && !g_path_is_absolute(path) &&
           !g_strv_contains((const char *const *)parts, "..");
}
