#include "platform/providers/reports.h"

#include <glib/gi18n.h>

#include "platform/providers/survey_json.h"
#include "platform/session_bus.h"

#define PATH "/app/perch/Reports"
#define INTERFACE                                                                                  \
    "<node><interface name='app.perch.Reports1'>"                                                  \
    "<method name='Survey'><arg type='s' name='json'/></method>"                                   \
    "<method name='Pointer'><arg type='s' name='json'/></method>"                                  \
    "</interface></node>"

/* Milliseconds from one report to the next, all short of the 25 s after which KWin gives up. */
static const guint PACES[REPORT_KIND_COUNT][INTEREST_HIGH + 1] = {
    [REPORT_SURVEY] = {[INTEREST_NONE] = 500, [INTEREST_LOW] = 200, [INTEREST_HIGH] = 8},
    [REPORT_POINTER] = {[INTEREST_NONE] = 22000, [INTEREST_LOW] = 333, [INTEREST_HIGH] = 333},
};

static void answer(HeldAnswer *held) {
    g_clear_handle_id(&held->timer, g_source_remove);
    if (held->call) {
        g_dbus_method_invocation_return_value(g_steal_pointer(&held->call), NULL);
    }
}

static void answer_all(Reports *reports) {
    for (int kind = 0; kind < REPORT_KIND_COUNT; kind++) {
        answer(&reports->held[kind]);
    }
}

static gboolean on_answer_due(void *user_data) {
    HeldAnswer *held = user_data;
    held->timer = 0;
    answer(held);
    return G_SOURCE_REMOVE;
}

static bool take_survey(Reports *reports, const char *text) {
    Survey survey;
    bool is_sound = survey_from_json(text, &survey);
    if (is_sound) {
        g_clear_handle_id(&reports->deadline, g_source_remove);
        reports->host->report(reports->host, &survey);
    }
    return is_sound;
}

static bool take_pointer(Reports *reports, const char *text) {
    Input input = {INPUT_POINTER};
    bool is_sound = pointer_from_json(text, &input.pointer);
    if (is_sound) {
        reports->host->input(reports->host, input);
    }
    return is_sound;
}

static void on_call(GDBusConnection *bus, const char *sender, const char *path,
                    const char *interface, const char *method, GVariant *parameters,
                    GDBusMethodInvocation *call, void *user_data) {
    (void)bus;
    (void)path;
    (void)interface;
    Reports *reports = user_data;
    if (g_strcmp0(sender, reports->owner) != 0) {
        g_dbus_method_invocation_return_error(call, G_DBUS_ERROR, G_DBUS_ERROR_ACCESS_DENIED,
                                              "only %s may report", reports->reporter->bus_name);
        return;
    }
    ReportKind kind = g_str_equal(method, "Survey") ? REPORT_SURVEY : REPORT_POINTER;
    HeldAnswer *held = &reports->held[kind];
    const char *text = NULL;
    g_variant_get(parameters, "(&s)", &text);
    bool is_sound =
        kind == REPORT_SURVEY ? take_survey(reports, text) : take_pointer(reports, text);
    if (!is_sound) {
        reports->host->fail(reports->host, _(reports->reporter->nonsense));
    }
    answer(held);
    *held = (HeldAnswer){call, g_timeout_add(PACES[kind][reports->interest], on_answer_due, held)};
}

static void on_found(GDBusConnection *bus, const char *name, const char *owner, void *user_data) {
    (void)name;
    static const GDBusInterfaceVTable METHODS = {on_call};
    Reports *reports = user_data;
    if (!reports->bus) {
        g_autoptr(GDBusNodeInfo) node = g_dbus_node_info_new_for_xml(INTERFACE, NULL);
        reports->bus = g_object_ref(bus);
        reports->object = g_dbus_connection_register_object(bus, PATH, node->interfaces[0],
                                                            &METHODS, reports, NULL, NULL);
    }
    reports->owner = g_strdup(owner);
    reports->reporter->found(reports);
}

static void on_lost(GDBusConnection *bus, const char *name, void *user_data) {
    (void)bus;
    (void)name;
    Reports *reports = user_data;
    g_clear_pointer(&reports->owner, g_free);
    reports_expect(reports, 0, reports->reporter->absence);
}

static gboolean on_silence(void *user_data) {
    Reports *reports = user_data;
    reports->deadline = 0;
    if (reports->owner && reports->reporter->comes_by_itself) {
        reports->host->lack(reports->host, _(reports->silence));
    } else {
        reports->host->fail(reports->host, _(reports->silence));
    }
    return G_SOURCE_REMOVE;
}

void reports_expect(Reports *reports, guint milliseconds, const char *cause) {
    g_clear_handle_id(&reports->deadline, g_source_remove);
    reports->silence = cause;
    reports->deadline = g_timeout_add(milliseconds, on_silence, reports);
}

static gboolean join_bus(void *user_data) {
    Reports *reports = user_data;
    reports->deadline = 0;
    if (session_bus_exists()) {
        reports->watch =
            g_bus_watch_name(G_BUS_TYPE_SESSION, reports->reporter->bus_name,
                             G_BUS_NAME_WATCHER_FLAGS_NONE, on_found, on_lost, reports, NULL);
    } else {
        reports->host->fail(reports->host, _(reports->reporter->absence));
    }
    return G_SOURCE_REMOVE;
}

/* Not at once: the first frame comes first, and GIO's threads must inherit the signal mask. */
void reports_start(Reports *reports, ProviderHost *host, const Reporter *reporter) {
    *reports = (Reports){host, reporter};
    reports->deadline = g_timeout_add(0, join_bus, reports);
}

void reports_stop(Reports *reports) {
    answer_all(reports);
    g_clear_handle_id(&reports->deadline, g_source_remove);
    g_clear_handle_id(&reports->watch, g_bus_unwatch_name);
    if (reports->bus) {
        g_dbus_connection_unregister_object(reports->bus, reports->object);
        /* The process may be about to end. This waits for the bus, never for the compositor. */
        g_dbus_connection_flush_sync(reports->bus, NULL, NULL);
        g_object_unref(reports->bus);
    }
    g_free(reports->owner);
}

void reports_set_interest(void *state, Interest interest) {
    Reports *reports = state;
    if (interest > reports->interest) {
        answer_all(reports);
    }
    reports->interest = interest;
}

void reports_call(const Reports *reports, const char *path, const char *interface,
                  const char *method, GVariant *parameters, GCancellable *cancellable,
                  GAsyncReadyCallback done, void *user_data) {
    g_autoptr(GVariant) kept = parameters ? g_variant_ref_sink(parameters) : NULL;
    if (reports->owner) {
        g_dbus_connection_call(reports->bus, reports->owner, path, interface, method, kept, NULL,
                               G_DBUS_CALL_FLAGS_NO_AUTO_START, -1, cancellable, done, user_data);
    }
}
