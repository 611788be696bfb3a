/* perch-panel MODE [ARGUMENT...]: all that needs typing or a form. It lives only while its window
 * is open.
 *
 * It prints a line once a window is up, which is how the pet tells that it has started. */
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "language/language.h"
#include "layout/layout.h"
#include "panel/instance.h"
#include "panel/modes.h"
#include "panel/toolkit.h"
#include "platform/session_bus.h"

typedef struct Mode {
    const char *name;
    GtkWindow *(*window_new)(GError **error);
    WindowGo go; /* NULL if it takes no arguments. */
} Mode;

static const Mode MODES[] = {
    {"hatch", hatch_window_new},
    {"settings", settings_window_new, settings_window_go},
    {"chat", chat_window_new, chat_window_go},
    {"ask", ask_window_new, ask_window_go},
    {"region", region_window_new},
};

static int fail(const char *message) {
    fprintf(stderr, "perch: %s\n", message);
    return 1;
}

static void report_open(void) {
    puts("open");
    fflush(stdout);
}

static bool start_toolkit(void) {
    /* A small form is drawn sooner, and in far less memory, without GL. */
    g_setenv("GSK_RENDERER", "cairo", false);
    bool is_old = gtk_get_minor_version() < 16;
    g_setenv(is_old ? "GDK_DEBUG" : "GDK_DISABLE", is_old ? "gl-disable" : "gl", false);
    if (!session_bus_exists()) {
        /* Or GLib would start a bus that outlives us, and GTK warn of what it lacks. */
        g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", true);
        g_setenv("GTK_A11Y", "none", false);
        g_setenv("GSETTINGS_BACKEND", "memory", false);
    }
    /* By this, a dock finds the desktop entry, and so the name and the icon. */
    g_set_prgname(APP_ID);
    g_set_application_name("Perch");
    if (!gtk_init_check()) {
        return false;
    }
    adw_init();
    gtk_window_set_default_icon_name(APP_ID);
    return true;
}

static int run(const Mode *mode, char **arguments) {
    static Instance instance;
    instance.go = mode->go;
    if (!instance_claim(&instance, mode->name, arguments)) {
        report_open();
        return 0;
    }
    if (!start_toolkit()) {
        return fail("the window cannot reach a display; check DISPLAY");
    }
    g_autoptr(GError) error = NULL;
    GtkWindow *window = mode->window_new(&error);
    if (!window) {
        return fail(error->message);
    }
    g_set_weak_pointer(&instance.window, window);
    if (mode->go) {
        mode->go(window, arguments);
    }
    shortcut_add(window, GTK_PHASE_BUBBLE, "Escape", gtk_named_action_new("window.close"));
    gtk_window_present(window);
    report_open();
    while (g_list_model_get_n_items(gtk_window_get_toplevels()) > 0) {
        g_main_context_iteration(NULL, true);
    }
    return 0;
}

int main(int argc, char **argv) {
    language_start();
    gtk_disable_setlocale();
    /* The pet that waits for our line may have restarted. */
    signal(SIGPIPE, SIG_IGN);
    for (size_t i = 0; argc >= 2 && i < G_N_ELEMENTS(MODES); i++) {
        if (strcmp(argv[1], MODES[i].name) == 0) {
            return run(&MODES[i], argv + 2);
        }
    }
    fail("this is a part of Perch; start it with `perch`");
    return 2;
}
