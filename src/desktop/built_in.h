/* Parts of the core product that plug into the loop as a module does. app_of() gives them the App.
 */
#pragma once

#include "desktop/app.h"

extern const Module QUIET_PART;
extern const Module SOUNDS_PART;

bool quiet_mode_request(App *app, IpcRequest *request, GError **error);
