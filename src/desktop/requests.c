#include "desktop/app.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agents/event_json.h"
#include "desktop/built_in.h"
#include "desktop/census.h"
#include "desktop/panel_launcher.h"
#include "desktop/renderers.h"
#include "ipc/fields.h"
#include "platform/headless/headless.h"

#define FARTHEST 1e6

/* Answers a request, if it was one, that changed the world. */
static bool done_with(App *app, IpcRequest *request, json_object *data) {
    TELL(app, STIMULUS_NOTICE);
    loop_hurry(app);
    if (request) {
        ipc_request_reply(request, data);
    } else {
        json_object_put(data);
    }
    /* Now, since the next request may undo the change before a frame is drawn. */
    report_to_watchers(app);
    return true;
}

static bool done(App *app, IpcRequest *request) {
    return done_with(app, request, NULL);
}

static bool is_free(const Pet *pet, GError **error) {
    if (pet->body.motion == MOTION_DRAGGED) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("the pet is being dragged; let go of it first"));
    }
    return pet->body.motion != MOTION_DRAGGED;
}

/* The pet that the request names, if it is free to be moved. */
static const Pet *free_pet(App *app, IpcRequest *request, GError **error) {
    const Pet *pet = flock_named_pet(app, request, error);
    return pet && is_free(pet, error) ? pet : NULL;
}

static bool on_status(App *app, IpcRequest *request, GError **error) {
    (void)error;
    ipc_request_reply(request, report_status(app));
    return true;
}

static bool on_watch(App *app, IpcRequest *request, GError **error) {
    report_to_watchers(app);
    report_remember(app);
    ipc_request_watch(request, IPC_TOPIC_STATE);
    return on_status(app, request, error);
}

static bool on_end(App *app, IpcRequest *request, GError **error) {
    (void)error;
    bool restarts = strcmp(ipc_request_command(request), "restart") == 0;
    app->ending = restarts && app->ending != ENDING_QUIT ? ENDING_RESTART : ENDING_QUIT;
    ipc_request_reply(request, NULL);
    return true;
}

static bool on_reload(App *app, IpcRequest *request, GError **error) {
    (void)error;
    profile_reload(app, request);
    return true;
}

typedef struct Recall {
    App *app;
    IpcRequest *request;
    int slot; /* NO_SLOT for the lead. */
} Recall;

static void recall_to(void *user_data, Point pointer) {
    g_autofree Recall *recall = user_data;
    const World *world = &recall->app->world;
    json_object *data = json_object_new_object();
    loop_catch_up(recall->app);
    TELL(recall->app, STIMULUS_HIDE, .is_on = false);
    click_through_end(recall->app, recall->slot);
    TELL(recall->app, STIMULUS_NOTICE);
    const Pet *pet =
        world_pet(world, recall->slot == NO_SLOT ? world_lead(world)->slot : recall->slot);
    if (pet) {
        TELL(recall->app, STIMULUS_RECALL, pet->slot, .point = pointer);
        put_int(data, "slot", pet->slot);
    } else {
        put_text(data, "problem", flock_why_empty(recall->app));
    }
    done_with(recall->app, recall->request, data);
}

/* Nobody follows the pointer while the pets are hidden, so it has to be asked for. */
static bool on_recall(App *app, IpcRequest *request, GError **error) {
    Recall recall = {app, request, NO_SLOT};
    if (peek(ipc_request_body(request), "slot")) {
        const Pet *pet = flock_named_pet(app, request, error);
        if (!pet) {
            return false;
        }
        recall.slot = pet->slot;
        TELL(app, STIMULUS_SELECT, pet->slot);
    }
    app->platform->ops->locate_pointer(app->platform, recall_to, g_memdup2(&recall, sizeof recall));
    return true;
}

static bool on_hide(App *app, IpcRequest *request, GError **error) {
    FOR_EACH_PET (pet, &app->world) {
        if (!is_free(pet, error)) {
            return false;
        }
    }
    TELL(app, STIMULUS_HIDE, .is_on = true);
    return done(app, request);
}

static bool on_show(App *app, IpcRequest *request, GError **error) {
    (void)error;
    TELL(app, STIMULUS_HIDE, .is_on = false);
    return done(app, request);
}

void requests_recall(App *app) {
    Recall recall = {app, NULL, NO_SLOT};
    app->platform->ops->locate_pointer(app->platform, recall_to, g_memdup2(&recall, sizeof recall));
}

bool requests_would_show(const App *app) {
    return app->world.is_hidden || (app->world.pet_count > 0 && world_is_out_of_sight(&app->world));
}

void requests_toggle_hidden(App *app) {
    loop_catch_up(app);
    (requests_would_show(app) ? on_show : on_hide)(app, NULL, NULL);
}

static bool on_place(App *app, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    double x = 0;
    double y = 0;
    const Pet *pet = free_pet(app, request, error);
    if (!pet || !ipc_field_number(body, "x", IPC_REQUIRED, -FARTHEST, FARTHEST, &x, error) ||
        !ipc_field_number(body, "y", IPC_REQUIRED, -FARTHEST, FARTHEST, &y, error)) {
        return false;
    }
    TELL(app, STIMULUS_PLACE, pet->slot, .point = {(float)x, (float)y});
    return done(app, request);
}

static bool on_say(App *app, IpcRequest *request, GError **error) {
    const char *text = NULL;
    if (!ipc_field_text(ipc_request_body(request), "text", IPC_REQUIRED, IPC_MAX_SAY_CHARACTERS,
                        &text, error)) {
        return false;
    }
    if (!text[strspn(text, " \t\r\n")]) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("the text is empty; give it something to say"));
        return false;
    }
    TELL(app, STIMULUS_SAY, NO_SLOT, .text = text);
    return done(app, request);
}

static bool can_play(const App *app, const Pet *pet, GError **error) {
    const World *world = &app->world;
    const char *reason = world->growth.is_egg   ? _("it is still an egg; run `perch hatch`")
                         : !pet_is_visible(pet) ? _("the pet is out of sight; run `perch show`")
                         : world->senses.agent_needs_you
                             ? _("it is calling you to an agent; answer that first")
                             : NULL;
    if (reason) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, reason);
    }
    return !reason;
}

static bool on_feed(App *app, IpcRequest *request, GError **error) {
    int food = FOOD_SEED;
    const Pet *pet = free_pet(app, request, error);
    if (!pet || !can_play(app, pet, error) ||
        !ipc_field_choice(ipc_request_body(request), "name", IPC_OPTIONAL, FOOD_NAMES, FOOD_COUNT,
                          &food, error)) {
        return false;
    }
    TELL(app, STIMULUS_FEED, pet->slot, .food = (Food)food);
    return done(app, request);
}

static bool on_trick(App *app, IpcRequest *request, GError **error) {
    int trick = TRICK_STRETCH;
    const Pet *pet = free_pet(app, request, error);
    if (!pet || !can_play(app, pet, error) ||
        !ipc_field_choice(ipc_request_body(request), "name", IPC_OPTIONAL, TRICK_NAMES, TRICK_COUNT,
                          &trick, error)) {
        return false;
    }
    if (app->world.senses.level < TRICK_LEVELS[trick]) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("it learns that at level %d"),
                    TRICK_LEVELS[trick]);
        return false;
    }
    TELL(app, STIMULUS_TRICK, pet->slot, .trick = (Trick)trick);
    return done(app, request);
}

static bool on_event(App *app, IpcRequest *request, GError **error) {
    AgentEvent event;
    if (!agent_event_from_request(ipc_request_body(request), &event, error)) {
        return false;
    }
    json_object *data = json_object_new_object();
    input_agent_event(app, &event);
    put_bool(data, "takes_asks", asks_can_be_answered(app));
    return done_with(app, request, data);
}

static const RequestRow REQUESTS[] = {
    {"status", on_status},
    {"watch", on_watch},
    {"watch-brief", brief_request},
    {"quit", on_end},
    {"restart", on_end},
    {"reload", on_reload},
    {"recall", on_recall},
    {"hide", on_hide},
    {"show", on_show},
    {"place", on_place},
    {"spawn", flock_request_spawn},
    {"close", flock_request_close},
    {"say", on_say},
    {"feed", on_feed},
    {"trick", on_trick},
    {"event", on_event},
    {"ask", asks_add},
    {"offer", perches_offer},
    {"withdraw", perches_withdraw},
    {"quiet", quiet_mode_request},
    {"census", census_request},
    {"hatch", naming_request},
    {"card", menu_request_card},
    {"settings", panel_request_settings},
    {"record-start", recorder_request_start},
    {"record-stop", recorder_request_stop},
    {"lose-gpu-context", renderers_lose_context},
};

void requests_handle(IpcRequest *request, void *user_data) {
    App *app = user_data;
    const char *command = ipc_request_command(request);
    const RequestRow *row =
        app->platform->ops == &HEADLESS_PLATFORM ? simulation_find(command) : NULL;
    for (int i = 0; i < LENGTH_OF(REQUESTS); i++) {
        row = strcmp(command, REQUESTS[i].command) == 0 ? &REQUESTS[i] : row;
    }
    g_autoptr(GError) error = NULL;
    loop_catch_up(app);
    if (!(row ? row->run : modules_request)(app, request, &error)) {
        ipc_request_fail(request, "%s", error->message);
    }
}
