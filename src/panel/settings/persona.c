/* Who the chosen pet's character is when it chats. It is saved as it is typed. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "chat/persona.h"
#include "panel/settings/row.h"
#include "panel/toolkit.h"

#define EDITOR_KEY "perch-persona"
#define VIEW_HEIGHT 110

typedef struct Editor {
    Model *model;
    Row *row;
    GtkWidget *view;
    GtkTextBuffer *buffer;
    GtkWidget *restore;
    char *character; /* Whose text is in the buffer. */
    char *stored;    /* Only a change in it replaces what has been typed. */
} Editor;

/* The caller frees it. */
static char *typed_text(const Editor *editor) {
    char *text = NULL;
    g_object_get(editor->buffer, "text", &text, NULL);
    return g_strstrip(text);
}

/* Ctrl+Z brings back the same character's text, and never another's. */
static void replace_text(Editor *editor, const char *text, bool can_be_undone) {
    if (can_be_undone) {
        buffer_replace_undoably(editor->buffer, text);
    } else {
        gtk_text_buffer_set_text(editor->buffer, text, -1);
    }
    row_remark(editor->row, NULL, NULL);
}

static void show_title(const Editor *editor, const char *character) {
    const Outfit *outfit = wardrobe_find(editor->model->wardrobe, character);
    const char *name = g_str_equal(character, PACK_BIRD) ? _("Bird") : character;
    note_set(editor->row->title, outfit ? outfit->name : name);
}

static void show(GtkWidget *widget) {
    static const char *const SOURCES[] = {
        [PERSONA_OF_USER] = N_("This persona is your own."),
        [PERSONA_OF_PACK] = N_("This persona came with the character. Type to make it your own."),
        [PERSONA_DEFAULT] = N_("This is the default persona. Type to make it your own."),
    };
    Editor *editor = g_object_get_data(G_OBJECT(widget), EDITOR_KEY);
    const char *character = model_pet(editor->model)->character;
    bool is_same = g_strcmp0(character, editor->character) == 0;
    if (is_same && !model_is_settled(editor->model)) {
        return;
    }
    g_autoptr(GError) error = NULL;
    PersonaSource source = PERSONA_DEFAULT;
    g_autofree char *loaded = persona_load(character, &source, &error);
    g_autofree char *text = g_utf8_make_valid(loaded ? loaded : "", -1);
    g_autofree char *typed = typed_text(editor);
    if (!is_same || (g_strcmp0(text, editor->stored) != 0 && !g_str_equal(text, typed))) {
        replace_text(editor, text, is_same);
    }
    g_free(editor->stored);
    g_free(editor->character);
    editor->stored = g_steal_pointer(&text);
    editor->character = g_strdup(character);
    show_title(editor, character);
    note_set(editor->row->description, error ? error->message : _(SOURCES[source]));
    gtk_widget_set_sensitive(editor->view, !error);
    gtk_widget_set_sensitive(editor->restore, source == PERSONA_OF_USER);
}

static bool store(Edit *edit, GError **error) {
    return persona_save(edit->words[0], edit->words[1], error);
}

static void save(Editor *editor, const char *text) {
    model_edit(editor->model, (Edit){store, NULL, editor->model->slot,
                                     g_strdupv((char *[]){editor->character, (char *)text, NULL}),
                                     .supersedes = true});
}

/* Saved, an empty one would give way to the usual text just as the user began to write theirs. */
static void on_typed(Editor *editor) {
    if (editor->model->is_showing) {
        return;
    }
    g_autofree char *text = typed_text(editor);
    bool is_sound = *text && g_utf8_strlen(text, -1) <= PERSONA_MAX_CHARACTERS;
    g_autofree char *rule =
        g_strdup_printf(_("Not saved: a persona has 1 to %d characters."), PERSONA_MAX_CHARACTERS);
    row_remark(editor->row, is_sound ? NULL : rule, "error");
    if (is_sound) {
        save(editor, text);
    }
}

static void restore(Editor *editor) {
    gtk_widget_grab_focus(editor->view);
    g_clear_pointer(&editor->stored, g_free);
    save(editor, "");
}

static void editor_free(void *data) {
    g_autofree Editor *editor = data;
    g_free(editor->character);
    g_free(editor->stored);
}

void persona_group_add(AdwPreferencesPage *page, Model *model) {
    Row *row = row_new(_("Persona"), NULL);
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                   "accepts-tab", false, CLASSES("lines"), NULL);
    Editor *editor = g_new(Editor, 1);
    *editor = (Editor){model, row, view, gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)),
                       gtk_button_new_with_label(_("Restore the Original"))};
    widget_name(view, _("Persona"));
    row_add(row, editor->restore);
    gtk_box_append(GTK_BOX(row->body),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "height-request",
                                VIEW_HEIGHT, "margin-top", 8, "margin-bottom", 4, NULL));
    g_signal_connect_swapped(editor->buffer, "changed", G_CALLBACK(on_typed), editor);
    g_signal_connect_swapped(editor->restore, "clicked", G_CALLBACK(restore), editor);
    g_object_set_data_full(G_OBJECT(row->widget), EDITOR_KEY, editor, editor_free);
    adw_preferences_group_add(
        group_add(page, _("Persona"), _("How this pet’s character talks, whichever pet wears it.")),
        row->widget);
    model_follow(model, row->widget, show);
}
