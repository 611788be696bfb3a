#include "desktop/voice_files.h"

#include <glib/gi18n.h>

#include "layout/layout.h"
#include "store/file_table.h"
#include "store/own_phrases.h"

static char *shipped_path(const char *kind, const char *name, const char *suffix) {
    g_autofree char *file = g_strdup_printf("%s/%s.%s", kind, name, suffix);
    return layout_part(file, "data");
}

char *voice_files_sound(const char *name) {
    return shipped_path("sounds", name, "wav");
}

void voice_files_load_shipped(Phrasebook *book, int voice, GPtrArray *problems) {
    /* TRANSLATORS: The folder in data/ that has this language's phrases, such as "voices/zh_CN". */
    const char *folder = C_("folder", "voices");
    g_autofree char *path = shipped_path(folder, setting_find("pet.voice")->choices[voice], "json");
    if (!phrase_file_merge(book, path, problems)) {
        g_ptr_array_add(problems, g_strdup_printf(_("%s is missing; install Perch again"), path));
    }
}

void voice_files_load(Phrasebook books[VOICE_COUNT], GPtrArray *problems) {
    g_autofree char *own = file_path_of(FILE_PHRASES);
    g_autoptr(GPtrArray) repeated = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < VOICE_COUNT; i++) {
        voice_files_load_shipped(&books[i], i, problems);
        phrase_file_merge(&books[i], own, i == 0 ? problems : repeated);
    }
}
