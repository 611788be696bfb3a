/* The pet's end of the control socket. It lives on the default main context and its thread, never
 * blocks, and has no timer while no client is in the middle of something. */
#pragma once

#include "ipc/protocol.h"

#define IPC_MAX_CLIENTS 256
#define IPC_STALL_MS 5000

typedef struct IpcServer IpcServer;
typedef struct IpcRequest IpcRequest;

/* Owns `request` until it calls ipc_request_reply() or ipc_request_fail(), now or later. A client's
 * next request waits for that answer. A handler must not free the server. */
typedef void (*IpcHandler)(IpcRequest *request, void *user_data);

/* Takes the instance lock and listens. Fails with IPC_ERROR_ALREADY_RUNNING if a pet has it. */
IpcServer *ipc_server_new(const char *path, IpcHandler handler, void *user_data, GError **error);
/* Removes the socket, gives up the lock and hangs up. `perch quit` waits for that: save first. */
void ipc_server_free(IpcServer *server);

/* How long a client may take over one line, or leave its replies unread. */
void ipc_server_set_stall_ms(IpcServer *server, int stall_ms);

/* What a client watches, as bits. */
typedef enum IpcTopic {
    IPC_TOPIC_STATE = 1,
    IPC_TOPIC_BRIEF = 2,
    IPC_TOPIC_ANY = IPC_TOPIC_STATE | IPC_TOPIC_BRIEF,
} IpcTopic;

bool ipc_server_has_watchers(const IpcServer *server, IpcTopic topic);
/* Sends {"event":event,"data":data} to every watcher of that topic. Takes `data`. */
void ipc_server_broadcast(IpcServer *server, IpcTopic topic, const char *event, json_object *data);

const char *ipc_request_command(const IpcRequest *request);
/* The whole request object, for "ipc/fields.h". It lives until the request is answered. */
json_object *ipc_request_body(const IpcRequest *request);
/* Has `abandoned` called if the client goes before the answer, which must still be given. */
void ipc_request_on_abandon(IpcRequest *request, void (*abandoned)(void *user_data),
                            void *user_data);
bool ipc_request_is_abandoned(const IpcRequest *request);
/* Makes the client a watcher. Reply before the next broadcast. */
void ipc_request_watch(IpcRequest *request, IpcTopic topic);

/* A number for the connection, and the process that made it. Each is 0 if it is not known. */
unsigned ipc_request_client(const IpcRequest *request);
int ipc_request_pid(const IpcRequest *request);
typedef void (*IpcClientGone)(unsigned client, void *user_data);
/* Spares the client when idle ones are dropped, and calls `gone` when it goes. NULL ends both. */
void ipc_request_keep_client(IpcRequest *request, IpcClientGone gone, void *user_data);

/* Both free the request, and are safe after the client or the server has gone. The reply takes
 * `data`; NULL stands for an empty object. */
void ipc_request_reply(IpcRequest *request, json_object *data);
void ipc_request_fail(IpcRequest *request, const char *format, ...) G_GNUC_PRINTF(2, 3);
