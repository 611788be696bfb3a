/* The requests that script the headless back end. See docs/headless.md. */
#include "desktop/app.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/fields.h"
#include "platform/headless/headless.h"

#define FARTHEST 30000
#define LARGEST 8192
#define LONGEST_ADVANCE_MS (24 * 60 * 60 * 1000)

static bool read_point(json_object *item, Point *point, GError **error) {
    double x = 0;
    double y = 0;
    bool is_read = ipc_field_number(item, "x", IPC_REQUIRED, -FARTHEST, FARTHEST, &x, error) &&
                   ipc_field_number(item, "y", IPC_REQUIRED, -FARTHEST, FARTHEST, &y, error);
    *point = (Point){(float)x, (float)y};
    return is_read;
}

static bool read_box(json_object *item, Box *box, GError **error) {
    Point corner;
    int width = 0;
    int height = 0;
    bool is_read = read_point(item, &corner, error) &&
                   ipc_field_int(item, "width", IPC_REQUIRED, 1, LARGEST, &width, error) &&
                   ipc_field_int(item, "height", IPC_REQUIRED, 1, LARGEST, &height, error);
    corner = (Point){roundf(corner.x), roundf(corner.y)};
    *box = (Box){corner.x, corner.y, corner.x + (float)width, corner.y + (float)height};
    return is_read;
}

static bool read_id(json_object *item, uint32_t *id, GError **error) {
    return ipc_field_int(item, "id", IPC_REQUIRED, 1, G_MAXINT, (int *)id, error);
}

static bool read_screen(json_object *item, Desk *desk, int index, GError **error) {
    Screen *screen = &desk->screens[index];
    const char *name = "";
    double scale = 1;
    if (!ipc_field_text(item, "name", IPC_REQUIRED, SCREEN_NAME_BYTES / 4 - 1, &name, error) ||
        !ipc_field_number(item, "scale", IPC_OPTIONAL, 0.5, 4, &scale, error) ||
        !read_box(item, &screen->bounds, error)) {
        return false;
    }
    g_strlcpy(screen->name, name, sizeof screen->name);
    screen->scale = (float)scale;
    screen->work = screen->bounds;
    return !peek(item, "work") || read_box(peek(item, "work"), &screen->work, error);
}

static bool read_window(json_object *item, Desk *desk, int index, GError **error) {
    static const char *const KINDS[WINDOW_KIND_COUNT] = {"normal", "panel", "menu"};
    DeskWindow *window = &desk->windows[index];
    const char *program = "";
    if (!ipc_field_text(item, "program", IPC_OPTIONAL, NAME_MAX, &program, error)) {
        return false;
    }
    *window = (DeskWindow){.programs = {*program ? desk_program_key(program, strlen(program)) : 0}};
    return read_id(item, &window->id, error) && read_box(item, &window->frame, error) &&
           ipc_field_choice(item, "kind", IPC_OPTIONAL, KINDS, WINDOW_KIND_COUNT,
                            (int *)&window->kind, error) &&
           ipc_field_int(item, "pid", IPC_OPTIONAL, 1, G_MAXINT, &window->pid, error) &&
           ipc_field_bool(item, "focused", IPC_OPTIONAL, &window->is_focused, error) &&
           ipc_field_bool(item, "urgent", IPC_OPTIONAL, &window->wants_attention, error) &&
           ipc_field_bool(item, "fullscreen", IPC_OPTIONAL, &window->is_fullscreen, error);
}

static bool read_slot(json_object *item, Desk *desk, int index, GError **error) {
    return read_id(item, &desk->slots[index].id, error) &&
           read_point(item, &desk->slots[index].seat, error);
}

/* What a script does shows before its next request is read. */
static bool done(App *app, IpcRequest *request) {
    loop_hurry(app);
    if (app->has_fake_clock) {
        loop_advance_fake_clock(app, 0);
    }
    ipc_request_reply(request, NULL);
    return true;
}

static bool on_stage(App *app, IpcRequest *request, GError **error) {
    Desk desk = app->platform->desk;
    const struct {
        const char *name;
        int most;
        int *count;
        bool (*read)(json_object *item, Desk *desk, int index, GError **error);
    } lists[] = {
        {"screens", DESK_MAX_SCREENS, &desk.screen_count, read_screen},
        {"windows", DESK_MAX_WINDOWS, &desk.window_count, read_window},
        {"slots", DESK_MAX_SLOTS, &desk.slot_count, read_slot},
    };
    for (int i = 0; i < LENGTH_OF(lists); i++) {
        json_object *list = peek(ipc_request_body(request), lists[i].name);
        int count = (int)peek_length(list);
        if (list && (!json_object_is_type(list, json_type_array) || count > lists[i].most)) {
            g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                        _("\"%s\" must be a list of at most %d"), lists[i].name, lists[i].most);
            return false;
        }
        *lists[i].count = list ? count : *lists[i].count;
        for (int j = 0; j < count; j++) {
            if (!lists[i].read(json_object_array_get_idx(list, j), &desk, j, error)) {
                return false;
            }
        }
    }
    headless_set_desk(app->platform, &desk);
    return done(app, request);
}

static bool on_pointer(App *app, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    Point pointer;
    bool is_down = false;
    bool right_clicks = false;
    if (!read_point(body, &pointer, error) ||
        !ipc_field_bool(body, "down", IPC_OPTIONAL, &is_down, error) ||
        !ipc_field_bool(body, "right_click", IPC_OPTIONAL, &right_clicks, error)) {
        return false;
    }
    headless_point(app->platform, pointer, is_down);
    if (right_clicks) {
        headless_right_click(app->platform);
    }
    return done(app, request);
}

static bool on_type(App *app, IpcRequest *request, GError **error) {
    static const char *const NAMES[] = {"letter", "space", "backspace", "tab",   "enter",
                                        "escape", "left",  "up",        "right", "down"};
    static const uint32_t SYMBOLS[LENGTH_OF(NAMES)] = {
        'a',        ' ',      KEY_BACKSPACE, KEY_TAB,   KEY_ENTER,
        KEY_ESCAPE, KEY_LEFT, KEY_UP,        KEY_RIGHT, KEY_DOWN};
    int key = 0;
    if (!ipc_field_choice(ipc_request_body(request), "key", IPC_OPTIONAL, NAMES, LENGTH_OF(NAMES),
                          &key, error)) {
        return false;
    }
    headless_type(app->platform, (Key){SYMBOLS[key]});
    return done(app, request);
}

static bool on_drop(App *app, IpcRequest *request, GError **error) {
    json_object *list = peek(ipc_request_body(request), "paths");
    size_t count = peek_length(list);
    g_autofree const char **paths = g_new0(const char *, count + 1);
    bool are_paths = count > 0;
    for (size_t i = 0; are_paths && i < count; i++) {
        paths[i] = json_object_get_string(json_object_array_get_idx(list, i));
        are_paths = paths[i] && g_path_is_absolute(paths[i]);
    }
    Point point;
    if (!read_point(ipc_request_body(request), &point, error)) {
        return false;
    }
    if (!are_paths) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_INVALID,
                    _("\"paths\" must be a list of absolute paths"));
        return false;
    }
    if (!headless_drop(app->platform, point, paths)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("nothing there takes files; drop them on a hatched pet"));
        return false;
    }
    return done(app, request);
}

static bool check_clock(const App *app, GError **error) {
    if (!app->has_fake_clock) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("the clock is real; start with --fake-clock"));
    }
    return app->has_fake_clock;
}

static bool on_set_clock(App *app, IpcRequest *request, GError **error) {
    double seconds = 0;
    if (!check_clock(app, error) || !ipc_field_number(ipc_request_body(request), "unix",
                                                      IPC_REQUIRED, 0, 1e11, &seconds, error)) {
        return false;
    }
    app->fake_epoch = (Time)(seconds * 1e6) - app->fake_now;
    loop_hurry(app);
    loop_advance_fake_clock(app, 0);
    ipc_request_reply(request, report_status(app));
    return true;
}

static bool on_advance(App *app, IpcRequest *request, GError **error) {
    double milliseconds = 0;
    if (!check_clock(app, error) ||
        !ipc_field_number(ipc_request_body(request), "ms", IPC_REQUIRED, 0, LONGEST_ADVANCE_MS,
                          &milliseconds, error)) {
        return false;
    }
    loop_advance_fake_clock(app, (Time)(milliseconds * 1000));
    ipc_request_reply(request, report_status(app));
    return true;
}

static bool on_snapshot(App *app, IpcRequest *request, GError **error) {
    const char *path = NULL;
    loop_show(app);
    return ipc_field_text(ipc_request_body(request), "path", IPC_REQUIRED, PATH_MAX, &path,
                          error) &&
           headless_snapshot(app->platform, path, error) && done(app, request);
}

static bool on_record(App *app, IpcRequest *request, GError **error) {
    const char *path = NULL;
    if (!ipc_field_text(ipc_request_body(request), "path", IPC_OPTIONAL, PATH_MAX, &path, error)) {
        return false;
    }
    if (!path) {
        headless_start_recording(app->platform);
    }
    return (!path || headless_finish_recording(app->platform, path, loop_now(app), error)) &&
           done(app, request);
}

const RequestRow *simulation_find(const char *command) {
    static const RequestRow REQUESTS[] = {
        {"stage", on_stage},     {"pointer", on_pointer},     {"type", on_type},
        {"advance", on_advance}, {"snapshot", on_snapshot},   {"record", on_record},
        {"drop", on_drop},       {"set_clock", on_set_clock},
    };
    for (int i = 0; i < LENGTH_OF(REQUESTS); i++) {
        if (strcmp(command, REQUESTS[i].command) == 0) {
            return &REQUESTS[i];
        }
    }
    return NULL;
}
