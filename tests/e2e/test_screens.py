"""Several screens: staged layouts, X11 monitors and sway outputs."""
import json

import pytest

from display import count_pixels, is_feather
from harness import until
from sway import Sway

MAIN = dict(name="main", x=0, y=0, width=1920, height=1080)
OTHERS = {
    "left": dict(x=-1280, y=200, width=1280, height=720),
    "above": dict(x=300, y=-1200, width=1600, height=1200, scale=1.25),
    "past a gap": dict(x=2100, y=-100, width=2560, height=1440, scale=1.5),
    "below": dict(x=0, y=1080, width=1024, height=768, scale=2),
}


def allow_crossing(perch):
    perch.run("config", "set", "allow_cross_screen", "true")


def middle(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def saved_place(perch, slot=0):
    return json.loads(perch.profile(slot).read_text()).get("place", {})


@pytest.mark.parametrize("layout", OTHERS)
def test_a_drag_crosses_with_the_grip_under_the_pointer(staged, layout):
    allow_crossing(staged)
    staged.run("restart")
    other = {"name": "other", "scale": 1, **OTHERS[layout]}
    staged.ask("stage", screens=[MAIN, other])
    staged.ask("place", x=900, y=1080)
    staged.advance(1)
    # The body's centre, which no swing moves.
    start = 900, 1080 - 96 * 0.456
    goal = other["x"] + other["width"] // 2, other["y"] + other["height"] // 2
    for step in range(41):
        x, y = (a + (b - a) * step / 40 for a, b in zip(start, goal))
        staged.ask("pointer", x=x, y=y, down=True)
        pet = staged.advance(0.02)
        size = pet["box"][3] - pet["box"][1]
        assert abs(pet["x"] - x) <= 1 and abs(pet["y"] - size * 0.456 - y) <= 1, step
    staged.advance(0.5)
    staged.ask("pointer", x=goal[0], y=goal[1], down=False)
    pet = staged.advance(9)
    assert pet["screen"] == pet["own_screen"] == saved_place(staged)["screen"] == "other"
    assert pet["y"] == other["y"] + other["height"] and size == 96 * other["scale"]


def test_the_switch_is_read_once_and_off_keeps_all_on_the_starting_screen(staged):
    first = {**MAIN, "name": staged.pet()["screen"]}
    staged.ask("stage", screens=[{"name": "other", **OTHERS["left"]}, first])
    assert "restart" in staged.run("config", "set", "allow_cross_screen", "true").stderr
    staged.run("spawn")
    staged.run("place", -600, 500)
    staged.ask("pointer", x=-600, y=500)
    staged.run("recall")
    assert {pet["screen"] for pet in staged.pets().values()} == {first["name"]}


@pytest.fixture(params=["x11", "sway"])
def two(request, perch):
    """A desktop with a second screen to the right, from x = `border`."""
    if request.param == "x11":
        desktop = request.getfixturevalue("plain_display")
        desktop.run("xrandr", "--setmonitor", "*one", "640/169x1024/271+0+0", "screen")
        desktop.plug = lambda: desktop.run("xrandr", "--setmonitor", "two",
                                           "640/169x800/212+640+100", "none")
        desktop.plug()
        desktop.border, desktop.names, desktop.floor = 640, ["one", "two"], 900
        yield desktop
    else:
        desktop = Sway(perch.home, outputs=2)
        perch.env.update(desktop.variables)
        desktop.command("output HEADLESS-1 mode 640x1024; output HEADLESS-2 mode 640x800 "
                        "position 640 100")
        desktop.border, desktop.names, desktop.floor = 640, ["HEADLESS-1", "HEADLESS-2"], 900
        perch.run("config", "set", "pet.wander", "false")
        yield desktop
        desktop.close()


def drag(perch, desktop, to):
    pet = perch.until(motion="resting")
    until(lambda: desktop.shows_pet(pet), "the pet on screen")
    grip = pet["x"], pet["y"] - 44
    desktop.press(*grip)
    desktop.glide(grip, to, 20)
    return perch.until(motion="dragged")


def test_the_first_drag_against_the_border_offers_to_allow_crossing(perch, two):
    perch.start().ask("place", x=300, y=1024)
    perch.run("event", "working")
    drag(perch, two, (900, 500))
    offer = until(lambda: perch.status()["crossing_offer"], "the offer")
    two.release()
    assert perch.until(motion="resting")["screen"] == two.names[0]
    two.click(*middle(offer["allow"]["box"]))
    until(lambda: (perch.answers() or {}).get("crosses_screens"), "the restart")
    assert perch.run("config", "get", "allow_cross_screen").stdout == "true\n"
    assert len(perch.status()["sessions"]) == 1


def test_an_offer_that_is_declined_is_not_made_again(perch, two):
    perch.start().ask("place", x=300, y=1024)
    drag(perch, two, (two.border - 3, 500))
    offer = until(lambda: perch.status()["crossing_offer"], "the offer")
    two.release()
    two.click(*middle(offer["dismiss"]["box"]))
    until(lambda: not perch.status()["crossing_offer"], "the offer to go")
    perch.ask("place", x=300, y=1024)
    drag(perch, two, (900, 500))
    two.release()
    perch.until(motion="resting")
    assert not perch.status()["crossing_offer"] and not perch.status()["crosses_screens"]


def test_a_real_drag_shows_the_pet_on_both_screens_and_lands_on_the_other(perch, two):
    allow_crossing(perch)
    perch.start().ask("place", x=300, y=1024)
    drag(perch, two, (two.border, 500))
    perch.until(x=two.border, y=544)
    for half in (two.border - 48, 448, two.border, 544), (two.border, 448, two.border + 48, 544):
        until(lambda: count_pixels(two.picture(half), is_feather) > 1200, "each half")
    two.glide((two.border, 500), (1000, 400), 20)
    perch.until(x=1000, y=444, motion="dragged", screen=two.names[1])
    until(lambda: not count_pixels(two.picture((0, 0, 640, 1024)), is_feather), "it to leave")
    two.glide((1000, 400), (1000, 400), 20, release=True)
    pet = perch.until(motion="resting", y=two.floor, own_screen=two.names[1])
    until(lambda: two.shows_pet(pet), "the pet on the other floor")


def test_with_the_switch_off_a_pet_keeps_its_own_screen_and_place_for_later(perch, two):
    allow_crossing(perch)
    perch.start().ask("place", x=800, y=two.floor)
    perch.stop()
    profile = perch.profile().read_bytes()
    assert saved_place(perch) == {"screen": two.names[1], "x": 0.25, "y": 1, "facing": "left"}
    perch.run("config", "set", "allow_cross_screen", "false")
    perch.start().until(screen=two.names[0], own_screen=two.names[1])
    drag(perch, two, (500, 900))
    two.release()
    perch.until(motion="resting")
    perch.stop()
    assert perch.profile().read_bytes() == profile
    allow_crossing(perch)
    perch.start().until(screen=two.names[1], x=800, y=two.floor)


def test_only_the_pets_under_a_fullscreen_window_hide(perch, two):
    allow_crossing(perch)
    window = two.terminal(700, 300, columns=40)
    perch.start().run("spawn")
    perch.ask("place", x=1200, y=two.floor)
    perch.ask("place", x=100, y=1024, slot=1)
    two.set_fullscreen(window, True)
    perch.until(visible=False)
    assert perch.pet(1)["visible"] and perch.pet(1)["lead"]
    two.set_fullscreen(window, False)
    perch.until(visible=True, x=1200, y=two.floor, lead=True)


@pytest.mark.parametrize("two", ["x11"], indirect=True)
def test_a_pet_returns_to_its_monitor(perch, two):
    allow_crossing(perch)
    perch.start().ask("place", x=1000, y=two.floor)
    names = two.names
    perch.until(screen=names[1], motion="resting")
    before = until(lambda: saved_place(perch).get("screen") == names[1] and perch.pet(), "the save")
    profile = perch.profile().read_bytes()
    two.run("xrandr", "--delmonitor", "two")
    perch.until(screen=names[0], own_screen=names[1], visible=True)
    perch.ask("place", x=100, y=two.height)
    perch.run("restart")
    assert perch.profile().read_bytes() == profile
    two.plug()
    perch.until(screen=names[1], x=before["x"], y=before["y"], motion="resting")


def test_a_stand_in_becomes_its_own_only_when_it_is_told(staged):
    name = staged.pet()["screen"]
    staged.ask("stage", screens=[MAIN])
    staged.ask("place", x=500, y=1080)
    assert staged.advance(1)["own_screen"] == saved_place(staged)["screen"] == name
    staged.ask("pointer", x=500, y=1040, right_click=True)
    for entry in "pets", "pets.home":
        staged.advance(1)
        [box] = [it["box"] for it in staged.status()["menu"]["items"] if it["id"] == entry]
        for down in True, False:
            staged.ask("pointer", x=middle(box)[0], y=middle(box)[1], down=down)
    assert staged.advance(1)["own_screen"] == saved_place(staged)["screen"] == "main"


@pytest.mark.parametrize("is_covered", [True, False])
def test_a_change_of_resolution_and_back_leaves_each_where_it_was(staged, is_covered):
    screen = {**MAIN, "name": staged.pet()["screen"]}
    staged.run("spawn")
    staged.run("config", "set", "pet.physics", "float", "--slot", 1)
    staged.ask("place", x=1700, y=1080)
    staged.ask("place", x=1500, y=810, slot=1)
    for size in (800, 600), (1920, 1080):
        box = dict(x=0, y=0, width=size[0], height=size[1])
        game = [dict(id=1, fullscreen=True, **box)] * (is_covered and size[0] == 800)
        staged.ask("stage", screens=[screen | box], windows=game)
        staged.advance(3)
    assert [(pet["x"], pet["y"]) for pet in staged.pets().values()] == [(1700, 1080), (1500, 810)]


@pytest.mark.parametrize("sway", [2], indirect=True)
@pytest.mark.parametrize("scale", [1.5, 2])
def test_a_drag_to_a_sharper_output_at_a_negative_origin_keeps_the_pet_whole(perch, sway, scale):
    sway.command(f"output HEADLESS-2 mode {int(800 * scale)}x{int(900 * scale)} scale {scale} "
                 "position -800 -100")
    allow_crossing(perch)
    perch.start().ask("place", x=300, y=1024)
    drag(perch, sway, (10, 600))
    right = [round(it * scale) for it in (760, 640, 800, 750)]
    until(lambda: count_pixels(sway.picture(output="HEADLESS-2").crop(right), is_feather) >
          1000 * scale ** 2, "its left part, level with the rest and as large")
    sway.glide((10, 600), (-10, 600), 4)
    other = next(it for it in perch.status()["screens"] if it["name"] == "HEADLESS-2")
    until(lambda: abs(perch.pet()["x"] - other["x"] - 790 * scale) <= 1, "the grip to hold")
    until(lambda: count_pixels(sway.picture((0, 540, 48, 650)), is_feather) > 1000, "the rest")
    sway.release()
    perch.until(motion="resting", y=other["y"] + other["height"])
