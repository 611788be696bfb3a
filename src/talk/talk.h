/* One run of perch-talk. Its errors are whole, translated sentences. */
#pragma once

#include <gio/gio.h>
#include <json.h>

#include "chat/server.h"
#include "ipc/protocol.h"
#include "talk/dialect.h"

typedef struct Talk {
    json_object *request;
    json_object *result; /* The fields of "done". */
    GlobalSettings settings;
    ChatPurpose purpose;
    ChatServer server;
    const Dialect *dialect;
    GCancellable *stop; /* The caller has asked us to wind up. */
    bool shows_screen;  /* Its server was promised only that, the question and the persona. */
    char *key;          /* NULL until it is looked up, and empty for none. */
} Talk;

/* Sets the error, and is false. */
#define talk_fail(error, ...) (g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, __VA_ARGS__), false)

/* The actions of docs/chat-internals.md. */
bool talk_send(Talk *talk, GError **error);
bool talk_models(Talk *talk, GError **error);
bool talk_test(Talk *talk, GError **error);
bool talk_balance(Talk *talk, GError **error);
bool talk_key_status(Talk *talk, GError **error);
bool talk_key_set(Talk *talk, GError **error);
bool talk_key_clear(Talk *talk, GError **error);

/* Sets `key`. It fails if the server is known to need one and there is none. */
bool talk_find_key(Talk *talk, GError **error);
/* Fills in the server's model if the settings name none. */
bool talk_choose_model(Talk *talk, GError **error);
