"""Getting the pet into place on any desktop."""
from harness import until


def stand_on(perch, desktop, window):
    left, top, right, _ = desktop.frame(window)

    def stands():
        perch.ask("place", x=(left + right) // 2, y=top)
        return perch.pet()["perch"] == f"window:{window.id}"

    until(stands, "the pet to stand on the window")
    return perch.until(motion="resting", y=top)


def shown_at(perch, desktop, x, y):
    perch.ask("place", x=x, y=y)
    pet = perch.until(motion="resting")
    until(lambda: desktop.shows_pet(pet), "the pet on screen")
    return pet


def pick_up(perch, desktop, pet, to):
    grip = pet["x"], pet["y"] - 50
    desktop.press(*grip)
    desktop.glide(grip, to, 12)
    perch.until(motion="dragged", x=to[0], y=to[1] + 50)
