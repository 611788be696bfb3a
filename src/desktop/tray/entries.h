/* What the tray's menu offers. */
#pragma once

#include "desktop/app.h"

#define TRAY_MOST_ITEMS 24

/* An item's id is its index, which never changes. The first is the menu itself. */
typedef struct TrayItem {
    const MenuEntry *entry; /* It has no label if it is a separator. */
    int parent;
    EntryState state;
    bool is_switch;
} TrayItem;

/* As they are now. Returns how many there are. */
int tray_list_items(App *app, TrayItem items[TRAY_MOST_ITEMS]);
