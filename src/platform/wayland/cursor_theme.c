#include "platform/wayland/cursor_theme.h"

#include <X11/Xcursor/Xcursor.h>
#include <glib.h>

#define USUAL_SIZE 24
#define LARGEST_SIZE 256

CursorPicture cursor_theme_load(const char *const *names, int scale) {
    const char *wish = g_getenv("XCURSOR_SIZE");
    gint64 size = wish ? g_ascii_strtoll(wish, NULL, 10) : 0;
    size = size > 0 && size <= LARGEST_SIZE ? size : USUAL_SIZE;
    for (; *names; names++) {
        XcursorImage *image =
            XcursorLibraryLoadImage(*names, g_getenv("XCURSOR_THEME"), (int)size * scale);
        if (image) {
            CursorPicture picture = {
                g_memdup2(image->pixels, sizeof(uint32_t) * image->width * image->height),
                (int)image->width, (int)image->height, (int)image->xhot, (int)image->yhot};
            XcursorImageDestroy(image);
            return picture;
        }
    }
    return (CursorPicture){0};
}
