/* The tray's menu as com.canonical.dbusmenu, which the panel draws. */
#pragma once

#include "desktop/app.h"

#define DBUS_MENU_PATH "/MenuBar"

typedef struct DbusMenu DbusMenu;

DbusMenu *dbus_menu_new(App *app);
void dbus_menu_free(DbusMenu *menu);
/* Tells the panel if an item has changed. */
void dbus_menu_update(DbusMenu *menu);
