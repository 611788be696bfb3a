/* What `perch status` and `perch doctor` say of stream_capture_mode. */
#include "cli/cli.h"
#include "ipc/fields.h"

void cli_print_stream(json_object *status, const char *if_fine, const char *if_not) {
    json_object *stream = peek(status, "stream");
    if (json_object_get_boolean(peek(stream, "open"))) {
        cli_print(
            _("%sStream capture mode: the pet is in the window \"Perch\", on a %s background"),
            if_fine, peek_text(stream, "background"));
    } else if (stream) {
        cli_print(_("%sStream capture mode: the window is closed; `perch spawn` opens it"), if_not);
    }
    if (peek_int(stream, "kept_in") > 0) {
        cli_print(_("%sOther pets kept in until stream_capture_mode is off: %d"), if_not,
                  peek_int(stream, "kept_in"));
    }
    if (peek(stream, "note")) {
        cli_print("%s%s", if_not, peek_text(stream, "note"));
    }
}
