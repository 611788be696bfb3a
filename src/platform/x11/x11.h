/* The X11 back end. */
#pragma once

#include "platform/platform.h"

extern const PlatformOps X11_PLATFORM;
