"""The module layer, and what agent_link notices."""
import json
import os
import subprocess
from pathlib import Path

import pytest

from display import count_pixels
from harness import PERCH, ROOT, claude_payloads, end, payloads, until


def states(perch):
    return [session["state"] for session in perch.status()["sessions"]]


def is_loaded(perch):
    return "agent_link" in Path(f"/proc/{perch.process.pid}/maps").read_text()


@pytest.fixture
def linked(perch):
    perch.run("module", "enable", "agent_link")
    return perch.start("--backend", "headless")


@pytest.fixture
def agent(perch):
    """A process that stands for Claude Code."""
    process = subprocess.Popen(["sleep", "1000"])
    perch.env["CLAUDE_PID"] = str(process.pid)
    yield process
    end(process)


def test_enabling_restarts_in_place_and_keeps_unknown_ids(perch):
    perch.config.mkdir(parents=True)
    config = perch.config / "config.json"
    config.write_text('{"feature_activation": {"version": 1, "enabled": ["later"]}}')
    perch.start("--backend", "headless").run("place", 300, 1080)
    perch.run("event", "working")
    assert perch.status()["modules"] == [] and not is_loaded(perch)
    perch.run("module", "enable", "agent_link")
    assert perch.status()["modules"] == ["agent_link"] and is_loaded(perch)
    assert perch.pet().items() >= {"x": 300, "mood": "thinking"}.items()
    assert json.loads(config.read_text())["feature_activation"]["enabled"] == [
        "later", "agent_link"]
    assert "Not in this Perch" in perch.run("module", "list").stdout
    perch.run("module", "disable", "agent_link")
    assert not is_loaded(perch)
    assert "no module" in perch.run("module", "enable", "nothing", status=1).stderr


def test_the_set_is_frozen_at_start(perch):
    perch.start("--backend", "headless")
    (perch.config / "config.json").write_text('{"feature_activation": {"enabled": ["agent_link"]}}')
    perch.ask("reload")
    assert perch.status()["modules"] == []


def test_a_killed_agent_is_dropped_but_not_a_remote_one(linked, agent):
    linked.ask("event", kind="working", session="remote", pid=agent.pid, origin="another host")
    linked.hook(claude_payloads("tools")[1])
    linked.run("restart")
    assert states(linked) == ["working", "working"]
    agent.kill()
    until(lambda: [s["id"] for s in linked.status()["sessions"]] == ["remote"], "the drop")


def test_a_helper_that_was_first_taken_for_a_session_goes_too(linked, agent):
    for kind, session in ("status", "child"), ("status", "parent"), ("created", "child"):
        properties = {"sessionID": session, "info": {"parentID": "parent"}}
        linked.hook(json.dumps({"type": f"session.{kind}", "properties": properties,
                                "pid": agent.pid}), "opencode")
    assert [session["id"] for session in linked.status()["sessions"]] == ["parent"]
    agent.kill()
    until(lambda: states(linked) == [], "the drop")


def test_the_second_socket_takes_only_events(linked, agent):
    end(agent)
    linked.env["PERCH_SOCKET"] = f"{linked.socket}.events"
    for line in claude_payloads("permission_silent_user_denies")[:-1]:
        linked.hook(line)
    for command in "status", "quit", "watch":
        assert "only events" in linked.run(command, status=1).stderr
    [session] = linked.status()["sessions"]
    assert (session["state"], session["project"]) == ("needs_you", f"project@{os.uname()[1]}")


def test_an_agent_is_found_among_the_hooks_ancestors(linked):
    script = linked.home / "gemini"
    script.write_text(f'#!/bin/sh\nsh -c \'"$0" hook gemini; true\' {PERCH} <"$1"\nread -r _\n')
    script.chmod(0o755)
    (linked.home / "payload").write_text(payloads("gemini/tools")[1])
    with subprocess.Popen([script, linked.home / "payload"], env=linked.env, stdin=subprocess.PIPE):
        until(lambda: states(linked) == ["working"], "the session")
    until(lambda: states(linked) == [], "the drop")


@pytest.mark.parametrize("status, state", [("idle", "idle"), ("busy", "working")],
                         ids=["refused", "allowed"])
def test_an_answer_in_claudes_terminal_is_noticed(linked, agent, status, state):
    lines = claude_payloads("permission_silent_user_denies")[:-1]
    file = linked.home / f".claude/sessions/{agent.pid}.json"
    file.parent.mkdir(parents=True)
    session = {"sessionId": json.loads(lines[0])["session_id"]}
    file.write_text(json.dumps({**session, "status": "waiting"}))
    for line in lines:
        linked.hook(line)
    assert states(linked) == ["needs_you"]
    file.write_text(json.dumps({**session, "status": status}))
    until(lambda: states(linked) == [state], state)
    assert linked.status()["growth"]["xp"] == 0


def test_an_api_error_in_codex_is_noticed(linked):
    transcript = linked.home / "rollout.jsonl"
    transcript.write_text("")
    for line in payloads("codex/api_error"):
        linked.hook(json.dumps({**json.loads(line), "transcript_path": str(transcript)}), "codex")
    transcript.write_text((ROOT / "tests/fixtures/codex-rollout/api_error.jsonl").read_text())
    until(lambda: states(linked) == ["error"], "the error")


def test_a_request_gets_through_fullscreen_as_a_notification(perch, plain_display):
    display = plain_display
    (perch.home / "dunstrc").write_text('[urgency_critical]\nbackground = "#c00000"\n')
    display.start_bus(perch)
    display.start_service("org.freedesktop.Notifications", "dunst", "-config",
                          perch.home / "dunstrc")

    def is_notified():
        return count_pixels(display.picture(), lambda pixel: pixel == (0xc0, 0, 0)) > 1000

    display.run("wmctrl", "-ir", display.xterm(0, 0).id, "-b", "add,fullscreen")
    perch.run("module", "enable", "agent_link")
    perch.start().until(visible=False)
    perch.run("event", "needs-you", "--text", "<b>may it?")
    until(is_notified, "the notification")
    perch.run("event", "working")
    until(lambda: not is_notified(), "the notification to go")


def test_a_switch_that_leaves_a_module_blocked_says_so(perch):
    warning = "perch: vision does nothing until `perch module enable chat`\n"
    assert perch.run("module", "enable", "vision").stderr == warning
    assert perch.run("module", "enable", "todo").stderr == ""
    assert perch.run("module", "enable", "chat").stderr == ""
    assert perch.run("module", "disable", "chat").stderr == warning
