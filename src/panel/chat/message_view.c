/* One message: the user's in a bubble, or the pet's beside its face. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "panel/chat/markdown_view.h"

#define MESSAGE_KEY "perch-message"
#define FACE_SIDE 40
#define PICTURE_SIDE 72
#define ERROR_BYTES 2000

typedef struct MessageView {
    json_object *message;
    GtkWidget *text;
    GtkWidget *fold; /* The user's has none of these three. */
    GtkWidget *reasoning;
    GtkWidget *waiting;
    GtkWidget *trouble;
    GtkWidget *error;
    GtkWidget *remedy;
    GtkWidget *footer;
    GtkWidget *retry;
    GtkWidget *caption;
} MessageView;

static bool is_users(json_object *message) {
    return g_str_equal(peek_text(message, "role"), "user");
}

static const char *text_of(void *view) {
    return peek_text(((MessageView *)view)->message, "text");
}

/* It is not laid out until it is asked for. */
static void show_reasoning(const MessageView *view) {
    const char *reasoning = peek_text(view->message, "reasoning");
    gtk_widget_set_visible(view->fold, *reasoning != '\0');
    if (gtk_expander_get_expanded(GTK_EXPANDER(view->fold))) {
        markdown_view_set(view->reasoning, reasoning);
    }
}

static const char *trouble_of(json_object *message, MessagePlace place) {
    if (is_users(message)) {
        return place == MESSAGE_LAST ? _("This message has no reply yet.") : "";
    }
    return place != MESSAGE_COMING && g_str_equal(peek_text(message, "state"), "unfinished")
               ? _("This reply is unfinished.")
               : peek_text(message, "error");
}

static void show_caption(const MessageView *view) {
    g_autofree char *when = when_of(view->message);
    bool is_stopped = g_str_equal(peek_text(view->message, "state"), "stopped");
    const char *parts[] = {is_stopped ? _("Stopped") : "", peek_text(view->message, "model"), when};
    g_autoptr(GString) caption = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_string_append_printf(caption, "%s%.256s", caption->len && *parts[i] ? " · " : "",
                               parts[i]);
    }
    note_set(view->caption, caption->str);
}

bool message_view_show(GtkWidget *widget, json_object *message, MessagePlace place) {
    MessageView *view = g_object_get_data(G_OBJECT(widget), MESSAGE_KEY);
    if (is_users(message) != is_users(view->message) ||
        peek_length(peek(message, "attachments")) !=
            peek_length(peek(view->message, "attachments"))) {
        return false;
    }
    g_autoptr(json_object) before G_GNUC_UNUSED = view->message;
    view->message = json_object_get(message);
    g_autofree char *trouble = g_strndup(trouble_of(message, place), ERROR_BYTES);
    markdown_view_set(view->text, text_of(view));
    note_set(view->error, trouble);
    show_caption(view);
    widget_set_class(view->trouble, "failed", *peek_text(message, "error"));
    gtk_widget_set_visible(view->trouble, *trouble != '\0');
    gtk_widget_set_visible(view->remedy, place == MESSAGE_LAST);
    gtk_widget_set_visible(view->footer, place != MESSAGE_COMING && (*text_of(view) || !*trouble));
    gtk_widget_set_visible(view->retry, place == MESSAGE_LAST && !*trouble);
    if (view->fold) {
        show_reasoning(view);
        gtk_widget_set_visible(view->waiting, place == MESSAGE_COMING && !*text_of(view));
    }
    return true;
}

static GtkWidget *trouble_new(MessageView *view) {
    view->error = note_new(NULL, NULL);
    g_object_set(view->error, "selectable", true, "hexpand", true, NULL);
    view->remedy = g_object_new(GTK_TYPE_BUTTON, "label", _("Retry"), "action-name", "win.retry",
                                "valign", GTK_ALIGN_CENTER, NULL);
    view->trouble = box_of(strip_new(10), gtk_image_new_from_icon_name("dialog-warning-symbolic"),
                           view->error, view->remedy, NULL);
    gtk_widget_add_css_class(view->trouble, "trouble");
    return view->trouble;
}

static GtkWidget *footer_new(MessageView *view) {
    view->retry = action_button_new("view-refresh-symbolic", _("Retry"), "win.retry");
    view->caption = line_new("", "caption");
    gtk_widget_add_css_class(view->retry, "small");
    gtk_widget_set_margin_start(view->caption, 4);
    view->footer = box_of(strip_new(0), copy_button_new(_("Copy Message"), text_of, view),
                          view->retry, view->caption, NULL);
    gtk_widget_add_css_class(view->footer, "footer");
    return view->footer;
}

static GtkWidget *users_new(MessageView *view) {
    GtkWidget *column = column_new(4);
    json_object *attachments = peek(view->message, "attachments");
    for (size_t i = 0; i < peek_length(attachments); i++) {
        GtkWidget *chip =
            attachment_chip_new(json_object_array_get_idx(attachments, i), PICTURE_SIDE);
        gtk_widget_set_halign(chip, GTK_ALIGN_END);
        gtk_box_append(GTK_BOX(column), chip);
    }
    view->text = markdown_view_new(true);
    gtk_widget_add_css_class(view->text, "bubble");
    /* A spacer, since GTK is slow to align text that wraps. */
    GtkWidget *spacer = g_object_new(ADW_TYPE_BIN, "hexpand", true, "width-request", 48, NULL);
    box_of(column, box_of(strip_new(0), spacer, wrapping_bin_new(view->text), NULL),
           footer_new(view), trouble_new(view), NULL);
    gtk_widget_set_halign(view->footer, GTK_ALIGN_END);
    return column;
}

static GtkWidget *pets_new(MessageView *view, Chat *chat) {
    view->text = markdown_view_new(false);
    view->reasoning = markdown_view_new(true);
    gtk_widget_add_css_class(view->reasoning, "quote");
    view->fold = g_object_new(GTK_TYPE_EXPANDER, "label", _("Reasoning"), "child", view->reasoning,
                              CLASSES("reasoning"), NULL);
    widget_name(view->fold, _("Reasoning"));
    g_signal_connect_swapped(view->fold, "notify::expanded", G_CALLBACK(show_reasoning), view);
    view->waiting = box_of(strip_new(8), g_object_new(GTK_TYPE_SPINNER, "spinning", true, NULL),
                           line_new(_("Thinking…"), "dim-label"), NULL);
    GtkWidget *column = box_of(column_new(6), view->fold, view->waiting, view->text,
                               trouble_new(view), footer_new(view), NULL);
    g_object_set(column, "hexpand", true, "margin-top", 12, NULL);
    return box_of(strip_new(10), face_new(chat, FACE_SIDE, false), wrapping_bin_new(column), NULL);
}

static void view_free(void *view) {
    json_object_put(((MessageView *)view)->message);
    g_free(view);
}

GtkWidget *message_view_new(Chat *chat, json_object *message) {
    MessageView *view = g_new0(MessageView, 1);
    view->message = json_object_get(message);
    GtkWidget *widget = is_users(message) ? users_new(view) : pets_new(view, chat);
    gtk_widget_add_css_class(widget, "message");
    g_object_set_data_full(G_OBJECT(widget), MESSAGE_KEY, view, view_free);
    return widget;
}
