/* The update check. It asks only when the user does, and installs nothing. */
#include <glib/gi18n.h>
#include <gmodule.h>
#include <string.h>

#include "ipc/fields.h"
#include "modules/module.h"
#include "net/net.h"

#define DEADLINE_MS 10000
#define MAX_REPLY_BYTES 65536
#define MAX_REPLY_VALUES 5000
#define VERSION_PATTERN "^[0-9]{1,6}\\.[0-9]{1,6}\\.[0-9]{1,6}\\z"
#define PAGE_PATTERN "^https://[!-~]{1,200}\\z"

typedef struct Check {
    ModuleHost *host;
    NetJob *job;
    GQueue requests;
    bool is_for_pet;
    Time held_until;
    json_object *last; /* The last answer, or NULL. */
} Check;

/* NULL if the body names no version. */
static json_object *read_release(const NetReply *reply) {
    g_autoptr(json_object) release = ipc_parse(reply->body, reply->length, MAX_REPLY_VALUES, NULL);
    const char *version = peek_text(release, "version");
    const char *page = peek_text(release, "url");
    if (!g_regex_match_simple(VERSION_PATTERN, version, G_REGEX_RAW, 0)) {
        return NULL;
    }
    bool is_newer = strverscmp(version, PERCH_VERSION) > 0;
    g_autofree char *text =
        is_newer ? g_strdup_printf(_("Perch %s is out. You have %s."), version, PERCH_VERSION)
                 : g_strdup_printf(_("Perch %s is up to date."), PERCH_VERSION);
    json_object *answer = json_object_new_object();
    put_text(answer, "version", version);
    put_bool(answer, "newer", is_newer);
    put_text(answer, "url", g_regex_match_simple(PAGE_PATTERN, page, G_REGEX_RAW, 0) ? page : NULL);
    put_text(answer, "text", text);
    return answer;
}

/* `failure` is NULL if the last answer is the answer. */
static void tell(Check *check, const char *failure) {
    IpcRequest *request = NULL;
    while ((request = g_queue_pop_head(&check->requests))) {
        if (failure) {
            ipc_request_fail(request, "%s", failure);
        } else {
            ipc_request_reply(request, json_object_get(check->last));
        }
    }
    if (check->is_for_pet) {
        check->is_for_pet = false;
        check->host->say(check->host, failure ? failure : peek_text(check->last, "text"));
    }
}

static void tell_failure(Check *check, const NetReply *reply) {
    g_autofree char *failure = net_explain(reply, _("Perch’s release server"));
    tell(check, failure);
}

static void on_done(const NetReply *reply, void *state) {
    Check *check = state;
    ModuleHost *host = check->host;
    check->job = NULL;
    check->held_until = reply->failure ? host->wall_clock(host) + SECONDS(reply->retry_after) : 0;
    json_object_put(check->last);
    check->last = reply->failure ? NULL : read_release(reply);
    if (!check->last) {
        tell_failure(check, reply->failure ? reply : &(NetReply){NET_NONSENSE});
        return;
    }
    tell(check, NULL);
    Mood mood = json_object_get_boolean(peek(check->last, "newer")) ? MOOD_EXCITED : MOOD_CONTENT;
    host->act(host, check, (Act){mood, .ends = host->world->senses.now + SECONDS(3)});
}

static void ask(Check *check) {
    if (check->host->wall_clock(check->host) < check->held_until) {
        tell_failure(check, &(NetReply){NET_RATE_LIMITED});
    } else if (!check->job) {
        NetRequest request = {"update", PERCH_RELEASE_ADDRESS, DEADLINE_MS, MAX_REPLY_BYTES};
        check->job = net_get(&request, on_done, check);
    }
}

static bool take_request(void *state, IpcRequest *request, GError **error) {
    (void)error;
    g_queue_push_tail(&((Check *)state)->requests, request);
    ask(state);
    return true;
}

static void run_entry(void *state, int value) {
    (void)value;
    ((Check *)state)->is_for_pet = true;
    ask(state);
}

static void report(void *state, json_object *status) {
    json_object_object_add(status, "update", json_object_get(((Check *)state)->last));
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Check){host}, sizeof(Check));
}

static void stop(void *state) {
    Check *check = state;
    net_cancel(check->job);
    check->is_for_pet = false;
    tell(check, _("Perch is stopping."));
    json_object_put(check->last);
    g_free(check);
}

static const MenuEntry MENU[] = {
    MENU_EVERYDAY,
    {"update", "everyday", N_("Check for Updates"), "update", .run = run_entry},
    {0},
};

G_MODULE_EXPORT const Module PERCH_MODULE = {
    PERCH_VERSION, start, stop, .request = take_request, .report = report, .menu = MENU};
