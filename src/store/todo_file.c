#include "store/todo_file.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "store/file_table.h"
#include "store/stored_file.h"

#define LARGEST_ID 1000000000
#define INSTANT_FORMAT "%FT%T%:z"

typedef struct Editing {
    const Clock *clock;
    TodoEdit edit;
    void *data;
    GError **error;
} Editing;

/* NULL for one that is absent, null or empty. */
static const char *text_at(json_object *object, const char *key) {
    const char *text = json_object_get_string(peek(object, key));
    return text && *text ? text : NULL;
}

/* For these, what is absent is sound. */
static bool read_flag(json_object *object, const char *key, bool *flag) {
    const char *text = text_at(object, key);
    *flag = text && (g_ascii_strcasecmp(text, "true") == 0 || strcmp(text, "1") == 0);
    return !text || *flag || g_ascii_strcasecmp(text, "false") == 0 || strcmp(text, "0") == 0;
}

static bool read_instant(const char *text, const Clock *clock, Instant *instant) {
    g_autofree char *with_seconds = g_strconcat(text ? text : "", ":00", NULL);
    g_autoptr(GDateTime) time = text ? g_date_time_new_from_iso8601(text, clock->zone) : NULL;
    time = time ? time : g_date_time_new_from_iso8601(with_seconds, clock->zone);
    bool is_sound = time && g_date_time_to_unix(time) > 0 && g_date_time_get_year(time) < 9999;
    *instant = is_sound ? g_date_time_to_unix(time) : 0;
    return !text || is_sound;
}

static bool read_day(const char *text, Day *day) {
    g_auto(Clock) utc = {0, g_time_zone_new_utc()};
    g_autofree char *noon = text ? g_strconcat(text, "T12:00:00", NULL) : NULL;
    Instant instant = 0;
    bool is_sound = read_instant(noon, &utc, &instant);
    *day = instant ? clock_day_of(&utc, instant) : *day;
    return is_sound;
}

static bool read_minute(const char *text, int *minute) {
    if (!g_regex_match_simple("^([01]?[0-9]|2[0-3]):[0-5][0-9]$", text, 0, 0)) {
        return false;
    }
    *minute = (int)(strtol(text, NULL, 10) * 60 + strtol(strchr(text, ':') + 1, NULL, 10));
    return true;
}

/* Returns the key that is at fault, or NULL. */
static const char *read_todo(json_object *entry, const Clock *clock, Todo *todo) {
    const char *text = text_at(entry, "text");
    const char *daily = text_at(entry, "daily");
    if (!text || !g_utf8_validate(text, -1, NULL) ||
        g_utf8_strlen(text, -1) > TODO_TEXT_CHARACTERS) {
        return "text";
    }
    if (daily && !read_minute(daily, &todo->minute)) {
        return "daily";
    }
    g_strlcpy(todo->text, text, sizeof todo->text);
    todo->id = peek_int(entry, "id");
    todo->is_daily = daily != NULL;
    todo->day = daily ? clock_today(clock) : 0;
    return !read_instant(text_at(entry, "due"), clock, &todo->due) ? "due"
           : !read_instant(text_at(entry, "snoozed_until"), clock, &todo->snoozed_until)
               ? "snoozed_until"
           : !read_day(text_at(entry, "next"), &todo->day)        ? "next"
           : !read_day(text_at(entry, "done_on"), &todo->done_on) ? "done_on"
           : !daily && !read_flag(entry, "done", &todo->is_done)  ? "done"
           : !read_flag(entry, "warned", &todo->has_warned)       ? "warned"
           : !read_flag(entry, "reminded", &todo->has_rung)       ? "reminded"
                                                                  : NULL;
}

/* NULL if it is a list or absent. The caller frees it. */
static char *fault_of_list(json_object *entries) {
    g_autofree char *path = file_path_of(FILE_TODOS);
    return entries && !json_object_is_type(entries, json_type_array)
               ? g_strdup_printf(_("%s: \"todos\" must be a list"), path)
               : NULL;
}

/* One that was added or copied by hand gets a number of its own. */
static void mend_ids(TodoList *list) {
    FOR_EACH_TODO (todo, list->todos) {
        list->last_id = todo->id <= LARGEST_ID ? MAX(list->last_id, todo->id) : list->last_id;
    }
    FOR_EACH_TODO (todo, list->todos) {
        if (todo->id < 1 || todo->id > list->last_id || todo_find(list, todo->id) != todo) {
            todo->id = ++list->last_id;
        }
    }
}

static TodoList *read_list(const Document *document, const Clock *clock, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_TODOS);
    TodoList *list = todo_list_new();
    json_object *all = document_get_all(document);
    json_object *entries = peek(all, "todos");
    g_autofree char *list_fault = fault_of_list(entries);
    if (list_fault && problems) {
        g_ptr_array_add(problems, g_steal_pointer(&list_fault));
    }
    list->last_id = peek_int(all, "last_id");
    list->last_id = CLAMP(list->last_id, 0, LARGEST_ID);
    read_instant(text_at(all, "focus_ends"), clock, &list->focus_ends);
    for (int i = 0; i < (int)peek_length(entries); i++) {
        Todo todo = {.place = i + 1};
        const char *fault = read_todo(json_object_array_get_idx(entries, i), clock, &todo);
        if (!fault) {
            g_array_append_val(list->todos, todo);
        } else if (problems) {
            g_ptr_array_add(
                problems,
                g_strdup_printf(_("%s, line %d: a to-do is left out, since its \"%s\" cannot be "
                                  "read; docs/todo.md has the format"),
                                path, document_line_of(document, "todos", i), fault));
        }
    }
    json_object_put(all);
    mend_ids(list);
    return list;
}

TodoList *todo_file_load(const Clock *clock, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_TODOS);
    g_autoptr(Document) document = stored_file_load(path, problems);
    return read_list(document, clock, problems);
}

/* Takes `value`. NULL removes the key. */
static void write_value(json_object *entry, const char *key, json_object *value) {
    if (value) {
        json_object_object_add(entry, key, value);
    } else {
        json_object_object_del(entry, key);
    }
}

/* Takes `text`. */
static void write_text(json_object *entry, const char *key, char *text) {
    write_value(entry, key, text ? json_object_new_string(text) : NULL);
    g_free(text);
}

static void write_flag(json_object *entry, const char *key, bool flag) {
    write_value(entry, key, flag ? json_object_new_boolean(true) : NULL);
}

static void write_todo(json_object *entry, const Todo *todo, const Clock *clock) {
    write_value(entry, "id", json_object_new_int(todo->id));
    write_text(entry, "text", g_strdup(todo->text));
    if (todo->is_daily) {
        write_text(entry, "daily",
                   g_strdup_printf("%02d:%02d", todo->minute / 60, todo->minute % 60));
        write_text(entry, "next", day_to_text(todo->day));
        write_text(entry, "done_on", day_to_text(todo->done_on));
    } else {
        write_text(entry, "due", clock_format(clock, todo->due, INSTANT_FORMAT));
        write_flag(entry, "done", todo->is_done);
    }
    write_flag(entry, "warned", todo->has_warned);
    write_flag(entry, "reminded", todo->has_rung);
    write_text(entry, "snoozed_until", clock_format(clock, todo->snoozed_until, INSTANT_FORMAT));
}

static void append_line(GString *lines, json_object *entry) {
    int style = JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    g_string_append_printf(lines, "%s\n    %s", lines->len > 1 ? "," : "",
                           json_object_to_json_string_ext(entry, style));
}

/* Each is written into its old entry, which keeps the keys that this Perch does not know. */
static void write_list(Document *document, json_object *entries, const TodoList *list,
                       const Clock *clock) {
    g_autoptr(GString) lines = g_string_new("[");
    FOR_EACH_TODO (todo, list->todos) {
        json_object *entry =
            todo->place ? json_object_get(json_object_array_get_idx(entries, todo->place - 1))
                        : json_object_new_object();
        write_todo(entry, todo, clock);
        append_line(lines, entry);
        json_object_put(entry);
    }
    for (size_t i = 0; i < peek_length(entries); i++) {
        json_object *entry = json_object_array_get_idx(entries, i);
        if (read_todo(entry, clock, &(Todo){0})) {
            append_line(lines, entry);
        }
    }
    g_autofree char *last_id = g_strdup_printf("%d", list->last_id);
    g_autofree char *ends = clock_format(clock, list->focus_ends, "\"" INSTANT_FORMAT "\"");
    document_set(document, "last_id", last_id);
    document_set(document, "focus_ends", ends ? ends : "null");
    document_set(document, "todos", g_string_append(lines, lines->len > 1 ? "\n  ]" : "]")->str);
}

static void edit_document(Document *document, const void *data) {
    const Editing *editing = data;
    g_autoptr(TodoList) list = read_list(document, editing->clock, NULL);
    json_object *entries = document_get(document, "todos");
    g_autofree char *fault = fault_of_list(entries);
    if (fault) {
        g_set_error_literal(editing->error, STORE_ERROR, 0, fault);
    } else if (editing->edit(list, editing->data, editing->error)) {
        write_list(document, entries, list, editing->clock);
    }
    json_object_put(entries);
}

bool todo_file_edit(const Clock *clock, TodoEdit edit, void *data, GError **error) {
    g_autofree char *path = file_path_of(FILE_TODOS);
    GError *refusal = NULL;
    bool is_saved =
        stored_file_edit(path, edit_document, &(Editing){clock, edit, data, &refusal}, error);
    if (refusal) {
        g_propagate_error(is_saved ? error : NULL, refusal);
    }
    return is_saved && !refusal;
}
