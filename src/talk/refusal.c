#include "talk/refusal.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/text.h"

#define QUOTE_BYTES 400

#define WRONG_KEY N_("{server} did not accept the key. Check it in the settings.")
#define NO_BALANCE N_("{server} says that the account has no balance left.")
#define BUSY N_("{server} is overloaded. Try again in a moment.")

/* The first that fits is taken. Servers disagree on statuses, so some go by a word in the body. */
static const struct {
    int status;
    const char *word;
    const char *sentence;
} CAUSES[] = {
    {401, NULL, WRONG_KEY},
    {402, NULL, NO_BALANCE},
    {429, "insufficient_quota", NO_BALANCE},
    {400, "credit balance", NO_BALANCE},
    {403, NULL, N_("{server} does not allow this. Check the key and the model.")},
    {404, "model", N_("{server} does not have that model. Choose another in the settings.")},
    {404, NULL, N_("{server} has nothing at that address. Check it in the settings.")},
    {413, NULL, N_("That is too large for {server}. Send less.")},
    {400, "context",
     N_("That is too long for the model. Send less, or lower History in the settings.")},
    {429, NULL, N_("{server} is getting too many requests. Try again later.")},
    {503, "loading", N_("The model is still loading. Try again in a moment.")},
    {503, NULL, BUSY},
    {529, NULL, BUSY},
};

static const char *sentence_for(const Talk *talk, int status, const char *body) {
    if (status == 401 && !*talk->key) {
        return _("{server} asks for a key. Add one in the settings, or with “perch chat key set”.");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(CAUSES); i++) {
        if (CAUSES[i].status == status && (!CAUSES[i].word || strcasestr(body, CAUSES[i].word))) {
            return _(CAUSES[i].sentence);
        }
    }
    return _("{server} answered with error {status}.");
}

char *refusal_quote(const Talk *talk, const char *sentence, const char *complaint) {
    g_autoptr(GString) words = g_string_new(complaint);
    if (talk->key && *talk->key) {
        g_string_replace(words, talk->key, "•••", 0);
    }
    char quote[QUOTE_BYTES];
    text_fit(quote, sizeof quote, words->str);
    return *quote ? g_strdup_printf(_("%s It said: “%s”"), sentence, quote) : g_strdup(sentence);
}

char *refusal_explain(const Talk *talk, int status, int retry_after, const char *body) {
    g_autoptr(json_object) parsed = dialect_parse(body);
    g_autofree char *number = g_strdup_printf("%d", status);
    g_autoptr(GString) sentence = g_string_new(sentence_for(talk, status, parsed ? body : ""));
    g_string_replace(sentence, "{status}", number, 1);
    g_string_replace(sentence, "{server}", talk->server.destination, 1);
    if (retry_after) {
        g_string_append_c(sentence, ' ');
        g_string_append_printf(sentence, _("It asks you to wait %d s."), retry_after);
    }
    return refusal_quote(talk, sentence->str, dialect_complaint(parsed));
}

bool refusal_of_nonsense(const Talk *talk, GError **error) {
    return talk_fail(
        error, _("%s did not answer as a chat server does. Check the provider and the address."),
        talk->server.destination);
}
