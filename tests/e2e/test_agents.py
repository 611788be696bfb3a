"""Hooks, events and `perch run`."""
import json
import signal
import subprocess

import pytest

from harness import DEADLINE, PERCH, claude_payloads, frozen, until


def tool(name, event="PostToolUse", **given):
    return json.dumps({"hook_event_name": event, "session_id": "s", "tool_name": name,
                       "tool_input": given, "error": "Exit code 1"})


@pytest.mark.parametrize("commands, result", [
    (["!pytest", "mypy ."], "failed"), (["!npm test", "npm run build"], "failed"),
    (["!pytest", "rm -f /tmp/scratch"], "failed"), (["!pytest tests/typo", "pytest"], "verified"),
    (["!tsc", "!jest", "tsc && jest"], "verified"),
    (["make", "!mkdir -p out && make test"], "unverified"),
    (["make test", "git reset --hard"], "unverified"), (["make", "git stash list"], "verified"),
    (["make test", "git checkout -- ."], "unverified"), (["pytest -v"], "verified"),
    (["tsc --init", "make -v", "ctest -N", "pytest --co", "ninja -t targets all"], "unverified"),
])
def test_what_commands_after_an_edit_prove(staged, commands, result):
    """A command that starts with ! fails."""
    staged.hook(tool("Edit", file_path="main.c"))
    for command in commands:
        event = "PostToolUseFailure" if command[0] == "!" else "PostToolUse"
        staged.hook(tool("Bash", event, command=command.lstrip("!")))
    staged.hook(tool("", "Stop"))
    assert staged.status()["sessions"][0]["result"] == result


def test_a_users_own_check_counts(staged):
    staged.run("config", "set", "check_commands", "./ci.sh, bin/verify --all")
    for command, result in ("bin/verify --one", "unverified"), ("CI=1 ./ci.sh -x", "verified"):
        for line in tool("Edit"), tool("Bash", command=command), tool("", "Stop"):
            staged.hook(line)
        assert staged.status()["sessions"][0]["result"] == result


def test_the_open_question_outlasts_an_older_one_and_small_talk(staged):
    staged.hook(tool("Bash", "PermissionRequest", command="first"))
    staged.hook(tool("Bash", "PermissionRequest", command="second"))
    staged.hook(tool("Bash", command="first"))
    staged.run("say", "chatter " * 100)
    staged.advance(4.1)
    assert staged.status()["bubble"] == "Claude needs you: may it run second?"


@pytest.mark.parametrize("payload", [
    b"", b"null", b"{", b"\xff\xfe", b"[" * 100000, b'{"hook_event_name": 7, "session_id": []}',
    b'{"hook_event_name": "Stop", "session_id": "s", "background_tasks": [1, null], "cwd": 2}',
    b'{"hook_event_name": "PostToolUse", "session_id": "s", "tool_name": "TodoWrite",'
    b' "tool_input": {"todos": "x"}}',
], ids=range(8))
def test_a_hook_is_silent_whatever_it_gets(staged, payload):
    staged.hook(payload)
    assert staged.run("hook", "nobody", input=payload).stdout == b""


def test_a_hook_takes_64_mib_and_drains_more(staged):
    def payload(session, mebibytes):
        return (b'{"hook_event_name": "UserPromptSubmit", "prompt": "\xff%s", "session_id": "%s"}'
                % (b"x" * (mebibytes << 20), session))

    staged.hook(payload(b"large", 63))
    staged.hook(payload(b"too large", 65))
    assert [session["id"] for session in staged.status()["sessions"]] == ["large"]


def test_a_hook_outlives_an_absent_or_frozen_pet(perch):
    prompt = claude_payloads("tools")[1]
    perch.hook(prompt)
    perch.start("--backend", "headless")
    with frozen(perch.process):
        perch.hook(prompt)
    perch.until(mood="thinking")


@pytest.mark.parametrize("arguments, tone, mood", [
    (["working"], "working", "thinking"), (["needs-you"], "attention", "asking"),
    (["finished"], "ok", "happy"), (["finished", "--verified"], "ok", "proud"),
    (["error"], "danger", "sad"), (["idle"], "quiet", "idle"), (["ended"], "quiet", "idle"),
    (["applied"], "working", "excited"),
])
def test_events(staged, arguments, tone, mood):
    staged.run("event", "working")
    staged.run("event", *arguments)
    status = staged.status()
    assert (status["status"]["tone"], status["pets"][0]["mood"]) == (tone, mood)


def test_an_agents_text_stays_text(staged):
    staged.run("event", "needs-you", "--text", "%n <b>\x1b[2J\u202e\n" + "é" * 500)
    line = staged.status()["status"]["line"]
    assert line.startswith("Agent needs you: %n <b>\\u001b[2J\\u202e éé") and line.endswith("é…")


def test_run_passes_on_streams_and_status(staged):
    result = staged.run("run", "--", "sh", "-c", "cat; echo oops >&2; exit 3", input="in", status=3)
    assert (result.stdout, result.stderr) == ("in", "oops\n")
    assert staged.status()["status"]["line"].endswith("sh exited with status 3")
    inside = json.loads(staged.run("run", "--", PERCH, "status", "--json").stdout)
    assert inside["sessions"][-1]["state"] == "working"
    assert staged.status()["sessions"][-1]["result"] == "done"
    assert "no-such-program" in staged.run("run", "no-such-program", status=127).stderr


def test_run_passes_on_signals(staged):
    runner = subprocess.Popen([PERCH, "run", "--", "sleep", "100"], env=staged.env)
    until(lambda: staged.status()["sessions"], "the command to show")
    runner.terminate()
    assert runner.wait(DEADLINE) == -signal.SIGTERM
    assert staged.status()["sessions"] == []


def test_runs_that_end_or_are_killed_are_soon_forgotten(staged):
    script = staged.home / "script"
    script.write_text("kill -KILL $PPID\n")
    script.chmod(0o755)
    staged.run("run", "true")
    staged.run("run", script, status=-signal.SIGKILL)
    assert [session["state"] for session in staged.status()["sessions"]] == ["finished", "working"]
    staged.advance(91)
    assert staged.status()["sessions"] == []


def test_run_needs_no_pet(perch):
    result = perch.run("run", "--", "printf", "%s", "--help")
    assert (result.stdout, result.stderr) == ("--help", "")
