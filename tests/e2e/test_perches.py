"""Perches that programs offer over the socket."""
import contextlib
import os
import socket
import subprocess

import pytest

from harness import ROOT, end, until

EDITOR = {"id": 1, "x": 400, "y": 200, "width": 800, "height": 600}


@pytest.fixture
def editor(staged):
    """The connection of a program that has a window."""
    staged.ask("stage", windows=[{**EDITOR, "pid": os.getpid()}])
    staged.advance(7)
    with staged.connect() as connection:
        yield connection


def offer(connection, **fields):
    reply = connection.ask("offer", **{"name": "input", **fields})
    assert reply["ok"], reply
    return reply["data"]


def place_of(pet):
    return pet["perch"], pet["x"], pet["y"]


@pytest.mark.parametrize("corner, x, y", [("top-left", 550, 280), ("top-right", 1050, 280),
                                          ("bottom-left", 550, 720), ("bottom-right", 1050, 720)])
def test_it_comes_to_the_middle_of_a_new_edge(staged, editor, corner, x, y):
    perch = offer(editor, corner=corner, x=50, y=80, length=200)["perch"]
    assert place_of(staged.advance(6)) == (perch, x, y)


def test_a_perch_follows_its_window_and_its_changes(staged, editor):
    perch = offer(editor, corner="bottom-left", x=100, y=60, length=9999)["perch"]
    assert place_of(staged.advance(6)) == (perch, 850, 740)
    staged.ask("stage", windows=[{**EDITOR, "x": 450, "y": 220}])
    assert place_of(staged.pet()) == (perch, 900, 760)
    staged.ask("stage", windows=[{**EDITOR, "x": 450, "y": 220, "width": 400, "height": 500}])
    assert place_of(staged.pet()) == (perch, 850, 660)
    assert offer(editor, y=100, length=0, x=300)["perch"] == perch
    assert place_of(staged.pet()) == (perch, 750, 620)
    assert editor.ask("withdraw", name="input")["ok"]
    assert staged.advance(5)["perch"] == "floor" and staged.status()["perches"] == []


@pytest.mark.parametrize("length", [0, 100])
@pytest.mark.parametrize("windows", [
    [], [EDITOR, {"id": 2, "x": 450, "y": 400, "width": 300, "height": 300}],
    [{**EDITOR, "height": 250}],
], ids=["out of view", "covered", "too small"])
def test_a_perch_vanishes_for_a_while(staged, editor, windows, length):
    perch = offer(editor, x=100, y=300, length=length)["perch"]
    assert staged.advance(6)["perch"] == perch
    staged.ask("stage", windows=windows)
    assert not staged.status()["perches"][0]["usable"]
    assert staged.advance(5)["perch"] == "floor"
    staged.ask("stage", windows=[*windows[1:], EDITOR])
    assert staged.status()["perches"][0]["usable"]


def test_it_watches_typing_from_the_perch(staged, editor):
    staged.ask("stage", windows=[{**EDITOR, "focused": True}])
    perch = offer(editor, window=1, x=100, y=500)["perch"]
    staged.advance(6)
    staged.ask("place", x=1700, y=1080)
    assert staged.advance(10)["perch"] == "floor"
    visited = set()
    for _ in range(12):
        staged.ask("type")
        visited.add(staged.advance(1)["perch"])
    assert staged.pet()["perch"] == perch and "window:1" not in visited


def test_limits_and_mistakes_are_named(staged, editor):
    for fields, cause in [({"x": -1}, '"x" must'), ({"y": None}, '"y" must'),
                          ({"corner": "middle"}, "top-left"), ({"name": "n" * 65}, "64")]:
        assert cause in editor.ask("offer", **{"name": "a", "x": 1, "y": 1, **fields})["error"]
    with contextlib.ExitStack() as stack:
        for _ in range(4):
            client = stack.enter_context(staged.connect())
            for name in "abcdefgh":
                offer(client, name=name, x=1, y=1)
        assert "may offer 8" in client.ask("offer", name="i", x=1, y=1)["error"]
        offer(client, name="h", x=2)
        assert "32 perches" in editor.ask("offer", name="a", x=1, y=1)["error"]
        assert "no perch named" in editor.ask("withdraw", name="a")["error"]
    until(lambda: not staged.status()["perches"], "the perches to go with their connections")
    staged.ask("stage", windows=[EDITOR])
    assert "has no window" in editor.ask("offer", name="a", x=1, y=1)["error"]


def test_an_offering_client_is_not_dropped_as_idle(staged, editor):
    offer(editor, x=100, y=300)
    editor.socket.shutdown(socket.SHUT_WR)
    with contextlib.ExitStack() as stack:
        crowd = [stack.enter_context(staged.connect()) for _ in range(260)]
        assert crowd[0].read() is None
        assert len(staged.status()["perches"]) == 1
    staged.stop()


def test_the_example_gives_a_terminal_a_perch(perch, plain_display):
    window = plain_display.xterm(300, 300, columns=80, rows=24)
    perch.run("config", "set", "pet.wander", "true")
    perch.start()
    example = subprocess.Popen([ROOT / "examples/offer-perch"], stdout=subprocess.DEVNULL,
                               env={**perch.env, "WINDOWID": str(window.id)})
    try:
        name = until(lambda: perch.status()["perches"], "the offer")[0]["perch"]
        size = window.get_geometry()
        corner = plain_display.root.translate_coords(window, size.width, size.height)
        pet = perch.until(perch=name, motion="resting", x=corner.x - 120, y=corner.y - 40)
        until(lambda: plain_display.shows_pet(pet), "the pet in the terminal")
    finally:
        end(example)
    perch.until(perch="floor")
