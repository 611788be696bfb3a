"""Physics, the slingshot, peeking, opacity, the lock and click-through."""
import pytest

from display import WALLPAPER, count_pixels, is_feather
from harness import until
from scenes import pick_up, shown_at
from test_menu import click, items, open_menu

RUBBER = (0xf0, 0x65, 0x4f)
BAND, ARC = (290, 680, 420, 800), (560, 100, 1280, 600)


def configure(perch, *slot, **settings):
    for key, value in settings.items():
        perch.run("config", "set", f"pet.{key}", value, *slot)


def pixels_of(desktop, box, colour):
    return count_pixels(desktop.picture(box), lambda pixel: pixel == colour)


def aim(perch, desktop):
    pick_up(perch, desktop, shown_at(perch, desktop, 300, desktop.height), (500, 600))
    desktop.click(500, 600, 3)
    anchor = perch.until(aiming=True)
    desktop.glide((500, 600), (350, 750), 10)
    until(lambda: pixels_of(desktop, BAND, RUBBER) > 300, "the band")
    until(lambda: pixels_of(desktop, ARC, (255, 255, 255)) > 200, "the dots")
    perch.until(x=anchor["x"], y=anchor["y"], motion="dragged")
    return anchor


def assert_sling_is_put_away(perch, desktop):
    until(lambda: pixels_of(desktop, BAND, RUBBER) == 0, "the band to go")
    until(desktop.is_free, "the keyboard to be given back")
    assert not perch.status()["menu"]["open"]


def test_the_slingshot_fires_along_its_dots(perch, desktop):
    aim(perch.start(), desktop)
    picture = desktop.picture()
    with perch.track() as track:
        desktop.release()
        landed = perch.until(motion="resting")
    assert landed["x"] > 1000
    centres = [(pet["x"], pet["y"] - 44) for pet in track.moving("falling")]
    dots = [(x, y) for x in range(600, 1000, 2) for y in range(100, 600, 2)
            if picture.getpixel((x, y)) == (255, 255, 255)]
    on_dots = [(x, y) for x, y in centres if 600 < x < 1000]
    assert on_dots and dots
    for x, y in on_dots:
        assert min(abs(complex(x - a, y - b)) for a, b in dots) < 24
    assert_sling_is_put_away(perch, desktop)


@pytest.mark.parametrize("way", ["escape", "right-click"])
def test_a_shot_can_be_cancelled(perch, plain_desktop, way):
    typed = perch.home / "typed"
    plain_desktop.terminal(0, 0, rows=3, command=f"stty -icanon; cat >{typed}")
    until(typed.exists, "the terminal")
    anchor = aim(perch.start(), plain_desktop)
    if way == "escape":
        plain_desktop.key("Escape")
    else:
        plain_desktop.click(350, 750, 3)
    perch.until(aiming=False)
    plain_desktop.release()
    assert abs(perch.until(perch="floor", motion="resting")["x"] - anchor["x"]) < 60
    assert_sling_is_put_away(perch, plain_desktop)
    plain_desktop.key("a")
    assert until(typed.read_text, "the key") == "a"


def drop_at_edge(perch, desktop, x):
    pick_up(perch, desktop, shown_at(perch, desktop, 600, desktop.height), (600, 500))
    desktop.glide((600, 500), (x, 500), 12, release=True)


def shows_peeking(desktop, x):
    feathers = count_pixels(desktop.picture(), is_feather)
    at_edge = count_pixels(desktop.picture((x - 70, 420, x + 70, 580)), is_feather)
    return 800 < feathers == at_edge


@pytest.mark.parametrize("side", ["left", "right"])
def test_it_peeks_until_it_is_dragged_out(perch, plain_desktop, side):
    edge, inward = (0, 1) if side == "left" else (plain_desktop.width - 1, -1)
    drop_at_edge(perch.start(), plain_desktop, edge)
    perch.until(peeking=side, perch="air")
    until(lambda: shows_peeking(plain_desktop, edge), "the pet at the edge")
    assert "peeking" in perch.run("status").stdout
    perch.stop()
    pet = perch.start().until(peeking=side, motion="resting")
    until(lambda: shows_peeking(plain_desktop, edge), "the pet at the edge again")
    grip = edge + 20 * inward, pet["y"] - 50
    plain_desktop.press(*grip)
    plain_desktop.glide(grip, (600, 500), 12)
    perch.until(motion="dragged", peeking=None)
    plain_desktop.release()
    perch.until(perch="floor")


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_it_does_not_peek_where_a_screen_lies_beyond(perch, sway):
    drop_at_edge(perch.start(), sway, sway.width - 1)
    assert perch.until(motion="resting", perch="floor")["peeking"] is None


@pytest.mark.parametrize("may_cross", [False, True])
def test_the_band_is_drawn_over_a_border_and_the_pet_stays(perch, may_cross):
    perch.run("config", "set", "allow_cross_screen", may_cross)
    perch.start("--backend", "headless", "--fake-clock").ask("stage", screens=[
        {"name": name, "x": x, "y": 0, "width": 1920, "height": 1080}
        for name, x in [("headless", 0), ("beside", 1920)]])
    perch.ask("place", x=1800, y=1080)
    perch.advance(1)
    perch.ask("pointer", x=1800, y=1030, down=True)
    perch.ask("pointer", x=1800, y=600, down=True, right_click=True)
    perch.ask("pointer", x=2000, y=650, down=True)
    assert perch.advance(1)["screen"] == "headless"
    assert not perch.status()["crossing_offer"]
    perch.ask("pointer", x=2000, y=650, down=False)
    assert perch.advance(10)["x"] < 1000


def test_a_floating_pet_keeps_its_place(perch):
    configure(perch, physics="float")
    perch.start("--backend", "headless", "--fake-clock").run("place", 700, 300)
    wanted = {"x": 700, "y": 300, "perch": "air", "motion": "resting"}
    assert wanted.items() <= perch.advance(100).items()
    perch.stop()
    assert wanted.items() <= perch.start("--backend", "headless", "--fake-clock").advance(9).items()
    configure(perch, physics="bouncy")
    assert perch.pet()["motion"] == "falling"
    assert perch.advance(15)["perch"] == "floor"


def test_a_locked_pet_is_petted_but_not_dragged(perch, plain_desktop):
    configure(perch, locked="true")
    pet = shown_at(perch.start(), plain_desktop, 500, plain_desktop.height)
    grip = 500, pet["y"] - 50
    with perch.track() as track:
        plain_desktop.press(*grip)
        plain_desktop.glide(grip, (800, 500), 12, release=True)
        plain_desktop.click(*grip)
        perch.until(mood="love")
    assert {(it["x"], it["y"]) for it in track.pets} == {(500, pet["y"])}
    plain_desktop.click(*grip, 3)
    until(lambda: perch.status()["menu"]["open"], "its menu")


@pytest.mark.parametrize("way_back", [["recall"], [], ["config", "set", "pet.click_through", "no"]])
def test_click_through_and_the_way_back(perch, plain_desktop, way_back):
    reports = perch.home / "clicks"
    plain_desktop.terminal(0, plain_desktop.height - 400, columns=200, rows=29,
                           command=rf"stty raw; printf '\033[?1000h\033[?1006h'; cat >{reports}")
    until(reports.exists, "the terminal")
    pet = shown_at(perch.start(), plain_desktop, 500, plain_desktop.height)
    configure(perch, click_through="true")
    until(lambda: "perch recall" in (perch.status()["bubble"] or ""), "the way back")
    assert "click-through" in perch.run("status").stdout
    until(lambda: plain_desktop.click(500, pet["y"] - 50) or "<0;" in reports.read_text(),
          "a click to reach the terminal")
    perch.run(*way_back)
    assert not perch.pet()["click_through"]
    until(lambda: perch.run("config", "get", "pet.click_through").stdout == "false\n", "the file")
    pet = shown_at(perch, plain_desktop, 800, plain_desktop.height)
    pick_up(perch, plain_desktop, pet, (700, 400))


def test_a_faint_pet_is_as_easy_to_grab(perch, desktop):
    pet = shown_at(perch.start(), desktop, 500, desktop.height)
    belly = 498, pet["y"] - 22, 502, pet["y"] - 18
    full = desktop.picture(belly).getpixel((0, 0))[0]
    assert "0.2 to 1" in perch.run("config", "set", "pet.opacity", 0, status=1).stderr
    shown = perch.status()["frames"]["presented"]
    configure(perch, opacity=0.2)
    until(lambda: perch.status()["frames"]["presented"] > shown + 1, "new frames")
    share = 0.2 if perch.status()["abilities"]["blending"] else 1
    red = WALLPAPER[0] + (full - WALLPAPER[0]) * share
    until(lambda: abs(desktop.picture(belly).getpixel((0, 0))[0] - red) < 8, "the new opacity")
    desktop.press(468, pet["y"] - 40)
    desktop.glide((468, pet["y"] - 40), (700, 400), 12)
    perch.until(motion="dragged")


@pytest.mark.parametrize("entry, key, value", [
    ("play.bouncy", "physics", "bouncy"), ("play.lock", "locked", True),
    ("play.click_through", "click_through", True)])
def test_the_menu_sets_it_for_its_own_pet(staged, entry, key, value):
    staged.run("spawn")
    staged.run("place", 200, 1080, "--slot", 1)
    staged.advance(6)
    open_menu(staged, "play")
    staged.advance(0.5)
    assert items(staged)["play.flutter"]["state"] == "chosen"
    click(staged, items(staged)[entry]["box"])
    first, second = staged.status()["pets"]
    assert first[key] == value != second[key]
    assert staged.run("config", "get", f"pet.{key}").stdout == f"{str(value).lower()}\n"


def test_recall_gives_every_pet_its_clicks_back(staged):
    staged.run("spawn")
    configure(staged, "--slot", 1, click_through="true")
    staged.run("recall")
    assert [pet["click_through"] for pet in staged.status()["pets"]] == [False, False]
