/* The pet eats a file that is dropped on it. That is all show: only the name is looked at here.
 * Nothing opens the file but the module file_interpret. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>

#include "desktop/archives.h"
#include "ipc/text.h"

#define NAME_BYTES 64

static char *name_files(const char *const *paths) {
    g_autofree char *whole = g_filename_display_basename(paths[0]);
    char name[NAME_BYTES];
    text_fit(name, sizeof name, whole);
    guint others = g_strv_length((char **)paths) - 1;
    return others == 0 ? g_strdup(name) : g_strdup_printf(_("%s and %u more"), name, others);
}

static void on_input(void *state, Input input) {
    App *app = state;
    const Pet *pet = input.kind == INPUT_DROP ? world_pet(&app->world, input.target) : NULL;
    if (pet && !dropped_pack_is_archive(input.paths[0])) {
        g_autofree char *names = name_files(input.paths);
        g_autofree char *plain = g_strdup_printf(_("Yum, %s! (Nothing is gone.)"), names);
        TELL(app, STIMULUS_EAT_FILE, pet->slot);
        TELL(app, STIMULUS_PHRASE, pet->slot, .topic = TOPIC_ATE_FILE, .text = plain,
             .file = names);
        TELL(app, STIMULUS_NOTICE);
    }
}

const Module DROPPED_FILES = {.input = on_input};
