"""Questions and opencode's requests, answered on screen and seen to reach the real client."""
import contextlib
import json
import urllib.request

import pytest

from display import Display, click_until
from harness import until
from test_clients import claude, opencode, run, write  # noqa: F401
from test_interfaces import terminal  # noqa: F401

# The network is the suite's own, so the port is free.
SERVER = "http://127.0.0.1:4096"
QUESTIONS = {"questions": [{
    "question": "Which build system?", "header": "Build", "multiSelect": False,
    "options": [{"label": label, "description": "Use it"} for label in ("Make", "Meson")]}]}


@contextlib.contextmanager
def on_screen(perch):
    with contextlib.closing(Display(perch.home)) as it:
        perch.stop()
        perch.env["DISPLAY"] = it.name
        perch.start()
        yield it
        perch.stop()
        perch.start("--backend", "headless")


@pytest.fixture
def display(run):  # noqa: F811
    with on_screen(run.perch) as it:
        yield it


def call(path, body=None, timeout=60):
    request = urllib.request.Request(SERVER + path, body and json.dumps(body).encode(),
                                     {"Content-Type": "application/json"})
    with urllib.request.urlopen(request, timeout=timeout) as reply:
        return json.loads(reply.read() or "null")


def prompt_server(client, *steps):
    """`opencode run` refuses every request itself, so this drives its server."""
    def is_up():
        try:
            return call("/global/health", timeout=2)
        except OSError:
            return False

    config = client.perch.home / "config/opencode/opencode.json"
    write(config, {**json.loads(config.read_text()), "permission": {"bash": {"*": "ask"}}})
    client.command = [client.command[0], "serve", "--port", "4096"]
    client.start(*steps)
    until(is_up, "the server", 60)
    session = call("/session", {"title": "test"})["id"]
    call(f"/session/{session}/prompt_async", {"parts": [{"type": "text", "text": "Fix it"}]})
    until(lambda: client.perch.status()["island"]["requests"], "the request", 60)
    return session


def pick_meson(perch, display):
    def is_answered():
        for request in perch.status()["island"]["requests"]:
            left, top, _, _ = request["options"][1]["box"]
            return display.xdotool("mousemove", left + 30, top + 15, "click", 1)
        return True

    until(is_answered, "the answer")


@pytest.mark.parametrize("run", [opencode], indirect=True)
@pytest.mark.parametrize("button, runs", [("allow", 1), ("deny", 0), ("always", 2)])
def test_opencode_takes_a_decision(run, display, button, runs):  # noqa: F811
    prompt_server(run, *["mktemp -p . marker.XXXX"] * max(runs, 1))
    click_until(run.perch, display, "mktemp -p . marker.XXXX↵", button)
    until(lambda: run.perch.status()["sessions"][0]["state"] in ("idle", "finished"), "the end")
    assert len(list(run.project.glob("marker.*"))) == runs


@pytest.mark.parametrize("run", [opencode], indirect=True)
def test_opencode_takes_an_answer(run, display):  # noqa: F811
    session = prompt_server(run, ("question", QUESTIONS))
    pick_meson(run.perch, display)
    until(lambda: '"answers": [["Meson"]]' in json.dumps(call(f"/session/{session}/message")), "it")


@pytest.mark.parametrize("terminal", [claude], indirect=True)
def test_claude_takes_an_answer(terminal):  # noqa: F811
    with on_screen(terminal.perch) as display:
        terminal.prompt(("AskUserQuestion", QUESTIONS))
        until(lambda: terminal.perch.status()["island"]["requests"], "the question", 60)
        pick_meson(terminal.perch, display)
        terminal.shows("→ Meson")
        terminal.becomes(state="finished")
