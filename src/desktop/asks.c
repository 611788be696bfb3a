/* Permission requests whose hooks wait for the user. Only a module's click can answer one: no
 * socket request leads to asks_answer(). */
#include "desktop/app.h"

#include <string.h>

#include "agents/event_json.h"
#include "ipc/fields.h"

#define MOST_ASKS 32

typedef struct Waiter {
    Ask ask;
    AgentEvent event;
    IpcRequest *request;
    bool more_follow; /* It is one of several questions, and not the last. */
} Waiter;

static Waiter *at(const App *app, guint index) {
    return app->asks->pdata[index];
}

static void conclude(App *app, guint index, const char *decision, unsigned picks) {
    Waiter *waiter = g_ptr_array_steal_index(app->asks, index);
    json_object *data = json_object_new_object();
    put_text(data, "decision", decision);
    put_int(data, "picks", picks);
    ipc_request_reply(waiter->request, data);
    g_free(waiter);
    loop_hurry(app);
}

static bool is_twin(const AgentEvent *a, const AgentEvent *b) {
    return strcmp(a->agent, b->agent) == 0 && strcmp(a->session, b->session) == 0 &&
           strcmp(a->request, b->request) == 0;
}

static int open_requests_like(const Sessions *sessions, const AgentEvent *event) {
    int count = 0;
    for (const Session *session = sessions->list; session < sessions->list + sessions->count;
         session++) {
        bool is_own = strcmp(session->agent, event->agent) == 0 &&
                      (strcmp(session->id, event->session) == 0 ||
                       id_set_has(&session->child_sessions, id_hash(event->session)));
        for (int i = 0; is_own && i < session->request_count; i++) {
            count += session->requests[i].request == id_hash(event->request);
        }
    }
    return count;
}

/* A hook must not wait for a card that nobody can see. */
static bool is_out_of_sight(const App *app) {
    return app->world.pets[0].is_hidden || app->world.pets[0].is_covered;
}

void asks_release_settled(App *app) {
    guint before = app->asks->len;
    for (guint i = app->asks->len; i-- > 0;) {
        int newer_twins = 0;
        for (guint j = i + 1; j < app->asks->len; j++) {
            newer_twins += is_twin(&at(app, i)->event, &at(app, j)->event);
        }
        if (is_out_of_sight(app) || ipc_request_is_abandoned(at(app, i)->request) ||
            newer_twins >= open_requests_like(&app->world.sessions, &at(app, i)->event)) {
            conclude(app, i, NULL, 0);
        }
    }
    if (app->asks->len != before) {
        modules_tell_sessions(app);
    }
}

static void on_abandoned(void *app) {
    asks_release_settled(app);
}

bool asks_can_be_answered(const App *app) {
    return modules_has(app, "agent_link") && modules_has(app, "dynamic_island") &&
           !is_out_of_sight(app) && app->asks->len < MOST_ASKS;
}

static bool read_options(json_object *body, Waiter *waiter, GError **error) {
    json_object *options = peek(body, "options");
    Ask *ask = &waiter->ask;
    if (peek_length(options) > ASK_MAX_OPTIONS) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, "\"options\" must be a list of at most %d",
                    ASK_MAX_OPTIONS);
        return false;
    }
    ask->option_count = (int)peek_length(options);
    for (int i = 0; i < ask->option_count; i++) {
        if (!ipc_field_text(json_object_array_get_idx(options, i), "label", IPC_REQUIRED,
                            ASK_MAX_DETAIL_BYTES, &ask->options[i], error)) {
            return false;
        }
    }
    return ipc_field_bool(body, "picks_many", IPC_OPTIONAL, &ask->picks_many, error) &&
           ipc_field_bool(body, "more_follow", IPC_OPTIONAL, &waiter->more_follow, error);
}

bool asks_add(App *app, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    g_autofree Waiter *waiter = g_new0(Waiter, 1);
    Ask *ask = &waiter->ask;
    if (!agent_event_from_request(body, &waiter->event, error) ||
        !read_options(body, waiter, error) ||
        !ipc_field_text(body, "tool", IPC_REQUIRED, ASK_MAX_TOOL_CHARACTERS, &ask->tool, error) ||
        !ipc_field_text(body, "detail", IPC_REQUIRED, ASK_MAX_DETAIL_BYTES, &ask->detail, error) ||
        !ipc_field_bool(body, "offers_always", IPC_OPTIONAL, &ask->offers_always, error)) {
        return false;
    }
    if (!asks_can_be_answered(app)) {
        ipc_request_reply(request, NULL);
        return true;
    }
    ask->id = ++app->last_ask_id;
    ask->agent = waiter->event.agent;
    ask->project = waiter->event.project;
    waiter->request = request;
    ipc_request_on_abandon(request, on_abandoned, app);
    g_ptr_array_add(app->asks, g_steal_pointer(&waiter));
    asks_release_settled(app);
    modules_tell_sessions(app);
    loop_hurry(app);
    return true;
}

const Ask *asks_at(const App *app, int index) {
    return (guint)index < app->asks->len ? &at(app, index)->ask : NULL;
}

void asks_answer(App *app, int id, Decision decision, unsigned picks) {
    static const char *const NAMES[] = DECISION_NAMES;
    for (guint i = 0; i < app->asks->len; i++) {
        if (at(app, i)->ask.id == id) {
            AgentEvent event = at(app, i)->event;
            event.kind = EVENT_PRESENT;
            event.settles = at(app, i)->more_follow ? SETTLES_NONE : SETTLES_REQUEST;
            conclude(app, i, NAMES[decision], picks);
            input_agent_event(app, &event);
            return;
        }
    }
}

void asks_finish(App *app) {
    while (app->asks->len > 0) {
        conclude(app, 0, NULL, 0);
    }
    g_ptr_array_unref(app->asks);
}
