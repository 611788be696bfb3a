#include "desktop/app.h"

/* A back end may tell of typing this long after the key. */
#define TYPING_LAG MILLISECONDS(1200)

Desk input_desk(const App *app) {
    Desk desk = app->platform->desk;
    stream_confine(app, &desk);
    for (int i = 0; app->profile.global.scale > 0 && i < desk.screen_count; i++) {
        desk.screens[i].scale = (float)app->profile.global.scale;
    }
    if (app->modules.has_seat && desk.slot_count < DESK_MAX_SLOTS) {
        desk.slots[desk.slot_count++] = (DeskSlot){SEAT_SLOT_ID, app->modules.seat};
    }
    if (box_width(app->modules.kept_clear) > 0 && desk.window_count < DESK_MAX_WINDOWS) {
        desk.windows[desk.window_count++] =
            (DeskWindow){KEPT_CLEAR_WINDOW, WINDOW_MENU, app->modules.kept_clear};
    }
    badges_mark_windows(app, &desk);
    perches_add_slots(app, &desk);
    return desk;
}

void input_agent_event(App *app, const AgentEvent *event) {
    TELL(app, STIMULUS_EVENT, .event = event, .today = progress_today(app));
    progress_save_if_changed(app);
    asks_release_settled(app);
    modules_tell_sessions(app);
}

void input_desk_changed(App *app) {
    badges_note_focus(app);
    Desk desk = input_desk(app);
    loop_catch_up(app);
    TELL(app, STIMULUS_DESK, .desk = &desk);
    loop_changed(app);
}

static void on_desk(void *user_data) {
    input_desk_changed(user_data);
}

/* Steering a menu is not typing, and nor is a hotkey. */
static bool is_echo_of_captured_key(App *app, Input input) {
    if (input.kind == INPUT_CAPTURED_KEY || input.kind == INPUT_KEY) {
        app->typing_counts_from = loop_now(app) + TYPING_LAG;
    }
    return input.kind == INPUT_TYPING && loop_now(app) < app->typing_counts_from;
}

static void on_input(void *user_data, Input input) {
    App *app = user_data;
    if (is_echo_of_captured_key(app, input)) {
        return;
    }
    loop_catch_up(app);
    modules_input(app, input);
    stream_input(app, input);
    bool needs_pet =
        input.kind == INPUT_ENTER || input.kind == INPUT_LEAVE || input.kind == INPUT_PRESS;
    switch (needs_pet && !world_pet(&app->world, input.target) ? INPUT_ACTIVITY : input.kind) {
    case INPUT_POINTER:
        TELL(app, STIMULUS_POINTER, .point = input.pointer);
        break;
    case INPUT_ENTER:
    case INPUT_LEAVE:
        TELL(app, STIMULUS_HOVER, input.target, .is_on = input.kind == INPUT_ENTER);
        break;
    case INPUT_PRESS:
        TELL(app, STIMULUS_PRESS, input.target, .point = input.pointer);
        break;
    case INPUT_RELEASE:
        TELL(app, STIMULUS_RELEASE, .point = input.pointer);
        break;
    case INPUT_TYPING:
        TELL(app, STIMULUS_TYPED);
        break;
    case INPUT_RIGHT_PRESS:
    case INPUT_SECOND_PRESS:
    case INPUT_CAPTURED_KEY:
    case INPUT_SCROLL_UP:
    case INPUT_SCROLL_DOWN:
    case INPUT_KEY:
    case INPUT_DROP:
    case INPUT_CLOSE:
    case INPUT_ACTIVITY:
        TELL(app, STIMULUS_ACTIVE);
        break;
    }
    loop_changed(app);
}

void input_images_lost(App *app) {
    view_forget_images(&app->view);
    modules_forget_images(app);
    loop_hurry(app);
}

static void on_images_lost(void *user_data) {
    input_images_lost(user_data);
}

static void on_display_lost(void *user_data) {
    ((App *)user_data)->ending = ENDING_QUIT;
}

static bool takes_files(void *user_data, int target) {
    const World *world = &((App *)user_data)->world;
    return world_pet(world, target) && !world->growth.is_egg;
}

PlatformListener input_listener(App *app) {
    return (PlatformListener){on_desk, on_input, on_images_lost, on_display_lost, takes_files, app};
}
