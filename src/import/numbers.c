#include "import/numbers.h"

#include "ipc/fields.h"

double peek_number_at(json_object *list, size_t index) {
    return index < peek_length(list)
               ? json_object_get_double(json_object_array_get_idx(list, index))
               : 0;
}

/* To four decimal places, which a curve needs, and with no trailing zeros. */
static json_object *new_number(double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = round(value * 1e4) / 1e4 + 0.0;
    return json_object_new_double_s(rounded, g_ascii_formatd(text, sizeof text, "%.10g", rounded));
}

void put_numbers(json_object *object, const char *name, const float *numbers, int count) {
    json_object *list = put_array(object, name);
    for (int i = 0; i < count; i++) {
        json_object_array_add(list, new_number(numbers[i]));
    }
}

void put_precisely(json_object *object, const char *name, double value) {
    json_object_object_add(object, name, new_number(value));
}
