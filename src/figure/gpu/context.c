#include "figure/gpu/context.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

#include "figure/gpu/gpu.h"

#define MAX_DEVICES 8

/* libepoxy would abort the program if it found one missing. */
static bool load_libraries(GError **error) {
    static const char *const NAMES[] = {"libEGL.so.1", "libGLESv2.so.2"};
    for (int i = 0; i < LENGTH_OF(NAMES); i++) {
        if (!dlopen(NAMES[i], RTLD_LAZY | RTLD_LOCAL)) {
            g_set_error(error, GPU_ERROR, 0, "%s", dlerror());
            return false;
        }
    }
    return true;
}

static EGLContext create(EGLDisplay display, bool asks_for_resets) {
    const EGLint needs[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_SURFACE_TYPE, 0, EGL_NONE};
    const EGLint wishes[] = {
        EGL_CONTEXT_CLIENT_VERSION,
        3,
        asks_for_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_EXT : EGL_NONE,
        EGL_LOSE_CONTEXT_ON_RESET_EXT,
        EGL_NONE,
    };
    EGLConfig config = NULL;
    EGLint count = 0;
    return eglChooseConfig(display, needs, &config, 1, &count) && count > 0
               ? eglCreateContext(display, config, EGL_NO_CONTEXT, wishes)
               : EGL_NO_CONTEXT;
}

static bool open_on(Context *context, EGLenum platform, void *device) {
    EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, NULL);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL)) {
        return false;
    }
    *context = (Context){display, create(display, true)};
    if (context->handle == EGL_NO_CONTEXT) {
        context->handle = create(display, false);
    }
    if (context->handle == EGL_NO_CONTEXT || !context_enter(context)) {
        context_close(context);
        eglTerminate(display);
        return false;
    }
    context->reports_resets = epoxy_gl_version() >= 32 ||
                              epoxy_has_gl_extension("GL_KHR_robustness") ||
                              epoxy_has_gl_extension("GL_EXT_robustness");
    context_leave(context);
    return true;
}

static bool has_extension(const char *name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

bool context_open(Context *context, GError **error) {
    if (!load_libraries(error)) {
        return false;
    }
    if (has_extension("EGL_MESA_platform_surfaceless") &&
        open_on(context, EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY)) {
        return true;
    }
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (has_extension("EGL_EXT_platform_device")) {
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    }
    for (int i = 0; i < count; i++) {
        if (open_on(context, EGL_PLATFORM_DEVICE_EXT, devices[i])) {
            return true;
        }
    }
    g_set_error(error, GPU_ERROR, 0, _("no EGL driver offers OpenGL ES 3 without a window"));
    return false;
}

/* The display stays. Ending it would unload the driver, which leaks each time it is loaded. */
void context_close(const Context *context) {
    eglDestroyContext(context->display, context->handle);
    eglReleaseThread();
}

bool context_enter(const Context *context) {
    return eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->handle);
}

bool context_leave(const Context *context) {
    bool is_sound = glGetError() == GL_NO_ERROR &&
                    !(context->reports_resets && glGetGraphicsResetStatus() != GL_NO_ERROR);
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return is_sound;
}
