/* Importing: choosing what, how far it is, and what came of it. */
#include "panel/settings/characters.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/settings/importing.h"

#define SHOWN_KEY "perch-shown"
#define LIST_KEY "perch-list"
#define CHOOSER_KEY "perch-chooser"
/* More warnings than this start out folded away. */
#define FEW_WARNINGS 3

static void on_chosen(GtkFileChooser *chooser, int response, Model *model) {
    if (response == GTK_RESPONSE_ACCEPT) {
        g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
        import_start_files(model, files);
    }
}

/* The button keeps it, as nothing else would. */
static GtkFileChooser *chooser_for(GtkWidget *button, Model *model, const char *title,
                                   GtkFileChooserAction action) {
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(button)), action, _("_Import"), _("_Cancel"));
    g_object_set(chooser, "modal", true, "select-multiple", true, NULL);
    g_object_set_data_full(G_OBJECT(button), CHOOSER_KEY, chooser, g_object_unref);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_chosen), model, 0);
    return GTK_FILE_CHOOSER(chooser);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *const *suffixes) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    for (const char *const *suffix = suffixes; suffix && *suffix; suffix++) {
        gtk_file_filter_add_suffix(filter, *suffix);
    }
    if (!suffixes) {
        gtk_file_filter_add_pattern(filter, "*");
    }
    gtk_file_chooser_add_filter(chooser, filter);
}

static void choose_archive(GtkWidget *button, Model *model) {
    static const char *const SUFFIXES[] = {"zip", "7z",  "rar", "tar", "tgz",
                                           "gz",  "bz2", "xz",  "zst", NULL};
    GtkFileChooser *chooser =
        chooser_for(button, model, _("Import an Archive"), GTK_FILE_CHOOSER_ACTION_OPEN);
    add_filter(chooser, _("Archives"), SUFFIXES);
    add_filter(chooser, _("All Files"), NULL);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void choose_folder(GtkWidget *button, Model *model) {
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(
        chooser_for(button, model, _("Import a Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER)));
}

static GtkWidget *offer_new(Model *model) {
    static const struct {
        const char *label;
        const char *name;
        void (*choose)(GtkWidget *button, Model *model);
    } WAYS[] = {
        {N_("Archive…"), N_("Import an Archive"), choose_archive},
        {N_("Folder…"), N_("Import a Folder"), choose_folder},
    };
    Row *row = row_new(_("Import"), _("A Codex pet, a Shimeji, a dsh-pet character, a Clawd theme "
                                      "or your own GIFs. You can also drop it on this window."));
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        GtkWidget *button = named_button_new(_(WAYS[i].label), _(WAYS[i].name));
        g_signal_connect(button, "clicked", G_CALLBACK(WAYS[i].choose), model);
        row_add(row, button);
    }
    return row->widget;
}

static void show_progress(GtkWidget *widget) {
    Import *import = &model_of(widget)->import;
    const Row *row = row_of(widget);
    guint waiting = g_queue_get_length(&import->waiting);
    bool begins = import->watch && !gtk_widget_get_visible(widget);
    if (!import->watch && gtk_widget_get_focus_child(widget)) {
        gtk_widget_child_focus(gtk_widget_get_parent(widget), GTK_DIR_TAB_BACKWARD);
    }
    gtk_widget_set_visible(widget, import->watch != NULL);
    if (begins) {
        gtk_widget_grab_focus(gtk_widget_get_first_child(row->controls));
    }
    if (import->watch) {
        g_autofree char *title = g_strdup_printf(_("Importing %s…"), import->subject);
        g_autofree char *rest = g_strdup_printf(
            ngettext("%u more is waiting.", "%u more are waiting.", waiting), waiting);
        note_set(row->title, title);
        note_set(row->description, waiting ? rest : NULL);
        gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(gtk_widget_get_last_child(row->body)),
                                      import->progress);
    }
}

static GtkWidget *progress_new(Model *model) {
    Row *row = row_new(_("Import progress"), NULL);
    GtkWidget *cancel = named_button_new(_("Cancel"), _("Cancel the Import"));
    GtkWidget *bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "margin-top", 8, "margin-bottom", 4, NULL);
    widget_name(bar, _("Import progress"));
    g_signal_connect_swapped(cancel, "clicked", G_CALLBACK(import_cancel), model);
    row_add(row, cancel);
    gtk_box_append(GTK_BOX(row->body), bar);
    model_follow(model, row->widget, show_progress);
    return row->widget;
}

static GtkWidget *warnings_new(json_object *warnings) {
    int count = (int)peek_length(warnings);
    g_autofree char *title = g_strdup_printf(ngettext("%d warning", "%d warnings", count), count);
    GtkWidget *lines = column_new(4);
    gtk_widget_set_margin_top(lines, 4);
    for (int i = 0; i < count; i++) {
        const char *text = json_object_get_string(json_object_array_get_idx(warnings, i));
        gtk_box_append(GTK_BOX(lines), note_new(text, "caption"));
    }
    GtkWidget *fold =
        g_object_new(GTK_TYPE_EXPANDER, "label", title, "child", lines, "expanded",
                     count <= FEW_WARNINGS, "margin-start", 36, "margin-bottom", 4, NULL);
    gtk_widget_add_css_class(gtk_expander_get_label_widget(GTK_EXPANDER(fold)), "warning");
    widget_name(fold, title);
    return fold;
}

static GtkWidget *success_new(Model *model, json_object *outcome) {
    const char *name = peek_text(outcome, "name");
    bool is_same = g_str_equal(peek_text(outcome, "outcome"), "up_to_date");
    g_autofree char *title =
        g_strdup_printf(is_same ? _("%s is up to date") : _("Imported %s"), name);
    Row *row = row_new(title, NULL);
    row_set_glyph(row, "tick");
    row_add(row, wear_button_new(model, peek_text(outcome, "imported"), name));
    if (peek_length(peek(outcome, "warnings")) > 0) {
        gtk_box_append(GTK_BOX(row->body), warnings_new(peek(outcome, "warnings")));
    }
    return row->widget;
}

static GtkWidget *outcome_new(Model *model, json_object *outcome) {
    if (peek(outcome, "imported")) {
        return success_new(model, outcome);
    }
    bool is_cancelled = peek(outcome, "cancelled") != NULL;
    Row *row = row_new(is_cancelled ? _("The import was cancelled") : _("Not imported"),
                       is_cancelled ? _("Nothing is left half-installed.") : NULL);
    row_set_glyph(row, is_cancelled ? "none" : "close");
    row_remark(row, peek_text(outcome, "error"), "error");
    return row->widget;
}

static void put_json(void *value) {
    json_object_put(value);
}

/* One array of outcomes only ever grows. */
static void show_outcomes(GtkWidget *group) {
    Model *model = model_of(group);
    json_object *outcomes = model->import.outcomes;
    GtkListBox *list = g_object_get_data(G_OBJECT(group), LIST_KEY);
    if (outcomes != g_object_get_data(G_OBJECT(group), SHOWN_KEY)) {
        g_object_set_data_full(G_OBJECT(group), SHOWN_KEY, json_object_get(outcomes), put_json);
        list_clear(list);
    }
    for (size_t i = 0; i < peek_length(outcomes); i++) {
        if (!gtk_list_box_get_row_at_index(list, (int)i)) {
            gtk_list_box_append(list, outcome_new(model, json_object_array_get_idx(outcomes, i)));
        }
    }
    gtk_widget_set_visible(group, peek_length(outcomes) > 0);
}

void import_groups_add(AdwPreferencesPage *page, Model *model) {
    AdwPreferencesGroup *group = group_add(page, "", NULL);
    adw_preferences_group_add(group, offer_new(model));
    adw_preferences_group_add(group, progress_new(model));

    AdwPreferencesGroup *results = group_add(page, _("Last Import"), NULL);
    GtkWidget *list = list_new(_("Last Import"));
    GtkWidget *dismiss = icon_button_new("window-close-symbolic", _("Dismiss the Results"));
    g_signal_connect_swapped(dismiss, "clicked", G_CALLBACK(import_dismiss), model);
    adw_preferences_group_set_header_suffix(results, dismiss);
    adw_preferences_group_add(results, list);
    g_object_set_data(G_OBJECT(results), LIST_KEY, list);
    model_follow(model, results, show_outcomes);
}
