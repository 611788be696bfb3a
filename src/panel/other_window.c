#include "panel/other_window.h"

#include "layout/layout.h"

bool other_window_open(const char *const *arguments, GError **error) {
    g_autofree char *path = layout_part("perch-panel", "src/panel");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, path);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_spawn_async(NULL, argv, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, error);
}
