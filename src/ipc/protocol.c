#include "ipc/protocol.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/un.h>

G_DEFINE_QUARK(perch_ipc_error, ipc_error)

char *ipc_socket_path(GError **error) {
    const char *chosen = g_getenv("PERCH_SOCKET");
    g_autofree char *path = chosen && *chosen
                                ? g_strdup(chosen)
                                : g_build_filename(g_get_user_runtime_dir(), "perch/socket", NULL);
    size_t longest = sizeof((struct sockaddr_un){0}.sun_path) - 1;
    if (strlen(path) > longest) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("the socket path %s is over %zu bytes; set PERCH_SOCKET to a shorter one"),
                    path, longest);
        return NULL;
    }
    return g_steal_pointer(&path);
}

bool ipc_check_shape(const char *text, size_t length, int max_depth, size_t max_values,
                     GError **error) {
    int depth = 0;
    size_t values = 0;
    bool in_string = false;
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (in_string) {
            i += byte == '\\';
            in_string = byte != '"';
            continue;
        }
        bool opens = byte == '{' || byte == '[';
        in_string = byte == '"';
        depth += opens - (byte == '}' || byte == ']');
        values += opens || byte == ',';
        if (depth > max_depth) {
            g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                        _("the JSON is nested more than %d levels deep"), max_depth);
            return false;
        }
        if (values > max_values) {
            g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                        _("the JSON holds more than %zu values"), max_values);
            return false;
        }
    }
    return true;
}

json_object *ipc_parse(const char *line, size_t length, size_t max_values, GError **error) {
    if (!g_utf8_validate_len(line, length, NULL)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, _("the line is not valid UTF-8"));
        return NULL;
    }
    if (!ipc_check_shape(line, length, IPC_MAX_DEPTH, max_values, error)) {
        return NULL;
    }
    json_tokener *tokener = json_tokener_new_ex(IPC_MAX_DEPTH + 1);
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
    json_object *value = json_tokener_parse_ex(tokener, line, (int)length);
    enum json_tokener_error fault = json_tokener_get_error(tokener);
    json_tokener_free(tokener);
    if (json_object_is_type(value, json_type_object)) {
        return value;
    }
    json_object_put(value);
    g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID, _("the line is not a JSON object: %s"),
                fault == json_tokener_success    ? _("it is another kind of value")
                : fault == json_tokener_continue ? _("it ends too early")
                                                 : json_tokener_error_desc(fault));
    return NULL;
}

const char *ipc_format(json_object *value) {
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}
