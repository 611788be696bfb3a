/* The XDG autostart entry that `autostart_wanted` stands for. All of these touch the disk.
 *
 * A mark in our own folder says that the entry was made. That tells a setting which has just been
 * switched on from an entry which has been taken away, and which must not come back unasked. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The caller frees it. */
char *autostart_entry_path(void);
bool autostart_was_made(void);

/* Makes or removes the entry if the setting has changed. With `is_asked`, the user has just given
 * the setting its value, and so it is done in any case. */
bool autostart_follow_setting(bool is_asked, GError **error);
/* Why the entry that was made will start nothing, with the way out; or NULL. The caller frees it.
 */
char *autostart_find_problem(void);
