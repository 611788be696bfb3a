/* The server's key. It goes from its field down a socket to perch-talk, and is never read back. */
#include "panel/settings/inquiry.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

#define KEY_ROW_KEY "perch-key-row"
#define ENTRY_WIDTH 200

typedef struct KeyRow {
    ServerView *view;
    Row *row;
    GtkWidget *save;
    GtkWidget *remove;
    Inquiry *status;
    char *subject; /* The origin and the variable that the row is about. */
} KeyRow;

/* The caller frees it. */
static char *describe(const ChatServer *server, const char *source) {
    if (*server->key_variable) {
        return g_strdup_printf(g_str_equal(source, "variable")
                                   ? _("The key comes from the variable %s.")
                                   : _("The variable %s is not set where Perch was started."),
                               server->key_variable);
    }
    if (g_str_equal(source, "keyring")) {
        return g_strdup(_("A key is saved in your keyring, for this server alone."));
    }
    return g_strdup(server->needs_key
                        ? _("No key is saved. Paste one from your account with this provider.")
                        : _("No key is saved. Most servers of your own need none."));
}

static void on_status(Inquiry *inquiry, json_object *result) {
    KeyRow *self = inquiry->data;
    ChatServer server = server_view_now(self->view);
    const char *source = peek_text(result, "source");
    g_autofree char *description = describe(&server, source);
    bool is_moot = !*server.origin || !(server.needs_key || *server.key_variable);
    note_set(self->row->description, result || is_moot ? description : NULL);
    gtk_widget_set_visible(self->remove, g_str_equal(source, "keyring"));
    /* To have no keyring is no fault where no key is needed. */
    if (is_moot) {
        row_remark(self->row, NULL, NULL);
    }
}

static void on_changed(Inquiry *inquiry, json_object *result) {
    KeyRow *self = inquiry->data;
    if (result) {
        gtk_editable_set_text(GTK_EDITABLE(self->view->key_entry), "");
        inquiry_want(self->status);
    }
}

static bool has_text(const KeyRow *self) {
    return *gtk_editable_get_text(GTK_EDITABLE(self->view->key_entry)) != '\0';
}

static void on_typed(KeyRow *self) {
    gtk_widget_set_sensitive(self->save, has_text(self));
    widget_set_class(self->save, "suggested-action", has_text(self));
}

static void save(KeyRow *self) {
    if (has_text(self)) {
        inquiry_want(self->view->key_saving);
    }
}

static void follow(GtkWidget *widget) {
    KeyRow *self = g_object_get_data(G_OBJECT(widget), KEY_ROW_KEY);
    ChatServer server = server_view_now(self->view);
    g_autofree char *before = self->subject;
    self->subject =
        g_strdup_printf("%d\n%s\n%s", server.provider, server.address, server.key_variable);
    if (g_strcmp0(before, self->subject) == 0) {
        return;
    }
    /* What was typed for one server is not for the next. */
    gtk_editable_set_text(GTK_EDITABLE(self->view->key_entry), "");
    gtk_widget_set_visible(self->row->controls, !*server.key_variable);
    /* At a row with nothing to focus, Tab would leave the whole group. */
    gtk_widget_set_focusable(widget, *server.key_variable != '\0');
    inquiry_want(self->status);
}

static void key_row_free(void *self) {
    g_free(((KeyRow *)self)->subject);
    g_free(self);
}

static Inquiry *add_inquiry(KeyRow *self, const char *action,
                            void (*answered)(Inquiry *inquiry, json_object *result)) {
    return inquiry_add(
        (Inquiry){self->view, self->row, action, answered, self, .is_of_the_key = true});
}

GtkWidget *key_row_new(ServerView *view) {
    Row *row = row_new(_("API Key"), NULL);
    KeyRow *self = g_new(KeyRow, 1);
    *self = (KeyRow){view, row, gtk_button_new_with_label(_("Save")),
                     icon_button_new("user-trash-symbolic", _("Remove the Key"))};
    view->key_entry = g_object_new(GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", true, "hexpand", true,
                                   "width-request", ENTRY_WIDTH, NULL);
    view->key_saving = add_inquiry(self, "key_set", on_changed);
    self->status = add_inquiry(self, "key_status", on_status);
    row_name(row, view->key_entry);
    row_add(row, view->key_entry);
    row_add(row, self->save);
    row_add(row, self->remove);
    gtk_widget_set_visible(self->remove, false);
    on_typed(self);
    g_signal_connect_swapped(view->key_entry, "changed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(view->key_entry, "activate", G_CALLBACK(save), self);
    g_signal_connect_swapped(self->save, "clicked", G_CALLBACK(save), self);
    g_signal_connect_swapped(self->remove, "clicked", G_CALLBACK(inquiry_want),
                             add_inquiry(self, "key_clear", on_changed));
    g_object_set_data_full(G_OBJECT(row->widget), KEY_ROW_KEY, self, key_row_free);
    model_follow(view->model, row->widget, follow);
    return row->widget;
}
