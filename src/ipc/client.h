/* The caller's end of the control socket. Every call blocks, and none outlasts its deadline. */
#pragma once

#include "ipc/protocol.h"

/* {"id":1,"command":command}. Add fields with json_object_object_add(). */
json_object *ipc_command_new(const char *command);

/* Connects to ipc_socket_path(), sends `request` (and takes it) and returns the reply's data, which
 * the caller puts. NULL means failure: see IpcError. The timeout covers all of it. */
json_object *ipc_call(json_object *request, int timeout_ms, GError **error);
/* The same, but tries again while no pet listens: for one that is known to be starting. */
json_object *ipc_call_when_up(json_object *request, int timeout_ms, GError **error);

/* A connection that stays open. Deadlines are on the clock of g_get_monotonic_time(). */
typedef struct IpcClient IpcClient;

#define IPC_NO_DEADLINE G_MAXINT64
gint64 ipc_deadline(int timeout_ms);

IpcClient *ipc_client_connect(const char *path, gint64 deadline, GError **error);
void ipc_client_free(IpcClient *client);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(IpcClient, ipc_client_free)

/* Takes the request, and does not wait for its answer. */
bool ipc_client_send(IpcClient *client, json_object *request, gint64 deadline, GError **error);
/* Like ipc_call(). */
json_object *ipc_client_call(IpcClient *client, json_object *request, gint64 deadline,
                             GError **error);
/* The next whole line, such as an event. Fails with IPC_ERROR_CLOSED once the pet has hung up. */
json_object *ipc_client_read(IpcClient *client, gint64 deadline, GError **error);
/* For a caller that waits on more than this: poll the descriptor, unless a line is here already. */
int ipc_client_fd(const IpcClient *client);
bool ipc_client_has_line(const IpcClient *client);
