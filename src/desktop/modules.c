/* The set of modules is frozen at start. One that is not active is never opened. */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "desktop/built_in.h"
#include "desktop/panel_launcher.h"
#include "ipc/fields.h"
#include "layout/layout.h"
#include "layout/parts.h"
#include "store/activation.h"

/* Always on. Their start() cannot fail. */
static const Module *const BUILT_IN[] = {
    &RENDERERS_PART, &MENU_PART,    &DROPPED_FILES, &DROPPED_PACKS, &PERCHES,        &HATCHING,
    &QUIET_MODE,     &SOUNDS,       &WINDOW_FAULT,  &LENDING,       &CROSSING_OFFER, &PROMPTS,
    &ACTS,           &SLINGSHOT,    &CLICK_THROUGH, &AUTOSTART,     &USER_HOTKEYS,   &NOTIFICATIONS,
    &TRAY,           &STARTED_WITH, &UNSAVED,       NULL,
};

static void send_event(ModuleHost *host, const AgentEvent *event) {
    App *app = app_of(host);
    loop_catch_up(app);
    input_agent_event(app, event);
    loop_hurry(app);
}

static void run_job(ModuleHost *host, JobStep work, JobStep finish, void *job) {
    worker_run(app_of(host)->modules.worker, work, finish, job);
}

static void run_text_job(ModuleHost *host, JobStep work, JobStep finish, void *job) {
    worker_run(captions_worker(app_of(host)->view.captions), work, finish, job);
}

static const Ask *ask_at(ModuleHost *host, int index) {
    return asks_at(app_of(host), index);
}

static void answer(ModuleHost *host, int ask_id, Decision decision, unsigned picks) {
    asks_answer(app_of(host), ask_id, decision, picks);
}

static void say(ModuleHost *host, const char *text) {
    loop_catch_up(app_of(host));
    TELL(app_of(host), STIMULUS_SAY, NO_SLOT, .text = text);
    loop_hurry(app_of(host));
}

static void speak(ModuleHost *host, const char *text) {
    FOR_EACH_ACTIVE (active, app_of(host)) {
        if (active->module->speak) {
            active->module->speak(active->state, text);
        }
    }
}

static Time steady_clock(ModuleHost *host) {
    return loop_now(app_of(host));
}

static void open_settings(ModuleHost *host, const char *page) {
    panel_open_page(app_of(host), page);
}

static void open_window(ModuleHost *host, const char *const *arguments) {
    panel_open_with(app_of(host), arguments);
}

static void mark_seen(ModuleHost *host, uint64_t session) {
    TELL(app_of(host), STIMULUS_SEEN, .session = session);
    loop_hurry(app_of(host));
}

static void note_terminal(ModuleHost *host, uint64_t key, uint32_t window, int owner) {
    App *app = app_of(host);
    if (sessions_find(&app->world.sessions, key)) {
        TELL(app, STIMULUS_TERMINAL, .session = key, .window = window, .window_owner = owner);
        loop_changed(app);
    }
}

static void raise_terminal(ModuleHost *host, uint64_t session) {
    FOR_EACH_ACTIVE (active, app_of(host)) {
        if (active->module->raise_terminal) {
            active->module->raise_terminal(active->state, session);
            return;
        }
    }
    say(host, _("Raising a terminal needs the agent_link module"));
}

static void keep_clear(ModuleHost *host, const Box *box) {
    App *app = app_of(host);
    Box wanted = box ? *box : (Box){0};
    if (!box_equals(wanted, app->modules.kept_clear)) {
        app->modules.kept_clear = wanted;
        Desk desk = input_desk(app);
        TELL(app, STIMULUS_DESK, .desk = &desk);
    }
}

static void offer_seat(ModuleHost *host, const Point *seat) {
    App *app = app_of(host);
    Modules *modules = &app->modules;
    if (modules->has_seat != (seat != NULL) || (seat && point_distance(*seat, modules->seat) > 0)) {
        modules->has_seat = seat != NULL;
        modules->seat = seat ? *seat : modules->seat;
        Desk desk = input_desk(app);
        TELL(app, STIMULUS_DESK, .desk = &desk);
    }
}

static void set_solid(ModuleHost *host, Box capsule) {
    if (!box_equals(capsule, host->world->crowd.island)) {
        TELL(app_of(host), STIMULUS_ISLAND, .box = capsule);
    }
}

void modules_want_hotkeys(ModuleHost *host, const void *owner, const Key *keys, int count) {
    Modules *modules = &app_of(host)->modules;
    int total = 0;
    for (int i = 0; i < modules->hotkey_count; i++) {
        if (modules->hotkey_owners[i] != owner) {
            modules->hotkey_owners[total] = modules->hotkey_owners[i];
            modules->hotkeys[total++] = modules->hotkeys[i];
        }
    }
    for (int i = 0; i < count && total < PLATFORM_MAX_HOTKEYS; i++) {
        modules->hotkey_owners[total] = owner;
        modules->hotkeys[total++] = keys[i];
    }
    modules->hotkey_count = total;
    host->platform->ops->want_hotkeys(host->platform, modules->hotkeys, total);
}

static Image *upload(ModuleHost *host, cairo_surface_t *surface) {
    return upload_surface(app_of(host)->platform, surface);
}

static void redraw(ModuleHost *host) {
    loop_hurry(app_of(host));
}

static char *path_of(const char *id) {
    g_autofree char *name = g_strdup_printf("modules/%s.so", id);
    return layout_part(name, "src");
}

static bool open_library(ActiveModule *active, GError **error) {
    g_autofree char *path = path_of(active->id);
    GModule *library = g_module_open_full(path, G_MODULE_BIND_LOCAL, error);
    if (!library) {
        return false;
    }
    if (!g_module_symbol(library, MODULE_SYMBOL, (void **)&active->module) ||
        strcmp(active->module->version, PERCH_VERSION) != 0) {
        g_set_error(error, G_MODULE_ERROR, G_MODULE_ERROR_FAILED, _("%s is not for this Perch"),
                    path);
        g_module_close(library);
        return false;
    }
    return true;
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
    modules->host = (ModuleHost){
        .world = &app->world,
        .platform = app->platform,
        .settings = &app->profile.global,
        .typesetter = captions_typesetter(app->view.captions),
        .send_event = send_event,
        .ask_at = ask_at,
        .answer = answer,
        .say = say,
        .speak = speak,
        .act = acts_want,
        .prompt = prompts_ask,
        .withdraw_prompt = prompts_withdraw,
        .wall_clock = alarm_wall_clock,
        .steady_clock = steady_clock,
        .open_settings = open_settings,
        .open_window = open_window,
        .mark_seen = mark_seen,
        .note_terminal = note_terminal,
        .raise_terminal = raise_terminal,
        .keep_clear = keep_clear,
        .offer_seat = offer_seat,
        .set_solid = set_solid,
        .want_hotkeys = modules_want_hotkeys,
        .run_job = run_job,
        .run_text_job = run_text_job,
        .upload = upload,
        .release = image_unref,
        .redraw = redraw,
    };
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
        ActiveModule active = {NULL, *part, (*part)->start(&modules->host, NULL)};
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
        active->module->stop(active->state);
    }
    g_array_unref(app->modules.active);
    g_array_unref(app->modules.moving);
    g_array_unref(app->modules.acts);
    prompts_free(app->prompts);
    alarm_finish(app);
}
