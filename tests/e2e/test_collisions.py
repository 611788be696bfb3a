"""Pets as solids, in the real program."""
from harness import until


def pets(perch):
    return perch.status()["pets"]


def at_rest(perch):
    until(lambda: all(pet["motion"] == "resting" for pet in pets(perch)), "the pets to rest")
    return pets(perch)


def pair(perch, display):
    perch.start()
    perch.run("spawn")
    perch.run("config", "set", "pet.wander", "false", "--slot", 1)
    perch.run("place", 300, display.height, "--slot", 0)
    perch.run("place", 600, display.height, "--slot", 1)
    return at_rest(perch)


def test_a_dragged_pet_pushes_another_away(perch, plain_display):
    first, second = pair(perch, plain_display)
    grip = first["x"], first["y"] - 40
    until(lambda: plain_display.shows_pet(first), "the pet to show")
    plain_display.press(*grip)
    plain_display.glide(grip, (700, grip[1]), 60)
    perch.until(motion="dragged", x=700)
    until(lambda: pets(perch)[1]["x"] >= 780, "the other to be pushed")
    plain_display.release()
    assert at_rest(perch)[1]["x"] > second["x"] + 150


def test_a_pet_dropped_on_another_stands_there_until_collisions_are_off(perch, plain_display):
    first, second = pair(perch, plain_display)
    grip = first["x"], first["y"] - 40
    above = grip[1] - 200
    until(lambda: plain_display.shows_pet(first), "the pet to show")
    plain_display.press(*grip)
    plain_display.glide(grip, (grip[0], above), 20)
    plain_display.glide((grip[0], above), (second["x"], above), 20)
    perch.until(motion="dragged", x=second["x"])
    plain_display.glide((second["x"], above), (second["x"], above + 60), 30, release=True)
    rider = perch.until(motion="resting", perch="pet:1")
    assert 70 <= second["y"] - rider["y"] <= 85
    assert pets(perch)[1]["x"] == second["x"]

    perch.run("config", "set", "collisions", "false")
    perch.until(motion="resting", perch="floor")


def test_the_island_is_solid(perch, with_modules):
    perch.run("config", "set", "island.y", "0.5")
    perch.start("--backend", "headless", "--fake-clock")
    perch.advance(1)
    perch.ask("place", x=960, y=400)
    assert perch.advance(3)["perch"] == "island"

    perch.run("config", "set", "island.dock", "top")
    assert perch.advance(6)["perch"] == "floor"
