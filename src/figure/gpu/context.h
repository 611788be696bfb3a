/* An OpenGL ES 3 context that needs no window and no display server. */
#pragma once

#include <epoxy/egl.h>
#include <glib.h>
#include <stdbool.h>

typedef struct Context {
    EGLDisplay display;
    EGLContext handle;
    bool reports_resets;
} Context;

bool context_open(Context *context, GError **error);
/* It takes all that was made in it along. Closing it again does nothing. */
void context_close(const Context *context);

/* Makes it this thread's. Both return false if it is lost, and leaving also if a call failed. */
bool context_enter(const Context *context);
bool context_leave(const Context *context);
