#include "import/shimeji_folders.h"

#include "import/shimeji_actions.h"

/* From img/<Name>/ up to the folder that holds conf/. */
#define LEVELS_TO_CONF 2
/* More than an icon and a banner. */
#define LEAST_FRAMES 3

static const char *const ACTION_FILES[] = {"actions.xml", "action.xml", "動作.xml", "one.xml",
                                           "1.xml"};
static const char *const NOT_NAMES[] = {"img",        "image",     "images", "conf",   "shimeji",
                                        "shimeji-ee", "shimejiee", "src",    "unused", NULL};

static const Entry *actions_in(const Entry *folder) {
    const Entry *file = NULL;
    for (int i = 0; !file && folder && folder->children && i < LENGTH_OF(ACTION_FILES); i++) {
        file = entry_find(folder, ACTION_FILES[i]);
    }
    return file;
}

const Entry *shimeji_find_actions(const Entry *folder) {
    const Entry *above = folder;
    for (int level = 0; above && level <= LEVELS_TO_CONF; level++, above = above->parent) {
        const Entry *conf = entry_find(above, "conf");
        const Entry *places[] = {entry_find(conf, folder->name), conf, above};
        for (int i = 0; i < LENGTH_OF(places); i++) {
            if (actions_in(places[i])) {
                return actions_in(places[i]);
            }
        }
    }
    return NULL;
}

static int count_files(const Entry *folder, const char *pattern) {
    int count = 0;
    for (guint i = 0; i < folder->children->len; i++) {
        const Entry *child = folder->children->pdata[i];
        g_autofree char *name = g_ascii_strdown(child->name, -1);
        count += !child->children && g_pattern_match_simple(pattern, name);
    }
    return count;
}

static bool has_standard_frames(const Entry *folder) {
    return entry_find(folder, "shime1.png") ||
           count_files(folder, "shime?.png") + count_files(folder, "shime??.png") >= LEAST_FRAMES;
}

static bool has_frames_of_its_xml(const Entry *folder) {
    const Entry *file = shimeji_find_actions(folder);
    g_autoptr(GPtrArray) actions = file ? shimeji_read_actions(file, NULL) : NULL;
    if (!actions) {
        /* Converting it will say what is wrong with the XML. */
        return file && count_files(folder, "*.png") >= LEAST_FRAMES;
    }
    for (guint i = 0; i < actions->len; i++) {
        const GArray *poses = ((ShimejiAction *)actions->pdata[i])->poses;
        if (poses->len > 0 && entry_find(folder, g_array_index(poses, ShimejiPose, 0).image)) {
            return true;
        }
    }
    return false;
}

static bool is_set_aside(const Entry *folder) {
    for (; folder->parent; folder = folder->parent) {
        if (g_ascii_strcasecmp(folder->name, "unused") == 0) {
            return true;
        }
    }
    return false;
}

/* Then the folders above are named after the collection, and not after it. */
static bool is_one_of_several(const Entry *folder) {
    int count = 0;
    for (guint i = 0; i < folder->parent->children->len; i++) {
        const Entry *sibling = folder->parent->children->pdata[i];
        count += sibling->children && has_standard_frames(sibling) && !is_set_aside(sibling);
    }
    return count > 1 && has_standard_frames(folder);
}

static char *name_of(const Entry *folder) {
    g_autofree char *lower = g_ascii_strdown(folder->name, -1);
    if (folder->parent && g_strv_contains(NOT_NAMES, lower) && !is_one_of_several(folder)) {
        return name_of(folder->parent);
    }
    return entry_has_extension(folder, ".mascot") ? entry_stem(folder) : g_strdup(folder->name);
}

char *shimeji_recognise(const Entry *folder) {
    bool is_character =
        !is_set_aside(folder) && (has_standard_frames(folder) || has_frames_of_its_xml(folder));
    return is_character ? name_of(folder) : NULL;
}
