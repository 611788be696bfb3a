/* A second socket that takes events and nothing else, and so is fit to be forwarded. */
#pragma once

#include "ipc/server.h"
#include "modules/module.h"

IpcServer *remote_listen(ModuleHost *host, GError **error);
