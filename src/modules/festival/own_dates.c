#include "modules/festival/own_dates.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "ipc/text.h"
#include "store/file_table.h"
#include "store/stored_file.h"

#define KEY "dates"
#define A_LEAP_YEAR 2000
#define LONG_LUNAR_MONTH 30

typedef struct Change {
    const OwnDate *own;
    GError **refusal;
} Change;

bool own_date_parse(OwnDate *own, const char *name, const char *date, bool is_lunar,
                    GError **error) {
    text_fit(own->name, sizeof own->name, name);
    if (!*g_strstrip(own->name)) {
        g_set_error_literal(error, STORE_ERROR, 0, _("a date needs a name"));
        return false;
    }
    if (!g_regex_match_simple("^[0-9]{1,2}-[0-9]{1,2}$", date, G_REGEX_DOLLAR_ENDONLY, 0)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("write the date as month and day, such as 03-14, not \"%s\""), date);
        return false;
    }
    char *dash = NULL;
    int month = (int)g_ascii_strtoll(date, &dash, 10);
    int day = (int)g_ascii_strtoll(dash + 1, NULL, 10);
    own->rule = (Rule){is_lunar ? RULE_LUNAR : RULE_SOLAR, month, day};
    if (is_lunar ? !g_date_valid_month(month) || day < 1 || day > LONG_LUNAR_MONTH
                 : !day_of(A_LEAP_YEAR, month, day)) {
        g_set_error(error, STORE_ERROR, 0,
                    _("there is no day %d in month %d; the month comes first"), day, month);
        return false;
    }
    return true;
}

const char *own_date_format(const OwnDate *own, char text[DAY_TEXT_BYTES]) {
    g_snprintf(text, DAY_TEXT_BYTES, "%02d-%02d", own->rule.month, own->rule.day);
    return text;
}

static bool is_list(json_object *dates, GError **error) {
    if (dates && !json_object_is_type(dates, json_type_array)) {
        g_set_error_literal(error, STORE_ERROR, 0, _("\"dates\" in festivals.json must be a list"));
        return false;
    }
    return true;
}

GArray *own_dates_load(GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_DATES);
    g_autoptr(Document) document = stored_file_load(path, problems);
    g_autoptr(json_object) dates = document_get(document, KEY);
    g_autoptr(GError) error = NULL;
    GArray *all = g_array_new(false, false, sizeof(OwnDate));
    if (!is_list(dates, &error)) {
        g_ptr_array_add(problems, g_strdup(error->message));
    }
    for (size_t i = 0; i < peek_length(dates); i++) {
        json_object *item = json_object_array_get_idx(dates, i);
        OwnDate own;
        if (own_date_parse(&own, peek_text(item, "name"), peek_text(item, "date"),
                           json_object_get_boolean(peek(item, "lunar")), &error)) {
            g_array_append_val(all, own);
        } else {
            g_ptr_array_add(problems, g_strdup_printf("%s:%d: %s", path,
                                                      document_line_of(document, KEY, (int)i),
                                                      error->message));
            g_clear_error(&error);
        }
    }
    return all;
}

static bool has_name(json_object *item, const void *name) {
    OwnDate own;
    text_fit(own.name, sizeof own.name, peek_text(item, "name"));
    return strcmp(g_strstrip(own.name), name) == 0;
}

static void add(Document *document, const void *data) {
    const Change *change = data;
    g_autoptr(json_object) dates = document_get(document, KEY);
    if (!is_list(dates, change->refusal)) {
        return;
    }
    for (size_t i = 0; i < peek_length(dates); i++) {
        if (has_name(json_object_array_get_idx(dates, i), change->own->name)) {
            g_set_error(change->refusal, STORE_ERROR, 0, _("you have a date named \"%s\" already"),
                        change->own->name);
            return;
        }
    }
    if (peek_length(dates) >= OWN_DATES_MAX) {
        g_set_error(change->refusal, STORE_ERROR, 0,
                    _("there is room for %d dates; remove one first"), OWN_DATES_MAX);
        return;
    }
    char date[DAY_TEXT_BYTES];
    dates = dates ? dates : json_object_new_array();
    json_object *item = append_object(dates);
    put_text(item, "name", change->own->name);
    put_text(item, "date", own_date_format(change->own, date));
    put_bool(item, "lunar", change->own->rule.kind == RULE_LUNAR);
    document_set(
        document, KEY,
        json_object_to_json_string_ext(dates, JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED));
}

static void take_out(Document *document, const void *data) {
    const Change *change = data;
    if (!document_remove_items(document, KEY, "", has_name, change->own->name)) {
        g_set_error(change->refusal, STORE_ERROR, 0,
                    _("you have no date named \"%s\"; `perch festival list` shows them all"),
                    change->own->name);
    }
}

static bool edit_file(DocumentEdit edit, const OwnDate *own, GError **error) {
    g_autofree char *path = file_path_of(FILE_DATES);
    g_autoptr(GError) refusal = NULL;
    if (!stored_file_edit(path, edit, &(Change){own, &refusal}, error)) {
        return false;
    }
    if (refusal) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    return true;
}

bool own_dates_add(const OwnDate *own, GError **error) {
    return edit_file(add, own, error);
}

bool own_dates_remove(const OwnDate *own, GError **error) {
    return edit_file(take_out, own, error);
}
