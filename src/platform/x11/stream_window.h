/* The stream window on X11. It is only a background: the overlay is its child. */
#pragma once

#include "platform/x11/images.h"

typedef struct StreamWindow {
    Images *images;
    StreamWish wish;
    xcb_window_t id; /* XCB_NONE while it is closed. */
    xcb_colormap_t colormap;
    Point size;
    bool has_changed;
} StreamWindow;

/* Opens, closes or repaints it to match its wish. It must hold no overlay. */
void stream_window_update(StreamWindow *window, bool blends, float scale);
/* Returns whether the user asked to close it. */
bool stream_window_handle(StreamWindow *window, const xcb_generic_event_t *event);
/* Puts it in place of the desk's screens. */
void stream_window_describe(StreamWindow *window, Desk *desk);
