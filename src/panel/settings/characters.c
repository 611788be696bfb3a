/* The characters that are installed: wearing one, removing one, and its fringe. */
#include "panel/settings/characters.h"

#include <glib/gi18n.h>

#include "ipc/text.h"
#include "panel/preview.h"
#include "panel/settings/pages.h"
#include "panel/toolkit.h"

#define ID_KEY "perch-id"
#define NAME_KEY "perch-name"
#define ENTRY_KEY "perch-entry"
#define CHARACTER_KEY "pet.character"
#define PORTRAIT_SIDE 48
#define FACT_BYTES 240

typedef struct Entry {
    AdwBin *portrait;
    int drawn; /* What the portrait is of. */
    GtkWidget *wear;
    GtkWidget *remove;
    GtkWidget *fringe;
    GtkSwitch *unblend;
} Entry;

static const char *id_of(void *object) {
    return g_object_get_data(object, ID_KEY);
}

static void keep_text(void *object, const char *key, const char *text) {
    g_object_set_data_full(object, key, g_strdup(text), g_free);
}

GtkWidget *portrait_new(const Outfit *outfit, Look look, int side) {
    if (!outfit) {
        return preview_new(look, side * 7 / 8, side + 2, side);
    }
    GtkWidget *image =
        g_object_new(GTK_TYPE_IMAGE, "width-request", side + 2, "height-request", side, "valign",
                     GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    if (outfit->portrait) {
        g_object_set(image, "paintable", outfit->portrait, "pixel-size", side, "width-request",
                     side, "margin-start", 1, "margin-end", 1, "overflow", GTK_OVERFLOW_HIDDEN,
                     CLASSES("portrait"), NULL);
    } else {
        g_object_set(image, "icon-name", "dialog-warning-symbolic", "pixel-size", MAX(side / 2, 16),
                     CLASSES("warning"), NULL);
    }
    return image;
}

/* It stays sensitive while it is worn, or pressing it would lose the focus. */
static void show_wear(GtkWidget *button) {
    const Model *model = model_of(button);
    const char *id = id_of(button);
    const Outfit *outfit = wardrobe_find(model->wardrobe, id);
    const char *name = outfit ? outfit->name : g_object_get_data(G_OBJECT(button), NAME_KEY);
    bool is_worn = g_str_equal(model_pet(model)->character, id);
    g_autofree char *spoken = g_strdup_printf(is_worn ? _("Wearing %s") : _("Wear %s"), name);
    gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                       is_worn ? _("Wearing") : C_("a character", "Wear"));
    widget_name(button, spoken);
    widget_set_class(button, "worn", is_worn);
    gtk_widget_set_visible(button, g_str_equal(id, PACK_BIRD) || (outfit && outfit->pack));
}

static void wear(GtkWidget *button) {
    model_set(model_of(button), setting_find(CHARACTER_KEY), id_of(button));
}

GtkWidget *wear_button_new(Model *model, const char *id, const char *name) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", gtk_label_new(NULL), "hexpand", true,
                                     "width-request", 96, CLASSES("text-button"), NULL);
    keep_text(button, ID_KEY, id);
    keep_text(button, NAME_KEY, name);
    g_signal_connect(button, "clicked", G_CALLBACK(wear), NULL);
    model_follow(model, button, show_wear);
    return button;
}

static void on_removal_confirmed(GObject *dialog, const char *response G_GNUC_UNUSED,
                                 Model *model) {
    model_run(model, (const char *[]){"pack", "remove", "--", id_of(dialog), NULL});
}

static void ask_to_remove(GtkWidget *widget) {
    g_autofree char *heading =
        g_strdup_printf(_("Remove %s?"), gtk_label_get_text(GTK_LABEL(row_of(widget)->title)));
    AdwMessageDialog *dialog = question_new(
        GTK_WINDOW(gtk_widget_get_root(widget)), heading,
        _("Perch’s copy is deleted, and pets that wear it become birds again. The files that you "
          "imported it from stay."),
        _("_Remove"), ADW_RESPONSE_DESTRUCTIVE);
    keep_text(dialog, ID_KEY, id_of(widget));
    g_signal_connect_object(dialog, "response::yes", G_CALLBACK(on_removal_confirmed),
                            model_of(widget), 0);
    gtk_window_present(GTK_WINDOW(dialog));
}

static Entry *entry_of(void *widget) {
    return g_object_get_data(widget, ENTRY_KEY);
}

static void on_unblend_flipped(GtkWidget *widget) {
    const char *state = gtk_switch_get_active(entry_of(widget)->unblend) ? "on" : "off";
    if (!model_of(widget)->is_showing) {
        model_run(model_of(widget),
                  (const char *[]){"pack", "unblend", "--", id_of(widget), state, NULL});
    }
}

char *character_facts(const Outfit *outfit) {
    const Pack *pack = outfit->pack;
    const char *const facts[][2] = {{_("Format"), pack ? pack->format : ""},
                                    {_("Author"), pack ? pack->author : ""},
                                    {_("Licence"), pack ? pack->licence : ""}};
    GString *text = g_string_new(g_ascii_strcasecmp(outfit->id, outfit->name) ? outfit->id : "");
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
        char fact[FACT_BYTES];
        text_fit(fact, sizeof fact, facts[i][1]);
        if (*fact) {
            g_string_append(text, text->len ? " · " : "");
            g_string_append_printf(text, _("%s: %s"), facts[i][0], fact);
        }
    }
    return g_string_free(text, false);
}

static void show_outfit(GtkWidget *widget, const Outfit *outfit) {
    const Model *model = model_of(widget);
    const Entry *entry = entry_of(widget);
    Row *row = row_of(widget);
    g_autofree char *facts = character_facts(outfit);
    g_autofree char *problem =
        outfit->problem ? g_strdup_printf(_("Damaged: %s"), outfit->problem) : NULL;
    g_autofree char *remove = g_strdup_printf(_("Remove %s…"), outfit->name);
    g_autofree char *unblend = g_strdup_printf(_("Clean the Fringe of %s"), outfit->name);
    note_set(row->title, outfit->name);
    note_set(row->description, facts);
    row_remark(row, problem, "error");
    widget_name(widget, outfit->name);
    widget_name(entry->remove, remove);
    widget_name(entry->unblend, unblend);
    gtk_widget_set_visible(entry->fringe, outfit->has_fringe);
    if (!model_runs_command(model) && !model->is_reading_wardrobe) {
        gtk_switch_set_active(entry->unblend, outfit->unblends);
    }
}

static void show_entry(GtkWidget *widget) {
    const Model *model = model_of(widget);
    const Outfit *outfit = wardrobe_find(model->wardrobe, id_of(widget));
    Entry *entry = entry_of(widget);
    Look look = (Look)model_pet(model)->look;
    int drawn = outfit ? outfit_serial(outfit) : (int)look;
    gtk_widget_set_visible(widget, outfit || g_str_equal(id_of(widget), PACK_BIRD));
    if (outfit) {
        show_outfit(widget, outfit);
    }
    if (drawn != entry->drawn) {
        entry->drawn = drawn;
        adw_bin_set_child(entry->portrait, portrait_new(outfit, look, PORTRAIT_SIDE));
    }
}

static GtkWidget *fringe_new(Entry *entry) {
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-top", 8, "margin-start",
                                   PORTRAIT_SIDE + 14, "visible", false, NULL);
    const char *text = _("Clean the fringe that its old background left");
    GtkWidget *note = note_new(text, "caption");
    gtk_widget_set_hexpand(note, true);
    entry->unblend = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(entry->unblend),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
    gtk_box_append(GTK_BOX(line), note);
    gtk_box_append(GTK_BOX(line), GTK_WIDGET(entry->unblend));
    return line;
}

GtkWidget *character_row_new(Model *model, const char *id) {
    Row *row = row_new(_("Bird"), _("Perch’s own, which grows and wears accessories."));
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){g_object_new(ADW_TYPE_BIN, "valign", GTK_ALIGN_CENTER, NULL), -1,
                     wear_button_new(model, id, _("Bird")),
                     icon_button_new("user-trash-symbolic", _("Remove…"))};
    entry->fringe = fringe_new(entry);
    keep_text(row->widget, ID_KEY, id);
    g_object_set_data_full(G_OBJECT(row->widget), ENTRY_KEY, entry, g_free);
    gtk_box_prepend(GTK_BOX(row->header), GTK_WIDGET(entry->portrait));
    row_add(row, entry->remove);
    row_add(row, entry->wear);
    gtk_widget_set_visible(entry->remove, !g_str_equal(id, PACK_BIRD));
    gtk_box_append(GTK_BOX(row->body), entry->fringe);
    model_follow(model, row->widget, show_entry);
    g_signal_connect_swapped(entry->remove, "clicked", G_CALLBACK(ask_to_remove), row->widget);
    g_signal_connect_swapped(entry->unblend, "notify::active", G_CALLBACK(on_unblend_flipped),
                             row->widget);
    return row->widget;
}

/* Rows that stay are left alone, and so keep the focus. The first is the bird's. */
static void show_list(GtkWidget *widget) {
    Model *model = model_of(widget);
    GtkListBox *list = GTK_LIST_BOX(widget);
    int count = model->wardrobe ? (int)model->wardrobe->len : 0;
    for (int i = 0; i <= count; i++) {
        const Outfit *outfit = i < count ? model->wardrobe->pdata[i] : NULL;
        GtkListBoxRow *row = NULL;
        while ((row = gtk_list_box_get_row_at_index(list, i + 1)) &&
               !(outfit && wardrobe_find(model->wardrobe, id_of(row)))) {
            gtk_list_box_remove(list, GTK_WIDGET(row));
        }
        if (outfit && !(row && g_str_equal(id_of(row), outfit->id))) {
            gtk_list_box_insert(list, character_row_new(model, outfit->id), i + 1);
        }
    }
}

static void show_emptiness(GtkWidget *note) {
    const GPtrArray *wardrobe = model_of(note)->wardrobe;
    gtk_widget_set_visible(note, wardrobe && wardrobe->len == 0);
}

void characters_groups_add(AdwPreferencesPage *page, Model *model) {
    import_groups_add(page, model);
    AdwPreferencesGroup *group = group_add(page, _("Installed"), NULL);
    GtkWidget *list = list_new(_("Installed"));
    GtkWidget *empty = note_new(_("It’s just the bird so far. Bring in a character, and it will "
                                  "walk on your windows and watch your agents too."),
                                "dim-label");
    g_object_set(empty, "xalign", 0.5F, "justify", GTK_JUSTIFY_CENTER, "margin-top", 18,
                 "margin-start", 36, "margin-end", 36, NULL);
    gtk_list_box_append(GTK_LIST_BOX(list), character_row_new(model, PACK_BIRD));
    model_follow(model, list, show_list);
    model_follow(model, empty, show_emptiness);
    adw_preferences_group_add(group, list);
    adw_preferences_group_add(group, empty);
    finds_group_add(page, model);
}
