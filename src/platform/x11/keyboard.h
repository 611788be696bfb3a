/* The few keys that Perch has asked for. It hears of no others. */
#pragma once

#include "platform/x11/connection.h"

typedef struct Keyboard {
    Connection *connection;
    Key hotkeys[PLATFORM_MAX_HOTKEYS];
    xcb_keycode_t codes[PLATFORM_MAX_HOTKEYS];
    int hotkey_count;
    xcb_timestamp_t released_at;
} Keyboard;

void keyboard_want_hotkeys(Keyboard *keyboard, const Key *keys, int count);
/* Returns whether the event is a fresh press of a wanted key. */
bool keyboard_handle(Keyboard *keyboard, const xcb_generic_event_t *event, Key *key);
