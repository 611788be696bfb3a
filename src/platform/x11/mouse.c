#include "platform/x11/mouse.h"

static void tell(const Mouse *mouse, InputKind kind, Point pointer, int target) {
    mouse->platform->listener.input(mouse->platform->listener.user_data,
                                    (Input){kind, pointer, target});
}

/* A capture that ends with the button down keeps the pointer, so that the release is seen. */
static void follow_capture(Mouse *mouse) {
    xcb_connection_t *xcb = mouse->connection->xcb;
    if (mouse->is_captured) {
        uint16_t mask = XCB_EVENT_MASK_BUTTON_PRESS | XCB_EVENT_MASK_BUTTON_RELEASE |
                        XCB_EVENT_MASK_POINTER_MOTION;
        xcb_grab_pointer_cookie_t cookie =
            xcb_grab_pointer(xcb, true, mouse->connection->screen->root, mask, XCB_GRAB_MODE_ASYNC,
                             XCB_GRAB_MODE_ASYNC, XCB_NONE, XCB_NONE, XCB_CURRENT_TIME);
        xcb_discard_reply(xcb, cookie.sequence);
        mouse->has_grab = true;
    } else if (mouse->has_grab && !mouse->activity->is_held) {
        xcb_ungrab_pointer(xcb, XCB_CURRENT_TIME);
        mouse->has_grab = false;
    }
}

static void let_go(Mouse *mouse, Point pointer) {
    if (mouse->activity->is_held) {
        mouse->activity->is_held = false;
        follow_capture(mouse);
        tell(mouse, INPUT_RELEASE, pointer, TAKES_NO_CLICKS);
    }
}

static void leave(Mouse *mouse) {
    if (mouse->hovered != TAKES_NO_CLICKS) {
        tell(mouse, INPUT_LEAVE, mouse->activity->position, mouse->hovered);
        mouse->hovered = TAKES_NO_CLICKS;
    }
}

/* Sprites that touch are one shape, so the pointer may go from one to the next with no event. */
static void enter(Mouse *mouse, Point pointer, int target) {
    if (target != TAKES_NO_CLICKS && target != mouse->hovered) {
        leave(mouse);
        mouse->hovered = target;
        tell(mouse, INPUT_ENTER, pointer, target);
    }
}

void mouse_handle(Mouse *mouse, const xcb_button_press_event_t *event) {
    int type = event->response_type;
    Point pointer = connection_point(mouse->connection, event->root_x, event->root_y);
    bool is_outside = event->event == event->root;
    int target = is_outside ? TAKES_NO_CLICKS : overlays_target_at(mouse->overlays, pointer);
    bool is_main_button = event->detail == XCB_BUTTON_INDEX_1;
    if (type == XCB_BUTTON_PRESS && is_main_button && (is_outside || target != TAKES_NO_CLICKS)) {
        mouse->activity->is_held = true;
        mouse->activity->position = pointer;
        tell(mouse, INPUT_PRESS, pointer, target);
    } else if (type == XCB_BUTTON_PRESS && event->detail == XCB_BUTTON_INDEX_3) {
        tell(mouse, mouse->activity->is_held ? INPUT_SECOND_PRESS : INPUT_RIGHT_PRESS, pointer,
             target);
    } else if (type == XCB_BUTTON_PRESS &&
               (event->detail == XCB_BUTTON_INDEX_4 || event->detail == XCB_BUTTON_INDEX_5)) {
        tell(mouse, event->detail == XCB_BUTTON_INDEX_4 ? INPUT_SCROLL_UP : INPUT_SCROLL_DOWN,
             pointer, target);
    } else if (type == XCB_BUTTON_RELEASE && is_main_button) {
        let_go(mouse, pointer);
    } else if (type == XCB_MOTION_NOTIFY) {
        mouse->activity->position = pointer;
        if (!mouse->activity->is_held) {
            enter(mouse, pointer, target);
        }
        tell(mouse, INPUT_POINTER, pointer, target);
    } else if (type == XCB_ENTER_NOTIFY) {
        enter(mouse, pointer, target);
    } else if (type == XCB_LEAVE_NOTIFY) {
        leave(mouse);
    }
}

void mouse_capture(Mouse *mouse, bool captures) {
    mouse->is_captured = captures;
    follow_capture(mouse);
}

void mouse_lose_window(Mouse *mouse) {
    let_go(mouse, mouse->activity->position);
    leave(mouse);
}
