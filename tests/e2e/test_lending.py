"""One pet a session."""
import pytest

from harness import PERCH, until


@pytest.fixture(autouse=True)
def lending(perch):
    perch.run("config", "set", "pet_per_session", "true")


def birds(perch):
    return {pet["session"]["id"]: pet for pet in perch.pets().values() if pet["session"]}


def test_each_bird_shows_only_its_session_and_flies_off_at_its_end(staged):
    for kind, session in ("working", "a"), ("needs-you", "b"), ("idle", "c"):
        staged.run("event", kind, "--session", session)
    staged.advance(9)
    assert {name: (bird["slot"], bird["mood"]) for name, bird in birds(staged).items()} == {
        "a": (1, "thinking"), "b": (2, "asking"), "c": (3, "idle")}
    staged.run("event", "error", "--session", "a")
    assert [bird["mood"] for bird in birds(staged).values()] == ["sad", "asking", "idle"]
    staged.run("event", "ended", "--session", "b")
    staged.advance(0.8)
    assert staged.pet(2)["motion"] == "flying" and staged.pet(2)["y"] < 1000
    staged.advance(4)
    assert list(staged.pets()) == [0, 1, 3]
    staged.run("config", "set", "pet_per_session", "false")
    staged.advance(12)
    assert list(staged.pets()) == [0]


def test_borrowed_birds_change_no_file(staged):
    staged.run("config", "set", "pet.name", "Scout", "--slot", 1)
    profile = staged.profile(1).read_bytes()
    staged.run("event", "working", "--session", "a")
    staged.run("place", 300, 1080, "--slot", 1)
    staged.advance(9)
    assert "borrowed" in staged.run("close", 1, status=1).stderr
    staged.run("restart")
    assert birds(staged)["a"]["name"] == "Scout"
    assert not (staged.config / "overlay-active-pets.json").exists()
    assert staged.ask("spawn")["slot"] == 2
    staged.stop()
    assert '"slots": [0, 2]' in (staged.config / "overlay-active-pets.json").read_text()
    assert staged.profile(1).read_bytes() == profile


def test_a_restart_leaves_each_session_its_bird(staged):
    for kind, session in ("working", "a"), ("working", "b"), ("ended", "a"):
        staged.run("event", kind, "--session", session)
        staged.advance(9)
    before = birds(staged)
    staged.run("restart")
    assert birds(staged) == before and before["b"]["slot"] == 2


def test_its_menu_offers_nothing_that_would_be_stored(staged):
    staged.run("event", "idle")
    staged.advance(1)
    staged.ask("place", x=300, y=1080, slot=1)
    staged.advance(1)
    staged.ask("pointer", x=300, y=1040, right_click=True)
    offered = {item["id"] for item in staged.status()["menu"]["items"]}
    assert "feed" in offered and not offered & {"wear", "play"}


def test_sessions_past_the_last_slot_wait_for_a_bird(staged):
    for number in range(130):
        staged.ask("event", kind="working", session=str(number))
    staged.advance(1)
    assert len(staged.pets()) == 129 and "128" not in birds(staged)
    staged.run("hide")
    staged.ask("event", kind="ended", session="0")
    staged.advance(1)
    assert "128" in birds(staged)


def test_each_bird_sits_on_its_terminal(perch, plain_desktop, with_modules):
    plain_desktop.env.update(perch.env)
    perch.start()
    windows = {name: plain_desktop.terminal(
        x, 500, command=f"{PERCH} event working --session {name}; exec sleep 1000")
        for name, x in (("a", 50), ("b", 700))}
    until(lambda: {name: bird["perch"] for name, bird in birds(perch).items()} == {
        name: f"window:{window.id}" for name, window in windows.items()}, "each on its own")
    perch.run("event", "ended", "--session", "a")
    until(lambda: list(perch.pets()) == [0, 2], "one to fly off")
