/* Where each of Perch's own files is. A new one needs a sample in tests/formats, and a row in
 * docs/files.md. */
#pragma once

#include <stdbool.h>

typedef enum FileKind {
    FILE_SETTINGS,
    FILE_PROFILE,
    FILE_FLOCK,
    FILE_MENU,
    FILE_PHRASES,
    FILE_AUTOSTART_MARK,
    FILE_LAUNCH_LIST,
    FILE_CITIES,
    FILE_DATES,
    FILE_ALLOW_LIST,
    FILE_GROWTH,
    FILE_CONNECTIONS,
    FILE_TODOS,
    FILE_GREETING,
    FILE_FORTUNES,
    FILE_LEDGER,
    FILE_NOTES,
    FILE_PERSONAS,
    FILE_CHATS,
    FILE_PACKS,
    FILE_FORECASTS,
    FILE_LYRICS,
    FILE_WINDOW_FAULT,
    FILE_SERVICE_RECORD,
    FILE_SERVICE_LOG,
    FILE_KIND_COUNT,
} FileKind;

/* The caller frees it. */
char *file_path_of(FileKind kind);
/* The same for a kind that has many, where `part` stands for the star in its name. */
char *file_path_with(FileKind kind, const char *part);
/* Whether `perch config restore` puts its last good copy back. Profiles go by slot instead. */
bool file_is_restorable(FileKind kind);
