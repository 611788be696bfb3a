/* What modules may ask of the program. */
#include "desktop/app.h"

#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "desktop/panel_launcher.h"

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

void host_want_hotkeys(ModuleHost *host, const void *owner, const Key *keys, int count) {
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

ModuleHost host_new(App *app) {
    return (ModuleHost){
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
        .want_hotkeys = host_want_hotkeys,
        .run_job = run_job,
        .run_text_job = run_text_job,
        .upload = upload,
        .release = image_unref,
        .redraw = redraw,
    };
}
