/* The desktop's message bus. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>

/* Check before joining: with no bus to be found, GIO would start one that no service is on. */
static inline bool session_bus_exists(void) {
    g_autofree char *usual = g_build_filename(g_get_user_runtime_dir(), "bus", NULL);
    return g_getenv("DBUS_SESSION_BUS_ADDRESS") || g_file_test(usual, G_FILE_TEST_EXISTS);
}
