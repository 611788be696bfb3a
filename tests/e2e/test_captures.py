"""Every captured session, through the real hook."""
import json

import pytest

from harness import ROOT, payloads

FIXTURES = ROOT / "tests/fixtures"
EXPECTED = {name: (int(xp), states) for name, xp, *states in (
    line.split() for line in (FIXTURES / "expected.txt").read_text().splitlines()[2:])}
CAPTURES = sorted(f"{path.parent.name}/{path.stem}" for path in FIXTURES.glob("*/*.jsonl")
                  if path.parent.name != "codex-rollout")


def state_of(session):
    return session["result"] if session["state"] == "finished" else session["state"]


def replay(perch, capture, describe=state_of):
    agent, name = capture.split("/")
    seen = []
    for line in payloads(capture):
        transcript = str(FIXTURES / "codex-rollout" / f"{name}.jsonl")
        perch.hook(json.dumps({**json.loads(line), "transcript_path": transcript}), agent)
        sessions = perch.status()["sessions"]
        now = describe(sessions[-1]) if sessions else "gone"
        seen += [now] if [now] != seen[-1:] else []
    return seen


@pytest.mark.parametrize("capture", CAPTURES)
def test_a_capture_gives_its_states_and_xp_once(staged, capture):
    xp, states = EXPECTED[capture]
    assert replay(staged, capture) == states
    assert staged.status()["growth"]["xp"] == xp
    staged.stop()
    staged.start("--backend", "headless", "--fake-clock")
    replay(staged, capture)
    assert staged.status()["growth"]["xp"] == xp


@pytest.mark.parametrize("capture", [
    "claude/plan_tasks", "claude/plan_todowrite", "codex/plan", "gemini/tools", "opencode/tools",
    "dsh/tools"])
def test_a_plan_is_followed(staged, capture):
    plans = replay(staged, capture, lambda session: session["plan"])
    assert plans[0] is None and {"done": 0, "total": 2} in plans
    assert {"done": 2, "total": 2} in plans


@pytest.mark.parametrize("capture", [
    "claude/subagent", "codex/subagent", "gemini/question_subagent", "opencode/question_subagent",
    "dsh/subagent"])
def test_a_helper_is_counted_and_is_no_session(staged, capture):
    seen = replay(staged, capture, lambda session: (session["id"], session["helpers"]))
    assert [helpers for _, helpers in seen[:3]] == [0, 1, 0]
    assert len({session for session, _ in seen[:3]}) == 1


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_a_worktree_keeps_its_projects_name(staged, agent):
    assert replay(staged, f"{agent}/worktree", lambda session: session["project"])[0] == "project"


def test_activities(staged):
    seen = replay(staged, "claude/tools", lambda session: session["activity"])
    assert seen[1:7] == ["thinking", "running", "thinking", "reading", "thinking", "editing"]


def test_codex_finishes_with_its_last_helper(staged):
    def send(name, **fields):
        staged.hook(json.dumps({"hook_event_name": name, "session_id": "s", **fields}), "codex")
        return staged.status()["sessions"][0]["state"]

    send("UserPromptSubmit", turn_id="1")
    send("SubagentStart", agent_id="a")
    send("SubagentStart", agent_id="b")
    assert send("Stop", turn_id="1") == send("SubagentStop", agent_id="a") == "working"
    assert send("SubagentStop", agent_id="b") == "finished"


def test_copilot_as_documented(staged):
    steps = [
        ("userPromptSubmitted", {}, "working"),
        ("notification", {"notification_type": "permission_prompt"}, "needs_you"),
        ("postToolUse", {"toolName": "edit", "toolArgs": '{"path": "a.c"}'}, "working"),
        ("postToolUse", {"toolName": "bash", "toolArgs": {"command": "make test"}}, "working"),
        ("errorOccurred", {"recoverable": True}, "working"),
        ("agentStop", {"timestamp": 1}, "unverified"),
    ]
    for name, fields, state in steps:
        staged.hook(json.dumps({"sessionId": "s", "cwd": "/a/b", **fields}), "copilot", name)
        assert state_of(staged.status()["sessions"][0]) == state


def test_cursor_as_documented(staged):
    check = {"tool_name": "Shell", "tool_input": {"command": "npm test"},
             "tool_output": '{"exitCode": 0}'}
    steps = [
        ("beforeSubmitPrompt", {}, "working"), ("postToolUse", {"tool_name": "Write"}, "working"),
        ("postToolUse", check, "working"), ("stop", {"status": "completed"}, "verified"),
        ("beforeSubmitPrompt", {}, "working"), ("stop", {"status": "aborted"}, "idle"),
    ]
    common = {"conversation_id": "c", "workspace_roots": ["/a/shop"], "cursor_version": "3"}
    for name, fields, state in steps:
        staged.hook(json.dumps({"hook_event_name": name, **common, **fields}), "cursor")
        assert state_of(staged.status()["sessions"][0]) == state
    staged.hook(json.dumps({"hook_event_name": "Stop", "session_id": "c", **common}), "claude")
    assert [session["project"] for session in staged.status()["sessions"]] == ["shop"]


def test_fifty_sessions_lose_none_of_ten_thousand_events(perch):
    perch.start("--backend", "headless")
    connections = [perch.connect() for _ in range(50)]
    for turn in range(100):
        for session, connection in enumerate(connections):
            for kind in "working", "finished":
                event = {"command": "event", "kind": kind, "session": str(session),
                         "turn": str(turn)}
                connection.socket.sendall(json.dumps(event).encode() + b"\n")
        assert all(c.read()["ok"] and c.read()["ok"] for c in connections)
    for connection in connections:
        connection.__exit__()
    perch.stop()
    assert json.loads((perch.home / "data/perch/pet.json").read_text())["turns"] == 5000
