/* The monitors (RandR), and the scale that the desktop asks for (Xft.dpi). */
#pragma once

#include "platform/x11/connection.h"

typedef struct Monitors {
    Connection *connection;
    uint8_t randr_event; /* 0 without RandR. */
    Box root;
    Screen list[DESK_MAX_SCREENS];
    int count;
    float scale;
    int awaited;
    bool has_changed;
} Monitors;

void monitors_init(Monitors *monitors, Connection *connection);
void monitors_handle(Monitors *monitors, const xcb_generic_event_t *event);
void monitors_describe(const Monitors *monitors, Desk *desk);
