#include "import/report.h"

#include <stdio.h>

json_object *report_new(const char *key, const char *text) {
    json_object *report = json_object_new_object();
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    put_text(report, key, valid);
    return report;
}

static void put_texts(json_object *report, const char *key, const GPtrArray *texts) {
    json_object *list = put_array(report, key);
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *valid = g_utf8_make_valid(texts->pdata[i], -1);
        json_object_array_add(list, json_object_new_string(valid));
    }
}

void report_send(json_object *report) {
    puts(ipc_format(report));
    fflush(stdout);
    json_object_put(report);
}

bool report_error(const char *subject, const GError *error) {
    g_autofree char *line = g_strjoin(": ", subject, error->message, NULL);
    report_send(report_new("error", subject ? line : error->message));
    return false;
}

json_object *report_pack(const char *key, const char *id, const Pack *pack,
                         const GPtrArray *warnings) {
    json_object *report = report_new(key, id);
    put_text(report, "name", *pack->name ? pack->name : id);
    put_text(report, "format", pack->format);
    put_int(report, "clips", pack->character.clip_count);
    put_texts(report, "warnings", warnings);
    return report;
}
