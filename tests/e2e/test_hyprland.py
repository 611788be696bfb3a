"""The Hyprland provider against a mock of its sockets, with the pet itself on Xvfb."""
import time

import pytest

from harness import PERCH, until
from island import island
from mock_hyprland import MockHyprland, client, monitor


@pytest.fixture
def hyprland(perch, plain_display):
    mock = MockHyprland(perch)
    mock.clients = [client(0, 400, 500)]
    perch.env["WAYLAND_DISPLAY"] = "absent"
    yield mock
    perch.stop()
    mock.close()
    assert mock.longest_silence < 0.5


def start(perch):
    perch.start("--backend", "x11")
    until(lambda: perch.status()["abilities"]["windows"], "the provider")


def drop(perch, x, y):
    perch.run("place", x, y)
    return perch.until(motion="resting")


def requests_during(hyprland, action, seconds=2):
    hyprland.requests.clear()
    ends = time.monotonic() + seconds
    until(lambda: action() or time.monotonic() > ends, "the time to pass")
    return list(hyprland.requests)


def test_it_stands_on_a_window_follows_a_silent_move_and_falls(perch, hyprland):
    start(perch)
    before = drop(perch, 600, 450)
    assert before["y"] == 500
    hyprland.clients[0]["at"] = [440, 520]
    perch.until(x=before["x"] + 40, y=520, perch=before["perch"])
    hyprland.monitors = [monitor(activeWorkspace={"id": 2})]
    hyprland.tell("workspace>>2", "workspacev2>>2,2")
    perch.until(perch="floor")


@pytest.mark.parametrize("clients, monitors, lands", [
    ([client(0, 400, 500, hidden=True), client(1, 400, 600, workspace=2)], {}, 1024),
    ([client(0, 400, 500, workspace=2, pinned=True)], {}, 500),
    ([client(0, 400, 500, workspace=-98)], {"specialWorkspace": {"id": -98}}, 500),
    ([client(0, 400, 500), client(1, 400, 250, floating=False)], {}, 500),
    ([client(0, 400, 500), client(1, 400, 250)], {}, 1024),
    ([], {"width": 1705, "height": 2135, "scale": 1.67, "transform": 1,
          "reserved": [0, 30, 0, 40]}, 983),
], ids=["out of view", "pinned", "special", "over a tile", "covered", "a bar on a turned monitor"])
def test_where_it_lands(perch, hyprland, clients, monitors, lands):
    hyprland.clients, hyprland.monitors = clients, [monitor(**monitors)]
    start(perch)
    assert drop(perch, 600, 450)["y"] == lands


@pytest.mark.parametrize("maximised, full", [
    ({"fullscreen": 1}, {"fullscreen": 2}),
    ({"fullscreen": True, "fullscreenMode": 1}, {"fullscreen": True, "fullscreenMode": 0}),
])
def test_it_hides_from_fullscreen_but_not_from_maximised(perch, hyprland, maximised, full):
    start(perch)
    for fields, visible in (full, False), (maximised, True):
        hyprland.clients = [client(0, 0, 0, size=[1280, 1024], **fields)]
        hyprland.tell("fullscreen>>1")
        perch.until(visible=visible)


def test_urgency_lasts_until_the_window_has_the_focus(perch, hyprland):
    hyprland.clients.append(client(1, 750, 100))
    address = hyprland.clients[1]["address"][2:]
    start(perch)
    hyprland.tell(f"urgent>>{address}")
    until(lambda: len(perch.status()["attention"]) == 1, "the urgency")
    hyprland.tell("activewindow>>foot,~", f"activewindowv2>>{address}")
    until(lambda: not perch.status()["attention"], "the urgency to end")


def test_the_pointer_is_asked_for_only_while_the_user_is_active(perch, hyprland, plain_display):
    def wiggle():
        for x in 20, 30:
            plain_display.xdotool("mousemove", x, 20)

    def retitle():
        hyprland.tell("windowtitle>>1", "windowtitlev2>>1,busy", "activewindow>>foot,busy")

    start(perch)
    assert perch.status()["abilities"]["pointer"]
    drop(perch, 1100, 1024)
    until(lambda: not requests_during(hyprland, retitle), "silence")
    assert 4 <= requests_during(hyprland, wiggle).count("cursorpos") <= 14
    perch.run("hide")
    perch.until(visible=False)
    until(lambda: not requests_during(hyprland, wiggle), "silence")


def test_a_recall_goes_to_the_screen_where_hyprland_has_the_pointer(perch, hyprland, plain_display):
    for name, x, output in ("left", 0, "screen"), ("right", 640, "none"):
        plain_display.run("xrandr", "--setmonitor", name, f"640/169x1024/271+{x}+0", output)
    hyprland.clients, hyprland.monitors, hyprland.cursorpos = [], [], {"x": 1100, "y": 900}
    perch.run("config", "set", "allow_cross_screen", "true")
    start(perch)
    drop(perch, 200, 1024)
    perch.run("recall")
    perch.until(screen="right")


@pytest.mark.parametrize("nonsense", ["unknown request", "[1, 2]", "[" * 999, " " * 3_000_000],
                         ids=["words", "numbers", "deep", "long"])
def test_nonsense_leaves_it_on_the_floor_until_sense_returns(perch, hyprland, nonsense):
    start(perch)
    drop(perch, 600, 450)
    hyprland.nonsense = nonsense
    perch.until(perch="floor")
    assert "Hyprland" in perch.status()["abilities"]["window_fault"]
    hyprland.nonsense = None
    until(lambda: perch.status()["abilities"]["windows"], "the retry")
    assert drop(perch, 600, 450)["y"] == 500


@pytest.mark.parametrize("speaks_lua, command", [
    (False, "dispatch focuswindow address:%s"),
    (True, 'dispatch hl.dsp.focus({ window = "address:%s" })'),
])
def test_a_terminal_is_raised(perch, with_modules, hyprland, plain_display, speaks_lua, command):
    def click_row():
        rows = island(perch)["rows"]
        left, top, _, _ = rows[0]["box"] if rows else island(perch)["box"]
        plain_display.xdotool("mousemove", left + 100, top + 20, "click", 1, "sleep", 0.5)

    hyprland.speaks_lua = speaks_lua
    start(perch)
    terminal = plain_display.spawn("sh", "-c", '"$0" event needs-you; exec sleep 1000', PERCH,
                                   env=perch.env, start_new_session=True)
    hyprland.clients.append(client(1, 700, 500, workspace=2, pid=terminal.pid))
    hyprland.tell(f"openwindow>>{hyprland.clients[1]['address'][2:]},2,foot,~")
    wanted = command % hyprland.clients[1]["address"]
    until(lambda: click_row() or wanted in hyprland.requests, "the command")
    assert any("hl.dsp" in request for request in hyprland.requests) == speaks_lua
