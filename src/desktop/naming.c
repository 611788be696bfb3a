/* The request `hatch`, which first stores the name if it gives one. */
#include "desktop/app.h"

#include "ipc/fields.h"

typedef struct Naming {
    App *app;
    IpcRequest *request;
    int slot;
    const char *name; /* The request's. */
    GError *error;
} Naming;

static void hatch(App *app, IpcRequest *request) {
    /* A name that their traits point to may have changed. */
    FOR_EACH_PET (pet, &app->world) {
        TELL(app, STIMULUS_TRAITS, pet->slot, .traits = &pet->traits);
    }
    loop_catch_up(app);
    TELL(app, STIMULUS_HATCH);
    progress_save_if_changed(app);
    loop_hurry(app);
    ipc_request_reply(request, NULL);
}

static void store_name(void *job) {
    Naming *naming = job;
    config_set(setting_find("pet.name"), naming->slot, naming->name, &naming->error);
}

static void hatch_if_named(void *job) {
    g_autofree Naming *naming = job;
    g_autoptr(GError) error = naming->error;
    if (error) {
        /* It quotes a long name cut short, perhaps within a character. */
        g_autofree char *message = g_utf8_make_valid(error->message, -1);
        ipc_request_fail(naming->request, "%s", message);
        return;
    }
    Roost *roost = naming->app->flock.roosts[naming->slot];
    if (roost) {
        setting_parse(setting_find("pet.name"), naming->name, &roost->file.settings);
    }
    naming->app->modules.host.settings_serial++;
    hatch(naming->app, naming->request);
}

bool naming_request(App *app, IpcRequest *request, GError **error) {
    Naming naming = {app, request, MAX(world_lead(&app->world)->slot, 0)};
    /* The settings table has the real limit, and words it. */
    if (!ipc_field_text(ipc_request_body(request), "name", IPC_OPTIONAL, IPC_MAX_REQUEST_BYTES,
                        &naming.name, error)) {
        return false;
    }
    if (naming.name) {
        worker_run(app->profile.worker, store_name, hatch_if_named,
                   g_memdup2(&naming, sizeof naming));
    } else {
        hatch(app, request);
    }
    return true;
}
