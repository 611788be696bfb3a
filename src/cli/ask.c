/* perch ask. */
#include <stdio.h>
#include <string.h>

#include "cli/chat.h"
#include "ipc/fields.h"
#include "ipc/text.h"
#include "read/encoding.h"

/* More bytes than the longest message can have. */
#define MAX_INPUT_BYTES ((size_t)1024 * 1024)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void chat_print(const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n\t");
        g_autofree char *part = g_strndup(text, length - (length && text[length - 1] == '\r'));
        g_autofree char *visible = text_make_visible(part);
        printf("%s%.1s", visible, text + length);
        text += length + (text[length] != '\0');
    }
    fflush(stdout);
}

json_object *chat_run(json_object *request, void (*heard)(json_object *line, void *data)) {
    json_object *result = errand_run(ERRAND_TALK, request, heard);
    json_object_object_del(result, "event");
    return result;
}

static void print_words(json_object *line, void *data) {
    (void)data;
    if (g_str_equal(peek_text(line, "event"), "text")) {
        chat_print(peek_text(line, "text"));
    }
}

/* In any encoding that perch-read knows. NULL after it has printed the failure. */
static char *read_input(void) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int byte = 0; bytes->len < MAX_INPUT_BYTES && (byte = getchar()) != EOF;) {
        g_string_append_c(bytes, (char)byte);
    }
    if (g_utf8_validate_len(bytes->str, bytes->len, NULL)) {
        return g_strdup(bytes->str + (g_str_has_prefix(bytes->str, BYTE_ORDER_MARK)
                                          ? strlen(BYTE_ORDER_MARK)
                                          : 0));
    }
    Decoded decoded = encoding_decode(bytes->str, bytes->len, bytes->len == MAX_INPUT_BYTES);
    if (!decoded.text) {
        cli_warn("%s", _("the input is not text; attach a PDF or a picture in the chat window"));
    } else if (decoded.faults > 0) {
        cli_warn(ngettext("the input has %d damaged character",
                          "the input has %d damaged characters", decoded.faults),
                 decoded.faults);
    }
    return decoded.text;
}

/* A "-" stands for standard input. NULL after it has printed the failure. */
static char *read_message(char **words) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *words; words++) {
        if (!g_utf8_validate(*words, -1, NULL)) {
            cli_warn("%s", _("the text is not valid UTF-8; convert it with iconv"));
            return NULL;
        }
        bool is_input = g_str_equal(*words, "-");
        g_autofree char *part = is_input ? read_input() : g_strdup(*words);
        if (!part) {
            return NULL;
        }
        if (text->len > 0) {
            g_string_append(text, is_input ? "\n\n" : " ");
        }
        g_string_append(text, part);
    }
    return g_strdup(text->str);
}

int command_ask(int argc, char **argv) {
    const char *conversation = "today";
    const char *slot_text = NULL;
    bool prints_json = false;
    int slot = 0;
    const CliOption options[] = {{"--conversation", &conversation},
                                 {"--slot", &slot_text},
                                 {"--json", .flag = &prints_json},
                                 {0}};
    if (!cli_parse(&argc, argv, options, 1, G_MAXINT) || !cli_parse_slot(slot_text, &slot)) {
        return CLI_WRONG_USAGE;
    }
    g_autofree char *text = read_message(argv + 1);
    if (!text) {
        return CLI_FAILED;
    }
    json_object *request = errand_request("send");
    put_text(request, "text", text);
    put_text(request, "conversation", conversation);
    put_int(request, "slot", slot);
    put_bool(request, "bubble", true);
    g_autoptr(json_object) result = chat_run(request, prints_json ? NULL : print_words);
    const char *reply = peek_text(result, "text");
    if (prints_json) {
        cli_print_json(result);
    } else if (*reply && !g_str_has_suffix(reply, "\n")) {
        chat_print("\n");
    }
    return peek(result, "error") ? cli_fail("%s", peek_text(result, "error")) : CLI_DONE;
}
