#include "desktop/panel_launcher.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "desktop/spawning.h"
#include "ipc/fields.h"
#include "layout/layout.h"
#include "layout/parts.h"

#define PANEL "perch-panel"

typedef struct Launch {
    char **argv;
    int output; /* -1 unless it has been started. */
    PanelLaunched done;
    void *user_data;
} Launch;

static void spawn(void *job) {
    Launch *launch = job;
    launch->output = spawn_detached(launch->argv);
}

static void finish(Launch *launch, bool has_opened) {
    launch->done(launch->user_data, has_opened);
    g_strfreev(launch->argv);
    g_free(launch);
}

/* The panel prints a line once a window is up. If it ends without one, it has failed. */
static gboolean on_output(int fd, GIOCondition condition, void *launch) {
    (void)condition;
    char byte = 0;
    bool has_opened = read(fd, &byte, 1) == 1;
    close(fd);
    finish(launch, has_opened);
    return G_SOURCE_REMOVE;
}

static void await_window(void *job) {
    Launch *launch = job;
    if (launch->output < 0) {
        finish(launch, false);
    } else {
        g_unix_fd_add(launch->output, G_IO_IN | G_IO_HUP, on_output, launch);
    }
}

void panel_launch(App *app, const char *const *arguments, PanelLaunched done, void *user_data) {
    g_autofree char *path = layout_part(PANEL, "src/panel");
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add(argv, path);
    g_strv_builder_addv(argv, (const char **)arguments);
    Launch launch = {g_strv_builder_end(argv), -1, done, user_data};
    ModuleHost *host = &app->modules.host;
    host->run_job(host, spawn, await_window, g_memdup2(&launch, sizeof launch));
}

static void say_if_failed(void *app, bool has_opened) {
    ModuleHost *host = &((App *)app)->modules.host;
    if (!has_opened) {
        host->say(host, parts_why_absent(PANEL)
                            ? _("I was built without windows. Use “perch config” instead.")
                            : _("The window would not open. Run “perch settings” to see why."));
    }
}

void panel_open_with(App *app, const char *const *arguments) {
    panel_launch(app, arguments, say_if_failed, app);
}

void panel_open(App *app, const char *mode) {
    panel_open_with(app, (const char *[]){mode, NULL});
}

void panel_open_page(App *app, const char *page) {
    panel_open_with(app, (const char *[]){"settings", page, NULL});
}

void panel_open_pet(App *app, int slot) {
    g_autofree char *number = g_strdup_printf("%d", slot);
    panel_open_with(app, (const char *[]){"settings", "pet", number, NULL});
}

static void answer(void *request, bool has_opened) {
    if (has_opened) {
        ipc_request_reply(request, NULL);
    } else {
        ipc_request_fail(request, _("the window would not open; run `perch settings` to see why"));
    }
}

bool panel_request_settings(App *app, IpcRequest *request, GError **error) {
    json_object *body = ipc_request_body(request);
    int page = -1;
    int slot = -1;
    if (!parts_require(PANEL, error) ||
        !ipc_field_choice(body, "page", IPC_OPTIONAL, PAGE_NAMES, PAGE_COUNT, &page, error) ||
        !ipc_field_int(body, "slot", IPC_OPTIONAL, 0, CONFIG_LAST_SLOT, &slot, error)) {
        return false;
    }
    g_autofree char *number = slot < 0 ? NULL : g_strdup_printf("%d", slot);
    panel_launch(app, (const char *[]){"settings", page < 0 ? "" : PAGE_NAMES[page], number, NULL},
                 answer, request);
    return true;
}
