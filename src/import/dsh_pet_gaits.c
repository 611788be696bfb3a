/* Move clips walk on the spot. This says how far they go, and finds a run among them. */
#include "import/dsh_pet.h"

#include <glib/gi18n.h>

#include "import/excerpt.h"
#include "import/numbers.h"
#include "pack/manifest.h"

#define USUAL_STRIDE 120
/* Strides are for a canvas of this height, even in a pack of finer frames. */
#define STOCK_HEIGHT 360
/* Before strides were measured, long clips stood for this long at each end. */
#define STANDING_SECONDS 2
#define LONG_SECONDS 8
/* Of the longest step, for a frame to be at full speed. */
#define FULL_SPEED 0.8F

typedef struct Gait {
    const DshClip *clip;
    json_object *entry; /* In move_strides.json. */
    double stride;
    int count;
    float *curve; /* NULL if it is even. */
} Gait;

static json_object *find_entry(const DshPack *pack, const DshClip *clip) {
    json_object *found = peek(pack->strides, clip->stem);
    json_object_iter each;
    if (found || !pack->strides) {
        return found;
    }
    json_object_object_foreachC(pack->strides, each) {
        json_object *name = json_object_new_string(each.key);
        found = dsh_mention(name, clip) ? each.val : found;
        json_object_put(name);
    }
    return found;
}

/* A curve of another length is stretched to fit. NULL if it does not rise. */
static float *read_curve(json_object *list, int count) {
    size_t length = peek_length(list);
    double end = length > 0 ? dsh_number(json_object_array_get_idx(list, length - 1), 0) : 0;
    if (end == 0) {
        return NULL;
    }
    float *curve = g_new(float, count);
    for (int i = 0; i < count; i++) {
        size_t from = ((i + 1) * length - 1) / count;
        double share = dsh_number(json_object_array_get_idx(list, from), 0) / end;
        curve[i] = clamp(share, i > 0 ? curve[i - 1] : 0, 1);
    }
    return curve;
}

/* A parameter of the ancestor's: the clip's own, or the default for all. */
static double parameter(const DshPack *pack, const DshClip *clip, const char *name, double usual) {
    json_object *moves = peek(peek(pack->config, "animations"), "moves");
    json_object *own = peek(peek(dsh_mention(peek(moves, "actions"), clip), "params"), name);
    json_object *value = own ? own : peek(peek(moves, "default"), name);
    return value ? dsh_number(value, 0) : usual;
}

static float *stand_at_ends(const DshPack *pack, const DshClip *clip, int count) {
    double seconds = excerpt_seconds(clip->object);
    double usual = seconds >= LONG_SECONDS ? STANDING_SECONDS : 0;
    double lead = parameter(pack, clip, "leadSec", usual);
    double moving = seconds - lead - parameter(pack, clip, "tailSec", usual);
    if (moving <= 0 || moving == seconds) {
        return NULL;
    }
    float *curve = g_new(float, count);
    for (int i = 0; i < count; i++) {
        curve[i] = clamp(((i + 1) * seconds / count - lead) / moving, 0, 1);
    }
    return curve;
}

static Gait read_gait(const DshPack *pack, const DshClip *clip) {
    Gait gait = {clip, find_entry(pack, clip), .count = excerpt_frames(clip->object)};
    json_object *stride = peek(gait.entry, "stride");
    json_object *curve = peek(gait.entry, "curve");
    double usual = (parameter(pack, clip, "minDist", USUAL_STRIDE) +
                    parameter(pack, clip, "maxDist", USUAL_STRIDE)) /
                   2;
    double fineness = pack->character ? fmax((double)clip->height / STOCK_HEIGHT, 1) : 1;
    gait.stride =
        fmin(dsh_number(stride ? stride : gait.entry, usual) * fineness, MANIFEST_LONGEST_STRIDE);
    gait.curve = gait.entry ? read_curve(curve, gait.count) : stand_at_ends(pack, clip, gait.count);
    if (curve && !gait.curve) {
        draft_warn(pack->draft,
                   _("the curve of “%s” in move_strides.json does not rise, so it walks evenly"),
                   clip->stem);
    }
    return gait;
}

static float share_of(const Gait *gait, Excerpt part) {
    if (!gait->curve) {
        return (float)part.count / (float)gait->count;
    }
    return gait->curve[part.first + part.count - 1] -
           (part.first > 0 ? gait->curve[part.first - 1] : 0);
}

/* Empty if it has none that makes sense. */
static Excerpt given_loop(const Gait *gait) {
    json_object *segments = peek(gait->entry, "segments");
    int first = peek_int(segments, "loop_start");
    int end = peek_int(segments, "loop_end");
    return first >= 0 && first < end && end <= gait->count ? (Excerpt){first, end - first}
                                                           : (Excerpt){0};
}

static Excerpt longest_at_full_speed(const Gait *gait) {
    Excerpt longest = {0};
    float fastest = 0;
    for (int i = 0; i < gait->count; i++) {
        fastest = fmaxf(fastest, share_of(gait, (Excerpt){i, 1}));
    }
    for (int i = 0, count = 0; i < gait->count; i++) {
        count = share_of(gait, (Excerpt){i, 1}) >= fastest * FULL_SPEED ? count + 1 : 0;
        longest = count > longest.count ? (Excerpt){i + 1 - count, count} : longest;
    }
    return longest;
}

static Excerpt steady_part(const Gait *gait) {
    Excerpt given = given_loop(gait);
    return given.count > 0 ? given : longest_at_full_speed(gait);
}

static double speed_of(const Gait *gait) {
    Excerpt part = steady_part(gait);
    double seconds = excerpt_seconds(gait->clip->object) * part.count / gait->count;
    return part.count > 0 ? gait->stride * share_of(gait, part) / seconds : 0;
}

static void cast_run(Draft *draft, const Gait *gait) {
    Excerpt part = steady_part(gait);
    if (given_loop(gait).count == 0 && !gait->curve) {
        draft_cast(draft, ROLE_RUN, gait->clip->name, 1);
        return;
    }
    json_object *run = NULL;
    g_autofree char *name = excerpt_copy(draft, gait->clip->name, ROLE_RUN, &run);
    part = given_loop(gait).count > 0 ? part : excerpt_cycle(draft, run, part);
    excerpt_cut(run, part);
    json_object_object_del(run, "curve");
    put_number(run, "stride", gait->stride * share_of(gait, part));
    draft_cast(draft, ROLE_RUN, name, 1);
}

void dsh_cast_gaits(const DshPack *pack) {
    Gait fastest = {0};
    for (guint i = 0; i < pack->clips->len; i++) {
        const DshClip *clip = pack->clips->pdata[i];
        if (clip->kind != DSH_MOVE) {
            continue;
        }
        Gait gait = read_gait(pack, clip);
        put_number(clip->object, "stride", gait.stride);
        if (gait.curve) {
            put_numbers(clip->object, "curve", gait.curve, gait.count);
        }
        draft_cast(pack->draft, ROLE_WALK, clip->name, 1);
        if (speed_of(&gait) > (fastest.clip ? speed_of(&fastest) : 0)) {
            g_free(fastest.curve);
            fastest = gait;
        } else {
            g_free(gait.curve);
        }
    }
    if (fastest.clip) {
        cast_run(pack->draft, &fastest);
    }
    g_free(fastest.curve);
}
