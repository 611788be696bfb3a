#include "desktop/app.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"

/* A spawn or a close. The list is read again first, so that two at once both count. */
typedef struct Change {
    App *app;
    IpcRequest *request;
    bool adds;
    int slot; /* Of a spawn, once it has been chosen. */
    Members members;
    Members occupied;

    Roost *roost;
    GPtrArray *passed_over; /* What is wrong with free slots' profiles. */
    char *kept_at;
    GError *error;
} Change;

static bool fail_as_empty(int slot, GError **error) {
    g_set_error(
        error, IPC_ERROR, IPC_ERROR_INVALID,
        _("no pet is in slot %d; `perch status` lists those that are out, and `perch spawn` "
          "adds one"),
        slot);
    return false;
}

const char *flock_why_empty(const App *app) {
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        const Roost *roost = app->flock.roosts[slot];
        if (app->flock.members.has[slot] && roost && !roost->is_sound) {
            return roost->problems->pdata[0];
        }
    }
    return NULL;
}

bool flock_load(App *app, int selected_slot, GError **error) {
    Flock *flock = &app->flock;
    flock->problems = g_ptr_array_new_with_free_func(g_free);
    flock->members.has[0] = true;
    members_load(&flock->members, flock->problems);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        bool is_out = flock->members.has[slot] && stream_admits(app, slot, NULL);
        flock->roosts[slot] = is_out ? roost_read(slot) : NULL;
    }
    if (!stream_admits(app, selected_slot, error)) {
        return false;
    }
    flock->slot_asked_for = selected_slot;
    const Roost *selected = selected_slot == NO_SLOT ? NULL : flock->roosts[selected_slot];
    if (selected && !selected->is_sound) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, selected->problems->pdata[0]);
        return false;
    }
    return selected_slot == NO_SLOT || selected || fail_as_empty(selected_slot, error);
}

void flock_apply(App *app) {
    const World *world = &app->world;
    MotionChoice motion = (MotionChoice)app->profile.global.reduce_motion;
    TELL(app, STIMULUS_COLLISIONS, .is_on = app->profile.global.collisions);
    TELL(app, STIMULUS_REDUCE_MOTION,
         .is_on =
             motion == MOTION_AS_SYSTEM ? app->desktop_reduces_motion : motion == MOTION_REDUCED);
    TELL(app, STIMULUS_LENDING, .is_on = app->profile.global.lends_pets && !app->stream.is_on);
    FOR_EACH_PET (pet, world) {
        PetTraits traits = roost_traits(app, pet->slot);
        TELL(app, STIMULUS_TRAITS, pet->slot, .traits = &traits);
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        const Roost *roost = app->flock.roosts[slot];
        if (app->flock.members.has[slot] && roost && roost->is_sound && !world_pet(world, slot)) {
            PetTraits traits = roost_traits(app, slot);
            TELL(app, STIMULUS_ADD_PET, slot, .traits = &traits, .place = &roost->file.place);
        }
    }
}

void flock_start(App *app) {
    flock_apply(app);
    app_announce_new(app, app->flock.problems, NULL);
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (app->flock.roosts[slot]) {
            app_announce_new(app, app->flock.roosts[slot]->problems, NULL);
        }
    }
}

void flock_finish(App *app) {
    Flock *flock = &app->flock;
    worker_drain(app->profile.worker);
    FOR_EACH_PET (pet, &app->world) {
        roost_save_place(app, pet);
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        g_clear_pointer(&flock->roosts[slot], roost_free);
    }
    g_ptr_array_unref(flock->problems);
    g_free(flock->save_problem);
}

static bool choose_free_slot(Change *change) {
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (!stream_admits(change->app, slot, &change->error)) {
            return false;
        }
        if (change->members.has[slot] || change->occupied.has[slot]) {
            continue;
        }
        Roost *roost = roost_read(slot);
        if (roost->is_sound) {
            change->slot = slot;
            change->roost = roost;
            return true;
        }
        g_ptr_array_add(change->passed_over, g_strdup(roost->problems->pdata[0]));
        roost_free(roost);
    }
    g_set_error(&change->error, IPC_ERROR, IPC_ERROR_FAILED,
                _("all %d slots are taken; close a pet first"), CONFIG_SLOT_COUNT);
    return false;
}

static void store_change(void *job) {
    Change *change = job;
    members_refresh(&change->members);
    if (!change->adds || choose_free_slot(change)) {
        change->members.has[change->slot] = change->adds;
        members_save(&change->members, &change->kept_at, &change->error);
    }
}

static void make_change(App *app, Change *change) {
    Flock *flock = &app->flock;
    const Pet *leaving = world_pet(&app->world, change->slot);
    if (leaving) {
        roost_save_place(app, leaving);
        TELL(app, STIMULUS_REMOVE_PET, change->slot);
    }
    g_clear_pointer(&flock->roosts[change->slot], roost_free);
    flock->members.has[change->slot] = change->adds;
    g_ptr_array_set_size(flock->problems, 0);
    if (change->adds) {
        roost_take(app, change->slot, g_steal_pointer(&change->roost));
    }
    profile_apply(app);
}

static void answer(const Change *change) {
    if (change->error) {
        ipc_request_fail(change->request, "%s", change->error->message);
        return;
    }
    json_object *data = json_object_new_object();
    const Roost *roost = change->app->flock.roosts[change->slot];
    put_int(data, "slot", change->slot);
    put_text(data, "name", roost ? roost->file.settings.name : NULL);
    ipc_request_reply(change->request, data);
}

static void finish_change(void *job) {
    g_autofree Change *change = job;
    App *app = change->app;
    loop_catch_up(app);
    if (!change->error) {
        make_change(app, change);
    }
    app_announce_new(app, change->passed_over, NULL);
    if (change->kept_at) {
        g_autofree char *note =
            g_strdup_printf(_("the damaged list of pets is kept as %s"), change->kept_at);
        app_announce(app, note);
    }
    if (change->error) {
        g_prefix_error(&change->error,
                       change->adds ? _("no pet is added: ") : _("the pet stays: "));
        app_announce(app, change->error->message);
    }
    if (change->request) {
        answer(change);
    }
    loop_hurry(app);
    report_to_watchers(app);
    g_clear_pointer(&change->roost, roost_free);
    g_ptr_array_unref(change->passed_over);
    g_free(change->kept_at);
    g_clear_error(&change->error);
}

static void begin_change(App *app, Change change) {
    change.members = app->flock.members;
    change.passed_over = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_PET (pet, &app->world) {
        change.occupied.has[pet->slot] = true;
    }
    worker_run(app->profile.worker, store_change, finish_change, g_memdup2(&change, sizeof change));
}

void flock_spawn(App *app, IpcRequest *request) {
    begin_change(app, (Change){app, request, .adds = true});
}

/* The place goes first, so that a spawn that follows at once reads it. */
void flock_close(App *app, int slot, IpcRequest *request) {
    const Pet *pet = world_pet(&app->world, slot);
    if (pet) {
        roost_save_place(app, pet);
    }
    begin_change(app, (Change){app, request, .slot = slot});
}

bool flock_request_spawn(App *app, IpcRequest *request, GError **error) {
    const Roost *first = app->flock.roosts[0];
    if (first && !first->is_sound && !stream_admits(app, 1, NULL)) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, first->problems->pdata[0]);
        return false;
    }
    flock_spawn(app, request);
    return true;
}

bool flock_request_close(App *app, IpcRequest *request, GError **error) {
    int slot = 0;
    if (!ipc_field_int(ipc_request_body(request), "slot", IPC_REQUIRED, 0, CONFIG_LAST_SLOT, &slot,
                       error) ||
        !stream_admits(app, slot, error)) {
        return false;
    }
    if (!app->flock.members.has[slot] && world_pet(&app->world, slot)) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED,
                    _("a session has borrowed slot %d until it ends; `perch config set "
                      "pet_per_session false` sends all such birds away"),
                    slot);
        return false;
    }
    if (!app->flock.members.has[slot]) {
        return fail_as_empty(slot, error);
    }
    flock_close(app, slot, request);
    return true;
}

const Pet *flock_named_pet(App *app, IpcRequest *request, GError **error) {
    int slot = world_lead(&app->world)->slot;
    if (!ipc_field_int(ipc_request_body(request), "slot", IPC_OPTIONAL, 0, CONFIG_LAST_SLOT, &slot,
                       error) ||
        !stream_admits(app, slot, error)) {
        return NULL;
    }
    const Pet *pet = world_pet(&app->world, slot);
    if (slot == NO_SLOT && flock_why_empty(app)) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED, flock_why_empty(app));
    } else if (slot == NO_SLOT) {
        g_set_error(error, IPC_ERROR, IPC_ERROR_FAILED, _("no pet is out; run `perch spawn`"));
    } else if (!pet) {
        fail_as_empty(slot, error);
    }
    return pet;
}
