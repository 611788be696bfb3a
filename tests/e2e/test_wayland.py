"""What only Wayland has: mixed scales, outputs that go dark or go, and a compositor's whims."""
import re
import time
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from display import WALLPAPER, count_pixels, is_feather
from harness import until
from scenes import pick_up, shown_at
from wayland_relay import Relay

ONE, TWO = "HEADLESS-1", "HEADLESS-2"


def drawn_box(sway, output):
    """Around all that is not wallpaper, in the output's own pixels."""
    picture = sway.picture(output=output)
    picture.paste(WALLPAPER, (0, 0, 80, 80))  # The pointer rests there.
    picture = picture.crop((0, 0, picture.width - 2, picture.height - 2))  # Grim rounds up.
    return ImageChops.difference(picture, Image.new("RGB", picture.size, WALLPAPER)).getbbox()


def shows_only(sway, output, pet, origin=0):
    """Whether the pet is at its box, at its size, and has left no trail."""
    left, top, right, bottom = pet["box"]
    box, size = drawn_box(sway, output), right - left
    wanted = left - origin, top, right - origin, bottom
    return box and all(abs(a - b) < size / 6 for a, b in zip(box, wanted))


def soft_pixels_at_its_side(sway, output, pet, origin=0):
    """Between the wallpaper and the feathers. Stretching an image makes more, or none."""
    left, top, right, bottom = pet["box"]
    y = top + (bottom - top) // 3
    row = sway.picture(output=output).crop((left - origin - 9, y, pet["x"] - origin, y + 1))
    pixels = list(row.getdata())
    first = next(i for i, pixel in enumerate(pixels) if pixel != WALLPAPER)
    return sum(pixel[0] < 200 for pixel in pixels[first:first + 6])


def counter(perch, file, name):
    return int(re.search(rf"^{name}:\s*(\d+)", Path(f"/proc/{perch.process.pid}/{file}")
                         .read_text(), re.M)[1])


@pytest.mark.parametrize("nested_sway", [2], indirect=True)
def test_two_outputs_at_scales_1_and_2_and_an_unplug(perch, nested_sway):
    perch.run("config", "set", "allow_cross_screen", "true")
    sway, one, two = nested_sway, "WL-1", "WL-2"
    sway.command(f"output {two} scale 2")
    screens = perch.start().status()["screens"]
    assert [(it["name"], it["x"], it["width"], it["scale"]) for it in screens] == [
        (one, 0, 1280, 1), (two, 1280, 1280, 2)]
    perch.ask("place", x=1901, y=900)
    pet = perch.until(screen=two, y=1024, motion="resting")
    assert pet["box"][2] - pet["box"][0] == 192
    until(lambda: shows_only(sway, two, pet, 1280), "the large pet")
    assert soft_pixels_at_its_side(sway, two, pet, 1280) <= 2

    grip = 1280 + (pet["x"] - 1280) // 2, 512 - 50
    sway.press(*grip)
    sway.glide(grip, (grip[0] - 100, 300), 12)
    held = perch.until(motion="dragged", x=pet["x"] - 200, y=700)
    until(lambda: shows_only(sway, two, held, 1280), "the pet in the hand")
    sway.unplug(two)
    sway.release()
    sway.move(5, 5)
    pet = perch.until(screen=one, y=1024, motion="resting")
    until(lambda: shows_only(sway, one, pet), "the small pet")


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_a_drag_goes_on_over_another_output_and_nothing_spills_there(perch, sway):
    pick_up(perch, sway, shown_at(perch.start(), sway, 1000, 1024), (1100, 500))
    sway.glide((1100, 500), (1500, 300), 12)
    pet = perch.until(motion="dragged", screen=ONE, y=350)
    until(lambda: sway.shows_pet(pet), "the pet at the edge")
    assert count_pixels(sway.picture(output=TWO), is_feather) == 0
    sway.release()
    perch.until(motion="resting")


def test_a_fractional_scale_leaves_no_trail(perch, sway):
    perch.start()
    sway.command(f"output {ONE} scale 1.5")
    until(lambda: perch.status()["screens"][0]["scale"] == 1.5, "the scale")
    for x, y in (300, 1023), (901, 600):
        perch.ask("place", x=x, y=y)
        pet = perch.until(motion="resting", perch="floor")
        assert pet["box"][2] - pet["box"][0] == 144
        until(lambda: shows_only(sway, ONE, pet), "the pet")
    assert soft_pixels_at_its_side(sway, ONE, pet) <= 2
    sway.click(pet["x"] / 1.5, pet["y"] / 1.5 - 50)
    perch.until(mood="love")


def test_it_outlives_every_output(perch, nested_sway):
    sway = nested_sway
    sway.unplug("WL-1")
    assert perch.start().status()["screens"] == []
    for name in "WL-2", "WL-3":
        sway.plug()
        until(lambda: perch.pet()["visible"] and sway.shows_pet(perch.pet()), "the pet")
        sway.unplug(name)
        until(lambda: perch.status()["screens"] == [], "no screen")


def test_it_sleeps_while_the_output_is_off(perch, nested_sway):
    sway = nested_sway

    def is_left_alone():
        before = counter(perch, "status", "voluntary_ctxt_switches")
        time.sleep(1.5)
        return counter(perch, "status", "voluntary_ctxt_switches") == before

    shown_at(perch.start(), sway, 300, 1024)
    perch.run("event", "working")
    sway.power("WL-1", False)
    until(is_left_alone, "the wake-ups to end")
    perch.ask("place", x=900, y=1024)
    sway.power("WL-1", True)
    until(lambda: count_pixels(sway.picture((850, 920, 950, 1024)), is_feather) > 500, "the pet")
    assert not is_left_alone()


def test_it_rises_over_a_fullscreen_window_when_asked(perch, sway):
    sway.set_fullscreen(sway.terminal(700, 100), True)
    perch.start().until(visible=False)
    perch.run("show")
    until(lambda: sway.shows_pet(perch.pet()), "the pet over the film")


def test_its_memory_does_not_grow_with_the_screen(perch, sway):
    shown_at(perch.start(), sway, 300, 1024)
    before = counter(perch, "smaps_rollup", "Rss")
    sway.command(f"output {ONE} mode 3840x2160")
    until(lambda: perch.status()["screens"][0]["width"] == 3840, "the larger screen")
    perch.ask("place", x=3000, y=2160)
    until(lambda: shows_only(sway, ONE, perch.pet()), "the pet")
    assert counter(perch, "smaps_rollup", "Rss") < before + 12 * 1024  # A screenful is 32 MiB.


def test_without_a_provider_the_island_keeps_clear_of_a_bar(perch, sway):
    del perch.env["SWAYSOCK"]
    perch.run("module", "enable", "agent_link", "dynamic_island")
    top = perch.start().status()["island"]["box"][1]
    sway.command("bar top position top")
    sway.command("bar top height 100")
    sway.spawn("swaybar", "-b", "top")
    until(lambda: perch.status()["island"]["box"][1] >= 100 > top, "the island to move down")


def test_a_surface_that_the_compositor_closes_comes_back(perch, sway):
    relay = Relay(perch)
    pick_up(perch, sway, shown_at(perch.start(), sway, 500, 1024), (500, 900))
    relay.close_layer()
    pet = perch.until(motion="resting")
    until(lambda: sway.shows_pet(pet), "the pet")
    sway.release()
    pick_up(perch, sway, perch.pet(), (300, 800))


def test_it_names_cursor_shapes_where_it_can(perch, sway):
    hand, grabbing = 4, 17
    relay = Relay(perch)
    pick_up(perch, sway, shown_at(perch.start(), sway, 500, 1024), (500, 900))
    assert relay.shapes[0] == hand and relay.shapes[-1] == grabbing


def test_a_cursor_and_a_menu_leave_no_shared_memory_mapped(perch, sway):
    sway.click(500, shown_at(perch.start(), sway, 500, 1024)["y"] - 50, 3)
    until(lambda: perch.status()["menu"]["open"], "the menu, which has the pointer everywhere")
    sway.move(50, 50)
    until(lambda: count_pixels(sway.picture((30, 30, 90, 90)), lambda it: max(it) < 20), "an arrow")
    assert counter(perch, "smaps_rollup", "Pss_Shmem") == 0


def test_without_a_layer_shell_it_runs_on_x11(perch, sway, plain_display):
    assert perch.start().status()["backend"] == "wayland"
    perch.stop()
    Relay(perch, hidden=b"zwlr_layer_shell_v1")
    assert perch.start().status()["backend"] == "x11"


def test_it_says_why_it_cannot_use_wayland(perch, sway):
    Relay(perch, hidden=b"zwlr_layer_shell_v1")
    assert "lacks zwlr_layer_shell_v1" in perch.run("--backend", "wayland", status=1).stderr
    assert "cannot open the Wayland display" in perch.run(status=1).stderr
    del perch.env["WAYLAND_DISPLAY"]
    assert "WAYLAND_DISPLAY is not set" in perch.run("--backend", "wayland", status=1).stderr


def test_a_fast_mouse_after_a_pause_is_heard_in_time(perch, sway, with_modules):
    """With no frame to wake for, its events would fill an unread socket, and sway hang up."""
    perch.run("config", "set", "reduce_motion", "true")
    shown_at(perch.start(), sway, 500, 1024)
    left, top, right, bottom = perch.status()["island"]["box"]
    for kind in "finished", "working", "finished":
        sway.move(5, 500)
        idle_at = time.monotonic() + 3
        until(lambda: time.monotonic() > idle_at, "the user to count as idle")
        perch.run("event", kind)
        sway.glide((left + 60, top + 20), (right - 20, bottom - 20), 1500, pause=0.0003)
        assert perch.answers()


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_a_window_across_unlike_scales_leaves_no_perch_in_the_air(perch, sway):
    sway.command(f"output {TWO} scale 2")
    sway.terminal(1100, 300)
    perch.start()
    until(lambda: perch.status()["abilities"]["windows"], "the windows")
    perch.ask("place", x=1150, y=200)
    assert perch.until(motion="resting")["y"] in (300, 1024)
