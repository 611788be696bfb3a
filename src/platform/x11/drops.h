/* Files dragged onto the sprites, by XDND. Only their names are asked for, and only as a copy.
 *
 * Nothing waits for the source: one that falls silent is forgotten when the next drag begins. */
#pragma once

#include "platform/x11/overlay.h"

typedef enum DragStage {
    DRAG_NONE,
    DRAG_AWAITS_TYPES,
    DRAG_HOVERS,
    DRAG_AWAITS_NAMES,
} DragStage;

typedef struct Drag {
    DragStage stage;
    xcb_window_t source;
    xcb_window_t window; /* Ours. */
    bool offers_names;
    bool has_moved;
    Point pointer;
    int target; /* TAKES_NO_CLICKS while a drop would be refused. */
    xcb_timestamp_t dropped_at;
} Drag;

typedef struct Drops {
    Connection *connection;
    const PlatformListener *listener;
    Overlay *const *overlays; /* One for each of DESK_MAX_SCREENS, or NULL. */
    Drag drag;
    uint32_t serial; /* Of the drag, to tell replies about an earlier one. */
} Drops;

/* Tells drag sources that the window understands them. */
void drops_invite(const Connection *connection, xcb_window_t window);
void drops_handle(Drops *drops, const xcb_generic_event_t *event);
