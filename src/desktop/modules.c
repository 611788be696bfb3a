/* The set of modules is frozen at start. One that is not active is never opened. */
#include "desktop/app.h"

#include <gmodule.h>
#include <string.h>

#include "store/activation.h"

static App *app_of(ModuleHost *host) {
    return (App *)((char *)host - offsetof(App, modules.host));
}

static const Session *session_at(ModuleHost *host, int index) {
    const Sessions *sessions = &app_of(host)->world.sessions;
    return index < sessions->count ? &sessions->list[index] : NULL;
}

static void send_event(ModuleHost *host, const AgentEvent *event) {
    App *app = app_of(host);
    loop_catch_up(app);
    input_agent_event(app, event);
    loop_hurry(app);
}

static void run_job(ModuleHost *host, JobStep work, JobStep finish, void *job) {
    worker_run(app_of(host)->modules.worker, work, finish, job);
}

/* They are in a folder beside this program once it is installed, and beside its folder before. */
static char *path_of(const char *id) {
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(self ? self : "");
    const char *way = g_str_has_suffix(folder, "/src/desktop") ? "../modules" : "modules";
    return g_strdup_printf("%s/%s/%s.so", folder, way, id);
}

static bool load(App *app, ActiveModule *active, GError **error) {
    g_autofree char *path = path_of(active->id);
    GModule *library = g_module_open_full(path, G_MODULE_BIND_LOCAL, error);
    if (!library) {
        return false;
    }
    if (!g_module_symbol(library, MODULE_SYMBOL, (void **)&active->module) ||
        strcmp(active->module->version, PERCH_VERSION) != 0) {
        g_set_error(error, G_MODULE_ERROR, G_MODULE_ERROR_FAILED, "%s is not for this Perch", path);
        g_module_close(library);
        return false;
    }
    active->state = active->module->start(&app->modules.host, error);
    return active->state != NULL;
}

static bool is_active(const Modules *modules, const char *id) {
    for (guint i = 0; i < modules->active->len; i++) {
        if (strcmp(g_array_index(modules->active, ActiveModule, i).id, id) == 0) {
            return true;
        }
    }
    return false;
}

void modules_start(App *app) {
    Modules *modules = &app->modules;
    GPtrArray *problems = app->lasting_problems;
    g_auto(GStrv) enabled = activation_load(problems);
    *modules = (Modules){{session_at, send_event, run_job},
                         g_array_new(false, false, sizeof(ActiveModule)),
                         worker_new(false)};
    for (const ModuleInfo *info = MODULES; info->id; info++) {
        g_autoptr(GError) error = NULL;
        ActiveModule active = {info->id};
        if (!g_strv_contains((const char *const *)enabled, info->id)) {
            continue;
        }
        if (info->needs && !is_active(modules, info->needs)) {
            g_ptr_array_add(problems, g_strdup_printf("the module %s is blocked: it needs %s",
                                                      info->id, info->needs));
        } else if (load(app, &active, &error)) {
            g_array_append_val(modules->active, active);
        } else {
            g_ptr_array_add(problems,
                            g_strdup_printf("the module %s did not load (%s); install Perch again",
                                            info->id, error->message));
        }
    }
    modules_tell_sessions(app);
}

void modules_tell_sessions(App *app) {
    for (guint i = 0; i < app->modules.active->len; i++) {
        const ActiveModule *active = &g_array_index(app->modules.active, ActiveModule, i);
        active->module->sessions_changed(active->state);
    }
}

void modules_stop(App *app) {
    worker_free(app->modules.worker);
    for (guint i = app->modules.active->len; i-- > 0;) {
        const ActiveModule *active = &g_array_index(app->modules.active, ActiveModule, i);
        active->module->stop(active->state);
    }
    g_array_unref(app->modules.active);
}
