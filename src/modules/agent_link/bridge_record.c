#include "modules/agent_link/bridge_record.h"

#include "agents/adapter.h"
#include "ipc/text.h"

#define PID_PREFIX "dsh-"

static int pid_in(const char *file) {
    gint64 pid = g_str_has_prefix(file, PID_PREFIX)
                     ? g_ascii_strtoll(file + sizeof PID_PREFIX - 1, NULL, 10)
                     : 0;
    return pid > 0 && pid <= G_MAXINT ? (int)pid : 0;
}

bool bridge_record_read(const char *file, const char *line, size_t length, BridgeRecord *record) {
    g_autoptr(json_object) root = adapter_parse(line, length, NULL);
    *record = (BridgeRecord){bridge_cue_of(root), .pid = pid_in(file)};
    if (record->cue == CUE_NONE) {
        return false;
    }
    agent_event_set_id(record->writer, file);
    /* To the pet, that id would stand for all of a process's sessions. */
    if (!has_text(root, "sessionId", EVERY_SESSION_OF_PROCESS)) {
        agent_event_set_id(record->session, peek_text(root, "sessionId"));
    }
    /* Each session counts its turns from 1, so the number alone is no key. */
    json_object *turn = peek(root, "sourceTurn");
    if (turn && record->session[0]) {
        agent_event_set_id(record->turn, json_object_get_string(turn));
    }
    const char *call = peek_text(root, "callId");
    record->call = *call ? id_hash(call) : 0;
    text_fit(record->project, sizeof record->project, peek_text(root, "projectName"));
    if (has_text(root, "event", "tool/call")) {
        text_fit(record->tool, sizeof record->tool, peek_text(root, "tool"));
    }
    return true;
}
