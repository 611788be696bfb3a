"""What the user does in the real clients' terminals, of which no hook tells."""
import json
import os
import subprocess
import tempfile
import time

import pytest

from harness import until
from model import FAIL, THINK
from test_clients import Run, claude, codex, gemini, run, write  # noqa: F401

ASKS = "mktemp -p . marker.XXXX"


class Terminal(Run):
    """A client's own interface, in a tmux server of its own."""

    def tmux(self, *arguments, check=True):
        return subprocess.run(["tmux", "-S", self.perch.home / "tmux", "-f", "/dev/null",
                               *arguments], env={**self.perch.env, **self.env}, cwd=self.project,
                              check=check, stdout=subprocess.PIPE, text=True).stdout

    def screen(self):
        return self.tmux("capture-pane", "-p", check=False)

    def shows(self, text):
        until(lambda: text in self.screen(), text, 60)

    def press(self, key):
        self.tmux("send-keys", key)

    def enter_until(self, condition, what):
        """The clients ignore an Enter that comes too soon, and give no sign of when it is not."""
        def works():
            self.press("Enter")
            again = time.monotonic() + 1
            until(lambda: condition() or time.monotonic() > again, what)
            return condition()

        until(works, what, 60)

    def open(self, ready, *arguments):
        self.tmux("new-session", "-d", "-x", "120", "-y", "50", "env", self.command[0], *arguments)
        self.shows(ready)

    def prompt(self, *commands):
        self.model.commands = list(commands)
        text = f"Fix bug {self.model.calls}"
        self.press(text)
        self.shows(text)
        self.enter_until(lambda: len(self.model.commands) < len(commands), "the model to be asked")

    def session(self):
        return next(iter(self.perch.status()["sessions"]), {})

    def becomes(self, **wanted):
        until(lambda: wanted.items() <= self.session().items(), wanted)

    def open_claude(self):
        write(self.perch.home / ".claude.json", {
            "hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": ["dummy"]},
            "projects": {str(self.project): {"hasTrustDialogAccepted": True}}})
        settings = self.perch.home / ".claude/settings.json"
        write(settings, {**json.loads(settings.read_text()),
                         "permissions": {"allow": ["Bash(make *)"]}})
        self.open("? for shortcuts", "--permission-mode", "manual")

    def open_gemini(self):
        self.open("Type your message")

    def asks(self, *commands):
        self.prompt(*commands)
        self.becomes(state="needs_you")
        self.shows("1. Yes" if self.session()["agent"] == "claude" else "1. Allow once")


@pytest.fixture(params=[claude, gemini])
def terminal(request):
    assert os.environ.get("PERCH_ISOLATED"), "run this through ./test agents"
    with tempfile.TemporaryDirectory(prefix="perch-", dir="/var/tmp",
                                     ignore_cleanup_errors=True) as home:
        it = Terminal(home, request.param)
        try:
            getattr(it, f"open_{request.param.__name__}")()
            yield it
        finally:
            print(it.screen(), it.session())
            it.tmux("kill-server", check=False)
            it.perch.stop()
            it.model.shutdown()


def test_escape_while_thinking(terminal):
    terminal.prompt(THINK)
    terminal.becomes(state="working", activity="thinking")
    terminal.press("Escape")
    terminal.becomes(state="idle")
    assert terminal.perch.status()["growth"]["xp"] == 0


def test_escape_in_a_tool(terminal):
    write(terminal.project / "Makefile", "slow:\n\ttouch begun\n\tsleep 999\n")
    terminal.prompt("make slow")
    until((terminal.project / "begun").exists, "the tool to run")
    terminal.becomes(state="working", activity="running")
    terminal.press("Escape")
    terminal.becomes(state="idle")


def test_a_refusal_and_the_turn_after_it(terminal):
    terminal.asks(ASKS)
    terminal.press("Escape")
    terminal.becomes(state="idle")
    assert not list(terminal.project.glob("marker.*"))
    terminal.seen.clear()
    # Long enough for the file to be read, with the refusal still in it.
    write(terminal.project / "Makefile", "pause:\n\tsleep 4\n")
    terminal.prompt("make pause")
    terminal.saw(state="finished")
    states = [session["state"] for session in terminal.seen]
    assert "idle" not in states[states.index("working"):states.index("finished")]


def test_an_allow(terminal):
    terminal.asks(f"{ASKS} && make slow")
    with pytest.raises(AssertionError):
        until(lambda: terminal.session()["state"] != "needs_you", "a false end of the wait", 4)
    terminal.enter_until(lambda: list(terminal.project.glob("marker.*")), "the tool to run")
    terminal.becomes(state="working")


@pytest.mark.parametrize("terminal", [gemini], indirect=True)
def test_escape_ends_geminis_helper_too(terminal):
    terminal.prompt(("invoke_agent", {"agent_name": "generalist", "prompt": "Look"}), THINK)
    until(lambda: not terminal.model.commands, "the helper to think")
    terminal.becomes(state="working", helpers=1)
    terminal.press("Escape")
    terminal.becomes(state="idle", helpers=0)


@pytest.mark.parametrize("run", [codex], indirect=True)
def test_an_api_error_in_codex(run):  # noqa: F811
    run.start(FAIL)
    run.saw(state="error", result="failed", project="shop")
    until(lambda: run.perch.status()["sessions"] == [], "the session to go")
