#include "desktop/menu/menu.h"

#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "ipc/fields.h"
#include "platform/system/self.h"

#define DOUBLE_CLICK_TIME MILLISECONDS(400)
#define ANIMATION_TIME (14 * TIME_FRAME)
/* One that is forgotten would keep a screen locker from taking the keyboard. */
#define PATIENCE SECONDS(30)
/* In points. */
#define DOUBLE_CLICK_DISTANCE 6
#define GAP 10
#define CARD_RISE 10
/* For a crown, as a share of the pet's height. */
#define HEADROOM 0.12F

static const Screen *screen_of(const Menu *menu) {
    return desk_screen_named(&menu->app->world.desk, menu_pet(menu)->terrain.screen.name);
}

static Time now_of(const Menu *menu) {
    return menu->app->world.senses.now;
}

/* Above the pet, else below it, else beside it; and smaller than `size` on a screen that is. */
void menu_place(Menu *menu, Point size) {
    const Screen *screen = &menu_pet(menu)->terrain.screen;
    float gap = roundf(GAP * screen->scale);
    Box room = box_grow(screen->work, -gap);
    Box pet = box_grow(menu->pet_box, gap);
    menu->scale = clamp(fminf((box_width(room) - 2) / size.x, (box_height(room) - 2) / size.y),
                        0.25F, screen->scale);
    size = (Point){ceilf(size.x * menu->scale), ceilf(size.y * menu->scale)};
    Point corner = point_subtract(box_centre(pet), point_scale(size, 0.5F));
    if (pet.top - size.y >= room.top) {
        corner.y = pet.top - size.y;
    } else if (pet.bottom + size.y <= room.bottom) {
        corner.y = pet.bottom;
    } else {
        corner.x = box_centre(pet).x < box_centre(room).x ? pet.right : pet.left - size.x;
    }
    corner = (Point){floorf(clamp(corner.x, room.left, room.right - size.x)),
                     floorf(clamp(corner.y, room.top, room.bottom - size.y))};
    menu->box = (Box){corner.x, corner.y, corner.x + size.x, corner.y + size.y};
}

float menu_progress(const Menu *menu, Time since) {
    if (menu_pet(menu)->traits.reduces_motion) {
        return 1;
    }
    return since == TIME_NEVER ? 0 : clamp((float)(now_of(menu) - since) / ANIMATION_TIME, 0, 1);
}

static void forget_images(void *state) {
    Menu *menu = state;
    panel_forget(&menu->ring.panel);
    panel_forget(&menu->card);
}

static void update(void *state) {
    Menu *menu = state;
    if (menu->open == POPUP_NONE) {
        /* One may have been finished since. */
        forget_images(menu);
    } else if (now_of(menu) >= menu->closes_at || !screen_of(menu) ||
               (menu->pet_was_visible && !pet_is_visible(menu_pet(menu)))) {
        menu_open(menu, POPUP_NONE);
    } else if (menu->open == POPUP_RING) {
        ring_update(menu);
    } else {
        pet_card_update(menu);
    }
}

void menu_open(Menu *menu, Popup popup) {
    App *app = menu->app;
    const Pet *pet = menu_pet(menu);
    menu->open = popup == POPUP_RING && !ring_begin(menu) ? POPUP_NONE : popup;
    menu->pet_box = terrain_body_box(&pet->terrain, pet->body.feet);
    menu->pet_box.top -= HEADROOM * pet->terrain.size;
    menu->pet_was_visible = pet_is_visible(pet);
    menu->shown_at = TIME_NEVER;
    menu->closes_at = now_of(menu) + PATIENCE;
    app->platform->ops->capture_input(app->platform, menu->open != POPUP_NONE);
    TELL(app, STIMULUS_WAIT, pet->slot, .is_on = menu->open != POPUP_NONE);
    forget_images(menu);
    /* The heap would keep the pages that the last one was drawn in. */
    self_trim_heap();
    update(menu);
    loop_hurry(app);
}

static void show(void *state, GArray *sprites) {
    Menu *menu = state;
    const Panel *panel = menu->open == POPUP_RING ? &menu->ring.panel : &menu->card;
    if (menu->open == POPUP_NONE || !panel->image) {
        return;
    }
    menu->shown_at = time_min(menu->shown_at, now_of(menu));
    float left = menu->open == POPUP_CARD ? 1 - menu_progress(menu, menu->shown_at) : 0;
    float from_pet = sign_of(menu->pet_box.top - menu->box.top) * CARD_RISE * menu->scale;
    Point corner = {menu->box.left, menu->box.top + roundf(left * left * left * from_pet)};
    /* While a ring of another size is being drawn, the last stays on its centre. */
    Point size = {panel->image->width, panel->image->height};
    corner.x += floorf((box_width(menu->box) - size.x) / 2);
    corner.y += floorf((box_height(menu->box) - size.y) / 2);
    sprites_add(sprites,
                (Sprite){panel->image, (int)(screen_of(menu) - menu->app->world.desk.screens),
                         (int)corner.x, (int)corner.y, TARGET_POPUP});
}

static Time next_wake(void *state) {
    const Menu *menu = state;
    if (menu->open == POPUP_NONE) {
        return TIME_NEVER;
    }
    bool moves = menu->shown_at != TIME_NEVER &&
                 menu_progress(menu, MAX(menu->shown_at, menu->ring.turned_at)) < 1;
    return time_next_multiple(moves ? now_of(menu) : menu->closes_at, TIME_FRAME);
}

static void turn_to(Menu *menu, int slot) {
    if (slot != menu->slot && menu->open != POPUP_NONE) {
        menu_open(menu, POPUP_NONE);
    }
    menu->last_press.at = slot == menu->slot ? menu->last_press.at : TIME_LONG_AGO;
    menu->slot = slot;
}

static void note_press(Menu *menu, Input input) {
    const Pet *pet = menu_pet(menu);
    Click click = {menu->app->world.input_time, input.pointer};
    /* A third press begins afresh. */
    menu->is_second_press = !menu->is_second_press &&
                            click.at - menu->last_press.at <= DOUBLE_CLICK_TIME &&
                            point_distance(click.pointer, menu->last_press.pointer) <=
                                DOUBLE_CLICK_DISTANCE * pet->terrain.screen.scale;
    menu->last_press = click;
    menu->is_pet_pressed = input.target == pet->slot && menu->open == POPUP_NONE;
}

/* A drag is no click, and a click on the egg is for hatching. */
static void release_pet(Menu *menu) {
    menu->is_pet_pressed = false;
    if (menu_pet(menu)->body.motion == MOTION_DRAGGED || menu->app->world.growth.is_egg) {
        menu->last_press.at = TIME_LONG_AGO;
    } else if (menu->is_second_press) {
        menu_open(menu, POPUP_CARD);
    }
}

static void take_input(void *state, Input input) {
    Menu *menu = state;
    bool is_press = input.kind == INPUT_PRESS || input.kind == INPUT_RIGHT_PRESS;
    if (is_press && world_pet(&menu->app->world, input.target)) {
        turn_to(menu, input.target);
    }
    if (input.kind == INPUT_PRESS) {
        note_press(menu, input);
    }
    menu->closes_at = now_of(menu) + PATIENCE;
    if (input.kind == INPUT_RIGHT_PRESS && input.target == menu_pet(menu)->slot) {
        menu_open(menu, menu->open == POPUP_RING ? POPUP_NONE : POPUP_RING);
    } else if (input.kind == INPUT_RELEASE && menu->is_pet_pressed) {
        release_pet(menu);
    } else if (menu->open == POPUP_RING) {
        ring_input(menu, input);
    } else if (menu->open == POPUP_CARD) {
        pet_card_input(menu, input);
    }
}

static void report_popup(const Menu *menu, Popup popup, json_object *data,
                         void (*add_details)(const Menu *menu, json_object *data)) {
    put_bool(data, "open", menu->open == popup);
    if (menu->open == popup) {
        put_box(data, menu->box);
        add_details(menu, data);
    }
}

static void report(void *state, json_object *status) {
    report_popup(state, POPUP_RING, put_object(status, "menu"), ring_report);
    report_popup(state, POPUP_CARD, put_object(status, "card"), pet_card_report);
}

static void *start(ModuleHost *host, GError **error) {
    (void)error;
    Menu *menu = g_new0(Menu, 1);
    menu->app = app_of(host);
    menu->ring.panel = (Panel){host, ring_draw, sizeof(RingModel)};
    menu->card = (Panel){host, pet_card_draw, sizeof(PetCardModel)};
    menu->last_press.at = menu->ring.turned_at = TIME_LONG_AGO;
    return menu;
}

static void stop(void *state) {
    forget_images(state);
    g_free(state);
}

const Module MENU_PART = {
    .start = start,
    .stop = stop,
    .update = update,
    .show_above = show,
    .next_wake = next_wake,
    .input = take_input,
    .forget_images = forget_images,
    .report = report,
    .menu = MENU_ENTRIES,
};

bool menu_request_card(App *app, IpcRequest *request, GError **error) {
    const Pet *pet = flock_named_pet(app, request, error);
    if (!pet) {
        return false;
    }
    if (!pet->has_screen || pet->grip.is_held) {
        g_set_error_literal(error, IPC_ERROR, IPC_ERROR_FAILED,
                            pet->has_screen
                                ? _("the pet is being held; let go of it first")
                                : _("there is no screen to show the card on; connect one"));
        return false;
    }
    FOR_EACH_ACTIVE (active, app) {
        if (active->module == &MENU_PART) {
            turn_to(active->state, pet->slot);
            menu_open(active->state, POPUP_CARD);
            /* Whoever typed the command goes on typing. */
            app->platform->ops->capture_input(app->platform, false);
        }
    }
    ipc_request_reply(request, NULL);
    return true;
}
