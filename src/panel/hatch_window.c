/* A look, a name and agents to connect. Confirming applies them, and then hatches the egg. */
#include "panel/modes.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/agent_list.h"
#include "panel/command.h"
#include "panel/preview.h"
#include "panel/settings/setting_row.h"
#include "panel/toolkit.h"
#include "store/config.h"

#define FORM_WIDTH 420
/* Of a screen's height: for the header, the button and the desktop's own bars. */
#define KEPT_HEIGHT 220
#define MARGIN 24

static const char STYLE[] = "button.look { padding: 3px; border-radius: 14px; }"
                            "button.look:checked { background: alpha(@accent_bg_color, 0.15);"
                            "                      box-shadow: inset 0 0 0 2px @accent_bg_color; }"
                            "row.error label.subtitle { opacity: 1; }";

typedef struct HatchWindow {
    GtkWindow *window;
    GtkWidget *form;
    GtkWidget *preview;
    GtkWidget *looks[LOOK_COUNT];
    GtkWidget *name;
    GtkWidget *name_problem;
    AgentList *agents;
    GtkWidget *problem;
    GtkWidget *button;

    PetSettings chosen;
    Watch *watch;
    bool is_applying;
} HatchWindow;

static GtkWidget *problem_label_new(float alignment) {
    return g_object_new(GTK_TYPE_LABEL, "wrap", true, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                        "max-width-chars", 30, "xalign", alignment, "visible", false,
                        "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, CLASSES("error", "caption"),
                        NULL);
}

/* Applying: look, name, agents, egg. A failure stops it, with the form as it was. */

static void set_applying(HatchWindow *self, bool is_applying) {
    self->is_applying = is_applying;
    /* An entry that is disabled with the focus in it never hears that it has lost it. */
    gtk_window_set_focus(self->window, NULL);
    gtk_widget_set_sensitive(self->form, !is_applying);
    gtk_widget_set_sensitive(self->button, !is_applying);
    gtk_button_set_label(GTK_BUTTON(self->button), is_applying ? _("Hatching…") : _("_Hatch"));
}

static bool stops_at(HatchWindow *self, const char *failure) {
    note_set(self->problem, failure);
    if (failure) {
        set_applying(self, false);
        gtk_widget_grab_focus(self->button);
    }
    return failure != NULL;
}

static void on_hatched(const char *failure, void *user_data) {
    HatchWindow *self = user_data;
    if (!stops_at(self, failure)) {
        gtk_window_destroy(self->window);
    }
}

/* Hatching comes last, since connecting restarts the pet and would cut it short. */
static void on_agents_connected(bool are_all_connected, void *user_data) {
    HatchWindow *self = user_data;
    if (are_all_connected) {
        command_run((const char *[]){"hatch", NULL}, on_hatched, self);
    } else {
        stops_at(self, _("An agent was not connected. Try again, or switch it off."));
        agent_list_focus_failure(self->agents);
    }
}

static void on_name_saved(const char *failure, void *user_data) {
    HatchWindow *self = user_data;
    if (!stops_at(self, failure)) {
        agent_list_connect(self->agents, on_agents_connected, self);
    }
}

static void on_look_saved(const char *failure, void *user_data) {
    HatchWindow *self = user_data;
    if (!stops_at(self, failure)) {
        command_run((const char *[]){"config", "set", "--", "pet.name", self->chosen.name, NULL},
                    on_name_saved, self);
    }
}

static void confirm(HatchWindow *self) {
    if (gtk_widget_get_sensitive(self->button)) {
        set_applying(self, true);
        command_run(
            (const char *[]){"config", "set", "pet.look", LOOK_NAMES[self->chosen.look], NULL},
            on_look_saved, self);
    }
}

/* The form. */

static void on_name_changed(HatchWindow *self) {
    const Setting *setting = setting_find("pet.name");
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->name))));
    g_autofree char *range = setting_describe_range(setting);
    g_autofree char *rule = g_strdup_printf(_("A name is %s."), range);
    bool is_valid = setting_parse(setting, name, &self->chosen);
    note_set(self->name_problem, is_valid ? NULL : rule);
    widget_set_class(self->name, "error", !is_valid);
    gtk_widget_set_sensitive(self->button, is_valid);
}

static void on_look_toggled(HatchWindow *self) {
    for (Look look = 0; look < LOOK_COUNT; look++) {
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->looks[look]))) {
            self->chosen.look = (int)look;
            preview_set_look(self->preview, look);
        }
    }
}

static gboolean on_enter(GtkWidget *widget, GVariant *arguments, void *self) {
    (void)widget;
    (void)arguments;
    confirm(self);
    return true;
}

/* Before a button or a row takes it. Not for the name, where an input method may need Enter. */
static GtkWidget *confirming_on_enter(HatchWindow *self, GtkWidget *widget) {
    shortcut_add(widget, GTK_PHASE_CAPTURE, "Return|KP_Enter",
                 gtk_callback_action_new(on_enter, self, NULL));
    return widget;
}

static GtkWidget *looks_new(HatchWindow *self) {
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);
    for (Look look = 0; look < LOOK_COUNT; look++) {
        const char *title = setting_label(setting_find("pet.look"), (int)look);
        GtkWidget *button = self->looks[look] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", preview_new(look, 38, 48, 46),
                         "tooltip-text", title, "group", look > 0 ? self->looks[0] : NULL, "active",
                         (int)look == self->chosen.look, CLASSES("flat", "look"), NULL);
        widget_name(button, title);
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_look_toggled), self);
        gtk_box_append(GTK_BOX(row), button);
    }
    return row;
}

static GtkWidget *name_new(HatchWindow *self) {
    GtkWidget *group = adw_preferences_group_new();
    self->name =
        g_object_new(ADW_TYPE_ENTRY_ROW, "title", _("Name"), "text", self->chosen.name, NULL);
    self->name_problem = problem_label_new(0);
    g_object_set(self->name_problem, "margin-top", 6, "margin-start", 12, NULL);
    g_signal_connect_swapped(self->name, "changed", G_CALLBACK(on_name_changed), self);
    g_signal_connect_swapped(self->name, "entry-activated", G_CALLBACK(confirm), self);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), self->name);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), self->name_problem);
    return group;
}

static GtkBox *inset_column_new(int spacing, int top, int bottom) {
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", spacing,
                        "margin-top", top, "margin-bottom", bottom, "margin-start", MARGIN,
                        "margin-end", MARGIN, NULL);
}

static GtkWidget *form_new(HatchWindow *self) {
    GtkBox *form = inset_column_new(18, 0, 6);
    self->form = GTK_WIDGET(form);
    self->preview = preview_new((Look)self->chosen.look, 124, 220, 164);
    self->agents = agent_list_new();
    gtk_box_append(form, self->preview);
    gtk_box_append(form, confirming_on_enter(self, looks_new(self)));
    gtk_box_append(form, name_new(self));
    gtk_box_append(form, confirming_on_enter(self, agent_list_widget(self->agents)));
    return self->form;
}

/* It scrolls only on a screen that is too low for it. */
static GtkWidget *scroller_new(GtkWidget *form) {
    GListModel *monitors = gdk_display_get_monitors(gdk_display_get_default());
    int lowest = G_MAXINT;
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle bounds;
        gdk_monitor_get_geometry(monitor, &bounds);
        lowest = MIN(lowest, bounds.height);
    }
    /* The clamp has wrapped text measured at the width that it will get. */
    GtkWidget *clamp = g_object_new(ADW_TYPE_CLAMP, "child", form, "maximum-size", FORM_WIDTH,
                                    "tightening-threshold", FORM_WIDTH, NULL);
    GtkWidget *viewport =
        g_object_new(GTK_TYPE_VIEWPORT, "child", clamp, "scroll-to-focus", true, NULL);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                        GTK_POLICY_NEVER, "width-request", FORM_WIDTH, "propagate-natural-height",
                        true, "max-content-height", MAX(lowest - KEPT_HEIGHT, KEPT_HEIGHT),
                        "vexpand", true, NULL);
}

static GtkWidget *footer_new(HatchWindow *self) {
    GtkBox *footer = inset_column_new(12, 12, MARGIN);
    self->problem = problem_label_new(0.5F);
    self->button = g_object_new(GTK_TYPE_BUTTON, "label", _("_Hatch"), "use-underline", true,
                                "halign", GTK_ALIGN_CENTER, "width-request", 180, NULL);
    gtk_widget_add_css_class(self->button, "pill");
    gtk_widget_add_css_class(self->button, "suggested-action");
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(confirm), self);
    gtk_box_append(footer, self->problem);
    gtk_box_append(footer, self->button);
    return GTK_WIDGET(footer);
}

/* The window. */

static void on_status(json_object *status, void *user_data) {
    HatchWindow *self = user_data;
    if (status && g_str_equal(peek_text(peek(status, "growth"), "stage"), "egg")) {
        bool animates = !json_object_get_boolean(peek(status, "reduced_motion"));
        g_object_set(gtk_settings_get_default(), "gtk-enable-animations", animates, NULL);
        preview_set_lively(self->preview, animates);
    } else {
        gtk_window_close(self->window);
    }
}

/* What has been confirmed is seen through, which takes a moment. */
static gboolean refuses_to_close(HatchWindow *self) {
    return self->is_applying;
}

static void hatch_window_free(void *self) {
    watch_stop(((HatchWindow *)self)->watch);
    g_free(self);
}

GtkWindow *hatch_window_new(GError **error) {
    HatchWindow *self = g_new0(HatchWindow, 1);
    self->watch = watch_start(on_status, self, error);
    if (!self->watch) {
        g_free(self);
        return NULL;
    }
    PetFile file;
    config_load_pet(0, &file, NULL);
    self->chosen = file.settings;
    style_add(STYLE);

    GtkWidget *content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *header = adw_header_bar_new();
    gtk_widget_add_css_class(header, "flat");
    gtk_box_append(GTK_BOX(content), header);
    gtk_box_append(GTK_BOX(content), scroller_new(form_new(self)));
    gtk_box_append(GTK_BOX(content), footer_new(self));
    self->window = g_object_new(ADW_TYPE_WINDOW, "title", _("Hatch Your Pet"), "content", content,
                                "resizable", false, NULL);
    g_object_set_data_full(G_OBJECT(self->window), "perch-hatch", self, hatch_window_free);
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(refuses_to_close), self);
    gtk_widget_grab_focus(self->name);
    gtk_editable_select_region(GTK_EDITABLE(self->name), 0, -1);
    return self->window;
}
