#include "panel/settings/wardrobe.h"

#include <glib/gstdio.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "pack/costume.h"
#include "pack/easel.h"
#include "pack/shelf.h"

static void outfit_clear(void *data) {
    Outfit *outfit = data;
    g_free(outfit->id);
    g_free(outfit->problem);
    pack_unref(outfit->pack);
    g_clear_object(&outfit->portrait);
    g_free(outfit->stamp);
}

static void outfit_unref(void *outfit) {
    g_atomic_rc_box_release_full(outfit, outfit_clear);
}

static char *stamp_of(const char *path) {
    GStatBuf facts = {0};
    g_stat(path, &facts);
    return g_strdup_printf("%ju %jd %ld", (uintmax_t)facts.st_ino, (intmax_t)facts.st_ctim.tv_sec,
                           facts.st_ctim.tv_nsec);
}

static GdkTexture *portrait_of(const Pack *pack, GError **error) {
    cairo_surface_t *surface = easel_draw_portrait(pack, COSTUME_PORTRAIT_SIDE, error);
    if (!surface) {
        return NULL;
    }
    size_t stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new(cairo_image_surface_get_data(surface), stride * COSTUME_PORTRAIT_SIDE);
    cairo_surface_destroy(surface);
    return gdk_memory_texture_new(COSTUME_PORTRAIT_SIDE, COSTUME_PORTRAIT_SIDE, GDK_MEMORY_DEFAULT,
                                  pixels, stride);
}

static void read_fringe(Outfit *outfit, const char *path) {
    g_autoptr(json_object) manifest = pack_read_manifest(path, NULL);
    outfit->has_fringe = peek(manifest, "unblend") != NULL;
    outfit->unblends = json_object_get_boolean(peek(manifest, "unblend"));
}

/* It is loaded every time, which is what finds a file that has gone. */
static Outfit *outfit_read(const char *id, const Outfit *earlier) {
    g_autofree char *shelf = shelf_folder();
    g_autofree char *manifest = g_build_filename(shelf, id, PACK_MANIFEST, NULL);
    g_autofree char *stamp = stamp_of(manifest);
    g_autoptr(GError) error = NULL;
    g_autoptr(Pack) pack = shelf_load(id, &error);
    if (pack && earlier && earlier->pack && g_str_equal(stamp, earlier->stamp)) {
        return g_atomic_rc_box_acquire((void *)earlier);
    }
    Outfit *outfit = g_atomic_rc_box_new0(Outfit);
    outfit->id = g_strdup(id);
    outfit->stamp = g_steal_pointer(&stamp);
    text_fit(outfit->name, sizeof outfit->name, pack && *pack->name ? pack->name : id);
    outfit->portrait = pack ? portrait_of(pack, &error) : NULL;
    if (outfit->portrait) {
        outfit->pack = g_steal_pointer(&pack);
        read_fringe(outfit, manifest);
    } else {
        g_autoptr(GString) problem = g_string_new(error->message);
        g_autofree char *prefix = g_strconcat(shelf, "/", NULL);
        g_string_replace(problem, prefix, "", 0);
        outfit->problem = g_strdup(problem->str);
    }
    return outfit;
}

static int compare_names(const void *a, const void *b) {
    g_autofree char *first = g_utf8_casefold((*(Outfit *const *)a)->name, -1);
    g_autofree char *second = g_utf8_casefold((*(Outfit *const *)b)->name, -1);
    return g_utf8_collate(first, second);
}

GPtrArray *wardrobe_read(const GPtrArray *earlier) {
    GPtrArray *wardrobe = g_ptr_array_new_with_free_func(outfit_unref);
    g_auto(GStrv) ids = shelf_list();
    for (char **id = ids; *id; id++) {
        g_ptr_array_add(wardrobe, outfit_read(*id, wardrobe_find(earlier, *id)));
    }
    g_ptr_array_sort(wardrobe, compare_names);
    return wardrobe;
}

const Outfit *wardrobe_find(const GPtrArray *wardrobe, const char *id) {
    for (guint i = 0; wardrobe && i < wardrobe->len; i++) {
        const Outfit *outfit = wardrobe->pdata[i];
        if (g_str_equal(outfit->id, id)) {
            return outfit;
        }
    }
    return NULL;
}

const Outfit *wardrobe_find_sound(const GPtrArray *wardrobe, const char *id) {
    const Outfit *outfit = wardrobe_find(wardrobe, id);
    return outfit && outfit->pack ? outfit : NULL;
}

int outfit_serial(const Outfit *outfit) {
    return outfit && outfit->pack ? outfit->pack->character.serial : 0;
}
