/* `perch replay`: a recording's stimuli, given to a world of its own. It reads and saves no state.
 */
#include "desktop/app.h"

#include <stdio.h>
#include <string.h>

#include "core/words.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "platform/headless/headless.h"
#include "recording/reader.h"

#define LARGEST_FILM_SIDE 8192

typedef struct Replay {
    World *world;
    Time until;
    Time elapsed; /* Over all its runs. */
    int inputs;
    int checkpoints;
    const char *recorded_by;
    const char *ending; /* NULL if it was cut off. */

    Time agreed_at;
    int diverged_line; /* 0 while it has not. */
    Time diverged_at;
    GPtrArray *differences;

    Platform *platform; /* NULL unless it is filmed. */
    View view;
    Time filmed_at;
} Replay;

/* The recorded language, since the length of a text decides how long it shows. */
static GHashTable *translations;

static char *translate_as_recorded(const char *one, const char *many, unsigned long count) {
    g_autofree char *key = g_strdup_printf("%lu %s", count, one);
    char *translation = g_hash_table_lookup(translations, key);
    return translation ? translation : (char *)(count == 1 ? one : many);
}

static void ignore(void *user_data) {
    (void)user_data;
}

static void ignore_input(void *user_data, Input input) {
    (void)user_data;
    (void)input;
}

static void start_film(Replay *replay) {
    replay->platform = HEADLESS_PLATFORM.open(&(PlatformListener){ignore, ignore_input}, NULL);
    view_init(&replay->view, replay->platform, captions_new(replay->platform, true, ignore, NULL));
    replay->view.is_inline = true;
    replay->view.renderer = renderer_new();
    replay->filmed_at = TIME_LONG_AGO;
    headless_start_recording(replay->platform);
}

/* A pack's art is not in the recording, so the bird stands in. */
static void film_frame(Replay *replay) {
    World *world = replay->world;
    Box screen = world->desk.screens[0].bounds;
    const Character *worn[WORLD_MAX_PETS] = {0};
    bool fits = MIN(box_width(screen), box_height(screen)) >= 1 &&
                MAX(box_width(screen), box_height(screen)) <= LARGEST_FILM_SIDE;
    if (!fits || replay->elapsed < replay->filmed_at + TIME_LOOP_FRAME) {
        return;
    }
    for (int i = 0; i < world->pet_count; i++) {
        worn[i] = g_steal_pointer(&world->pets[i].traits.character);
    }
    headless_set_desk(replay->platform, &world->desk);
    view_add_pets(&replay->view, world);
    view_present(&replay->view);
    headless_end_frame(replay->platform, replay->elapsed);
    replay->filmed_at = replay->elapsed;
    for (int i = 0; i < world->pet_count; i++) {
        world->pets[i].traits.character = worn[i];
    }
}

static bool finish_film(Replay *replay, const char *path, GError **error) {
    bool is_saved =
        !path || headless_finish_recording(replay->platform, path, replay->elapsed, error);
    view_finish(&replay->view);
    renderer_free(replay->view.renderer);
    replay->platform->ops->close(replay->platform);
    return is_saved;
}

/* Returns false if `until` comes first. */
static bool pass_time(Replay *replay, Time time) {
    World *world = replay->world;
    Time wanted = time - world->input_time;
    Time span = time_min(wanted, replay->until - replay->elapsed);
    if (span > 0) {
        if (replay->platform) {
            film_frame(replay);
        }
        world_take(world, &(Stimulus){STIMULUS_TIME, .time = world->input_time + span});
        replay->elapsed += span;
    }
    return span == wanted;
}

/* It goes on after a divergence, since that is just what a mended bug brings about. */
static void check(Replay *replay, const Line *line) {
    Checkpoint now = checkpoint_take(replay->world);
    replay->checkpoints++;
    if (replay->diverged_line) {
        return;
    }
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        if (now.of[aspect] != line->checkpoint.of[aspect]) {
            g_ptr_array_add(replay->differences, (char *)ASPECT_NAMES[aspect]);
            replay->diverged_line = line->number;
            replay->diverged_at = replay->elapsed;
        }
    }
    replay->agreed_at = replay->diverged_line ? replay->agreed_at : replay->elapsed;
}

/* Returns whether there may be more to play. */
static bool play_line(Replay *replay, const Line *line) {
    const Stimulus *stimulus = &line->stimulus;
    if (line->kind == LINE_HEADER) {
        replay->recorded_by = line->text;
        replay->ending = NULL;
        g_hash_table_remove_all(translations);
    } else if (line->kind == LINE_TRANSLATION) {
        g_hash_table_insert(translations, g_strdup_printf("%d %s", line->count, line->text),
                            (char *)line->translation);
    } else if (line->kind == LINE_END) {
        replay->ending = line->text;
    } else if (line->kind == LINE_STIMULUS && stimulus->kind == STIMULUS_START) {
        memset(replay->world, 0, sizeof(World));
        world_take(replay->world, stimulus);
        replay->inputs++;
        if (replay->platform) {
            view_forget_likenesses(&replay->view);
        }
    } else if (line->kind == LINE_NONE) {
        return false;
    } else if (!pass_time(replay, stimulus->time)) {
        replay->ending = "until";
        return false;
    } else if (line->kind == LINE_CHECKPOINT) {
        check(replay, line);
    } else if (stimulus->kind != STIMULUS_TIME) {
        world_take(replay->world, stimulus);
        replay->inputs++;
    }
    return true;
}

static bool play(Replay *replay, Reader *reader, GError **error) {
    Line line;
    do {
        if (!reader_next(reader, &line, error)) {
            return false;
        }
    } while (play_line(replay, &line));
    if (replay->inputs == 0) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, _("it ends before its first input"));
    }
    return replay->inputs > 0;
}

static double in_seconds(Time time) {
    return (double)time / SECONDS(1);
}

static void print_json(const Replay *replay) {
    g_autoptr(json_object) data = json_object_new_object();
    put_bool(data, "exact", !replay->diverged_line);
    put_text(data, "diverged", NULL);
    if (replay->diverged_line) {
        json_object *diverged = put_object(data, "diverged");
        put_int(diverged, "line", replay->diverged_line);
        put_number(diverged, "after", in_seconds(replay->agreed_at));
        put_number(diverged, "by", in_seconds(replay->diverged_at));
        json_object *aspects = put_array(diverged, "in");
        for (guint i = 0; i < replay->differences->len; i++) {
            json_object_array_add(aspects, json_object_new_string(replay->differences->pdata[i]));
        }
    }
    put_text(data, "recorded_by", replay->recorded_by);
    put_text(data, "ending", replay->ending ? replay->ending : "cut");
    put_number(data, "seconds", in_seconds(replay->elapsed));
    put_int(data, "inputs", replay->inputs);
    put_int(data, "checkpoints", replay->checkpoints);
    report_world(put_object(data, "state"), replay->world, replay->world->today);
    g_autofree char *visible = text_make_visible(ipc_format(data));
    puts(visible);
}

static void print_words(const Replay *replay) {
    if (!replay->diverged_line) {
        printf(_("Exact over %.1f s. Inputs: %d. Checkpoints: %d.\n"), in_seconds(replay->elapsed),
               replay->inputs, replay->checkpoints);
    }
    if (!replay->ending) {
        puts(_("The recording breaks off: the pet was killed, or is still being recorded."));
    } else if (strcmp(replay->ending, "full") == 0) {
        puts(_("The recording stopped at its size limit."));
    }
}

static void warn_of_divergence(const Replay *replay) {
    g_autofree char *aspects = g_strjoinv(", ", (char **)replay->differences->pdata);
    g_autofree char *message = g_strdup_printf(
        _("the replay diverged between %.2f s and %.2f s (line %d), in: %s; it was recorded by "
          "Perch %s, and this is %s"),
        in_seconds(replay->agreed_at), in_seconds(replay->diverged_at), replay->diverged_line,
        aspects, replay->recorded_by, PERCH_VERSION);
    app_warn(message);
}

int replay_run(const char *path, const char *film, const char *until, bool wants_json) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Reader) reader = reader_open(path, &error);
    g_autofree World *world = g_new0(World, 1);
    g_autoptr(GPtrArray) differences = g_ptr_array_new_null_terminated(0, NULL, true);
    Replay replay = {world, *until ? (Time)(g_ascii_strtod(until, NULL) * 1e6) : TIME_NEVER,
                     .differences = differences};
    translations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    words_translate_with(translate_as_recorded);
    if (*film) {
        start_film(&replay);
    }
    if (reader && !play(&replay, reader, &error)) {
        g_prefix_error(&error, _("cannot replay %s: "), path);
    }
    if (*film) {
        finish_film(&replay, error ? NULL : film, &error);
    }
    if (error) {
        app_warn(error->message);
        return 1;
    }
    (wants_json ? print_json : print_words)(&replay);
    if (replay.diverged_line) {
        warn_of_divergence(&replay);
    }
    return replay.diverged_line ? 1 : 0;
}
