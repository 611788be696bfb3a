#include "modules/dynamic_island/content.h"

#include <string.h>

#include "ipc/text.h"

/* Latin, Greek, Cyrillic and the East Asian scripts keep to their columns and run left to right. */
static bool is_plain(gunichar c) {
    bool is_punctuation = c >= 0x2010 && c <= 0x2027;
    return c == ' ' || ((c < 0x530 || is_punctuation || g_unichar_iswide(c)) &&
                        g_unichar_isprint(c) && !g_unichar_iszerowidth(c) && !g_unichar_isspace(c));
}

/* Wraps by columns, so that nothing is dropped and only the lines in view need setting. Whatever
 * would not show, or could pass for something else, is written as an escape. */
static void wrap_detail(AskRow *row, const char *detail) {
    bool is_prose = row->option_count > 0;
    int line = 0;
    int columns = 0;
    for (const char *at = detail; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        char shown[16] = "↵";
        int width = c < 0x80 || (is_prose && !g_unichar_iswide(c)) ? 1 : 2;
        if (c != '\n' && !is_plain(c)) {
            width = g_snprintf(shown, sizeof shown, "\\u%04x", c);
        } else if (c != '\n' || is_prose) {
            shown[g_unichar_to_utf8(c == '\n' ? ' ' : c, shown)] = '\0';
        }
        int word = is_prose && at > detail && at[-1] == ' ' ? (int)strcspn(at, " \n") : 0;
        bool breaks_early = word < DETAIL_COLUMNS / 2 && columns + word > DETAIL_COLUMNS;
        if ((columns + width > DETAIL_COLUMNS && !(is_prose && c == ' ')) || breaks_early) {
            line++;
            columns = 0;
        }
        if (line >= row->first_line && line < row->first_line + DETAIL_LINES) {
            g_strlcat(row->lines[line - row->first_line], shown, LINE_BYTES);
        }
        columns = c == '\n' ? DETAIL_COLUMNS : columns + width;
    }
    row->line_count = line + 1;
}

static void fill_ask(AskRow *row, const Ask *ask, const Browsing *browsing) {
    g_autofree char *title = g_strdup_printf("%s%s%s · %s", agent_title(ask->agent),
                                             *ask->project ? " in " : "", ask->project, ask->tool);
    row->id = ask->id;
    row->offers_always = ask->offers_always;
    row->option_count = ask->option_count;
    row->picks_many = ask->picks_many && ask->option_count > 0;
    row->picks = browsing->ticked_ask == ask->id ? browsing->picks : 0;
    row->first_line = browsing->scrolled_ask == ask->id ? browsing->first_line : 0;
    for (int i = 0; i < ask->option_count; i++) {
        text_fit(row->options[i], LINE_BYTES, ask->options[i]);
    }
    text_fit(row->title, sizeof row->title, title);
    wrap_detail(row, ask->detail);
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

static bool has_namesake(const Sessions *sessions, const Session *session) {
    const Session *other = NULL;
    for (int i = 0; (other = sessions_at(sessions, i)); i++) {
        if (other != session && strcmp(other->agent, session->agent) == 0 &&
            strcmp(other->project, session->project) == 0) {
            return true;
        }
    }
    return false;
}

static void fill_session(SessionRow *row, const World *world, const Session *session) {
    static const char *const RESULTS[] = {"Idle", "Finished, and the checks passed", "Failed",
                                          "Finished; the changes were not checked", "Finished"};
    row->key = session_key(session);
    row->tone = tone_of(session);
    row->is_unseen = session->is_unseen;
    row->helpers = session->helpers;
    row->plan_done = session->plan_done;
    row->plan_total = session->plan_total;
    g_autofree char *title = g_strdup_printf("%s%s%s", agent_title(session->agent),
                                             session->project[0] ? " in " : "", session->project);
    const char *detail = row->tone == TONE_ATTENTION
                             ? (session->question[0] ? session->question : "Needs you")
                         : row->tone == TONE_WORKING || session->step[0] ? content_step_of(session)
                                                                         : RESULTS[session->result];
    text_fit(row->title, sizeof row->title, title);
    g_strlcpy(row->detail, detail, sizeof row->detail);
    if (has_namesake(&world->sessions, session)) {
        g_snprintf(row->tag, sizeof row->tag, "#%04x", id_hash(session->id) & 0xffff);
    }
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

static char *hotkey_hint(const AskRow *ask, Hotkeys hotkeys) {
    static const char *const HELD[] = {"", "Super+Alt", "Ctrl+Alt", "Ctrl+Super"};
    if (ask->option_count == 0) {
        return g_strdup_printf("%s+Y allows · %s+N denies", HELD[hotkeys], HELD[hotkeys]);
    }
    return g_strdup_printf("%s with 1–%d picks%s", HELD[hotkeys], ask->option_count,
                           ask->picks_many ? ", with Y sends" : "");
}

static char *footer_of(const Card *card, const ModuleHost *host, int asks, int sessions) {
    const World *world = host->world;
    if (card->footer_is_notice) {
        return g_strdup(world->speech.text);
    }
    if (asks > card->ask_count) {
        return g_strdup_printf("More requests after these: %d", asks - card->ask_count);
    }
    if (sessions > card->session_count && card->session_count > 0) {
        return g_strdup_printf("Sessions %d–%d of %d · scroll for more", card->first_session + 1,
                               card->first_session + card->session_count, sessions);
    }
    if (asks > 0 && host->settings->island.hotkeys != HOTKEYS_OFF) {
        return hotkey_hint(card->asks, (Hotkeys)host->settings->island.hotkeys);
    }
    return g_strdup_printf("%sLevel %d · %d XP", sessions ? "" : "No sessions · ",
                           growth_level(world->growth.xp), world->growth.xp);
}

void content_fill_card(Card *card, ModuleHost *host, const Browsing *browsing, float room) {
    const World *world = host->world;
    int sessions = world->sessions.count + world->sessions.departed_count;
    int asks = 0;
    for (const Ask *ask = NULL; (ask = host->ask_at(host, asks)); asks++) {
        if (card->ask_count == asks && asks < CARD_MAX_ASKS) {
            fill_ask(&card->asks[card->ask_count++], ask, browsing);
            card->ask_count -= asks > 0 && card_lay_out(card).height > room;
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
