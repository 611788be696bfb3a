/* The fields of a request, checked.
 *
 * A check's error is fit to send back as it is. An optional field that is absent or null
 * succeeds and leaves `value` as it was. */
#pragma once

#include "ipc/protocol.h"

typedef enum IpcNeed {
    IPC_OPTIONAL,
    IPC_REQUIRED,
} IpcNeed;

bool ipc_field_bool(json_object *body, const char *name, IpcNeed need, bool *value, GError **error);
bool ipc_field_int(json_object *body, const char *name, IpcNeed need, int min, int max, int *value,
                   GError **error);
bool ipc_field_number(json_object *body, const char *name, IpcNeed need, double min, double max,
                      double *value, GError **error);
/* Valid UTF-8 with no NUL inside. It lives as long as `body`. */
bool ipc_field_text(json_object *body, const char *name, IpcNeed need, int max_characters,
                    const char **value, GError **error);
/* One of `count` names, as its index. "-" and "_" are the same. */
bool ipc_field_choice(json_object *body, const char *name, IpcNeed need, const char *const *names,
                      int count, int *value, GError **error);
