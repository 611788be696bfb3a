/* Each topic's lines, as the voice has them or as the user has rewritten them. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/catalogue.h"
#include "panel/settings/row.h"
#include "panel/toolkit.h"
#include "store/own_phrases.h"

#define EDITOR_KEY "perch-editor"

static const struct {
    const char *title;
    const char *heading; /* Of a group that begins with it. */
} TOPIC_ROWS[TOPIC_COUNT] = {
    [TOPIC_FINISHED] = {N_("An agent has finished"), N_("Results")},
    [TOPIC_VERIFIED] = {N_("Its checks have passed")},
    [TOPIC_UNVERIFIED] = {N_("Its changes were not checked")},
    [TOPIC_APPLIED] = {N_("It has applied its work")},
    [TOPIC_CHECK_FAILED] = {N_("A check has failed")},
    [TOPIC_ERROR] = {N_("It has failed")},
    [TOPIC_LEVEL] = {N_("A new level"), N_("News")},
    [TOPIC_UNLOCK] = {N_("A level that unlocks something")},
    [TOPIC_QUIET_NEWS] = {N_("Quiet ends, with news")},
    [TOPIC_QUIET_OVER] = {N_("Quiet ends, with no news")},
    [TOPIC_HATCHED] = {N_("Out of the egg")},
    [TOPIC_ATE_FILE] = {N_("A file is dropped on it")},
    [TOPIC_GREETED] = {N_("You come back"), N_("Remarks")},
    [TOPIC_FED] = {N_("You feed it")},
    [TOPIC_PETTED] = {N_("You pet it")},
    [TOPIC_DIZZY] = {N_("It is dizzy")},
    [TOPIC_SELF_TALK] = {N_("Musing")},
    [TOPIC_SELF_TALK_AT_WORK] = {N_("Musing while an agent works")},
};

typedef struct Editor {
    Model *model;
    Topic topic;
    json_object *voices;
    Row *row;
    GtkWidget *revealer;
    GtkTextBuffer *buffer;
    GtkWidget *fault;
    GtkWidget *restore;
    GtkWidget *retry;
    GtkWidget *view;
    char *shown;  /* The buffer's last sound lines. */
    char *stored; /* The files' lines. Only a change in them replaces what has been typed. */
    guint save_source;
} Editor;

/* The caller frees them. */
static char **voice_lines(const Editor *editor) {
    const char *voice = setting_find("pet.voice")->choices[model_pet(editor->model)->voice];
    json_object *list = peek(peek(editor->voices, voice), TOPICS[editor->topic].key);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (size_t i = 0; i < peek_length(list); i++) {
        g_strv_builder_add(lines, json_object_get_string(json_object_array_get_idx(list, i)));
    }
    return g_strv_builder_end(lines);
}

/* After the first lines, Ctrl+Z brings back those that were replaced. */
static void replace_lines(Editor *editor, const char *text) {
    if (editor->shown) {
        buffer_replace_undoably(editor->buffer, text);
    } else {
        gtk_text_buffer_set_text(editor->buffer, text, -1);
    }
    note_set(editor->fault, NULL);
    g_free(editor->shown);
    editor->shown = g_strdup(text);
}

static void show(GtkWidget *widget) {
    Editor *editor = g_object_get_data(G_OBJECT(widget), EDITOR_KEY);
    if (editor->shown && !model_is_settled(editor->model)) {
        return;
    }
    char **own = editor->model->now->own_phrases.lines[editor->topic];
    g_auto(GStrv) lines = own ? g_strdupv(own) : voice_lines(editor);
    g_autofree char *text = g_strjoinv("\n", lines);
    row_remark(editor->row, own ? _("Your own") : NULL, "accent");
    note_set(editor->row->description, lines[0] ? lines[0] : _("No lines"));
    gtk_widget_set_sensitive(editor->restore, own != NULL);
    if (!editor->stored ||
        !(g_str_equal(text, editor->stored) || g_strcmp0(text, editor->shown) == 0)) {
        replace_lines(editor, text);
    }
    gtk_widget_set_visible(editor->retry, g_strcmp0(text, editor->shown) != 0);
    g_free(editor->stored);
    editor->stored = g_steal_pointer(&text);
}

static bool store_lines(Edit *edit, GError **error) {
    return own_phrases_set((Topic)edit->number, edit->words, error);
}

static void save(Editor *editor) {
    g_autofree char *typed = NULL;
    g_object_get(editor->buffer, "text", &typed, NULL);
    g_auto(GStrv) parts = g_strsplit_set(typed, "\r\n", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part)) {
            g_strv_builder_add(builder, *part);
        }
    }
    g_auto(GStrv) lines = g_strv_builder_end(builder);
    g_autofree char *fault = own_phrases_check(editor->topic, lines);
    g_autofree char *refusal = fault ? g_strdup_printf(_("Not saved: %s."), fault) : NULL;
    g_autofree char *text = g_strjoinv("\n", lines);
    note_set(editor->fault, refusal);
    if (!fault && (gtk_widget_get_visible(editor->retry) || !g_str_equal(text, editor->shown))) {
        g_free(editor->shown);
        editor->shown = g_steal_pointer(&text);
        model_edit(editor->model, (Edit){store_lines, NULL, (int)editor->topic,
                                         g_steal_pointer(&lines), .supersedes = true});
    }
}

static gboolean on_save_due(void *data) {
    Editor *editor = data;
    editor->save_source = 0;
    save(editor);
    return G_SOURCE_REMOVE;
}

/* A paste over a selection is two changes, and the empty moment between them is not to be saved. */
static void on_typed(Editor *editor) {
    if (!editor->model->is_showing && !editor->save_source) {
        editor->save_source = g_idle_add_full(G_PRIORITY_HIGH, on_save_due, editor, NULL);
    }
}

static void focus_lines(Editor *editor) {
    if (gtk_revealer_get_reveal_child(GTK_REVEALER(editor->revealer))) {
        gtk_widget_grab_focus(editor->view);
    }
}

static void retry(Editor *editor) {
    focus_lines(editor);
    save(editor);
}

static void restore(Editor *editor) {
    focus_lines(editor);
    g_clear_pointer(&editor->stored, g_free);
    model_edit(editor->model, (Edit){store_lines, NULL, (int)editor->topic});
}

static char *describe_placeholders(Topic topic) {
    g_autoptr(GString) list = g_string_new(PLACEHOLDERS[FACT_NAME]);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (TOPICS[topic].facts & FACT_BIT(fact)) {
            g_string_append_printf(list, " %s", PLACEHOLDERS[fact]);
        }
    }
    return g_strdup_printf(_("One phrase a line. You can use %s"), list->str);
}

static gboolean measure_again(void *view) {
    gtk_widget_queue_resize(view);
    return G_SOURCE_REMOVE;
}

/* A text view asks for the height that its lines had at its last width, which at first is none. */
static void on_width_changed(GtkWidget *view) {
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, measure_again, g_object_ref(view), g_object_unref);
}

static GtkWidget *form_new(Editor *editor, const char *title) {
    g_autofree char *placeholders = describe_placeholders(editor->topic);
    g_autofree char *name = g_strdup_printf(_("Lines: %s"), title);
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "buffer", editor->buffer, "wrap-mode",
                                   GTK_WRAP_WORD_CHAR, "accepts-tab", false, "pixels-below-lines",
                                   4, "height-request", 72, CLASSES("lines"), NULL);
    GtkWidget *hint = note_new(placeholders, "subtitle");
    GtkWidget *foot = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *form = column_new(6);
    editor->view = view;
    widget_name(view, name);
    g_signal_connect_object(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(view)),
                            "notify::page-size", G_CALLBACK(on_width_changed), view,
                            G_CONNECT_SWAPPED);
    gtk_widget_set_hexpand(hint, true);
    gtk_widget_set_margin_top(form, 8);
    gtk_widget_add_css_class(editor->fault, "error");
    gtk_box_append(GTK_BOX(foot), hint);
    gtk_box_append(GTK_BOX(foot), editor->retry);
    gtk_box_append(GTK_BOX(foot), editor->restore);
    gtk_box_append(GTK_BOX(form), view);
    gtk_box_append(GTK_BOX(form), editor->fault);
    gtk_box_append(GTK_BOX(form), foot);
    return form;
}

static void editor_free(void *data) {
    Editor *editor = data;
    json_object_put(editor->voices);
    g_object_unref(editor->buffer);
    g_clear_handle_id(&editor->save_source, g_source_remove);
    g_free(editor->shown);
    g_free(editor->stored);
    g_free(editor);
}

static GtkWidget *editor_new(Model *model, Topic topic, json_object *voices) {
    const char *title = TOPIC_ROWS[topic].title ? _(TOPIC_ROWS[topic].title) : TOPICS[topic].key;
    g_autofree char *name = g_strdup_printf(_("Edit: %s"), title);
    Row *row = row_new(title, NULL);
    Editor *editor = g_new(Editor, 1);
    *editor = (Editor){model,
                       topic,
                       json_object_get(voices),
                       row,
                       gtk_revealer_new(),
                       gtk_text_buffer_new(NULL),
                       note_new(NULL, "caption"),
                       icon_button_new("edit-undo-symbolic", _("Use the Voice’s Lines Again")),
                       g_object_new(GTK_TYPE_BUTTON, "label", _("Try Saving Again"), "valign",
                                    GTK_ALIGN_CENTER, NULL)};
    g_object_set_data_full(G_OBJECT(row->widget), EDITOR_KEY, editor, editor_free);
    GtkWidget *opener = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "document-edit-symbolic",
                                     "tooltip-text", _("Edit"), NULL);
    gtk_widget_add_css_class(opener, "flat");
    row_tag_scope(row, false);
    widget_name(opener, name);
    row_add(row, opener);
    row_flip_on_click(row, opener);
    GtkWidget *form = form_new(editor, title);
    gtk_revealer_set_child(GTK_REVEALER(editor->revealer), form);
    g_object_bind_property(opener, "active", editor->revealer, "reveal-child", G_BINDING_DEFAULT);
    gtk_box_append(GTK_BOX(row->body), editor->revealer);
    model_follow(model, row->widget, show);
    g_signal_connect_swapped(editor->buffer, "changed", G_CALLBACK(on_typed), editor);
    g_signal_connect_swapped(editor->restore, "clicked", G_CALLBACK(restore), editor);
    g_signal_connect_swapped(editor->retry, "clicked", G_CALLBACK(retry), editor);
    g_signal_connect_swapped(editor->revealer, "notify::reveal-child", G_CALLBACK(focus_lines),
                             editor);
    return row->widget;
}

static void add_topics(AdwPreferencesPage *page, Model *model, json_object *catalogue) {
    AdwPreferencesGroup *group = NULL;
    for (Topic topic = 0; topic < TOPIC_COUNT; topic++) {
        if (TOPIC_ROWS[topic].heading) {
            group = group_add(page, _(TOPIC_ROWS[topic].heading), NULL);
        }
        adw_preferences_group_add(group, editor_new(model, topic, peek(catalogue, "voices")));
    }
    reset_group_add(page, model);
}

void phrases_groups_add(AdwPreferencesPage *page, Model *model) {
    catalogue_fetch(page, model, add_topics);
}
