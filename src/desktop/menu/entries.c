#include "desktop/menu/menu.h"

#include <glib/gi18n.h>

#include "core/seat.h"
#include "desktop/panel_launcher.h"

static const Senses *senses_of(const Menu *menu) {
    return &menu->app->world.senses;
}

static void feed(void *menu, int food) {
    TELL(((Menu *)menu)->app, STIMULUS_FEED, menu_pet(menu)->slot, .food = (Food)food);
}

static void perform(void *menu, int trick) {
    TELL(((Menu *)menu)->app, STIMULUS_TRICK, menu_pet(menu)->slot, .trick = (Trick)trick);
}

static void set(const Menu *menu, const char *key, const char *text) {
    roost_set(menu->app, menu_pet(menu)->slot, key, text);
}

static void wear(void *menu, int accessory) {
    set(menu, "pet.accessory", ACCESSORY_NAMES[accessory]);
}

static void choose_physics(void *menu, int physics) {
    set(menu, "pet.physics", PHYSICS_NAMES[physics]);
}

static EntryState if_its_physics(void *menu, int physics) {
    return menu_pet(menu)->traits.physics == (Physics)physics ? ENTRY_CHOSEN : ENTRY_READY;
}

static void toggle_lock(void *menu, int value) {
    (void)value;
    set(menu, "pet.locked", menu_pet(menu)->traits.is_locked ? "false" : "true");
}

static EntryState if_locked(void *menu, int value) {
    (void)value;
    return menu_pet(menu)->traits.is_locked ? ENTRY_CHOSEN : ENTRY_READY;
}

static void let_clicks_through(void *menu, int value) {
    (void)value;
    set(menu, "pet.click_through", "true");
}

static EntryState if_worn(void *menu, int accessory) {
    Accessory worn = unlocked_accessory(menu_pet(menu)->traits.accessory, senses_of(menu)->level);
    return worn == (Accessory)accessory ? ENTRY_CHOSEN : ENTRY_READY;
}

static EntryState if_hatched(void *state, int value) {
    (void)value;
    return ((const Menu *)state)->app->world.growth.is_egg ? ENTRY_ABSENT : ENTRY_READY;
}

/* A borrowed bird changes no file. */
static EntryState if_own(void *menu, int value) {
    (void)value;
    return menu_pet(menu)->loan.session ? ENTRY_ABSENT : ENTRY_READY;
}

static EntryState if_own_and_hatched(void *menu, int value) {
    return if_own(menu, value) == ENTRY_READY ? if_hatched(menu, value) : ENTRY_ABSENT;
}

static EntryState if_it_can_play(void *menu, int value) {
    return senses_of(menu)->agent_needs_you ? ENTRY_ABSENT : if_hatched(menu, value);
}

static EntryState if_it_can_settle(void *menu, int value) {
    return seat_holds(menu_pet(menu)) ? ENTRY_ABSENT : if_own_and_hatched(menu, value);
}

static void settle(void *menu, int value) {
    (void)value;
    TELL(((Menu *)menu)->app, STIMULUS_SETTLE, menu_pet(menu)->slot);
}

static void hide(void *menu, int value) {
    (void)value;
    TELL(((Menu *)menu)->app, STIMULUS_HIDE, .is_on = true);
}

static void spawn(void *menu, int value) {
    (void)value;
    flock_spawn(((Menu *)menu)->app, NULL);
}

static void close_pet(void *state, int value) {
    (void)value;
    const Menu *menu = state;
    flock_close(menu->app, menu->slot, NULL);
}

/* The last pet has Hide and Quit: closed, it would leave nothing to click on. */
static EntryState if_it_has_company(void *state, int value) {
    (void)value;
    const Menu *menu = state;
    bool has_company = false;
    FOR_EACH_PET (pet, &menu->app->world) {
        has_company |= pet->slot != menu->slot && menu->app->flock.members.has[pet->slot];
    }
    return has_company && menu->app->flock.members.has[menu->slot] ? ENTRY_READY : ENTRY_ABSENT;
}

static void end(void *menu, int ending) {
    ((Menu *)menu)->app->ending = (Ending)ending;
}

static void open_popup(void *menu, int popup) {
    menu_open(menu, (Popup)popup);
}

static void open_settings(void *state, int value) {
    (void)value;
    const Menu *menu = state;
    panel_open_pet(menu->app, menu->slot);
}

#define FOOD(name, label, food)                                                                    \
    { "feed." name, "feed", label, name, food, feed }
#define TRICK(name, label, trick)                                                                  \
    { "tricks." name, "tricks", label, name, trick, perform, NULL, &TRICK_LEVELS[trick] }
#define ACCESSORY(name, label, accessory)                                                          \
    { "wear." name, "wear", label, name, accessory, wear, if_worn, &ACCESSORY_LEVELS[accessory] }

const MenuEntry MENU_ENTRIES[] = {
    {"feed", NULL, N_("Feed"), "feed", .state = if_it_can_play},
    FOOD("seed", N_("Seed"), FOOD_SEED),
    FOOD("berry", N_("Berry"), FOOD_BERRY),
    FOOD("worm", N_("Worm"), FOOD_WORM),

    {"tricks", NULL, N_("Tricks"), "tricks", .state = if_it_can_play},
    TRICK("stretch", N_("Stretch"), TRICK_STRETCH),
    TRICK("hop", N_("Hop"), TRICK_HOP),
    TRICK("spin", N_("Spin"), TRICK_SPIN),
    TRICK("sparkle", N_("Sparkle"), TRICK_SPARKLE),

    {"wear", NULL, N_("Wear"), "wear", .state = if_own_and_hatched},
    ACCESSORY("none", N_("Nothing"), ACCESSORY_NONE),
    ACCESSORY("sprout", N_("Sprout"), ACCESSORY_SPROUT),
    ACCESSORY("scarf", N_("Scarf"), ACCESSORY_SCARF),
    ACCESSORY("headphones", N_("Headphones"), ACCESSORY_HEADPHONES),
    ACCESSORY("crown", N_("Crown"), ACCESSORY_CROWN),

    {"play", NULL, N_("Play"), "play", .state = if_own},
    {"play.flutter", "play", N_("Flutter"), "flutter", PHYSICS_FLUTTER, choose_physics,
     if_its_physics},
    {"play.bouncy", "play", N_("Bouncy"), "bouncy", PHYSICS_BOUNCY, choose_physics, if_its_physics},
    {"play.float", "play", N_("Float"), "float", PHYSICS_FLOAT, choose_physics, if_its_physics},
    {"play.lock", "play", N_("Lock in place"), "lock", .run = toggle_lock, if_locked},
    {"play.click_through", "play", N_("Click through"), "through", .run = let_clicks_through},

    {"pets", NULL, N_("Pets"), "pets"},
    {"pets.home", "pets", N_("Make this home"), "home", .run = settle, if_it_can_settle},
    {"pets.spawn", "pets", N_("Add a pet"), "spawn", .run = spawn, if_hatched},
    {"pets.close", "pets", N_("Close this pet"), "close", .run = close_pet, if_it_has_company},
    {"pets.hide", "pets", N_("Hide"), "hide", .run = hide},
    {"pets.quit", "pets", N_("Quit"), "quit", ENDING_QUIT, end},

    {"card", NULL, N_("Card"), "card", POPUP_CARD, open_popup},
    {"settings", NULL, N_("Settings"), "settings", .run = open_settings},
    {0},
};
