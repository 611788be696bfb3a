/* The fields of a JSON object: checked, peeked at, and added.
 *
 * A check's error is fit to send back as it is. An optional field that is absent or null
 * succeeds and leaves `value` as it was. */
#pragma once

#include "core/geometry.h"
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

/* These take anything, NULL too, and give NULL, "" or 0 for what is not there. */
json_object *peek(json_object *object, const char *name);
const char *peek_text(json_object *object, const char *name);
int peek_int(json_object *object, const char *name);
size_t peek_length(json_object *array);

/* NULL text is null. */
void put_text(json_object *object, const char *name, const char *text);
void put_int(json_object *object, const char *name, int64_t value);
void put_bool(json_object *object, const char *name, bool value);
/* To two decimal places. */
void put_number(json_object *object, const char *name, double value);
/* As "box": left, top, right and bottom in whole pixels. */
void put_box(json_object *object, Box box);
/* These return the new, empty member. */
json_object *put_object(json_object *object, const char *name);
json_object *put_array(json_object *object, const char *name);
json_object *append_object(json_object *array);
