/* What is asked of a server outside any conversation: its models, a test, the balance. */
#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "talk/completion.h"
#include "talk/http.h"
#include "talk/refusal.h"

#define MAX_MODEL_CHARACTERS 200

static int compare_names(const void *a, const void *b) {
    return strcmp(json_object_get_string(*(json_object *const *)a),
                  json_object_get_string(*(json_object *const *)b));
}

/* In the server's order. */
static json_object *fetch_models(Talk *talk, GError **error) {
    g_autofree char *url = g_strconcat(talk->server.address, talk->dialect->models_path, NULL);
    g_autoptr(json_object) answer = http_get_json(talk, url, error);
    /* With no models, Ollama's list is null. */
    if (!answer ||
        (!json_object_object_get_ex(answer, "data", NULL) && !refusal_of_nonsense(talk, error))) {
        return NULL;
    }
    json_object *listed = peek(answer, "data");
    json_object *names = json_object_new_array();
    for (size_t i = 0; i < peek_length(listed); i++) {
        const char *name = peek_text(json_object_array_get_idx(listed, i), "id");
        g_autofree char *visible = text_make_visible(name);
        if (*name && g_str_equal(name, visible) && strlen(name) <= MAX_MODEL_CHARACTERS) {
            json_object_array_add(names, json_object_new_string(name));
        }
    }
    if (peek_length(names) == 0) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    talk->server.provider == CHAT_OLLAMA
                        ? _("%s has no model yet. Get one with “ollama pull”.")
                        : _("%s lists no models."),
                    talk->server.destination);
        g_clear_pointer(&names, json_object_put);
    }
    return names;
}

bool talk_models(Talk *talk, GError **error) {
    json_object *names = fetch_models(talk, error);
    if (names) {
        json_object_array_sort(names, compare_names);
        json_object_object_add(talk->result, "models", names);
    }
    return names != NULL;
}

/* Elsewhere the first may be the dearest. */
bool talk_choose_model(Talk *talk, GError **error) {
    if (*talk->server.model) {
        return true;
    }
    if (!talk->server.is_local) {
        return talk_find_key(talk, error) &&
               talk_fail(error,
                         _("Choose a model of %s in the settings first. “perch chat models” lists "
                           "them too."),
                         talk->server.destination);
    }
    g_autoptr(json_object) names = fetch_models(talk, error);
    /* One that only embeds cannot chat. */
    for (size_t i = peek_length(names); i-- > 0;) {
        const char *name = json_object_get_string(json_object_array_get_idx(names, i));
        if (!*talk->server.model || !strstr(name, "embed")) {
            g_strlcpy(talk->server.model, name, sizeof talk->server.model);
        }
    }
    return names != NULL;
}

static bool is_still_silent(void *reply) {
    return ((Reply *)reply)->characters == 0;
}

bool talk_test(Talk *talk, GError **error) {
    g_autoptr(json_object) question =
        json_tokener_parse("{\"role\": \"user\", \"text\": \"Say OK.\"}");
    g_autoptr(GPtrArray) turns = history_turns(NULL, 0, 0, question);
    g_autoptr(Reply) reply = reply_new();
    gint64 began = g_get_monotonic_time();
    if (!completion_run(talk, (Completion){"", turns, reply, is_still_silent, reply}, error)) {
        return false;
    }
    g_autofree char *text =
        g_strdup_printf(_("It works: %s answered in %.1f s."), talk->server.model,
                        (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC);
    put_text(talk->result, "text", text);
    return true;
}

static void append_amount(GString *text, const char *currency, const char *total) {
    const char *sign = g_str_equal(currency, "CNY")   ? "¥"
                       : g_str_equal(currency, "USD") ? "$"
                                                      : NULL;
    g_string_append_printf(text, "%s%s%s%s", text->len ? " · " : "", sign ? sign : currency,
                           sign ? "" : " ", total);
}

bool talk_balance(Talk *talk, GError **error) {
    if (talk->server.provider != CHAT_DEEPSEEK) {
        return talk_fail(error, _("Only DeepSeek tells its balance."));
    }
    g_autoptr(GString) url = g_string_new(talk->server.address);
    g_string_truncate(url, url->len - (g_str_has_suffix(url->str, "/v1") ? strlen("/v1") : 0));
    g_autoptr(json_object) answer =
        http_get_json(talk, g_string_append(url, "/user/balance")->str, error);
    json_object *infos = peek(answer, "balance_infos");
    json_object *balances = put_array(talk->result, "balances");
    g_autoptr(GString) held = g_string_new(NULL);
    g_autoptr(GString) empty = g_string_new(NULL);
    for (size_t i = 0; i < MIN(peek_length(infos), 4); i++) {
        const char *currency = peek_text(json_object_array_get_idx(infos, i), "currency");
        const char *total = peek_text(json_object_array_get_idx(infos, i), "total_balance");
        if (g_regex_match_simple("^[A-Z]{3}\\z", currency, G_REGEX_RAW, 0) &&
            g_regex_match_simple("^-?[0-9]{1,12}(\\.[0-9]{1,8})?\\z", total, G_REGEX_RAW, 0)) {
            json_object *balance = append_object(balances);
            put_text(balance, "currency", currency);
            put_text(balance, "total", total);
            append_amount(g_ascii_strtod(total, NULL) != 0 ? held : empty, currency, total);
        }
    }
    put_bool(talk->result, "available", json_object_get_boolean(peek(answer, "is_available")));
    put_text(talk->result, "text", held->len ? held->str : empty->str);
    return answer && (peek_length(balances) > 0 || refusal_of_nonsense(talk, error));
}
