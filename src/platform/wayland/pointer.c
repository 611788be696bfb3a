#include "platform/wayland/client.h"

/* The kernel's codes. Its header would clash with our names for keys. */
#define BUTTON_LEFT 0x110
#define BUTTON_RIGHT 0x111
/* The compositor has tested the pixel, but the sprite may have moved on since. */
#define SLACK 48
/* What a wheel's notch counts for, at the least. */
#define SCROLL_STEP 10

int pointer_target_at(const Client *client, Point point) {
    bool is_untested =
        client->is_captured || client->pointer.is_held || client->platform.is_streaming;
    float slack = is_untested ? 0 : SLACK;
    for (int i = 0; i < client->platform.desk.screen_count; i++) {
        const Output *output = client->screens[i];
        if (output->layer && box_contains(output->screen.bounds, point)) {
            return layer_target_at(output->layer, point, slack * output->screen.scale);
        }
    }
    return TAKES_NO_CLICKS;
}

static void tell(const Client *client, InputKind kind, int target) {
    client_tell(client, (Input){kind, client->pointer.position, target});
}

static void hover(Client *client, int target) {
    int before = client->pointer.hovered;
    client->pointer.hovered = target;
    if (before != target && before != TAKES_NO_CLICKS) {
        tell(client, INPUT_LEAVE, before);
    }
    if (before != target && target != TAKES_NO_CLICKS) {
        tell(client, INPUT_ENTER, target);
    }
}

static CursorShape shape_for(const Pointer *pointer) {
    return pointer->hovered == TAKES_NO_CLICKS ? CURSOR_ARROW
           : pointer->is_held                  ? CURSOR_GRABBING
                                               : CURSOR_HAND;
}

static void follow_with_cursor(Client *client) {
    if (client->pointer.over && shape_for(&client->pointer) != client->cursor.shape) {
        cursor_show(client, shape_for(&client->pointer));
    }
}

static void let_go(Client *client) {
    if (client->pointer.is_held) {
        client->pointer.is_held = false;
        tell(client, INPUT_RELEASE, TAKES_NO_CLICKS);
    }
}

static void on_motion(void *data, UNUSED struct wl_pointer *proxy, UNUSED uint32_t time,
                      wl_fixed_t x, wl_fixed_t y) {
    Client *client = data;
    Pointer *pointer = &client->pointer;
    if (!pointer->over) {
        return;
    }
    Box logical = pointer->over->screen.logical;
    pointer->position =
        outputs_to_desktop(client, (Point){logical.left + (float)wl_fixed_to_double(x),
                                           logical.top + (float)wl_fixed_to_double(y)});
    pointer->was_seen = true;
    if (!pointer->is_held) {
        hover(client, pointer_target_at(client, pointer->position));
    }
    tell(client, INPUT_POINTER, pointer->hovered);
    follow_with_cursor(client);
}

static void on_enter(void *data, struct wl_pointer *proxy, uint32_t serial,
                     struct wl_surface *surface, wl_fixed_t x, wl_fixed_t y) {
    Client *client = data;
    client->pointer.over = layer_output_of(surface);
    client->pointer.enter_serial = serial;
    client->cursor.shape = CURSOR_UNSET;
    on_motion(client, proxy, 0, x, y);
}

static void on_leave(void *data, UNUSED struct wl_pointer *proxy, UNUSED uint32_t serial,
                     UNUSED struct wl_surface *surface) {
    ((Client *)data)->pointer.over = NULL;
}

static void on_button(void *data, UNUSED struct wl_pointer *proxy, UNUSED uint32_t serial,
                      UNUSED uint32_t time, uint32_t button, uint32_t state) {
    Client *client = data;
    Pointer *pointer = &client->pointer;
    bool is_press = state == WL_POINTER_BUTTON_STATE_PRESSED;
    int target = pointer_target_at(client, pointer->position);
    if (button == BUTTON_LEFT && is_press && (client->is_captured || target != TAKES_NO_CLICKS)) {
        hover(client, target);
        pointer->is_held = true;
        tell(client, INPUT_PRESS, target);
    } else if (button == BUTTON_LEFT && !is_press) {
        let_go(client);
        hover(client, target);
        follow_with_cursor(client);
    } else if (button == BUTTON_RIGHT && is_press) {
        tell(client, pointer->is_held ? INPUT_SECOND_PRESS : INPUT_RIGHT_PRESS, target);
    }
}

static void on_axis(void *data, UNUSED struct wl_pointer *proxy, UNUSED uint32_t time,
                    uint32_t axis, wl_fixed_t amount) {
    Client *client = data;
    Pointer *pointer = &client->pointer;
    pointer->scrolled += axis == WL_POINTER_AXIS_VERTICAL_SCROLL ? wl_fixed_to_double(amount) : 0;
    if (fabs(pointer->scrolled) >= SCROLL_STEP) {
        tell(client, pointer->scrolled < 0 ? INPUT_SCROLL_UP : INPUT_SCROLL_DOWN, pointer->hovered);
        pointer->scrolled = 0;
    }
}

static void on_frame(UNUSED void *data, UNUSED struct wl_pointer *proxy) {
}

static void on_axis_source(UNUSED void *data, UNUSED struct wl_pointer *proxy,
                           UNUSED uint32_t source) {
}

static void on_axis_stop(void *data, UNUSED struct wl_pointer *proxy, UNUSED uint32_t time,
                         UNUSED uint32_t axis) {
    ((Client *)data)->pointer.scrolled = 0;
}

static void on_axis_discrete(UNUSED void *data, UNUSED struct wl_pointer *proxy,
                             UNUSED uint32_t axis, UNUSED int32_t notches) {
}

void pointer_follow_seat(Client *client) {
    static const struct wl_pointer_listener LISTENER = {
        on_enter, on_leave,       on_motion,    on_button,       on_axis,
        on_frame, on_axis_source, on_axis_stop, on_axis_discrete};
    Pointer *pointer = &client->pointer;
    if (!(client->seat_capabilities & WL_SEAT_CAPABILITY_POINTER)) {
        cursor_finish(client);
        g_clear_pointer(&pointer->proxy, wl_pointer_release);
        pointer->over = NULL;
    } else if (!pointer->proxy) {
        pointer->proxy = wl_seat_get_pointer(client->globals.seat);
        wl_pointer_add_listener(pointer->proxy, &LISTENER, client);
    }
}

void pointer_settle(Client *client) {
    if (!client->pointer.over) {
        let_go(client);
        hover(client, TAKES_NO_CLICKS);
    }
}
