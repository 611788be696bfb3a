#include "desktop/voice_files.h"

#include <glib/gi18n.h>

#include "store/config.h"

/* They are beside this program once it is installed, and in the build's data folder before. */
static char *shipped_path(const char *kind, const char *name, const char *suffix) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "");
    const char *way = g_str_has_suffix(folder, "/src/desktop") ? "/../../data" : "";
    return g_strdup_printf("%s%s/%s/%s.%s", folder, way, kind, name, suffix);
}

char *voice_files_own_phrases(void) {
    g_autofree char *folder = config_folder();
    return g_build_filename(folder, "phrases.json", NULL);
}

char *voice_files_sound(const char *name) {
    return shipped_path("sounds", name, "wav");
}

void voice_files_load(Phrasebook books[VOICE_COUNT], GPtrArray *problems) {
    /* TRANSLATORS: The folder in data/ that has this language's phrases, such as "voices/zh_CN". */
    const char *folder = C_("folder", "voices");
    g_autofree char *own = voice_files_own_phrases();
    g_autoptr(GPtrArray) repeated = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < VOICE_COUNT; i++) {
        g_autofree char *shipped =
            shipped_path(folder, setting_find("pet.voice")->choices[i], "json");
        if (!phrase_file_merge(&books[i], shipped, problems)) {
            g_ptr_array_add(problems,
                            g_strdup_printf(_("%s is missing; install Perch again"), shipped));
        }
        phrase_file_merge(&books[i], own, i == 0 ? problems : repeated);
    }
}
