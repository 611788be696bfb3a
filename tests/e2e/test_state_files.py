"""What agent_link reads in the agents' transcripts."""
import json

import pytest

from harness import ROOT, payloads, until

# From Gemini CLI 0.72.0: Esc while it thinks, then a turn whose command is refused.
ROWS = (ROOT / "tests/fixtures/transcripts/gemini/cancelled.jsonl").read_text().splitlines(True)
ESCAPE, REFUSAL = (index for index, row in enumerate(ROWS) if "Request cancelled." in row)
FIRST_TURN, SECOND_TURN = (json.loads(row)["timestamp"] for row in ROWS if "Fix it" in row)
COMMAND = {"tool_name": "run_shell_command", "tool_input": {"command": "mktemp"}}


def states(perch):
    return {session["id"]: session["state"] for session in perch.status()["sessions"]}


class Gemini:
    def __init__(self, perch, session, rows):
        self.perch, self.session = perch, session
        self.transcript = perch.home / f"{session}.jsonl"
        self.write(rows)

    def write(self, rows):
        self.transcript.write_text("".join(rows))

    def send(self, name, timestamp, **fields):
        self.perch.hook(json.dumps({
            "hook_event_name": name, "session_id": self.session, "timestamp": timestamp,
            "transcript_path": str(self.transcript), **fields}), "gemini")

    def becomes_idle(self):
        until(lambda: states(self.perch)[self.session] == "idle", "the cancellation")


@pytest.fixture
def linked(perch):
    perch.run("module", "enable", "agent_link")
    return perch.start("--backend", "headless")


def test_a_refusal_in_geminis_terminal_is_noticed(linked):
    gemini = Gemini(linked, "s", ROWS[:REFUSAL - 1])
    gemini.send("BeforeAgent", SECOND_TURN)
    gemini.send("BeforeTool", SECOND_TURN, **COMMAND)
    gemini.send("Notification", SECOND_TURN, notification_type="ToolPermission",
                details={"type": "exec", "command": "mktemp"})
    assert states(linked) == {"s": "needs_you"}
    gemini.write(ROWS)
    gemini.becomes_idle()
    assert linked.status()["growth"]["xp"] == 0


def test_only_this_turns_cancellation_ends_geminis_work(linked):
    quote = json.dumps({"type": "gemini", "timestamp": "2099", "toolCalls": [
        {"args": {"type": "info", "content": "Request cancelled."}}]})
    busy = {"silent": ROWS[:REFUSAL - 1], "unwritten": ROWS[:ESCAPE + 1], "empty": [],
            "quoted": [quote], "cut": [ROWS[REFUSAL][:-2]]}
    for session, rows in busy.items():
        Gemini(linked, session, rows).send("BeforeTool", SECOND_TURN, **COMMAND)
    # Files are read in order, so this one's verdict comes after the others'.
    escaped = Gemini(linked, "escaped", ROWS[:ESCAPE + 1])
    escaped.send("BeforeAgent", FIRST_TURN)
    escaped.becomes_idle()
    assert states(linked) == {**dict.fromkeys(busy, "working"), "escaped": "idle"}


def test_an_api_error_is_told_though_codex_has_ended(linked):
    transcript = linked.home / "rollout.jsonl"
    transcript.write_text((ROOT / "tests/fixtures/codex-rollout/api_error.jsonl").read_text())
    prompt = {**json.loads(payloads("codex/api_error")[1]), "transcript_path": str(transcript)}
    linked.hook(json.dumps(prompt), "codex")
    linked.hook(json.dumps({**prompt, "hook_event_name": "SessionEnd"}), "codex")
    until(lambda: list(states(linked).values()) == ["error"], "the error")
