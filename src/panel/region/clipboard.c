/* On X11 and Wayland alike, what is copied stays with the program that copied it. */
#include "panel/region/region.h"

static void on_changed(GdkClipboard *clipboard) {
    /* It is never shown, but counts among the windows that main() waits for. */
    static GtkWindow *keeper;
    if (!gdk_clipboard_is_local(clipboard)) {
        g_clear_pointer(&keeper, gtk_window_destroy);
    } else if (!keeper) {
        keeper = GTK_WINDOW(gtk_window_new());
    }
}

void clipboard_outlive_windows(void) {
    g_signal_connect(gdk_display_get_clipboard(gdk_display_get_default()), "changed",
                     G_CALLBACK(on_changed), NULL);
}
