/* The character's conversations, or those that match the search. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/chat/markdown.h"

#define SIDEBAR_KEY "perch-sidebar"
#define ITEM_KEY "perch-item"
#define CHARACTER_KEY "perch-character"
#define EXCERPT_ROOM 1000
#define ROWS_AT_A_TIME 50

typedef struct Sidebar {
    Chat *chat;
    void (*chosen)(void *data);
    void *data;
    GtkWidget *chooser;
    GtkWidget *chosen_name;
    GtkListBox *characters;
    char *listed_characters;
    GtkWidget *search;
    GtkListBox *list;
    GtkWidget *nothing;
    json_object *listed;
    size_t room;
} Sidebar;

static Sidebar *sidebar_of(void *widget) {
    return g_object_get_data(widget, SIDEBAR_KEY);
}

static void put_item(void *item) {
    json_object_put(item);
}

/* Without its marks, unless they may be what was searched for. */
static GtkWidget *excerpt_new(json_object *item) {
    const char *excerpt = peek(item, "problem") ? _("Cannot be read") : peek_text(item, "excerpt");
    bool is_cut = false;
    g_autoptr(GPtrArray) blocks =
        markdown_parse(excerpt, peek(item, "match") != NULL, EXCERPT_ROOM, &is_cut);
    const Block *first = blocks->len > 0 ? blocks->pdata[0] : NULL;
    return line_new(first && first->text->len > 0 ? first->text->str : excerpt, "aside");
}

static GtkWidget *row_content_new(json_object *item) {
    const char *problem = peek_text(item, "problem");
    g_autofree char *when = when_of(item);
    GtkWidget *title = line_new(peek_text(item, "title"), "row-title");
    GtkWidget *top = box_of(strip_new(6), title, NULL);
    gtk_widget_set_hexpand(title, true);
    if (*problem || json_object_get_boolean(peek(item, "pinned"))) {
        GtkWidget *icon = g_object_new(
            GTK_TYPE_IMAGE, "icon-name", *problem ? "dialog-warning-symbolic" : "view-pin-symbolic",
            "pixel-size", 12, CLASSES(*problem ? "warning" : "accent"), NULL);
        widget_name(icon, *problem ? problem : _("Pinned"));
        box_of(top, icon, NULL);
    }
    box_of(top, g_object_new(GTK_TYPE_LABEL, "label", when, CLASSES("aside", "numeric"), NULL),
           NULL);
    return box_of(column_new(2), top, excerpt_new(item), NULL);
}

/* Rows are refilled in place, so that the focus and the scroll position stay. */
static void fill_list(Sidebar *self) {
    int count = (int)MIN(peek_length(self->listed), self->room);
    for (GtkListBoxRow *row = NULL; (row = gtk_list_box_get_row_at_index(self->list, count));) {
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    }
    for (int i = 0; i < count; i++) {
        json_object *item = json_object_array_get_idx(self->listed, i);
        GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, i);
        if (!row) {
            row = GTK_LIST_BOX_ROW(gtk_list_box_row_new());
            gtk_list_box_append(self->list, GTK_WIDGET(row));
        }
        if (!json_object_equal(item, g_object_get_data(G_OBJECT(row), ITEM_KEY))) {
            g_autofree char *title = g_utf8_make_valid(peek_text(item, "title"), -1);
            g_object_set_data_full(G_OBJECT(row), ITEM_KEY, json_object_get(item), put_item);
            gtk_list_box_row_set_child(row, row_content_new(item));
            widget_name(row, title);
        }
    }
}

static void mark_open_row(const Sidebar *self) {
    GtkListBoxRow *row = NULL;
    for (int i = 0; (row = gtk_list_box_get_row_at_index(self->list, i)); i++) {
        json_object *item = g_object_get_data(G_OBJECT(row), ITEM_KEY);
        widget_set_class(row, "open", !g_strcmp0(peek_text(item, "id"), self->chat->id));
    }
}

static void add_character(GPtrArray *ids, const char *id) {
    if (id && !g_ptr_array_find_with_equal_func(ids, id, g_str_equal, NULL)) {
        g_ptr_array_add(ids, (void *)id);
    }
}

static void show_characters(Sidebar *self) {
    const Chat *chat = self->chat;
    const GPtrArray *wardrobe = chat->model->wardrobe;
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    g_autoptr(GString) all = g_string_new(NULL);
    add_character(ids, PACK_BIRD);
    for (guint i = 0; wardrobe && i < wardrobe->len; i++) {
        add_character(ids, ((const Outfit *)wardrobe->pdata[i])->id);
    }
    add_character(ids, chat->character);
    for (guint i = 0; i < ids->len; i++) {
        g_string_append_printf(all, "%s %s\n", (char *)ids->pdata[i],
                               character_name(chat, ids->pdata[i]));
    }
    gtk_label_set_text(GTK_LABEL(self->chosen_name), character_name(chat, chat->character));
    gtk_widget_set_visible(self->chooser, ids->len > 1);
    if (!g_strcmp0(all->str, self->listed_characters)) {
        return;
    }
    g_free(self->listed_characters);
    self->listed_characters = g_strdup(all->str);
    list_clear(self->characters);
    for (guint i = 0; i < ids->len; i++) {
        GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child",
                                      line_new(character_name(chat, ids->pdata[i]), NULL), NULL);
        g_object_set_data_full(G_OBJECT(row), CHARACTER_KEY, g_strdup(ids->pdata[i]), g_free);
        gtk_list_box_append(self->characters, row);
    }
}

static void show(GtkWidget *widget) {
    Sidebar *self = sidebar_of(widget);
    const Chat *chat = self->chat;
    if (self->listed != chat->list) {
        json_object_put(self->listed);
        self->listed = json_object_get(chat->list);
        fill_list(self);
        const char *nothing = chat->query && *chat->query ? _("No Results") : _("No Conversations");
        note_set(self->nothing, chat->list && !peek_length(chat->list) ? nothing : NULL);
    }
    mark_open_row(self);
    show_characters(self);
}

static void open_row(Sidebar *self, GtkListBoxRow *row) {
    g_autoptr(json_object) item = json_object_get(g_object_get_data(G_OBJECT(row), ITEM_KEY));
    chat_open(self->chat, self->chat->character, peek_text(item, "id"),
              peek(item, "match") ? peek_int(item, "match") : -1);
    self->chosen(self->data);
}

static void open_first(Sidebar *self) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, 0);
    if (row) {
        open_row(self, row);
    }
}

static void on_character(Sidebar *self, GObject *row) {
    g_autofree char *character = g_strdup(g_object_get_data(row, CHARACTER_KEY));
    gtk_menu_button_popdown(GTK_MENU_BUTTON(self->chooser));
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    chat_open(self->chat, character, NULL, -1);
}

static void on_search(Sidebar *self) {
    chat_search(self->chat, gtk_editable_get_text(GTK_EDITABLE(self->search)));
}

static void on_edge(Sidebar *self, GtkPositionType edge) {
    if (edge == GTK_POS_BOTTOM && self->room < peek_length(self->listed)) {
        self->room += ROWS_AT_A_TIME;
        fill_list(self);
        mark_open_row(self);
    }
}

void chat_sidebar_search(GtkWidget *widget) {
    gtk_widget_grab_focus(sidebar_of(widget)->search);
}

bool chat_sidebar_end_search(GtkWidget *widget) {
    GtkWidget *search = sidebar_of(widget)->search;
    bool searches =
        *gtk_editable_get_text(GTK_EDITABLE(search)) || gtk_widget_get_focus_child(search);
    gtk_editable_set_text(GTK_EDITABLE(search), "");
    return searches;
}

static void on_search_stopped(Sidebar *self) {
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    self->chosen(self->data);
}

static GtkWidget *chooser_new(Sidebar *self) {
    self->characters = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    CLASSES("navigation-sidebar"), NULL);
    self->chosen_name = line_new("", "heading");
    gtk_widget_set_hexpand(self->chosen_name, true);
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", self->characters, "hscrollbar-policy", GTK_POLICY_NEVER,
        "propagate-natural-height", true, "max-content-height", 360, "width-request", 220, NULL);
    self->chooser =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child",
                     box_of(strip_new(8), face_new(self->chat, 28, false), self->chosen_name, NULL),
                     "always-show-arrow", true, "tooltip-text", _("Choose a Character"), "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", scroller, "has-arrow", false,
                                  CLASSES("menu"), NULL),
                     CLASSES("flat", "inset"), NULL);
    widget_name(gtk_widget_get_first_child(self->chooser), _("Choose a Character"));
    g_signal_connect_swapped(self->characters, "row-activated", G_CALLBACK(on_character), self);
    return self->chooser;
}

static GtkWidget *search_new(Sidebar *self) {
    self->search = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search"), NULL);
    gtk_widget_add_css_class(self->search, "inset");
    widget_name(self->search, _("Search conversations"));
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(on_search), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(open_first), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(on_search_stopped), self);
    return self->search;
}

static GtkWidget *conversations_new(Sidebar *self) {
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                              CLASSES("navigation-sidebar", "conversations"), NULL);
    self->nothing = note_new(NULL, "dim-label");
    g_object_set(self->nothing, "xalign", 0.5F, "margin-top", 32, NULL);
    widget_name(self->list, _("Conversations"));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand",
                                       true, "hscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(open_row), self);
    g_signal_connect_swapped(scroller, "edge-reached", G_CALLBACK(on_edge), self);
    return box_of(column_new(0), self->nothing, scroller, NULL);
}

static void sidebar_free(void *data) {
    Sidebar *self = data;
    g_free(self->listed_characters);
    json_object_put(self->listed);
    g_free(self);
}

GtkWidget *chat_sidebar_new(Chat *chat, AdwLeaflet *leaflet, void (*chosen)(void *data),
                            void *data) {
    Sidebar *self = g_new(Sidebar, 1);
    *self = (Sidebar){chat, chosen, data, .room = ROWS_AT_A_TIME};
    AdwHeaderBar *header = g_object_new(ADW_TYPE_HEADER_BAR, "title-widget",
                                        adw_window_title_new(_("Conversations"), NULL), NULL);
    adw_header_bar_pack_start(
        header, action_button_new("list-add-symbolic", _("New Conversation"), "win.new"));
    g_object_bind_property(leaflet, "folded", header, "show-end-title-buttons",
                           G_BINDING_SYNC_CREATE);
    GtkWidget *widget = box_of(column_new(0), GTK_WIDGET(header), chooser_new(self),
                               search_new(self), conversations_new(self), NULL);
    g_object_set(widget, "width-request", 260, "hexpand", false, NULL);
    g_object_set_data_full(G_OBJECT(widget), SIDEBAR_KEY, self, sidebar_free);
    model_follow(chat->model, widget, show);
    return widget;
}
