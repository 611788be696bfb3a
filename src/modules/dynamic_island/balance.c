#include "modules/dynamic_island/balance.h"

#include <glib/gi18n.h>

#include "chat/server.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "store/activation.h"

#define PERIOD SECONDS(15 * 60)
#define LONGEST_WAIT SECONDS(4 * 60 * 60)
/* A figure stays this much longer, while the next is on its way. */
#define GRACE SECONDS(60)
/* An address is saved as it is typed, and half of one must not get the key. */
#define SETTLING SECONDS(60)

typedef struct Check {
    Balance *balance;
    bool is_chat_on;
} Check;

void balance_init(Balance *balance, ModuleHost *host) {
    *balance = (Balance){host, -1, host->settings->chat.server, .wait = PERIOD};
}

void balance_stop(Balance *balance) {
    errand_abandon(g_steal_pointer(&balance->errand));
}

static void check_chat(void *job) {
    g_auto(GStrv) enabled = activation_load(NULL);
    ((Check *)job)->is_chat_on = activation_allows(MODULES, enabled, "chat");
}

static void keep_check(void *job) {
    g_autofree Check *check = job;
    Balance *balance = check->balance;
    balance->is_checking = false;
    balance->is_chat_on = check->is_chat_on;
    balance->host->redraw(balance->host);
}

static bool is_same_account(const ServerSettings *a, const ServerSettings *b) {
    return a->provider == b->provider && g_str_equal(a->address, b->address) &&
           g_str_equal(a->key_variable, b->key_variable);
}

static void follow_settings(Balance *balance, Time now) {
    ModuleHost *host = balance->host;
    if (!is_same_account(&balance->server, &host->settings->chat.server)) {
        balance_stop(balance);
        balance->server = host->settings->chat.server;
        balance->due = MAX(balance->asked_at + PERIOD, now + SETTLING);
        balance->wait = PERIOD;
        balance->fresh_until = 0;
        balance->fault[0] = '\0';
    }
    if (!balance->is_checking) {
        balance->settings_serial = host->settings_serial;
        balance->is_checking = true;
        host->run_job(host, check_chat, keep_check, g_memdup2(&(Check){balance}, sizeof(Check)));
    }
}

static void on_answer(json_object *result, const char *error, void *data) {
    Balance *balance = data;
    balance->errand = NULL;
    balance->due = balance->asked_at + (error ? balance->wait : PERIOD);
    balance->wait = error ? time_min(2 * balance->wait, LONGEST_WAIT) : PERIOD;
    balance->fresh_until = error ? 0 : balance->due + GRACE;
    text_fit(balance->fault, sizeof balance->fault, error ? error : "");
    g_auto(GStrv) amounts = g_strsplit(peek_text(result, "text"), " · ", 2);
    text_fit(balance->reading.value, READING_BYTES, amounts[0] ? amounts[0] : "");
    text_fit(balance->reading.beside, READING_BYTES, amounts[0] && amounts[1] ? amounts[1] : "");
    balance->host->redraw(balance->host);
}

static void ask(Balance *balance, Time now) {
    ChatServer server = chat_server(balance->host->settings, PURPOSE_CHAT);
    json_object *request = errand_request("balance");
    put_text(request, "origin", server.origin);
    balance->asked_at = now;
    balance->errand =
        errand_start(ERRAND_TALK, request, (ErrandListener){NULL, on_answer, balance});
}

static bool is_possible(const Balance *balance) {
    return balance->is_chat_on && balance->server.provider == CHAT_DEEPSEEK;
}

static bool may_ask(const Balance *balance) {
    return is_possible(balance) && !balance->is_checking && !balance->errand;
}

Reading balance_update(Balance *balance) {
    Time now = balance->host->wall_clock(balance->host);
    /* The clock was set back, so the figure's age is unknown. */
    if (now < balance->asked_at) {
        balance->asked_at = now;
        balance->due = now + PERIOD;
        balance->fresh_until = 0;
    }
    if (balance->settings_serial != balance->host->settings_serial) {
        follow_settings(balance, now);
    }
    if (may_ask(balance) && now >= balance->due) {
        ask(balance, now);
    }
    if (now >= balance->fresh_until) {
        balance->fresh_until = 0;
    }
    if (!is_possible(balance)) {
        return (Reading){.reason = N_("it needs chat, with DeepSeek")};
    }
    if (*balance->fault) {
        return (Reading){.reason = balance->fault};
    }
    return balance->fresh_until ? balance->reading : NO_READING_YET;
}

Time balance_next_alarm(const Balance *balance) {
    return time_min(may_ask(balance) ? balance->due : TIME_NEVER,
                    balance->fresh_until ? balance->fresh_until : TIME_NEVER);
}
