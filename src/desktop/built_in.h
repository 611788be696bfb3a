/* Parts of the core product that plug into the loop as a module does. app_of() gives them the App.
 */
#pragma once

#include "desktop/app.h"

extern const Module RENDERERS_PART;
extern const Module CLICK_THROUGH;
extern const Module DROPPED_FILES;
extern const Module DROPPED_PACKS;
extern const Module PERCHES;
extern const Module HATCHING;
extern const Module QUIET_MODE;
extern const Module SLINGSHOT;
extern const Module LENDING;
extern const Module CROSSING_OFFER;
extern const Module SOUNDS;
extern const Module STARTED_WITH;
extern const Module WINDOW_FAULT;
extern const Module AUTOSTART;
extern const Module USER_HOTKEYS;
extern const Module NOTIFICATIONS;
extern const Module TRAY;

/* For the pet in `slot`, or with NO_SLOT for every pet. */
void click_through_end(App *app, int slot);
/* By its name. */
bool dropped_pack_is_archive(const char *path);
bool quiet_mode_request(App *app, IpcRequest *request, GError **error);

/* menu/: the round menu and the pet's card. */
extern const Module MENU_PART;
bool menu_request_card(App *app, IpcRequest *request, GError **error);
