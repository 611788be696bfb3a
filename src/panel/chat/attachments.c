/* Attachments as chips, and the tray of those that wait to be sent. perch-read reads the files. */
#include "panel/chat/parts.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "ipc/fields.h"
#include "read/read.h"

#define TRAY_PICTURE_SIDE 32
#define NAME_CHARACTERS 22
#define TRAY_HEIGHT 140

struct Tray {
    Model *model;
    json_object *attachments;
    int readings;
    GtkWidget *widget;
    GtkWidget *chips;
    GtkWidget *busy;
    GtkWidget *notices;
};

typedef struct Paste {
    Tray *tray;
    GdkTexture *picture;
    char *folder; /* The picture is a file in it until it has been read. */
    char *path;
} Paste;

static GdkTexture *thumbnail_of(const char *base64, int side) {
    gsize length = 0;
    guchar *bytes = g_base64_decode(base64, &length);
    g_autoptr(GInputStream) stream =
        g_memory_input_stream_new_from_data(bytes, (gssize)length, g_free);
    g_autoptr(GdkPixbuf) pixels =
        gdk_pixbuf_new_from_stream_at_scale(stream, side, side, true, NULL, NULL);
    return pixels ? gdk_texture_new_for_pixbuf(pixels) : NULL;
}

static long characters_in(json_object *attachment) {
    return g_utf8_strlen(peek_text(attachment, "text"), -1);
}

static char *detail_of(json_object *attachment, bool is_image) {
    long count = characters_in(attachment);
    if (!peek(attachment, is_image ? "data" : "text")) {
        return g_strdup(_("Sent, but not kept"));
    }
    return is_image ? g_strdup(_("Picture"))
                    : g_strdup_printf(ngettext("%ld character", "%ld characters", count), count);
}

GtkWidget *attachment_chip_new(json_object *attachment, int picture_side) {
    bool is_image = g_str_equal(peek_text(attachment, "kind"), "image");
    const char *data = peek_text(attachment, "data");
    g_autoptr(GdkTexture) thumbnail = *data ? thumbnail_of(data, 2 * picture_side) : NULL;
    g_autofree char *detail = detail_of(attachment, is_image);
    GtkWidget *image = gtk_image_new_from_icon_name(is_image ? "image-x-generic-symbolic"
                                                             : "text-x-generic-symbolic");
    if (thumbnail) {
        g_object_set(image, "paintable", thumbnail, "pixel-size", picture_side, NULL);
    }
    GtkWidget *name = line_new(peek_text(attachment, "name"), NULL);
    g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", NAME_CHARACTERS,
                 NULL);
    GtkWidget *words = box_of(column_new(0), name, line_new(detail, "aside"), NULL);
    gtk_widget_set_valign(words, GTK_ALIGN_CENTER);
    GtkWidget *chip = box_of(strip_new(8), image, words, NULL);
    gtk_widget_add_css_class(chip, "chip");
    return chip;
}

static void show(Tray *tray) {
    gtk_widget_set_visible(tray->busy, tray->readings > 0);
    gtk_widget_set_visible(tray->chips, peek_length(tray->attachments) > 0);
    gtk_widget_set_visible(tray->widget,
                           !tray_is_empty(tray) || gtk_widget_get_visible(tray->notices));
    model_announce(tray->model);
}

static void add_notice(Tray *tray, const char *notice) {
    const char *before = gtk_label_get_text(GTK_LABEL(tray->notices));
    g_autofree char *all = g_strconcat(before, *before ? "\n" : "", notice, NULL);
    note_set(tray->notices, all);
}

static void on_remove(GtkWidget *button, Tray *tray) {
    GtkWidget *child = gtk_widget_get_ancestor(button, GTK_TYPE_FLOW_BOX_CHILD);
    json_object_array_del_idx(tray->attachments,
                              gtk_flow_box_child_get_index(GTK_FLOW_BOX_CHILD(child)), 1);
    gtk_flow_box_remove(GTK_FLOW_BOX(tray->chips), child);
    if (tray_is_empty(tray)) {
        note_set(tray->notices, NULL);
    }
    show(tray);
}

static void add(Tray *tray, json_object *attachment) {
    g_autofree char *valid = g_utf8_make_valid(peek_text(attachment, "name"), -1);
    g_autofree char *name = g_strdup_printf(_("Remove %s"), valid);
    GtkWidget *remove = icon_button_new("window-close-symbolic", name);
    GtkWidget *chip = box_of(attachment_chip_new(attachment, TRAY_PICTURE_SIDE), remove, NULL);
    g_object_set(remove, "hexpand", true, "halign", GTK_ALIGN_END, "focus-on-click", false, NULL);
    gtk_widget_add_css_class(remove, "small");
    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), tray);
    json_object_array_add(tray->attachments, json_object_get(attachment));
    gtk_flow_box_append(GTK_FLOW_BOX(tray->chips), g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child",
                                                                chip, "focusable", false, NULL));
}

void tray_put_back(Tray *tray, json_object *attachments) {
    for (size_t i = 0; i < peek_length(attachments); i++) {
        json_object *attachment = json_object_array_get_idx(attachments, i);
        if (peek_length(tray->attachments) < READ_MAX_FILES) {
            add(tray, attachment);
        } else {
            g_autofree char *notice =
                g_strdup_printf(_("%s was left out: a message takes %d attachments."),
                                peek_text(attachment, "name"), READ_MAX_FILES);
            add_notice(tray, notice);
        }
    }
    show(tray);
}

static void on_read(json_object *result, const char *error, void *data) {
    Tray *tray = data;
    json_object *notices = peek(result, "notices");
    for (size_t i = 0; !error && i < peek_length(notices); i++) {
        add_notice(tray, json_object_get_string(json_object_array_get_idx(notices, i)));
    }
    if (error) {
        add_notice(tray, error);
    }
    tray->readings--;
    tray_put_back(tray, peek(result, "attachments"));
}

static void begin_reading(Tray *tray) {
    if (tray->readings++ == 0) {
        note_set(tray->notices, NULL);
    }
    show(tray);
}

static json_object *request_new(const Tray *tray) {
    json_object *request = errand_request("read");
    long room = READ_MAX_CHARACTERS;
    for (size_t i = 0; i < peek_length(tray->attachments); i++) {
        room -= characters_in(json_object_array_get_idx(tray->attachments, i));
    }
    put_int(request, "room", MAX(room, 1));
    put_array(request, "paths");
    return request;
}

void tray_add_files(Tray *tray, const GSList *files) {
    json_object *request = request_new(tray);
    for (; files; files = files->next) {
        /* One that is not local is then named in a notice. */
        g_autofree char *path = g_file_get_path(files->data);
        g_autofree char *uri = g_file_get_uri(files->data);
        json_object_array_add(peek(request, "paths"), json_object_new_string(path ? path : uri));
    }
    begin_reading(tray);
    errand_start(ERRAND_READ, request, (ErrandListener){NULL, on_read, tray});
}

static void on_paste_read(json_object *result, const char *error, void *data) {
    g_autofree Paste *paste = data;
    g_unlink(paste->path);
    g_rmdir(paste->folder);
    g_free(paste->path);
    g_free(paste->folder);
    on_read(result, error, paste->tray);
}

static void save_paste(GTask *task, void *source G_GNUC_UNUSED, void *data,
                       GCancellable *cancellable G_GNUC_UNUSED) {
    Paste *paste = data;
    bool has_folder = g_mkdtemp(paste->folder) != NULL;
    paste->path = g_build_filename(paste->folder, _("Pasted picture.png"), NULL);
    g_task_return_boolean(task, has_folder && gdk_texture_save_to_png(paste->picture, paste->path));
}

static void on_paste_saved(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data) {
    Paste *paste = data;
    g_clear_object(&paste->picture);
    if (!g_task_propagate_boolean(G_TASK(result), NULL)) {
        on_paste_read(NULL, _("There is no room to keep the picture while it is read."), paste);
        return;
    }
    json_object *request = request_new(paste->tray);
    json_object_array_add(peek(request, "paths"), json_object_new_string(paste->path));
    errand_start(ERRAND_READ, request, (ErrandListener){NULL, on_paste_read, paste});
}

void tray_add_picture(Tray *tray, GdkTexture *picture) {
    Paste *paste = g_new(Paste, 1);
    *paste = (Paste){tray, g_object_ref(picture),
                     g_build_filename(g_get_user_runtime_dir(), "perch-paste-XXXXXX", NULL)};
    begin_reading(tray);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_paste_saved, paste);
    g_task_set_task_data(task, paste, NULL);
    g_task_run_in_thread(task, save_paste);
}

json_object *tray_take(Tray *tray) {
    json_object *taken = tray->attachments;
    tray->attachments = json_object_new_array();
    for (GtkWidget *child = NULL; (child = gtk_widget_get_first_child(tray->chips));) {
        gtk_flow_box_remove(GTK_FLOW_BOX(tray->chips), child);
    }
    note_set(tray->notices, NULL);
    show(tray);
    return taken;
}

bool tray_is_reading(const Tray *tray) {
    return tray->readings > 0;
}

bool tray_is_empty(const Tray *tray) {
    return !tray_is_reading(tray) && peek_length(tray->attachments) == 0;
}

GtkWidget *tray_widget(const Tray *tray) {
    return tray->widget;
}

Tray *tray_new(Model *model) {
    Tray *tray = g_new(Tray, 1);
    *tray = (Tray){model, json_object_new_array()};
    tray->chips =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "halign",
                     GTK_ALIGN_START, "min-children-per-line", 1, "max-children-per-line", 3, NULL);
    tray->busy = box_of(strip_new(8), g_object_new(GTK_TYPE_SPINNER, "spinning", true, NULL),
                        line_new(_("Reading…"), "aside"), NULL);
    tray->notices = note_new(NULL, "notices");
    tray->widget = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child",
        box_of(column_new(4), tray->chips, tray->busy, tray->notices, NULL), "hscrollbar-policy",
        GTK_POLICY_NEVER, "vscrollbar-policy", GTK_POLICY_EXTERNAL, "propagate-natural-height",
        true, "max-content-height", TRAY_HEIGHT, "visible", false, CLASSES("tray"), NULL);
    return tray;
}
