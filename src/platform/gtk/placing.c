#include "platform/gtk/placing.h"

#ifdef GDK_WINDOWING_X11
#include <X11/Xatom.h>
#include <gdk/x11/gdkx.h>

#define GAP 12

/* Of the monitor that has the point, or else of the first. */
static GdkRectangle work_area_at(GdkDisplay *display, int x, int y) {
    GListModel *monitors = gdk_display_get_monitors(display);
    GdkRectangle work = {0};
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle bounds;
        gdk_monitor_get_geometry(monitor, &bounds);
        if (i == 0 || gdk_rectangle_contains_point(&bounds, x, y)) {
            gdk_x11_monitor_get_workarea(monitor, &work);
        }
    }
    return work;
}

static int within(int place, int size, int start, int room) {
    return MAX(start + GAP, MIN(place, start + room - GAP - size));
}

void window_move_beside(GtkWindow *window, GdkRectangle pet) {
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    if (!GDK_IS_X11_SURFACE(surface)) {
        return;
    }
    int scale = gdk_surface_get_scale_factor(surface);
    int left = pet.x / scale;
    int right = (pet.x + pet.width) / scale;
    int middle = (pet.y + pet.height / 2) / scale;
    GdkRectangle work = work_area_at(gdk_surface_get_display(surface), (left + right) / 2, middle);
    int width = 0;
    int height = 0;
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL,
                       NULL);
    gtk_widget_measure(GTK_WIDGET(window), GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL,
                       NULL);
    bool fits_right = right + width + 2 * GAP <= work.x + work.width;
    int x = within(fits_right ? right + GAP : left - GAP - width, width, work.x, work.width);
    int y = within(middle - height / 2, height, work.y, work.height);
    XMoveWindow(GDK_SURFACE_XDISPLAY(surface), GDK_SURFACE_XID(surface), x * scale, y * scale);
}

void window_float(GtkWindow *window) {
    gtk_widget_realize(GTK_WIDGET(window));
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    if (GDK_IS_X11_SURFACE(surface)) {
        Display *display = GDK_SURFACE_XDISPLAY(surface);
        Atom dialog = XInternAtom(display, "_NET_WM_WINDOW_TYPE_DIALOG", false);
        XChangeProperty(display, GDK_SURFACE_XID(surface),
                        XInternAtom(display, "_NET_WM_WINDOW_TYPE", false), XA_ATOM, 32,
                        PropModeReplace, (unsigned char *)&dialog, 1);
    }
}

void window_claim_keyboard(GtkWindow *window) {
    gtk_widget_realize(GTK_WIDGET(window));
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    if (GDK_IS_X11_SURFACE(surface)) {
        gdk_x11_surface_set_user_time(surface, gdk_x11_get_server_time(surface));
    }
}

/* With our own last input's time, a manager would refuse. */
void window_raise(GtkWindow *window) {
    GdkSurface *surface = gtk_native_get_surface(GTK_NATIVE(window));
    gtk_window_present_with_time(
        window, GDK_IS_X11_SURFACE(surface) ? gdk_x11_get_server_time(surface) : GDK_CURRENT_TIME);
}

int monitor_capture_scale(GdkMonitor *monitor) {
    return GDK_IS_X11_DISPLAY(gdk_monitor_get_display(monitor))
               ? gdk_monitor_get_scale_factor(monitor)
               : 1;
}
#else
void window_move_beside(GtkWindow *window G_GNUC_UNUSED, GdkRectangle pet G_GNUC_UNUSED) {
}

void window_float(GtkWindow *window G_GNUC_UNUSED) {
}

void window_claim_keyboard(GtkWindow *window G_GNUC_UNUSED) {
}

void window_raise(GtkWindow *window) {
    gtk_window_present(window);
}

int monitor_capture_scale(GdkMonitor *monitor G_GNUC_UNUSED) {
    return 1;
}
#endif
