/* perch ask. */
#include <stdio.h>
#include <string.h>

#include "cli/chat.h"
#include "ipc/fields.h"
#include "ipc/text.h"

/* More bytes than the longest message can have. */
#define MAX_INPUT_BYTES ((size_t)1024 * 1024)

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

static void keep_result(json_object *result, const char *error, void *kept) {
    (void)error;
    *(json_object **)kept = json_object_get(result);
}

json_object *chat_run(json_object *request, void (*heard)(json_object *line, void *data)) {
    json_object *result = NULL;
    errand_start(ERRAND_TALK, request, (ErrandListener){heard, keep_result, &result});
    while (!result) {
        g_main_context_iteration(NULL, true);
    }
    json_object_object_del(result, "event");
    return result;
}

static void print_words(json_object *line, void *data) {
    (void)data;
    if (g_str_equal(peek_text(line, "event"), "text")) {
        chat_print(peek_text(line, "text"));
    }
}

/* A "-" stands for standard input. */
static char *read_message(char **words) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *words; words++) {
        bool is_input = g_str_equal(*words, "-");
        g_string_append(text, !text->len ? "" : is_input ? "\n\n" : " ");
        g_string_append(text, is_input ? "" : *words);
        for (int byte = 0; is_input && text->len < MAX_INPUT_BYTES && (byte = getchar()) != EOF;) {
            g_string_append_c(text, (char)byte);
        }
    }
    return g_utf8_make_valid(text->str, (gssize)text->len);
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
