#include "modules/dynamic_island/content.h"

#include <glib/gi18n.h>
#include <string.h>

#include "ipc/text.h"

/* The most characters that are sure to fit a button of half the card's width. */
#define SHORT_OPTION 14

/* Only a session that has a namesake needs one. */
static void fill_tag(char tag[TAG_BYTES], const Sessions *sessions, const Session *session) {
    const Session *other = NULL;
    for (int i = 0; session && (other = sessions_at(sessions, i)); i++) {
        if (other != session && strcmp(other->agent, session->agent) == 0 &&
            strcmp(other->project, session->project) == 0) {
            g_snprintf(tag, TAG_BYTES, "#%04x", id_hash(session->id) & 0xffff);
            return;
        }
    }
}

static void fill_options(AskRow *row, const Ask *ask) {
    for (int i = 0; i < ask->option_count; i++) {
        int used = g_snprintf(row->options[i], LINE_BYTES, "%s%d. ",
                              row->picks >> i & 1 ? "✓ " : "", i + 1);
        char *label = row->options[i] + used;
        text_fit(label, LINE_BYTES - used, ask->options[i]);
        int width = 0;
        for (const char *at = label; *at; at = g_utf8_next_char(at)) {
            width += 1 + g_unichar_iswide(g_utf8_get_char(at));
        }
        row->has_long_options |= width > SHORT_OPTION;
    }
}

static void fill_hotkeys(AskRow *row, Hotkeys hotkeys) {
    static const char *const HELD[] = {"", "Super+Alt", "Ctrl+Alt", "Ctrl+Super"};
    const char *held = HELD[hotkeys];
    g_autofree char *line =
        row->option_count == 0 ? g_strdup_printf(_("%s+Y allows this · %s+N denies it"), held, held)
        : row->picks_many
            ? g_strdup_printf(_("%s with a number picks here, with Enter sends"), held)
            : g_strdup_printf(_("%s with a number picks here"), held);
    text_fit(row->hotkeys, sizeof row->hotkeys, line);
}

static void add_hotkey(GString *line, const char *name, const char *effect) {
    if (*name) {
        g_autoptr(GString) words = g_string_new(_(effect));
        g_string_replace(words, "{key}", name, 1);
        g_string_append_printf(line, "%s%s", line->len ? " · " : "", words->str);
    }
}

/* Under Wayland the desktop and the user choose the keys, if there are any. */
static void fill_chosen_hotkeys(AskRow *row, Platform *platform) {
    const struct {
        bool applies;
        uint32_t symbol;
        const char *effect;
    } keys[] = {
        {row->option_count == 0, 'y', N_("{key} allows this")},
        {row->option_count == 0, 'n', N_("{key} denies it")},
        {row->option_count > 0, '1', N_("{key} picks the first")},
        {row->picks_many, KEY_ENTER, N_("{key} sends")},
    };
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < LENGTH_OF(keys); i++) {
        const char *name = platform->ops->name_hotkey(platform, keys[i].symbol);
        add_hotkey(line, keys[i].applies ? name : "", keys[i].effect);
    }
    text_fit(row->hotkeys, sizeof row->hotkeys, line->str);
}

/* The user's own, which are named where the island's are off. */
static void fill_own_hotkeys(AskRow *row, const GlobalSettings *settings) {
    const char *const keys[][2] = {{settings->hotkeys.allow, N_("{key} allows this")},
                                   {settings->hotkeys.deny, N_("{key} denies it")}};
    g_autoptr(GString) line = g_string_new(NULL);
    for (int i = 0; i < LENGTH_OF(keys); i++) {
        bool is_bound = *keys[i][0] && g_ascii_strcasecmp(keys[i][0], "none") != 0;
        add_hotkey(line, is_bound && row->option_count == 0 ? keys[i][0] : "", keys[i][1]);
    }
    text_fit(row->hotkeys, sizeof row->hotkeys, line->str);
}

static void add_ask(Card *card, const ModuleHost *host, const Ask *ask, Browsing *browsing) {
    const Sessions *sessions = &host->world->sessions;
    Detail *detail = &browsing->details[card->ask_count];
    AskRow *row = &card->asks[card->ask_count++];
    char who[WHO_BYTES];
    agent_name_who(who, ask->agent, ask->project);
    g_autofree char *title = g_strdup_printf(
        "%s · %s", who, strcmp(ask->tool, "question") == 0 ? _("question") : ask->tool);
    row->id = ask->id;
    row->offers_always = ask->offers_always;
    row->option_count = ask->option_count;
    row->picks_many = ask->picks_many && ask->option_count > 0;
    row->picks = browsing->ticked_ask == ask->id ? browsing->picks : 0;
    text_fit(row->title, sizeof row->title, title);
    fill_tag(row->tag, sessions, sessions_find(sessions, ask->session));
    fill_options(row, ask);
    detail_wrap(detail, ask, browsing->scrolled_ask == ask->id ? browsing->first_line : 0);
    row->detail = *detail;
    bool has_hotkeys = row == card->asks && host->platform->abilities.takes_hotkeys;
    if (has_hotkeys && host->settings->island.hotkeys == HOTKEYS_OFF) {
        fill_own_hotkeys(row, host->settings);
    } else if (has_hotkeys && host->platform->ops->name_hotkey) {
        fill_chosen_hotkeys(row, host->platform);
    } else if (has_hotkeys) {
        fill_hotkeys(row, (Hotkeys)host->settings->island.hotkeys);
    }
}

static Tone tone_of(const Session *session) {
    return session->state == SESSION_NEEDS_YOU ? TONE_ATTENTION
           : session->state == SESSION_WORKING ? TONE_WORKING
           : session->result == RESULT_FAILED  ? TONE_DANGER
           : session->result == RESULT_NONE    ? TONE_QUIET
                                               : TONE_OK;
}

enum {
    RANK_NEEDS_YOU,
    RANK_UNSEEN,
    RANK_WORKING,
    RANK_OTHER,
    RANK_COUNT
};

static int rank_of(const Session *session) {
    return session->state == SESSION_NEEDS_YOU ? RANK_NEEDS_YOU
           : session->is_unseen                ? RANK_UNSEEN
           : session->state == SESSION_WORKING ? RANK_WORKING
                                               : RANK_OTHER;
}

static void fill_session(SessionRow *row, const World *world, const Session *session) {
    static const char *const RESULTS[] = {
        N_("Idle"), N_("Finished, and the checks passed"), N_("Failed"),
        N_("Finished; the changes were not checked"), N_("Finished")};
    row->key = session_key(session);
    row->tone = tone_of(session);
    row->is_unseen = session->is_unseen;
    row->helpers = session->helpers;
    row->plan_done = session->plan_done;
    row->plan_total = session->plan_total;
    char title[WHO_BYTES];
    agent_name_who(title, session->agent, session->project);
    const char *detail =
        row->tone == TONE_ATTENTION ? (session->question[0] ? session->question : _("Needs you"))
        : row->tone == TONE_WORKING || session->step[0] ? content_step_of(session)
                                                        : _(RESULTS[session->result]);
    text_fit(row->title, sizeof row->title, title);
    g_strlcpy(row->detail, detail, sizeof row->detail);
    fill_tag(row->tag, &world->sessions, session);
    if (!session_is_busy(session)) {
        return;
    }
    content_format_time(row->time, world->senses.now - session->turn_began);
    for (int i = 0; i < SESSION_LATEST_STEPS && row->earlier_count < EARLIER_STEPS; i++) {
        const char *step = session->latest_steps[i];
        if (*step && (i > 0 || strcmp(step, detail) != 0)) {
            g_strlcpy(row->earlier[row->earlier_count++], step, LINE_BYTES);
        }
    }
}

static void fill_sessions(Card *card, const World *world, float room) {
    int to_skip = card->first_session;
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        const Session *session = NULL;
        for (int i = 0; card->session_count < CARD_MAX_SESSIONS &&
                        (session = sessions_at(&world->sessions, i));
             i++) {
            if (rank_of(session) == rank && to_skip-- <= 0) {
                fill_session(&card->sessions[card->session_count++], world, session);
            }
        }
    }
    while (card->session_count > 0 && card_lay_out(card).height > room) {
        card->session_count--;
    }
}

static char *footer_of(const Card *card, const ModuleHost *host, int asks, int sessions) {
    const World *world = host->world;
    if (card->footer_is_notice) {
        return g_strdup(world->speech.text);
    }
    if (asks > card->ask_count) {
        return g_strdup_printf(_("More requests after these: %d"), asks - card->ask_count);
    }
    if (sessions > card->session_count && card->session_count > 0) {
        return g_strdup_printf(_("Sessions %d–%d of %d · scroll for more"), card->first_session + 1,
                               card->first_session + card->session_count, sessions);
    }
    return g_strdup_printf(sessions ? _("Level %d · %d XP") : _("No sessions · Level %d · %d XP"),
                           growth_level(world->growth.xp), world->growth.xp);
}

void content_fill_card(Card *card, ModuleHost *host, Browsing *browsing, float room) {
    const World *world = host->world;
    int sessions = world->sessions.count + world->sessions.departed_count;
    int asks = 0;
    for (const Ask *ask = NULL; (ask = host->ask_at(host, asks)); asks++) {
        if (card->ask_count == asks && asks < CARD_MAX_ASKS) {
            add_ask(card, host, ask, browsing);
            /* The first is shown even if it is too tall. */
            if (asks > 0 && card_lay_out(card).height > room) {
                card->ask_count--;
            }
        }
    }
    card->hovered = browsing->hovered;
    card->first_session = MAX(MIN(browsing->first_session, sessions - 1), 0);
    fill_sessions(card, world, room);
    /* On the capsule, a waiting session outranks a notice. */
    card->footer_is_notice = world->senses.now < world->speech.ends &&
                             world->speech.tone == TONE_QUIET &&
                             world->status.tone == TONE_ATTENTION;
    g_autofree char *footer = footer_of(card, host, asks, sessions);
    text_fit(card->footer, sizeof card->footer, footer);
}
