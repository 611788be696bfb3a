/* Where perch-look's pictures come from. Errors are translated sentences. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/geometry.h"

/* How long a portal that nobody waits for any more may still hand over its file, to be removed. */
#define PORTAL_GRACE_SECONDS 3

/* The window's own pixels, black where they are not known; or all screens, for window 0. `shown`
 * becomes its place on the desktop. */
GdkPixbuf *x11_capture(uint32_t window, Box *shown, GError **error);

/* All outputs. */
GdkPixbuf *portal_capture(bool is_unattended, int patience_seconds, GError **error);
/* From any thread, at any time. */
void portal_stop(void);

/* The box around all of the compositor's outputs, in its own coordinates; empty if unknown. */
Box wayland_extent(void);

static inline void *look_fail(GError **error, const char *sentence) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, sentence);
    return NULL;
}
