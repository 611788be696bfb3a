/* Starts perch-panel, off the frame loop. If that window is open already, it is raised. */
#pragma once

#include "desktop/app.h"

typedef void (*PanelLaunched)(void *user_data, bool has_opened);

/* `arguments` begin with the mode, and end with NULL. */
void panel_launch(App *app, const char *const *arguments, PanelLaunched done, void *user_data);
/* Such as panel_open(app, "settings"). If no window comes, the pet says so. */
void panel_open_with(App *app, const char *const *arguments);
void panel_open(App *app, const char *mode);
/* The same for one page of the settings, or those of one pet. */
void panel_open_page(App *app, const char *page);
void panel_open_pet(App *app, int slot);
/* The request `settings`. */
bool panel_request_settings(App *app, IpcRequest *request, GError **error);
