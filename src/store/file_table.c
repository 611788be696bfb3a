#include "store/file_table.h"

#include <glib.h>

static const struct {
    const char *(*root)(void);
    const char *name;
    bool is_restorable;
} FILES[FILE_KIND_COUNT] = {
    [FILE_SETTINGS] = {g_get_user_config_dir, "config.json", true},
    [FILE_PROFILE] = {g_get_user_config_dir, "config-slot-*.json"},
    [FILE_FLOCK] = {g_get_user_config_dir, "overlay-active-pets.json"},
    [FILE_MENU] = {g_get_user_config_dir, "menu.json"},
    [FILE_PHRASES] = {g_get_user_config_dir, "phrases.json"},
    [FILE_AUTOSTART_MARK] = {g_get_user_config_dir, "autostart-made"},
    [FILE_LAUNCH_LIST] = {g_get_user_config_dir, "quick_launch.json", true},
    [FILE_CITIES] = {g_get_user_config_dir, "weather.json", true},
    [FILE_DATES] = {g_get_user_config_dir, "festivals.json", true},
    [FILE_ALLOW_LIST] = {g_get_user_config_dir, "proactive.json"},
    [FILE_GROWTH] = {g_get_user_data_dir, "pet.json", true},
    [FILE_CONNECTIONS] = {g_get_user_data_dir, "connections.json", true},
    [FILE_TODOS] = {g_get_user_data_dir, "todos.json", true},
    [FILE_GREETING] = {g_get_user_data_dir, "festival.json", true},
    [FILE_FORTUNES] = {g_get_user_data_dir, "divination.json", true},
    [FILE_LEDGER] = {g_get_user_data_dir, "proactive.json"},
    [FILE_NOTES] = {g_get_user_data_dir, "chat-notes.json"},
    [FILE_PERSONAS] = {g_get_user_data_dir, "chat-personas.json"},
    [FILE_CHATS] = {g_get_user_data_dir, "chat/*"},
    [FILE_PACKS] = {g_get_user_data_dir, "characters"},
    [FILE_FORECASTS] = {g_get_user_cache_dir, "weather.json"},
    [FILE_LYRICS] = {g_get_user_cache_dir, "lyrics"},
    [FILE_WINDOW_FAULT] = {g_get_user_state_dir, "told-of-*"},
    [FILE_SERVICE_RECORD] = {g_get_user_state_dir, "service.pid"},
    [FILE_SERVICE_LOG] = {g_get_user_state_dir, "service.log"},
};

char *file_path_of(FileKind kind) {
    return file_path_with(kind, "");
}

char *file_path_with(FileKind kind, const char *part) {
    g_autoptr(GString) name = g_string_new(FILES[kind].name);
    g_string_replace(name, "*", part, 1);
    return g_build_filename(FILES[kind].root(), "perch", name->str, NULL);
}

bool file_is_restorable(FileKind kind) {
    return FILES[kind].is_restorable;
}
