#include <glib.h>

#include "modules/agent_link/bridge_state.h"

#define ON(event) "{'event':'" event "'}"
#define WITH(event, field, value) "{'event':'" event "','" field "':'" value "'}"
#define STATUS(state) WITH("AgentStatus", "state", state)
#define RUN(flag) "{'event':'cordis/request-run','payload':{'requiresApproval':" flag "}}"

static const struct {
    BridgeState state;
    const char *records[4];
} CASES[] = {
    {BRIDGE_OFFLINE, {"null", "[]", "{'event':7}", ON("approval/asked")}},
    {BRIDGE_IDLE, {ON("turn/start"), STATUS("idle")}},
    {BRIDGE_IDLE, {RUN("true"), WITH("turn/end", "reasonKind", "aborted")}},
    {BRIDGE_IDLE, {WITH("AgentStatus", "type", "session/meta")}},
    {BRIDGE_IDLE, {STATUS("idle"), WITH("user/message", "sourceKind", "plugin")}},
    {BRIDGE_THINKING, {ON("turn/start"), WITH("AgentStatus", "type", "session/meta")}},
    {BRIDGE_THINKING, {WITH("user/message", "sourceKind", "user")}},
    {BRIDGE_THINKING, {ON("user/message"), RUN("false"), RUN("'no'")}},
    {BRIDGE_THINKING, {STATUS("thinking")}},
    {BRIDGE_WORKING, {STATUS("attention"), STATUS("working")}},
    {BRIDGE_WORKING, {ON("tool/call")}},
    {BRIDGE_WORKING, {ON("tool/result")}},
    {BRIDGE_WORKING, {ON("llm/retry"), ON("assistant/message")}},
    {BRIDGE_WORKING, {ON("step/start")}},
    {BRIDGE_WORKING, {ON("turn/start"), ON("command/run")}},
    {BRIDGE_WORKING, {ON("tool-workflow/run-start")}},
    {BRIDGE_WORKING, {RUN("true"), ON("cordis/request-run-resolved")}},
    {BRIDGE_WORKING, {ON("approval/request"), ON("approval/decided")}},
    {BRIDGE_WORKING, {ON("question/requested"), ON("question/resolved")}},
    {BRIDGE_WAITING_APPROVAL, {STATUS("attention")}},
    {BRIDGE_WAITING_APPROVAL, {RUN("true"), ON("tool/result"), STATUS("working")}},
    {BRIDGE_WAITING_APPROVAL, {RUN("true"), ON("question/resolved"), ON("llm/retry")}},
    {BRIDGE_WAITING_QUESTION, {ON("question/requested"), RUN("true"), ON("approval/decided")}},
    {BRIDGE_SUCCESS, {ON("question/requested"), WITH("turn/end", "reasonKind", "completed")}},
    {BRIDGE_SUCCESS, {ON("turn/end"), ON("approval/decided"), ON("question/resolved")}},
    {BRIDGE_ERROR, {WITH("turn/end", "reasonKind", "error")}},
    {BRIDGE_ERROR, {ON("llm/retry")}},
    {BRIDGE_ERROR, {ON("llm_error")}},
    {BRIDGE_ERROR, {STATUS("error")}},
};

static BridgeMachine first(Cue cue) {
    return bridge_step((BridgeMachine){0}, cue, 0, 0);
}

static void test_records(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        BridgeMachine machine = {0};
        for (size_t j = 0; j < G_N_ELEMENTS(CASES[i].records) && CASES[i].records[j]; j++) {
            g_autofree char *text = g_strdelimit(g_strdup(CASES[i].records[j]), "'", '"');
            json_object *record = json_tokener_parse(text);
            machine = bridge_step(machine, bridge_cue_of(record), 0, 0);
            json_object_put(record);
        }
        if (machine.state != CASES[i].state) {
            g_test_fail_printf("case %zu gives state %d", i, machine.state);
        }
    }
}

static void test_only_an_approval_times_out(void) {
    BridgeMachine asked = first(CUE_APPROVAL_ASKED);
    asked = bridge_step(asked, CUE_WORK, 0, SECONDS(120) - 1);
    g_assert_cmpint(asked.state, ==, BRIDGE_WAITING_APPROVAL);
    g_assert_cmpint(bridge_step(asked, CUE_NONE, 0, SECONDS(120)).state, ==, BRIDGE_WORKING);
    g_assert_cmpint(bridge_step(first(CUE_QUESTION_ASKED), CUE_NONE, 0, SECONDS(9999)).state, ==,
                    BRIDGE_WAITING_QUESTION);
}

static void test_a_retry_keeps_the_turn_open(void) {
    g_assert_true(bridge_is_busy(first(CUE_RETRY)));
    g_assert_false(bridge_is_busy(bridge_step(first(CUE_RETRY), CUE_FAILED, 0, 0)));
}

static void test_any_state_goes_offline(void) {
    for (Cue cue = 0; cue < CUE_COUNT; cue++) {
        g_assert_cmpint(bridge_step(first(cue), CUE_GONE, 0, 0).state, ==, BRIDGE_OFFLINE);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bridge/records", test_records);
    g_test_add_func("/bridge/only-an-approval-times-out", test_only_an_approval_times_out);
    g_test_add_func("/bridge/a-retry-keeps-the-turn-open", test_a_retry_keeps_the_turn_open);
    g_test_add_func("/bridge/any-state-goes-offline", test_any_state_goes_offline);
    return g_test_run();
}
