/* The few keys that Perch has asked for. It hears of others only while a menu has the keyboard. */
#pragma once

#include "platform/x11/connection.h"

typedef struct Grab {
    Key key;
    xcb_keycode_t code;
    uint16_t mask;
    unsigned sequence; /* Of the first of its requests, which a refusal names. */
    HotkeyFault fault;
} Grab;

typedef struct Keyboard {
    Connection *connection;
    const PlatformListener *listener;
    Grab hotkeys[PLATFORM_MAX_HOTKEYS];
    int hotkey_count;
    xcb_timestamp_t released_at;
    xcb_keycode_t released;
    bool is_captured;
    xcb_keysym_t symbols[UINT8_MAX + 1]; /* By code, unshifted. */
} Keyboard;

void keyboard_want_hotkeys(Keyboard *keyboard, const Key *keys, int count);
HotkeyFault keyboard_check_hotkey(const Keyboard *keyboard, Key key);
void keyboard_capture(Keyboard *keyboard, bool captures);
/* Returns whether the event is a fresh press of a wanted key, and if so fills in `input`. */
bool keyboard_handle(Keyboard *keyboard, const xcb_generic_event_t *event, Input *input);
