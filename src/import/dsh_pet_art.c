/* Turns each clip's WebM, GIF or frame sequence into streams or frames of ours. */
#include "import/dsh_pet.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "import/numbers.h"
#include "import/webm.h"
#include "pack/manifest.h"
#include "pack/video.h"

#define STILL_MS 1000

typedef struct Making {
    const DshPack *pack;
    Draft *draft;
    DshClip *clip;
    json_object *earlier_clips;
    double still_ms;
} Making;

static const char *path_within(const Making *making, const Entry *entry) {
    const Entry *folder = making->pack->folder;
    return entry->relative + (folder->parent ? strlen(folder->relative) + 1 : 0);
}

/* A file that cannot be read fails when it is converted. */
static char *hash_files(const Entry *const *files, guint count) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < count; i++) {
        entry_hash(files[i], sum, NULL);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void begin_clip(const Making *making, const Entry *source, const char *sha256) {
    DshClip *clip = making->clip;
    draft_remove_clip(making->draft, clip->name);
    clip->object = draft_add_clip(making->draft, clip->name);
    clip->width = clip->height = 0;
    put_text(clip->object, "source", path_within(making, source));
    put_text(clip->object, "source_sha256", sha256);
    put_int(clip->object, "grade", DSH_GRADE);
}

/* So that damage is a warning now, and not a surprise in the middle of a clip. */
static bool play_through(const Making *making, const PackVideo *streams, int count,
                         GError **error) {
    g_autoptr(GError) fault = NULL;
    g_autoptr(Video) video = video_open(&(Pack){.folder = making->draft->folder}, streams, &fault);
    if (!video) {
        g_set_error_literal(error, IMPORT_ERROR, IMPORT_ERROR_REFUSED, fault->message);
        return false;
    }
    for (int i = 0; i < count; i++) {
        if (!video_frame(video, i, (Edges){.floors_alpha = true}, &(Point){0}, NULL)) {
            g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD, _("“%s” is damaged at frame %d"),
                        making->clip->file->relative, i + 1);
            return false;
        }
    }
    return true;
}

static void describe_video(const Making *making, const PackVideo *streams, const Webm *webm) {
    DshClip *clip = making->clip;
    put_text(clip->object, "video", streams->colour);
    if (streams->alpha) {
        put_text(clip->object, "alpha", streams->alpha);
    } else {
        draft_warn(making->draft, _("“%s” has no alpha, and shows as a rectangle"),
                   clip->file->relative);
    }
    if (webm->is_cut) {
        draft_warn(making->draft, _("“%s” is cut short, and plays as far as it goes"),
                   clip->file->relative);
    }
    put_int(clip->object, "count", webm->count);
    put_number(clip->object, "fps", webm->fps);
    put_text(clip->object, "matrix", webm->is_bt601 ? "bt601" : "bt709");
    put_bool(clip->object, "full_range", webm->is_full_range);
    clip->width = webm->width;
    clip->height = webm->height;
}

/* Copying the streams is no slower than copying an earlier import's, so it is always done. */
static bool make_video(const Making *making, GError **error) {
    const Entry *file = making->clip->file;
    const char *relative = path_within(making, file);
    g_autofree char *base = g_strndup(relative, strlen(relative) - strlen(".webm"));
    g_autofree char *colour = g_strconcat(base, ".colour.ivf", NULL);
    g_autofree char *alpha = g_strconcat(base, ".alpha.ivf", NULL);
    g_autofree char *colour_path = g_build_filename(making->draft->folder, colour, NULL);
    g_autofree char *alpha_path = g_build_filename(making->draft->folder, alpha, NULL);
    g_autofree char *folder = g_path_get_dirname(colour_path);
    Webm webm;
    g_mkdir_with_parents(folder, 0777);
    bool is_split = webm_split(file, colour_path, alpha_path, &webm, error);
    PackVideo streams = {colour, webm.has_alpha ? alpha : NULL};
    if (!is_split || !play_through(making, &streams, webm.count, error)) {
        g_unlink(colour_path);
        g_unlink(alpha_path);
        return false;
    }
    describe_video(making, &streams, &webm);
    return true;
}

static bool link_frame(const Draft *draft, const char *name) {
    g_autofree char *from = g_build_filename(draft->earlier, name, NULL);
    g_autofree char *to = g_build_filename(draft->folder, name, NULL);
    g_autofree char *folder = g_path_get_dirname(to);
    return pack_path_is_inside(name) && g_mkdir_with_parents(folder, 0777) == 0 &&
           (link(from, to) == 0 || g_file_test(to, G_FILE_TEST_IS_REGULAR));
}

/* Takes over the frames of an earlier import, if they are all there and were made of the same
 * source at the same grade. */
static bool reuse_frames(const Making *making) {
    DshClip *clip = making->clip;
    json_object *earlier = peek(making->earlier_clips, clip->name);
    json_object *frames = peek(earlier, "frames");
    json_object *size = peek(earlier, "size");
    bool is_current =
        peek_int(earlier, "grade") == DSH_GRADE && peek_length(size) == 2 &&
        peek_length(frames) > 0 && !peek(earlier, "excerpt") &&
        g_str_equal(peek_text(earlier, "source_sha256"), peek_text(clip->object, "source_sha256"));
    for (size_t i = 0; is_current && i < peek_length(frames); i++) {
        is_current =
            link_frame(making->draft, peek_text(json_object_array_get_idx(frames, i), "file"));
    }
    if (is_current) {
        json_object_object_add(clip->object, "frames", json_object_get(frames));
        clip->width = MAX(json_object_get_int(json_object_array_get_idx(size, 0)), 1);
        clip->height = MAX(json_object_get_int(json_object_array_get_idx(size, 1)), 1);
    }
    return is_current;
}

static bool add_picture(const Picture *picture, double ms, void *data, GError **error) {
    const Making *making = data;
    DshClip *clip = making->clip;
    size_t count = peek_length(peek(clip->object, "frames"));
    if (!import_allows_frame(count, peek_text(clip->object, "source"), error)) {
        return false;
    }
    if (clip->width == 0) {
        clip->width = picture->width;
        clip->height = picture->height;
    }
    /* A frame of another size stands on the same spot. */
    Point at = {(float)(clip->width - picture->width) / 2, clip->height - picture->height};
    return draft_add_frame(making->draft, clip->object, picture, at, ms > 0 ? ms : making->still_ms,
                           error);
}

static bool add_pictures(Making *making, const GPtrArray *files, GError **error) {
    for (guint i = 0; i < files->len; i++) {
        GError *fault = NULL;
        if (!pictures_read(files->pdata[i], add_picture, making, &fault) &&
            !draft_forgive(making->draft, fault, error)) {
            return false;
        }
    }
    return true;
}

static bool make_sequence(Making *making, const DshSequence *sequence, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (guint i = 0; i < sequence->folder->children->len; i++) {
        Entry *file = sequence->folder->children->pdata[i];
        if (!file->children &&
            (entry_has_extension(file, ".webp") || entry_has_extension(file, ".png"))) {
            g_ptr_array_add(files, file);
        }
    }
    if (files->len == 0 || (int)files->len < sequence->count) {
        draft_warn(making->draft, _("some frames of “%s” are missing"), sequence->folder->relative);
    }
    g_autofree char *sha256 = hash_files((const Entry *const *)files->pdata, files->len);
    begin_clip(making, sequence->folder, sha256);
    json_object *object = making->clip->object;
    making->still_ms = 1000 / CLAMP(sequence->fps, MANIFEST_SLOWEST_FPS, MANIFEST_FASTEST_FPS);
    if (sequence->is_unblended) {
        put_bool(object, "unblend", false);
    }
    if (!reuse_frames(making)) {
        return add_pictures(making, files, error);
    }
    /* The rate is not in the frames' files, and may have changed. */
    for (size_t i = 0; i < peek_length(peek(object, "frames")); i++) {
        put_number(json_object_array_get_idx(peek(object, "frames"), i), "ms", making->still_ms);
    }
    return true;
}

static bool make_from_file(Making *making, const char *sha256, GError **error) {
    const Entry *file = making->clip->file;
    GError *fault = NULL;
    begin_clip(making, file, sha256);
    making->still_ms = STILL_MS;
    bool is_made = entry_has_extension(file, ".webm")
                       ? make_video(making, &fault)
                       : reuse_frames(making) || pictures_read(file, add_picture, making, &fault);
    if (!is_made) {
        making->clip->width = 0;
    }
    return is_made || draft_forgive(making->draft, fault, error);
}

/* Its file if that will do, as video is the cheapest to play; else a sequence made of that file.
 * The clip's width stays 0 if nothing will do. */
static bool make_clip(Making *making, GError **error) {
    const DshClip *clip = making->clip;
    g_autofree char *sha256 = clip->file ? hash_files(&clip->file, 1) : NULL;
    bool may_go_on = !clip->file || make_from_file(making, sha256, error);
    for (guint i = 0; may_go_on && clip->width == 0 && i < clip->sequences->len; i++) {
        const DshSequence *sequence = &g_array_index(clip->sequences, DshSequence, i);
        if (sha256 && g_ascii_strcasecmp(sha256, sequence->source_sha256) != 0) {
            draft_warn(making->draft, _("“%s” was made from another video, and is not used"),
                       sequence->folder->relative);
        } else {
            may_go_on = make_sequence(making, sequence, error);
        }
    }
    return may_go_on;
}

bool dsh_convert_clips(DshPack *pack, GError **error) {
    Draft *draft = pack->draft;
    g_autoptr(json_object) earlier = draft->earlier ? manifest_read_in(draft->earlier, NULL) : NULL;
    int total = (int)pack->clips->len;
    bool may_go_on = true;
    for (int done = 0, kept = 0; may_go_on && done < total; done++) {
        DshClip *clip = pack->clips->pdata[kept];
        may_go_on = make_clip(&(Making){pack, draft, clip, peek(earlier, "clips")}, error);
        if (may_go_on && clip->width > 0) {
            put_numbers(clip->object, "size", (float[]){clip->width, clip->height}, 2);
            kept++;
        } else {
            draft_remove_clip(draft, clip->name);
            g_ptr_array_remove_index(pack->clips, kept);
        }
        draft_progress(draft, done + 1, total);
    }
    return may_go_on;
}
