#pragma once

#include "platform/providers/provider.h"

extern const ProviderOps KWIN_PROVIDER;
