#include "json/members.h"

json_object *peek(json_object *object, const char *name) {
    json_object *member = NULL;
    json_object_object_get_ex(object, name, &member);
    return member;
}

const char *peek_text(json_object *object, const char *name) {
    json_object *field = peek(object, name);
    return json_object_is_type(field, json_type_string) ? json_object_get_string(field) : "";
}

int peek_int(json_object *object, const char *name) {
    return json_object_get_int(peek(object, name));
}

size_t peek_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? json_object_array_length(array) : 0;
}

static json_object *put(json_object *object, const char *name, json_object *value) {
    json_object_object_add(object, name, value);
    return value;
}

void put_text(json_object *object, const char *name, const char *text) {
    put(object, name, text ? json_object_new_string(text) : NULL);
}

void put_int(json_object *object, const char *name, int64_t value) {
    put(object, name, json_object_new_int64(value));
}

void put_bool(json_object *object, const char *name, bool value) {
    put(object, name, json_object_new_boolean(value));
}

void put_number(json_object *object, const char *name, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.2f", value), NULL);
    g_ascii_formatd(text, sizeof text, "%.12g", rounded);
    put(object, name, json_object_new_double_s(rounded, text));
}

json_object *put_object(json_object *object, const char *name) {
    return put(object, name, json_object_new_object());
}

json_object *put_array(json_object *object, const char *name) {
    return put(object, name, json_object_new_array());
}

void put_box(json_object *object, Box box) {
    const float sides[] = {box.left, box.top, box.right, box.bottom};
    json_object *list = put_array(object, "box");
    for (int i = 0; i < LENGTH_OF(sides); i++) {
        json_object_array_add(list, json_object_new_int((int)sides[i]));
    }
}

json_object *append_object(json_object *array) {
    json_object *item = json_object_new_object();
    json_object_array_add(array, item);
    return item;
}

const char *format_pretty(json_object *value) {
    int style = JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED | JSON_C_TO_STRING_NOSLASHESCAPE;
    return json_object_to_json_string_ext(value, style);
}
