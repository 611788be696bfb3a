"""The round menu and the pet's card."""
import json
import math

import pytest
from PIL import Image

from display import count_pixels, is_feather
from harness import until

FIRST_RING = ["feed", "tricks", "wear", "pets", "card"]
DARK_PAPER, LIGHT_PAPER = (0x16, 0x16, 0x1d), (0xfd, 0xfd, 0xff)


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def menu(perch):
    return perch.status()["menu"]


def card(perch):
    return perch.status()["card"]


def items(perch):
    return {item["id"]: item for item in menu(perch)["items"]}


def among(perch, ids):
    """Those of the ids that the open ring has, in its order. Other parts add their own."""
    return [name for name in items(perch) if name in ids]


def click(perch, box):
    x, y = centre(box)
    for down in True, False:
        perch.ask("pointer", x=x, y=y, down=down)


def open_menu(perch, *path):
    x, y = centre(perch.pet()["box"])
    perch.ask("pointer", x=x, y=y, right_click=True)
    for name in path:
        perch.advance(0.5)
        click(perch, items(perch)[name]["box"])


def press(perch, *keys):
    for key in keys:
        perch.ask("type", key=key)


def lay_out(perch, content):
    perch.config.mkdir(parents=True, exist_ok=True)
    (perch.config / "menu.json").write_bytes(content)
    perch.ask("reload")


@pytest.fixture
def grown(perch):
    """Level 4, with 80 of that level's 200 XP."""
    perch.growth.write_text(json.dumps(
        {"version": 1, "xp": 380, "turns": 21, "verified": 8, "applied": 3}))


@pytest.fixture
def egg(perch):
    perch.growth.unlink()


class Hand:
    """Real clicks and keys on a pet that stands on the floor."""

    def __init__(self, perch, display):
        self.perch, self.display = perch, display
        perch.start()
        perch.run("place", 640, 1024)

    def find_pet(self):
        def is_shown():
            box = self.perch.until(motion="resting")["box"]
            return count_pixels(self.display.picture(box), is_feather) > 500 and box

        return centre(until(is_shown, "the pet"))

    def open_menu(self, *path):
        self.display.click(*self.find_pet(), 3)
        self.sees("menu")
        for name in path:
            self.display.click(*centre(items(self.perch)[name]["box"]))
            until(lambda: menu(self.perch).get("ring", name) == name, name)

    def sees(self, popup, paper=DARK_PAPER):
        def is_drawn():
            box = self.perch.status()[popup].get("box")
            return box and count_pixels(self.display.picture(box), lambda it: it == paper) > (
                0.35 * (box[2] - box[0]) * (box[3] - box[1]))

        until(is_drawn, f"the {popup}")

    def key(self, key, **wanted):
        self.display.key(key)
        until(lambda: wanted.items() <= menu(self.perch).items(), wanted)

    def sees_it_close(self, popup):
        until(lambda: not self.perch.status()[popup]["open"], f"the {popup} to close")
        until(self.display.is_free, "the pointer and the keyboard")


def test_real_clicks_feed_and_dress_it(grown, perch, desktop):
    hand = Hand(perch, desktop)
    hand.open_menu("feed")
    with perch.track() as track:
        desktop.move(*centre(items(perch)["feed.worm"]["box"]))
        until(lambda: menu(perch)["hovered"] == "feed.worm", "the worm to light up")
        desktop.click(*centre(items(perch)["feed.worm"]["box"]))
        hand.sees_it_close("menu")
        until(lambda: any(pet["mood"] == "content" for pet in track.pets), "it to enjoy the worm")
    assert any(pet["activity"] == "eating" for pet in track.moving("walking"))
    hand.open_menu("wear", "wear.sprout")
    perch.until(accessory="sprout")
    assert perch.run("config", "get", "pet.accessory").stdout == "sprout\n"


def test_real_keys_steer_it_and_reach_no_other_program(perch, plain_desktop):
    typed = perch.home / "typed"
    plain_desktop.terminal(50, 50, command=f"cat > {typed}")
    hand = Hand(perch, plain_desktop)
    hand.open_menu()
    assert not plain_desktop.is_free()
    hand.key("x", hovered=None)
    hand.key("Right", hovered="feed")
    hand.key("Down", hovered="tricks")
    hand.key("Return", ring="tricks", hovered="tricks.stretch")
    hand.key("Left", hovered="back")
    hand.key("BackSpace", ring=None, hovered="tricks")
    hand.key("Escape", open=False)
    hand.sees_it_close("menu")
    plain_desktop.key("o", "k", "Return")
    assert until(typed.read_text, "the terminal's line") == "ok\n"


@pytest.mark.parametrize("way", ["click", "right click", "hide", "drag"])
def test_the_pointer_and_the_keyboard_are_always_given_back(perch, plain_desktop, way):
    hand = Hand(perch, plain_desktop)
    hand.open_menu()
    if way == "hide":
        perch.run("hide")
    elif way == "drag":
        plain_desktop.press(*hand.find_pet())
        until(lambda: not menu(perch)["open"], "the menu to close")
        plain_desktop.move(200, 300)
        perch.until(motion="dragged")
        plain_desktop.release()
        perch.until(motion="resting")
    else:
        plain_desktop.click(100, 100, 1 if way == "click" else 3)
    hand.sees_it_close("menu")


def test_the_card_opens_three_ways_and_closes_three_ways(grown, perch, desktop):
    hand = Hand(perch, desktop)
    desktop.click(*hand.find_pet(), times=2)
    hand.sees("card")
    left, top, _, _ = card(perch)["box"]
    assert count_pixels(desktop.picture((left + 35, top + 35, left + 105, top + 105)),
                        is_feather) > 300
    desktop.key("Escape")
    hand.sees_it_close("card")

    hand.open_menu("card")
    hand.sees("card")
    desktop.click(left + 30, top + 30)
    hand.sees_it_close("card")

    perch.run("config", "set", "island.theme", "light")
    perch.run("card")
    hand.sees("card", LIGHT_PAPER)
    keys = perch.home / "keys"
    desktop.terminal(20, 20, command=f"cat >{keys}")
    desktop.key(*"hello", "Return")
    until(lambda: keys.exists() and keys.read_text() == "hello\n", "every key to arrive")
    if perch.status()["abilities"]["typing"]:
        until(lambda: desktop.key("x") or not card(perch)["open"], "typing to close it")
    else:
        desktop.click(*centre(card(perch)["box"]))
    hand.sees_it_close("card")


def test_a_module_adds_its_entry_and_keys_are_not_taken_for_typing(with_modules, perch,
                                                                   plain_display):
    lay = perch.config / "menu.json"
    lay.write_text('{"order": ["sessions"]}')
    hand = Hand(perch, plain_display)
    hand.open_menu()
    hand.key("Right", hovered="sessions")
    hand.key("Return", open=False)
    until(lambda: perch.status()["island"]["footer"], "the island's card")
    assert perch.pet()["activity"] != "watching"

    perch.run("module", "disable", "dynamic_island")
    hand.open_menu()
    assert "sessions" not in items(perch)
    assert lay.read_text() == '{"order": ["sessions"]}'


def test_the_card_tells_the_growth(grown, staged):
    staged.run("event", "finished", "--verified")
    staged.run("card")
    shown = card(staged)
    assert {"name": "Pip", "level": 4, "xp_to_go": 90, "progress": 0.55, "streak": 1,
            "turns": 22, "verified": 9, "applied": 3}.items() <= shown.items()
    assert [(it["state"], it.get("level")) for it in shown["wear"] + shown["tricks"]] == [
        ("ready", None), ("chosen", None), ("locked", 6), ("locked", 9),
        ("ready", None), ("ready", None), ("locked", 5), ("locked", 7)]
    staged.advance(2)
    staged.ask("type")
    assert not card(staged)["open"]


@pytest.mark.parametrize("gap, opens", [(0.39, True), (0.41, False)])
def test_only_a_double_click_opens_the_card(staged, gap, opens):
    box = staged.pet()["box"]
    click(staged, box)
    staged.advance(gap)
    click(staged, box)
    assert card(staged)["open"] == opens


def test_a_locked_entry_tells_its_level_and_does_nothing(grown, staged):
    open_menu(staged, "wear", "wear.crown")
    crown = items(staged)["wear.crown"]
    assert (crown["state"], crown["level"]) == ("locked", 9)
    assert items(staged)["wear.scarf"]["state"] == "chosen"
    assert staged.run("config", "get", "pet.accessory").stdout == "newest\n"


def test_an_accessory_that_cannot_be_stored_is_not_worn(grown, staged):
    (staged.config / "config-slot-0.json").write_text("{")
    open_menu(staged, "wear", "wear.sprout")
    assert staged.pet()["accessory"] == "scarf"
    assert "config-slot-0.json" in staged.status()["bubble"]


def test_a_double_click_on_a_ring_chooses_nothing_inside_it(staged):
    # Two buttons in each ring, so that Hide comes to lie where Pets was.
    hidden = ["feed", "tricks", "wear", "play", "quiet", "pets.home", "pets.spawn", "pets.quit"]
    lay_out(staged, json.dumps({"order": ["pets"], "hidden": hidden}).encode())
    open_menu(staged)
    box = items(staged)["pets"]["box"]
    click(staged, box)
    assert items(staged)["pets.hide"]["box"] == box
    click(staged, box)
    assert staged.advance(0.5)["visible"]
    click(staged, box)
    assert not staged.pet()["visible"]


def test_the_back_button_and_the_centre_lead_out(staged):
    open_menu(staged, "feed", "back")
    assert among(staged, FIRST_RING) == FIRST_RING
    click(staged, items(staged)["wear"]["box"])
    click(staged, menu(staged)["box"])
    assert menu(staged)["ring"] is None


def test_the_bubble_does_not_stick_out_from_under_it(staged):
    def white():
        staged.advance(0.3)
        staged.ask("snapshot", path=str(staged.home / "now.png"))
        with Image.open(staged.home / "now.png") as whole:
            return count_pixels(whole, lambda it: min(it[:3]) > 250)

    staged.run("say", "A line that is wider than the ring, and lasts for some seconds")
    assert white() > 3000
    open_menu(staged)
    assert white() < 300
    press(staged, "escape")
    assert white() > 3000


def test_quit(staged):
    open_menu(staged, "pets")
    click(staged, items(staged)["pets.quit"]["box"])
    assert staged.process.wait(10) == 0


def test_an_egg_is_offered_only_what_makes_sense(egg, staged):
    open_menu(staged)
    assert among(staged, [*FIRST_RING, "hatch"]) == ["pets", "card", "hatch"]


def test_it_stays_put_while_the_menu_is_open_which_is_not_for_ever(staged):
    until(lambda: staged.advance(0.2)["motion"] == "walking", "a stroll")
    open_menu(staged)
    staged.ask("pointer", x=5, y=5)
    x = staged.pet()["x"]
    for _ in range(8):
        press(staged, "right")
        assert staged.advance(20)["x"] == x
    assert menu(staged)["open"]
    staged.advance(11)
    assert not menu(staged)["open"]
    until(lambda: staged.advance(10)["x"] != x, "another stroll")


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("x, y", [(0, 600), (800, 600), (0, 200), (800, 200)])
def test_both_stay_whole_in_the_corners_of_a_small_screen(staged, scale, x, y):
    staged.ask("stage", screens=[dict(name="s", x=0, y=0, width=800, height=600, scale=scale)],
               windows=[dict(id=1, x=0, y=200, width=800, height=100)])
    staged.ask("place", x=x, y=y)
    staged.advance(1)
    open_menu(staged)
    ring = menu(staged)
    distances = [math.dist(centre(it["box"]), centre(ring["box"])) for it in ring["items"]]
    assert max(distances) - min(distances) < 3 * scale
    staged.run("card")
    for left, top, right, bottom in ring["box"], card(staged)["box"]:
        assert 0 <= left < right <= 800 and 0 <= top < bottom <= 600


@pytest.mark.parametrize("reduces", [False, True])
def test_it_opens_with_an_animation_unless_motion_is_reduced(staged, reduces):
    def picture():
        staged.ask("snapshot", path=str(staged.home / "now.png"))
        with Image.open(staged.home / "now.png") as whole:
            return whole.crop(menu(staged)["box"]).tobytes()

    staged.run("config", "set", "reduce_motion", str(reduces))
    open_menu(staged)
    first = picture()
    staged.advance(0.3)
    assert (picture() == first) == reduces


def test_the_layout_hides_and_reorders_and_empty_rings_vanish(staged):
    content = ('\ufeff{\r\n"order": ["Card", "gone", "wear",], // mine\r\n'
               '"hidden": ["tricks", "feed.seed", "feed.berry", "feed.worm"]}\r\n').encode()
    lay_out(staged, content)
    open_menu(staged)
    assert among(staged, FIRST_RING) == ["card", "wear", "pets"]
    assert staged.status()["problems"] == []
    staged.stop()
    assert (staged.config / "menu.json").read_bytes() == content


@pytest.mark.parametrize("content, cause", [
    (b'{"hidden": ["feed"', "line 1"),
    (b'{"order": ["card"], "hidden": "feed"}', '"hidden" must be a list'),
    (b'{"hidden": ["feed", 3]}', 'item 2 of "hidden"'),
    (b'{"hide": ["feed"]}', 'no list "order" or "hidden"'),
])
def test_a_broken_layout_gives_the_default_and_is_reported(staged, content, cause):
    lay_out(staged, b'{"hidden": ["wear"]}')
    lay_out(staged, content)
    open_menu(staged)
    assert among(staged, FIRST_RING) == FIRST_RING
    [problem] = staged.status()["problems"]
    assert "menu.json" in problem and cause in problem
    lay_out(staged, b'{"hidden": []}')
    assert staged.status()["problems"] == []


def test_play_is_refused_with_the_reason(staged):
    assert "level 5" in staged.run("trick", "spin", status=1).stderr
    staged.run("feed", "worm")
    assert staged.pet()["activity"] == "eating"
    staged.run("event", "needs-you")
    assert "answer that first" in staged.run("feed", status=1).stderr
    staged.run("hide")
    assert "out of sight" in staged.run("trick", status=1).stderr
