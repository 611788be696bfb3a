#include "modules/dynamic_island/content.h"

#include <glib/gi18n.h>

#include "core/words.h"
#include "ipc/text.h"

/* Setting the line anew each second would cost more than the budget for work leaves. */
#define TICK SECONDS(5)

void content_format_time(char text[TIME_BYTES], Time span) {
    int seconds = (int)((span - span % TICK) / SECONDS(1));
    if (seconds > 0) {
        text[0] = '\0';
        words_append(text, TIME_BYTES, seconds < 60 ? _("%d s") : _("%d min"),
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

const char *content_step_of(const Session *session) {
    static const char *const DOINGS[DOING_COUNT] = {N_("thinking"),  N_("reading"), N_("searching"),
                                                    N_("editing"),   N_("running"), N_("planning"),
                                                    N_("compacting")};
    return session->step[0] ? session->step : _(DOINGS[session->doing]);
}

static void fill_recap(Capsule *capsule, const World *world, bool card_is_open) {
    int counts[2] = {0};
    const Session *session = NULL;
    for (int i = 0; !card_is_open && (session = sessions_at(&world->sessions, i)); i++) {
        counts[session->result == RESULT_FAILED] += session->is_unseen;
    }
    if (counts[0] + counts[1] == 0) {
        g_strlcpy(capsule->line, world->status.line, sizeof capsule->line);
        return;
    }
    capsule->tone = counts[1] ? TONE_DANGER : TONE_OK;
    g_autofree char *line =
        counts[0] && counts[1]
            ? g_strdup_printf(_("Since you looked: %d finished, %d failed"), counts[0], counts[1])
        : counts[0] ? g_strdup_printf(_("Since you looked: %d finished"), counts[0])
                    : g_strdup_printf(_("Since you looked: %d failed"), counts[1]);
    text_fit(capsule->line, sizeof capsule->line, line);
}

void content_fill_capsule(Capsule *capsule, const World *world, bool card_is_open) {
    Time now = world->senses.now;
    int others = 0;
    const Session *session = sessions_most_urgent(&world->sessions, now, &others);
    capsule->tone = world->status.tone;
    if (session && session->state == SESSION_NEEDS_YOU) {
        capsule->others_waiting = others;
        g_autofree char *call = g_strdup_printf(_("%s needs you"), name_of(session));
        g_snprintf(capsule->line, sizeof capsule->line, "%s%s%s", call,
                   session->question[0] ? " · " : "", session->question);
    } else if (now < world->speech.ends) {
        capsule->tone = world->speech.tone;
        text_fit(capsule->line, sizeof capsule->line, world->speech.text);
    } else if (session && session->state == SESSION_WORKING) {
        g_snprintf(capsule->line, sizeof capsule->line, "%s · %s", name_of(session),
                   content_step_of(session));
        content_format_time(capsule->time, now - session->turn_began);
    } else if (session) {
        g_strlcpy(capsule->line, world->status.line, sizeof capsule->line);
    } else {
        fill_recap(capsule, world, card_is_open);
    }
}
