/* The slingshot's buttons and key. The keyboard is taken only while one is aimed. */
#include "core/sling.h"
#include "desktop/built_in.h"

typedef struct Slingshot {
    App *app;
    bool has_keyboard;
} Slingshot;

static const Pet *held_pet(const World *world) {
    FOR_EACH_PET (pet, world) {
        if (pet->grip.is_held) {
            return pet;
        }
    }
    return NULL;
}

static void follow_aim(Slingshot *slingshot) {
    Platform *platform = slingshot->app->platform;
    const Pet *pet = held_pet(&slingshot->app->world);
    bool is_aimed = pet && sling_is_aimed(pet);
    if (is_aimed != slingshot->has_keyboard) {
        slingshot->has_keyboard = is_aimed;
        platform->ops->capture_input(platform, is_aimed);
    }
}

static void update(void *state) {
    Slingshot *slingshot = state;
    if (slingshot->has_keyboard) {
        follow_aim(slingshot);
    }
}

static void take_input(void *state, Input input) {
    Slingshot *slingshot = state;
    const World *world = &slingshot->app->world;
    bool is_escape = input.kind == INPUT_CAPTURED_KEY && input.key.symbol == KEY_ESCAPE;
    const Pet *pet = is_escape || input.kind == INPUT_SECOND_PRESS ? held_pet(world) : NULL;
    if (!pet) {
        return;
    }
    if (sling_is_aimed(pet)) {
        TELL(slingshot->app, STIMULUS_CANCEL_AIM, pet->slot);
    } else if (!is_escape) {
        TELL(slingshot->app, STIMULUS_AIM, pet->slot);
    }
    follow_aim(slingshot);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    return g_memdup2(&(Slingshot){app_of(host)}, sizeof(Slingshot));
}

const Module SLINGSHOT = {.start = start, .stop = g_free, .update = update, .input = take_input};
