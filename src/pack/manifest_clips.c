#include "pack/manifest.h"

#include <glib/gi18n.h>

#define LONGEST_PATH 1000

typedef struct Reading {
    Pack *pack;
    json_object *object;
    Clip *clip;
    PackClip *art;
} Reading;

static bool take_file(Pack *pack, const char *name, const char **file, GError **error) {
    g_autofree char *path = g_build_filename(pack->folder, name, NULL);
    if (!pack_path_is_inside(name)) {
        g_set_error(error, PACK_ERROR, 0, _("“%s” is not a path within the pack"), name);
        return false;
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, PACK_ERROR, 0, _("the file “%s” is missing"), name);
        return false;
    }
    *file = manifest_keep(pack, name);
    return true;
}

static bool read_file(Pack *pack, json_object *object, const char *field, IpcNeed need,
                      const char **file, GError **error) {
    const char *name = NULL;
    return ipc_field_text(object, field, need, LONGEST_PATH, &name, error) &&
           (!name || take_file(pack, name, file, error));
}

static bool read_frame(Pack *pack, json_object *item, PackFrame *frame, double *ms,
                       GError **error) {
    if (json_object_is_type(item, json_type_string)) {
        return take_file(pack, json_object_get_string(item), &frame->file, error);
    }
    float at[2] = {0};
    bool is_sound = read_file(pack, item, "file", IPC_REQUIRED, &frame->file, error) &&
                    manifest_read_numbers(item, "at", 2, at, error) &&
                    manifest_read_ms(item, ms, error);
    frame->at = (Point){at[0], at[1]};
    return is_sound;
}

static Time *make_room_for(const Reading *reading, int count) {
    Time *ends = manifest_allocate(reading->pack, count, sizeof(Time));
    reading->clip->frame_count = count;
    reading->clip->ends = ends;
    return ends;
}

static bool read_frames(const Reading *reading, GError **error) {
    json_object *list = peek(reading->object, "frames");
    size_t count = peek_length(list);
    double usual_ms = MANIFEST_USUAL_MS;
    if (count == 0 || count > PACK_MAX_FRAMES) {
        g_set_error(error, PACK_ERROR, 0, _("it needs a video, or a list of 1 to %d frames"),
                    PACK_MAX_FRAMES);
        return false;
    }
    if (!manifest_read_ms(reading->object, &usual_ms, error)) {
        return false;
    }
    PackFrame *frames = manifest_allocate(reading->pack, count, sizeof(PackFrame));
    Time *ends = make_room_for(reading, (int)count);
    reading->art->frames = frames;
    for (size_t i = 0; i < count; i++) {
        double ms = usual_ms;
        if (!read_frame(reading->pack, json_object_array_get_idx(list, i), &frames[i], &ms,
                        error)) {
            g_prefix_error(error, _("frame %d: "), (int)i + 1);
            return false;
        }
        ends[i] = (i > 0 ? ends[i - 1] : 0) + llround(ms * 1000);
    }
    return true;
}

static bool read_video(const Reading *reading, GError **error) {
    static const char *const MATRICES[] = {"bt709", "bt601"};
    json_object *object = reading->object;
    PackVideo *video = &reading->art->video;
    int count = 0;
    int matrix = 0;
    double fps = 0;
    if (!read_file(reading->pack, object, "video", IPC_REQUIRED, &video->colour, error) ||
        !read_file(reading->pack, object, "alpha", IPC_OPTIONAL, &video->alpha, error) ||
        !ipc_field_int(object, "count", IPC_REQUIRED, 1, PACK_MAX_FRAMES, &count, error) ||
        !ipc_field_int(object, "first", IPC_OPTIONAL, 0, PACK_MAX_FRAMES, &video->first, error) ||
        !ipc_field_number(object, "fps", IPC_REQUIRED, MANIFEST_SLOWEST_FPS, MANIFEST_FASTEST_FPS,
                          &fps, error) ||
        !ipc_field_choice(object, "matrix", IPC_OPTIONAL, MATRICES, LENGTH_OF(MATRICES), &matrix,
                          error) ||
        !ipc_field_bool(object, "full_range", IPC_OPTIONAL, &video->is_full_range, error)) {
        return false;
    }
    video->is_bt601 = matrix == 1;
    Time *ends = make_room_for(reading, count);
    for (int i = 0; i < count; i++) {
        ends[i] = llround((i + 1) * 1e6 / fps);
    }
    return true;
}

static bool read_travel(const Reading *reading, GError **error) {
    Clip *clip = reading->clip;
    double stride = 0;
    if (!ipc_field_number(reading->object, "stride", IPC_OPTIONAL, 0, MANIFEST_LONGEST_STRIDE,
                          &stride, error)) {
        return false;
    }
    if (stride == 0) {
        return true;
    }
    float *travelled = manifest_allocate(reading->pack, clip->frame_count, sizeof(float));
    for (int i = 0; i < clip->frame_count; i++) {
        travelled[i] = (float)clip->ends[i] / (float)clip_lasts(clip);
    }
    clip->travelled = travelled;
    clip->is_uneven = peek(reading->object, "curve") != NULL;
    bool rises =
        manifest_read_numbers(reading->object, "curve", clip->frame_count, travelled, NULL);
    rises &= fabsf(travelled[clip->frame_count - 1] - 1) < 0.01F;
    for (int i = 0; i < clip->frame_count; i++) {
        travelled[i] *= (float)stride;
        rises &= travelled[i] >= (i > 0 ? travelled[i - 1] : 0);
    }
    if (!rises) {
        g_set_error(error, PACK_ERROR, 0,
                    _("curve must have a number for each of its %d frames, rising from 0 to 1"),
                    clip->frame_count);
    }
    return rises;
}

static bool read_clip(const Reading *reading, ClipDefaults defaults, GError **error) {
    json_object *object = reading->object;
    Clip *clip = reading->clip;
    Edges allowed = defaults.edges;
    double scale = 1;
    clip->loops = clip->mirrors = true;
    bool has_art = peek(object, "video") ? read_video(reading, error) : read_frames(reading, error);
    bool is_sound = has_art && read_travel(reading, error) &&
                    manifest_read_defaults(object, &defaults, error) &&
                    ipc_field_number(object, "scale", IPC_OPTIONAL, 0.001, 1000, &scale, error) &&
                    ipc_field_bool(object, "loop", IPC_OPTIONAL, &clip->loops, error) &&
                    ipc_field_bool(object, "mirror", IPC_OPTIONAL, &clip->mirrors, error) &&
                    ipc_field_bool(object, "turns", IPC_OPTIONAL, &clip->turns, error);
    clip->facing = defaults.facing;
    clip->mirrors &= clip->facing != 0;
    reading->art->anchor = defaults.anchor;
    reading->art->scale = (float)scale;
    reading->art->edges = (Edges){allowed.floors_alpha && defaults.edges.floors_alpha,
                                  allowed.unblends && defaults.edges.unblends};
    return is_sound;
}

int manifest_count_clips(json_object *clips, GError **error) {
    int count = json_object_is_type(clips, json_type_object) ? json_object_object_length(clips) : 0;
    if (count == 0 || count > PACK_MAX_CLIPS) {
        g_set_error(error, PACK_ERROR, 0, _("clips must be an object with 1 to %d clips by name"),
                    PACK_MAX_CLIPS);
        return 0;
    }
    return count;
}

bool manifest_read_clips(Pack *pack, json_object *clips, ClipDefaults defaults, GError **error) {
    int count = manifest_count_clips(clips, error);
    if (count == 0) {
        return false;
    }
    Reading reading = {pack, NULL, manifest_allocate(pack, count, sizeof(Clip)),
                       manifest_allocate(pack, count, sizeof(PackClip))};
    pack->clips = reading.art;
    pack->character.clips = reading.clip;
    pack->character.clip_count = count;
    json_object_iter each;
    json_object_object_foreachC(clips, each) {
        reading.object = each.val;
        reading.art->name = manifest_keep(pack, each.key);
        if (!read_clip(&reading, defaults, error)) {
            g_prefix_error(error, _("clip “%s”: "), each.key);
            return false;
        }
        reading.clip++;
        reading.art++;
    }
    return true;
}
