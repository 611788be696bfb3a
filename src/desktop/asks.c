/* Permission requests whose hooks wait for the user. Only a module's click can answer one: no
 * socket request leads to asks_answer(). */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <string.h>

#include "agents/event_json.h"
#include "agents/permission.h"
#include "ipc/fields.h"
#include "ipc/text.h"

#define MOST_ASKS 32
#define FOLLOW_UP_MS 2000

typedef struct Waiter {
    Ask ask;
    AgentEvent event;
    json_object *body;   /* It holds the ask's texts. */
    IpcRequest *request; /* NULL once it is answered and only keeps the place for the next. */
    bool more_follow;    /* It is one of several questions, and not the last. */
    guint place_timer;
    App *app;
} Waiter;

static Waiter *at(const App *app, guint index) {
    return app->asks->pdata[index];
}

static void reply(Waiter *waiter, const char *decision, unsigned picks) {
    if (waiter->request) {
        json_object *data = json_object_new_object();
        put_text(data, "decision", decision);
        put_int(data, "picks", picks);
        ipc_request_reply(g_steal_pointer(&waiter->request), data);
    }
}

static void conclude(App *app, guint index) {
    g_autofree Waiter *waiter = g_ptr_array_steal_index(app->asks, index);
    reply(waiter, NULL, 0);
    g_clear_handle_id(&waiter->place_timer, g_source_remove);
    json_object_put(waiter->body);
    loop_hurry(app);
}

static bool is_twin(const AgentEvent *a, const AgentEvent *b) {
    return strcmp(a->agent, b->agent) == 0 && strcmp(a->session, b->session) == 0 &&
           strcmp(a->request, b->request) == 0;
}

/* NULL if it has gone. */
static const Session *session_of(const App *app, const AgentEvent *event) {
    const Sessions *sessions = &app->world.sessions;
    for (const Session *session = sessions->list; session < sessions->list + sessions->count;
         session++) {
        if (strcmp(session->agent, event->agent) == 0 &&
            (strcmp(session->id, event->session) == 0 ||
             id_set_has(&session->child_sessions, id_hash(event->session)))) {
            return session;
        }
    }
    return NULL;
}

static int open_requests_like(const App *app, const AgentEvent *event) {
    const Session *session = session_of(app, event);
    int count = 0;
    for (int i = 0; session && i < session->request_count; i++) {
        count += session->requests[i].request == id_hash(event->request);
    }
    return count;
}

static bool is_abandoned(const Waiter *waiter) {
    return waiter->request ? ipc_request_is_abandoned(waiter->request) : !waiter->place_timer;
}

/* A hook must not wait for a card that nobody can see. */
static bool is_out_of_sight(const App *app) {
    return !world_shows_island(&app->world, app->profile.global.hide_in_fullscreen);
}

void asks_release_settled(App *app) {
    guint before = app->asks->len;
    for (guint i = app->asks->len; i-- > 0;) {
        int newer_twins = 0;
        for (guint j = i + 1; j < app->asks->len; j++) {
            newer_twins += is_twin(&at(app, i)->event, &at(app, j)->event);
        }
        if (is_out_of_sight(app) || is_abandoned(at(app, i)) ||
            newer_twins >= open_requests_like(app, &at(app, i)->event)) {
            conclude(app, i);
        }
    }
    if (app->asks->len != before) {
        modules_tell_sessions(app);
    }
}

static void on_abandoned(void *app) {
    asks_release_settled(app);
}

static gboolean on_no_follow_up(void *data) {
    Waiter *waiter = data;
    waiter->place_timer = 0;
    asks_release_settled(waiter->app);
    return G_SOURCE_REMOVE;
}

bool asks_can_be_answered(const App *app) {
    return modules_has(app, "agent_link") && modules_has(app, "dynamic_island") &&
           !is_out_of_sight(app) && app->asks->len < MOST_ASKS;
}

static bool read_options(json_object *body, Waiter *waiter, GError **error) {
    json_object *options = peek(body, "options");
    Ask *ask = &waiter->ask;
    if (peek_length(options) > ASK_MAX_OPTIONS) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("\"options\" must be a list of at most %d"), ASK_MAX_OPTIONS);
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

/* A needs-you that names no request only changes what the session is said to ask. */
static void tell_question(App *app, const Waiter *waiter) {
    AgentEvent event = waiter->event;
    g_autofree char *question = g_strndup(waiter->ask.detail, strcspn(waiter->ask.detail, "\n"));
    event.kind = EVENT_NEEDS_YOU;
    event.request[0] = '\0';
    text_fit(event.text, sizeof event.text, question);
    input_agent_event(app, &event);
}

/* A follow-up question stands where the one before it did, so the hand finds no other there. */
static void seat(App *app, Waiter *waiter) {
    for (guint i = 0; i < app->asks->len; i++) {
        if (!at(app, i)->request && is_twin(&at(app, i)->event, &waiter->event)) {
            conclude(app, i);
            g_ptr_array_insert(app->asks, (int)i, waiter);
            tell_question(app, waiter);
            return;
        }
    }
    g_ptr_array_add(app->asks, waiter);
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
    const Session *session = session_of(app, &waiter->event);
    if (!session || !asks_can_be_answered(app)) {
        ipc_request_reply(request, NULL);
        return true;
    }
    g_autofree char *detail = permission_translate(ask->detail, peek(body, "own_words"));
    put_text(body, "detail", detail);
    ask->detail = peek_text(body, "detail");
    ask->id = ++app->last_ask_id;
    ask->session = session_key(session);
    ask->agent = waiter->event.agent;
    ask->project = waiter->event.project;
    waiter->body = json_object_get(body);
    waiter->request = request;
    waiter->app = app;
    ipc_request_on_abandon(request, on_abandoned, app);
    seat(app, g_steal_pointer(&waiter));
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
        Waiter *waiter = at(app, i);
        if (waiter->ask.id == id && waiter->request) {
            AgentEvent event = waiter->event;
            event.kind = EVENT_PRESENT;
            event.settles = waiter->more_follow ? SETTLES_NONE : SETTLES_REQUEST;
            reply(waiter, NAMES[decision], picks);
            if (waiter->more_follow) {
                waiter->place_timer = g_timeout_add(FOLLOW_UP_MS, on_no_follow_up, waiter);
            } else {
                conclude(app, i);
            }
            input_agent_event(app, &event);
            return;
        }
    }
}

void asks_finish(App *app) {
    while (app->asks->len > 0) {
        conclude(app, 0);
    }
    g_ptr_array_unref(app->asks);
}
