"""From a session to the terminal that it runs in."""
import os
import shlex
import subprocess
import time

import pytest

from display import count_pixels
from harness import PERCH, end, until
from island import PAPER, click, island

pytestmark = pytest.mark.usefixtures("with_modules")


@pytest.fixture
def display(perch, plain_display):
    plain_display.env.update(perch.env)
    perch.start()
    return plain_display


def agent(kind, session):
    return f"{PERCH} event {kind} --session {session} --project shop; exec sleep 1000"


def click_row(perch, display, index):
    until(lambda: count_pixels(display.picture(), lambda it: it == PAPER) > 9999, "the capsule")
    if not island(perch)["open"]:
        display.xdotool("mousemove", 700, 47, "click", 1)
    left, top, _, _ = until(lambda: island(perch)["rows"][index:], "the card")[0]["box"]
    display.xdotool("mousemove", left + 100, top + 20, "click", 1)


def unseen(perch):
    return [session["unseen"] for session in perch.status()["sessions"]]


def test_two_sessions_in_one_folder_raise_their_own_windows(perch, display):
    windows = []
    for count, name in enumerate("ab", 1):
        windows.append(display.xterm(50, 400 * count, command=agent("needs-you", name)))
        until(lambda: len(unseen(perch)) == count, "the session")
    display.xdotool("windowminimize", "--sync", windows[1].id)
    display.run("wmctrl", "-ir", windows[0].id, "-t", 1)
    perch.run("restart")
    for index, window in enumerate(windows):
        click_row(perch, display, index)
        until(lambda: display.active_window() == window.id, "the terminal to be raised")
    assert len({row["title"] for row in island(perch)["rows"]}) == 2


@pytest.fixture
def tmux(perch, display):
    command = ["tmux", "-S", str(perch.home / "tmux"), "-f", "/dev/null"]
    yield command
    display.run(*command, "kill-server")


def test_a_tmux_pane_is_raised_and_is_not_seen_while_hidden(perch, display, tmux):
    def shown():
        return display.run(*tmux, "list-clients", "-F", "#{session_name} #{window_index}").strip()

    display.run(*tmux, "new-session", "-d", "-s", "other", "sleep 1000")
    display.run(*tmux, "new-session", "-d", "-s", "work", "sleep 1000")
    display.run(*tmux, "new-window", "-d", "-t", "work:1", agent("needs-you", "a"))
    until(lambda: unseen(perch), "the session")
    click_row(perch, display, 0)
    until(lambda: island(perch)["footer"] == "No terminal is attached to its tmux", "the reason")

    terminal = display.xterm(50, 600, command=shlex.join([*tmux, "attach", "-t", "other"]))
    until(lambda: shown() == "other 0", "the client")
    display.xterm(700, 600)
    click_row(perch, display, 0)
    until(lambda: (display.active_window(), shown()) == (terminal.id, "work 1"), "the pane")

    display.xdotool("mousemove", 700, 47, "click", 1)
    until(lambda: not island(perch)["open"], "the card to close")
    display.run(*tmux, "new-window", "-d", "-t", "work:2", agent("finished", "hidden"))
    until(lambda: len(unseen(perch)) == 2, "the hidden finish")
    display.run(*tmux, "new-window", "-t", "work:3", agent("finished", "shown"))
    until(lambda: display.xdotool("key", "x") or unseen(perch) == [False, True, False], "a look")


def test_a_finish_is_seen_once_the_user_is_at_its_terminal(perch, display):
    terminal = display.xterm(50, 600, command=agent("finished", "a"))
    until(lambda: unseen(perch) == [True], "the finish")
    display.xterm(700, 600)
    display.xdotool("key", "x")
    perch.until(activity="watching")
    assert unseen(perch) == [True]
    display.xdotool("windowactivate", "--sync", terminal.id)
    until(lambda: display.xdotool("key", "x") or unseen(perch) == [False], "the look")


def test_the_pet_can_work_on_the_terminal(perch, display):
    perch.run("config", "set", "island.work_place", "terminal")
    terminal = display.xterm(50, 600, command=agent("working", "a"))
    perch.until(perch=f"window:{terminal.id}", motion="resting", activity="working")


@pytest.mark.parametrize("fields, reason", [
    ({}, "It has not said which terminal it is in"),
    ({"origin": "far"}, "It runs on another machine or in a container"),
    (None, "It has no window on this desktop"),
])
def test_it_says_why_it_cannot_raise(staged, fields, reason):
    if fields is None:
        staged.run("event", "idle")
    else:
        staged.ask("event", kind="idle", **fields)
    click(staged, island(staged)["box"])
    click(staged, island(staged)["rows"][0]["box"])
    assert island(staged)["line"] == reason


def type_until_checked(perch, display):
    """Types for long enough that the terminal in front has been looked at more than once."""
    ends = time.monotonic() + 3
    until(lambda: display.xdotool("key", "x") or time.monotonic() > ends, "the typing")
    return unseen(perch)


def test_the_keys_that_unlock_the_screen_see_nothing(staged):
    def type_for(seconds):
        for _ in range(seconds):
            staged.ask("type")
            staged.advance(1)
        return unseen(staged)

    staged.ask("stage", windows=[{"id": 7, "x": 50, "y": 600, "width": 400, "height": 200,
                                  "pid": os.getpid(), "focused": True}])
    staged.hooks.append(subprocess.Popen(["sh", "-c", agent("error", "a")], env=staged.env,
                                         start_new_session=True))
    until(lambda: unseen(staged), "the failure")
    staged.advance(100)
    assert type_for(4) == [True]
    staged.advance(10)
    assert type_for(4) == [True]
    assert type_for(5) == [False]


def test_a_pane_behind_a_zoomed_one_is_not_seen(perch, display, tmux):
    display.run(*tmux, "new-session", "-d", "sleep 1000")
    display.xterm(50, 600, command=shlex.join([*tmux, "attach"]))
    until(lambda: display.run(*tmux, "list-clients"), "the client")
    display.run(*tmux, "split-window", "-d", agent("error", "a"), ";", "resize-pane", "-Z")
    until(lambda: unseen(perch), "the failure")
    assert type_until_checked(perch, display) == [True]
    display.run(*tmux, "resize-pane", "-Z")
    until(lambda: display.xdotool("key", "x") or unseen(perch) == [False], "the look")


def test_sessions_that_share_a_window_may_be_in_hidden_tabs(perch, display):
    display.xterm(50, 600, command=f"{PERCH} event idle --session a; {agent('error', 'b')}")
    until(lambda: len(unseen(perch)) == 2, "the sessions")
    assert type_until_checked(perch, display) == [False, True]


def test_a_new_window_with_a_closed_terminals_id_is_a_stranger(perch, display):
    go = perch.home / "go"
    os.mkfifo(go)
    closed = display.xterm(50, 600, command=f"cat {go}; {agent('error', 'a')}")
    go.write_text("")
    until(lambda: [it["terminal"] for it in perch.status()["sessions"]] == [closed.id], "it")
    end(display.processes[-1])
    until(lambda: not display.property(display.root, "_NET_CLIENT_LIST"), "the window to go")
    assert display.xterm(700, 600).id == closed.id
    assert type_until_checked(perch, display) == [True]
    click_row(perch, display, 0)
    until(lambda: island(perch)["line"] == "Its terminal has closed", "the reason")


def test_a_terminal_started_from_tmux_is_not_in_it(perch, display, tmux):
    display.run(*tmux, "new-session", "-d", "sleep 1000")
    display.xterm(50, 600, command=shlex.join([*tmux, "attach"]))
    own = display._new_client(lambda: display.run(
        *tmux, "new-window", "-d", "xterm -geometry 60x10+700+600 -e env TMUX=$TMUX "
        f"TMUX_PANE=$TMUX_PANE sh -c {shlex.quote(agent('needs-you', 'a'))}"))
    until(lambda: unseen(perch), "the session")
    display.xterm(50, 300)
    click_row(perch, display, 0)
    until(lambda: display.active_window() == own.id, "its own window")
    assert display.run(*tmux, "list-clients", "-F", "#{window_index}") == "0\n"
