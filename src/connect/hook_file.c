#include "connect/hook_file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "store/document.h"

char *json_quote(const char *text) {
    g_autoptr(json_object) string = json_object_new_string(text);
    return g_strdup(ipc_format(string));
}

/* A missing program exits 127, which Gemini takes as a reason to block every prompt. */
char *hook_command(const Client *client, const char *program, const char *event) {
    g_autofree char *quoted = g_shell_quote(program);
    return g_strdup_printf("%s hook %s%s%s 2>/dev/null || true", quoted, client->id,
                           client->names_event ? " " : "", client->names_event ? event : "");
}

static Document *parse(const char *path, const char *text, GError **error) {
    text = text && text[strspn(text, " \t\r\n")] ? text : "{}\n";
    Document *document = document_parse(text, strlen(text), error);
    if (!document) {
        g_prefix_error(error, _("%s is left as it is, since it does not parse: "), path);
    }
    return document;
}

/* Only what hook_command() writes. A user's own command may run `perch hook` too. */
static bool is_our_command(const Client *client, const char *text) {
    g_auto(GStrv) words = NULL;
    int count = 0;
    g_shell_parse_argv(text, &count, &words, NULL);
    g_autofree char *ours = count > 3 ? hook_command(client, words[0], words[3]) : NULL;
    return g_strcmp0(ours, text) == 0;
}

/* Our command, anywhere in `value`. */
static const char *find_ours(const Client *client, json_object *value) {
    const char *found = NULL;
    if (json_object_is_type(value, json_type_string)) {
        const char *text = json_object_get_string(value);
        return is_our_command(client, text) ? text : NULL;
    }
    for (size_t i = 0; !found && i < peek_length(value); i++) {
        found = find_ours(client, json_object_array_get_idx(value, i));
    }
    static const char *const MEMBERS[] = {"hooks", "command", "bash"};
    for (size_t i = 0; !found && i < G_N_ELEMENTS(MEMBERS); i++) {
        found = peek(value, MEMBERS[i]) ? find_ours(client, peek(value, MEMBERS[i])) : NULL;
    }
    return found;
}

static bool is_ours(json_object *item, const void *client) {
    return find_ours(client, item) != NULL;
}

static bool is_dangling(const char *command) {
    g_auto(GStrv) words = NULL;
    return g_shell_parse_argv(command, NULL, &words, NULL) && words[0][0] == '/' &&
           !g_file_test(words[0], G_FILE_TEST_EXISTS);
}

bool hook_file_add(const Client *client, Change *file, const char *program, json_object *record,
                   GError **error) {
    g_autoptr(Document) document = parse(file->path, file->before, error);
    if (!document) {
        return false;
    }
    g_autoptr(json_object) version = document_get(document, "version");
    if (client->has_version && !version) {
        document_set(document, "version", "1");
    }
    json_object *added = json_object_is_type(peek(record, "events"), json_type_object)
                             ? peek(record, "events")
                             : put_object(record, "events");
    bool has_moved = peek(record, "program") && !has_text(record, "program", program);
    for (const HookRow *hook = client->hooks; hook->name; hook++) {
        g_autofree char *key = g_strconcat("hooks.", hook->name, NULL);
        g_autoptr(json_object) entries = document_get(document, key);
        bool is_there = is_ours(entries, client);
        bool is_wanted = is_there ? has_moved || is_dangling(find_ours(client, entries))
                                  : !peek(added, hook->name);
        put_bool(added, hook->name, true);
        if (!is_wanted) {
            continue;
        }
        g_autofree char *command = hook_command(client, program, hook->name);
        g_autofree char *quoted = json_quote(command);
        g_autoptr(GString) entry = g_string_new(client->entry);
        g_string_replace(entry, "SECONDS", hook->kind == EVENT_NEEDS_YOU ? "600" : "3", 1);
        g_string_replace(entry, "COMMAND", quoted, 1);
        document_remove_items(document, key, "hooks", is_ours, client);
        if (!document_append_item(document, "hooks", hook->name, entry->str)) {
            g_set_error(error, STORE_ERROR, 0, _("%s is left as it is: %s must be a list"),
                        file->path, key);
            return false;
        }
    }
    change_set(file, document_text(document));
    return true;
}

static void remove_if_left_empty(Document *document, const Document *original, const char *key) {
    g_autoptr(json_object) now = document_get(document, key);
    g_autoptr(json_object) then = original ? document_get(original, key) : NULL;
    const char *text = now ? ipc_format(now) : "";
    if (!then && (strcmp(text, "[]") == 0 || strcmp(text, "{}") == 0)) {
        document_remove(document, key);
    }
}

bool hook_file_remove(const Client *client, Change *file, const char *original, GError **error) {
    g_autoptr(Document) document = parse(file->path, file->after, error);
    g_autoptr(Document) then = original ? parse("", original, NULL) : NULL;
    for (const HookRow *hook = client->hooks; document && hook->name; hook++) {
        g_autofree char *key = g_strconcat("hooks.", hook->name, NULL);
        if (document_remove_items(document, key, "hooks", is_ours, client)) {
            remove_if_left_empty(document, then, key);
            remove_if_left_empty(document, then, "hooks");
            change_set(file, document_text(document));
        }
    }
    return document != NULL;
}

char *hook_file_find_command(const Client *client, const Change *file, int *missing,
                             GError **error) {
    g_autoptr(Document) document = parse(file->path, file->before, error);
    g_autoptr(json_object) hooks = document ? document_get(document, "hooks") : NULL;
    const char *first = NULL;
    for (const HookRow *hook = client->hooks; hook->name; hook++) {
        const char *command = find_ours(client, peek(hooks, hook->name));
        *missing += command == NULL;
        first = first ? first : command;
    }
    return g_strdup(first);
}
