/* The pet's card: what it says, and what closes it. */
#include "desktop/menu/menu.h"

#include <string.h>

#include "ipc/fields.h"

#define TYPING_GRACE MILLISECONDS(1500)
/* Keysyms below this are characters. */
#define FIRST_FUNCTION_KEY 0xfd00

/* The ring's own entries that a level brings, whatever the user's layout hides. */
static void list_unlocks(const Menu *menu, const char *ring, Offer offers[PET_CARD_KNOBS]) {
    int count = 0;
    for (const MenuEntry *entry = MENU_ENTRIES; entry->id && count < PET_CARD_KNOBS; entry++) {
        if (entry->level && *entry->level > 0 && strcmp(entry->ring, ring) == 0) {
            offers[count++] = registry_judge(menu->app, entry, (void *)menu);
        }
    }
}

static void fill_shelf(const Menu *menu, const char *ring, Knob *knobs) {
    Offer offers[PET_CARD_KNOBS] = {0};
    list_unlocks(menu, ring, offers);
    for (int i = 0; i < PET_CARD_KNOBS; i++) {
        offer_fill_knob(offers[i], &knobs[i]);
    }
}

static PetCardModel *new_model(const Menu *menu) {
    const App *app = menu->app;
    const Growth *growth = &app->world.growth;
    int level = growth_unlocked_level(growth);
    PetCardModel *card = g_new0(PetCardModel, 1);
    card->style = panel_style(menu->card.host, menu->scale);
    g_strlcpy(card->name, menu_pet(menu)->traits.name, sizeof card->name);
    card->figure.look = menu_pet(menu)->traits.look;
    card->figure.stage = unlocked_stage(level);
    card->figure.accessory =
        unlocked_accessory(menu_pet(menu)->traits.accessory, app->world.senses.level);
    const Costume *costume = costume_of(menu_pet(menu)->traits.character);
    if (costume) {
        card->wears_pack = true;
        memcpy(card->portrait, cairo_image_surface_get_data(costume->portrait),
               sizeof card->portrait);
    }
    card->level = level;
    card->progress = level == GROWTH_TOP_LEVEL;
    if (level > 0 && level < GROWTH_TOP_LEVEL) {
        int span = growth_xp_for(level + 1) - growth_xp_for(level);
        card->xp_to_go = growth_xp_for(level + 1) - growth->xp;
        card->progress = 1 - (float)card->xp_to_go / (float)span;
    }
    card->tallies[TALLY_STREAK] = growth_streak(growth, progress_today(app));
    card->tallies[TALLY_TURNS] = growth->turns;
    card->tallies[TALLY_VERIFIED] = growth->verified;
    card->tallies[TALLY_APPLIED] = growth->applied;
    fill_shelf(menu, "wear", card->wears);
    fill_shelf(menu, "tricks", card->tricks);
    return card;
}

void pet_card_update(Menu *menu) {
    menu_place(menu, (Point){PET_CARD_WIDTH, PET_CARD_HEIGHT});
    g_autofree PetCardModel *card = new_model(menu);
    panel_want(&menu->card, card);
}

/* It has no use for keys, so whoever types on gets the keyboard back. */
void pet_card_input(Menu *menu, Input input) {
    uint32_t key = input.key.symbol;
    bool is_dismissal = key == KEY_ESCAPE || key == KEY_ENTER || key < FIRST_FUNCTION_KEY;
    /* The key that ran `perch card` is told of late. */
    bool is_typing =
        input.kind == INPUT_TYPING && menu->app->world.senses.now - menu->shown_at > TYPING_GRACE;
    if (is_typing || input.kind == INPUT_PRESS || input.kind == INPUT_RIGHT_PRESS ||
        (input.kind == INPUT_CAPTURED_KEY && is_dismissal)) {
        menu_open(menu, POPUP_NONE);
    }
}

static void report_shelf(const Menu *menu, const char *ring, json_object *data) {
    Offer offers[PET_CARD_KNOBS] = {0};
    json_object *items = put_array(data, ring);
    list_unlocks(menu, ring, offers);
    for (int i = 0; i < PET_CARD_KNOBS; i++) {
        offer_report(offers[i], append_object(items));
    }
}

void pet_card_report(const Menu *menu, json_object *data) {
    static const char *const TALLIES[TALLY_COUNT] = {"streak", "turns", "verified", "applied"};
    g_autofree PetCardModel *card = new_model(menu);
    put_text(data, "name", card->name);
    put_int(data, "level", card->level);
    put_int(data, "xp_to_go", card->xp_to_go);
    put_number(data, "progress", card->progress);
    for (int i = 0; i < TALLY_COUNT; i++) {
        put_int(data, TALLIES[i], card->tallies[i]);
    }
    report_shelf(menu, "wear", data);
    report_shelf(menu, "tricks", data);
}
