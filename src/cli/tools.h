/* What the commands of modules share. Those that start a program act themselves, with or without a
 * pet, since no socket request may. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* If it is not, this prints how to switch it on. */
bool tools_check_module(const char *id);
/* Returns once a running pet has read the settings again. */
void tools_reload_pet(GError **error);
/* Tells a pet, if one runs. `name` may be NULL. */
void tools_tell_pet(const char *id, const char *action, const char *name);
