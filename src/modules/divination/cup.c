#include "modules/divination/cup.h"

#include <string.h>

#include "ipc/fields.h"
#include "modules/divination/fortunes.h"
#include "store/file_table.h"
#include "store/stored_file.h"

typedef struct Cup {
    Draw last;
    bool is_out[FORTUNE_COUNT + 1];
    int drawn[FORTUNE_COUNT]; /* Since it was last filled, in order. */
    int drawn_count;
} Cup;

static void take_out(Cup *cup, int number) {
    if (number >= 1 && number <= FORTUNE_COUNT && !cup->is_out[number]) {
        cup->is_out[number] = true;
        cup->drawn[cup->drawn_count++] = cup->last.number = number;
    }
}

static Cup read_cup(const Document *document) {
    g_autoptr(json_object) stored = document_get_all(document);
    json_object *drawn = peek(stored, "drawn");
    Cup cup = {0};
    g_strlcpy(cup.last.day, peek_text(stored, "day"), sizeof cup.last.day);
    for (size_t i = 0; i < peek_length(drawn); i++) {
        take_out(&cup, json_object_get_int(json_object_array_get_idx(drawn, i)));
    }
    return cup;
}

Draw cup_last_draw(void) {
    g_autofree char *path = file_path_of(FILE_FORTUNES);
    g_autoptr(Document) document = stored_file_peek(path);
    return read_cup(document).last;
}

static void shake(Cup *cup) {
    int previous = cup->last.number;
    if (cup->drawn_count == FORTUNE_COUNT) {
        *cup = (Cup){0};
    }
    int left[FORTUNE_COUNT] = {0};
    int count = 0;
    for (int number = 1; number <= FORTUNE_COUNT; number++) {
        if (!cup->is_out[number] && number != previous) {
            left[count++] = number;
        }
    }
    take_out(cup, left[g_random_int_range(0, count)]);
}

static void draw_in(Document *document, const void *data) {
    Draw *draw = (Draw *)data;
    Cup cup = read_cup(document);
    if (!cup.last.number || strcmp(cup.last.day, draw->day) != 0) {
        shake(&cup);
    }
    draw->number = cup.last.number;
    g_autofree char *day = g_strdup_printf("\"%s\"", draw->day);
    g_autoptr(json_object) drawn = json_object_new_array();
    for (int i = 0; i < cup.drawn_count; i++) {
        json_object_array_add(drawn, json_object_new_int(cup.drawn[i]));
    }
    document_set(document, "day", day);
    document_set(document, "drawn", json_object_to_json_string(drawn));
}

bool cup_draw(Draw *draw, GError **error) {
    g_autofree char *path = file_path_of(FILE_FORTUNES);
    return stored_file_edit(path, draw_in, draw, error);
}
