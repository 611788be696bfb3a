/* The island's card: when it is open, and what a click or a hotkey on it does. */
#include "modules/dynamic_island/island.h"

#include <glib/gi18n.h>

#include "ipc/fields.h"
#include "store/combination.h"

#define CARD_GAP 8
/* A click or key this soon after the buttons appeared or moved was aimed at something else. */
#define BUTTON_GUARD MILLISECONDS(400)
/* Longer where one request has given way to another, which must first be read. */
#define SUCCESSOR_GUARD MILLISECONDS(900)
#define SCROLL_LINES 2

/* A result that comes anew is news again. */
static uint32_t result_id(const Session *session) {
    return (uint32_t)(session_key(session) ^ (uint64_t)session->result_at);
}

void card_set_open(Island *island, bool is_open) {
    CardState *card = &island->card;
    const Sessions *sessions = &island->host->world->sessions;
    for (int i = sessions->count + sessions->departed_count - 1; i >= 0; i--) {
        const Session *session = sessions_at(sessions, i);
        if (id_set_has(&card->shown_results, result_id(session))) {
            island->host->mark_seen(island->host, session_key(session));
        }
    }
    card->shown_results.count = 0;
    card->browsing = (Browsing){0};
    card->is_open = is_open;
    card->opened_itself = false;
    card->touched_at = island->host->world->senses.now;
}

/* A request opens the card, which closes again after the last if the user did not open it. */
void card_follow_asks(Island *island) {
    CardState *card = &island->card;
    const Ask *ask = NULL;
    int count = 0;
    for (; (ask = island->host->ask_at(island->host, count)); count++) {
        if (ask->id > card->last_ask_id) {
            card->opened_itself |= !card->is_open;
            card->is_open = true;
            card->last_ask_id = ask->id;
        }
    }
    if (count == 0 && card->opened_itself) {
        card_set_open(island, false);
    }
    card->is_stale = true;
}

/* They are taken from other programs only while there is a request to answer. */
static void follow_hotkeys(Island *island) {
    static const Key KEYS[] = {
        {'y', .purpose = N_("Allow an agent's request")},
        {'n', .purpose = N_("Deny an agent's request")},
        {KEY_ENTER, .purpose = N_("Send the ticked options")},
        {'1', .purpose = N_("Pick option 1")},
        {'2', .purpose = N_("Pick option 2")},
        {'3', .purpose = N_("Pick option 3")},
        {'4', .purpose = N_("Pick option 4")},
        {'5', .purpose = N_("Pick option 5")},
        {'6', .purpose = N_("Pick option 6")},
    };
    Hotkeys chosen = (Hotkeys)island->host->settings->island.hotkeys;
    unsigned held = island->card.layout.ask_button_count > 0 ? combination_held_for(chosen) : 0;
    Key keys[LENGTH_OF(KEYS)];
    if (held != island->card.held_for_hotkeys) {
        for (int i = 0; i < LENGTH_OF(keys); i++) {
            keys[i] = (Key){KEYS[i].symbol, held, _(KEYS[i].purpose)};
        }
        island->host->want_hotkeys(island->host, island, keys, held ? LENGTH_OF(keys) : 0);
        island->card.held_for_hotkeys = held;
    }
}

/* Takes the layout that is now on show, and guards whatever has changed under the hand. */
static void move_buttons(Island *island, const CardLayout *layout, Point corner) {
    CardState *card = &island->card;
    bool has_moved = layout->ask_button_count != card->layout.ask_button_count ||
                     point_distance(corner, card->corner) > 0;
    bool has_successor = false;
    for (int i = 0; i < card->layout.ask_button_count; i++) {
        has_moved |= !box_equals(layout->buttons[i].box, card->layout.buttons[i].box);
        has_successor |= !actions_equal(layout->buttons[i].action, card->layout.buttons[i].action);
    }
    Time guard = has_successor ? SUCCESSOR_GUARD : has_moved ? BUTTON_GUARD : 0;
    card->guarded_until = MAX(card->guarded_until, island->host->world->senses.now + guard);
    card->layout = *layout;
    card->corner = corner;
}

static void refresh(Island *island, float room) {
    CardState *card = &island->card;
    Time now = island->host->world->senses.now;
    bool has_notice = island->host->world->speech.ends > card->filled_at;
    if (!card->panel.drawing && (card->is_stale || has_notice || !card->panel.shown ||
                                 now - card->filled_at >= SECONDS(1))) {
        g_autofree Card *model = g_new0(Card, 1);
        model->style = island_style(island);
        metrics_fill_card(&island->metrics, model);
        content_fill_card(model, island->host, &card->browsing, room);
        card->is_stale = false;
        card->filled_at = now;
        panel_want(&card->panel, model);
    }
}

/* A result that came after the last touch may have come to an empty chair. */
static void note_shown_results(CardState *card, const Sessions *sessions) {
    const Card *model = card->panel.shown;
    for (int i = 0; !card->opened_itself && i < model->session_count; i++) {
        const Session *session =
            model->sessions[i].is_unseen ? sessions_find(sessions, model->sessions[i].key) : NULL;
        if (session && session->result_at <= card->touched_at) {
            id_set_add(&card->shown_results, result_id(session));
        }
    }
}

static Box on_desktop(const Island *island, Box box) {
    float scale = island_screen(island)->scale;
    Point corner = island->card.corner;
    return (Box){corner.x + box.left * scale, corner.y + box.top * scale,
                 corner.x + box.right * scale, corner.y + box.bottom * scale};
}

static void show_open(Island *island, GArray *sprites) {
    CardState *card = &island->card;
    const Screen *screen = island_screen(island);
    float gap = roundf(CARD_GAP * screen->scale);
    float above = island->box.top - screen->work.top;
    float below = screen->work.bottom - island->box.bottom;
    refresh(island, (fmaxf(above, below) - 2 * gap) / screen->scale);
    if (!card->panel.image) {
        return;
    }
    CardLayout layout = card_lay_out(card->panel.shown);
    Point corner = {floorf(box_centre(island->box).x - ceilf(CAPSULE_WIDTH * screen->scale) / 2),
                    below >= above ? island->box.bottom + gap
                                   : island->box.top - gap - ceilf(layout.height * screen->scale)};
    move_buttons(island, &layout, corner);
    note_shown_results(card, &island->host->world->sessions);
    panel_show(&card->panel, sprites, 0, corner, screen->scale, TARGET_CARD);
}

void card_show(Island *island, GArray *sprites) {
    CardState *card = &island->card;
    if (island->is_shown && card->is_open) {
        show_open(island, sprites);
    } else if (card->panel.shown || card->layout.height > 0) {
        panel_forget(&card->panel);
        move_buttons(island, &(CardLayout){0}, card->corner);
    }
    Box box = on_desktop(island, (Box){0, 0, CAPSULE_WIDTH, card->layout.height});
    island->host->keep_clear(island->host, card->layout.height > 0 ? &box : NULL);
    follow_hotkeys(island);
}

static Action action_at(const Island *island, Point pointer) {
    const CardLayout *layout = &island->card.layout;
    for (int i = 0; island->card.is_open && i < layout->button_count; i++) {
        if (box_contains(on_desktop(island, layout->buttons[i].box), pointer)) {
            return layout->buttons[i].action;
        }
    }
    return (Action){0};
}

/* NULL once it is settled. */
static const Ask *ask_with_id(ModuleHost *host, uint64_t id) {
    const Ask *ask = NULL;
    for (int i = 0; (ask = host->ask_at(host, i)); i++) {
        if ((uint64_t)ask->id == id) {
            return ask;
        }
    }
    return NULL;
}

static void pick(Island *island, Action action) {
    ModuleHost *host = island->host;
    Browsing *browsing = &island->card.browsing;
    const Ask *ask = ask_with_id(host, action.owner);
    if (!ask) {
        return;
    }
    browsing->picks = browsing->ticked_ask == ask->id ? browsing->picks : 0;
    browsing->picks ^= action.kind == BUTTON_OPTION ? 1U << action.index : 0;
    browsing->ticked_ask = ask->id;
    if (browsing->picks && (action.kind == BUTTON_DONE || !ask->picks_many)) {
        host->answer(host, ask->id, DECISION_ALLOW, browsing->picks);
    }
}

static void act(Island *island, Action action) {
    ModuleHost *host = island->host;
    if (action.kind == BUTTON_DECISION) {
        host->answer(host, (int)action.owner, (Decision)action.index, 0);
    } else if (action.kind == BUTTON_SESSION) {
        host->raise_terminal(host, action.owner);
    } else if (action.kind != BUTTON_NONE) {
        pick(island, action);
    }
}

static uint32_t hotkey_of(Action action) {
    static const char DECISIONS[DECISION_COUNT] = {[DECISION_DENY] = 'n', [DECISION_ALLOW] = 'y'};
    return action.kind == BUTTON_DECISION ? DECISIONS[action.index]
           : action.kind == BUTTON_DONE   ? KEY_ENTER
                                          : '1' + action.index;
}

/* Which of the card's own keys it is, or stands for; else 0. */
static uint32_t meaning_of(const CardState *card, Key key) {
    if (!key.setting) {
        return key.modifiers == card->held_for_hotkeys ? key.symbol : 0;
    }
    return g_str_equal(key.setting, HOTKEY_ALLOW)  ? 'y'
           : g_str_equal(key.setting, HOTKEY_DENY) ? 'n'
                                                   : 0;
}

static void press_key(Island *island, uint32_t symbol) {
    const CardLayout *layout = &island->card.layout;
    for (int i = 0; symbol && i < layout->ask_button_count; i++) {
        Action action = layout->buttons[i].action;
        if (action.owner == layout->buttons[0].action.owner && hotkey_of(action) == symbol) {
            act(island, action);
            return;
        }
    }
}

static void scroll(Island *island, Point pointer, int way) {
    const Card *model = island->card.panel.shown;
    const Sessions *sessions = &island->host->world->sessions;
    Browsing *browsing = &island->card.browsing;
    for (int i = 0; i < model->ask_count; i++) {
        const AskRow *ask = &model->asks[i];
        if (box_contains(on_desktop(island, island->card.layout.asks[i]), pointer)) {
            int from = browsing->scrolled_ask == ask->id ? browsing->first_line : 0;
            browsing->scrolled_ask = ask->id;
            browsing->first_line =
                CLAMP(from + way * SCROLL_LINES, 0, MAX(ask->detail.line_count - DETAIL_LINES, 0));
            return;
        }
    }
    int last = sessions->count + sessions->departed_count - model->session_count;
    browsing->first_session = CLAMP(browsing->first_session + way, 0, MAX(last, 0));
}

static bool is_touch(Input input) {
    return (input.target == TARGET_CARD || input.target == TARGET_CAPSULE) &&
           input.kind >= INPUT_PRESS && input.kind <= INPUT_SCROLL_DOWN;
}

void card_input(Island *island, Input input) {
    CardState *card = &island->card;
    const World *world = island->host->world;
    Time now = world->senses.now;
    bool is_settled = now >= card->guarded_until;
    bool is_on_it = input.target == TARGET_CARD && input.kind != INPUT_LEAVE;
    Action under = action_at(island, input.pointer);
    if (input.kind == INPUT_KEY && !card->is_open &&
        g_strcmp0(input.key.setting, HOTKEY_CARD) == 0) {
        card_set_open(island, true);
    }
    if (!card->is_open || !card->panel.shown) {
        card->pressed = (Action){0};
        return;
    }
    if (is_touch(input)) {
        card->touched_at = now;
        note_shown_results(card, &world->sessions);
    }
    card->is_stale |= input.kind != INPUT_POINTER;
    if (input.kind <= INPUT_LEAVE && !actions_equal(under, card->browsing.hovered)) {
        card->browsing.hovered = under;
        card->is_stale = true;
    }
    if (input.kind == INPUT_PRESS) {
        card->pressed =
            is_on_it && (is_settled || under.kind == BUTTON_SESSION) ? under : (Action){0};
    } else if (input.kind == INPUT_RELEASE) {
        act(island, actions_equal(card->pressed, under) ? under : (Action){0});
        card->pressed = (Action){0};
    } else if (input.kind == INPUT_KEY && is_settled && island->is_shown &&
               !world_has_open_menu(world)) {
        press_key(island, meaning_of(card, input.key));
    } else if (is_on_it && (input.kind == INPUT_SCROLL_UP || input.kind == INPUT_SCROLL_DOWN)) {
        scroll(island, input.pointer, input.kind == INPUT_SCROLL_UP ? -1 : 1);
    } else if (input.kind == INPUT_TYPING && !island->host->ask_at(island->host, 0) &&
               presence_holds(world->senses.presence, now)) {
        /* The user is back at work, and the card is in the way. */
        card_set_open(island, false);
    }
}

static void report_ask(const Island *island, const CardLayout *layout, const AskRow *ask,
                       json_object *request) {
    static const char *const DECISIONS[DECISION_COUNT] = DECISION_NAMES;
    json_object *options = put_array(request, "options");
    g_autofree char *title = g_strchomp(g_strjoin(" ", ask->title, ask->tag, NULL));
    put_text(request, "title", title);
    put_text(request, "hotkeys", ask->hotkeys);
    put_text(request, "first_line", ask->detail.lines[0]);
    put_int(request, "lines", ask->detail.line_count);
    for (const Button *button = layout->buttons;
         button < layout->buttons + layout->ask_button_count; button++) {
        Action action = button->action;
        if (action.owner != (uint64_t)ask->id) {
            continue;
        }
        json_object *object = NULL;
        if (action.kind == BUTTON_OPTION) {
            object = append_object(options);
            put_text(object, "label", ask->options[action.index]);
        } else {
            object =
                put_object(request, action.kind == BUTTON_DONE ? "send" : DECISIONS[action.index]);
        }
        put_box(object, on_desktop(island, button->box));
    }
}

void card_report(const Island *island, json_object *data) {
    const Card *model = island->card.layout.height > 0 ? island->card.panel.shown : NULL;
    /* The model can be a frame ahead of the layout that takes clicks. */
    CardLayout layout = model ? card_lay_out(model) : (CardLayout){0};
    json_object *requests = put_array(data, "requests");
    json_object *rows = put_array(data, "rows");
    json_object *notes = put_array(data, "notes");
    for (int i = 0; model && i < model->note_count; i++) {
        json_object_array_add(notes, json_object_new_string(model->notes[i]));
    }
    put_bool(data, "open", island->card.is_open);
    put_text(data, "footer", model ? model->footer : NULL);
    for (int i = 0; model && i < model->ask_count; i++) {
        report_ask(island, &layout, &model->asks[i], append_object(requests));
    }
    for (int i = 0; model && i < model->session_count; i++) {
        const SessionRow *row = &model->sessions[i];
        json_object *object = append_object(rows);
        json_object *steps = put_array(object, "steps");
        g_autofree char *title = g_strchomp(g_strjoin(" ", row->title, row->tag, NULL));
        put_text(object, "title", title);
        put_bool(object, "unseen", row->is_unseen);
        put_box(object, on_desktop(island, layout.buttons[layout.ask_button_count + i].box));
        for (int j = -1; j < row->earlier_count; j++) {
            json_object_array_add(steps,
                                  json_object_new_string(j < 0 ? row->detail : row->earlier[j]));
        }
    }
}
