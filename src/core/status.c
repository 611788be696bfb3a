#include "core/status.h"

#include <string.h>

#include "core/geometry.h"
#include "core/phrases.h"
#include "core/words.h"

typedef struct Sentence {
    const char *alone;
    const char *in_project;
} Sentence;

static const Sentence IS_IDLE = {N_("{agent} is idle"), N_("{agent} is idle in {project}")};
static const Sentence IS_WORKING = {N_("{agent} is working"),
                                    N_("{agent} is working in {project}")};
static const Sentence NEEDS_YOU = {N_("{agent} needs you"), N_("{agent} needs you in {project}")};
static const Sentence FINISHED = {N_("{agent} finished"), N_("{agent} finished in {project}")};
static const Sentence FAILED = {N_("{agent} failed"), N_("{agent} failed in {project}")};
static const Sentence APPLIED = {N_("{agent} applied its work"),
                                 N_("{agent} applied its work in {project}")};

const char *tone_name(Tone tone) {
    static const char *const NAMES[] = {"quiet", "working", "attention", "ok", "danger"};
    return NAMES[tone];
}

const char *agent_title(const char *agent) {
    static const char *const TITLES[][2] = {
        {"claude", "Claude"},   {"codex", "Codex"},   {"gemini", "Gemini"},   {"dsh", "DSH"},
        {"copilot", "Copilot"}, {"cursor", "Cursor"}, {"run", N_("Command")}, {"cli", N_("Agent")}};
    for (int i = 0; i < LENGTH_OF(TITLES); i++) {
        if (strcmp(agent, TITLES[i][0]) == 0) {
            return translate(TITLES[i][1]);
        }
    }
    return agent;
}

void agent_name_who(char who[WHO_BYTES], const char *agent, const char *project) {
    who[0] = '\0';
    if (project[0]) {
        /* TRANSLATORS: An agent and its project, such as "Claude in shop". */
        words_append(who, WHO_BYTES, translate("%s in %s"), agent_title(agent), project);
    } else {
        words_append(who, WHO_BYTES, "%s", agent_title(agent));
    }
}

static Status phrase(const Session *session, Tone tone, Sentence sentence, const char *detail) {
    Status status = {.tone = tone};
    Facts facts = {{[FACT_AGENT] = agent_title(session->agent), [FACT_PROJECT] = session->project}};
    char head[PHRASED_BYTES];
    phrase_fill(translate(session->project[0] ? sentence.in_project : sentence.alone), &facts,
                head);
    if (detail[0]) {
        words_append(status.line, sizeof status.line, translate("%s: %s"), head, detail);
    } else {
        words_append(status.line, sizeof status.line, "%s", head);
    }
    return status;
}

Status status_describe(const Session *session) {
    static const char *const RESULTS[] = {
        [RESULT_NONE] = "",
        [RESULT_VERIFIED] = N_("checks passed"),
        [RESULT_FAILED] = N_("a check failed"),
        [RESULT_UNVERIFIED] = N_("changes not checked"),
        [RESULT_DONE] = "",
    };
    if (session->state == SESSION_NEEDS_YOU) {
        return phrase(session, TONE_ATTENTION, NEEDS_YOU, session->question);
    }
    if (session->state == SESSION_WORKING) {
        return phrase(session, TONE_WORKING, IS_WORKING, session->step);
    }
    if (session->state == SESSION_ERROR) {
        return phrase(session, TONE_DANGER, FAILED, session->step);
    }
    return phrase(session, session->result == RESULT_FAILED ? TONE_DANGER : TONE_OK, FINISHED,
                  session->step[0] ? session->step : translate(RESULTS[session->result]));
}

Status status_of_idle(const Session *session) {
    return phrase(session, TONE_QUIET, IS_IDLE, "");
}

Status status_of_applied(const Session *session, const char *detail) {
    return phrase(session, TONE_OK, APPLIED, detail);
}
