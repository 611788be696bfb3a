#include "panel/settings/snapshot.h"

#include "connect/wiring.h"
#include "ipc/client.h"
#include "ipc/fields.h"
#include "modules/system_tools/service.h"
#include "store/activation.h"
#include "store/autostart.h"
#include "store/growth_file.h"
#include "store/own_phrases.h"
#include "store/todo_file.h"
#include "store/todo_report.h"

#define STATUS_TIMEOUT_MS 1000

static void find_clients(Snapshot *snapshot) {
    for (int i = 0; CLIENTS[i].id; i++) {
        int missing = 0;
        g_autofree char *hook = wiring_find_command(&CLIENTS[i], &missing, NULL);
        snapshot->connected_clients |= hook ? 1U << i : 0;
        snapshot->installed_clients |= hook || client_is_installed(&CLIENTS[i]) ? 1U << i : 0;
    }
}

static json_object *read_todos(GPtrArray *problems) {
    g_auto(Clock) clock = clock_local(g_get_real_time() / G_USEC_PER_SEC);
    g_autoptr(TodoList) list = todo_file_load(&clock, problems);
    return todo_report_list(list, &clock);
}

Snapshot *snapshot_take(void) {
    Snapshot *snapshot = g_new0(Snapshot, 1);
    GPtrArray *problems = snapshot->problems = g_ptr_array_new_with_free_func(g_free);
    config_load_global(&snapshot->global, problems);
    snapshot->modules = activation_load(problems);
    snapshot->members.has[0] = true;
    members_load(&snapshot->members, problems);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        PetFile file;
        config_load_pet(slot, &file, snapshot->members.has[slot] ? problems : NULL);
        snapshot->pets[slot] = file.settings;
    }
    growth_file_load(&snapshot->growth, problems);
    snapshot->todos = snapshot_allows(snapshot, "todo") ? read_todos(problems) : NULL;
    snapshot->menu_layout = menu_layout_load(problems);
    own_phrases_load(&snapshot->own_phrases, problems);
    char *autostart_problem = autostart_find_problem();
    if (autostart_problem) {
        g_ptr_array_add(problems, autostart_problem);
    }
    find_clients(snapshot);
    g_autoptr(GError) error = NULL;
    snapshot->status = ipc_call(ipc_command_new("status"), STATUS_TIMEOUT_MS, &error);
    snapshot->is_pet_late = g_error_matches(error, IPC_ERROR, IPC_ERROR_TIMED_OUT);
    if (snapshot_allows(snapshot, "quick_launch")) {
        launch_list_load(&snapshot->launch_list, snapshot->problems);
    }
    if (snapshot_allows(snapshot, "proactive")) {
        allow_list_load(&snapshot->allow_list, NULL);
    }
    snapshot->service_pid = snapshot_allows(snapshot, "system_tools") ? service_find().pid : 0;
    return snapshot;
}

void snapshot_free(Snapshot *snapshot) {
    g_strfreev(snapshot->modules);
    json_object_put(snapshot->todos);
    menu_layout_clear(&snapshot->menu_layout);
    phrasebook_clear(&snapshot->own_phrases);
    g_ptr_array_unref(snapshot->problems);
    json_object_put(snapshot->status);
    g_free(snapshot);
}

bool snapshot_allows(const Snapshot *snapshot, const char *module) {
    return !module || activation_allows(MODULES, snapshot->modules, module);
}

bool snapshot_module_awaits_restart(const Snapshot *snapshot, const char *module) {
    json_object *running = peek(snapshot->status, "modules");
    bool runs = false;
    for (size_t i = 0; i < peek_length(running); i++) {
        runs |= !g_strcmp0(module, json_object_get_string(json_object_array_get_idx(running, i)));
    }
    return snapshot->status && runs != snapshot_allows(snapshot, module);
}

bool snapshot_setting_awaits_restart(const Snapshot *snapshot, const Setting *setting) {
    json_object *then = peek(peek(snapshot->status, "started_with"), setting->key);
    g_autofree char *now = then ? setting_format(setting, &snapshot->global) : NULL;
    return g_strcmp0(now, json_object_get_string(then)) != 0;
}
