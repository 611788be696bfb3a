/* Which desktop this is, from the environment alone. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline bool session_has(const char *variable) {
    const char *value = g_getenv(variable);
    return value && *value;
}

static inline bool session_is_desktop(const char *name) {
    const char *names = g_getenv("XDG_CURRENT_DESKTOP");
    g_auto(GStrv) list = g_strsplit(names ? names : "", ":", -1);
    return g_strv_contains((const char *const *)list, name);
}

static inline bool session_is_gnome_on_wayland(void) {
    return session_has("WAYLAND_DISPLAY") && session_is_desktop("GNOME");
}
