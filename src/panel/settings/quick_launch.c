/* The quick launch list, and three ways to add to it. */
#include "panel/settings/pages.h"

#include <glib/gi18n.h>
#include <string.h>

#include "panel/settings/application_chooser.h"
#include "panel/settings/row.h"

#define ID "quick_launch"
#define SHOWN_KEY "perch-shown"
#define ORDER_KEY "perch-order"
#define CHOOSER_KEY "perch-chooser"
#define FIELD_WIDTH 230

static void add(Model *model, const char *target) {
    model_run(model, (const char *[]){ID, "add", "--", target, NULL});
}

static void run_order(GObject *button, GtkWidget *list) {
    model_run(model_of(list), g_object_get_data(button, ORDER_KEY));
}

/* `place` is where to move the item at `index`, or -1 to remove it. */
static GtkWidget *add_button(Row *row, GtkWidget *list, const char *icon, const char *name,
                             int index, int place) {
    g_autofree char *order = place < 0 ? g_strdup_printf(ID " remove %d", index + 1)
                                       : g_strdup_printf(ID " move %d %d", index + 1, place + 1);
    GtkWidget *button = icon_button_new(icon, name);
    g_object_set_data_full(G_OBJECT(button), ORDER_KEY, g_strsplit(order, " ", -1),
                           (GDestroyNotify)g_strfreev);
    g_signal_connect(button, "clicked", G_CALLBACK(run_order), list);
    row_add(row, button);
    return button;
}

static GtkWidget *item_row_new(GtkWidget *list, const LaunchList *items, int index) {
    static const char *const GLYPHS[LAUNCH_KIND_COUNT] = {"launch", "file", "link"};
    const LaunchItem *item = &items->items[index];
    g_autofree char *up = g_strdup_printf(_("Move %s Up"), item->name);
    g_autofree char *down = g_strdup_printf(_("Move %s Down"), item->name);
    g_autofree char *remove = g_strdup_printf(_("Remove %s"), item->name);
    Row *row = row_new(item->name, item->target);
    row_set_glyph(row, GLYPHS[launch_kind_of(item->target)]);
    gtk_widget_set_sensitive(add_button(row, list, "go-up-symbolic", up, index, MAX(index - 1, 0)),
                             index > 0);
    gtk_widget_set_sensitive(add_button(row, list, "go-down-symbolic", down, index, index + 1),
                             index + 1 < items->count);
    add_button(row, list, "user-trash-symbolic", remove, index, -1);
    return row->widget;
}

static void show_list(GtkWidget *list) {
    const Model *model = model_of(list);
    const LaunchList *items = &model->now->launch_list;
    const LaunchList *shown = g_object_get_data(G_OBJECT(list), SHOWN_KEY);
    /* The buttons know items by number, so a second click must wait for the first. */
    gtk_widget_set_can_target(list, !model_runs_command(model) && model_is_settled(model));
    if (shown && memcmp(shown, items, sizeof *items) == 0) {
        return;
    }
    g_object_set_data_full(G_OBJECT(list), SHOWN_KEY, g_memdup2(items, sizeof *items), g_free);
    list_clear(GTK_LIST_BOX(list));
    for (int i = 0; i < items->count; i++) {
        gtk_list_box_append(GTK_LIST_BOX(list), item_row_new(list, items, i));
    }
    if (items->count == 0) {
        gtk_list_box_append(GTK_LIST_BOX(list), row_new(_("Nothing yet"), NULL)->widget);
    }
}

static void add_application(GtkWidget *button, Model *model) {
    const char *id = application_chooser_id(gtk_widget_get_prev_sibling(button));
    if (id) {
        add(model, id);
    }
}

static void on_file_chosen(GtkFileChooser *chooser, int response, Model *model) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    if (file) {
        g_autofree char *target =
            g_file_is_native(file) ? g_file_get_path(file) : g_file_get_uri(file);
        add(model, target);
    }
}

/* The button keeps the chooser, as nothing else would. */
static void add_file(GtkWidget *button, Model *model) {
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(_("Add a File"), GTK_WINDOW(gtk_widget_get_root(button)),
                                    GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    g_object_set(chooser, "modal", true, NULL);
    g_object_set_data_full(G_OBJECT(button), CHOOSER_KEY, chooser, g_object_unref);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_file_chosen), model, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static GtkWidget *address_new(void) {
    return g_object_new(GTK_TYPE_ENTRY, "width-request", FIELD_WIDTH, "placeholder-text",
                        "https://", "input-purpose", GTK_INPUT_PURPOSE_URL, NULL);
}

static void add_link(GtkWidget *button, Model *model) {
    GtkEditable *field = GTK_EDITABLE(gtk_widget_get_prev_sibling(button));
    g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(field)));
    g_autofree char *link = g_strconcat(g_uri_peek_scheme(typed) ? "" : "https://", typed, NULL);
    if (*typed) {
        add(model, link);
        gtk_editable_set_text(field, "");
    }
}

void quick_launch_groups_add(AdwPreferencesPage *page, Model *model) {
    static const struct {
        const char *title;
        const char *glyph;
        GtkWidget *(*field_new)(void);
        const char *label;
        const char *name;
        void (*add)(GtkWidget *button, Model *model);
    } WAYS[] = {
        {N_("Application"), "launch", application_chooser_new, N_("Add"), N_("Add the Application"),
         add_application},
        {N_("File"), "file", NULL, N_("Choose…"), N_("Add a File"), add_file},
        {N_("Link"), "link", address_new, N_("Add"), N_("Add the Link"), add_link},
    };
    AdwPreferencesGroup *adding = group_add(page, _("Add"), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(WAYS); i++) {
        Row *row = row_new(_(WAYS[i].title), NULL);
        GtkWidget *field = WAYS[i].field_new ? WAYS[i].field_new() : NULL;
        GtkWidget *button = named_button_new(_(WAYS[i].label), _(WAYS[i].name));
        row_set_glyph(row, WAYS[i].glyph);
        if (field) {
            row_add(row, field);
            row_name(row, field);
        }
        if (field && GTK_IS_ENTRY(field)) {
            g_signal_connect_swapped(field, "activate", G_CALLBACK(gtk_widget_activate), button);
        }
        row_add(row, button);
        g_signal_connect(button, "clicked", G_CALLBACK(WAYS[i].add), model);
        adw_preferences_group_add(adding, row->widget);
    }
    GtkWidget *list = list_new(_("In the Ring"));
    model_follow(model, list, show_list);
    adw_preferences_group_add(
        group_add(page, _("In the Ring"),
                  _("Up to 20. Right-click a pet, then choose Everyday and Quick Launch.")),
        list);
}
