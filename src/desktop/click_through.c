/* A pet that takes no clicks has no menu either, so it says how to undo that, and a recall does. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>

typedef struct Reminder {
    App *app;
    bool has_started;
    bool was_through[CONFIG_SLOT_COUNT];
} Reminder;

void click_through_end(App *app, int slot) {
    FOR_EACH_PET (pet, &app->world) {
        if (pet->traits.lets_clicks_through && (slot == NO_SLOT || slot == pet->slot)) {
            /* At once, and even if its file cannot be written. */
            PetTraits traits = pet->traits;
            traits.lets_clicks_through = false;
            TELL(app, STIMULUS_TRAITS, pet->slot, .traits = &traits);
            app->flock.roosts[pet->slot]->file.settings.click_through = false;
            roost_set(app, pet->slot, "pet.click_through", "false");
        }
    }
}

static void update(void *state) {
    Reminder *reminder = state;
    const World *world = &reminder->app->world;
    FOR_EACH_PET (pet, world) {
        bool is_new = pet->traits.lets_clicks_through && !reminder->was_through[pet->slot];
        reminder->was_through[pet->slot] = pet->traits.lets_clicks_through;
        /* A problem that is told at the start matters more. */
        if (is_new && (reminder->has_started || !voice_bubble(world).text)) {
            g_autofree char *text = g_strdup_printf(
                _("Clicks go through %s. To undo that, start a second Perch or run: perch recall"),
                pet->traits.name);
            TELL(reminder->app, STIMULUS_SAY, NO_SLOT, .text = text);
        }
    }
    reminder->has_started = true;
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Reminder){app_of(host)}, sizeof(Reminder));
}

const Module CLICK_THROUGH = {.start = start, .stop = g_free, .update = update};
