#include "connect/gnome_extension.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "store/stored_file.h"

#define OLDEST_VERSION 43
#define FIRST_MODULE_VERSION 45
#define NEWEST_KNOWN_VERSION 49

/* What the program printed. The caller frees it. */
static char *output_of(const char *const *argv, GError **error) {
    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      &complaint, &status, NULL)) {
        g_set_error(error, STORE_ERROR, 0, _("%s was not found; run this in a GNOME session"),
                    argv[0]);
        return NULL;
    }
    if (!g_spawn_check_wait_status(status, NULL)) {
        g_set_error(error, STORE_ERROR, 0, _("%s failed (%s); run this in a GNOME session"),
                    argv[0], g_strstrip(g_strdelimit(complaint, "\n", ' ')));
        return NULL;
    }
    return g_strstrip(g_steal_pointer(&output));
}

static char *read_setting(const char *key, GError **error) {
    return output_of((const char *[]){"gsettings", "get", GNOME_SCHEMA, key, NULL}, error);
}

int gnome_shell_version(GError **error) {
    g_autofree char *said = output_of((const char *[]){"gnome-shell", "--version", NULL}, error);
    if (!said) {
        return 0;
    }
    guint64 version = g_ascii_strtoull(said + strcspn(said, "0123456789"), NULL, 10);
    if (version < OLDEST_VERSION || version > 999) {
        g_set_error(error, STORE_ERROR, 0,
                    _("the extension needs GNOME Shell %d or later, not \"%s\""), OLDEST_VERSION,
                    said);
        return 0;
    }
    return (int)version;
}

const char *gnome_extension_form(int version) {
    return version < FIRST_MODULE_VERSION ? "gnome-43.js" : "gnome-45.js";
}

static char *folder_path(void) {
    return g_build_filename(g_get_user_data_dir(), "gnome-shell/extensions", GNOME_UUID, NULL);
}

bool gnome_extension_is_installed(void) {
    g_autofree char *folder = folder_path();
    return g_file_test(folder, G_FILE_TEST_IS_DIR);
}

bool gnome_extensions_are_off(void) {
    g_autofree char *value = read_setting("disable-user-extensions", NULL);
    return g_strcmp0(value, "true") == 0;
}

/* The Shell refuses an extension that does not list its version. */
static char *metadata_for(int version) {
    bool is_module = version >= FIRST_MODULE_VERSION;
    int last = is_module ? MAX(version, NEWEST_KNOWN_VERSION) : FIRST_MODULE_VERSION - 1;
    GString *text = g_string_new(
        "{\n"
        "  \"uuid\": \"" GNOME_UUID "\",\n"
        "  \"name\": \"Perch\",\n"
        "  \"description\": \"Tells the desktop pet where windows and the pointer are.\",\n"
        "  \"session-modes\": [\"user\", \"unlock-dialog\"],\n"
        "  \"shell-version\": [");
    for (int each = is_module ? FIRST_MODULE_VERSION : OLDEST_VERSION; each <= last; each++) {
        g_string_append_printf(text, "\"%d\"%s", each, each < last ? ", " : "]\n}\n");
    }
    return g_string_free(text, false);
}

static bool plan_list(ExtensionList *list, const char *key, bool wants_ours, GError **error) {
    g_autofree char *text = read_setting(key, error);
    g_autoptr(GVariant) value =
        text ? g_variant_parse(G_VARIANT_TYPE_STRING_ARRAY, text, NULL, NULL, error) : NULL;
    if (!value) {
        return false;
    }
    g_autofree const char **names = g_variant_get_strv(value, NULL);
    *list = (ExtensionList){key, g_strv_contains(names, GNOME_UUID)};
    if (list->has_ours == wants_ours) {
        return true;
    }
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE_STRING_ARRAY);
    for (const char **name = names; *name; name++) {
        if (!g_str_equal(*name, GNOME_UUID)) {
            g_variant_builder_add(&builder, "s", *name);
        }
    }
    if (wants_ours) {
        g_variant_builder_add(&builder, "s", GNOME_UUID);
    }
    g_autoptr(GVariant) after = g_variant_ref_sink(g_variant_builder_end(&builder));
    list->after = g_variant_print(after, true);
    return true;
}

static Change *plan_file(const char *folder, const char *name, const char *text, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    Change *change = change_begin(path, error);
    if (change) {
        change_set(change, text);
    }
    return change;
}

static GnomeExtension *plan_files(const char *script, const char *metadata, GError **error) {
    g_autoptr(GnomeExtension) it = g_new0(GnomeExtension, 1);
    it->folder = folder_path();
    it->script = plan_file(it->folder, "extension.js", script, error);
    it->metadata = it->script ? plan_file(it->folder, "metadata.json", metadata, error) : NULL;
    return it->metadata ? g_steal_pointer(&it) : NULL;
}

static bool plan_lists(GnomeExtension *extension, bool enables, GError **error) {
    return plan_list(&extension->lists[LIST_ENABLED], "enabled-extensions", enables, error) &&
           plan_list(&extension->lists[LIST_DISABLED], "disabled-extensions", false, error);
}

GnomeExtension *gnome_extension_plan_install(int version, const char *script, GError **error) {
    g_autofree char *metadata = metadata_for(version);
    g_autoptr(GnomeExtension) extension = plan_files(script, metadata, error);
    return extension && plan_lists(extension, true, error) ? g_steal_pointer(&extension) : NULL;
}

GnomeExtension *gnome_extension_plan_removal(GError **error) {
    GnomeExtension *extension = plan_files(NULL, NULL, error);
    if (extension) {
        /* The files can go even if GNOME and its settings have gone first. */
        plan_lists(extension, false, NULL);
    }
    return extension;
}

void gnome_extension_free(GnomeExtension *extension) {
    g_clear_pointer(&extension->script, change_free);
    g_clear_pointer(&extension->metadata, change_free);
    for (int i = 0; i < LIST_COUNT; i++) {
        g_free(extension->lists[i].after);
    }
    g_free(extension->folder);
    g_free(extension);
}

bool gnome_extension_changes_files(const GnomeExtension *extension) {
    return change_is_needed(extension->script) || change_is_needed(extension->metadata);
}

bool gnome_extension_is_needed(const GnomeExtension *extension) {
    return gnome_extension_changes_files(extension) || extension->lists[LIST_ENABLED].after ||
           extension->lists[LIST_DISABLED].after;
}

/* The list is read again, as it may have changed while the user thought, and once more, as
 * `gsettings set` succeeds even when it cannot save. */
static bool toggle_in_list(const ExtensionList *planned, GError **error) {
    ExtensionList list = {0};
    bool is_read = plan_list(&list, planned->key, !planned->has_ours, error);
    g_autofree char *wanted = list.after;
    if (!wanted) {
        return is_read;
    }
    g_autofree char *said = output_of(
        (const char *[]){"gsettings", "set", GNOME_SCHEMA, list.key, wanted, NULL}, error);
    g_autofree char *saved = said ? read_setting(list.key, error) : NULL;
    if (saved && !g_str_equal(saved, wanted)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("the setting %s could not be saved; run this in a GNOME session"), list.key);
        return false;
    }
    return saved != NULL;
}

bool gnome_extension_apply(const GnomeExtension *extension, GError **error) {
    if (!change_apply(extension->script, error) || !change_apply(extension->metadata, error)) {
        return false;
    }
    if (!extension->script->after) {
        rmdir(extension->folder);
    }
    for (int i = 0; i < LIST_COUNT; i++) {
        if (extension->lists[i].after && !toggle_in_list(&extension->lists[i], error)) {
            return false;
        }
    }
    return true;
}
