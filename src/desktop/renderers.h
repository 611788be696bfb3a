/* Lends the view the renderer that the settings choose, with the ray caster as the gpu's stand-in.
 */
#pragma once

#include "desktop/app.h"

/* The request that takes the gpu's context away, to try out the recovery. */
bool renderers_lose_context(App *app, IpcRequest *request, GError **error);
