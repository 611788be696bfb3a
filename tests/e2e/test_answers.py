"""Questions, hotkeys, held dialogs, and answers that go back through a plugin."""
import json
import subprocess

import pytest

from display import click_until
from harness import DEADLINE, claude_payloads, frozen, payloads, until
from island import ask, click, decision_of, island, payload

pytestmark = pytest.mark.usefixtures("with_modules")


def question(text, *labels, **fields):
    return {"question": text, "options": [{"label": label} for label in labels], **fields}


def first_request(staged, line):
    until(lambda: [it["first_line"] for it in island(staged)["requests"]] == [line], line)
    staged.advance(1)
    return island(staged)["requests"][0]


def test_questions_are_put_one_by_one(staged):
    questions = [question("Which?", "Make", "Meson"),
                 question("Where?", "a", "b", "c", multiSelect=True)]
    hook = ask(staged, text=payload("", tool_name="AskUserQuestion",
                                    tool_input={"questions": questions}))
    assert island(staged)["line"] == "shop needs you · Which?"
    click(staged, first_request(staged, "Which? ")["options"][1]["box"])
    second = first_request(staged, "Where? ")
    click(staged, second["send"]["box"])
    for index in 0, 1, 2, 1:
        click(staged, second["options"][index]["box"])
    assert island(staged)["tone"] == "attention"
    click(staged, second["send"]["box"])
    assert decision_of(hook) == {"behavior": "allow", "updatedInput": {
        "questions": questions, "answers": {"Which?": "Meson", "Where?": "a, c"}}}
    assert island(staged)["tone"] == "working"


def test_a_question_answered_in_the_terminal_leaves_the_card(staged):
    lines = claude_payloads("question")
    index = next(i for i, line in enumerate(lines) if '"PermissionRequest"' in line)
    hook = ask(staged, text=lines[index])
    staged.hook(next(line for line in lines[index:] if '"PostToolUse"' in line))
    assert decision_of(hook) is None


@pytest.mark.parametrize("agent, fields", [("codex", {}), ("claude", {"agent_id": "helper"})])
def test_a_hidden_dialog_is_held_only_by_choice(staged, agent, fields):
    staged.run("config", "set", "agent_link.hold_dialogs", "true")
    hook = ask(staged, text=payload("ls", **fields), agent=agent)
    request = first_request(staged, "ls")
    assert ("always" in request) == (agent == "claude")
    click(staged, request["allow"]["box"])
    assert decision_of(hook) == {"behavior": "allow"} and island(staged)["tone"] == "working"


def test_a_hotkey_answers_the_first_request_and_is_free_otherwise(perch, plain_display):
    def press_until(key, hook):
        until(lambda: plain_display.xdotool("key", f"super+alt+{key}") or
              len(island(perch)["requests"]) < waiting, "the answer")
        return decision_of(hook)["behavior"]

    typed = perch.home / "typed"
    plain_display.xterm(50, 600, command=f"cat >{typed}")
    perch.start()
    first, second = ask(perch, "one"), ask(perch, "two", "b")
    waiting = 2
    assert press_until("n", first) == "deny" and second.poll() is None
    waiting = 1
    assert press_until("y", second) == "allow"
    size = typed.stat().st_size
    until(lambda: plain_display.xdotool("key", "super+alt+1", "Return") or
          typed.read_bytes()[size:].strip(), "the key to reach the terminal")


DSH = """
import { readFileSync } from "node:fs";
const listeners = {};
(await import(process.argv[2])).apply({ on: (name, listener) => (listeners[name] = listener) });
for (const event of JSON.parse(readFileSync(0))) {
  if (event.type === "approval/request") {
    console.log(await listeners[event.type](event, async () => process.argv[3]));
  } else if (event.sessionId) {
    listeners["session/event"]({ id: event.sessionId, header: { cwd: "/x/shop" } }, event);
  }
}
"""


def run_dsh_plugin(perch, events, others_say="unavailable"):
    """The installed plugin, fed captured events by a stand-in for DSH."""
    perch.run("connect", "dsh", "--yes")
    (perch.home / "host.mjs").write_text(DSH)
    host = subprocess.Popen(
        ["node", perch.home / "host.mjs", perch.home / ".dsh/perch.mjs", others_say],
        env=perch.env, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    perch.hooks.append(host)
    with host.stdin:
        json.dump(events, host.stdin)
    return host


def dsh_events_to_first_decision():
    events = list(map(json.loads, payloads("dsh/permission")))
    return events[:[event["type"] for event in events].index("approval/decided") + 1]


@pytest.mark.parametrize("button, outcome", [("allow", "allowed-once"), ("deny", "rejected")])
def test_dsh_gets_the_answer(perch, plain_display, button, outcome):
    host = run_dsh_plugin(perch.start(), dsh_events_to_first_decision())
    [request] = until(lambda: island(perch)["requests"], "the request")
    assert request["first_line"].startswith("touch") and "always" not in request
    click_until(perch, plain_display, request["first_line"], button)
    assert host.wait(DEADLINE) == 0 and host.stdout.read() == f"{outcome}\n"


@pytest.mark.parametrize("runs, others_say", [(True, "rejected"), (False, "unavailable")])
def test_without_a_click_dsh_gets_what_it_would_have(perch, runs, others_say):
    if runs:
        perch.start("--backend", "headless")
    host = run_dsh_plugin(perch, dsh_events_to_first_decision(), others_say)
    assert host.wait(DEADLINE) == 0 and host.stdout.read() == f"{others_say}\n"


def test_a_merge_in_dsh_is_applied_work(staged):
    call = {"callId": "c", "name": "bash", "arguments": '{"command": "git merge worktree-x"}'}
    result = {"message": {"source": {"callId": "c"}, "content": [{"content": [{"text": "ok"}]}]}}
    host = run_dsh_plugin(staged, [{"type": "tool/call", "sessionId": "s", "data": call},
                                   {"type": "tool/result", "sessionId": "s", "data": result}])
    assert host.wait(DEADLINE) == 0 and staged.status()["growth"]["xp"] == 25


def questions_from(session, *questions):
    return payload("", session, tool_name="AskUserQuestion", tool_input={"questions": questions})


def first_lines(perch):
    return [request["first_line"] for request in island(perch)["requests"]]


def test_a_follow_up_question_keeps_its_place(staged):
    asker = ask(staged, text=questions_from("q", question("One?", "a"), question("Two?", "b")))
    ask(staged, "rm -r data", "b")
    staged.advance(1)
    before = island(staged)["requests"]
    with frozen(asker):
        click(staged, before[0]["options"][0]["box"])
        assert island(staged)["requests"][-1]["allow"] == before[1]["allow"]
    until(lambda: first_lines(staged) == ["Two? ", "rm -r data"], "the second question")
    assert "Two?" in staged.status()["status"]["line"] and "Two?" in island(staged)["line"]

    staged.advance(1)
    asker = ask(staged, text=questions_from("r", question("Three?", "a"), question("Four?", "b")))
    staged.advance(1)
    with frozen(asker):
        click(staged, island(staged)["requests"][2]["options"][0]["box"])
        until(lambda: len(first_lines(staged)) == 2, "the place to be given up")


def test_send_has_a_key_of_its_own(perch, plain_display):
    def tick():
        plain_display.xdotool("key", "super+alt+1")
        return island(perch)["requests"][0]["options"][0]["label"] == "✓ 1. a"

    perch.start()
    hook = ask(perch, text=questions_from("q", question("Which?", "a", "b", multiSelect=True)))
    until(tick, "the tick")
    plain_display.xdotool("key", "super+alt+y", "super+alt+2", "super+alt+Return")
    assert decision_of(hook)["updatedInput"]["answers"] == {"Which?": "a, b"}


def test_a_request_that_takes_anothers_place_is_guarded_for_longer(staged):
    withdrawn, other = ask(staged, "ls"), ask(staged, "rm -r data", "b")
    staged.advance(1)
    withdrawn.terminate()
    until(lambda: first_lines(staged) == ["rm -r data"], "the withdrawal")
    staged.advance(0.7)
    click(staged, island(staged)["requests"][0]["allow"]["box"])
    click(staged, first_request(staged, "rm -r data")["deny"]["box"])
    assert decision_of(other)["behavior"] == "deny"


def test_requests_and_options_can_be_told_apart(staged):
    labels = "Use PostgreSQL with read replicas", "Use PostgreSQL with sharding"
    ask(staged, text=questions_from("a", question("Which?", *labels)))
    ask(staged, text=questions_from("b", question("Sure?", "Yes", "No")))
    long, short = island(staged)["requests"]
    assert [option["label"] for option in short["options"]] == ["1. Yes", "2. No"]
    assert [len({option["box"][0] for option in it["options"]}) for it in (long, short)] == [1, 2]
    assert [it["title"].split()[-1] for it in (long, short)] == [
        row["title"].split()[-1] for row in island(staged)["rows"]]
    assert "Super+Alt" in long["hotkeys"] and not short["hotkeys"]


@pytest.mark.parametrize("is_prose, text, shown", [
    (True, "→ € ≥ שלום سلام ที่นี่ Việt", None),
    (True, "a\u202e\u200f\x1b", "a\\u202e\\u200f\\u001b"),
    (False, "echo → € ≥ ✓ Việt", None),
    (False, "ש\u0336\u2800\u3164\u2066", "\\u05e9\\u0336\\u2800\\u3164\\u2066"),
], ids=["prose", "prose-hidden", "command", "command-hidden"])
def test_only_what_could_mislead_is_escaped(staged, is_prose, text, shown):
    ask(staged, text=questions_from("a", question(text, "x")) if is_prose else payload(text))
    assert first_lines(staged)[0].strip() == (shown or text)


def dsh_call(session, command):
    return {"type": "tool/call", "sessionId": session, "data": {
        "callId": "c", "name": "bash", "arguments": json.dumps({"command": command})}}


def dsh_asked(session):
    return {"type": "approval/asked", "sessionId": session,
            "data": {"id": "1", "callId": "c", "toolName": "bash"}}


DSH_REQUEST = {"type": "approval/request", "callId": "c"}


def test_dsh_sessions_may_use_the_same_call_id(staged):
    host = run_dsh_plugin(staged, [dsh_call("a", "rm -r data"), dsh_call("b", "ls"), dsh_asked("a"),
                                   DSH_REQUEST, DSH_REQUEST])
    click(staged, first_request(staged, "rm -r data↵")["allow"]["box"])
    assert host.wait(DEADLINE) == 0 and host.stdout.read() == "allowed-once\nunavailable\n"


def test_a_dsh_request_that_could_be_either_sessions_is_left_to_dsh(staged):
    host = run_dsh_plugin(staged, [dsh_call("a", "rm -r data"), dsh_call("b", "ls"), dsh_asked("a"),
                                   dsh_asked("b"), DSH_REQUEST])
    assert host.wait(DEADLINE) == 0 and host.stdout.read() == "unavailable\n"
