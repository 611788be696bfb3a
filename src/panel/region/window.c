/* Each monitor is frozen in a window of its own. The sheet stands in the one that was dragged on,
 * and with Send moves to an ordinary window, so that a slow model does not hold the desktop. */
#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "chat/errand.h"
#include "ipc/fields.h"
#include "look/look.h"
#include "look/picture.h"
#include "panel/command.h"
#include "panel/instance.h"
#include "panel/modes.h"
#include "panel/region/region.h"
#include "panel/toolkit.h"
#include "platform/gtk/placing.h"

#define ANSWER_HEIGHT 440

static const char STYLE[] =
    ".region-sheet { padding: 14px; }"
    ".region-sheet textview, .region-sheet textview text { background: none; }"
    "overlay > .region-sheet { background: @window_bg_color; border-radius: 14px;"
    "  box-shadow: 0 0 0 1px alpha(black, 0.2), 0 4px 16px alpha(black, 0.4); }";

typedef struct Freeze {
    GPtrArray *windows; /* Empty once it has thawed. */
    GtkWidget *sheet;
} Freeze;

static void lift_sheet(const Freeze *self) {
    GtkWidget *picker = gtk_widget_get_parent(self->sheet);
    if (picker) {
        gtk_window_set_focus(GTK_WINDOW(gtk_widget_get_root(picker)), NULL);
        gtk_overlay_remove_overlay(GTK_OVERLAY(picker), self->sheet);
    }
}

static void thaw(void *data) {
    Freeze *self = data;
    if (self->windows->len > 0) {
        g_ptr_array_set_size(self->windows, 0);
        g_clear_object(&self->sheet);
        instance_release();
    }
}

static gboolean cancel(void *self) {
    thaw(self);
    return true;
}

static void on_picked(GtkWidget *picker, GdkPixbuf *region, void *data) {
    const Freeze *self = data;
    if (self->windows->len == 0) {
        return;
    }
    lift_sheet(self);
    if (region) {
        gtk_overlay_add_overlay(GTK_OVERLAY(picker), self->sheet);
        sheet_show_region(self->sheet, region);
    }
    for (guint i = 0; !region && i < self->windows->len; i++) {
        picker_clear(gtk_window_get_child(self->windows->pdata[i]));
    }
}

static GtkWindow *window_new(void) {
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "title", _("Look at a Region"), NULL);
    shortcut_add(window, GTK_PHASE_BUBBLE, "Escape", gtk_named_action_new("window.close"));
    return window;
}

static GtkWindow *ordinary_window_new(GtkWidget *content, int height) {
    GtkWindow *window = window_new();
    gtk_window_set_titlebar(window, adw_header_bar_new());
    gtk_window_set_child(window, content);
    gtk_window_set_default_size(window, 1, height);
    /* A tiling manager floats a window of one size. */
    gtk_window_set_resizable(window, false);
    return window;
}

static void on_sending(void *data) {
    Freeze *self = data;
    if (self->windows->len > 0) {
        lift_sheet(self);
        GtkWindow *window = ordinary_window_new(self->sheet, ANSWER_HEIGHT);
        thaw(self);
        gtk_window_present(window);
    }
}

/* With no pet to say it, the copy is no less made. */
static void on_said(const char *failure G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
}

static void on_copied(void *self) {
    thaw(self);
    command_run((const char *[]){"say", _("The picture is on the clipboard."), NULL}, on_said,
                NULL);
}

/* Where it is in perch-look's picture. */
static Box monitor_box(GdkMonitor *monitor) {
    GdkRectangle it;
    gdk_monitor_get_geometry(monitor, &it);
    int scale = monitor_capture_scale(monitor);
    return (Box){it.x * scale, it.y * scale, (it.x + it.width) * scale, (it.y + it.height) * scale};
}

static void cover(Freeze *self, GdkMonitor *monitor, GdkPixbuf *screen) {
    GtkWindow *window = window_new();
    GtkWidget *picker = picker_new(screen, (PickerListener){on_picked, self});
    gtk_window_set_child(window, picker);
    gtk_window_set_decorated(window, false);
    gtk_window_fullscreen_on_monitor(window, monitor);
    g_signal_connect_swapped(window, "close-request", G_CALLBACK(cancel), self);

    /* On release, which would otherwise reach whatever lies below. */
    GtkGesture *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    g_signal_connect_swapped(click, "released", G_CALLBACK(thaw), self);
    gtk_widget_add_controller(gtk_overlay_get_child(GTK_OVERLAY(picker)),
                              GTK_EVENT_CONTROLLER(click));
    g_ptr_array_add(self->windows, window);
    gtk_window_present(window);
}

/* It waits, since no window of ours may be up before the picture is taken. */
static json_object *capture(void) {
    json_object *request = errand_request("capture");
    put_int(request, "max_side", 0);
    put_bool(request, "lossless", true);
    return errand_run(ERRAND_LOOK, request, NULL);
}

static GdkPixbuf *decode(json_object *result) {
    gsize length = 0;
    guchar *bytes = g_base64_decode(peek_text(peek(result, "attachment"), "data"), &length);
    g_autoptr(GInputStream) stream =
        g_memory_input_stream_new_from_data(bytes, (gssize)length, g_free);
    return gdk_pixbuf_new_from_stream(stream, NULL, NULL);
}

static void cover_monitors(Freeze *self, json_object *result) {
    Box whole = {0};
    g_autoptr(GdkPixbuf) picture =
        picture_read_box(peek(result, "box"), &whole) ? decode(result) : NULL;
    GListModel *monitors = gdk_display_get_monitors(gdk_display_get_default());
    for (guint i = 0; picture && i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        g_autoptr(GdkPixbuf) screen = picture_crop(picture, whole, monitor_box(monitor));
        if (screen) {
            cover(self, monitor, screen);
        }
    }
}

static GtkWindow *failure_window_new(const char *error) {
    g_autofree char *text =
        g_markup_escape_text(*error ? error : _("The desktop’s screenshot cannot be read."), -1);
    GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "title", _("The Pet Could Not Look"),
                                   "description", text, "width-request", 400, NULL);
    gtk_widget_add_css_class(page, "compact");
    instance_release();
    return ordinary_window_new(page, ANSWER_HEIGHT / 2);
}

GtkWindow *region_window_new(GError **error G_GNUC_UNUSED) {
    static Freeze self;
    g_autoptr(json_object) result = capture();
    style_add(STYLE);
    self.windows = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_window_destroy);
    cover_monitors(&self, result);
    if (self.windows->len == 0) {
        return failure_window_new(peek_text(result, "error"));
    }
    self.sheet = g_object_ref_sink(sheet_new((SheetListener){on_copied, on_sending, &self}));
    clipboard_outlive_windows();
    return self.windows->pdata[0];
}
