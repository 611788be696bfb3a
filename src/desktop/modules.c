/* The set of modules is frozen at start. One that is not active is never opened. */
#include "desktop/app.h"

#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "ipc/fields.h"
#include "layout/library.h"
#include "layout/parts.h"
#include "store/activation.h"

/* Always on. Their start() cannot fail, and one that has none has the App as its state. */
static const Module *const BUILT_IN[] = {
    &RENDERERS_PART, &MENU_PART,    &DROPPED_FILES, &DROPPED_PACKS, &PERCHES,        &HATCHING,
    &QUIET_MODE,     &SOUNDS,       &WINDOW_FAULT,  &LENDING,       &CROSSING_OFFER, &PROMPTS,
    &ACTS,           &SLINGSHOT,    &CLICK_THROUGH, &AUTOSTART,     &USER_HOTKEYS,   &NOTIFICATIONS,
    &TRAY,           &STARTED_WITH, &UNSAVED,       NULL,
};

static bool open_library(ActiveModule *active, GError **error) {
    g_autofree char *name = g_strdup_printf("modules/%s.so", active->id);
    active->module = library_open(name, "src", MODULE_SYMBOL, error);
    return active->module != NULL;
}

static bool load(App *app, ActiveModule *active, GError **error) {
    active->state =
        open_library(active, error) ? active->module->start(&app->modules.host, error) : NULL;
    return active->state != NULL;
}

void modules_inspect(void (*visit)(const Module *module, void *data), void *data) {
    g_auto(GStrv) enabled = activation_load(NULL);
    for (const Module *const *part = BUILT_IN; *part; part++) {
        visit(*part, data);
    }
    for (const ModuleInfo *info = MODULES; info->id; info++) {
        ActiveModule active = {info->id};
        if (activation_allows(MODULES, enabled, info->id) && open_library(&active, NULL)) {
            visit(active.module, data);
        }
    }
}

bool modules_has(const App *app, const char *id) {
    FOR_EACH_ACTIVE (active, app) {
        if (g_strcmp0(active->id, id) == 0) {
            return true;
        }
    }
    return false;
}

void modules_start(App *app) {
    Modules *modules = &app->modules;
    GPtrArray *problems = app->lasting_problems;
    g_auto(GStrv) enabled = activation_load(problems);
    modules->host = host_new(app);
    modules->active = g_array_sized_new(false, false, sizeof(ActiveModule), 1);
    modules->moving = g_array_new(false, false, sizeof(ActiveModule));
    modules->worker = worker_new(app->has_fake_clock);
    modules->acts = g_array_new(false, false, sizeof(WantedAct));
    app->prompts = prompts_new(app);
    app->asks = g_ptr_array_new();
    g_autoptr(GPtrArray) failed = g_ptr_array_new_null_terminated(0, NULL, true);
    for (const ModuleInfo *info = MODULES; info->id; info++) {
        g_autoptr(GError) error = NULL;
        ActiveModule active = {info->id};
        Activation activation =
            activation_judge(MODULES, enabled, (char **)failed->pdata, info->id);
        if (activation.standing == STANDING_OFF) {
            continue;
        }
        if (activation.standing == STANDING_BLOCKED) {
            g_ptr_array_add(problems, g_strdup_printf(_("the module %s is blocked: it needs %s"),
                                                      info->id, activation.blocker));
        } else if (load(app, &active, &error)) {
            g_array_append_val(modules->active, active);
            g_array_append_vals(modules->moving, &active, active.module->show_moving != NULL);
        } else {
            g_ptr_array_add(failed, (char *)info->id);
            g_ptr_array_add(
                problems, g_strdup_printf(_("the module %s did not load (%s); install Perch again"),
                                          info->id, error->message));
        }
    }
    for (const Module *const *part = BUILT_IN; *part; part++) {
        ActiveModule active = {NULL, *part,
                               (*part)->start ? (*part)->start(&modules->host, NULL) : app};
        g_array_append_val(modules->active, active);
    }
    modules_tell_sessions(app);
}

void modules_tell_sessions(App *app) {
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->sessions_changed) {
            active->module->sessions_changed(active->state);
        }
    }
}

void modules_show(App *app) {
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->update) {
            active->module->update(active->state);
        }
        if (active->module->show) {
            active->module->show(active->state, app->view.sprites);
        }
    }
}

void modules_show_moving(App *app) {
    for (guint i = 0; i < app->modules.moving->len; i++) {
        const ActiveModule *active = &g_array_index(app->modules.moving, ActiveModule, i);
        active->module->show_moving(active->state, app->view.sprites);
    }
}

void modules_show_above(App *app) {
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->show_above) {
            active->module->show_above(active->state, app->view.sprites);
        }
    }
}

bool modules_request(App *app, IpcRequest *request, GError **error) {
    const char *command = ipc_request_command(request);
    FOR_EACH_ACTIVE (active, app) {
        if (g_strcmp0(active->id, command) == 0 && active->module->request) {
            loop_changed(app);
            return active->module->request(active->state, request, error);
        }
    }
    if (parts_why_absent(command)) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, parts_why_absent(command));
        return false;
    }
    bool is_off = module_find(MODULES, command) && !modules_has(app, command);
    g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                is_off ? _("that module is off; run `perch module enable %s`")
                       : _("there is no command \"%s\"; see docs/protocol.md"),
                command);
    return false;
}

Time modules_next_wake(App *app) {
    Time next = alarm_set(app);
    FOR_EACH_ACTIVE (active, app) {
        next = active->module->next_wake ? time_min(next, active->module->next_wake(active->state))
                                         : next;
    }
    return next;
}

void modules_input(App *app, Input input) {
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->input) {
            active->module->input(active->state, input);
        }
    }
}

void modules_forget_images(App *app) {
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->forget_images) {
            active->module->forget_images(active->state);
        }
    }
}

void modules_report(const App *app, json_object *status) {
    json_object *ids = put_array(status, "modules");
    FOR_EACH_ACTIVE (active, app) {
        if (active->id) {
            json_object_array_add(ids, json_object_new_string(active->id));
        }
        if (active->module->report) {
            active->module->report(active->state, status);
        }
    }
}

GPtrArray *modules_list_problems(const App *app) {
    GPtrArray *problems = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ACTIVE (active, app) {
        if (active->module->list_problems) {
            active->module->list_problems(active->state, problems);
        }
    }
    return problems;
}

void modules_stop(App *app) {
    worker_free(app->modules.worker);
    worker_drain(captions_worker(app->view.captions));
    asks_finish(app);
    for (guint i = app->modules.active->len; i-- > 0;) {
        const ActiveModule *active = &g_array_index(app->modules.active, ActiveModule, i);
        if (active->module->stop) {
            active->module->stop(active->state);
        }
    }
    g_array_unref(app->modules.active);
    g_array_unref(app->modules.moving);
    g_array_unref(app->modules.acts);
    prompts_free(app->prompts);
    alarm_finish(app);
}
