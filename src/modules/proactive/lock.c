#include "modules/proactive/lock.h"

#include "platform/session_bus.h"
#include "platform/system/processes.h"

#define TIMEOUT_MS 3000

/* Each has GetActive, in an interface of its own name. */
static const char *const SCREEN_SAVERS[] = {
    "org.freedesktop.ScreenSaver", "org.gnome.ScreenSaver", "org.cinnamon.ScreenSaver",
    "org.mate.ScreenSaver",        "org.xfce.ScreenSaver",
};

/* These tell nobody, but run only while the screen is locked. */
static const char *const LOCKERS[] = {
    "i3lock", "swaylock", "hyprlock", "gtklock",  "waylock", "xsecurelock",
    "slock",  "xlock",    "xtrlock",  "physlock", "alock",   NULL,
};

struct LockQuestion {
    void (*answered)(bool is_locked, void *data);
    void *data;
    int awaited;
    bool is_locked;
    bool has_found_locker; /* The worker's. */
};

static void take_answer(LockQuestion *question, bool is_locked) {
    question->is_locked |= is_locked;
    if (--question->awaited == 0) {
        if (question->answered) {
            question->answered(question->is_locked, question->data);
        }
        g_free(question);
    }
}

/* Each call holds the bus. A service that is there and does not answer may be a locked one. */
static void on_reply(GObject *bus, GAsyncResult *result, void *question) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GVariant) reply =
        g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, &error);
    g_autoptr(GVariant) yes = g_variant_ref_sink(g_variant_new_parsed("(true,)"));
    g_autoptr(GVariant) property = g_variant_ref_sink(g_variant_new_parsed("(<true>,)"));
    take_answer(question, reply ? g_variant_equal(reply, yes) || g_variant_equal(reply, property)
                                : g_error_matches(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT));
}

static void call(LockQuestion *question, GDBusConnection *bus, const char *name, const char *path,
                 const char *interface, const char *method, GVariant *arguments) {
    question->awaited++;
    g_dbus_connection_set_exit_on_close(bus, false);
    g_dbus_connection_call(bus, name, path, interface, method, arguments, NULL,
                           G_DBUS_CALL_FLAGS_NO_AUTO_START, TIMEOUT_MS, NULL, on_reply, question);
}

static void ask_logind(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *question) {
    g_autoptr(GDBusConnection) bus = g_bus_get_finish(result, NULL);
    if (bus) {
        call(question, bus, "org.freedesktop.login1", "/org/freedesktop/login1/session/auto",
             "org.freedesktop.DBus.Properties", "Get",
             g_variant_new("(ss)", "org.freedesktop.login1.Session", "LockedHint"));
    }
    take_answer(question, false);
}

static void ask_savers(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *question) {
    g_autoptr(GDBusConnection) bus = g_bus_get_finish(result, NULL);
    for (int i = 0; bus && i < LENGTH_OF(SCREEN_SAVERS); i++) {
        g_autofree char *path = g_strdelimit(g_strconcat("/", SCREEN_SAVERS[i], NULL), ".", '/');
        call(question, bus, SCREEN_SAVERS[i], path, SCREEN_SAVERS[i], "GetActive", NULL);
    }
    take_answer(question, false);
}

/* One that does not show whose it is counts as ours. */
static bool is_of_another_user(int pid) {
    g_auto(GStrv) environment = process_environment(pid);
    const char *folder = g_environ_getenv(environment, "XDG_RUNTIME_DIR");
    return folder && !g_str_equal(folder, g_get_user_runtime_dir());
}

static void seek_locker(void *job) {
    LockQuestion *question = job;
    g_autoptr(GArray) all = process_list();
    for (guint i = 0; i < all->len && !question->has_found_locker; i++) {
        int pid = g_array_index(all, int, i);
        ProcessFacts facts = process_facts(pid);
        question->has_found_locker =
            g_strv_contains(LOCKERS, facts.name) && !is_of_another_user(pid);
    }
}

static void take_search(void *question) {
    take_answer(question, ((LockQuestion *)question)->has_found_locker);
}

LockQuestion *lock_ask(ModuleHost *host, void (*answered)(bool is_locked, void *data), void *data) {
    LockQuestion *question = g_new(LockQuestion, 1);
    *question = (LockQuestion){answered, data, .awaited = 2};
    g_bus_get(G_BUS_TYPE_SYSTEM, NULL, ask_logind, question);
    if (session_bus_exists()) {
        question->awaited++;
        g_bus_get(G_BUS_TYPE_SESSION, NULL, ask_savers, question);
    }
    host->run_job(host, seek_locker, take_search, question);
    return question;
}

void lock_withdraw(LockQuestion *question) {
    question->answered = NULL;
}
