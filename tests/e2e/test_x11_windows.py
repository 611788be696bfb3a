"""The pet among real windows, with and without a compositor."""
import pytest

from display import Display
from harness import until
from scenes import stand_on


def test_a_window_that_opens_overhead_does_not_lift_it(perch, display):
    perch.start().ask("place", x=600, y=display.height)
    with perch.track() as track:
        display.xterm(400, 300)
        over = display.xterm(400, display.height - 160)
        until(lambda: display.shows_pet(perch.pet()), "the pet above the new window")
        heights = {pet["y"] for pet in track.pets}
    stand_on(perch, display, over)
    assert heights == {display.height}


def test_it_rides_a_window_that_is_dragged_in_leaps(perch, plain_display):
    display = plain_display
    window = display.xterm(100, 300)
    pet = stand_on(perch.start(), display, window)
    left, top, _, _ = display.frame(window)
    with perch.track() as track:
        display.xdotool("mousemove", left + 60, top + 10, "mousedown", 1)
        display.glide((left + 60, top + 10), (left + 100, top + 20), 10)
        until(lambda: display.frame(window)[0] > left, "the window to follow the pointer")
        # Each of these is under the limit, and together they are far over it.
        display.glide((left + 100, top + 20), (left + 700, top + 320), 3, "mouseup", 1)
        until(lambda: display.frame(window)[0] > left + 550, "the window to arrive")
        until(lambda: perch.pet()["x"] - pet["x"] == display.frame(window)[0] - left, "the ride")
    assert {pet["motion"] for pet in track.pets} == {"resting"}
    arrived = perch.until(y=display.frame(window)[1])
    until(lambda: display.shows_pet(arrived), "the pet on the window")


@pytest.mark.parametrize("command", [
    "xdotool windowminimize {}", "wmctrl -ir {} -t 1", "wmctrl -s 1",
    "wmctrl -ir {} -e 0,800,600,-1,-1", "wmctrl -ir {} -e 0,-1,-1,60,-1",
    "wmctrl -ir {} -b add,maximized_vert,maximized_horz",
])
def test_it_falls_when_its_window_leaves(perch, plain_display, command):
    window = plain_display.xterm(100, 700)
    stand_on(perch.start(), plain_display, window)
    plain_display.run(*command.format(window.id).split())
    pet = perch.until(perch="floor", motion="resting")
    until(lambda: plain_display.shows_pet(perch.pet()), "the pet on this workspace")
    assert pet["x"] < 500


def test_a_covered_edge_is_no_ground(perch, plain_display):
    lower = plain_display.xterm(300, 700)
    plain_display.xterm(200, 640, columns=100)
    perch.start().ask("place", x=480, y=700)
    perch.until(perch="floor")
    plain_display.run("wmctrl", "-ia", lower.id)
    stand_on(perch, plain_display, lower)


def test_a_client_side_shadow_is_left_out(perch, plain_display):
    window = plain_display.window(300, 600, 400, 200, _GTK_FRAME_EXTENTS=[20, 20, 70, 20])
    perch.start().ask("place", x=500, y=500)
    assert perch.until(motion="resting")["y"] == plain_display.frame(window)[1] + 70


def test_it_hops_onto_a_panel_that_appears(perch, plain_display):
    width, height = plain_display.width, plain_display.height
    perch.start().ask("place", x=600, y=height)
    with perch.track() as track:
        panel = plain_display.window(
            0, height - 40, width, 40, "DOCK",
            _NET_WM_STRUT_PARTIAL=[0, 0, 0, 40, 0, 0, 0, 0, 0, 0, 0, width - 1])
        perch.until(y=height - 40, motion="resting")
    assert track.moving("hopping")
    panel.destroy()
    plain_display.x.sync()
    perch.until(y=height, motion="resting")


@pytest.mark.parametrize("opener", ["mousemove 560 930 click 3",
                                    "mousemove 600 900 keydown ctrl mousedown 3"],
                         ids=["openbox", "xterm"])
def test_it_steps_out_from_under_a_menu(perch, plain_display, opener):
    if "ctrl" in opener:
        plain_display.xterm(400, 800)
    perch.start().ask("place", x=600, y=plain_display.height)
    plain_display.xdotool(*opener.split())
    until(lambda: abs(perch.pet()["x"] - 600) > 48, "it to step out")
    perch.until(motion="resting", activity="tucked")


@pytest.mark.parametrize("command", ["show", "recall", "config set hide_in_fullscreen false"])
def test_it_can_be_had_over_a_fullscreen_window(perch, plain_display, command):
    display = plain_display
    display.run("wmctrl", "-ir", display.xterm(700, 100).id, "-b", "add,fullscreen")
    perch.start().until(visible=False)
    perch.run(*command.split())
    assert perch.pet()["visible"]
    pet = perch.until(perch="floor", motion="resting")
    until(lambda: display.shows_pet(pet), "the pet over the film")


def test_it_comes_to_watch_typing(perch, plain_display):
    window = plain_display.xterm(100, 500, command="cat >/dev/null")
    perch.run("config", "set", "pet.wander", "true")
    perch.start().until(motion="resting", perch="floor")

    def watches():
        plain_display.xdotool("type", "--delay", 80, "abc")
        return perch.pet()["perch"] == f"window:{window.id}"

    until(watches, "the pet on the focused window")
    perch.until(activity="resting")


def test_it_leaves_the_prompt_of_a_tiled_window(perch):
    config = perch.home / "i3.conf"
    config.write_text("# i3 config file (v4)\nfont fixed\n")
    display = Display(perch.home, manager=("i3", "-c", config))
    try:
        perch.env["DISPLAY"] = display.name
        window = display.xterm(0, 0)
        frame = display.frame(window)
        perch.start().ask("place", x=100, y=display.height)
        until(lambda: perch.pet()["x"] > display.width - 300, "the pet in the right corner")
        until(lambda: display.shows_pet(perch.pet()), "the pet over the terminal")
        assert display.frame(window) == frame
    finally:
        display.close()
