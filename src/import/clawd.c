/* Clawd on Desk themes: theme.json, which names a file of art for each state and reaction. */
#include <glib/gi18n.h>

#include "import/clawd_art.h"
#include "import/format.h"
#include "import/numbers.h"
#include "ipc/fields.h"

#define THEME_FILE "theme.json"
#define STILL_MS 3000
#define MOST_FALLBACKS 4
/* A theme gives no speed. */
#define HEIGHTS_A_SECOND 0.6

static const struct {
    const char *state;
    Role role;
} STATES[] = {
    {"idle", ROLE_IDLE},
    {"waking", (Role)MOOD_SURPRISED},
    {"working", ROLE_WORK},
    {"thinking", (Role)MOOD_THINKING},
    {"juggling", (Role)MOOD_DETERMINED},
    {"sweeping", (Role)MOOD_TIDYING},
    {"notification", ROLE_NEEDS_YOU},
    {"attention", ROLE_DONE},
    {"error", ROLE_FAILED},
    {"yawning", (Role)MOOD_YAWNING},
    {"dozing", (Role)MOOD_SLEEPY},
    {"sleeping", (Role)MOOD_ASLEEP},
    {"roam", ROLE_WALK},
};

static const struct {
    const char *reaction;
    Role role;
} REACTIONS[] = {
    {"drag", ROLE_DRAG},    {"clickLeft", ROLE_CLICK},     {"clickRight", ROLE_CLICK},
    {"double", ROLE_CLICK}, {"annoyed", (Role)MOOD_DIZZY},
};

typedef struct Theme {
    ClawdArt art;
    const Entry *file;
    GPtrArray *missing; /* These two hold names of files. */
    GPtrArray *stills;
    GError *refusal;
} Theme;

/* Many programs have a theme.json. One that cannot be read is ours if it has art beside it. */
static char *recognise(const Entry *folder) {
    const Entry *file = entry_find(folder, THEME_FILE);
    g_autoptr(json_object) theme = file ? entry_read_json(file, NULL) : NULL;
    bool is_clawd = theme ? peek(theme, "states") != NULL : file && entry_find(folder, "assets");
    return is_clawd ? g_strdup(folder->name) : NULL;
}

static void note(GPtrArray *names, const char *name) {
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
        g_ptr_array_add(names, (char *)name);
    }
}

/* Clawd looks for art by its base name alone. */
static const Entry *find_art(Theme *theme, const char *path) {
    g_autofree char *slashed = g_strdelimit(g_strdup(path), "\\", '/');
    g_autofree char *name = g_path_get_basename(slashed);
    const Entry *file = entry_find(entry_find(theme->art.folder, "assets"), name);
    file = file ? file : entry_find(theme->art.folder, name);
    if (!file || file->children) {
        note(theme->missing, path);
        return NULL;
    }
    return file;
}

static void describe_walk(const Theme *theme, json_object *clip) {
    json_object *frames = peek(clip, "frames");
    json_object *body = peek(theme->art.draft->manifest, "body_box");
    double seconds = 0;
    for (size_t i = 0; i < peek_length(frames); i++) {
        seconds += peek_int(json_object_array_get_idx(frames, i), "ms") / 1000.0;
    }
    if (body) {
        double height = peek_number_at(body, 3) - peek_number_at(body, 1);
        put_number(clip, "stride", height * HEIGHTS_A_SECOND * seconds);
    }
}

/* Art that faces a way is a clip of its own, as the same file may also serve facing front. */
static bool cast_file(Theme *theme, Role role, const char *path, const char *facing, int still_ms) {
    Draft *draft = theme->art.draft;
    const Entry *file = *path && !theme->refusal ? find_art(theme, path) : NULL;
    if (!file) {
        return false;
    }
    g_autofree char *lower = g_utf8_strdown(file->name, -1);
    g_autofree char *name =
        facing ? g_strjoin("-", role_name(role), facing, lower, NULL) : g_strdup(lower);
    if (!draft_has_clip(draft, name)) {
        GError *fault = NULL;
        json_object *clip =
            clawd_add_clip(&theme->art, name, file, still_ms > 0 ? still_ms : STILL_MS, &fault);
        if (!clip) {
            draft_forgive(draft, fault, &theme->refusal);
            return false;
        }
        if (facing) {
            put_text(clip, "facing", facing);
        }
        if (role == ROLE_WALK) {
            describe_walk(theme, clip);
        } else if (facing) {
            put_bool(clip, "mirror", false);
        }
    }
    if (entry_has_extension(file, ".svg")) {
        note(theme->stills, file->name);
    }
    draft_cast(draft, role, name, 1);
    return true;
}

/* A file's name, a list, or an object with `file` or `files`. True if any could be used. */
static bool cast_files(Theme *theme, Role role, json_object *art, const char *facing) {
    json_object *list = json_object_is_type(art, json_type_array) ? art : peek(art, "files");
    bool is_name = json_object_is_type(art, json_type_string);
    int ms = peek_int(art, "duration");
    bool has_any = cast_file(
        theme, role, is_name ? json_object_get_string(art) : peek_text(art, "file"), facing, ms);
    for (size_t i = 0; i < peek_length(list); i++) {
        json_object *item = json_object_array_get_idx(list, i);
        has_any |= json_object_is_type(item, json_type_string)
                       ? cast_file(theme, role, json_object_get_string(item), facing, ms)
                       : cast_file(theme, role, peek_text(item, "file"), facing,
                                   peek_int(item, "duration"));
    }
    return has_any;
}

static void cast_state(Theme *theme, const char *name, Role role) {
    json_object *states = peek(theme->art.theme, "states");
    bool is_flipped = json_object_get_boolean(peek(theme->art.theme, "roamFlipAssets"));
    if (role == ROLE_WALK) {
        cast_files(theme, role, peek(states, name), is_flipped ? "left" : "right");
        return;
    }
    for (int i = 0; i < MOST_FALLBACKS && !cast_files(theme, role, peek(states, name), NULL); i++) {
        name = peek_text(peek(states, name), "fallbackTo");
    }
}

static void cast_reactions(Theme *theme) {
    json_object *reactions = peek(theme->art.theme, "reactions");
    json_object *drag = peek(reactions, "drag");
    for (int i = 0; i < LENGTH_OF(REACTIONS); i++) {
        cast_files(theme, REACTIONS[i].role, peek(reactions, REACTIONS[i].reaction), NULL);
    }
    if (!draft_has_role(theme->art.draft, ROLE_DRAG)) {
        cast_files(theme, ROLE_DRAG, peek(drag, "fileLeft"), "left");
        cast_files(theme, ROLE_DRAG, peek(drag, "fileRight"), "right");
    }
}

static void warn(const Theme *theme) {
    g_autofree char *missing = list_briefly(theme->missing);
    g_autofree char *stills = list_briefly(theme->stills);
    if (*missing) {
        draft_warn(theme->art.draft, _("“%s” names files that are missing: %s"),
                   theme->file->relative, missing);
    }
    if (*stills) {
        draft_warn(theme->art.draft,
                   _("CSS animation and eye tracking are not played, so these are stills: %s"),
                   stills);
    }
}

static bool convert_theme(Theme *theme, GError **error) {
    Draft *draft = theme->art.draft;
    json_object *about = theme->art.theme;
    draft_take_text(draft, "name", peek_text(about, "name"));
    draft_take_credits(draft, about);
    put_text(draft->manifest, "facing", "front");
    for (int i = 0; i < LENGTH_OF(STATES); i++) {
        draft_progress(draft, i, LENGTH_OF(STATES) + 1);
        cast_state(theme, STATES[i].state, STATES[i].role);
        if (!draft_has_role(draft, ROLE_IDLE)) {
            cast_files(theme, ROLE_IDLE, peek(about, "idleAnimations"), NULL);
        }
    }
    cast_files(theme, ROLE_FIDGET, peek(about, "idleAnimations"), NULL);
    cast_reactions(theme);
    warn(theme);
    if (theme->refusal) {
        g_propagate_error(error, theme->refusal);
        return false;
    }
    if (theme->art.pixels_a_unit == 0) {
        g_set_error(error, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("none of the art that “%s” names can be used"), theme->file->relative);
        return false;
    }
    return true;
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    const Entry *file = entry_find(find->folder, THEME_FILE);
    g_autoptr(json_object) about = entry_read_json(file, error);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) stills = g_ptr_array_new();
    return about &&
           convert_theme(&(Theme){{draft, find->folder, about}, file, missing, stills}, error);
}

const Format CLAWD_FORMAT = {"clawd", 1, recognise, convert};
