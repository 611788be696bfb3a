#include "talk/dialect.h"

#include <string.h>

#include "ipc/fields.h"

#define MAX_VALUES 200000
#define ESCAPE_LENGTH 6

/* 0 unless the text begins with the escape of a surrogate. */
static gunichar escaped_surrogate(const char *text) {
    gunichar unit = 0;
    for (int i = 2; i < ESCAPE_LENGTH; i++) {
        if (text[1] != 'u' || !g_ascii_isxdigit(text[i])) {
            return 0;
        }
        unit = unit << 4 | g_ascii_xdigit_value(text[i]);
    }
    return unit >= 0xd800 && unit <= 0xdfff ? unit : 0;
}

/* json-c would replace the half of an emoji whose other half comes in the next record. */
static char *unescape_surrogates(const char *text) {
    GString *raw = g_string_new(NULL);
    while (*text) {
        gunichar unit = *text == '\\' ? escaped_surrogate(text) : 0;
        int length = unit ? ESCAPE_LENGTH : *text == '\\' && text[1] ? 2 : 1;
        if (unit) {
            g_string_append_unichar(raw, unit);
        } else {
            g_string_append_len(raw, text, length);
        }
        text += length;
    }
    return g_string_free(raw, false);
}

json_object *dialect_parse(const char *text) {
    g_autoptr(json_object) value =
        ipc_check_shape(text, strlen(text), IPC_MAX_DEPTH, MAX_VALUES, NULL)
            ? json_tokener_parse(text)
            : NULL;
    return json_object_is_type(value, json_type_object) ? g_steal_pointer(&value) : NULL;
}

const char *dialect_complaint(json_object *body) {
    const char *forms[] = {peek_text(peek(body, "error"), "message"), peek_text(body, "error"),
                           peek_text(body, "message"), peek_text(body, "detail")};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        if (*forms[i]) {
            return forms[i];
        }
    }
    return "";
}

void dialect_finish(Reply *reply, const Finish *finishes, const char *reason) {
    for (; finishes->reason; finishes++) {
        if (g_str_equal(finishes->reason, reason)) {
            reply_end(reply, finishes->ending);
        }
    }
    reply_end(reply, *reason ? ENDING_WHOLE : ENDING_NONE);
}

void dialect_read(const Dialect *dialect, const char *data, Reply *reply) {
    if (reply->ending) {
        return;
    }
    g_autofree char *raw = unescape_surrogates(data);
    g_autoptr(json_object) record = dialect_parse(raw);
    if (!record) {
        reply_end(reply, g_str_has_prefix(data, "[DONE]") ? ENDING_WHOLE : ENDING_GARBLED);
    } else if (peek(record, "error")) {
        reply->complaint = g_strdup(dialect_complaint(record));
        reply_end(reply, ENDING_ERROR);
    } else {
        dialect->read(record, reply);
    }
}
