/* The open conversation. Only a run of its messages has widgets, so its length costs nothing. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"

#define TRANSCRIPT_KEY "perch-transcript"
#define PAGE_MESSAGES 16
#define PAGE_BYTES 16000
#define END_SLACK 8
#define UNANCHORED (-1)

typedef struct Transcript {
    Chat *chat;
    GtkAdjustment *scroll;
    GtkWidget *viewport;
    GtkWidget *column;
    GtkWidget *earlier;
    GtkWidget *later;
    GtkWidget *to_end;
    int opening;
    GPtrArray *views;
    int first; /* The index of the first one's message. */
    int end;   /* After the last. G_MAXINT takes in all that come. */
    /* The distance from the bottom that is kept as the content grows. 0 follows the end. */
    double anchor;
    double last_value;
    guint anchor_source;
} Transcript;

static Transcript *transcript_of(void *widget) {
    return g_object_get_data(widget, TRANSCRIPT_KEY);
}

static int message_count(const Transcript *self) {
    return (int)peek_length(chat_messages(self->chat));
}

/* How many messages make a page, from `from` in `direction`. */
static int page_from(const Transcript *self, int from, int direction) {
    size_t bytes = 0;
    int count = 0;
    for (int i = from; i >= 0 && i < message_count(self) && count < PAGE_MESSAGES &&
                       (bytes < PAGE_BYTES || count < 2);
         i += direction, count++) {
        bytes += strlen(peek_text(json_object_array_get_idx(chat_messages(self->chat), i), "text"));
    }
    return count;
}

static double bottom_of(GtkAdjustment *scroll) {
    return gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll);
}

static void show_way_to_end(const Transcript *self) {
    bool is_away = bottom_of(self->scroll) - gtk_adjustment_get_value(self->scroll) > END_SLACK;
    gtk_widget_set_visible(self->to_end, self->end != G_MAXINT || (is_away && self->anchor != 0));
}

static gboolean keep_anchor(void *data) {
    Transcript *self = data;
    if (self->anchor >= 0) {
        gtk_adjustment_set_value(self->scroll, bottom_of(self->scroll) - self->anchor);
    }
    self->anchor = self->anchor == 0 ? 0 : UNANCHORED;
    self->anchor_source = 0;
    show_way_to_end(self);
    return G_SOURCE_REMOVE;
}

/* It comes in mid-layout, when a new value would not be drawn. */
static void on_resized(Transcript *self) {
    if (!self->anchor_source) {
        self->anchor_source = g_idle_add_full(G_PRIORITY_HIGH, keep_anchor, self, NULL);
    }
}

static void on_scrolled(Transcript *self) {
    double value = gtk_adjustment_get_value(self->scroll);
    if (bottom_of(self->scroll) - value <= 1 && self->end == G_MAXINT) {
        self->anchor = 0;
    } else if (value < self->last_value && self->anchor == 0) {
        self->anchor = UNANCHORED;
    }
    self->last_value = value;
    on_resized(self);
}

static void keep_views(Transcript *self, int count) {
    while ((int)self->views->len > MAX(count, 0)) {
        gtk_box_remove(GTK_BOX(self->column),
                       g_ptr_array_steal_index(self->views, self->views->len - 1));
    }
}

static void add_view(Transcript *self, int index) {
    GtkWidget *view =
        message_view_new(self->chat, json_object_array_get_idx(chat_messages(self->chat), index));
    guint place = index - self->first;
    gtk_widget_insert_after(view, self->column,
                            place ? self->views->pdata[place - 1] : self->earlier);
    g_ptr_array_insert(self->views, (int)place, view);
}

static void show_messages(Transcript *self) {
    int count = message_count(self);
    self->end = self->end >= count ? G_MAXINT : self->end;
    keep_views(self, MIN(self->end, count) - self->first);
    for (int i = self->first; i < MIN(self->end, count); i++) {
        json_object *message = json_object_array_get_idx(chat_messages(self->chat), i);
        MessagePlace last = reply_is_running(self->chat) ? MESSAGE_COMING : MESSAGE_LAST;
        MessagePlace place = i == count - 1 ? last : MESSAGE_EARLIER;
        guint at = i - self->first;
        if (at == self->views->len || !message_view_show(self->views->pdata[at], message, place)) {
            keep_views(self, (int)at);
            add_view(self, i);
            message_view_show(self->views->pdata[at], message, place);
        }
        widget_set_class(self->views->pdata[at], "match", i == self->chat->match);
    }
    gtk_widget_set_visible(self->earlier, self->first > 0);
    gtk_widget_set_visible(self->later, self->end != G_MAXINT);
    show_way_to_end(self);
}

static void go_to(Transcript *self, int match) {
    int count = message_count(self);
    bool is_at_end = match < 0 || match >= count;
    int first = is_at_end ? count - page_from(self, count - 1, -1) : match;
    /* Sending moves the run on by two, and the rest need not be made again. */
    while (self->first < first && self->views->len > 0) {
        gtk_box_remove(GTK_BOX(self->column), g_ptr_array_steal_index(self->views, 0));
        self->first++;
    }
    keep_views(self, self->first == first ? G_MAXINT : 0);
    self->first = first;
    self->end = is_at_end ? G_MAXINT : match + page_from(self, match, 1);
    if (!is_at_end) {
        gtk_adjustment_set_value(self->scroll, 0);
    }
    self->anchor = is_at_end ? 0 : UNANCHORED;
    on_resized(self);
}

static void show(GtkWidget *widget) {
    Transcript *self = transcript_of(widget);
    const Chat *chat = self->chat;
    if (chat->is_opening) {
        keep_views(self, 0);
        gtk_widget_set_visible(self->earlier, false);
        gtk_widget_set_visible(self->later, false);
        return;
    }
    if (self->opening != chat->openings || self->views->len == 0 ||
        self->first >= message_count(self)) {
        self->opening = chat->openings;
        go_to(self, chat->match);
    }
    show_messages(self);
}

static void show_earlier(Transcript *self) {
    int count = self->views->len > 0 ? page_from(self, self->first - 1, -1) : 0;
    if (count > 0) {
        self->anchor = bottom_of(self->scroll) - gtk_adjustment_get_value(self->scroll);
        while (count-- > 0) {
            add_view(self, --self->first);
        }
        show_messages(self);
    }
}

static void show_later(Transcript *self) {
    if (self->end != G_MAXINT) {
        self->end += page_from(self, self->end, 1);
        show_messages(self);
    }
}

static void on_overshot(Transcript *self, GtkPositionType edge) {
    if (self->anchor_source || self->anchor > 0) {
        return;
    }
    if (edge == GTK_POS_TOP) {
        show_earlier(self);
    } else {
        show_later(self);
    }
}

static void go_to_end(Transcript *self) {
    go_to(self, -1);
    show_messages(self);
}

void transcript_turn_page(GtkWidget *widget, int direction) {
    Transcript *self = transcript_of(widget);
    double before = gtk_adjustment_get_value(self->scroll);
    gtk_adjustment_set_value(self->scroll,
                             before + direction * gtk_adjustment_get_page_increment(self->scroll));
    if (gtk_adjustment_get_value(self->scroll) == before) {
        on_overshot(self, direction < 0 ? GTK_POS_TOP : GTK_POS_BOTTOM);
    }
}

/* For Tab, but not for a click in a text that is taller than the window. */
static void on_realize(Transcript *self) {
    g_object_bind_property(gtk_widget_get_root(self->viewport), "focus-visible", self->viewport,
                           "scroll-to-focus", G_BINDING_SYNC_CREATE);
}

static GtkWidget *page_button_new(Transcript *self, const char *label, GCallback clicked) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "halign", GTK_ALIGN_CENTER,
                                     "focus-on-click", false, CLASSES("flat"), NULL);
    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}

static void transcript_free(void *data) {
    Transcript *self = data;
    g_signal_handlers_disconnect_by_data(self->scroll, self);
    g_object_unref(self->scroll);
    g_clear_handle_id(&self->anchor_source, g_source_remove);
    g_ptr_array_unref(self->views);
    g_free(self);
}

GtkWidget *transcript_new(Chat *chat) {
    Transcript *self = g_new(Transcript, 1);
    *self = (Transcript){chat, .views = g_ptr_array_new(), .end = G_MAXINT};
    self->earlier = page_button_new(self, _("Show Earlier Messages"), G_CALLBACK(show_earlier));
    self->later = page_button_new(self, _("Show Later Messages"), G_CALLBACK(show_later));
    self->column = box_of(column_new(0), self->earlier, self->later, NULL);
    gtk_widget_add_css_class(self->column, "transcript");
    GtkWidget *clamp =
        g_object_new(ADW_TYPE_CLAMP, "child", self->column, "maximum-size", CHAT_COLUMN_WIDTH,
                     "tightening-threshold", CHAT_COLUMN_WIDTH, NULL);
    self->viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", clamp, NULL);
    GtkScrolledWindow *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->viewport,
                                               "hscrollbar-policy", GTK_POLICY_EXTERNAL, NULL);
    self->scroll = g_object_ref(gtk_scrolled_window_get_vadjustment(scroller));
    self->to_end = icon_button_new("go-down-symbolic", _("Go to the End"));
    g_object_set(self->to_end, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_END, "visible", false,
                 "focus-on-click", false, CLASSES("osd", "circular", "to-end"), NULL);
    GtkWidget *widget = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(widget), self->to_end);
    g_signal_connect_swapped(self->to_end, "clicked", G_CALLBACK(go_to_end), self);
    g_signal_connect_swapped(self->scroll, "changed", G_CALLBACK(on_resized), self);
    g_signal_connect_swapped(self->scroll, "value-changed", G_CALLBACK(on_scrolled), self);
    g_signal_connect_swapped(scroller, "edge-overshot", G_CALLBACK(on_overshot), self);
    g_signal_connect_swapped(widget, "realize", G_CALLBACK(on_realize), self);
    g_object_set_data_full(G_OBJECT(widget), TRANSCRIPT_KEY, self, transcript_free);
    model_follow(chat->model, widget, show);
    return widget;
}
