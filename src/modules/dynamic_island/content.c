#include "modules/dynamic_island/content.h"

#include <string.h>

#include "ipc/text.h"

#define MINUTE SECONDS(60)
/* Setting the line anew each second would cost more than the budget for work leaves. */
#define TICK SECONDS(5)

static void format_time(char text[16], Time span) {
    int seconds = (int)((span - span % TICK) / SECONDS(1));
    if (seconds > 0) {
        g_snprintf(text, 16, seconds < 60 ? "%d s" : "%d min",
                   seconds < 60 ? seconds : seconds / 60);
    }
}

Time content_next_tick(const World *world) {
    Time next = TIME_NEVER;
    for (int i = 0; i < world->sessions.count; i++) {
        const Session *session = &world->sessions.list[i];
        Time span = world->senses.now - session->turn_began;
        if (session_is_busy(session)) {
            next = time_min(next, session->turn_began +
                                      time_next_multiple(span, span < MINUTE ? TICK : MINUTE));
        }
    }
    /* On the grid of the mood loop, whose wake-ups it then shares. */
    return next == TIME_NEVER ? next : time_next_multiple(next - 1, TIME_LOOP_FRAME);
}

static const char *name_of(const Session *session) {
    return session->project[0] ? session->project : agent_title(session->agent);
}

static const char *step_of(const Session *session) {
    static const char *const DOINGS[DOING_COUNT] = DOING_NAMES;
    return session->step[0] ? session->step : DOINGS[session->doing];
}

static void fill_recap(Capsule *capsule, const World *world, Time seen_at) {
    int counts[2] = {0};
    for (int i = 0; i < world->sessions.count; i++) {
        const Session *session = &world->sessions.list[i];
        bool has_result = session->result != RESULT_NONE && !session_is_busy(session);
        counts[session->result == RESULT_FAILED] += has_result && session->result_at > seen_at;
    }
    if (counts[0] + counts[1] == 0) {
        g_strlcpy(capsule->line, world->status.line, sizeof capsule->line);
        return;
    }
    g_autofree char *finished = g_strdup_printf(counts[0] ? " %d finished" : "%.0d", counts[0]);
    g_autofree char *failed = g_strdup_printf(counts[1] ? " %d failed" : "%.0d", counts[1]);
    capsule->tone = counts[1] ? TONE_DANGER : TONE_OK;
    g_snprintf(capsule->line, sizeof capsule->line, "Since you looked:%s%s%s", finished,
               counts[0] && counts[1] ? "," : "", failed);
}

void content_fill_capsule(Capsule *capsule, const World *world, Time seen_at) {
    Time now = world->senses.now;
    int others = 0;
    const Session *session = sessions_most_urgent(&world->sessions, now, &others);
    capsule->tone = world->status.tone;
    if (session && session->state == SESSION_NEEDS_YOU) {
        capsule->others_waiting = others;
        g_snprintf(capsule->line, sizeof capsule->line, "%s needs you%s%s", name_of(session),
                   session->question[0] ? " · " : "", session->question);
    } else if (now < world->speech.ends) {
        capsule->tone = world->speech.tone;
        text_fit(capsule->line, sizeof capsule->line, world->speech.text);
    } else if (session && session->state == SESSION_WORKING) {
        g_snprintf(capsule->line, sizeof capsule->line, "%s · %s", name_of(session),
                   step_of(session));
        format_time(capsule->time, now - session->turn_began);
    } else if (session) {
        g_strlcpy(capsule->line, world->status.line, sizeof capsule->line);
    } else {
        fill_recap(capsule, world, seen_at);
    }
}

/* Latin, Greek, Cyrillic and the East Asian scripts keep to their columns and run left to right. */
static bool is_plain(gunichar c) {
    return c == ' ' || ((c < 0x530 || g_unichar_iswide(c)) && g_unichar_isprint(c) &&
                        !g_unichar_iszerowidth(c) && !g_unichar_isspace(c));
}

/* Wraps by columns, so that nothing is dropped and only the lines in view need setting. Whatever
 * would not show, or could pass for something else, is written as an escape. */
static void wrap_detail(AskRow *row, const char *detail) {
    int line = 0;
    int columns = 0;
    for (const char *at = detail; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        char shown[16] = "↵";
        int width = c < 0x80 ? 1 : 2;
        if (c != '\n' && !is_plain(c)) {
            width = g_snprintf(shown, sizeof shown, "\\u%04x", c);
        } else if (c != '\n') {
            shown[g_unichar_to_utf8(c, shown)] = '\0';
        }
        if (columns + width > DETAIL_COLUMNS) {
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

static void fill_ask(AskRow *row, const Ask *ask, Scroll scroll) {
    g_autofree char *title = g_strdup_printf("%s%s%s · %s", agent_title(ask->agent),
                                             *ask->project ? " in " : "", ask->project, ask->tool);
    row->id = ask->id;
    row->offers_always = ask->offers_always;
    row->first_line = scroll.ask_id == ask->id ? scroll.line : 0;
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

static void fill_session(SessionRow *row, const Session *session, Time now) {
    static const char *const RESULTS[] = {"Idle", "Finished, and the checks passed", "Failed",
                                          "Finished; the changes were not checked", "Finished"};
    row->tone = tone_of(session);
    row->helpers = session->helpers;
    row->plan_done = session->plan_done;
    row->plan_total = session->plan_total;
    /* Part of the id tells two sessions in one folder apart. */
    g_autofree char *title = g_strdup_printf("%s%s%s · %04x", agent_title(session->agent),
                                             session->project[0] ? " in " : "", session->project,
                                             id_hash(session->id) & 0xffff);
    const char *detail = row->tone == TONE_ATTENTION
                             ? (session->question[0] ? session->question : "Needs you")
                         : row->tone == TONE_WORKING || session->step[0] ? step_of(session)
                                                                         : RESULTS[session->result];
    text_fit(row->title, sizeof row->title, title);
    g_strlcpy(row->detail, detail, sizeof row->detail);
    if (session_is_busy(session)) {
        format_time(row->time, now - session->turn_began);
    }
}

void content_fill_card(Card *card, ModuleHost *host, Scroll scroll, float room) {
    static const Tone ORDER[] = {TONE_ATTENTION, TONE_WORKING, TONE_DANGER, TONE_OK, TONE_QUIET};
    const World *world = host->world;
    int asks = 0;
    for (const Ask *ask = NULL; (ask = host->ask_at(host, asks)); asks++) {
        if (card->ask_count == asks && asks < CARD_MAX_ASKS) {
            fill_ask(&card->asks[card->ask_count++], ask, scroll);
            card->ask_count -= asks > 0 && card_lay_out(card).height > room;
        }
    }
    for (int rank = 0; rank < LENGTH_OF(ORDER); rank++) {
        for (int i = 0; i < world->sessions.count && card->session_count < CARD_MAX_SESSIONS; i++) {
            if (tone_of(&world->sessions.list[i]) == ORDER[rank]) {
                fill_session(&card->sessions[card->session_count++], &world->sessions.list[i],
                             world->senses.now);
            }
        }
    }
    while (card->session_count > 0 && card_lay_out(card).height > room) {
        card->session_count--;
    }
    int level = growth_level(world->growth.xp);
    if (asks > card->ask_count) {
        g_snprintf(card->footer, sizeof card->footer, "More requests after these: %d",
                   asks - card->ask_count);
    } else if (world->sessions.count > card->session_count) {
        g_snprintf(card->footer, sizeof card->footer, "%d more in perch status",
                   world->sessions.count - card->session_count);
    } else {
        g_snprintf(card->footer, sizeof card->footer, "%sLevel %d · %d XP",
                   world->sessions.count ? "" : "No sessions · ", level, world->growth.xp);
    }
}
