/* Where a message is written, and under it where the message will go. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

#define COMPOSER_KEY "perch-composer"
#define MAX_HEIGHT 180

struct Composer {
    Chat *chat;
    Tray *tray;
    GtkWidget *widget;
    GtkTextView *field;
    GtkTextBuffer *buffer;
    GtkWidget *hint;
    GtkWidget *send;
    GtkWidget *stop;
    GtkWidget *destination;
    GtkWidget *destination_icon;
    GtkFileChooserNative *chooser;
    bool is_composing; /* An input method has text that is not confirmed yet. */
};

static char *draft_of(const Composer *self) {
    char *text = NULL;
    g_object_get(self->buffer, "text", &text, NULL);
    return text;
}

bool composer_has_draft(const Composer *self) {
    g_autofree char *text = draft_of(self);
    return *g_strstrip(text) || !tray_is_empty(self->tray);
}

bool composer_is_reading(const Composer *self) {
    return tray_is_reading(self->tray);
}

static bool can_send(const Composer *self) {
    return reply_can_start(self->chat) && composer_has_draft(self) && !tray_is_reading(self->tray);
}

static void show_draft(const Composer *self) {
    gtk_widget_set_sensitive(self->send, can_send(self));
    gtk_widget_set_visible(self->hint, gtk_text_buffer_get_char_count(self->buffer) == 0 &&
                                           !self->is_composing);
}

void composer_focus(const Composer *self) {
    gtk_widget_grab_focus(GTK_WIDGET(self->field));
}

static void send_draft(Composer *self) {
    if (!can_send(self)) {
        return;
    }
    g_autofree char *text = draft_of(self);
    json_object *question = json_object_new_object();
    put_text(question, "text", g_strchomp(text));
    json_object_object_add(question, "attachments", tray_take(self->tray));
    gtk_text_buffer_set_text(self->buffer, "", 0);
    composer_focus(self);
    reply_start(self->chat, question);
}

static void stop_reply(Composer *self) {
    const Reply *reply = reply_in(self->chat, self->chat->id);
    errand_stop(reply ? reply->errand : NULL);
    composer_focus(self);
}

/* Before whatever has been typed since. */
static void take_back(Composer *self, json_object *question) {
    bool has_more = gtk_text_buffer_get_char_count(self->buffer) > 0;
    g_autofree char *text = g_strconcat(peek_text(question, "text"), has_more ? "\n" : "", NULL);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    gtk_text_buffer_insert(self->buffer, &start, text, -1);
    tray_put_back(self->tray, peek(question, "attachments"));
}

static void show(GtkWidget *widget) {
    Composer *self = g_object_get_data(G_OBJECT(widget), COMPOSER_KEY);
    Chat *chat = self->chat;
    while (chat->unsent->len > 0) {
        g_autoptr(json_object) question = g_ptr_array_steal_index(chat->unsent, 0);
        take_back(self, question);
    }
    ChatServer server = chat_destination(chat);
    g_autofree char *hint = g_strdup_printf(_("Message %s"), character_name(chat, chat->character));
    g_autofree char *where =
        *server.model ? g_strdup_printf(_("Goes to %s · %s"), server.destination, server.model)
                      : g_strdup_printf(server.is_local ? _("Goes to %s · its first model")
                                                        : _("Goes to %s · no model chosen"),
                                        server.destination);
    gtk_label_set_text(GTK_LABEL(self->hint), hint);
    note_set(self->destination, where);
    widget_name(gtk_widget_get_ancestor(self->destination, GTK_TYPE_BUTTON), where);
    gtk_image_set_from_icon_name(GTK_IMAGE(self->destination_icon),
                                 server.is_local ? "computer-symbolic" : "network-server-symbolic");
    gtk_widget_set_visible(self->send, !reply_is_running(chat));
    gtk_widget_set_visible(self->stop, reply_is_running(chat));
    gtk_widget_set_visible(widget, chat_is_on(chat));
    show_draft(self);
}

static gboolean on_key(GtkEventController *keys, guint key, guint code G_GNUC_UNUSED,
                       GdkModifierType modifiers, Composer *self) {
    bool is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;
    if (!is_enter || modifiers & GDK_SHIFT_MASK) {
        return false;
    }
    if (!gtk_text_view_im_context_filter_keypress(self->field,
                                                  gtk_event_controller_get_current_event(keys))) {
        send_draft(self);
    }
    return true;
}

static void on_preedit(Composer *self, const char *text) {
    self->is_composing = *text != '\0';
    show_draft(self);
}

static gboolean attach_value(Composer *self, const GValue *value) {
    if (!chat_is_on(self->chat)) {
        return false;
    }
    if (G_VALUE_HOLDS(value, GDK_TYPE_TEXTURE)) {
        tray_add_picture(self->tray, g_value_get_object(value));
    } else {
        tray_add_files(self->tray, g_value_get_boxed(value));
    }
    composer_focus(self);
    return true;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, void *data) {
    Composer *self = data;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (value) {
        attach_value(self, value);
    } else {
        chat_fail(self->chat, _("What is on the clipboard cannot be read."));
    }
}

/* A spreadsheet offers its cells as a picture too, so text comes before a picture. */
static void on_paste(GtkWidget *field, Composer *self) {
    GdkClipboard *clipboard = gtk_widget_get_clipboard(field);
    GdkContentFormats *formats = gdk_clipboard_get_formats(clipboard);
    bool has_files = gdk_content_formats_contain_gtype(formats, GDK_TYPE_FILE_LIST);
    bool is_picture = gdk_content_formats_contain_gtype(formats, GDK_TYPE_TEXTURE) &&
                      !gdk_content_formats_contain_gtype(formats, G_TYPE_STRING);
    if (has_files || is_picture) {
        g_signal_stop_emission_by_name(field, "paste-clipboard");
        gdk_clipboard_read_value_async(clipboard, has_files ? GDK_TYPE_FILE_LIST : GDK_TYPE_TEXTURE,
                                       G_PRIORITY_DEFAULT, NULL, on_pasted, self);
    }
}

void composer_accept_drops(Composer *self, GtkWidget *widget) {
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){GDK_TYPE_FILE_LIST, GDK_TYPE_TEXTURE}, 2);
    /* Or the field would take a file's address for text. */
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(target), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(attach_value), self);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    gtk_widget_add_css_class(widget, "drop-zone");
}

static void on_chosen(Composer *self, int response) {
    g_autoptr(GtkFileChooserNative) chooser = g_steal_pointer(&self->chooser);
    g_autoptr(GListModel) chosen = response == GTK_RESPONSE_ACCEPT
                                       ? gtk_file_chooser_get_files(GTK_FILE_CHOOSER(chooser))
                                       : NULL;
    g_autoslist(GFile) files = NULL;
    for (guint i = chosen ? g_list_model_get_n_items(chosen) : 0; i-- > 0;) {
        files = g_slist_prepend(files, g_list_model_get_item(chosen, i));
    }
    if (files) {
        tray_add_files(self->tray, files);
    }
    composer_focus(self);
}

void composer_choose_files(Composer *self) {
    if (self->chooser) {
        return;
    }
    self->chooser = gtk_file_chooser_native_new(
        _("Attach Files"), GTK_WINDOW(gtk_widget_get_root(self->widget)),
        GTK_FILE_CHOOSER_ACTION_OPEN, _("_Attach"), _("_Cancel"));
    g_object_set(self->chooser, "modal", true, "select-multiple", true, NULL);
    g_signal_connect_swapped(self->chooser, "response", G_CALLBACK(on_chosen), self);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->chooser));
}

static GtkWidget *field_new(Composer *self) {
    self->field = g_object_new(GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab",
                               false, "top-margin", 8, "bottom-margin", 8, NULL);
    self->buffer = gtk_text_view_get_buffer(self->field);
    self->hint = line_new("", "dim-label");
    g_object_set(self->hint, "can-target", false, "valign", GTK_ALIGN_START, "margin-top", 8, NULL);
    widget_name(self->field, _("Message"));
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_widget_add_controller(GTK_WIDGET(self->field), keys);
    g_signal_connect(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(self->field, "paste-clipboard", G_CALLBACK(on_paste), self);
    g_signal_connect_swapped(self->field, "preedit-changed", G_CALLBACK(on_preedit), self);
    g_signal_connect_swapped(self->buffer, "changed", G_CALLBACK(show_draft), self);
    /* A scroll bar would make it two lines high at the least. */
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->field, "hscrollbar-policy",
                     GTK_POLICY_EXTERNAL, "vscrollbar-policy", GTK_POLICY_EXTERNAL,
                     "propagate-natural-height", true, "max-content-height", MAX_HEIGHT, NULL);
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", scroller, "hexpand", true, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), self->hint);
    return overlay;
}

static GtkWidget *round_button_new(Composer *self, const char *icon, const char *name,
                                   const char *class, GCallback clicked) {
    GtkWidget *button = icon_button_new(icon, name);
    g_object_set(button, "valign", GTK_ALIGN_END, CLASSES("circular", class), NULL);
    g_signal_connect_swapped(button, "clicked", clicked, self);
    return button;
}

static GtkWidget *destination_new(Composer *self) {
    self->destination = note_new(NULL, NULL);
    self->destination_icon = g_object_new(GTK_TYPE_IMAGE, "pixel-size", 12, NULL);
    GtkWidget *line = box_of(strip_new(6), self->destination_icon, self->destination, NULL);
    return g_object_new(GTK_TYPE_BUTTON, "child", line, "halign", GTK_ALIGN_CENTER, "tooltip-text",
                        _("Chat Settings"), "action-name", "win.settings",
                        CLASSES("flat", "destination"), NULL);
}

GtkWidget *composer_widget(const Composer *self) {
    return self->widget;
}

Composer *composer_new(Chat *chat) {
    Composer *self = g_new0(Composer, 1);
    self->chat = chat;
    self->tray = tray_new(chat->model);
    self->send = round_button_new(self, "go-up-symbolic", _("Send"), "suggested-action",
                                  G_CALLBACK(send_draft));
    self->stop = round_button_new(self, "media-playback-stop-symbolic", _("Stop"), NULL,
                                  G_CALLBACK(stop_reply));
    GtkWidget *attach = round_button_new(self, "mail-attachment-symbolic", _("Attach Files"),
                                         "flat", G_CALLBACK(composer_choose_files));
    GtkWidget *line = box_of(strip_new(6), attach, field_new(self), self->send, self->stop, NULL);
    GtkWidget *card = box_of(column_new(0), tray_widget(self->tray), line, NULL);
    gtk_widget_add_css_class(card, "composer");
    self->widget = g_object_new(
        ADW_TYPE_CLAMP, "child", box_of(column_new(0), card, destination_new(self), NULL),
        "maximum-size", CHAT_COLUMN_WIDTH, "tightening-threshold", CHAT_COLUMN_WIDTH, NULL);
    g_object_set_data(G_OBJECT(self->widget), COMPOSER_KEY, self);
    model_follow(chat->model, self->widget, show);
    return self;
}
