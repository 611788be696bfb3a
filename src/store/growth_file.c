#include "store/growth_file.h"

#include "store/file_table.h"
#include "store/stored_file.h"
#include "store/todo_clock.h"

#define MOST 1000000000

static const struct {
    const char *key;
    size_t offset;
    bool only_rises;
} COUNTS[] = {
    {"xp", offsetof(Growth, xp), true},
    {"streak", offsetof(Growth, streak)},
    {"last_day", offsetof(Growth, last_day)},
    {"turns", offsetof(Growth, turns), true},
    {"verified", offsetof(Growth, verified), true},
    {"applied", offsetof(Growth, applied), true},
};

int growth_day_of(time_t time) {
    struct tm local;
    tzset();
    localtime_r(&time, &local);
    return (int)((time + local.tm_gmtoff) / (time_t)DAY_SECONDS);
}

static int count_at(const Document *document, const char *key) {
    json_object *value = document_get(document, key);
    int count = json_object_get_int(value);
    json_object_put(value);
    return CLAMP(count, 0, MOST);
}

void growth_file_load(Growth *growth, GPtrArray *problems) {
    g_autofree char *path = file_path_of(FILE_GROWTH);
    g_autoptr(Document) document = stored_file_load(path, problems);
    *growth = (Growth){0};
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        *(int *)((char *)growth + COUNTS[i].offset) = count_at(document, COUNTS[i].key);
    }
    json_object *hatched = document_get(document, "hatched");
    growth->is_egg = growth->xp == 0 && !json_object_get_boolean(hatched);
    json_object_put(hatched);
    json_object *deeds = document_get(document, "counted");
    size_t count = peek_length(deeds);
    for (size_t i = count - MIN(count, GROWTH_REMEMBERED_DEEDS); i < count; i++) {
        const char *id = json_object_get_string(json_object_array_get_idx(deeds, i));
        growth->deeds[growth->deed_count++] = id ? g_ascii_strtoull(id, NULL, 16) : 0;
    }
    json_object_put(deeds);
}

static void write_growth(Document *document, const void *data) {
    const Growth *growth = data;
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++) {
        int count = *(const int *)((const char *)growth + COUNTS[i].offset);
        int stored = COUNTS[i].only_rises ? count_at(document, COUNTS[i].key) : 0;
        g_autofree char *number = g_strdup_printf("%d", MAX(count, stored));
        document_set(document, COUNTS[i].key, number);
    }
    if (!growth->is_egg) {
        document_set(document, "hatched", "true");
    }
    g_autoptr(GString) deeds = g_string_new("[");
    for (int i = 0; i < growth->deed_count; i++) {
        g_string_append_printf(deeds, "%s\"%" G_GINT64_MODIFIER "x\"", i > 0 ? ", " : "",
                               growth->deeds[i]);
    }
    document_set(document, "counted", g_string_append_c(deeds, ']')->str);
}

bool growth_file_save(const Growth *growth, GError **error) {
    g_autofree char *path = file_path_of(FILE_GROWTH);
    return stored_file_edit_within(path, GROWTH_FILE_MAX_BYTES, write_growth, growth, error);
}
