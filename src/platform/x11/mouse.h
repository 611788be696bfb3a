/* The pointer's buttons and crossings on our sprites, and its grab. */
#pragma once

#include "platform/x11/activity.h"
#include "platform/x11/overlay.h"

typedef struct Mouse {
    Platform *platform;
    Connection *connection;
    UserActivity *activity;
    Overlay **overlays;
    int hovered;
    bool is_captured;
    bool has_grab;
} Mouse;

/* Any event from a press to a leave. */
void mouse_handle(Mouse *mouse, const xcb_button_press_event_t *event);
void mouse_capture(Mouse *mouse, bool captures);
/* The server ends a grab on a window that goes, and sends no release. */
void mouse_lose_window(Mouse *mouse);
