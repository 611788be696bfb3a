/* GNOME tells of windows only through the extension in data/gnome. */
#include "platform/providers/gnome.h"

#include <glib/gi18n.h>

#include "platform/providers/mutter_idle.h"
#include "platform/session.h"

#define EXTENSION_NAME "app.perch.Shell"
#define EXTENSION_PATH "/app/perch/Shell"
#define EXTENSION_INTERFACE "app.perch.Shell1"
#define ANSWER_MS 5000
/* To disable one extension, the Shell disables and enables again all that came after it. */
#define RETURN_MS 1000

#define NO_EXTENSION                                                                               \
    N_("GNOME shows windows only to an extension; run `perch connect gnome`, then log in again")
#define WRONG_EXTENSION                                                                            \
    N_("the GNOME extension does not suit this Perch; run `perch connect gnome`, then log in "     \
       "again")

typedef struct Gnome {
    Reports reports;
    MutterIdle idle;
    guint watch;
} Gnome;

static void on_extension(GDBusConnection *bus, const char *name, const char *owner,
                         void *user_data) {
    (void)bus;
    (void)name;
    (void)owner;
    Reports *reports = user_data;
    reports_call(reports, EXTENSION_PATH, EXTENSION_INTERFACE, "Listen", NULL, NULL, NULL, NULL);
    reports_expect(reports, ANSWER_MS, WRONG_EXTENSION);
}

static void on_no_extension(GDBusConnection *bus, const char *name, void *user_data) {
    (void)bus;
    (void)name;
    reports_expect(user_data, RETURN_MS, NO_EXTENSION);
}

static void leave_shell(Gnome *gnome) {
    mutter_idle_stop(&gnome->idle);
    g_clear_handle_id(&gnome->watch, g_bus_unwatch_name);
}

static void on_shell(Reports *reports) {
    Gnome *gnome = (Gnome *)reports;
    leave_shell(gnome);
    mutter_idle_start(&gnome->idle, reports);
    gnome->watch =
        g_bus_watch_name_on_connection(reports->bus, EXTENSION_NAME, G_BUS_NAME_WATCHER_FLAGS_NONE,
                                       on_extension, on_no_extension, reports, NULL);
}

static void *start(ProviderHost *host) {
    static const Reporter SHELL = {
        "org.gnome.Shell", on_shell,
        N_("GNOME Shell is not on the session bus; start Perch from inside the session"),
        WRONG_EXTENSION, .comes_by_itself = true};
    Gnome *gnome = g_new0(Gnome, 1);
    reports_start(&gnome->reports, host, &SHELL);
    return gnome;
}

static void stop(void *state) {
    leave_shell(state);
    reports_stop(state);
    g_free(state);
}

static void raise_window(void *state, uint32_t id) {
    reports_call(state, EXTENSION_PATH, EXTENSION_INTERFACE, "Raise", g_variant_new("(u)", id),
                 NULL, NULL, NULL);
}

static void set_interest(void *state, Interest interest) {
    Gnome *gnome = state;
    if (gnome->reports.interest == INTEREST_NONE && interest != INTEREST_NONE) {
        mutter_idle_hurry(&gnome->idle);
    }
    reports_set_interest(state, interest);
}

const ProviderOps GNOME_PROVIDER = {
    .name = "gnome",
    .sees_pointer = true,
    .is_here = session_is_gnome_on_wayland,
    .start = start,
    .stop = stop,
    .raise = raise_window,
    .set_interest = set_interest,
};
