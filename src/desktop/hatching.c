/* The egg: it invites a click, opens the hatching window, and says who came out of it. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>
#include <string.h>

#include "desktop/panel_launcher.h"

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

static Time next_wake(void *state) {
    return time_step_reaching(((Hatching *)state)->speaks_at);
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
    .start = start,
    .stop = g_free,
    .update = update,
    .next_wake = next_wake,
    .menu = MENU,
};
