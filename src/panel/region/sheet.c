#include <glib/gi18n.h>

#include "chat/errand.h"
#include "chat/server.h"
#include "ipc/fields.h"
#include "look/look.h"
#include "look/picture.h"
#include "panel/region/region.h"
#include "panel/widgets.h"
#include "store/config.h"

#define KEY "perch-sheet"
#define WIDTH 470
#define SPACING 12
#define PREVIEW_SIDE 80
#define MAX_QUESTION_CHARACTERS 2000

/* Each is only a question, which the user sees and may reword. */
static const struct {
    const char *label;
    const char *question;
} TASKS[] = {
    {N_("Ask"), NULL},
    {N_("Translate"), N_("Translate this into English.")},
    {N_("Read the Text"), N_("Write out the text, word for word.")},
};

typedef struct Sheet {
    SheetListener listener;
    GdkPixbuf *region;
    ChatServer server; /* As `destination` names it. */
    Errand *errand;

    GtkWidget *preview;
    GtkWidget *question;
    GtkWidget *destination;
    GtkWidget *answer_frame;
    GtkTextBuffer *answer;
    GtkWidget *failure;
    GtkWidget *spinner;
    GtkWidget *copy_picture;
    GtkWidget *copy_answer;
    GtkWidget *send;
} Sheet;

static void name_destination(Sheet *self) {
    GlobalSettings settings;
    config_peek_global(&settings);
    self->server = chat_server(&settings, PURPOSE_VISION);
    g_autofree char *words = g_strdup_printf(_("Only this region and your question go to %s."),
                                             self->server.destination);
    note_set(self->destination, words);
}

static void show_state(const Sheet *self, const char *button, const char *failure) {
    bool has_answer = gtk_text_buffer_get_char_count(self->answer) > 0;
    gtk_button_set_label(GTK_BUTTON(self->send), button);
    widget_set_class(self->send, "suggested-action", !self->errand);
    gtk_spinner_set_spinning(GTK_SPINNER(self->spinner), self->errand != NULL);
    gtk_widget_set_visible(self->copy_answer, has_answer);
    note_set(self->failure, failure);
}

static void on_heard(json_object *line, void *data) {
    Sheet *self = data;
    if (g_str_equal(peek_text(line, "event"), "text")) {
        GtkTextIter end;
        gtk_text_buffer_get_end_iter(self->answer, &end);
        gtk_text_buffer_insert(self->answer, &end, peek_text(line, "text"), -1);
        gtk_widget_set_visible(self->copy_answer, true);
    }
}

static void on_done(json_object *result G_GNUC_UNUSED, const char *error, void *data) {
    Sheet *self = data;
    self->errand = NULL;
    name_destination(self);
    show_state(self, error ? _("Try Again") : _("Send"), error);
}

static json_object *request_new(const Sheet *self, json_object *attachment) {
    g_autofree char *question = g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->question)));
    json_object *request = errand_request("send");
    put_text(request, "purpose", "vision");
    put_text(request, "origin", self->server.origin);
    put_text(request, "text", *g_strstrip(question) ? question : _("What is this?"));
    put_text(request, "instruction",
             "The picture is a part of the user's screen. Give only what is asked for, with no "
             "preamble, as plain text without Markdown.");
    put_bool(request, "bare", true);
    put_bool(request, "bubble", true);
    json_object_array_add(put_array(request, "attachments"), attachment);
    return request;
}

static void send_question(Sheet *self) {
    if (self->errand) {
        return;
    }
    self->listener.sending(self->listener.data);
    gtk_widget_set_visible(self->answer_frame, true);
    gtk_text_buffer_set_text(self->answer, "", 0);
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) picture = picture_shrink(self->region, LOOK_MAX_SIDE);
    json_object *attachment = picture_attachment(picture, false, &error);
    if (!attachment) {
        show_state(self, _("Try Again"), error->message);
        return;
    }
    self->errand = errand_start(ERRAND_TALK, request_new(self, attachment),
                                (ErrandListener){on_heard, on_done, self});
    show_state(self, _("Stop"), NULL);
}

static void send_or_stop(Sheet *self) {
    if (self->errand) {
        errand_stop(self->errand);
    } else {
        send_question(self);
    }
}

static void copy_picture(Sheet *self) {
    g_autoptr(GdkTexture) texture = gdk_texture_new_for_pixbuf(self->region);
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(self->copy_picture), texture);
    self->listener.copied(self->listener.data);
}

static void copy_answer(Sheet *self) {
    g_autofree char *text = NULL;
    g_object_get(self->answer, "text", &text, NULL);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(self->copy_answer), text);
}

static void on_task(GtkToggleButton *button, Sheet *self) {
    if (gtk_toggle_button_get_active(button)) {
        gtk_entry_set_buffer(GTK_ENTRY(self->question), g_object_get_data(G_OBJECT(button), KEY));
        gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->question));
        gtk_editable_set_position(GTK_EDITABLE(self->question), -1);
    }
}

static GtkWidget *tasks_new(Sheet *self) {
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, CLASSES("linked", "horizontal"), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(TASKS); i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(TASKS[i].label), "hexpand", true,
                         "group", gtk_widget_get_first_child(row), "active", i == 0, NULL);
        GtkEntryBuffer *words =
            gtk_entry_buffer_new(TASKS[i].question ? _(TASKS[i].question) : "", -1);
        gtk_entry_buffer_set_max_length(words, MAX_QUESTION_CHARACTERS);
        g_object_set_data_full(G_OBJECT(button), KEY, words, g_object_unref);
        if (i == 0) {
            gtk_entry_set_buffer(GTK_ENTRY(self->question), words);
        }
        g_signal_connect(button, "toggled", G_CALLBACK(on_task), self);
        gtk_box_append(GTK_BOX(row), button);
    }
    return row;
}

static GtkWidget *form_new(Sheet *self) {
    self->question = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("What is this?"), NULL);
    widget_name(self->question, _("Question"));
    g_signal_connect_swapped(self->question, "activate", G_CALLBACK(send_question), self);
    GtkWidget *fields = column_new(SPACING);
    gtk_box_append(GTK_BOX(fields), tasks_new(self));
    gtk_box_append(GTK_BOX(fields), self->question);

    self->preview = g_object_new(GTK_TYPE_IMAGE, "pixel-size", PREVIEW_SIDE, "overflow",
                                 GTK_OVERFLOW_HIDDEN, CLASSES("card"), NULL);
    widget_name(self->preview, _("A picture of the screen"));
    GtkWidget *form = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_box_append(GTK_BOX(form), self->preview);
    gtk_box_append(GTK_BOX(form), fields);
    return form;
}

static GtkWidget *answer_new(Sheet *self) {
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", false, "cursor-visible", false,
                                   "accepts-tab", false, "wrap-mode", GTK_WRAP_WORD_CHAR,
                                   "left-margin", SPACING, "right-margin", SPACING, "top-margin",
                                   SPACING, "bottom-margin", SPACING, CLASSES("inline"), NULL);
    widget_name(view, _("Answer"));
    self->answer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    return self->answer_frame =
               g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hscrollbar-policy",
                            GTK_POLICY_NEVER, "vexpand", true, "visible", false, "overflow",
                            GTK_OVERFLOW_HIDDEN, CLASSES("card"), NULL);
}

static GtkWidget *add_button(Sheet *self, GtkWidget *row, const char *label,
                             void (*pressed)(Sheet *self)) {
    GtkWidget *button = gtk_button_new_with_label(label);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(pressed), self);
    gtk_box_append(GTK_BOX(row), button);
    return button;
}

static GtkWidget *buttons_new(Sheet *self) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING / 2);
    self->copy_picture = add_button(self, row, _("Copy Picture"), copy_picture);
    gtk_widget_set_tooltip_text(self->copy_picture, _("To the clipboard. Nothing is sent."));
    self->copy_answer = add_button(self, row, _("Copy Answer"), copy_answer);
    self->spinner = g_object_new(GTK_TYPE_SPINNER, "hexpand", true, "halign", GTK_ALIGN_END, NULL);
    gtk_box_append(GTK_BOX(row), self->spinner);
    self->send = add_button(self, row, "", send_or_stop);
    return row;
}

static void sheet_free(void *data) {
    g_autofree Sheet *self = data;
    errand_abandon(self->errand);
    g_clear_object(&self->region);
}

static void on_destroy(GObject *sheet) {
    g_object_set_data(sheet, KEY, NULL);
}

void sheet_show_region(GtkWidget *sheet, GdkPixbuf *region) {
    Sheet *self = g_object_get_data(G_OBJECT(sheet), KEY);
    g_clear_object(&self->region);
    /* A copy lets go of the rest of the screen, which a crop shares. */
    self->region = gdk_pixbuf_copy(region);
    g_autoptr(GdkPixbuf) small = picture_shrink(region, 2 * PREVIEW_SIDE);
    gtk_image_set_from_pixbuf(GTK_IMAGE(self->preview), small);
    name_destination(self);
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->question));
}

GtkWidget *sheet_new(SheetListener listener) {
    Sheet *self = g_new0(Sheet, 1);
    self->listener = listener;
    self->destination = note_new(NULL, "caption");
    self->failure = note_new(NULL, "error");
    GtkWidget *sheet = column_new(SPACING);
    GtkWidget *parts[] = {form_new(self), answer_new(self), self->failure, self->destination,
                          buttons_new(self)};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        gtk_box_append(GTK_BOX(sheet), parts[i]);
    }
    gtk_widget_set_size_request(sheet, WIDTH, -1);
    gtk_widget_add_css_class(sheet, "region-sheet");
    g_object_set_data_full(G_OBJECT(sheet), KEY, self, sheet_free);
    g_signal_connect(sheet, "destroy", G_CALLBACK(on_destroy), NULL);
    show_state(self, _("Send"), NULL);
    return sheet;
}
