/* With `pet_per_session`, each agent session borrows the bird of a free slot. */
#include "desktop/built_in.h"

/* Slot 0 is kept for `perch spawn` to bring back. */
#define FIRST_SLOT 1

typedef struct Lending {
    App *app;
    uint64_t session; /* For which a profile is being read, or 0. */
    int slot;
    Roost *roost;
    bool has_stopped;
} Lending;

static int free_slot(const App *app) {
    for (int slot = FIRST_SLOT; slot < CONFIG_SLOT_COUNT; slot++) {
        const Roost *roost = app->flock.roosts[slot];
        if (!app->flock.members.has[slot] && !world_pet(&app->world, slot) &&
            (!roost || roost->is_sound)) {
            return slot;
        }
    }
    return NO_SLOT;
}

static uint64_t session_without_bird(const World *world) {
    for (int i = 0; world->lends_pets && i < world->sessions.count; i++) {
        uint64_t session = session_key(&world->sessions.list[i]);
        if (!world_bird_of(world, session)) {
            return session;
        }
    }
    return 0;
}

static void read_profile(void *job) {
    Lending *lending = job;
    lending->roost = roost_read(lending->slot);
}

/* Anything may have happened while the profile was being read. */
static void lend(void *job) {
    Lending *lending = job;
    App *app = lending->app;
    loop_catch_up(app);
    roost_take(app, lending->slot, g_steal_pointer(&lending->roost));
    if (free_slot(app) == lending->slot && session_without_bird(&app->world) == lending->session) {
        PetTraits traits = roost_traits(app, lending->slot);
        TELL(app, STIMULUS_LEND_PET, lending->slot, .traits = &traits, .session = lending->session);
    }
    lending->session = 0;
    TELL(app, STIMULUS_NOTICE);
    loop_hurry(app);
}

static void lend_next(void *state) {
    Lending *lending = state;
    App *app = lending->app;
    uint64_t session =
        lending->session || lending->has_stopped ? 0 : session_without_bird(&app->world);
    int slot = session ? free_slot(app) : NO_SLOT;
    if (slot != NO_SLOT) {
        lending->session = session;
        lending->slot = slot;
        worker_run(app->profile.worker, read_profile, lend, lending);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    static Lending lending;
    lending = (Lending){app_of(host)};
    return &lending;
}

/* A job may finish later. */
static void stop(void *state) {
    ((Lending *)state)->has_stopped = true;
}

const Module LENDING = {
    .start = start,
    .stop = stop,
    .update = lend_next,
};
