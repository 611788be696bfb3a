/* The quick box: one line, whose answer comes in the pet's bubble. It hides while it waits. */
#include "panel/modes.h"

#include <glib/gi18n.h>

#include "chat/conversation.h"
#include "chat/errand.h"
#include "chat/server.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "panel/other_window.h"
#include "panel/toolkit.h"
#include "panel/widgets.h"
#include "platform/gtk/placing.h"
#include "store/activation.h"
#include "store/config.h"

#define WINDOW_KEY "perch-ask"
#define WIDTH 440
#define STATUS_TIMEOUT_MS 1000

static const char STYLE[] =
    "window.ask { background: none; box-shadow: none; }"
    ".ask-box { padding: 9px 12px 9px 14px; background: @view_bg_color;"
    "           border: 1px solid alpha(@accent_bg_color, 0.7); }"
    ".ask-box.round { border-radius: 18px; }"
    ".ask-box entry { min-height: 26px; padding: 0; font-size: 1.15em; background: none;"
    "                 outline: none; box-shadow: none; }"
    ".ask-news { margin-top: 8px; padding: 6px 6px 6px 10px; border-radius: 10px;"
    "            background: alpha(currentColor, 0.07); }"
    ".ask-news.failed { background: alpha(@error_bg_color, 0.16); }";

typedef struct AskWindow {
    GtkWindow *window;
    GtkWidget *entry;
    GtkWidget *destination;
    GtkWidget *send;
    GtkWidget *news; /* A failure, or an answer that no pet could say. */
    GtkWidget *news_text;
    GtkWidget *settings;

    int slot; /* -1 for the lead, until that is known. */
    PetSettings pet;
    bool is_pet_in_sight;
    GdkRectangle pet_box; /* Empty unless it is on an X11 screen. */
    ChatServer server;
    int waiting;      /* Questions on their way. */
    char *unanswered; /* The conversation that has the question which last failed, or NULL. */
} AskWindow;

typedef struct Question {
    AskWindow *self;
    char *text;
    bool is_saved;
} Question;

static GdkRectangle box_of(json_object *pet) {
    json_object *box = peek(pet, "box");
    int edges[4] = {0};
    for (size_t i = 0; i < MIN(peek_length(box), G_N_ELEMENTS(edges)); i++) {
        edges[i] = json_object_get_int(json_object_array_get_idx(box, i));
    }
    return (GdkRectangle){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

static void find_pet(AskWindow *self) {
    g_autoptr(json_object) status = ipc_call(ipc_command_new("status"), STATUS_TIMEOUT_MS, NULL);
    json_object *pets = peek(status, "pets");
    json_object *found = NULL;
    for (size_t i = 0; i < peek_length(pets); i++) {
        json_object *pet = json_object_array_get_idx(pets, i);
        if (self->slot < 0 ? json_object_get_boolean(peek(pet, "lead"))
                           : peek_int(pet, "slot") == self->slot) {
            found = pet;
        }
    }
    self->slot = self->slot < 0 ? peek_int(found, "slot") : self->slot;
    self->is_pet_in_sight = json_object_get_boolean(peek(found, "visible"));
    bool is_on_x11 = self->is_pet_in_sight && g_str_equal(peek_text(status, "backend"), "x11");
    self->pet_box = box_of(is_on_x11 ? found : NULL);
}

/* Who is asked, and where the question goes, as of now. */
static void refresh(AskWindow *self) {
    GlobalSettings settings;
    PetFile file;
    find_pet(self);
    config_peek_global(&settings);
    config_load_pet(self->slot, &file, NULL);
    self->pet = file.settings;
    self->server = chat_server(&settings, PURPOSE_CHAT);
    g_autofree char *invitation = g_strdup_printf(_("Ask %s…"), self->pet.name);
    g_autofree char *destination = g_strdup_printf(_("Goes to %s"), self->server.destination);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), invitation);
    note_set(self->destination, destination);
}

static void place(AskWindow *self) {
    GdkRectangle taken = self->pet_box;
    /* The pet tells of a failure too, and its bubble would cover the buttons. */
    if (gtk_widget_get_visible(self->news)) {
        taken.x -= taken.width;
        taken.width *= 3;
    }
    if (taken.width > 0 && gtk_widget_get_mapped(GTK_WIDGET(self->window))) {
        window_move_beside(self->window, taken);
    }
}

static void tell(AskWindow *self, const char *text, bool is_failure) {
    note_set(self->news_text, text);
    widget_set_class(self->news, "failed", is_failure);
    gtk_widget_set_visible(self->settings, is_failure);
    gtk_widget_set_visible(self->news, text != NULL);
    place(self);
}

/* The caller frees it. */
static char *typed_text(const AskWindow *self) {
    return g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->entry))));
}

/* The next question may be in the field by now, and neither is to be lost. */
static void give_back(AskWindow *self, const char *question, const char *error) {
    g_autofree char *typed = typed_text(self);
    if (*typed) {
        g_autofree char *both = g_strdup_printf(_("“%s” got no answer. %s"), question, error);
        tell(self, both, true);
    } else {
        gtk_editable_set_text(GTK_EDITABLE(self->entry), question);
        gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
        tell(self, error, true);
    }
}

static void on_heard(json_object *line, void *data) {
    ((Question *)data)->is_saved |= g_str_equal(peek_text(line, "event"), "started");
}

static void on_done(json_object *result, const char *error, void *data) {
    g_autofree Question *question = data;
    g_autofree char *text = question->text;
    AskWindow *self = question->self;
    GtkWidget *window = GTK_WIDGET(self->window);
    self->waiting--;
    if (!gtk_widget_get_visible(window) || error) {
        refresh(self);
    }
    if (error) {
        g_free(self->unanswered);
        self->unanswered = question->is_saved ? g_strdup(peek_text(result, "conversation")) : NULL;
        give_back(self, text, error);
    } else if (!self->is_pet_in_sight) {
        tell(self, peek_text(result, "plain"), false);
    }
    if (error || !self->is_pet_in_sight) {
        gtk_widget_set_visible(window, true);
    } else if (self->waiting == 0 && !gtk_widget_get_visible(window)) {
        gtk_window_destroy(self->window);
    }
}

/* Sent again as a new message, it would be in the conversation twice. */
static bool is_last_question(const AskWindow *self, const char *text) {
    g_autoptr(json_object) conversation =
        self->unanswered ? conversation_load(self->pet.character, self->unanswered, NULL) : NULL;
    json_object *messages = peek(conversation, "messages");
    for (size_t i = peek_length(messages); i-- > 0;) {
        json_object *message = json_object_array_get_idx(messages, i);
        if (g_str_equal(peek_text(message, "role"), "user")) {
            return g_str_equal(peek_text(message, "text"), text);
        }
    }
    return false;
}

static void send_question(AskWindow *self) {
    g_autofree char *text = typed_text(self);
    if (!*text) {
        return;
    }
    json_object *request = errand_request("send");
    if (is_last_question(self, text)) {
        put_bool(request, "retry", true);
        put_text(request, "conversation", self->unanswered);
    } else {
        put_text(request, "text", text);
        put_text(request, "conversation", "today");
    }
    put_text(request, "origin", self->server.origin);
    put_int(request, "slot", self->slot);
    put_bool(request, "bubble", true);
    Question *question = g_memdup2(&(Question){self, g_steal_pointer(&text)}, sizeof(Question));
    errand_start(ERRAND_TALK, request, (ErrandListener){on_heard, on_done, question});
    self->waiting++;
    g_clear_pointer(&self->unanswered, g_free);
    gtk_widget_grab_focus(self->entry);
    gtk_window_close(self->window);
}

/* To end now would stop the replies that are still coming. */
static gboolean hides_instead(AskWindow *self) {
    if (self->waiting > 0) {
        gtk_widget_set_visible(GTK_WIDGET(self->window), false);
        gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
        tell(self, NULL, false);
    }
    return self->waiting > 0;
}

/* The box stays for as long as it has something that was typed. */
static void open_other(AskWindow *self, const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    g_autofree char *typed = typed_text(self);
    if (!other_window_open(arguments, &error)) {
        tell(self, error->message, true);
    } else if (!*typed) {
        gtk_window_close(self->window);
    }
}

static void open_chat(AskWindow *self) {
    open_other(self, (const char *[]){"chat", self->pet.character, NULL});
}

static void open_settings(AskWindow *self) {
    open_other(self, (const char *[]){"settings", "chat", NULL});
}

/* The user may be back from changing the server. */
static void on_focus_changed(AskWindow *self) {
    if (gtk_window_is_active(self->window) && gtk_widget_get_visible(self->news)) {
        refresh(self);
    }
}

static void on_typed(AskWindow *self) {
    g_autofree char *typed = typed_text(self);
    gtk_widget_set_sensitive(self->send, *typed != '\0');
}

/* It wraps to the window's width, and never widens it. */
static GtkWidget *narrow_note_new(void) {
    GtkWidget *note = note_new(NULL, "caption");
    g_object_set(note, "max-width-chars", 1, "hexpand", true, NULL);
    return note;
}

static GtkWidget *line_new(AskWindow *self) {
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *texts = column_new(0);
    GtkWidget *chat = icon_button_new("view-fullscreen-symbolic", _("Open Chat"));
    self->entry = g_object_new(GTK_TYPE_ENTRY, "hexpand", true, "width-chars", 1, NULL);
    self->destination = narrow_note_new();
    self->send = icon_button_new("go-up-symbolic", _("Send"));
    g_object_set(self->send, "sensitive", false, CLASSES("circular", "suggested-action"), NULL);
    gtk_widget_add_css_class(chat, "circular");
    gtk_widget_add_css_class(self->destination, "dim-label");
    gtk_widget_set_margin_start(texts, 6);
    widget_name(self->entry, _("Your Question"));
    gtk_box_append(GTK_BOX(texts), self->entry);
    gtk_box_append(GTK_BOX(texts), self->destination);
    gtk_box_append(GTK_BOX(line), glyph_new("talk", 28));
    gtk_box_append(GTK_BOX(line), texts);
    gtk_box_append(GTK_BOX(line), chat);
    gtk_box_append(GTK_BOX(line), self->send);
    g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
    g_signal_connect_swapped(self->entry, "activate", G_CALLBACK(send_question), self);
    g_signal_connect_swapped(self->send, "clicked", G_CALLBACK(send_question), self);
    g_signal_connect_swapped(chat, "clicked", G_CALLBACK(open_chat), self);
    return line;
}

static GtkWidget *news_new(AskWindow *self) {
    self->news =
        g_object_new(GTK_TYPE_BOX, "spacing", 8, "visible", false, CLASSES("ask-news"), NULL);
    self->news_text = narrow_note_new();
    self->settings = icon_button_new("emblem-system-symbolic", _("Chat Settings"));
    g_object_set(self->news_text, "selectable", true, "lines", 8, "ellipsize", PANGO_ELLIPSIZE_END,
                 NULL);
    gtk_box_append(GTK_BOX(self->news), self->news_text);
    gtk_box_append(GTK_BOX(self->news), self->settings);
    g_signal_connect_swapped(self->settings, "clicked", G_CALLBACK(open_settings), self);
    return self->news;
}

static void ask_window_free(void *self) {
    g_free(((AskWindow *)self)->unanswered);
    g_free(self);
}

void ask_window_go(GtkWindow *window, char **arguments) {
    AskWindow *self = g_object_get_data(G_OBJECT(window), WINDOW_KEY);
    guint64 slot = 0;
    bool has_slot = arguments[0] &&
                    g_ascii_string_to_unsigned(arguments[0], 10, 0, CONFIG_LAST_SLOT, &slot, NULL);
    self->slot = has_slot ? (int)slot : -1;
    refresh(self);
    place(self);
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
    window_claim_keyboard(window);
}

GtkWindow *ask_window_new(GError **error) {
    g_auto(GStrv) enabled = activation_load(NULL);
    if (!activation_allows(MODULES, enabled, "chat")) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("chat is off; run `perch module enable chat`"));
        return NULL;
    }
    style_add(STYLE);
    AskWindow *self = g_new0(AskWindow, 1);
    GtkWidget *box = column_new(0);
    gtk_widget_add_css_class(box, "ask-box");
    /* With no compositor, round corners would be black. */
    widget_set_class(box, "round", gdk_display_is_composited(gdk_display_get_default()));
    gtk_box_append(GTK_BOX(box), line_new(self));
    gtk_box_append(GTK_BOX(box), news_new(self));
    /* Sway floats a window that cannot be resized. */
    self->window = g_object_new(GTK_TYPE_WINDOW, "title", _("Quick Question"), "decorated", false,
                                "resizable", false, "width-request", WIDTH, "child",
                                g_object_new(GTK_TYPE_WINDOW_HANDLE, "child", box, NULL), NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->window), "ask");
    g_object_set_data_full(G_OBJECT(self->window), WINDOW_KEY, self, ask_window_free);
    g_signal_connect_swapped(self->window, "close-request", G_CALLBACK(hides_instead), self);
    g_signal_connect_swapped(self->window, "notify::is-active", G_CALLBACK(on_focus_changed), self);
    g_signal_connect_data(self->window, "map", G_CALLBACK(place), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    window_float(self->window);
    return self->window;
}
