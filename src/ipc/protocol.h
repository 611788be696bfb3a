/* What both ends of the control socket share: its path, limits, errors and framing. */
#pragma once

#include "json/members.h"

#define IPC_MAX_REQUEST_BYTES ((size_t)1024 * 1024)
#define IPC_MAX_DEPTH 64
/* A parsed value takes up to 300 times the room of its text, so bytes alone are no bound. */
#define IPC_MAX_REQUEST_VALUES 10000
#define IPC_MAX_SAY_CHARACTERS 2000
#define ASK_MAX_DETAIL_BYTES 65536
#define ASK_MAX_OPTIONS 6
#define ASK_MAX_TOOL_CHARACTERS 200

#define IPC_ERROR (ipc_error_quark())
GQuark ipc_error_quark(void);

typedef enum IpcError {
    IPC_ERROR_FAILED,
    IPC_ERROR_ALREADY_RUNNING,
    IPC_ERROR_NOT_RUNNING,
    IPC_ERROR_TIMED_OUT,
    IPC_ERROR_CLOSED,  /* The other end hung up. */
    IPC_ERROR_REFUSED, /* The pet answered with an error, which is the message. */
    IPC_ERROR_INVALID, /* A line or a field breaks the protocol. */
} IpcError;

/* $PERCH_SOCKET, else perch/socket in $XDG_RUNTIME_DIR, else in the user's cache folder. The caller
 * frees it. Fails if it is too long for a socket. */
char *ipc_socket_path(GError **error);

/* Refuses, before any parsing, JSON that would cost too much to parse. */
bool ipc_check_shape(const char *text, size_t length, int max_depth, size_t max_values,
                     GError **error);
/* Parses one line, without its newline, that must hold a JSON object. */
json_object *ipc_parse(const char *line, size_t length, size_t max_values, GError **error);
/* One line of JSON, without a newline. It lives as long as `value`. */
const char *ipc_format(json_object *value);
