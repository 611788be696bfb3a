/* Callbacks only leave their news and ask for a frame. The update acts on it, when the world's
 * clock is current, and only then is more read: so a frame never gets more than one round. */
#include "modules/agent_link/bridge.h"

#include <errno.h>
#include <glib-unix.h>
#include <glib/gi18n.h>

#include "modules/agent_link/bridge_probe.h"
#include "modules/agent_link/bridge_sessions.h"
#include "modules/agent_link/bridge_tail.h"

static const guint PROBE_SECONDS[] = {[VIGIL_RESTING] = 30, [VIGIL_BUSY] = 3};

typedef enum Stage {
    STAGE_WAITING,
    STAGE_READING, /* The worker has the tail and the records. */
    STAGE_READ,
} Stage;

struct Bridge {
    ModuleHost *host;
    int settings_serial;
    BridgeSessions *sessions;

    Tail *tail; /* NULL while the setting is off. */
    Stage stage;
    guint tail_source;
    GArray *records;
    bool has_more;

    Probe probe;
    Vigil vigil;
    guint probe_timer;
    bool has_probed;
    bool port_answers;
};

static void take_line(const char *file, const char *line, size_t length, void *records) {
    BridgeRecord record;
    if (bridge_record_read(file, line, length, &record)) {
        g_array_append_val(records, record);
    }
}

static void read_round(void *job) {
    Bridge *bridge = job;
    bridge->has_more = tail_read(bridge->tail, take_line, bridge->records);
}

static void end_round(void *job) {
    Bridge *bridge = job;
    bridge->stage = STAGE_READ;
    bridge->host->redraw(bridge->host);
}

static gboolean start_round(void *user_data) {
    Bridge *bridge = user_data;
    bridge->tail_source = 0;
    bridge->stage = STAGE_READING;
    bridge->host->run_job(bridge->host, read_round, end_round, bridge);
    return G_SOURCE_REMOVE;
}

static gboolean on_folder_change(int fd, GIOCondition condition, void *bridge) {
    (void)fd;
    (void)condition;
    return start_round(bridge);
}

static void await_round(Bridge *bridge, bool is_due) {
    bridge->stage = STAGE_WAITING;
    bridge->tail_source =
        is_due ? g_idle_add_full(G_PRIORITY_DEFAULT, start_round, bridge, NULL)
               : g_unix_fd_add(tail_fd(bridge->tail), G_IO_IN, on_folder_change, bridge);
}

static void take_round(Bridge *bridge) {
    for (guint i = 0; i < bridge->records->len; i++) {
        bridge_sessions_take(bridge->sessions, &g_array_index(bridge->records, BridgeRecord, i));
    }
    g_array_set_size(bridge->records, 0);
    await_round(bridge, bridge->has_more);
}

static void on_probed(bool answers, void *user_data) {
    Bridge *bridge = user_data;
    bridge->has_probed = true;
    bridge->port_answers = answers;
    bridge->host->redraw(bridge->host);
}

static gboolean on_probe_due(void *user_data) {
    Bridge *bridge = user_data;
    /* Loopback refuses at once. What leaves a caller waiting is there, but busy. */
    if (bridge->probe.source) {
        on_probed(true, bridge);
    }
    probe_start(&bridge->probe, bridge->host->settings->link.dsh_port);
    return G_SOURCE_CONTINUE;
}

static void keep_vigil(Bridge *bridge, Vigil vigil) {
    if (vigil == bridge->vigil) {
        return;
    }
    g_clear_handle_id(&bridge->probe_timer, g_source_remove);
    if (vigil == VIGIL_NONE) {
        probe_cancel(&bridge->probe);
    } else {
        bridge->probe_timer = g_timeout_add_seconds(PROBE_SECONDS[vigil], on_probe_due, bridge);
    }
    if (bridge->vigil == VIGIL_NONE) {
        probe_start(&bridge->probe, bridge->host->settings->link.dsh_port);
    }
    bridge->vigil = vigil;
}

static void switch_on(Bridge *bridge) {
    const char *chosen = g_getenv("DSH_PET_BRIDGE_DIR");
    /* The writer ignores XDG_CONFIG_HOME. */
    g_autofree char *usual = g_build_filename(g_get_home_dir(), ".config/dsh-pet-bridge", NULL);
    bridge->tail = tail_new(chosen && *chosen ? chosen : usual);
    if (bridge->tail) {
        await_round(bridge, true);
    } else {
        g_printerr(_("perch: cannot watch dsh-pet's bridge directory: %s\n"), g_strerror(errno));
    }
}

static void free_tail(void *tail) {
    tail_free(tail);
}

static void switch_off(Bridge *bridge) {
    g_clear_handle_id(&bridge->tail_source, g_source_remove);
    g_array_set_size(bridge->records, 0);
    bridge->stage = STAGE_WAITING;
    /* To close an inotify descriptor can take longer than a frame. */
    bridge->host->run_job(bridge->host, free_tail, NULL, g_steal_pointer(&bridge->tail));
}

static void follow_settings(Bridge *bridge) {
    bool is_wanted = bridge->host->settings->link.follows_dsh;
    bridge->settings_serial = bridge->host->settings_serial;
    /* The port may be another, and is probed afresh. */
    keep_vigil(bridge, VIGIL_NONE);
    if (is_wanted && bridge->tail) {
        return;
    }
    bridge_sessions_adopt(bridge->sessions);
    if (is_wanted) {
        switch_on(bridge);
        return;
    }
    bridge_sessions_drop_all(bridge->sessions);
    if (bridge->tail) {
        switch_off(bridge);
    }
}

void bridge_update(Bridge *bridge) {
    if (bridge->settings_serial != bridge->host->settings_serial &&
        bridge->stage != STAGE_READING) {
        follow_settings(bridge);
    }
    if (bridge->stage == STAGE_READ) {
        take_round(bridge);
    }
    bridge_sessions_time_out(bridge->sessions);
    if (bridge->has_probed) {
        bridge->has_probed = false;
        bridge_sessions_check(bridge->sessions, bridge->port_answers);
    }
    keep_vigil(bridge, bridge_sessions_vigil(bridge->sessions));
}

Bridge *bridge_new(ModuleHost *host) {
    Bridge *bridge = g_new(Bridge, 1);
    *bridge = (Bridge){host, -1, bridge_sessions_new(host),
                       .records = g_array_new(false, false, sizeof(BridgeRecord)),
                       .probe = {on_probed, bridge}};
    return bridge;
}

void bridge_free(Bridge *bridge) {
    keep_vigil(bridge, VIGIL_NONE);
    g_clear_handle_id(&bridge->tail_source, g_source_remove);
    g_clear_pointer(&bridge->tail, tail_free);
    g_array_unref(bridge->records);
    bridge_sessions_free(bridge->sessions);
    g_free(bridge);
}
