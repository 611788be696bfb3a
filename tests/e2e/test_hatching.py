"""The egg, `perch hatch`, and the hatching window under real clicks and keys."""
import json
import os
from pathlib import Path

import pytest
from PIL import ImageChops

from display import count_pixels, is_feather
from egg import click_egg, open_window, point_at_egg, stage, until_hatched, windows
from harness import until

# From the window's top left corner.
PREVIEW = 110, 60, 320, 210
SKY_BUTTON = 184, 258
FIRST_SWITCH = 362, 470
NAME_PROBLEM = 30, 362, 400, 380


@pytest.fixture(autouse=True)
def egg(perch):
    perch.growth.unlink()


@pytest.fixture
def desk(perch, plain_display):
    """An egg on a display with no session bus, and Claude Code and Codex as the only agents."""
    path, perch.env["PATH"] = perch.env["PATH"], str(perch.home / "bin")
    for folder in ".claude", ".codex":
        (perch.home / folder).mkdir()
    perch.start()
    perch.env["PATH"] = path
    yield plain_display
    perch.stop()
    until(lambda: not processes(perch), "the panel and its helpers to end")
    assert not perch.log.read_text()


def processes(perch):
    """Those that run in this test's home and came from the pet, the pet too."""
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if f"PATH={perch.home}/bin".encode() in (folder / "environ").read_bytes():
                found[int(folder.name)] = (folder / "comm").read_text().strip()
        except OSError:
            continue
    return found


def panels(perch):
    return [pid for pid, name in processes(perch).items() if name == "perch-panel"]


def part(display, window, box):
    left, top = display.frame(window)[:2]
    return display.picture((left + box[0], top + box[1], left + box[2], top + box[3]))


def click(display, window, point):
    left, top = display.frame(window)[:2]
    display.xdotool("mousemove", left + point[0], top + point[1], "click", 1)


def is_blue(pixel):
    return pixel[2] > 200 and pixel[0] < pixel[2] - 50


def is_red(pixel):
    return pixel[0] > 150 and max(pixel[1:3]) < 90


def shown_window(perch, display):
    window = open_window(perch, display)
    until(lambda: count_pixels(part(display, window, PREVIEW), is_feather) > 2000, "the preview")
    return window


def flip(display, window, row):
    x, y = FIRST_SWITCH[0], FIRST_SWITCH[1] + 55 * row
    track = x - 22, y - 8, x - 8, y + 8
    was_on = count_pixels(part(display, window, track), is_blue) > 100
    click(display, window, (x, y))
    until(lambda: (count_pixels(part(display, window, track), is_blue) > 100) != was_on, "a flip")


def bubbles(perch, seconds):
    """Each bubble of the next seconds of the fake clock."""
    seen = [None]
    for _ in range(seconds * 2):
        bubble = perch.ask("advance", ms=500)["bubble"]
        seen += [bubble] if bubble != seen[-1] else []
    return [bubble for bubble in seen if bubble]


def test_the_egg_invites_once_and_the_chick_gives_its_name(perch):
    perch.start("--backend", "headless", "--fake-clock")
    [invitation] = bubbles(perch, 12)
    assert "Click" in invitation and not bubbles(perch, 120)
    perch.run("hatch", "%s <b>小鳥")
    assert stage(perch) == "hatchling" and perch.pet()["name"] == "%s <b>小鳥"
    assert any("I'm %s <b>小鳥" in bubble for bubble in bubbles(perch, 15))
    perch.run("hatch", "Momo")
    assert perch.pet()["name"] == "Momo" and not bubbles(perch, 10)
    perch.run("restart")
    assert stage(perch) == "hatchling" and perch.pet()["name"] == "Momo"


def test_a_first_turn_has_its_say_before_the_introduction(perch):
    perch.start("--backend", "headless", "--fake-clock").run("event", "finished", "--verified")
    result, *later = bubbles(perch, 20)
    assert "Pip" not in result and any("I'm Pip" in bubble for bubble in later)


@pytest.mark.parametrize("runs", [True, False])
def test_a_bad_name_hatches_nothing(perch, runs):
    if runs:
        perch.start("--backend", "headless")
    for name in "", "  ", "x" * 25, "鳥" * 40, "a\nb":
        assert "1 to 24 characters" in perch.run("hatch", name, status=1).stderr
    assert "UTF-8" in perch.run("hatch", os.fsdecode(b"\xff"), status=1).stderr
    perch.run("hatch", "two", "names", status=2)
    assert not perch.growth.exists() and perch.run("config", "get", "pet.name").stdout == "Pip\n"
    perch.run("hatch", "鳥" * 24)
    perch.stop()
    perch.start("--backend", "headless")
    assert stage(perch) == "hatchling" and perch.pet()["name"] == "鳥" * 24


def test_a_name_that_cannot_be_saved_hatches_nothing(perch):
    perch.start("--backend", "headless", "--fake-clock")
    perch.config.mkdir(parents=True, exist_ok=True)
    (perch.config / "config-slot-0.json").write_text("{oops")
    assert "config-slot-0.json" in perch.run("hatch", "Momo", status=1).stderr
    with perch.connect() as connection:
        assert "name" in connection.ask("hatch", name=7)["error"]
    assert stage(perch) == "egg"


def test_with_no_display_for_its_window_the_egg_names_the_command(perch):
    perch.start("--backend", "headless")
    perch.ask("place", x=960, y=1080)
    perch.until(motion="resting")
    for down in True, False:
        perch.ask("pointer", x=960, y=1040, down=down)
    until(lambda: "perch hatch" in (perch.status()["bubble"] or ""), "the way out")
    assert "DISPLAY" in perch.log.read_text()


def test_the_window_names_colours_connects_and_hatches(perch, desk):
    window = shown_window(perch, desk)
    first = part(desk, window, PREVIEW)
    until(lambda: ImageChops.difference(first, part(desk, window, PREVIEW)).getbbox(), "life")
    desk.xdotool("type", "--", "--Zo & co")
    desk.xdotool("key", "ctrl+shift+u", *"9ce5", "space", "space")
    click(desk, window, SKY_BUTTON)
    until(lambda: count_pixels(part(desk, window, PREVIEW), is_blue) > 2000, "a blue preview")
    flip(desk, window, 0)
    assert not list((perch.home / ".claude").iterdir())
    desk.xdotool("key", "Return")
    until(lambda: not windows(desk), "the window to close")
    until_hatched(perch)
    assert perch.pet()["name"] == "--Zo & co鳥"
    assert perch.run("config", "get", "pet.look").stdout == "sky\n"
    assert "hook claude" in (perch.home / ".claude/settings.json").read_text()
    assert not list((perch.home / ".codex").iterdir())
    assert "agent_link" in perch.status()["modules"]
    until(lambda: "I'm --Zo & co鳥" in (perch.status()["bubble"] or ""), "the introduction")


def test_a_bad_name_is_marked_and_escape_leaves_the_egg(perch, desk):
    window = shown_window(perch, desk)
    assert not count_pixels(part(desk, window, NAME_PROBLEM), is_red)
    desk.xdotool("type", "x" * 25)
    until(lambda: count_pixels(part(desk, window, NAME_PROBLEM), is_red), "the message")
    desk.xdotool("key", "Return", "Escape")
    until(lambda: not panels(perch), "the panel to end")
    assert stage(perch) == "egg" and perch.pet()["name"] == "Pip"
    shown_window(perch, desk)
    desk.xdotool("key", "Return")
    until_hatched(perch)
    assert perch.pet()["name"] == "Pip" and not perch.status()["modules"]


def test_a_failed_connection_loses_nothing(perch, desk):
    (hooks := perch.home / ".codex/hooks.json").write_text("{oops")
    window = shown_window(perch, desk)
    desk.xdotool("type", "Momo")
    flip(desk, window, 0)
    flip(desk, window, 1)
    desk.xdotool("key", "Return")
    until(lambda: count_pixels(part(desk, window, (30, 500, 320, 560)), is_red), "the failure")
    assert stage(perch) == "egg" and hooks.read_text() == "{oops"
    hooks.write_text("{}")
    desk.xdotool("key", "Return")
    until_hatched(perch)
    assert perch.pet()["name"] == "Momo" and json.loads(hooks.read_text())["hooks"]


def test_there_is_one_window_even_across_a_restart(perch, desk):
    window = shown_window(perch, desk)
    [panel] = panels(perch)
    status = Path(f"/proc/{panel}/status").read_text()
    assert "SigBlk:\t0000000000000000" in status
    held = [os.readlink(fd) for fd in Path(f"/proc/{panel}/fd").iterdir()]
    assert not any("signalfd" in name or name.endswith("socket.lock") for name in held)
    perch.run("restart")
    other = desk.xterm(500, 300)
    until(lambda: desk.active_window() == other.id, "another window to cover it")
    click_egg(perch, desk)
    until(lambda: desk.active_window() == window.id, "the window to be raised")
    until(lambda: panels(perch) == [panel], "the second panel to end")
    assert len(windows(desk)) == 2
    assert not any(task.read_text() for task in
                   Path(f"/proc/{perch.process.pid}/task").glob("*/children"))


@pytest.mark.parametrize("command", ["hatch", "event finished", "quit"])
def test_the_window_goes_with_the_egg(perch, desk, command):
    shown_window(perch, desk)
    perch.run(*command.split())
    until(lambda: not windows(desk) and not panels(perch), "the window to close")


def test_the_window_speaks_the_users_language(perch, chinese, desk):
    title = shown_window(perch, desk).get_full_property(desk.x.get_atom("_NET_WM_NAME"), 0)
    assert title.value.decode() == "孵化你的宠物"


def test_a_drag_and_a_click_on_a_chick_open_nothing(perch, desk):
    grip = point_at_egg(perch, desk)
    desk.xdotool("mousedown", 1)
    desk.glide(grip, (400, desk.height - 100), 10)
    perch.until(motion="dragged")
    desk.xdotool("mouseup", 1)
    perch.until(motion="resting")
    assert not panels(perch)
    perch.run("hatch")
    until(lambda: "Pip" in (perch.status()["bubble"] or ""), "the introduction")
    click_egg(perch, desk)
    perch.until(mood="love")
    assert not panels(perch)


def test_the_status_says_that_it_is_an_egg(perch):
    assert "`perch hatch`" in perch.start("--backend", "headless").run("status").stdout
    perch.run("hatch")
    assert "egg" not in perch.run("status").stdout
