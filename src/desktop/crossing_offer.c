/* The first drag of a run toward a screen that pets may not cross to offers to allow it. */
#include "desktop/built_in.h"

#include <glib/gi18n.h>

#include "core/crossing.h"
#include "ipc/fields.h"
#include "ui/panel.h"
#include "ui/question_art.h"

#define TARGET_OFFER (MODULE_FIRST_TARGET + 200)
#define PATIENCE SECONDS(15)
#define GAP 12

typedef struct Offer {
    App *app;
    Panel panel;
    bool was_made;
    char screen[SCREEN_NAME_BYTES];
    Point corner;
    Time closes_at;
    Answer hovered;
    Answer pressed;
    GError *error;
} Offer;

/* NULL while it is not shown. */
static const Screen *screen_of(const Offer *offer) {
    const World *world = &offer->app->world;
    return world->senses.now < offer->closes_at && !world->is_hidden
               ? desk_screen_named(&world->desk, offer->screen)
               : NULL;
}

/* Beside the pet, on the side away from the border. */
static void open_beside(Offer *offer, const Pet *pet) {
    const Screen *screen = &pet->terrain.screen;
    Point size = point_scale((Point){QUESTION_WIDTH, QUESTION_HEIGHT}, screen->scale);
    Box body = box_grow(terrain_body_box(&pet->terrain, pet->body.feet), GAP * screen->scale);
    Box room = box_grow(screen->work, -GAP * screen->scale);
    float left = pet->body.feet.x < box_centre(room).x ? body.right : body.left - size.x;
    offer->corner =
        (Point){roundf(clamp(left, room.left, room.right - size.x)),
                roundf(clamp(box_centre(body).y - size.y / 2, room.top, room.bottom - size.y))};
    g_strlcpy(offer->screen, screen->name, sizeof offer->screen);
    offer->was_made = true;
    offer->closes_at = offer->app->world.senses.now + PATIENCE;
}

static void update(void *state) {
    Offer *offer = state;
    FOR_EACH_PET (pet, &offer->app->world) {
        if (!offer->was_made && crossing_is_barred(pet, &offer->app->world.senses)) {
            open_beside(offer, pet);
        }
    }
    const Screen *screen = screen_of(offer);
    if (!screen) {
        panel_forget(&offer->panel);
        return;
    }
    Question question = {panel_style(offer->panel.host, screen->scale),
                         _("Let pets cross to other screens?"),
                         _("Perch restarts, and keeps its sessions."),
                         {_("Not now"), _("Allow")},
                         offer->hovered};
    panel_want(&offer->panel, &question);
}

static Box button_box(const Offer *offer, const Screen *screen, Answer answer) {
    Box box = question_button(answer);
    Point from = point_add(offer->corner, point_scale((Point){box.left, box.top}, screen->scale));
    Point to = point_add(offer->corner, point_scale((Point){box.right, box.bottom}, screen->scale));
    return (Box){from.x, from.y, to.x, to.y};
}

static Answer answer_at(const Offer *offer, Point pointer) {
    const Screen *screen = screen_of(offer);
    Answer answer = screen ? 0 : ANSWER_COUNT;
    while (answer < ANSWER_COUNT && !box_contains(button_box(offer, screen, answer), pointer)) {
        answer++;
    }
    return answer;
}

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

static void take_input(void *state, Input input) {
    Offer *offer = state;
    if (input.kind == INPUT_POINTER || input.kind == INPUT_LEAVE) {
        offer->hovered =
            input.kind == INPUT_POINTER ? answer_at(offer, input.pointer) : ANSWER_COUNT;
    } else if (input.kind == INPUT_PRESS) {
        offer->pressed =
            input.target == TARGET_OFFER ? answer_at(offer, input.pointer) : ANSWER_COUNT;
    } else if (input.kind == INPUT_RELEASE && offer->pressed != ANSWER_COUNT &&
               offer->pressed == answer_at(offer, input.pointer)) {
        offer->closes_at = TIME_LONG_AGO;
        if (offer->pressed == ANSWER_YES) {
            offer->panel.host->run_job(offer->panel.host, store, restart_if_stored, offer);
        }
    }
}

static void show(void *state, GArray *sprites) {
    const Offer *offer = state;
    const Screen *screen = screen_of(offer);
    if (screen) {
        panel_show(&offer->panel, sprites, (int)(screen - offer->app->world.desk.screens),
                   offer->corner, screen->scale, TARGET_OFFER);
    }
}

static Time next_wake(void *state) {
    const Offer *offer = state;
    return screen_of(offer) ? time_next_multiple(offer->closes_at, TIME_FRAME) : TIME_NEVER;
}

static void report(void *state, json_object *status) {
    const Offer *offer = state;
    const Screen *screen = screen_of(offer);
    put_bool(status, "crosses_screens", !offer->app->world.senses.only_screen);
    put_text(status, "crossing_offer", NULL);
    if (screen && offer->panel.image) {
        json_object *data = put_object(status, "crossing_offer");
        put_box(put_object(data, "dismiss"), button_box(offer, screen, ANSWER_NO));
        put_box(put_object(data, "allow"), button_box(offer, screen, ANSWER_YES));
    }
}

static void forget_images(void *state) {
    panel_forget(&((Offer *)state)->panel);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Offer offer = {app_of(host),
                   {host, question_draw, sizeof(Question)},
                   .closes_at = TIME_LONG_AGO,
                   .hovered = ANSWER_COUNT,
                   .pressed = ANSWER_COUNT};
    return g_memdup2(&offer, sizeof offer);
}

static void stop(void *state) {
    forget_images(state);
    g_free(state);
}

const Module CROSSING_OFFER = {
    .start = start,
    .stop = stop,
    .update = update,
    .show_above = show,
    .next_wake = next_wake,
    .input = take_input,
    .forget_images = forget_images,
    .report = report,
};
