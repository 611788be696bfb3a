"""The egg and its window, on a real display."""
from harness import until


def stage(perch):
    return perch.status()["growth"]["stage"]


def until_hatched(perch):
    until(lambda: (perch.answers() or {}).get("growth", {}).get("stage") == "hatchling", "a chick")


def click_egg(perch, display):
    """In a corner, where its window does not get under it."""
    perch.ask("place", x=100, y=display.height)
    left, top, right, bottom = perch.until(motion="resting")["box"]
    display.xdotool("mousemove", (left + right) // 2, (top + bottom) // 2)
    display.xdotool("click", 1)


def windows(display):
    return display.property(display.root, "_NET_CLIENT_LIST")


def open_window(perch, display):
    known = set(windows(display))
    click_egg(perch, display)
    [new] = until(lambda: set(windows(display)) - known, "the window")
    until(lambda: display.active_window() == new, "the window to take the keys")
    return display.x.create_resource_object("window", new)
