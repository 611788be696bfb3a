#include "desktop/tray/entries.h"

#include <glib/gi18n.h>

#include "desktop/built_in.h"
#include "desktop/panel_launcher.h"

static void set_hidden(void *app, int is_hidden) {
    if (requests_would_show(app) != is_hidden) {
        requests_toggle_hidden(app);
    }
}

static EntryState unless_it_is_so(void *app, int is_hidden) {
    return requests_would_show(app) == is_hidden ? ENTRY_ABSENT : ENTRY_READY;
}

static void recall(void *app, int value) {
    (void)value;
    requests_recall(app);
}

static EntryState if_a_pet_is_out(void *state, int value) {
    (void)value;
    const App *app = state;
    FOR_EACH_PET (pet, &app->world) {
        if (app->flock.members.has[pet->slot]) {
            return ENTRY_READY;
        }
    }
    return ENTRY_LOCKED;
}

/* One pet is enough, so that one click always gives every pet its clicks back. */
static EntryState if_clicks_go_through(void *app, int value) {
    FOR_EACH_PET (pet, &((App *)app)->world) {
        if (pet->traits.lets_clicks_through) {
            return ENTRY_CHOSEN;
        }
    }
    return if_a_pet_is_out(app, value);
}

static void toggle_click_through(void *state, int value) {
    App *app = state;
    if (if_clicks_go_through(app, value) == ENTRY_CHOSEN) {
        click_through_end(app, NO_SLOT);
        return;
    }
    for (int slot = 0; slot < CONFIG_SLOT_COUNT; slot++) {
        if (app->flock.members.has[slot] && world_pet(&app->world, slot)) {
            roost_set(app, slot, "pet.click_through", "true");
        }
    }
}

static void spawn(void *app, int value) {
    (void)value;
    set_hidden(app, false);
    flock_spawn(app, NULL);
}

static EntryState if_there_is_room(void *state, int value) {
    const App *app = state;
    bool has_one_only = app->world.growth.is_egg || app->stream.is_on;
    return has_one_only && if_a_pet_is_out(state, value) == ENTRY_READY ? ENTRY_LOCKED
                                                                        : ENTRY_READY;
}

static void open_settings(void *app, int value) {
    (void)value;
    panel_open(app, "settings");
}

static void quit(void *app, int value) {
    (void)value;
    ((App *)app)->ending = ENDING_QUIT;
}

static const MenuEntry BEFORE_QUIET[] = {
    {"show", NULL, N_("Show Pets"), NULL, false, set_hidden, unless_it_is_so},
    {"hide", NULL, N_("Hide Pets"), NULL, true, set_hidden, unless_it_is_so},
    {"recall", NULL, N_("Recall"), .run = recall, if_a_pet_is_out},
    {"through", NULL, N_("Click Through"), .run = toggle_click_through, if_clicks_go_through},
    {0},
};

static const MenuEntry AFTER_QUIET[] = {
    {"spawn", NULL, N_("Add a Pet"), .run = spawn, if_there_is_room},
    {"separator"},
    {"settings", NULL, N_("Settings"), .run = open_settings},
    {"quit", NULL, N_("Quit"), .run = quit},
    {0},
};

int tray_list_items(App *app, TrayItem items[TRAY_MOST_ITEMS]) {
    static const MenuEntry WHOLE = {"menu", NULL, "Perch"};
    const MenuEntry *const parts[] = {BEFORE_QUIET, QUIET_MODE.menu, AFTER_QUIET};
    int count = 0;
    int opener = 0;
    items[count++] = (TrayItem){&WHOLE, -1};
    for (int part = 0; part < LENGTH_OF(parts); part++) {
        for (const MenuEntry *entry = parts[part]; entry->id && count < TRAY_MOST_ITEMS; entry++) {
            opener = entry->ring ? opener : count;
            items[count++] =
                (TrayItem){entry, entry->ring ? opener : 0,
                           entry->state ? entry->state(app, entry->value) : ENTRY_READY,
                           entry->run == toggle_click_through};
        }
    }
    return count;
}
