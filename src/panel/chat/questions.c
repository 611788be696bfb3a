#include "panel/chat/parts.h"

#include <glib/gi18n.h>

#include "chat/conversation.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "panel/toolkit.h"

#define OPENING_KEY "perch-opening"
#define FILE_NAME_BYTES 200

/* A second start can turn the window to another conversation while a dialog is up. */
static void tie(void *dialog, const Chat *chat) {
    g_object_set_data_full(dialog, OPENING_KEY, conversation_path(chat->character, chat->id),
                           g_free);
}

static void change(void *dialog, Chat *chat, ChangeKind kind, const char *text) {
    g_autofree char *path = chat->id ? conversation_path(chat->character, chat->id) : NULL;
    if (!g_strcmp0(path, g_object_get_data(dialog, OPENING_KEY))) {
        chat_change(chat, kind, text);
    } else {
        chat_fail(chat, _("Another conversation was opened meanwhile, so nothing was done."));
    }
}

static void on_titled(AdwMessageDialog *dialog, const char *response G_GNUC_UNUSED, Chat *chat) {
    change(dialog, chat, CHANGE_RENAME,
           gtk_editable_get_text(GTK_EDITABLE(adw_message_dialog_get_extra_child(dialog))));
}

void ask_for_title(GtkWindow *window, Chat *chat) {
    AdwMessageDialog *dialog =
        question_new(window, _("Rename Conversation"), NULL, _("_Rename"), ADW_RESPONSE_SUGGESTED);
    g_autofree char *title = g_utf8_make_valid(peek_text(chat->conversation, "title"), -1);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", title, "activates-default", true,
                                    "max-length", CONVERSATION_MAX_TITLE_CHARACTERS, NULL);
    widget_name(entry, _("Title"));
    adw_message_dialog_set_extra_child(dialog, entry);
    tie(dialog, chat);
    g_signal_connect(dialog, "response::yes", G_CALLBACK(on_titled), chat);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

static void on_place_chosen(GtkFileChooser *chooser, int response, Chat *chat) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    g_autofree char *name = file ? g_file_get_parse_name(file) : NULL;
    if (name) {
        change(chooser, chat, CHANGE_EXPORT, name);
    }
    g_object_unref(chooser);
}

void ask_where_to_export(GtkWindow *window, Chat *chat) {
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        _("Export as Markdown"), window, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), _("_Cancel"));
    char title[FILE_NAME_BYTES];
    text_fit(title, sizeof title, peek_text(chat->conversation, "title"));
    g_autofree char *name =
        g_strconcat(*title ? g_strdelimit(title, "/", '-') : chat->id, ".md", NULL);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), true);
    tie(chooser, chat);
    g_signal_connect(chooser, "response", G_CALLBACK(on_place_chosen), chat);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static void on_delete(AdwMessageDialog *dialog, const char *response G_GNUC_UNUSED, Chat *chat) {
    change(dialog, chat, CHANGE_DELETE, NULL);
}

void ask_to_delete(GtkWindow *window, Chat *chat) {
    char title[FILE_NAME_BYTES];
    text_fit(title, sizeof title,
             chat->conversation ? peek_text(chat->conversation, "title") : chat->id);
    g_autofree char *body =
        g_strdup_printf(_("“%s” and its attachments will be gone for good."), title);
    AdwMessageDialog *dialog = question_new(window, _("Delete Conversation?"), body, _("_Delete"),
                                            ADW_RESPONSE_DESTRUCTIVE);
    tie(dialog, chat);
    g_signal_connect(dialog, "response::yes", G_CALLBACK(on_delete), chat);
    gtk_window_present(GTK_WINDOW(dialog));
}

void ask_to_discard(GtkWindow *window, GCallback discard, void *data) {
    AdwMessageDialog *dialog =
        question_new(window, _("Discard Your Message?"), _("It has not been sent."), _("_Discard"),
                     ADW_RESPONSE_DESTRUCTIVE);
    g_signal_connect_swapped(dialog, "response::yes", discard, data);
    gtk_window_present(GTK_WINDOW(dialog));
}
