/* The `census` request: what the pet holds that the system cannot show from outside. */
#pragma once

#include "desktop/app.h"

bool census_request(App *app, IpcRequest *request, GError **error);
