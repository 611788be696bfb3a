#include "import/loose.h"

#include <glib/gi18n.h>
#include <string.h>

#include "import/format.h"
#include "import/review.h"
#include "ipc/fields.h"

static const char *const MOVING[] = {".gif", ".apng", ".webp", NULL};
static const char *const STILL[] = {".png", ".jpg", ".jpeg", NULL};

static bool is_any_of(const Entry *entry, const char *const *extensions) {
    return !entry->children && entry_find_extension(entry, extensions);
}

static bool is_picture(const Entry *entry) {
    return is_any_of(entry, MOVING) || is_any_of(entry, STILL);
}

static int count_pictures(const Entry *folder) {
    int count = 0;
    for (guint i = 0; i < folder->children->len; i++) {
        count += is_picture(folder->children->pdata[i]);
    }
    return count;
}

/* "Needs you (2).gif" gives "needs_you". */
static char *name_word(const Entry *file) {
    g_autofree char *stem = entry_stem(file);
    char *word = g_strdelimit(g_ascii_strdown(stem, -1), " -", '_');
    for (size_t end = strlen(word); end > 1 && strchr("0123456789_()", word[end - 1]); end--) {
        word[end - 1] = '\0';
    }
    return word;
}

static Role role_of(const Entry *file) {
    static const char *const OTHER_NAMES[][2] = {
        {"working", "work"}, {"walking", "walk"},    {"running", "run"}, {"falling", "fall"},
        {"sleep", "asleep"}, {"sleeping", "asleep"}, {"jump", "hop"},    {"error", "failed"},
        {"stand", "idle"},   {"wave", "greeting"},
    };
    g_autofree char *word = name_word(file);
    for (int i = 0; i < LENGTH_OF(OTHER_NAMES); i++) {
        if (g_str_equal(word, OTHER_NAMES[i][0])) {
            return role_from_name(OTHER_NAMES[i][1]);
        }
    }
    return role_from_name(word);
}

static json_object *list_in(json_object *object, const char *name) {
    json_object *list = peek(object, name);
    return list ? list : put_array(object, name);
}

static void warn_of_name(const Entry *file, Draft *draft) {
    g_autofree char *word = name_word(file);
    const char *meant = review_guess_role(word);
    g_autofree char *hint = meant ? g_strdup_printf(_(" (did you mean %s?)"), meant) : g_strdup("");
    draft_warn(draft,
               is_any_of(file, MOVING)
                   ? _("“%s” is named after no role%s, so it is played now and then")
                   : _("“%s” is named after no role%s, so it is left out"),
               file->relative, hint);
}

void loose_describe(const Entry *folder, json_object *manifest, Draft *draft) {
    json_object *clips = put_object(manifest, "clips");
    json_object *roles = peek(manifest, "roles") ? NULL : put_object(manifest, "roles");
    bool is_alone = count_pictures(folder) == 1;
    for (guint i = 0; i < folder->children->len; i++) {
        const Entry *file = folder->children->pdata[i];
        if (!is_picture(file)) {
            continue;
        }
        Role role = role_of(file);
        if (role == ROLE_NONE && roles && !is_alone) {
            warn_of_name(file, draft);
            if (!is_any_of(file, MOVING)) {
                continue;
            }
        }
        /* Numbered stills are the frames of one clip, and numbered GIFs a clip each. */
        g_autofree char *stem = entry_stem(file);
        g_autofree char *name =
            is_any_of(file, MOVING) ? g_utf8_strdown(stem, -1) : name_word(file);
        if (roles && !peek(clips, name)) {
            Role otherwise = is_alone ? ROLE_IDLE : ROLE_FIDGET;
            json_object_array_add(list_in(roles, role_name(role == ROLE_NONE ? otherwise : role)),
                                  json_object_new_string(name));
        }
        json_object_array_add(list_in(clips, name), json_object_new_string(file->name));
    }
}

static char *recognise(const Entry *folder) {
    for (guint i = 0; i < folder->children->len; i++) {
        const Entry *file = folder->children->pdata[i];
        bool is_whole_source = !folder->parent && folder->children->len == 1;
        if (is_picture(file) && (is_whole_source || role_of(file) != ROLE_NONE)) {
            return g_strdup(folder->name);
        }
    }
    return NULL;
}

static bool convert(const Find *find, Draft *draft, GError **error) {
    g_autoptr(json_object) manifest = json_object_new_object();
    return native_convert(find->folder, manifest, draft, error);
}

const Format LOOSE_FORMAT = {"perch", 1, recognise, convert};
