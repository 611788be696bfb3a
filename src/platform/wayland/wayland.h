/* The Wayland back end, for compositors that have a layer shell. */
#pragma once

#include "platform/platform.h"

extern const PlatformOps WAYLAND_PLATFORM;
