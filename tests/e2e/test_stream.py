"""stream_capture_mode: slot 0 in an ordinary window, seen as a recorder sees it."""
import json

import pytest
from PIL import Image
from Xlib import X
from Xlib.ext import composite

from display import WALLPAPER, count_pixels, is_feather
from harness import PERCH, until
from island import PAPER, ask, decision_of, island
from sway import Sway, Window

CLEAR = (0, 0, 0, 0)
KEYS = {"green": (0, 255, 0, 255), "blue": (0, 0, 255, 255), "magenta": (255, 0, 255, 255)}


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class Stream:
    """The pet's window. Points are in its own pixels."""

    def __init__(self, perch, desktop):
        self.perch, self.desktop = perch, desktop
        self.is_sway = isinstance(desktop, Sway)
        if self.is_sway:
            desktop.command("for_window [app_id=perch-stream] floating enable")
        perch.run("config", "set", "stream_capture_mode", "true")

    def start(self):
        return self.opened_by(self.perch.start)

    def opened_by(self, action):
        known = set(self.desktop.windows())
        action()
        new, = until(lambda: set(self.desktop.windows()) - known, "the window")
        if self.is_sway:
            self.window = Window(new)
        else:
            self.window = self.desktop.x.create_resource_object("window", new)
            until(lambda: self.window.get_attributes().map_state == X.IsViewable, "it to show")
            self.window.composite_redirect_window(composite.RedirectAutomatic)
        self.perch.until(motion="resting", visible=True)
        return self

    def label(self):
        if self.is_sway:
            node = self.desktop.node(self.window)
            return node["name"], node["app_id"], node["pid"]
        return (self.window.get_wm_name(), self.window.get_wm_class()[1],
                *self.desktop.property(self.window, "_NET_WM_PID"))

    def box(self):
        if self.is_sway:
            node = self.desktop.node(self.window)
            inner = node["window_rect"]
            left, top = node["rect"]["x"] + inner["x"], node["rect"]["y"]
            return left, top, left + inner["width"], top + inner["height"]
        corner = self.desktop.root.translate_coords(self.window, 0, 0)
        size = self.window.get_geometry()
        return corner.x, corner.y, corner.x + size.width, corner.y + size.height

    def on_desktop(self, point):
        left, top, _, _ = self.box()
        return point[0] + left, point[1] + top

    def reshape(self, x, y, width, height):
        if self.is_sway:
            self.desktop.command(f"resize set {width} {height}, move position {x} {y}", self.window)
        else:
            self.desktop.run("wmctrl", "-ir", self.window.id, "-e", f"0,{x},{y},{width},{height}")
        until(lambda: self.desktop.frame(self.window)[:2] == (x, y), "the window to move")

    def capture(self):
        """The window's own pixmap. Sway can capture only outputs, so there the wallpaper that
        shows through counts as clear."""
        if self.is_sway:
            picture = self.desktop.picture(self.box()).convert("RGBA")
            picture.putdata([CLEAR if it[:3] == WALLPAPER else it for it in picture.getdata()])
            return picture
        it = self.window.get_geometry()
        pixmap = self.window.composite_name_window_pixmap()
        data = pixmap.get_image(0, 0, it.width, it.height, X.ZPixmap, 0xffffffff).data
        pixmap.free()
        return Image.frombytes("RGBA", (it.width, it.height), data, "raw", "BGRA")

    def shows_pet_on(self, background):
        """Whether feathers fill the pet's box and lie nowhere else, and the rest is background."""
        picture, box = self.capture(), self.perch.pet()["box"]
        inside = count_pixels(picture.crop(box), is_feather)
        return (inside > 0.25 * (box[2] - box[0]) * (box[3] - box[1])
                and count_pixels(picture, is_feather) < inside * 1.15
                and count_pixels(picture, background.__eq__) > 0.7 * picture.width * picture.height)

    def paper(self):
        return count_pixels(self.capture(), lambda it: it[:3] == PAPER or min(it) > 250)


@pytest.fixture
def stream(perch, desktop):
    return Stream(perch, desktop)


@pytest.fixture
def plain_stream(perch, plain_desktop):
    perch.run("config", "set", "stream_background", "green")
    return Stream(perch, plain_desktop)


def test_it_is_a_listed_window_with_the_pet_and_its_bubble(perch, stream):
    perch.run("config", "set", "stream_background", "blue")
    stream.start()
    assert stream.label() == ("Perch", "perch-stream", perch.process.pid)
    assert [screen["name"] for screen in perch.status()["screens"]] == ["stream-window"]
    until(lambda: stream.shows_pet_on(KEYS["blue"]), "the pet")
    assert stream.paper() < 500
    perch.run("say", "Hello, chat! We are live.")
    until(lambda: stream.paper() > 3000, "the bubble")
    assert "Stream capture mode" in perch.run("status").stdout
    advice = perch.run("doctor").stdout
    assert "ok   Stream capture mode" in advice and "compositor" not in advice


def test_the_background_changes_at_once_and_a_key_has_no_fringe(perch, stream):
    stream.start()
    perch.run("event", "working")
    for name, colour in KEYS.items():
        perch.run("config", "set", "stream_background", name)
        until(lambda: stream.shows_pet_on(colour), name)
        assert perch.status()["stream"] == {"open": True, "background": name, "note": None,
                                            "kept_in": 0}

    # Nothing of the bird is purple, so such a pixel is a shadow, an aura or an edge over the key.
    def is_fringe(pixel):
        return pixel != KEYS["magenta"] and min(pixel[0], pixel[2]) > pixel[1] + 90

    assert count_pixels(stream.capture(), is_fringe) == 0


def test_transparent_is_real_alpha_and_else_green_with_a_word(perch, plain_display):
    stream = Stream(perch, plain_display).start()
    until(lambda: stream.shows_pet_on(KEYS["green"]), "the key")
    assert perch.status()["stream"]["background"] == "green"
    assert "no compositor" in perch.log.read_text()
    assert "note With no compositor" in perch.run("doctor").stdout
    plain_display.start_compositor()
    until(lambda: stream.shows_pet_on(CLEAR), "alpha")
    assert count_pixels(stream.capture(), lambda it: 0 < it[3] < 255) > 300
    assert perch.status()["stream"] == {"open": True, "background": "transparent", "note": None,
                                        "kept_in": 0}
    plain_display.stop_compositor()
    until(lambda: stream.shows_pet_on(KEYS["green"]), "the key again")


def test_on_wayland_it_is_transparent_and_sharp_at_scale_two(perch, sway):
    stream = Stream(perch, sway).start()
    until(lambda: stream.shows_pet_on(CLEAR), "the wallpaper to show through")
    stream.reshape(20, 20, 400, 400)
    sway.command("output * scale 2")
    until(lambda: perch.status()["screens"][0]["scale"] == 2, "the scale")
    until(lambda: count_pixels(sway.picture(output="HEADLESS-1"), is_feather) > 9000, "the pet")


def test_it_takes_no_focus_and_is_captured_under_a_fullscreen_game(perch, display):
    perch.run("config", "set", "stream_background", "green")
    game = display.xterm(50, 50)
    until(lambda: display.active_window() == game.id, "the focus")
    stream = Stream(perch, display).start()
    assert display.active_window() == game.id
    display.set_fullscreen(game, True)
    display.run("wmctrl", "-ia", game.id)
    until(lambda: display.frame(game)[2] == display.width, "fullscreen")
    until(lambda: count_pixels(display.picture(), is_feather) == 0, "it to be covered")
    perch.run("place", 100, 480)
    perch.run("say", "Still here, under the game.")
    until(lambda: stream.paper() > 3000 and stream.shows_pet_on(KEYS["green"]), "new frames")


def test_on_wayland_it_keeps_drawing_out_of_sight(perch, sway):
    Stream(perch, sway).start()
    sway.command("workspace 2")
    perch.run("event", "working")
    before = perch.status()["frames"]["presented"]
    until(lambda: perch.status()["frames"]["presented"] > before + 60, "frames")


def test_it_is_petted_dragged_and_fed_in_a_window_that_has_moved(perch, plain_stream):
    stream, desktop = plain_stream.start(), plain_stream.desktop
    stream.reshape(300, 200, 700, 500)
    until(lambda: perch.status()["screens"][0]["width"] > 640, "the new size")
    floor = perch.status()["screens"][0]["height"]
    pet = perch.until(motion="resting", y=floor)
    desktop.click(*stream.on_desktop(centre(pet["box"])))
    perch.until(mood="love")

    grip = stream.on_desktop(centre(pet["box"]))
    goal = grip[0] - 300, grip[1] - 200
    desktop.move(grip[0] + 1, grip[1])
    with perch.track() as track:
        desktop.glide(grip, grip, 60)  # Too slow for a double click.
        desktop.press(*grip)
        desktop.glide(grip, goal, 20)
        until(lambda: abs(perch.pet()["x"] - pet["x"] + 300) <= 2, "it to follow")
        desktop.glide(goal, (5, 5), 10, release=True)
        pet = perch.until(motion="resting", y=floor)
    assert track.moving("dragged") and all(0 <= it["x"] <= 700 for it in track.pets)
    until(lambda: stream.shows_pet_on(KEYS["green"]), "no trail")

    desktop.click(*stream.on_desktop(centre(pet["box"])), button=3)
    menu = until(lambda: perch.status()["menu"].get("items"), "the menu")
    until(lambda: stream.paper() > 3000, "its buttons")

    def opens_the_first_ring():
        items = perch.status()["menu"]["items"]
        if items[0]["id"] != menu[0]["id"]:
            return True
        desktop.click(*stream.on_desktop(centre(items[0]["box"])))

    until(opens_the_first_ring, "the food")


def test_resizing_keeps_it_on_the_floor(perch, plain_stream):
    plain_stream.start()
    for corner, (width, height) in enumerate([(900, 700), (320, 300)], 30):
        plain_stream.reshape(corner, corner, width, height)
        until(lambda: abs(perch.status()["screens"][0]["width"] - width) < 10, "the size")
        pet = perch.until(motion="resting", perch="floor", y=perch.status()["screens"][0]["height"])
        assert pet["box"][2] <= width
        until(lambda: plain_stream.shows_pet_on(KEYS["green"]), "the pet")


@pytest.mark.usefixtures("with_modules")
def test_the_island_hotkeys_and_terminals_still_work(perch, plain_display):
    perch.run("config", "set", "stream_background", "green")
    stream = Stream(perch, plain_display).start()
    stream.reshape(600, 100, 640, 480)
    plain_display.env.update(perch.env)
    terminal = plain_display.xterm(20, 700, command=f"{PERCH} event working; exec sleep 1000")
    until(lambda: [it["terminal"] for it in perch.status()["sessions"]] == [terminal.id], "it")
    other = plain_display.xterm(20, 300)
    until(lambda: plain_display.active_window() == other.id and stream.paper() > 5000, "the island")
    _, top, right, bottom = island(perch)["box"]
    plain_display.click(*stream.on_desktop((right - 30, (top + bottom) // 2)))
    row = until(lambda: island(perch)["rows"], "the card")[0]

    def raises():
        plain_display.click(*stream.on_desktop(centre(row["box"])))
        return plain_display.active_window() == terminal.id

    until(raises, "the terminal to be raised")
    hook = ask(perch, "make")
    until(lambda: plain_display.key("super+alt+y") or hook.poll() is not None, "the answer")
    assert decision_of(hook)["behavior"] == "allow"


def test_it_hears_typing(perch, plain_display):
    perch.run("config", "set", "stream_background", "green")
    plain_display.xterm(20, 20)
    Stream(perch, plain_display).start()
    plain_display.start_typing("x" * 400)
    perch.until(mood="listening")


def slots(perch):
    return [pet["slot"] for pet in perch.status()["pets"]]


def saved_slots(perch):
    return json.loads((perch.config / "overlay-active-pets.json").read_text())["slots"]


def pets_files(perch):
    return {path.name: path.read_bytes() for path in perch.config.glob("*-*.json")}


def test_it_is_closed_and_restored_and_the_program_stays(perch, plain_stream):
    stream, desktop = plain_stream.start(), plain_stream.desktop
    for close in lambda: desktop.close_window(stream.window), lambda: perch.run("close", 0):
        close()
        until(lambda: not desktop.windows() and not slots(perch), "the window to close")
        assert "`perch spawn` opens it" in perch.run("status").stdout
        assert saved_slots(perch) == []
        stream.opened_by(lambda: perch.run("spawn"))
        until(lambda: stream.shows_pet_on(KEYS["green"]), "the pet")
        assert slots(perch) == saved_slots(perch) == [0]


def test_other_pets_are_refused_and_nothing_of_the_window_is_saved(perch, plain_desktop):
    perch.start()
    perch.run("spawn")
    perch.run("spawn")
    perch.run("place", 200, plain_desktop.height)
    perch.until(motion="resting")
    perch.stop()
    files = pets_files(perch)
    assert len(files) == 4

    stream = Stream(perch, plain_desktop)
    refusals = [perch.run("--slot", 1, status=1)]
    stream.start()
    for command in ["spawn"], ["close", 1], ["place", 9, 9, "--slot", 2]:
        refusals.append(perch.run(*command, status=1))
    assert all("config set stream_capture_mode false" in it.stderr for it in refusals)
    assert slots(perch) == [0] and perch.status()["stream"]["kept_in"] == 2
    perch.run("place", 500, 100)
    perch.until(motion="resting")
    perch.stop()
    assert pets_files(perch) == files

    perch.start().run("close", 0)
    assert saved_slots(perch) == [1, 2]
    perch.run("spawn")
    assert pets_files(perch) == files

    perch.run("config", "set", "stream_capture_mode", "false")
    assert slots(perch) == [0] and perch.status()["stream"]
    perch.run("restart")
    assert slots(perch) == [0, 1, 2] and perch.status()["stream"] is None
    assert perch.pet()["x"] == 200
    until(lambda: not plain_desktop.windows(), "the window to go")


def test_a_first_start_stamps_no_screen(perch, plain_stream):
    files = pets_files(perch)
    plain_stream.start()
    perch.run("place", 100, 100)
    perch.until(motion="resting", own_screen=None)
    perch.stop()
    assert pets_files(perch) == files


def test_a_hidden_pet_leaves_the_key_from_edge_to_edge(perch, plain_stream):
    plain_stream.start()
    perch.run("hide")
    until(lambda: [it for _, it in plain_stream.capture().getcolors(1 << 24)] == [KEYS["green"]],
          "nothing but the key")


@pytest.mark.usefixtures("with_modules")
def test_no_bird_is_lent_and_no_hook_waits_for_a_closed_window(perch, plain_display):
    perch.run("config", "set", "pet_per_session", "true")
    Stream(perch, plain_display).start()
    hook = ask(perch, "make")
    perch.run("close", 0)
    assert decision_of(hook) is None
    assert slots(perch) == []


@pytest.mark.usefixtures("with_modules")
def test_what_stands_still_is_drawn_again_after_a_change_of_workspace(perch, display):
    stream = Stream(perch, display).start()

    def island_paper():
        return count_pixels(display.picture(), PAPER.__eq__)

    until(lambda: island_paper() > 9999 and not perch.status()["bubble"], "the island")
    display.run("wmctrl", "-s", 1)
    until(lambda: stream.window.get_attributes().map_state != X.IsViewable, "it to go")
    display.run("wmctrl", "-s", 0)
    until(lambda: stream.window.get_attributes().map_state == X.IsViewable, "it to come back")
    until(lambda: stream.paper() > 9999, "the island again")
