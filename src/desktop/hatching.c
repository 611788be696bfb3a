/* The egg: it invites a click, opens the hatching window, and says who came out of it. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>
#include <string.h>

#include "desktop/panel_launcher.h"
#include "ipc/fields.h"

/* Between coming to rest and speaking. */
#define PAUSE MILLISECONDS(500)

#define INVITATION _("Tap, tap… Click to hatch me!")
#define NO_WINDOW _("My hatching window would not open. Run “perch hatch” instead.")

typedef struct Hatching {
    App *app;
    bool was_egg;
    int clicks;
    bool owes_words; /* The invitation or, once hatched, its name. */
    Time speaks_at;

    bool is_opening;
} Hatching;

static void finish_opening(void *state, bool has_opened) {
    Hatching *hatching = state;
    ModuleHost *host = &hatching->app->modules.host;
    hatching->is_opening = false;
    if (!has_opened && hatching->app->world.growth.is_egg) {
        host->say(host, NO_WINDOW);
    }
}

static void withdraw_egg_words(App *app) {
    const World *world = &app->world;
    if (strcmp(world->speech.text, INVITATION) == 0 || strcmp(world->speech.text, NO_WINDOW) == 0) {
        TELL(app, STIMULUS_HUSH);
        TELL(app, STIMULUS_NOTICE);
    }
}

/* If a window is open already, the new panel raises it and ends. */
static void open_window(void *state, int value) {
    (void)value;
    Hatching *hatching = state;
    if (!hatching->is_opening && hatching->app->world.growth.is_egg) {
        hatching->is_opening = true;
        hatching->owes_words = false;
        withdraw_egg_words(hatching->app);
        panel_launch(hatching->app, (const char *[]){"hatch", NULL}, finish_opening, hatching);
    }
}

static bool is_free_to_speak(const World *world) {
    const Pet *pet = world_lead(world);
    Tone tone = TONE_QUIET;
    bool is_cracking = world->senses.now < pet->mind.hatches_at;
    return pet_is_visible(pet) && body_is_grounded(&pet->body) && !is_cracking &&
           !world_bubble(world, &tone);
}

static void speak_when_due(Hatching *hatching) {
    const World *world = &hatching->app->world;
    bool may_speak = hatching->owes_words && is_free_to_speak(world);
    hatching->speaks_at =
        may_speak ? time_min(hatching->speaks_at, world->senses.now + PAUSE) : TIME_NEVER;
    if (world->senses.now >= hatching->speaks_at) {
        g_autofree char *greeting =
            g_strdup_printf(_("Hi! I’m %s."), world_lead(world)->traits.name);
        if (world->growth.is_egg) {
            TELL(hatching->app, STIMULUS_SAY, NO_SLOT, .text = INVITATION);
        } else {
            TELL(hatching->app, STIMULUS_PHRASE, world_lead(world)->slot, .topic = TOPIC_HATCHED,
                 .text = greeting);
            TELL(hatching->app, STIMULUS_NOTICE);
        }
        hatching->owes_words = false;
        hatching->speaks_at = TIME_NEVER;
    }
}

static void open_if_clicked(Hatching *hatching) {
    int clicks = 0;
    FOR_EACH_PET (pet, &hatching->app->world) {
        const int *had = pet->mind.reactions_had;
        clicks += had[REACTION_PETTED] + had[REACTION_TICKLED];
    }
    if (clicks > hatching->clicks) {
        open_window(hatching, 0);
    }
    hatching->clicks = clicks;
}

static void update(void *state) {
    Hatching *hatching = state;
    const World *world = &hatching->app->world;
    if (world->growth.is_egg) {
        open_if_clicked(hatching);
    }
    if (hatching->was_egg && !world->growth.is_egg) {
        hatching->was_egg = false;
        hatching->owes_words = true;
        withdraw_egg_words(hatching->app);
    }
    speak_when_due(hatching);
}

/* On a step of the world's, whose time only moves in steps. */
static Time next_wake(void *state) {
    Time due = ((Hatching *)state)->speaks_at;
    return due == TIME_NEVER ? due : time_next_multiple(due - 1, TIME_STEP);
}

static EntryState entry_state(void *state, int value) {
    (void)value;
    return ((Hatching *)state)->app->world.growth.is_egg ? ENTRY_READY : ENTRY_ABSENT;
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    bool is_egg = host->world->growth.is_egg;
    Hatching hatching = {app_of(host), .was_egg = is_egg, .owes_words = is_egg,
                         .speaks_at = TIME_NEVER};
    return g_memdup2(&hatching, sizeof hatching);
}

static const MenuEntry MENU[] = {
    {"hatch", NULL, N_("Hatch"), "hatch", .run = open_window, .state = entry_state},
    {0},
};

const Module HATCHING = {
    PERCH_VERSION, start, g_free, .update = update, .next_wake = next_wake, .menu = MENU,
};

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

bool hatching_request(App *app, IpcRequest *request, GError **error) {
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
