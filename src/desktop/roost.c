#include "desktop/app.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct Save {
    App *app;
    int slot;
    PetFile file;
    GError *error;
} Save;

typedef struct Change {
    App *app;
    int slot;
    const Setting *setting;
    const char *text;
    GError *error;
} Change;

Roost *roost_read(int slot) {
    Roost *roost = g_new0(Roost, 1);
    roost->problems = g_ptr_array_new_with_free_func(g_free);
    roost->is_sound = config_load_pet(slot, &roost->file, roost->problems);
    const char *id = roost->file.settings.character;
    g_autoptr(GError) error = NULL;
    if (roost->is_sound && strcmp(id, PACK_BIRD) != 0) {
        roost->costume = wardrobe_take(id, &error);
    }
    if (error) {
        g_ptr_array_add(roost->problems,
                        g_strdup_printf(_("The bird stands in for “%s”: %s"), id, error->message));
    }
    return roost;
}

void roost_free(Roost *roost) {
    wardrobe_return(roost->costume);
    g_ptr_array_unref(roost->problems);
    g_free(roost);
}

/* The slot's own struct stays where it is, since the pet's traits point into it. */
void roost_take(App *app, int slot, Roost *roost) {
    Roost *kept = app->flock.roosts[slot];
    app_announce_new(app, roost->problems, kept ? kept->problems : NULL);
    if (!kept) {
        app->flock.roosts[slot] = roost;
        return;
    }
    const Pet *pet = world_pet(&app->world, slot);
    bool was_reset = roost->is_sound && roost->file.generation != kept->file.generation;
    Place last_saved = kept->file.place;
    g_ptr_array_unref(kept->problems);
    kept->problems = g_ptr_array_ref(roost->problems);
    kept->is_sound = roost->is_sound;
    if (roost->is_sound) {
        Costume *last_worn = kept->costume;
        kept->file = roost->file;
        kept->costume = roost->costume;
        roost->costume = last_worn;
    }
    if (pet) {
        PetTraits traits = was_reset ? roost_traits(app, slot) : pet->traits;
        traits.character = kept->costume ? &kept->costume->character : NULL;
        TELL(app, STIMULUS_TRAITS, slot, .traits = &traits);
    }
    if (pet && was_reset) {
        kept->owes_place = false;
        TELL(app, STIMULUS_ARRIVE, slot, .place = &kept->file.place);
    } else if (pet) {
        /* The file's is rounded, and a later save may be on its way. */
        kept->file.place = last_saved;
    }
    roost_free(roost);
}

PetTraits roost_traits(const App *app, int slot) {
    const GlobalSettings *global = &app->profile.global;
    const PetSettings *pet = &app->flock.roosts[slot]->file.settings;
    const Costume *costume = app->flock.roosts[slot]->costume;
    /* A borrowed bird keeps to its terminal, and is there to be seen. */
    bool is_own = app->flock.members.has[slot];
    bool roams = is_own && pet->liveliness == LIVELINESS_LIVELY && pet->roam;
    WorkPlace place = (WorkPlace)global->island.work_place;
    return (PetTraits){
        .size = (float)pet->size,
        .wanders = roams && pet->wander,
        .hides_in_fullscreen = global->hide_in_fullscreen,
        .roams = roams,
        .accessory = (Accessory)pet->accessory,
        .reduces_motion = app->world.reduces_motion,
        /* A pet that may not roam has only its home and the island. */
        .work_place = place == WORK_ON_TERMINAL && !roams ? WORK_WHERE_IT_STANDS : place,
        .liveliness = is_own ? (Liveliness)pet->liveliness : LIVELINESS_CALM,
        /* A borrowed bird must be free to follow its session, and to leave. */
        .physics = is_own ? (Physics)pet->physics : PHYSICS_FLUTTER,
        .peeks = is_own && pet->peek,
        .is_locked = is_own && pet->locked,
        .lets_clicks_through = is_own && pet->click_through,
        .extra_speed = (float)pet->speed - 1,
        .fade = (int)lround(100 * (1 - pet->opacity)),
        .look = (Look)pet->look,
        .name = pet->name,
        .character = costume ? &costume->character : NULL,
        .phrases = &app->profile.phrases[pet->voice],
        .talks_to_itself = is_own && pet->self_talk,
    };
}

static void write_change(void *job) {
    Change *change = job;
    config_set(change->setting, change->slot, change->text, &change->error);
}

static void take_change(void *job) {
    g_autofree Change *change = job;
    g_autoptr(GError) error = change->error;
    Roost *roost = change->app->flock.roosts[change->slot];
    if (error) {
        app_announce(change->app, error->message);
    } else if (roost) {
        setting_parse(change->setting, change->text, &roost->file.settings);
    }
    profile_apply(change->app);
}

void roost_set(App *app, int slot, const char *key, const char *text) {
    worker_run(app->profile.worker, write_change, take_change,
               g_memdup2(&(Change){app, slot, setting_find(key), text}, sizeof(Change)));
}

static void write_place(void *job) {
    Save *save = job;
    config_save_place(save->slot, save->file.generation, &save->file.place, &save->error);
}

static bool owes_any_place(const Flock *flock) {
    bool owes = false;
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        owes |= flock->roosts[slot] && flock->roosts[slot]->owes_place;
    }
    return owes;
}

/* The first fault stands for all, as a full disk fails every pet's place alike. */
static void note_save(void *job) {
    g_autofree Save *save = job;
    g_autoptr(GError) error = save->error;
    Flock *flock = &save->app->flock;
    if (flock->roosts[save->slot]) {
        flock->roosts[save->slot]->owes_place = error != NULL;
    }
    if (error && !flock->save_problem) {
        app_note_save(save->app, &flock->save_problem,
                      g_strdup_printf(_("the place is not saved: %s"), error->message));
    } else if (!error && !owes_any_place(flock)) {
        app_note_save(save->app, &flock->save_problem, NULL);
    }
}

static void begin_save(App *app, int slot) {
    worker_run(app->profile.worker, write_place, note_save,
               g_memdup2(&(Save){app, slot, app->flock.roosts[slot]->file}, sizeof(Save)));
}

void roost_save_place(App *app, const Pet *pet) {
    if (app->stream.is_on) {
        return;
    }
    Roost *roost = app->flock.roosts[pet->slot];
    Place place = residence_place(pet);
    if (app->flock.members.has[pet->slot] && place.screen[0] &&
        (roost->owes_place || !places_equal(&place, &roost->file.place))) {
        roost->file.place = place;
        begin_save(app, pet->slot);
    }
}

void roosts_save_again(App *app) {
    /* The pet that owed one may have been closed. */
    if (!owes_any_place(&app->flock)) {
        app_note_save(app, &app->flock.save_problem, NULL);
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (app->flock.roosts[slot] && app->flock.roosts[slot]->owes_place) {
            begin_save(app, slot);
        }
    }
}

void roosts_save_if_rehomed(App *app) {
    FOR_EACH_PET (pet, &app->world) {
        if (pet->is_rehomed) {
            TELL(app, STIMULUS_HOME_SAVED, pet->slot);
            roost_save_place(app, pet);
        }
    }
}

void roosts_review_packs(App *app) {
    if (app->view.has_spoilt_pack) {
        app->view.has_spoilt_pack = false;
        profile_reload(app, NULL);
    }
    if (app->world.growth.is_egg && world_lead(&app->world)->traits.character) {
        TELL(app, STIMULUS_HATCH);
        progress_save_if_changed(app);
    }
}
