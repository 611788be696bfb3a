/* The first drag of a run toward a screen that pets may not cross to offers to allow it. */
#include "desktop/built_in.h"

#include "core/crossing.h"
#include "ipc/fields.h"

#define PATIENCE SECONDS(15)

typedef struct Offer {
    App *app;
    int prompt; /* 0 until it has been made. */
    GError *error;
} Offer;

static void store(void *job) {
    config_set(setting_find("allow_cross_screen"), 0, "true", &((Offer *)job)->error);
}

static void restart_if_stored(void *job) {
    Offer *offer = job;
    g_autoptr(GError) error = g_steal_pointer(&offer->error);
    if (error) {
        app_announce(offer->app, error->message);
        loop_hurry(offer->app);
    } else if (offer->app->ending == ENDING_NONE) {
        offer->app->ending = ENDING_RESTART;
    }
}

static void on_answer(void *state, Answer answer) {
    ModuleHost *host = &((Offer *)state)->app->modules.host;
    if (answer == ANSWER_YES) {
        host->run_job(host, store, restart_if_stored, state);
    }
}

static void update(void *state) {
    Offer *offer = state;
    FOR_EACH_PET (pet, &offer->app->world) {
        if (!offer->prompt && crossing_is_barred(pet, &offer->app->world.senses)) {
            Prompt prompt = {_("Let pets cross to other screens?"),
                             _("Perch restarts, and keeps its sessions."),
                             {_("Not now"), _("Allow")},
                             on_answer,
                             offer,
                             PATIENCE,
                             pet->slot};
            offer->prompt = prompts_ask(&offer->app->modules.host, &prompt);
        }
    }
}

static void report(void *state, json_object *status) {
    const Offer *offer = state;
    Box buttons[ANSWER_COUNT];
    put_bool(status, "crosses_screens", !offer->app->world.senses.only_screen);
    put_text(status, "crossing_offer", NULL);
    if (prompts_find_buttons(offer->app, offer->prompt, buttons)) {
        json_object *data = put_object(status, "crossing_offer");
        put_box(put_object(data, "dismiss"), buttons[ANSWER_NO]);
        put_box(put_object(data, "allow"), buttons[ANSWER_YES]);
    }
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Offer){app_of(host)}, sizeof(Offer));
}

const Module CROSSING_OFFER = {.start = start, .stop = g_free, .update = update, .report = report};
