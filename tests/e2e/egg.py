"""The egg and its window, on a real display."""
from harness import until


def stage(perch):
    return perch.status()["growth"]["stage"]


def until_hatched(perch):
    until(lambda: (perch.answers() or {}).get("growth", {}).get("stage") == "hatchling", "a chick")


def point_at_egg(perch, display):
    """In a corner, where its window does not get under it."""
    perch.ask("place", x=100, y=display.height)
    left, top, right, bottom = perch.until(motion="resting")["box"]
    middle = (left + right) // 2, (top + bottom) // 2
    display.move(*middle)
    until(lambda: display.root.query_pointer().child, "the egg to be under the pointer")
    return middle


def click_egg(perch, display):
    point_at_egg(perch, display)
    display.xdotool("click", 1)


def windows(display):
    return display.property(display.root, "_NET_CLIENT_LIST")


def open_window(perch, display):
    known = set(windows(display))
    click_egg(perch, display)
    [new] = until(lambda: set(windows(display)) - known, "the window")
    until(lambda: display.active_window() == new, "the window to take the keys")
    return display.x.create_resource_object("window", new)
