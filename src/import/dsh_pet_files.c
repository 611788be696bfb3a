/* Where a dsh-pet character keeps its clips and side files. */
#include "import/dsh_pet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"

#define USUAL_FPS 24

static const Entry *find_folder(const Entry *folder, const char *name) {
    const Entry *found = *name ? entry_find(folder, name) : NULL;
    return found && found->children ? found : NULL;
}

static bool is_webm(const Entry *entry) {
    return !entry->children && entry_has_extension(entry, ".webm");
}

static bool is_clip(const Entry *entry) {
    return is_webm(entry) || (!entry->children && entry_has_extension(entry, ".gif"));
}

static bool is_meta(const Entry *entry) {
    return g_ascii_strcasecmp(entry->name, "meta.json") == 0;
}

static bool has_character(const Entry *entry) {
    static const char *const SIGNS[] = {PACK_MANIFEST,    "pet.json",     "theme.json",
                                        "shime1.png",     "videos/idle",  "videos/idle_turn",
                                        "character.json", "config.jsonc", "avatar.json"};
    for (int i = 0; entry->children && i < LENGTH_OF(SIGNS); i++) {
        if (entry_find(entry, SIGNS[i])) {
            return true;
        }
    }
    return false;
}

static bool holds(const Entry *folder, bool (*test)(const Entry *entry), int depth) {
    for (guint i = 0; depth > 0 && folder && folder->children && i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        if (test(child) || holds(child, test, depth - 1)) {
            return true;
        }
    }
    return false;
}

/* One that cannot be read counts as absent, as it does for dsh-pet. `draft` may be NULL. */
static json_object *read_side_file(const Entry *folder, const char *name, Draft *draft) {
    const Entry *file = entry_find(folder, name);
    g_autoptr(GError) fault = NULL;
    json_object *object = file && !file->children ? entry_read_json(file, &fault) : NULL;
    if (fault && draft) {
        draft_warn(draft, "%s", fault->message);
    }
    return object;
}

/* The folder of the character.json in use, or NULL. */
static const Entry *find_version(const Entry *folder) {
    g_autoptr(json_object) active = read_side_file(folder, "active.json", NULL);
    const Entry *used = find_folder(folder, peek_text(active, "use"));
    const Entry *version = used ? used : folder;
    g_autoptr(json_object) character = read_side_file(version, "character.json", NULL);
    return peek_length(peek(character, "clips")) > 0 ? version : NULL;
}

/* The folder that WebM and GIF clips are below, or NULL. */
static const Entry *find_videos(const Entry *folder) {
    const Entry *videos = find_folder(folder, "videos");
    const Entry *root = videos ? videos : folder;
    bool takes_gifs = g_ascii_strcasecmp(root->name, "videos") == 0;
    bool (*test)(const Entry *) = takes_gifs ? is_clip : is_webm;
    if (holds(find_folder(root, "idle"), test, G_MAXINT) ||
        holds(find_folder(root, "idle_turn"), test, G_MAXINT) ||
        (entry_find(folder, "config.jsonc") && holds(root, is_webm, 2))) {
        return root;
    }
    /* A repository's demonstration must not hide the characters in it. */
    return holds(root, test, takes_gifs ? G_MAXINT : 1) && !holds(folder, has_character, G_MAXINT)
               ? root
               : NULL;
}

static char *name_after(const Entry *folder) {
    static const char *const NAMELESS[] = {"videos", "assets", "webm", "thumb", NULL};
    g_autofree char *lower = g_ascii_strdown(folder->name, -1);
    if (!g_strv_contains(NAMELESS, lower)) {
        return g_strdup(folder->name);
    }
    return folder->parent ? name_after(folder->parent) : g_strdup(DSH_PET_FORMAT.name);
}

char *dsh_recognise(const Entry *folder) {
    g_autofree char *name = name_after(folder);
    const Entry *version = find_version(folder);
    if (version == folder) {
        g_autoptr(json_object) character = read_side_file(version, "character.json", NULL);
        const char *given = peek_text(character, "id");
        return g_strdup(*given ? given : name);
    }
    bool has_clips =
        version || find_videos(folder) || holds(find_folder(folder, "frameseq"), is_meta, G_MAXINT);
    return has_clips ? g_steal_pointer(&name) : NULL;
}

static void clear_sequence(void *sequence) {
    g_free(((DshSequence *)sequence)->source_sha256);
}

static void free_clip(void *data) {
    DshClip *clip = data;
    g_free(clip->stem);
    g_free(clip->name);
    g_free(clip->place);
    g_array_unref(clip->sequences);
    g_free(clip);
}

static DshClip *clip_at(const DshPack *pack, const char *place, const char *stem) {
    bool is_taken = false;
    for (guint i = 0; i < pack->clips->len; i++) {
        DshClip *clip = pack->clips->pdata[i];
        if (g_str_equal(clip->stem, stem) && g_ascii_strcasecmp(clip->place, place) == 0) {
            return clip;
        }
        is_taken |= g_str_equal(clip->stem, stem);
    }
    DshClip *clip = g_new0(DshClip, 1);
    clip->stem = g_strdup(stem);
    clip->name = is_taken ? g_strconcat(place, "/", stem, NULL) : g_strdup(stem);
    clip->place = g_strdup(place);
    clip->sequences = g_array_new(false, false, sizeof(DshSequence));
    g_array_set_clear_func(clip->sequences, clear_sequence);
    g_ptr_array_add(pack->clips, clip);
    return clip;
}

static void find_files(const DshPack *pack, const Entry *folder, const char *place) {
    for (guint i = 0; i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        if (child->children) {
            g_autofree char *below = g_build_filename(place, child->name, NULL);
            find_files(pack, child, below);
        } else if (pack->config ? is_webm(child) : is_clip(child)) {
            /* The ancestor's GIFs are only previews. */
            g_autofree char *stem = entry_stem(child);
            DshClip *clip = clip_at(pack, place, stem);
            clip->file = clip->file && is_webm(clip->file) ? clip->file : child;
        }
    }
}

static void add_sequence(DshClip *clip, const Entry *folder, json_object *about, int count,
                         const char *process) {
    DshSequence sequence = {folder, g_strdup(peek_text(about, "source_sha256")),
                            dsh_number(peek(about, "fps"), USUAL_FPS), count,
                            strstr(process, "unblend-white") != NULL};
    g_array_append_val(clip->sequences, sequence);
}

static void find_caches(const DshPack *pack, const Entry *folder, const char *place) {
    for (guint i = 0; folder && i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        if (!child->children ||
            g_regex_match_simple("\\.(tmp|replacing|retired)$", child->name, 0, 0)) {
            continue;
        }
        g_autoptr(json_object) meta = read_side_file(child, "meta.json", pack->draft);
        if (meta) {
            g_auto(GStrv) parts = g_regex_split_simple("\\.g[0-9a-f]{12}$", child->name, 0, 0);
            add_sequence(clip_at(pack, place, parts[0]), child, meta, peek_int(meta, "frames"),
                         peek_text(meta, "encoder"));
        } else {
            g_autofree char *below = g_build_filename(place, child->name, NULL);
            find_caches(pack, child, below);
        }
    }
}

static void find_listed(const DshPack *pack, const Entry *version) {
    json_object *list = peek(pack->character, "clips");
    for (size_t i = 0; i < peek_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        const Entry *folder = find_folder(version, peek_text(item, "dir"));
        const char *name = peek_text(item, "name");
        const char *part = peek_text(item, "part");
        if (folder) {
            add_sequence(clip_at(pack, peek_text(item, "category"), *name ? name : folder->name),
                         folder, pack->character, peek_int(item, "frames"),
                         peek_text(pack->character, "pipeline"));
        } else if (*part && !g_str_equal(part, "core")) {
            draft_warn(pack->draft, _("the clips of the part “%s” are not installed"), part);
        } else {
            draft_warn(pack->draft, _("the folder “%s” is missing"), peek_text(item, "dir"));
        }
    }
}

DshPack dsh_pack_read(const Entry *folder, Draft *draft) {
    DshPack pack = {folder, draft, g_ptr_array_new_with_free_func(free_clip)};
    const Entry *videos = find_videos(folder);
    const Entry *version = videos ? NULL : find_version(folder);
    const Entry *homes[] = {find_folder(version ? version : folder, "videos"), version, folder};
    const struct {
        const char *name;
        json_object **object;
    } files[] = {
        {"manifest.json", &pack.manifest},
        {"move_strides.json", &pack.strides},
        {"text_clips.json", &pack.text_clips},
        {"config.jsonc", &pack.config},
    };
    for (int i = 0; i < LENGTH_OF(files); i++) {
        for (int home = 0; home < LENGTH_OF(homes) && !*files[i].object; home++) {
            *files[i].object = read_side_file(homes[home], files[i].name, draft);
        }
    }
    if (videos) {
        find_files(&pack, videos, "");
    }
    pack.character = read_side_file(version, "character.json", draft);
    find_listed(&pack, version);
    find_caches(&pack, find_folder(folder, "frameseq"), "");
    return pack;
}

void dsh_pack_clear(DshPack *pack) {
    g_ptr_array_unref(pack->clips);
    json_object_put(pack->manifest);
    json_object_put(pack->strides);
    json_object_put(pack->text_clips);
    json_object_put(pack->character);
    json_object_put(pack->config);
}

json_object *dsh_mention(json_object *names, const DshClip *clip) {
    for (size_t i = 0; i < peek_length(names); i++) {
        json_object *mention = dsh_mention(json_object_array_get_idx(names, i), clip);
        if (mention) {
            return mention;
        }
    }
    const char *given = json_object_is_type(names, json_type_string) ? json_object_get_string(names)
                                                                     : peek_text(names, "name");
    g_autofree char *name = g_utf8_normalize(given, -1, G_NORMALIZE_NFC);
    size_t length = strlen(clip->stem);
    if (!name || g_ascii_strncasecmp(name, clip->stem, length) != 0) {
        return NULL;
    }
    const char *rest = name + length;
    return !*rest || g_ascii_strcasecmp(rest, ".webm") == 0 || g_ascii_strcasecmp(rest, ".gif") == 0
               ? names
               : NULL;
}

double dsh_number(json_object *value, double otherwise) {
    double number = json_object_get_double(value);
    return isfinite(number) && number > 0 ? number : otherwise;
}
