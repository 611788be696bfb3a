#pragma once

#include "platform/providers/provider.h"

extern const ProviderOps GNOME_PROVIDER;
