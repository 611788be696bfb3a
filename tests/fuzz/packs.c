/* A folder of files goes through the importer: our own manifest, and those of other programs. */
#include <glib/gstdio.h>
#include <string.h>

#include "fuzz.h"
#include "import/discovery.h"
#include "import/review.h"
#include "ipc/fields.h"

/* A file whose content is a line "@NAME" is that seed of the target `clips`. */
static void write_source(const char *path, const char *bytes, size_t length) {
    g_autofree char *place = g_build_filename("source", path, NULL);
    g_autofree char *name = length > 2 && *bytes == '@' ? g_strndup(bytes + 1, length - 2) : NULL;
    g_autofree char *seed = name ? g_build_filename(CLIP_SEEDS, name, NULL) : NULL;
    g_autofree char *art = NULL;
    size_t art_length = 0;
    if (name && !strchr(name, '/') && g_file_get_contents(seed, &art, &art_length, NULL)) {
        fuzz_write(place, art, art_length);
    } else {
        fuzz_write(place, bytes, length);
    }
}

static void check_pack(const Pack *pack, Draft *draft) {
    g_autoptr(json_object) report = json_object_new_object();
    assert_utf8(pack->name);
    g_assert_cmpfloat(pack->character.height, >=, 1);
    for (int i = 0; i < pack->character.clip_count; i++) {
        const PackClip *clip = &pack->clips[i];
        g_assert_true(pack_path_is_inside(clip->frames ? clip->frames->file : clip->video.colour));
        g_assert_true(clip->scale > 0 && isfinite(clip->scale));
    }
    review_words(draft->manifest, draft->warnings);
    review_clips(pack, draft->warnings);
    review_roles(pack, report);
}

static void convert(const Discovery *discovery) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = fuzz_path("draft");
    g_mkdir(folder, 0700);
    g_autoptr(Draft) draft = draft_new(folder, discovery->format->name, discovery->find.id);
    bool is_made =
        discovery->format->convert(&discovery->find, draft, &error) && draft_write(draft, &error);
    g_autoptr(Pack) pack = is_made ? pack_load(folder, &error) : NULL;
    assert_explained(pack, error);
    if (pack) {
        check_pack(pack, draft);
    }
    for (guint i = 0; i < draft->warnings->len; i++) {
        assert_utf8(draft->warnings->pdata[i]);
    }
    fuzz_remove("draft");
}

void fuzz_one(const char *bytes, size_t length) {
    g_autofree char *source = fuzz_path("source");
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    fuzz_files(bytes, length, write_source);
    g_autoptr(Entry) root = source_open(source, NULL, warnings, NULL);
    g_autoptr(GArray) found = root ? discover(root) : NULL;
    for (guint i = 0; found && i < found->len; i++) {
        convert(&g_array_index(found, Discovery, i));
    }
    /* The pet also reads a manifest that was put on the shelf by hand. */
    pack_unref(pack_load(source, NULL));
    fuzz_remove("source");
}
