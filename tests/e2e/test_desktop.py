"""What is the same on X11, with and without a compositor, and on sway."""
import json

import pytest

from display import count_pixels, is_feather
from harness import DEADLINE, end, frozen, until
from scenes import pick_up, shown_at, stand_on


def test_it_falls_smoothly_when_its_window_closes(perch, desktop):
    window = desktop.terminal(400, 170)
    pet = stand_on(perch.start(), desktop, window)
    until(lambda: desktop.shows_pet(pet), "the pet on the window")
    with perch.track() as track:
        desktop.close_window(window)
        landed = perch.until(motion="resting", perch="floor")
    heights = sorted({pet["y"] for pet in track.moving("falling")})
    steps = sorted(b - a for a, b in zip(heights, heights[1:]))
    assert [pet["y"] for pet in track.pets] == sorted(pet["y"] for pet in track.pets)
    assert heights[0] < pet["y"] + 40 and heights[-1] > desktop.height - 100
    assert steps[len(steps) // 2] <= 8
    assert landed["y"] == desktop.height
    until(lambda: desktop.shows_pet(landed), "the pet on the floor, and no trail")


def test_it_rides_a_window_dragged_by_its_title(perch, desktop):
    window = desktop.terminal(100, 300)
    pet = stand_on(perch.start(), desktop, window)
    left, top, _, _ = desktop.frame(window)
    with perch.track() as track:
        desktop.press(left + 60, top + 10)
        desktop.glide((left + 60, top + 10), (left + 100, top + 20), 10)
        until(lambda: perch.pet()["x"] > pet["x"], "the pet to follow the window")
        desktop.glide((left + 100, top + 20), (left + 700, top + 320), 100, release=True)
        until(lambda: desktop.frame(window)[0] > left + 550, "the window to arrive")
        until(lambda: perch.pet()["x"] - pet["x"] == desktop.frame(window)[0] - left, "the ride")
    assert {pet["motion"] for pet in track.pets} == {"resting"}
    arrived = perch.until(y=desktop.frame(window)[1])
    until(lambda: desktop.shows_pet(arrived), "the pet on the window")


def test_it_sits_out_a_fullscreen_window(perch, desktop):
    window, film = desktop.terminal(100, 500), desktop.terminal(700, 100)
    pet = stand_on(perch.start(), desktop, window)
    desktop.set_fullscreen(film, True)
    perch.until(visible=False)
    until(lambda: not desktop.shows_pet(pet), "the pet to go")
    desktop.set_fullscreen(film, False)
    perch.until(visible=True, x=pet["x"], y=pet["y"])
    until(lambda: desktop.shows_pet(pet), "the pet to come back")


def test_an_upward_toss_keeps_rising_then_arcs(perch, desktop):
    pick_up(perch, desktop, shown_at(perch.start(), desktop, 500, desktop.height), (500, 900))
    with perch.track() as track:
        desktop.glide((500, 900), (590, 630), 30, release=True)
        landed = perch.until(motion="resting")
    heights = [pet["y"] for pet in track.moving("falling")]
    peak = heights.index(min(heights))
    assert heights[peak] < 680 - 60
    assert heights[:peak] == sorted(heights[:peak], reverse=True)
    assert heights[peak:] == sorted(heights[peak:])
    assert landed["x"] > 620
    until(lambda: desktop.shows_pet(landed), "the pet on the floor")


def test_a_reaction_does_not_end_a_drag(perch, desktop):
    pick_up(perch, desktop, shown_at(perch.start(), desktop, 500, desktop.height), (700, 500))
    with perch.track() as track:
        perch.run("event", "error", "--text", "it broke")
        assert perch.pet()["mood"] == "sad"
        assert "being dragged" in perch.run("place", 10, 10, status=1).stderr
        desktop.glide((700, 500), (300, 400), 10)
        pet = perch.until(x=300, y=450)
        until(lambda: desktop.shows_pet(pet), "the pet in the hand")
    assert {pet["motion"] for pet in track.pets} == {"dragged"}
    desktop.release()
    perch.until(perch="floor")


def test_only_drawn_pixels_take_clicks(perch, desktop):
    reports = perch.home / "clicks"
    desktop.terminal(0, desktop.height - 400, columns=200, rows=29,
                     command=rf"stty raw; printf '\033[?1000h\033[?1006h'; cat >{reports}")

    def reaches_below(x, y):
        """Asks the terminal, and marks the end with a middle click that must go through."""
        start = len(reports.read_text())
        desktop.click(x, y)
        desktop.click(30, desktop.height - 300, 2)
        until(lambda: "<1;" in reports.read_text()[start:] and reports.read_text().endswith("m"),
              "the marking click")
        return "<0;" in reports.read_text()[start:]

    until(reports.exists, "the terminal")
    perch.start()
    for size, x in (96, 300), (200, 900), (48, 600):
        perch.run("config", "set", "pet.size", size)
        left, top, right, bottom = shown_at(perch, desktop, x, desktop.height)["box"]
        assert reaches_below(left + 2, top + 2)
        assert reaches_below(right + 12, bottom - size // 2)
        assert not reaches_below(x, bottom - size // 2)
        perch.until(mood="love")
        perch.run("say", "Bubbles let clicks through")
        bubble = x - 20, top - 40, x + 20, top - 20
        until(lambda: count_pixels(desktop.picture(bubble), lambda p: min(p) == 255), "a bubble")
        assert reaches_below(x, top - 30)
        perch.until(mood="idle")


def test_it_never_takes_focus_or_a_key(perch, desktop):
    typed = perch.home / "typed"
    window = desktop.terminal(100, 100, command=f"stty -icanon; cat >{typed}")
    until(lambda: typed.exists() and desktop.active_window() == window.id, "the terminal")
    text = "the quick brown fox jumps over the lazy dog " * 3
    typist = desktop.start_typing(text)
    perch.start().run("say", "Hello")
    pick_up(perch, desktop, shown_at(perch, desktop, 800, desktop.height), (900, 900))
    desktop.release()
    typist.wait()
    until(lambda: typed.read_text() == text, "every key")
    assert desktop.active_window() == window.id
    assert desktop.windows() == [window.id]


def test_hovering_shows_the_name(perch, desktop):
    pet = shown_at(perch.start(), desktop, 500, desktop.height)
    above = 470, pet["box"][1] - 40, 530, pet["box"][1]

    def label_pixels():
        return count_pixels(desktop.picture(above), lambda pixel: pixel == (0x2a, 0x28, 0x38))

    desktop.move(500, pet["y"] - 50)
    until(lambda: label_pixels() > 300, "the label")
    desktop.move(100, 100)
    until(lambda: label_pixels() == 0, "the label to go")


def test_hide_and_show(perch, desktop):
    perch.start().ask("place", x=640, y=desktop.height)
    perch.run("hide")
    until(lambda: count_pixels(desktop.picture(), is_feather) == 0, "an empty screen")
    perch.run("show")
    until(lambda: desktop.shows_pet(perch.pet()), "the pet")
    with frozen(desktop.compositor or desktop.manager):
        for command in ["hide", "show"] * 3:
            perch.run(command)
    perch.ask("place", x=200, y=desktop.height)
    until(lambda: desktop.shows_pet(perch.pet()), "the pet")


def test_a_lost_display_saves_and_exits(perch, plain_desktop):
    perch.start().until(motion="resting")
    perch.ask("place", x=320, y=plain_desktop.height)
    perch.ask("recall")
    pet = perch.until(motion="resting", x=640)
    end(plain_desktop.server)
    assert perch.process.wait(DEADLINE) == 0
    saved = json.loads((perch.config / "config-slot-0.json").read_text())["place"]
    assert saved["x"] * plain_desktop.width == pet["x"]
    assert not perch.socket.exists()


@pytest.mark.parametrize("size", [96, 320])
def test_a_frozen_server_does_not_freeze_the_pet(perch, plain_desktop, size):
    perch.run("config", "set", "pet.size", size)
    perch.start()
    with frozen(plain_desktop.server):
        for kind in "working", "needs-you", "error":
            perch.run("event", kind)
            perch.ask("place", x=640, y=600)
            pet = perch.until(motion="resting")
    until(lambda: plain_desktop.shows_pet(pet), "the pet to catch up")
