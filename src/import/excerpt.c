#include "import/excerpt.h"

#include <stdlib.h>

#include "import/numbers.h"
#include "ipc/fields.h"
#include "pack/video.h"

#define SIDE 64
#define SKETCH_BYTES (SIDE * SIDE * 4)
#define SHORTEST_SECONDS 4
#define LATEST_ACTION_SECONDS 2
#define TWITCH_SECONDS 0.5
#define SHORTEST_CYCLE_SECONDS 1
#define LONGEST_CYCLE_SECONDS 3
/* Shares of the clip's greatest departure from its first frame. */
#define RETURNED 0.5
#define ACTING 0.6
#define HELD 0.7

/* Each frame in small, to compare. */
typedef struct Sketches {
    uint8_t (*frames)[SKETCH_BYTES];
    int count;
} Sketches;

static void sketches_clear(Sketches *sketches) {
    g_free(sketches->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sketches, sketches_clear)

int excerpt_frames(json_object *clip) {
    return peek(clip, "video") ? peek_int(clip, "count") : (int)peek_length(peek(clip, "frames"));
}

double excerpt_seconds(json_object *clip) {
    json_object *frames = peek(clip, "frames");
    double ms = 0;
    for (size_t i = 0; i < peek_length(frames); i++) {
        ms += json_object_get_double(peek(json_object_array_get_idx(frames, i), "ms"));
    }
    return frames ? ms / 1000 : peek_int(clip, "count") / json_object_get_double(peek(clip, "fps"));
}

static int frames_in(json_object *clip, double seconds) {
    return MAX((int)lround(seconds * excerpt_frames(clip) / excerpt_seconds(clip)), 1);
}

static void sketch(cairo_surface_t *frame, Point at, json_object *size, uint8_t *pixels) {
    cairo_surface_t *small =
        cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, SIDE, SIDE, SIDE * 4);
    cairo_t *pen = cairo_create(small);
    cairo_scale(pen, SIDE / peek_number_at(size, 0), SIDE / peek_number_at(size, 1));
    cairo_set_source_surface(pen, frame, at.x, at.y);
    cairo_paint(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(small);
}

static cairo_surface_t *load_frame(const Draft *draft, json_object *frame, Point *at) {
    g_autofree char *path = g_build_filename(draft->folder, peek_text(frame, "file"), NULL);
    *at = (Point){peek_number_at(peek(frame, "at"), 0), peek_number_at(peek(frame, "at"), 1)};
    return cairo_image_surface_create_from_png(path);
}

static Sketches sketch_frames(const Draft *draft, json_object *clip, int count) {
    Sketches sketches = {g_malloc0_n(count, SKETCH_BYTES), count};
    json_object *frames = peek(clip, "frames");
    PackVideo streams = {peek_text(clip, "video"), json_object_get_string(peek(clip, "alpha"))};
    g_autoptr(Video) video =
        frames ? NULL : video_open(&(Pack){.folder = draft->folder}, &streams, NULL);
    for (int i = 0; i < count && (frames || video); i++) {
        Point at = {0};
        cairo_surface_t *frame =
            frames ? load_frame(draft, json_object_array_get_idx(frames, i), &at)
                   : cairo_surface_reference(video_frame(video, peek_int(clip, "first") + i,
                                                         (Edges){.floors_alpha = true}, &at, NULL));
        sketch(frame, at, peek(clip, "size"), sketches.frames[i]);
        cairo_surface_destroy(frame);
    }
    return sketches;
}

static int difference(const Sketches *sketches, int one, int other) {
    int sum = 0;
    for (int i = 0; i < SKETCH_BYTES; i++) {
        sum += abs(sketches->frames[one][i] - sketches->frames[other][i]);
    }
    return sum;
}

/* From the first to the last stretch of `lasting` frames that are so far from the opening pose.
 * All of it if there is none, or it does not come back. */
static Excerpt departed(const Sketches *sketches, double share, int lasting) {
    Excerpt all = {0, sketches->count};
    int first = -1;
    int end = 0;
    int most = 0;
    for (int i = 0; i < all.count; i++) {
        int departure = difference(sketches, 0, i);
        most = MAX(most, departure);
    }
    for (int i = 0, stretch = 0; i < all.count; i++) {
        stretch = difference(sketches, 0, i) >= most * share ? stretch + 1 : 0;
        if (stretch >= lasting) {
            first = first < 0 ? i + 1 - stretch : first;
            end = i + 1;
        }
    }
    bool comes_back = difference(sketches, 0, all.count - 1) < most * RETURNED;
    return first >= 0 && comes_back ? (Excerpt){first, end - first} : all;
}

/* The loop in `within` whose next frame is most like its first. All of it if there is no room. */
static Excerpt smoothest(const Sketches *sketches, Excerpt within, int shortest, int starts) {
    Excerpt best = within;
    int least = G_MAXINT;
    for (int first = within.first; first < within.first + starts; first++) {
        for (int next = first + shortest; next < within.first + within.count; next++) {
            int jump = difference(sketches, first, next);
            if (jump < least) {
                least = jump;
                best = (Excerpt){first, next - first};
            }
        }
    }
    return best;
}

Excerpt excerpt_action(const Draft *draft, json_object *clip) {
    int count = excerpt_frames(clip);
    if (excerpt_seconds(clip) < SHORTEST_SECONDS) {
        return (Excerpt){0, count};
    }
    g_auto(Sketches) sketches = sketch_frames(draft, clip, count);
    int first = departed(&sketches, ACTING, frames_in(clip, TWITCH_SECONDS)).first;
    first = MIN(first, frames_in(clip, LATEST_ACTION_SECONDS));
    return (Excerpt){first, count - first};
}

Excerpt excerpt_held(const Draft *draft, json_object *clip) {
    int count = excerpt_frames(clip);
    if (excerpt_seconds(clip) < SHORTEST_SECONDS) {
        return (Excerpt){0, count};
    }
    g_auto(Sketches) sketches = sketch_frames(draft, clip, count);
    /* Single frames count here, since a wave passes near the opening pose on every beat. */
    Excerpt held = departed(&sketches, HELD, 1);
    int second = frames_in(clip, SHORTEST_CYCLE_SECONDS);
    return held.count == count || held.count < second
               ? (Excerpt){0, count}
               : smoothest(&sketches, held, MAX(held.count / 2, 1), second);
}

Excerpt excerpt_cycle(const Draft *draft, json_object *clip, Excerpt within) {
    int shortest = frames_in(clip, SHORTEST_CYCLE_SECONDS);
    within.count = MIN(within.count, frames_in(clip, LONGEST_CYCLE_SECONDS));
    g_auto(Sketches) sketches = sketch_frames(draft, clip, within.first + within.count);
    return smoothest(&sketches, within, shortest, shortest);
}

void excerpt_cut(json_object *clip, Excerpt excerpt) {
    json_object *frames = peek(clip, "frames");
    if (excerpt.count == excerpt_frames(clip)) {
        return;
    }
    if (frames) {
        json_object *kept = json_object_new_array();
        for (int i = excerpt.first; i < excerpt.first + excerpt.count; i++) {
            json_object_array_add(kept, json_object_get(json_object_array_get_idx(frames, i)));
        }
        json_object_object_add(clip, "frames", kept);
    } else {
        put_int(clip, "first", peek_int(clip, "first") + excerpt.first);
        put_int(clip, "count", excerpt.count);
    }
    put_bool(clip, "excerpt", true);
}

char *excerpt_copy(Draft *draft, const char *name, Role role, json_object **copy) {
    json_object *clips = peek(draft->manifest, "clips");
    /* No file's stem has a slash. */
    char *copy_name = g_strconcat(name, "/", role_name(role), NULL);
    *copy = NULL;
    json_object_deep_copy(peek(clips, name), copy, NULL);
    json_object_object_add(clips, copy_name, *copy);
    return copy_name;
}
