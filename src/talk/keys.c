/* A server's key: in the keyring under the server's origin, or in an environment variable. */
#include <glib/gi18n.h>
#include <libsecret/secret.h>
#include <string.h>

#include "ipc/fields.h"
#include "layout/layout.h"
#include "platform/session_bus.h"
#include "talk/talk.h"

#define MAX_KEY_BYTES 4096

static const SecretSchema SCHEMA = {
    APP_ID ".Key", SECRET_SCHEMA_NONE, {{"origin", SECRET_SCHEMA_ATTRIBUTE_STRING}}};

/* It goes into a header. */
static bool is_key(const char *text) {
    bool is_printable = *text && strlen(text) <= MAX_KEY_BYTES;
    for (; *text; text++) {
        is_printable &= g_ascii_isgraph(*text) != 0;
    }
    return is_printable;
}

static bool fail_without_keyring(const GError *cause, GError **error) {
    return talk_fail(error,
                     _("The keyring cannot be used (%s). Start or unlock one, such as GNOME "
                       "Keyring, or name an environment variable that holds the key."),
                     cause ? cause->message : _("there is no session bus"));
}

/* NULL, with no error, if there is none. */
static char *look_in_keyring(const Talk *talk, GError **error) {
    g_autoptr(GError) cause = NULL;
    char *key = session_bus_exists()
                    ? secret_password_lookup_sync(&SCHEMA, talk->stop, &cause, "origin",
                                                  talk->server.origin, NULL)
                    : NULL;
    if (cause || !session_bus_exists()) {
        fail_without_keyring(cause, error);
    }
    return key;
}

static bool take_from_variable(Talk *talk, GError **error) {
    const char *name = talk->server.key_variable;
    const char *value = g_getenv(name);
    talk->key = g_strstrip(g_strdup(value ? value : ""));
    return *talk->key ||
           talk_fail(
               error,
               _("The variable %s, which should hold the key, is not set where Perch was started."),
               name);
}

static bool take_from_keyring(Talk *talk, GError **error) {
    g_autoptr(GError) fault = NULL;
    char *key = look_in_keyring(talk, &fault);
    talk->key = g_strstrip(g_strdup(key ? key : ""));
    secret_password_free(key);
    if (*talk->key || !talk->server.needs_key) {
        return true;
    }
    return fault ? talk_fail(error, "%s", fault->message)
                 : talk_fail(error,
                             _("%s needs a key, and none is saved, or the keyring is locked. Add "
                               "one in the settings, or with “perch chat key set”."),
                             talk->server.destination);
}

bool talk_find_key(Talk *talk, GError **error) {
    if (talk->key) {
        return true;
    }
    if (!(*talk->server.key_variable ? take_from_variable : take_from_keyring)(talk, error)) {
        return false;
    }
    return !*talk->key || is_key(talk->key) ||
           talk_fail(error, _("A key is one word of plain letters, digits and signs."));
}

bool talk_key_status(Talk *talk, GError **error) {
    const char *source = "none";
    if (*talk->server.key_variable) {
        source = take_from_variable(talk, NULL) ? "variable" : source;
    } else {
        char *key = look_in_keyring(talk, error);
        source = key ? "keyring" : source;
        secret_password_free(key);
    }
    put_text(talk->result, "source", source);
    return !*error;
}

bool talk_key_set(Talk *talk, GError **error) {
    g_autofree char *key = g_strstrip(g_strdup(peek_text(talk->request, "key")));
    g_autofree char *label = g_strdup_printf(_("Perch’s key for %s"), talk->server.origin);
    g_autoptr(GError) cause = NULL;
    if (!is_key(key)) {
        return talk_fail(error, _("A key is one word of plain letters, digits and signs."));
    }
    return (session_bus_exists() &&
            secret_password_store_sync(&SCHEMA, SECRET_COLLECTION_DEFAULT, label, key, talk->stop,
                                       &cause, "origin", talk->server.origin, NULL)) ||
           fail_without_keyring(cause, error);
}

bool talk_key_clear(Talk *talk, GError **error) {
    g_autoptr(GError) cause = NULL;
    if (session_bus_exists()) {
        secret_password_clear_sync(&SCHEMA, talk->stop, &cause, "origin", talk->server.origin,
                                   NULL);
    }
    return (session_bus_exists() && !cause) || fail_without_keyring(cause, error);
}
