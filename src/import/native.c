/* Perch's own format as authors write it, with GIFs for clips and the geometry left out. */
#include <glib/gi18n.h>
#include <string.h>

#include "import/format.h"
#include "import/loose.h"
#include "import/numbers.h"
#include "ipc/fields.h"
#include "pack/manifest.h"

typedef struct Making {
    const Entry *folder;
    Draft *draft;
    /* With no canvas given, the idle picture is it, and others stand on the middle of its foot. */
    Point canvas;
    json_object *clip;
    const Entry *file;
    double ms; /* 0 for the file's own. */
    Point at;
    bool is_placed;
} Making;

/* Null counts as left out. */
static void copy_members(json_object *from, json_object *to) {
    json_object_iter each;
    json_object_object_foreachC(from, each) {
        if (each.val) {
            json_object_object_add(to, each.key, json_object_get(each.val));
        }
    }
}

/* The clip in its long form, with `frames` a list. The caller puts it. */
static json_object *spell_out(json_object *written) {
    json_object *clip = json_object_new_object();
    json_object *files = written;
    if (json_object_is_type(written, json_type_object)) {
        copy_members(written, clip);
        files = peek(written, "file") ? peek(written, "file") : peek(written, "frames");
        json_object_object_del(clip, "file");
    }
    if (json_object_is_type(files, json_type_array)) {
        json_object_object_add(clip, "frames", json_object_get(files));
    } else if (files) {
        json_object_array_add(put_array(clip, "frames"), json_object_get(files));
    }
    return clip;
}

static const char *file_of(json_object *frame) {
    return json_object_is_type(frame, json_type_string) ? json_object_get_string(frame)
                                                        : peek_text(frame, "file");
}

static const Entry *find_file(const Entry *folder, const char *name, GError **error) {
    g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
    if (!*path) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED, _("each frame must name a file"));
        return NULL;
    }
    if (!pack_path_is_inside(path)) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED,
                    _("“%s” is not a path within the pack"), name);
        return NULL;
    }
    const Entry *file = entry_find(folder, path);
    if (!file || file->children) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("the file “%s” is missing"), name);
        return NULL;
    }
    return file;
}

static bool add_picture(const Picture *picture, double ms, void *data, GError **error) {
    const Making *making = data;
    size_t count = peek_length(peek(making->clip, "frames"));
    if (!import_allows_frame(count, making->file->relative, error)) {
        return false;
    }
    Point standing = {floorf((making->canvas.x - (float)picture->width) / 2),
                      making->canvas.y - (float)picture->height};
    double own_ms = ms > 0 ? ms : MANIFEST_USUAL_MS;
    return draft_add_frame(making->draft, making->clip, picture,
                           making->is_placed ? making->at : standing,
                           making->ms > 0 ? making->ms : own_ms, error);
}

static bool add_file(Making making, json_object *frame, GError **error) {
    float at[2] = {0};
    if (!manifest_read_numbers(frame, "at", 2, at, error) ||
        !manifest_read_ms(frame, &making.ms, error)) {
        return false;
    }
    GError *fault = NULL;
    making.at = (Point){at[0], at[1]};
    making.is_placed |= peek(frame, "at") != NULL;
    making.file = find_file(making.folder, file_of(frame), &fault);
    return (making.file && pictures_read(making.file, add_picture, &making, &fault)) ||
           draft_forgive(making.draft, fault, error);
}

static bool add_frames(Making making, GError **error) {
    g_autoptr(json_object) frames = json_object_get(peek(making.clip, "frames"));
    json_object_object_del(making.clip, "frames");
    making.is_placed =
        making.canvas.x == 0 || peek(making.clip, "anchor") || peek(making.clip, "scale");
    if (peek_length(frames) == 0) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("it needs a file, frames or a video"));
        return false;
    }
    bool is_sound = manifest_read_ms(making.clip, &making.ms, error);
    for (size_t i = 0; is_sound && i < peek_length(frames); i++) {
        is_sound = add_file(making, json_object_array_get_idx(frames, i), error);
    }
    return is_sound;
}

static bool add_stream(const Making *making, const char *key, GError **error) {
    if (!peek(making->clip, key)) {
        return true;
    }
    const Entry *file = find_file(making->folder, peek_text(making->clip, key), error);
    if (!file) {
        return false;
    }
    g_autofree char *name = g_strdelimit(g_strdup(peek_text(making->clip, key)), "\\", '/');
    g_autofree char *path = g_build_filename(making->draft->folder, name, NULL);
    put_text(making->clip, key, name);
    return entry_copy(file, path, error);
}

static bool is_name(json_object *value, const char *name) {
    return g_strcmp0(json_object_get_string(value), name) == 0;
}

static void drop_clip(Draft *draft, const char *name) {
    json_object *roles = peek(draft->manifest, "roles");
    draft_remove_clip(draft, name);
    for (Role role = ROLE_IDLE; role < ROLE_COUNT; role++) {
        json_object *casting = peek(roles, role_name(role));
        for (size_t i = peek_length(casting); i-- > 0;) {
            if (is_name(json_object_array_get_idx(casting, i), name)) {
                json_object_array_del_idx(casting, i, 1);
            }
        }
        if (json_object_is_type(casting, json_type_object)) {
            json_object_object_del(casting, name);
        } else if (is_name(casting, name)) {
            json_object_object_del(roles, role_name(role));
        }
    }
}

static bool add_clip(Making making, const char *name, json_object *written, GError **error) {
    g_autoptr(json_object) clip = spell_out(written);
    making.clip = draft_add_clip(making.draft, name);
    copy_members(clip, making.clip);
    bool is_sound = peek(clip, "video")
                        ? add_stream(&making, "video", error) && add_stream(&making, "alpha", error)
                        : add_frames(making, error);
    if (!is_sound) {
        g_prefix_error(error, _("clip “%s”: "), name);
    } else if (!peek(making.clip, "video") && !peek(making.clip, "frames")) {
        drop_clip(making.draft, name);
    }
    return is_sound;
}

/* The first picture of a clip as it is written, or NULL. */
static Picture *read_first(const Entry *folder, json_object *written) {
    g_autoptr(json_object) clip = spell_out(written);
    json_object *frames = peek(clip, "frames");
    Picture *picture = NULL;
    for (size_t i = 0; !picture && i < peek_length(frames); i++) {
        const Entry *file = find_file(folder, file_of(json_object_array_get_idx(frames, i)), NULL);
        g_autoptr(GError) told_later = NULL;
        picture = file ? picture_read(file, &told_later) : NULL;
    }
    return picture;
}

static const char *name_idle_clip(json_object *manifest) {
    json_object *idle = peek(peek(manifest, "roles"), "idle");
    if (json_object_is_type(idle, json_type_object) && json_object_object_length(idle) > 0) {
        struct json_object_iterator first = json_object_iter_begin(idle);
        return json_object_iter_peek_name(&first);
    }
    idle = peek_length(idle) > 0 ? json_object_array_get_idx(idle, 0) : idle;
    return idle ? json_object_get_string(idle) : "idle";
}

static void review_background(const Picture *idle, Draft *draft) {
    size_t solid = 0;
    for (int y = 0; y < idle->height; y++) {
        for (int x = 0; x < idle->width; x++) {
            solid += picture_pixel(idle, x, y)[3] >= PICTURE_SOLID_ALPHA;
        }
    }
    if (picture_drawn_box(idle, 1).right == 0) {
        draft_warn(draft, "%s", _("the first idle frame is empty, so the pet may not be seen"));
    } else if (solid == (size_t)idle->width * idle->height) {
        draft_warn(draft, "%s",
                   _("the first idle frame has no clear background, so the pet is a rectangle"));
    }
}

static void measure(Making *making, json_object *manifest) {
    json_object *clips = peek(manifest, "clips");
    g_autoptr(Picture) idle = read_first(making->folder, peek(clips, name_idle_clip(manifest)));
    json_object_iter each;
    json_object_object_foreachC(clips, each) {
        idle = idle ? idle : read_first(making->folder, each.val);
    }
    if (idle) {
        float canvas[] = {(float)idle->width, (float)idle->height};
        put_numbers(making->draft->manifest, "canvas", canvas, 2);
        making->canvas = peek(manifest, "canvas") ? (Point){0} : (Point){canvas[0], canvas[1]};
        draft_measure_body(making->draft, idle, (Point){0});
        review_background(idle, making->draft);
    }
}

bool native_convert(const Entry *folder, json_object *manifest, Draft *draft, GError **error) {
    if (!peek(manifest, "clips")) {
        loose_describe(folder, manifest, draft);
    }
    json_object *clips = peek(manifest, "clips");
    int count = manifest_count_clips(clips, error);
    if (count == 0) {
        return false;
    }
    Making making = {folder, draft};
    /* A pack that has been installed before says all that it means to. */
    if (!peek(peek(manifest, "source"), "sha256")) {
        measure(&making, manifest);
    }
    json_object_object_del(draft->manifest, "roles");
    copy_members(manifest, draft->manifest);
    put_object(draft->manifest, "clips");
    if (peek(manifest, "license") && !peek(manifest, "licence")) {
        put_text(draft->manifest, "licence", peek_text(manifest, "license"));
        json_object_object_del(draft->manifest, "license");
    }
    int done = 0;
    json_object_iter each;
    json_object_object_foreachC(clips, each) {
        if (!add_clip(making, each.key, each.val, error)) {
            return false;
        }
        draft_progress(draft, ++done, count);
    }
    return true;
}

static char *recognise(const Entry *folder) {
    return entry_find(folder, PACK_MANIFEST) ? g_strdup(folder->name) : NULL;
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    g_autoptr(json_object) manifest =
        entry_read_json(entry_find(find->folder, PACK_MANIFEST), error);
    return manifest && native_convert(find->folder, manifest, draft, error);
}

const Format NATIVE_FORMAT = {"perch", 1, recognise, convert};
