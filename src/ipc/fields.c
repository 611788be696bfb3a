#include "ipc/fields.h"

#include <glib/gi18n.h>
#include <string.h>

static bool refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

static bool refuse(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error_literal(error, IPC_ERROR, IPC_ERROR_INVALID, message);
    return false;
}

static bool is_left_out(json_object *field, IpcNeed need) {
    return !field && need == IPC_OPTIONAL;
}

static bool is_number_within(json_object *field, double min, double max) {
    double number = json_object_get_double(field);
    return (json_object_is_type(field, json_type_int) ||
            json_object_is_type(field, json_type_double)) &&
           number >= min && number <= max;
}

bool ipc_field_bool(json_object *body, const char *name, IpcNeed need, bool *value,
                    GError **error) {
    json_object *field = peek(body, name);
    if (!json_object_is_type(field, json_type_boolean)) {
        return is_left_out(field, need) || refuse(error, _("\"%s\" must be true or false"), name);
    }
    *value = json_object_get_boolean(field);
    return true;
}

bool ipc_field_int(json_object *body, const char *name, IpcNeed need, int min, int max, int *value,
                   GError **error) {
    json_object *field = peek(body, name);
    if (!is_number_within(field, min, max) ||
        json_object_get_double(field) != json_object_get_int(field)) {
        return is_left_out(field, need) ||
               refuse(error, _("\"%s\" must be a whole number from %d to %d"), name, min, max);
    }
    *value = json_object_get_int(field);
    return true;
}

bool ipc_field_number(json_object *body, const char *name, IpcNeed need, double min, double max,
                      double *value, GError **error) {
    json_object *field = peek(body, name);
    if (!is_number_within(field, min, max)) {
        return is_left_out(field, need) ||
               refuse(error, _("\"%s\" must be a number from %.10g to %.10g"), name, min, max);
    }
    *value = json_object_get_double(field);
    return true;
}

bool ipc_field_text(json_object *body, const char *name, IpcNeed need, int max_characters,
                    const char **value, GError **error) {
    json_object *field = peek(body, name);
    const char *text = peek_text(body, name);
    if (!json_object_is_type(field, json_type_string) ||
        !g_utf8_validate_len(text, json_object_get_string_len(field), NULL) ||
        g_utf8_strlen(text, -1) > max_characters) {
        return is_left_out(field, need) ||
               refuse(error, _("\"%s\" must be text of at most %d characters"), name,
                      max_characters);
    }
    *value = text;
    return true;
}

bool ipc_field_choice(json_object *body, const char *name, IpcNeed need, const char *const *names,
                      int count, int *value, GError **error) {
    if (is_left_out(peek(body, name), need)) {
        return true;
    }
    g_autofree char *given = g_strdelimit(g_strdup(peek_text(body, name)), "_", '-');
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (strcmp(given, names[i]) == 0) {
            *value = i;
            return true;
        }
        g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    return refuse(error, _("\"%s\" must be one of %s"), name, known->str);
}
