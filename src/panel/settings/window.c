/* The settings window: a list of pages, and beside it the one page that is built. */
#include "panel/modes.h"

#include <glib/gi18n.h>

#include "panel/settings/importing.h"
#include "panel/settings/pages.h"
#include "panel/toolkit.h"
#include "store/activation.h"

#define WINDOW_KEY "perch-settings"

static const char STYLE[] =
    ".row-body { padding: 8px 12px; }"
    ".tag { font-size: 0.72em; padding: 1px 7px; border-radius: 99px;"
    "       color: alpha(currentColor, 0.75); background: alpha(currentColor, 0.1); }"
    ".tag.own { color: @accent_color; background: alpha(@accent_bg_color, 0.13); }"
    "button.look { padding: 2px; border-radius: 12px; }"
    "button.look:checked { background: alpha(@accent_bg_color, 0.15);"
    "                      box-shadow: inset 0 0 0 2px @accent_bg_color; }"
    "button.whole-row { min-height: 38px; border-radius: 12px; }"
    "button.worn { color: @accent_color; background: alpha(@accent_bg_color, 0.13); }"
    ".portrait { border-radius: 22%; background: alpha(currentColor, 0.08); }"
    "row scale { padding-top: 6px; padding-bottom: 6px; }"
    ".pet-card { background-image: linear-gradient(to bottom right,"
    "                                alpha(@accent_bg_color, 0.16), transparent 70%); }"
    ".pet-card trough { min-width: 60px; }"
    ".tallies { padding: 8px 0; border-top: 1px solid @card_shade_color; }"
    "textview.lines { padding: 8px 10px; border-radius: 8px;"
    "                 background: alpha(currentColor, 0.07); }"
    "textview.lines > text { background: none; }"
    "textview.lines:focus-within { outline: 2px solid alpha(@accent_color, 0.5);"
    "                              outline-offset: -2px; }"
    ".banner { padding: 8px 12px; }"
    ".banner.pending { background: alpha(@accent_bg_color, 0.2); }"
    ".banner.faulty { background: alpha(@warning_bg_color, 0.25); }"
    ".banner.failed { background: alpha(@error_bg_color, 0.22); }"
    /* With every module on, the last page is still in sight. */
    ".navigation-sidebar > row { min-height: 34px; }";

typedef struct SettingsWindow {
    GtkWindow *window;
    Model *model;
    AdwLeaflet *leaflet;
    GtkWidget *sidebar;
    GtkWidget *search_button;
    GtkListBox *list;
    GtkWidget *content;
    GtkWidget *title;
    GtkWidget *chooser;
    GtkSearchBar *search_bar;
    GtkWidget *search_entry;
    AdwBin *holder;

    SettingPage page;
    char *built; /* What the holder's child is for. */
    gboolean desktop_animates;
    bool is_closing;
    bool awaits_import;
} SettingsWindow;

static SettingsWindow *self_of(void *window) {
    return g_object_get_data(window, WINDOW_KEY);
}

/* Builds the page, or the results, unless that is what it has. */
static void show_content(SettingsWindow *self) {
    const Snapshot *now = self->model->now;
    g_autofree char *query = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->search_entry)));
    bool searches = *g_strstrip(query) != '\0';
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_string_printf(wanted, "%d %s ", self->page, query);
    for (const ModuleInfo *module = MODULES; module->id; module++) {
        /* The Modules page has no rows of theirs, and would lose its focus. */
        bool counts = searches || self->page != PAGE_MODULES;
        g_string_append_c(wanted, counts && snapshot_allows(now, module->id) ? '+' : '-');
    }
    if (g_strcmp0(wanted->str, self->built) == 0) {
        return;
    }
    g_free(self->built);
    self->built = g_strdup(wanted->str);
    adw_window_title_set_title(ADW_WINDOW_TITLE(self->title),
                               searches ? _("Search") : _(PAGES[self->page].title));
    gtk_widget_set_visible(self->chooser, searches || page_is_for_a_pet(self->page));
    adw_bin_set_child(self->holder, searches ? search_results_new(self->model, query)
                                             : page_new(self->model, self->page));
}

static void select_page(SettingsWindow *self, SettingPage page) {
    self->page = snapshot_allows(self->model->now, PAGES[page].module) ? page : PAGE_MODULES;
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, (int)self->page));
    show_content(self);
}

static void open_page(SettingsWindow *self, SettingPage page) {
    self->page = page;
    gtk_search_bar_set_search_mode(self->search_bar, false);
    select_page(self, page);
    adw_leaflet_set_visible_child(self->leaflet, self->content);
    if (!adw_leaflet_get_folded(self->leaflet)) {
        gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->list)));
    }
}

static void on_row_activated(SettingsWindow *self, GtkListBoxRow *row) {
    open_page(self, (SettingPage)gtk_list_box_row_get_index(row));
}

static void on_row_selected(SettingsWindow *self, GtkListBoxRow *row) {
    if (row && gtk_list_box_row_get_index(row) != (int)self->page) {
        self->page = (SettingPage)gtk_list_box_row_get_index(row);
        gtk_search_bar_set_search_mode(self->search_bar, false);
        show_content(self);
    }
}

static void on_show_page(GSimpleAction *action, GVariant *page, void *user_data) {
    (void)action;
    SettingsWindow *self = user_data;
    open_page(self, (SettingPage)CLAMP(g_variant_get_int32(page), 0, PAGE_COUNT - 1));
    gtk_widget_child_focus(GTK_WIDGET(self->holder), GTK_DIR_TAB_FORWARD);
}

static void on_search_toggled(SettingsWindow *self) {
    if (gtk_search_bar_get_search_mode(self->search_bar)) {
        adw_leaflet_set_visible_child(self->leaflet, self->content);
        gtk_widget_grab_focus(self->search_entry);
    }
}

/* Or GTK would pass the focus down the list as that is folded away, and so open another page. */
static void on_folded(SettingsWindow *self) {
    if (adw_leaflet_get_folded(self->leaflet) &&
        adw_leaflet_get_visible_child(self->leaflet) == self->content &&
        gtk_widget_get_focus_child(self->sidebar)) {
        gtk_widget_child_focus(self->content, GTK_DIR_TAB_FORWARD);
    }
}

static void go_back(SettingsWindow *self) {
    gtk_search_bar_set_search_mode(self->search_bar, false);
    adw_leaflet_set_visible_child(self->leaflet, self->sidebar);
}

static gboolean start_search(GtkWidget *window, GVariant *arguments, void *self) {
    (void)window;
    (void)arguments;
    gtk_search_bar_set_search_mode(((SettingsWindow *)self)->search_bar, true);
    on_search_toggled(self);
    return true;
}

/* Otherwise Escape goes on to close the window. */
static gboolean end_search(GtkWidget *window, GVariant *arguments, void *self) {
    (void)window;
    (void)arguments;
    GtkSearchBar *bar = ((SettingsWindow *)self)->search_bar;
    bool searches = gtk_search_bar_get_search_mode(bar);
    gtk_search_bar_set_search_mode(bar, false);
    return searches;
}

/* The list is one stop for Tab, which would otherwise open each page on its way through. */
static gboolean leave_for_page(GtkWidget *list, GVariant *arguments, void *user_data) {
    (void)list;
    (void)arguments;
    const SettingsWindow *self = user_data;
    return !adw_leaflet_get_folded(self->leaflet) &&
           gtk_widget_child_focus(self->content, GTK_DIR_TAB_FORWARD);
}

static gboolean leave_for_search(GtkWidget *list, GVariant *arguments, void *self) {
    (void)list;
    (void)arguments;
    return gtk_widget_grab_focus(((SettingsWindow *)self)->search_button);
}

static GtkWidget *page_list_new(SettingsWindow *self) {
    self->list = g_object_new(GTK_TYPE_LIST_BOX, CLASSES("navigation-sidebar"), NULL);
    widget_name(self->list, _("Pages"));
    for (SettingPage page = 0; page < PAGE_COUNT; page++) {
        GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
        gtk_box_append(GTK_BOX(line), glyph_new(PAGES[page].icon, 22));
        gtk_box_append(GTK_BOX(line), gtk_label_new(_(PAGES[page].title)));
        GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, NULL);
        widget_name(row, _(PAGES[page].title));
        gtk_list_box_append(self->list, row);
    }
    shortcut_add(self->list, GTK_PHASE_BUBBLE, "Tab",
                 gtk_callback_action_new(leave_for_page, self, NULL));
    shortcut_add(self->list, GTK_PHASE_BUBBLE, "<Shift>Tab",
                 gtk_callback_action_new(leave_for_search, self, NULL));
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
    g_signal_connect_swapped(self->list, "row-selected", G_CALLBACK(on_row_selected), self);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", true,
                        "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void bind_to_fold(SettingsWindow *self, void *widget, const char *property) {
    g_object_bind_property(self->leaflet, "folded", widget, property, G_BINDING_SYNC_CREATE);
}

static GtkWidget *sidebar_new(SettingsWindow *self) {
    GtkWidget *search = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "edit-find-symbolic",
                                     "tooltip-text", _("Search"), NULL);
    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "title-widget",
                                        adw_window_title_new(_("Settings"), NULL), NULL);
    GtkWidget *sidebar = column_new(0);
    self->search_button = search;
    widget_name(search, _("Search"));
    g_object_bind_property(search, "active", self->search_bar, "search-mode-enabled",
                           G_BINDING_BIDIRECTIONAL);
    adw_header_bar_pack_start(header, search);
    bind_to_fold(self, header, "show-end-title-buttons");
    g_object_set(sidebar, "width-request", 200, "hexpand", false, NULL);
    gtk_box_append(GTK_BOX(sidebar), GTK_WIDGET(header));
    gtk_box_append(GTK_BOX(sidebar), page_list_new(self));
    return sidebar;
}

static GtkWidget *search_bar_new(SettingsWindow *self) {
    self->search_entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                                      _("Search settings"), "hexpand", true, NULL);
    GtkWidget *clamp =
        g_object_new(ADW_TYPE_CLAMP, "child", self->search_entry, "hexpand", true, NULL);
    self->search_bar = g_object_new(GTK_TYPE_SEARCH_BAR, "child", clamp, NULL);
    widget_name(self->search_entry, _("Search settings"));
    gtk_search_bar_connect_entry(self->search_bar, GTK_EDITABLE(self->search_entry));
    gtk_search_bar_set_key_capture_widget(self->search_bar, GTK_WIDGET(self->leaflet));
    g_signal_connect_swapped(self->search_entry, "changed", G_CALLBACK(show_content), self);
    g_signal_connect_swapped(self->search_bar, "notify::search-mode-enabled",
                             G_CALLBACK(on_search_toggled), self);
    return GTK_WIDGET(self->search_bar);
}

static GtkWidget *content_new(SettingsWindow *self) {
    GtkWidget *back = icon_button_new("go-previous-symbolic", _("Back"));
    GtkWidget *content = column_new(0);
    self->title = adw_window_title_new("", NULL);
    self->chooser = chooser_new(self->model);
    self->holder = g_object_new(ADW_TYPE_BIN, "vexpand", true, NULL);
    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "title-widget", self->title, NULL);
    adw_header_bar_pack_start(header, back);
    adw_header_bar_pack_start(header, self->chooser);
    bind_to_fold(self, back, "visible");
    bind_to_fold(self, header, "show-start-title-buttons");
    g_signal_connect_swapped(back, "clicked", G_CALLBACK(go_back), self);
    g_object_set(content, "width-request", 360, "hexpand", true, NULL);
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(header));
    gtk_box_append(GTK_BOX(content), search_bar_new(self));
    gtk_box_append(GTK_BOX(content), banners_new(self->model));
    gtk_box_append(GTK_BOX(content), GTK_WIDGET(self->holder));
    return content;
}

/* Before the pages hear of a change, since they ask the toolkit. */
static void follow_motion(GtkWidget *window) {
    const SettingsWindow *self = self_of(window);
    MotionChoice motion = (MotionChoice)self->model->now->global.reduce_motion;
    gboolean animates = motion == MOTION_AS_SYSTEM ? self->desktop_animates : motion == MOTION_FULL;
    gboolean before = false;
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &before, NULL);
    if (animates != before) {
        g_object_set(gtk_settings_get_default(), "gtk-enable-animations", animates, NULL);
    }
}

static bool is_busy(const Model *model) {
    return !model_is_settled(model) || model->import.watch;
}

static void follow_model(GtkWidget *window) {
    SettingsWindow *self = self_of(window);
    if (self->is_closing && !is_busy(self->model)) {
        bool is_import_lost = self->awaits_import && import_has_failed(self->model);
        self->is_closing = false;
        if (is_import_lost) {
            open_page(self, PAGE_CHARACTERS);
        }
        if (self->model->failure || is_import_lost) {
            gtk_window_present(self->window);
        } else {
            gtk_window_destroy(self->window);
        }
        return;
    }
    follow_motion(window);
    for (SettingPage page = 0; page < PAGE_COUNT; page++) {
        gtk_widget_set_visible(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)page)),
                               snapshot_allows(self->model->now, PAGES[page].module));
    }
    select_page(self, self->page);
}

/* A change or an import is seen through. If it fails, the window comes back to say so. */
static gboolean waits_for_saves(SettingsWindow *self) {
    /* A number that has been typed counts once it loses the focus. */
    gtk_window_set_focus(self->window, NULL);
    self->is_closing = is_busy(self->model);
    self->awaits_import = self->model->import.watch != NULL;
    if (self->is_closing) {
        g_clear_pointer(&self->model->failure, g_free);
        gtk_widget_set_visible(GTK_WIDGET(self->window), false);
    }
    return self->is_closing;
}

static gboolean on_drop(SettingsWindow *self, const GValue *value) {
    g_autoptr(GListStore) files = g_list_store_new(G_TYPE_FILE);
    g_autoptr(GSList) dropped = gdk_file_list_get_files(g_value_get_boxed(value));
    for (const GSList *each = dropped; each; each = each->next) {
        g_list_store_append(files, each->data);
    }
    open_page(self, PAGE_CHARACTERS);
    import_start_files(self->model, G_LIST_MODEL(files));
    return true;
}

static void accept_drops(SettingsWindow *self) {
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->leaflet), GTK_EVENT_CONTROLLER(target));
    gtk_widget_add_css_class(GTK_WIDGET(self->leaflet), "drop-zone");
}

/* The desktop may have asked about a hotkey meanwhile, or a pack's own files have changed. */
static void on_focus_changed(Model *model, GParamSpec *property G_GNUC_UNUSED, GtkWindow *window) {
    model_reload_soon(model);
    if (gtk_window_is_active(window)) {
        model_reread_wardrobe(model);
    }
}

static void on_destroy(SettingsWindow *self) {
    g_signal_handlers_disconnect_by_func(self->model, follow_model, self->window);
    g_signal_handlers_disconnect_by_data(self->list, self);
    g_signal_handlers_disconnect_by_data(self->search_entry, self);
}

static void settings_window_free(void *self) {
    g_free(((SettingsWindow *)self)->built);
    g_free(self);
}

static int slot_in(char **arguments) {
    guint64 slot = 0;
    return arguments[0] && arguments[1] &&
                   g_ascii_string_to_unsigned(arguments[1], 10, 0, CONFIG_LAST_SLOT, &slot, NULL)
               ? (int)slot
               : -1;
}

void settings_window_go(GtkWindow *window, char **arguments) {
    SettingsWindow *self = self_of(window);
    self->is_closing = false;
    if (slot_in(arguments) >= 0) {
        model_choose(self->model, slot_in(arguments));
    }
    for (SettingPage page = 0; arguments[0] && page < PAGE_COUNT; page++) {
        if (g_str_equal(arguments[0], PAGE_NAMES[page])) {
            open_page(self, page);
        }
    }
}

GtkWindow *settings_window_new(GError **error) {
    (void)error;
    g_autoptr(Model) model = model_new();
    style_add(STYLE);
    SettingsWindow *self = g_new0(SettingsWindow, 1);
    self->model = model;
    self->leaflet = g_object_new(ADW_TYPE_LEAFLET, "can-navigate-back", true, NULL);
    self->content = content_new(self);
    self->sidebar = sidebar_new(self);
    adw_leaflet_append(self->leaflet, self->sidebar);
    adw_leaflet_page_set_navigatable(
        adw_leaflet_append(self->leaflet, gtk_separator_new(GTK_ORIENTATION_VERTICAL)), false);
    adw_leaflet_append(self->leaflet, self->content);
    g_signal_connect_swapped(self->leaflet, "notify::folded", G_CALLBACK(on_folded), self);
    self->window =
        g_object_new(ADW_TYPE_WINDOW, "title", _("Perch Settings"), "content", self->leaflet,
                     "default-width", 880, "default-height", 740, "height-request", 294, NULL);
    g_object_set_data_full(G_OBJECT(self->window), WINDOW_KEY, self, settings_window_free);
    g_object_get(gtk_settings_get_default(), "gtk-enable-animations", &self->desktop_animates,
                 NULL);

    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions),
                                    &(GActionEntry){"show", on_show_page, "i"}, 1, self);
    gtk_widget_insert_action_group(GTK_WIDGET(self->window), "win", G_ACTION_GROUP(actions));
    shortcut_add(self->window, GTK_PHASE_BUBBLE, "<Control>f",
                 gtk_callback_action_new(start_search, self, NULL));
    shortcut_add(self->window, GTK_PHASE_BUBBLE, "<Control>w|<Control>q",
                 gtk_named_action_new("window.close"));
    shortcut_add(self->leaflet, GTK_PHASE_BUBBLE, "Escape",
                 gtk_callback_action_new(end_search, self, NULL));
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(waits_for_saves), self);
    g_signal_connect_swapped(self->window, "unrealize", G_CALLBACK(on_destroy), self);
    accept_drops(self);
    g_signal_connect_object(self->window, "notify::is-active", G_CALLBACK(on_focus_changed), model,
                            G_CONNECT_SWAPPED);
    model_follow(model, self->window, follow_model);
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->list)));
    return self->window;
}
