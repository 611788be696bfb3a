/* Shimeji: loose frames, and actions that give their order, anchors and velocities. */
#include <glib/gi18n.h>

#include "import/format.h"
#include "import/numbers.h"
#include "import/shimeji_actions.h"
#include "import/shimeji_folders.h"
#include "pack/manifest.h"

#define MOST_POSES 1000
#define MOST_TRICKS 100
#define CHEER_MS 280

typedef enum Manner {
    MANNER_LOOP,
    MANNER_HOLD, /* It lasts at least `ms`, and a lone pose just that. */
    MANNER_ONCE,
    MANNER_TRAVEL,
    MANNER_SWING, /* One pose of each animation. */
    MANNER_CHEER, /* By turns with standing. */
} Manner;

typedef struct Recipe {
    const char *clip;
    const char *action;
    Manner manner;
    int ms;
    int most_poses; /* 0 for all. */
} Recipe;

static const Recipe RECIPES[] = {
    {"stand", "Stand", MANNER_HOLD, 5000},
    {"sit", "Sit", MANNER_HOLD, 7000},
    {"look-up", "SitAndLookUp", MANNER_HOLD, 3500},
    {"sprawl", "Sprawl", MANNER_HOLD, 8000},
    {"legs-up", "SitWithLegsUp", MANNER_HOLD, 4000},
    {"legs-down", "SitWithLegsDown", MANNER_HOLD, 4000},
    {"dangle", "SitAndDangleLegs", MANNER_HOLD, 6000},
    {"spin-head", "SitAndSpinHeadAction", MANNER_ONCE},
    {"walk", "Walk", MANNER_TRAVEL},
    {"run", "Run", MANNER_TRAVEL},
    {"climb", "ClimbWall", MANNER_TRAVEL},
    {"ceiling", "ClimbCeiling", MANNER_TRAVEL},
    {"jump", "Jumping", MANNER_LOOP},
    {"fall", "Falling", MANNER_LOOP},
    {"land", "Bouncing", MANNER_ONCE},
    {"swing", "Pinched", MANNER_SWING},
    {"resist", "Resisting", MANNER_LOOP},
    /* It has no moods, so these are made of poses that look like them. */
    {"march", "Walk", MANNER_LOOP},
    {"flail", "Resisting", MANNER_LOOP, .most_poses = 4},
    {"cheer", "Jumping", MANNER_CHEER, .most_poses = 1},
    {"flop", "Bouncing", MANNER_HOLD, 3000, .most_poses = 1},
};

/* For a pack that has renamed an action, the first of its kind will do. */
static const struct {
    const char *action;
    const char *kind;
    const char *border;
} STAND_INS[] = {
    {"Stand", "Stay", "Floor"},          {"Walk", "Move", "Floor"},   {"ClimbWall", "Move", "Wall"},
    {"ClimbCeiling", "Move", "Ceiling"}, {"Jumping", "Jump", ""},     {"Falling", "Fall", ""},
    {"Pinched", "Dragged", ""},          {"Resisting", "Regist", ""},
};

static const struct {
    Role role;
    const char *clip;
    double weight;
} CASTINGS[] = {
    {ROLE_IDLE, "stand", 8},
    {ROLE_IDLE, "sit", 4},
    {ROLE_IDLE, "look-up", 2},
    {ROLE_IDLE, "sprawl", 1},
    {ROLE_DANGLE, "dangle", 5},
    {ROLE_DANGLE, "legs-down", 2},
    {ROLE_DANGLE, "legs-up", 1},
    {ROLE_DANGLE, "stand", 3},
    {ROLE_FIDGET, "spin-head", 1},
    {ROLE_WALK, "walk", 1},
    {ROLE_RUN, "run", 1},
    {ROLE_CLIMB, "climb", 1},
    {ROLE_CEILING, "ceiling", 1},
    {ROLE_HOP, "jump", 1},
    {ROLE_FALL, "fall", 1},
    {ROLE_LAND, "land", 1},
    {ROLE_SWING, "swing", 1},
    {ROLE_DRAG, "resist", 1},
    {ROLE_WORK, "march", 1},
    {ROLE_NEEDS_YOU, "flail", 1},
    {ROLE_DONE, "cheer", 1},
    {ROLE_FAILED, "flop", 1},
    {ROLE_CLICK, "spin-head", 1},
    {(Role)MOOD_THINKING, "look-up", 1},
    {(Role)MOOD_DIZZY, "spin-head", 1},
    {(Role)MOOD_SLEEPY, "sit", 1},
    {(Role)MOOD_ASLEEP, "sprawl", 1},
};

typedef struct Shimeji {
    Draft *draft;
    const Entry *folder;
    GPtrArray *actions;
    GHashTable *pictures; /* By interned name; NULL for one that cannot be had. */
    GHashTable *used;     /* Actions. */
    GPtrArray *missing;   /* These two hold names of frames. */
    GPtrArray *odd_sized;
    const Picture *standing;
    Point anchor;
    GError *failure;
} Shimeji;

static ShimejiPose *pose_at(const GArray *poses, guint index) {
    return &g_array_index(poses, ShimejiPose, index);
}

static const Picture *loaded(const Shimeji *shimeji, const char *image) {
    return g_hash_table_lookup(shimeji->pictures, image);
}

static const Picture *picture_of(Shimeji *shimeji, const char *image) {
    if (g_hash_table_contains(shimeji->pictures, image) || shimeji->failure) {
        return loaded(shimeji, image);
    }
    GError *fault = NULL;
    const Entry *file = entry_find(shimeji->folder, image);
    Picture *picture = file ? picture_read(file, &fault) : NULL;
    const Picture *usual = shimeji->standing;
    if (!file) {
        g_ptr_array_add(shimeji->missing, (char *)image);
    } else if (!picture) {
        draft_forgive(shimeji->draft, fault, &shimeji->failure);
    } else if (usual && (picture->width != usual->width || picture->height != usual->height)) {
        g_ptr_array_add(shimeji->odd_sized, (char *)image);
    }
    g_hash_table_insert(shimeji->pictures, (char *)image, picture);
    return picture;
}

static Point anchor_of(const ShimejiPose *pose, const Picture *picture) {
    if (!pose->is_anchor_standard) {
        return pose->anchor;
    }
    return (Point){roundf(pose->anchor.x * picture->width / SHIMEJI_SIDE),
                   roundf(pose->anchor.y * picture->height / SHIMEJI_SIDE)};
}

static bool is_of_kind(const ShimejiAction *action, const char *kind, const char *border) {
    return strcmp(action->kind, kind) == 0 && (!*border || strcmp(action->border, border) == 0);
}

static bool stands_in_for(const ShimejiAction *action, const char *name) {
    for (int i = 0; i < LENGTH_OF(STAND_INS); i++) {
        if (strcmp(STAND_INS[i].action, name) == 0) {
            return is_of_kind(action, STAND_INS[i].kind, STAND_INS[i].border);
        }
    }
    return false;
}

static const ShimejiAction *find_action(const Shimeji *shimeji, const char *name) {
    const ShimejiAction *stand_in = NULL;
    for (guint i = 0; i < shimeji->actions->len; i++) {
        const ShimejiAction *action = shimeji->actions->pdata[i];
        if (action->poses->len > 0 && g_ascii_strcasecmp(action->name, name) == 0) {
            return action;
        }
        if (action->poses->len > 0 && !stand_in && stands_in_for(action, name)) {
            stand_in = action;
        }
    }
    return stand_in;
}

/* A script would choose. A climb's is the one that goes up; otherwise the last is what is left
 * when no special case holds. */
static int choose_animation(const ShimejiAction *action, Manner manner) {
    for (guint i = 0; manner == MANNER_TRAVEL && i < action->poses->len; i++) {
        if (pose_at(action->poses, i)->velocity.y < 0) {
            return pose_at(action->poses, i)->animation;
        }
    }
    return pose_at(action->poses, action->poses->len - 1)->animation;
}

/* Those whose frames can be had. */
static GArray *choose_poses(Shimeji *shimeji, const ShimejiAction *action, const Recipe *recipe) {
    GArray *poses = g_array_new(false, false, sizeof(ShimejiPose));
    int animation = action ? choose_animation(action, recipe->manner) : 0;
    guint most = recipe->most_poses > 0 ? recipe->most_poses : MOST_POSES;
    for (guint i = 0; action && i < action->poses->len && poses->len < most; i++) {
        const ShimejiPose *pose = pose_at(action->poses, i);
        bool is_chosen = pose->animation == animation;
        if (recipe->manner == MANNER_SWING && animation > 0) {
            is_chosen = i == 0 || pose->animation != pose[-1].animation;
        }
        if (is_chosen && picture_of(shimeji, pose->image)) {
            g_array_append_vals(poses, pose, 1);
        }
    }
    return poses;
}

static void hold(GArray *poses, int ms) {
    if (poses->len == 1) {
        pose_at(poses, 0)->ticks = ms / SHIMEJI_TICK_MS;
        return;
    }
    g_autoptr(GArray) once = g_array_copy(poses);
    int64_t play_ms = 0;
    for (guint i = 0; i < once->len; i++) {
        play_ms += pose_at(once, i)->ticks * SHIMEJI_TICK_MS;
    }
    for (int64_t lasts = play_ms; lasts < ms; lasts += play_ms) {
        g_array_append_vals(poses, once->data, once->len);
    }
}

static GArray *standing_poses(Shimeji *shimeji) {
    return choose_poses(shimeji, find_action(shimeji, "Stand"), &(Recipe){.most_poses = 1});
}

static void cheer(Shimeji *shimeji, GArray *poses) {
    g_autoptr(GArray) standing = standing_poses(shimeji);
    g_array_append_vals(poses, standing->data, standing->len);
    for (guint i = 0; i < poses->len; i++) {
        pose_at(poses, i)->ticks = CHEER_MS / SHIMEJI_TICK_MS;
    }
}

static void describe_travel(json_object *clip, const GArray *poses) {
    g_autofree float *curve = g_new(float, poses->len);
    float stride = 0;
    bool is_even = true;
    for (guint i = 0; i < poses->len; i++) {
        float speed = point_length(pose_at(poses, i)->velocity);
        stride += speed * pose_at(poses, i)->ticks;
        curve[i] = stride;
        is_even &= speed == point_length(pose_at(poses, 0)->velocity);
    }
    if (stride == 0 || stride > MANIFEST_LONGEST_STRIDE) {
        return;
    }
    put_number(clip, "stride", stride);
    if (!is_even) {
        for (guint i = 0; i < poses->len; i++) {
            curve[i] /= stride;
        }
        put_numbers(clip, "curve", curve, (int)poses->len);
    }
}

static bool has_right_art(Shimeji *shimeji, const GArray *poses) {
    bool has_all = true;
    for (guint i = 0; i < poses->len; i++) {
        const char *image = pose_at(poses, i)->right_image;
        has_all &= image && picture_of(shimeji, image);
    }
    return has_all;
}

static json_object *add_clip(Shimeji *shimeji, const char *name, const GArray *poses, Manner manner,
                             bool faces_right) {
    json_object *clip = draft_add_clip(shimeji->draft, name);
    for (guint i = 0; i < poses->len && !shimeji->failure; i++) {
        const ShimejiPose *pose = pose_at(poses, i);
        const Picture *picture = loaded(shimeji, faces_right ? pose->right_image : pose->image);
        Point anchor = anchor_of(pose, picture);
        anchor.x = faces_right ? picture->width - anchor.x : anchor.x;
        draft_add_frame(shimeji->draft, clip, picture, point_subtract(shimeji->anchor, anchor),
                        pose->ticks * SHIMEJI_TICK_MS, &shimeji->failure);
    }
    if (manner == MANNER_TRAVEL) {
        describe_travel(clip, poses);
    } else if (manner == MANNER_ONCE) {
        put_bool(clip, "loop", false);
    } else if (manner == MANNER_SWING) {
        put_text(clip, "facing", "front");
    }
    return clip;
}

static char *right_twin_of(const char *clip) {
    return g_strconcat(clip, "-right", NULL);
}

static void follow(Shimeji *shimeji, const Recipe *recipe, const ShimejiAction *action) {
    g_autoptr(GArray) poses = choose_poses(shimeji, action, recipe);
    if (poses->len == 0) {
        return;
    }
    g_hash_table_add(shimeji->used, (void *)action);
    if (recipe->manner == MANNER_HOLD) {
        hold(poses, recipe->ms);
    } else if (recipe->manner == MANNER_CHEER) {
        cheer(shimeji, poses);
    }
    json_object *left = add_clip(shimeji, recipe->clip, poses, recipe->manner, false);
    if (recipe->manner != MANNER_SWING && has_right_art(shimeji, poses)) {
        g_autofree char *twin = right_twin_of(recipe->clip);
        json_object *right = add_clip(shimeji, twin, poses, recipe->manner, true);
        put_text(right, "facing", "right");
        put_bool(right, "mirror", false);
        put_bool(left, "mirror", false);
    }
}

static void cast(Draft *draft, Role role, const char *clip, double weight) {
    g_autofree char *twin = right_twin_of(clip);
    draft_cast(draft, role, clip, weight);
    draft_cast(draft, role, twin, weight);
}

/* An author's own action that moves, but stays on its spot on the floor. */
static bool is_trick(const Shimeji *shimeji, const ShimejiAction *action) {
    int animated = 0;
    for (guint i = 0; i < action->poses->len; i++) {
        const ShimejiPose *pose = pose_at(action->poses, i);
        if (point_length(pose->velocity) > 0) {
            return false;
        }
        animated += i > 0 && pose->animation == pose[-1].animation;
    }
    return animated > 0 && *action->name && !g_hash_table_contains(shimeji->used, action) &&
           !draft_has_clip(shimeji->draft, action->name) &&
           (is_of_kind(action, "Animate", "Floor") || is_of_kind(action, "Stay", "Floor"));
}

static void add_tricks(Shimeji *shimeji) {
    for (guint i = 0, count = 0; i < shimeji->actions->len && count < MOST_TRICKS; i++) {
        const ShimejiAction *action = shimeji->actions->pdata[i];
        if (is_trick(shimeji, action)) {
            follow(shimeji, &(Recipe){action->name, action->name, MANNER_ONCE}, action);
            cast(shimeji->draft, ROLE_FIDGET, action->name, 1);
            count++;
        }
    }
}

/* The first pose of any action stands in for a missing Stand. */
static bool describe_shape(Shimeji *shimeji) {
    g_autoptr(GArray) poses = standing_poses(shimeji);
    for (guint i = 0; poses->len == 0 && i < shimeji->actions->len; i++) {
        const GArray *own = ((ShimejiAction *)shimeji->actions->pdata[i])->poses;
        for (guint j = 0; poses->len == 0 && j < own->len; j++) {
            if (picture_of(shimeji, pose_at(own, j)->image)) {
                g_array_append_vals(poses, pose_at(own, j), 1);
            }
        }
    }
    if (poses->len == 0) {
        return false;
    }
    const Picture *picture = shimeji->standing = loaded(shimeji, pose_at(poses, 0)->image);
    Point anchor = shimeji->anchor = anchor_of(pose_at(poses, 0), picture);
    json_object *manifest = shimeji->draft->manifest;
    put_numbers(manifest, "canvas", (float[]){picture->width, picture->height}, 2);
    put_numbers(manifest, "anchor", (float[]){anchor.x, anchor.y}, 2);
    draft_measure_body(shimeji->draft, picture, (Point){0});
    /* Following Stand's recipe replaces this. */
    hold(poses, RECIPES[0].ms);
    add_clip(shimeji, RECIPES[0].clip, poses, MANNER_HOLD, false);
    return true;
}

static void warn_of_frames(const Shimeji *shimeji) {
    const Entry *folder = shimeji->folder;
    const char *place = folder->parent ? folder->relative : folder->name;
    g_autofree char *missing = list_briefly(shimeji->missing);
    g_autofree char *odd_sized = list_briefly(shimeji->odd_sized);
    if (*missing) {
        draft_warn(shimeji->draft, _("frames are missing from “%s”, and were skipped: %s"), place,
                   missing);
    }
    if (*odd_sized) {
        draft_warn(shimeji->draft,
                   _("frames in “%s” differ in size, and were lined up by their anchors: %s"),
                   place, odd_sized);
    }
}

static void warn_of_scripts(const Shimeji *shimeji, const Entry *xml) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < shimeji->actions->len; i++) {
        const ShimejiAction *action = shimeji->actions->pdata[i];
        if (action->poses->len > 0 && *action->name &&
            !g_hash_table_contains(shimeji->used, action)) {
            g_ptr_array_add(names, (char *)action->name);
        }
    }
    g_autofree char *left_out = list_briefly(names);
    draft_warn(shimeji->draft,
               _("scripts, behaviours and sounds are not run: only the poses in “%s” are used"),
               xml->relative);
    if (*left_out) {
        draft_warn(shimeji->draft, _("these actions were left out: %s"), left_out);
    }
}

static void convert_actions(Shimeji *shimeji, const Entry *xml) {
    if (!describe_shape(shimeji) && !shimeji->failure) {
        g_set_error(&shimeji->failure, IMPORT_ERROR, IMPORT_ERROR_BAD,
                    _("“%s” has none of the frames that its actions need"), shimeji->folder->name);
    }
    for (int i = 0; i < LENGTH_OF(RECIPES) && !shimeji->failure; i++) {
        draft_progress(shimeji->draft, i, LENGTH_OF(RECIPES));
        follow(shimeji, &RECIPES[i], find_action(shimeji, RECIPES[i].action));
    }
    for (int i = 0; i < LENGTH_OF(CASTINGS); i++) {
        cast(shimeji->draft, CASTINGS[i].role, CASTINGS[i].clip, CASTINGS[i].weight);
    }
    add_tricks(shimeji);
    warn_of_frames(shimeji);
    if (xml) {
        warn_of_scripts(shimeji, xml);
    }
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    GError *fault = NULL;
    const Entry *xml = shimeji_find_actions(find->folder);
    g_autoptr(GPtrArray) actions = xml ? shimeji_read_actions(xml, &fault) : NULL;
    if (fault && !entry_find(find->folder, "shime1.png")) {
        g_propagate_error(error, fault);
        return false;
    }
    if (fault && !draft_forgive(draft, fault, error)) {
        return false;
    }
    if (!actions) {
        actions = shimeji_standard_actions();
        xml = NULL;
    }
    g_autoptr(GHashTable) pictures =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)picture_free);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) odd_sized = g_ptr_array_new();
    Shimeji shimeji = {draft, find->folder, actions, pictures, used, missing, odd_sized};
    convert_actions(&shimeji, xml);
    if (shimeji.failure) {
        g_propagate_error(error, shimeji.failure);
        return false;
    }
    return true;
}

const Format SHIMEJI_FORMAT = {"shimeji", 1, shimeji_recognise, convert};
