/* Parts of the core product that plug into the loop as a module does. app_of() gives them the App.
 */
#pragma once

#include "desktop/app.h"

extern const Module RENDERERS_PART;
extern const Module DROPPED_FILES;
extern const Module PERCHES;
extern const Module HATCHING;
