/* Hotkeys under Wayland, through the GlobalShortcuts portal.
 *
 * A desktop may ask the user each time that keys are bound, so those that are wanted now and then
 * are bound the first time, and kept. While they are not wanted, they do nothing. */
#pragma once

#include "platform/platform.h"

typedef struct Shortcuts Shortcuts;

/* Keeps `abilities->takes_hotkeys` true to the facts, and tells the listener of keys pressed. */
Shortcuts *shortcuts_new(Abilities *abilities, const PlatformListener *listener);
void shortcuts_free(Shortcuts *shortcuts);
void shortcuts_want(Shortcuts *shortcuts, const Key *keys, int count);
HotkeyFault shortcuts_check(const Shortcuts *shortcuts, Key key);
/* What the desktop says that the user presses for it, or "". */
const char *shortcuts_name(const Shortcuts *shortcuts, uint32_t symbol);
