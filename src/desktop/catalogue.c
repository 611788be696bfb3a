/* `perch-desktop catalogue`: what the settings window needs of this program, with no pet running.
 */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "desktop/voice_files.h"
#include "ipc/fields.h"

/* Of two with one id the first counts, as in the menu. */
static void add_entries(const Module *module, void *entries) {
    for (const MenuEntry *entry = module->menu; entry && entry->id; entry++) {
        bool is_known = false;
        for (size_t i = 0; i < peek_length(entries); i++) {
            is_known |=
                g_str_equal(peek_text(json_object_array_get_idx(entries, i), "id"), entry->id);
        }
        if (!is_known) {
            json_object *item = append_object(entries);
            put_text(item, "id", entry->id);
            put_text(item, "ring", entry->ring);
            put_text(item, "label", _(entry->label));
            put_text(item, "icon", entry->icon);
            put_bool(item, "opens_ring", !entry->run);
        }
    }
}

static void add_voice(json_object *voice, const Phrasebook *book) {
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        json_object *lines = put_array(voice, TOPICS[topic].key);
        for (char **line = book->lines[topic]; line && *line; line++) {
            json_object_array_add(lines, json_object_new_string(*line));
        }
    }
}

int catalogue_print(void) {
    g_autoptr(json_object) catalogue = json_object_new_object();
    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    modules_inspect(add_entries, put_array(catalogue, "menu"));
    json_object *voices = put_object(catalogue, "voices");
    for (int i = 0; i < VOICE_COUNT; i++) {
        Phrasebook book = {0};
        voice_files_load_shipped(&book, i, problems);
        add_voice(put_object(voices, setting_find("pet.voice")->choices[i]), &book);
        phrasebook_clear(&book);
    }
    return puts(ipc_format(catalogue)) < 0;
}
