/* Peeking at the members of a JSON object, and adding them. */
#pragma once

#include <glib.h>
#include <json.h>

#include "core/geometry.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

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

/* Over several lines, for a file. It lives as long as `value`. */
const char *format_pretty(json_object *value);
