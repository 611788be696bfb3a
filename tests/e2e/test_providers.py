"""What the pet learns of windows from a real sway, and what it does when it can learn nothing."""
import os
import struct
import time

import pytest

from harness import PERCH, until
from island import island
from relay import Relay


@pytest.fixture
def relay(perch, sway):
    it = Relay(perch)
    yield it
    perch.stop()
    it.close()


def start(perch):
    perch.start()
    until(lambda: perch.status()["abilities"]["windows"], "the provider")


def drop(perch, x, y):
    perch.run("place", x, y)
    return perch.until(motion="resting")


def stand_on_a_window(perch, sway):
    window = sway.terminal(300, 500)
    start(perch)
    assert drop(perch, 450, 420)["perch"] == f"window:{window.id}"
    return window


def spend(seconds, action=lambda: None):
    ends = time.monotonic() + seconds
    until(lambda: action() or time.monotonic() > ends, "the time to pass", 2 * seconds)


def polls_during(relay, action=lambda: None):
    before = relay.polls
    spend(3, action)
    return relay.polls - before


def test_it_stands_on_the_title_bar_and_notices_a_scripted_move(perch, sway, relay):
    window = stand_on_a_window(perch, sway)
    before = perch.pet()
    assert before["y"] == 500
    until(lambda: polls_during(relay) <= 4, "the calm", 30)
    began = time.monotonic()
    sway.place(window, 360, 560)
    perch.until(x=before["x"] + 60, y=560, perch=before["perch"])
    assert time.monotonic() - began < 2


def test_it_rides_a_dragged_window_in_small_steps(perch, sway):
    window = stand_on_a_window(perch, sway)
    before = perch.pet()
    sway.press(620, 508)
    with perch.track() as track:
        sway.glide((620, 508), (1020, 608), 150, release=True)
        left, top, _, _ = sway.frame(window)
        perch.until(x=before["x"] + left - 300, y=top)
    assert left > 650 and {pet["perch"] for pet in track.pets} == {before["perch"]}
    assert len({pet["x"] for pet in track.pets}) > 30


def test_nothing_is_polled_while_it_is_hidden_or_idle_on_the_floor(perch, sway, relay):
    def wiggle():
        sway.glide((20, 20), (40, 40), 5)

    sway.terminal(800, 100, command=r"while sleep 0.1; do printf '\033]0;%s\a' $((n+=1)); done")
    stand_on_a_window(perch, sway)
    assert 12 <= polls_during(relay, wiggle)
    perch.run("hide")
    until(lambda: polls_during(relay, wiggle) == 0, "silence")
    perch.run("show")
    drop(perch, 1000, 1024)
    until(lambda: polls_during(relay) == 0, "silence", 30)


@pytest.mark.skipif("PERCH_PATIENT" not in os.environ, reason="a nap takes minutes to begin")
def test_nothing_is_polled_while_it_naps_on_a_window(perch, sway, relay):
    window = stand_on_a_window(perch, sway)
    until(lambda: time.sleep(1) or perch.pet()["motion"] == "napping", "the nap", 240)
    until(lambda: polls_during(relay) == 0, "silence")
    assert perch.pet()["perch"] == f"window:{window.id}"
    sway.close_window(window)
    perch.until(perch="floor")


def test_the_topmost_floating_window_covers_the_others(perch, sway):
    low, high = sway.terminal(300, 500), sway.terminal(300, 440)
    start(perch)
    assert drop(perch, 450, 500)["perch"] != f"window:{low.id}"
    sway.command("focus", low)
    until(lambda: drop(perch, 450, 500)["perch"] == f"window:{low.id}", "the lower edge")
    sway.command("focus", high)
    until(lambda: perch.pet()["perch"] != f"window:{low.id}", "the edge to be covered")


@pytest.mark.parametrize("command", ["move to workspace 2", "move scratchpad"])
def test_a_window_that_goes_out_of_view_drops_it(perch, sway, command):
    sway.command(command, stand_on_a_window(perch, sway))
    perch.until(perch="floor")


@pytest.mark.parametrize("layout", ["tabbed", "stacking"])
def test_it_stands_above_the_tabs_of_the_window_that_shows(perch, sway, layout):
    windows = [sway.launch("foot", "sleep", "1000") for _ in range(2)]
    sway.command(f"layout {layout}", windows[1])
    for command in ("focus parent", "floating enable", "resize set 500 300",
                    "move absolute position 300 500"):
        sway.command(command)
    start(perch)
    for window in windows:
        sway.command("focus", window)
        until(lambda: drop(perch, 450, 420)["perch"] == f"window:{window.id}", "the tab")
        assert perch.pet()["y"] == 500


def test_the_floor_is_the_top_of_a_bar_whatever_the_gaps(perch, sway):
    with (sway.runtime / "config").open("a") as config:
        config.write("\nbar {\nposition bottom\nheight 40\n}\n")
    sway.command("reload")
    sway.command("gaps outer all set 12")
    start(perch)
    until(lambda: drop(perch, 450, 900)["y"] == 1024 - 40, "the bar")


def test_urgency_and_fullscreen_are_seen(perch, sway):
    window, _ = sway.terminal(300, 500), sway.terminal(800, 500)
    start(perch)
    sway.command("urgent enable", window)
    until(lambda: perch.status()["attention"] == [window.id], "the urgency")
    for is_fullscreen in True, False:
        sway.set_fullscreen(window, is_fullscreen)
        perch.until(visible=not is_fullscreen)


def test_a_sessions_terminal_is_raised_from_another_workspace(perch, with_modules, sway):
    def click_row():
        rows = island(perch)["rows"]
        left, top, _, _ = rows[0]["box"] if rows else island(perch)["box"]
        sway.click(left + 100, top + 20)
        spend(0.5)

    sway.env.update(perch.env)
    start(perch)
    terminal = sway.terminal(50, 600, command=f"{PERCH} event needs-you; exec sleep 1000")
    until(lambda: perch.status()["sessions"], "the session")
    sway.command("move to workspace 2", terminal)
    sway.terminal(700, 600)
    until(lambda: click_row() or sway.active_window() == terminal.id, "the terminal")


def message(text, length=None):
    return b"i3-ipc" + struct.pack("II", length or len(text), 4) + text


@pytest.mark.parametrize("nonsense", [
    b"HTTP/1.1 400 Bad Request\r\n", message(b'{"nodes": ['), message(b'{"success": false}'),
    message(b"", 1 << 31), b"",
], ids=["no header", "cut short", "no tree", "too long", "silence"])
def test_nonsense_leaves_it_on_the_floor_until_sense_returns(perch, sway, relay, nonsense):
    window = stand_on_a_window(perch, sway)
    relay.nonsense = nonsense
    perch.until(perch="floor")
    assert "note Windows from sway: " in perch.run("doctor").stdout
    relay.nonsense = None
    until(lambda: perch.status()["abilities"]["windows"], "the retry")
    assert drop(perch, 450, 420)["perch"] == f"window:{window.id}"
    assert "ok   Windows come from sway" in perch.run("doctor").stdout


def times_told(perch):
    return perch.log.read_text().count("cannot see windows")


def test_a_dead_socket_is_told_of_once_and_is_tried_again(perch, sway, relay):
    stand_on_a_window(perch, sway)
    relay.close()
    perch.until(perch="floor")
    until(lambda: "SWAYSOCK" in (perch.status()["bubble"] or ""), "the pet to say why")
    perch.stop()
    perch.start()
    spend(4)
    assert times_told(perch) == 1
    relay.open()
    until(lambda: perch.status()["abilities"]["windows"], "the retry")
    until(lambda: not list(perch.home.glob("**/told-of-*")), "the fault to be forgotten")
    relay.close()
    until(lambda: times_told(perch) == 2, "word of a new fault")


def test_an_unknown_compositor_leaves_it_on_the_floor(perch, sway):
    del perch.env["SWAYSOCK"]
    sway.terminal(300, 500)
    perch.start()
    assert drop(perch, 450, 420)["perch"] == "floor"
    assert "only sway, Hyprland" in perch.run("doctor").stdout
