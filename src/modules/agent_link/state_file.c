#include "modules/agent_link/state_file.h"

#include <string.h>

#include "agents/process.h"
#include "agents/tools.h"
#include "agents/transcript.h"

static Verdict read_claude(const Session *session) {
    g_autoptr(json_object) state =
        transcript_find_last(session->state_file, "\"status\"", session->id);
    return has_text(state, "status", "idle")   ? VERDICT_IDLE
           : has_text(state, "status", "busy") ? VERDICT_BUSY
                                               : VERDICT_NONE;
}

static Verdict read_codex(const Session *session) {
    g_autoptr(json_object) row =
        transcript_find_last(session->state_file, "\"task_complete\"", session->turn);
    json_object *end = peek(row, "payload");
    return has_text(end, "turn_id", session->turn) && peek(end, "error") ? VERDICT_API_ERROR
                                                                         : VERDICT_NONE;
}

/* Esc and a refusal leave the same row. Its time, like `turn`, is in UTC and sorts as text. */
static Verdict read_gemini(const Session *session) {
    g_autoptr(json_object) row =
        transcript_find_last(session->state_file, "\"info\"", "\"Request cancelled.\"");
    bool is_this_turns = session->turn[0] && strcmp(peek_text(row, "timestamp"), session->turn) > 0;
    if (has_text(row, "type", "info") && is_this_turns) {
        return VERDICT_CANCELLED;
    }
    float waited = time_seconds(g_get_monotonic_time() - session->last_heard);
    return state_file_needs_polling(session) && process_has_new_shell(session->pid, waited)
               ? VERDICT_BUSY
               : VERDICT_NONE;
}

/* An allow in Gemini CLI's terminal changes no file. It shows only in that the command runs. */
bool state_file_needs_polling(const Session *session) {
    return strcmp(session->agent, "gemini") == 0 && session->state == SESSION_NEEDS_YOU;
}

Verdict state_file_read(const Session *session) {
    return strcmp(session->agent, "claude") == 0   ? read_claude(session)
           : strcmp(session->agent, "gemini") == 0 ? read_gemini(session)
                                                   : read_codex(session);
}
