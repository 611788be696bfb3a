#include "store/autostart.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "layout/layout.h"
#include "store/config.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define GROUP G_KEY_FILE_DESKTOP_GROUP
#define GNOME_SWITCH "X-GNOME-Autostart-enabled"

char *autostart_entry_path(void) {
    return g_build_filename(g_get_user_config_dir(), "autostart", APP_ID ".desktop", NULL);
}

bool autostart_was_made(void) {
    g_autofree char *mark = file_path_of(FILE_AUTOSTART_MARK);
    return g_file_test(mark, G_FILE_TEST_EXISTS);
}

/* As the Desktop Entry Specification says. GLib looks for the program before it has read "%%" as a
 * percent sign, and so such a path goes through env. */
static char *exec_line(const char *program) {
    const char *quote = program[strcspn(program, " \t\n\"'\\><~|&;$*?#()`")] ? "\"" : "";
    GString *line = g_string_new(strchr(program, '%') ? "env " : "");
    g_string_append(line, quote);
    for (const char *at = program; *at; at++) {
        g_string_append(line, strchr("\"`$\\", *at) ? "\\" : *at == '%' ? "%" : "");
        g_string_append_c(line, *at);
    }
    return g_string_free(g_string_append(line, quote), false);
}

static bool has_program(GKeyFile *entry) {
    g_autofree char *program = g_key_file_get_string(entry, GROUP, "TryExec", NULL);
    g_autofree char *found = program ? g_find_program_in_path(program) : NULL;
    return (!program || found) && g_key_file_has_key(entry, GROUP, "Exec", NULL);
}

/* Of an entry that is there already, only what would keep it from working is changed. */
static bool make_entry(GError **error) {
    g_autofree char *path = autostart_entry_path();
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *mark = file_path_of(FILE_AUTOSTART_MARK);
    g_autofree char *program = layout_perch();
    g_autofree char *exec = exec_line(program);
    if (!g_utf8_validate(program, -1, NULL)) {
        g_set_error_literal(error, STORE_ERROR, 0,
                            _("its path is not UTF-8; install it elsewhere"));
        return false;
    }
    g_autoptr(GKeyFile) entry = g_key_file_new();
    g_key_file_load_from_file(entry, path, G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
                              NULL);
    g_key_file_remove_key(entry, GROUP, "Hidden", NULL);
    g_key_file_remove_key(entry, GROUP, GNOME_SWITCH, NULL);
    if (!has_program(entry)) {
        g_key_file_set_string(entry, GROUP, "Type", "Application");
        g_key_file_set_string(entry, GROUP, "Name", "Perch");
        g_key_file_set_string(entry, GROUP, "Icon", APP_ID);
        g_key_file_set_string(entry, GROUP, "TryExec", program);
        g_key_file_set_string(entry, GROUP, "Exec", exec);
        g_key_file_set_boolean(entry, GROUP, "StartupNotify", false);
    }
    g_autofree char *text = g_key_file_to_data(entry, NULL, NULL);
    g_mkdir_with_parents(folder, 0700);
    return file_replace(path, text, error) && file_replace(mark, "", error);
}

static bool remove_file(char *path, GError **error) {
    bool is_gone = g_unlink(path) == 0 || errno == ENOENT || errno == ENOTDIR;
    if (!is_gone) {
        g_set_error(error, STORE_ERROR, 0, _("cannot remove %s: %s"), path, g_strerror(errno));
    }
    g_free(path);
    return is_gone;
}

/* Another process may change the setting meanwhile, so it is read again until the two agree. */
bool autostart_follow_setting(bool is_asked, GError **error) {
    GlobalSettings settings;
    for (; config_load_global(&settings, NULL) &&
           (is_asked || settings.wants_autostart != autostart_was_made());
         is_asked = false) {
        if (settings.wants_autostart && !make_entry(error)) {
            g_prefix_error(error, "%s ", _("Perch will not start at login:"));
            return false;
        }
        if (!settings.wants_autostart && autostart_was_made() &&
            !(remove_file(file_path_of(FILE_AUTOSTART_MARK), error) &&
              remove_file(autostart_entry_path(), error))) {
            return false;
        }
    }
    return true;
}

static bool has_word(GKeyFile *entry, const char *key, const char *word) {
    g_autofree char *value = g_key_file_get_string(entry, GROUP, key, NULL);
    return value && g_ascii_strcasecmp(g_strstrip(value), word) == 0;
}

/* NULL if it is sound. */
static const char *find_fault(const char *path) {
    g_autoptr(GKeyFile) entry = g_key_file_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return _("its entry has gone");
    }
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
        !g_key_file_load_from_file(entry, path, G_KEY_FILE_NONE, NULL)) {
        return _("its entry cannot be read");
    }
    if (has_word(entry, "Hidden", "true") || has_word(entry, GNOME_SWITCH, "false")) {
        return _("its entry has been disabled");
    }
    return has_program(entry) ? NULL : _("the program in its entry is not there");
}

char *autostart_find_problem(void) {
    g_autofree char *path = autostart_entry_path();
    const char *fault = autostart_was_made() ? find_fault(path) : NULL;
    /* The mark on both sides, since it is made after the entry and removed before it. */
    return fault && autostart_was_made()
               ? g_strdup_printf(_("Perch will not start at login: %s (%s). To mend that, run "
                                   "`perch config set autostart_wanted true`; else set it to "
                                   "false"),
                                 fault, path)
               : NULL;
}
