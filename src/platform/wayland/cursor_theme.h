/* The user's cursors, from disk. Not through libwayland-cursor, which keeps a whole theme mapped:
 * up to 2 MiB. */
#pragma once

#include <stdint.h>

typedef struct CursorPicture {
    uint32_t *pixels; /* For g_free(). NULL if the theme has none. */
    int width;
    int height;
    int hot_x;
    int hot_y;
} CursorPicture;

/* The first of the names, which end with NULL, that the theme has. It blocks. */
CursorPicture cursor_theme_load(const char *const *names, int scale);
