"""Slots, the list of pets, and their profiles."""
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from display import count_pixels
from harness import until


def members_file(perch):
    return perch.config / "overlay-active-pets.json"


def members(perch):
    return json.loads(members_file(perch).read_text())["slots"]


def store(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def start(perch, slots=None, *arguments):
    if slots is not None:
        store(members_file(perch), json.dumps({"version": 1, "slots": slots}))
    return perch.start("--backend", "headless", "--fake-clock", *arguments)


def test_spawn_takes_the_lowest_free_slot_and_each_has_its_own_profile(staged):
    assert [staged.run("spawn").stdout for _ in "ab"] == ["Mochi is in slot 1\n",
                                                          "Wren is in slot 2\n"]
    staged.run("config", "set", "pet.name", "Kiwi", "--slot", 1)
    staged.run("config", "set", "hide_in_fullscreen", "false", "--slot", 1)
    staged.run("place", 300, 1080, "--slot", 1)
    staged.run("close", 1)
    assert list(staged.pets()) == members(staged) == [0, 2]
    assert staged.run("spawn").stdout == "Kiwi is in slot 1\n"
    assert (staged.pet(1)["x"], staged.pet(1)["y"]) == (300, 1080)
    assert [pet["look"] for pet in staged.pets().values()] == ["sunny", "mint", "sky"]
    assert "hide_in" not in staged.profile(1).read_text()
    assert "pet." not in (staged.config / "config.json").read_text()


def test_closing_promotes_nobody_and_never_quits(perch, with_modules):
    start(perch, [0, 3])
    perch.run("event", "working")
    perch.run("close", 0)
    assert {slot: pet["name"] for slot, pet in perch.pets().items()} == {3: "Poppy"}
    perch.run("close", 3)
    perch.run("event", "finished")
    status = perch.ask("advance", ms=5000)
    assert status["pets"] == [] and status["growth"]["xp"] > 0 and status["island"]["visible"]
    assert "perch spawn" in perch.run("status").stdout and "perch spawn" in perch.run().stdout
    for command in ("place", 1, 1), ("feed",), ("card",), ("close", 0):
        assert "perch spawn" in perch.run(*command, status=1).stderr
    for command in ("say", "hello"), ("hide",), ("show",), ("hatch", "Momo"), ("restart",):
        perch.run(*command)
    assert perch.pets() == {}
    assert perch.run("spawn").stdout == "Momo is in slot 0\n"


def test_only_spawn_and_close_write_the_list(staged):
    staged.run("restart")
    staged.stop()
    assert not members_file(staged).exists()
    text = '\ufeff{"slots": [5, 2,], // mine\r\n "version": 1, "later": true}'
    members_file(staged).write_bytes(text.encode())
    start(staged).run("config", "reset")
    assert list(staged.pets()) == [2, 5]
    staged.stop()
    assert members_file(staged).read_bytes() == text.encode()
    assert not list(staged.config.glob("overlay*.good"))
    start(staged).run("close", 5)
    assert '"slots": [2], // mine' in members_file(staged).read_text()
    assert '"later": true' in members_file(staged).read_text()


def test_a_slot_is_selected_and_never_filled(perch):
    assert "slot 4" in perch.run("--backend", "headless", "--slot", 4, status=1).stderr
    start(perch, [0, 1, 2], "--slot", "2")
    assert [pet["lead"] for pet in perch.pets().values()] == [False, False, True]
    perch.run("--slot", 1)
    assert "slot 4" in perch.run("--slot", 4, status=1).stderr
    perch.run("--slot", 129, status=2)
    perch.run("restart")
    assert {slot: pet["lead"] for slot, pet in perch.pets().items()} == {0: False, 1: True,
                                                                         2: False}


@pytest.mark.parametrize("text", ["{oops", '{"slots": "all"}', '{"slots": [0, 129]}', "\0" * 9])
def test_a_damaged_list_is_kept_when_it_is_first_written(perch, text):
    store(members_file(perch), text)
    assert list(start(perch).pets()) == [0] and members_file(perch).read_text() == text
    assert str(members_file(perch)) in perch.status()["problems"][0]
    perch.run("spawn")
    assert members(perch) == [0, 1] and not perch.status()["problems"]
    assert (perch.config / "overlay-active-pets.json.damaged").read_text() == text


def test_a_damaged_list_gives_way_to_its_good_copy(staged):
    staged.run("spawn")
    staged.stop()
    members_file(staged).write_text('{"slots": [0')
    assert list(start(staged).pets()) == [0, 1]


def test_an_old_copy_of_the_list_drops_no_pet_that_is_out(staged):
    staged.run("spawn")
    staged.stop()
    start(staged, [0, 1, 2, 3])
    members_file(staged).write_text("{oops")
    staged.run("spawn")
    assert members(staged) == [0, 1, 2, 3, 4]


def test_with_its_only_profile_damaged_a_second_start_says_so(perch):
    store(perch.profile(), "{oops")
    assert str(perch.profile()) in start(perch).run().stderr
    assert str(perch.profile()) in perch.run("feed", status=1).stderr


@pytest.mark.parametrize("command", [["spawn"], ["close", 0]])
def test_a_list_that_cannot_be_saved_changes_nothing_and_says_so(perch, command):
    start(perch, [0])
    members_file(perch).chmod(0o400)
    assert "read-only" in perch.run(*command, status=1).stderr
    assert "read-only" in perch.status()["bubble"]
    assert list(perch.pets()) == members(perch) == [0]


def test_a_list_of_a_later_format_is_left_alone(perch):
    store(members_file(perch), text := '{"version": 2, "slots": {"0": "out"}}')
    assert "newer" in start(perch).run("spawn", status=1).stderr
    assert members_file(perch).read_text() == text


def test_spawns_at_once_get_a_slot_each_up_to_the_last(perch):
    store(members_file(perch), json.dumps({"slots": list(range(119))}))
    perch.start("--backend", "headless")
    with ThreadPoolExecutor(10) as pool:
        slots = list(pool.map(lambda _: perch.ask("spawn")["slot"], range(10)))
    assert sorted(slots) == list(range(119, 129))
    assert "129 slots" in perch.run("spawn", status=1).stderr
    assert list(perch.pets()) == members(perch) == list(range(129))


@pytest.mark.parametrize("slot", [0, 1])
def test_a_damaged_profile_leaves_only_its_slot_empty(perch, slot):
    store(perch.profile(slot), "{oops")
    start(perch, [0, 1])
    assert list(perch.pets()) == [1 - slot]
    assert str(perch.profile(slot)) in perch.status()["bubble"]
    assert str(perch.profile(slot)) in perch.log.read_text()
    assert perch.ask("spawn")["slot"] == 2 and members(perch) == [0, 1, 2]
    perch.run("restart")
    assert perch.profile(slot).read_text() == "{oops"
    perch.run("config", "restore")
    assert list(perch.pets()) == [0, 1, 2] and not perch.status()["problems"]


def test_spawn_passes_over_a_damaged_profile(staged):
    store(staged.profile(1), "{oops")
    assert staged.ask("spawn")["slot"] == 2
    assert str(staged.profile(1)) in staged.status()["bubble"]


def test_global_settings_that_cannot_be_trusted_stop_the_start(perch):
    store(path := perch.config / "config.json", '{"scale": ')
    message = perch.run("--backend", "headless", status=1).stderr
    assert str(path) in message and "perch config restore" in message
    assert message.count("\n") == 1 and path.read_text() == '{"scale": '
    perch.run("config", "restore")
    assert list(start(perch).pets()) == [0]


def test_resetting_one_pet_and_everything_are_apart_and_leave_growth(perch):
    start(perch, [0, 1]).run("event", "finished")
    for slot in 0, 1, 7:
        perch.run("config", "set", "pet.size", 50, "--slot", slot)
    perch.run("config", "set", "sounds", "true")
    perch.run("place", 100, 1080, "--slot", 1)
    perch.advance(9)
    growth = perch.growth.read_text()

    def values():
        return [perch.run("config", "get", key, "--slot", slot).stdout.strip() for key, slot in
                (("pet.size", 0), ("pet.size", 1), ("pet.size", 7), ("sounds", 0))]

    perch.run("config", "reset", "--slot", 1)
    assert values() == ["50", "96", "50", "true"] and perch.pet(1)["x"] > 500
    perch.run("config", "reset")
    assert values() == ["96", "96", "96", "false"]
    assert perch.growth.read_text() == growth and members(perch) == [0, 1]


def test_a_pet_that_has_not_heard_of_a_reset_cannot_undo_it(staged):
    socket, staged.env["PERCH_SOCKET"] = staged.socket, str(staged.home / "elsewhere")
    staged.run("config", "reset", "--slot", 0)
    staged.env["PERCH_SOCKET"] = str(socket)
    staged.run("place", 100, 1080)
    staged.advance(1)
    staged.stop()
    assert json.loads(staged.profile().read_text()) == {"version": 1, "generation": 1}
    start(staged).run("place", 100, 1080)
    staged.stop()
    assert "place" in json.loads(staged.profile().read_text())


def test_one_pet_takes_the_island_and_all_show_the_state(perch, with_modules):
    start(perch, [0, 1]).run("event", "working")
    perch.advance(20)
    assert [(pet["perch"] == "floor", pet["mood"]) for pet in perch.pets().values()] == [
        (False, "thinking"), (True, "thinking")]


def is_mint(pixel):
    return pixel[1] > 190 and pixel[0] < pixel[1] - 30 and pixel[2] < pixel[1] - 10


def choose(perch, desktop, entry):
    def box():
        return next((item["box"] for item in perch.status()["menu"].get("items", [])
                     if item["id"] == entry), None)

    left, top, right, bottom = until(box, entry)
    middle = (left + right) // 2, (top + bottom) // 2
    until(lambda: desktop.move(*middle) or perch.status()["menu"]["hovered"] == entry, entry)
    desktop.click(*middle)


def open_menu(perch, desktop, slot, x):
    perch.ask("place", x=x, y=desktop.height, slot=slot)
    box = perch.until(slot, motion="resting")["box"]
    empty = desktop.picture((0, 0, 96, 96)).tobytes()
    until(lambda: desktop.picture(box).tobytes() != empty, "the pet to show")
    desktop.click(x, desktop.height - 40, button=3)
    choose(perch, desktop, "pets")


def test_the_menu_adds_a_pet_and_closes_the_one_that_it_is_for(perch, plain_desktop):
    perch.start()
    open_menu(perch, plain_desktop, 0, 300)
    choose(perch, plain_desktop, "pets.spawn")
    perch.until(1, motion="resting")
    until(lambda: count_pixels(plain_desktop.picture(), is_mint) > 2000, "a second bird")
    open_menu(perch, plain_desktop, 1, 900)
    choose(perch, plain_desktop, "pets.close")
    until(lambda: count_pixels(plain_desktop.picture(), is_mint) == 0, "it to go")
    assert list(perch.pets()) == members(perch) == [0]


def test_in_a_crowd_each_bird_takes_its_own_clicks(perch, desktop):
    store(members_file(perch), json.dumps({"slots": list(range(12))}))
    for slot in range(12):
        store(perch.profile(slot), json.dumps({"pet.wander": False, "place": {
            "screen": "none", "x": (100 + 98 * slot) / 1280, "y": 1}}))
    perch.start()
    for slot in 7, 8, 0:
        x = perch.until(slot, motion="resting")["x"]
        until(lambda: desktop.glide((x + 20, 985), (x + 25, 985), 5) or
              perch.pet(slot)["mood"] == "curious", "the pointer to be felt")
        desktop.click(x + 25, 985)
        perch.until(slot, mood="love")
        assert [it["mood"] for it in perch.pets().values()].count("love") == 1
        perch.until(slot, mood="curious")
