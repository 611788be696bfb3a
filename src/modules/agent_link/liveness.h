/* Watches each local session's process and state file. */
#pragma once

#include "modules/module.h"

typedef struct Liveness Liveness;

Liveness *liveness_new(ModuleHost *host, GError **error);
void liveness_free(Liveness *liveness);
void liveness_follow_sessions(Liveness *liveness);
