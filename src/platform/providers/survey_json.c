#include "platform/providers/survey_json.h"

#include <string.h>

#include "ipc/fields.h"

/* Room for about 2000 windows. */
#define MAX_VALUES 50000
#define FARTHEST 1e6

static bool read_numbers(json_object *array, float *numbers, size_t count) {
    bool is_sound = peek_length(array) == count;
    for (size_t i = 0; is_sound && i < count; i++) {
        json_object *number = json_object_array_get_idx(array, i);
        is_sound = (json_object_is_type(number, json_type_int) ||
                    json_object_is_type(number, json_type_double)) &&
                   fabs(json_object_get_double(number)) < FARTHEST;
        numbers[i] = is_sound ? (float)json_object_get_double(number) : 0;
    }
    return is_sound;
}

/* Empty if it is no box, which leaves its window out. */
static Box read_box(json_object *array) {
    float sides[4];
    return read_numbers(array, sides, 4) ? (Box){sides[0], sides[1], sides[2], sides[3]} : (Box){0};
}

static bool read_flag(json_object *object, const char *name) {
    return json_object_get_boolean(peek(object, name));
}

static bool read_window(json_object *object, ProvidedWindow *provided) {
    static const char *const KINDS[WINDOW_KIND_COUNT] = {"normal", "panel", "menu"};
    int kind = 0;
    int id = peek_int(object, "id");
    if (id <= 0 ||
        !ipc_field_choice(object, "kind", IPC_REQUIRED, KINDS, WINDOW_KIND_COUNT, &kind, NULL)) {
        return false;
    }
    provided->is_in_view = read_flag(object, "in_view");
    provided->window = (DeskWindow){
        .id = (uint32_t)id,
        .kind = (WindowKind)kind,
        .frame = read_box(peek(object, "frame")),
        .is_focused = read_flag(object, "focused"),
        .is_fullscreen = read_flag(object, "fullscreen"),
        .wants_attention = read_flag(object, "urgent"),
        .pid = MAX(peek_int(object, "pid"), 0),
        .trim = read_box(peek(object, "trim")),
    };
    json_object *programs = peek(object, "programs");
    for (size_t i = 0; i < MIN(peek_length(programs), G_N_ELEMENTS(provided->window.programs));
         i++) {
        const char *name = json_object_get_string(json_object_array_get_idx(programs, i));
        provided->window.programs[i] = name && *name ? desk_program_key(name, strlen(name)) : 0;
    }
    return true;
}

bool survey_from_json(const char *text, Survey *survey) {
    g_autoptr(json_object) root = ipc_parse(text, strlen(text), MAX_VALUES, NULL);
    json_object *windows = peek(root, "windows");
    json_object *areas = peek(root, "work_areas");
    size_t count = peek_length(windows);
    bool is_sound = json_object_is_type(windows, json_type_array);
    *survey = (Survey){.extent = read_box(peek(root, "extent"))};
    for (size_t i = count - MIN(count, DESK_MAX_WINDOWS); is_sound && i < count; i++) {
        is_sound = read_window(json_object_array_get_idx(windows, i),
                               &survey->windows[survey->window_count++]);
    }
    for (size_t i = 0; i < MIN(peek_length(areas), DESK_MAX_SCREENS); i++) {
        survey->work_areas[survey->work_area_count++] =
            read_box(json_object_array_get_idx(areas, i));
    }
    return is_sound;
}

bool pointer_from_json(const char *text, Point *pointer) {
    g_autoptr(json_object) array = strlen(text) < 100 ? json_tokener_parse(text) : NULL;
    float at[2] = {0};
    bool is_sound = read_numbers(array, at, 2);
    *pointer = (Point){at[0], at[1]};
    return is_sound;
}
