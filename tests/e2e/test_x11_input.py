"""A real pointer and keyboard, with and without a compositor."""
from Xlib import X

from display import count_pixels
from harness import until


def shown_at(perch, display, x, y):
    perch.ask("place", x=x, y=y)
    pet = perch.until(motion="resting")
    until(lambda: display.shows_pet(pet), "the pet on screen")
    return pet


def pick_up(perch, display, pet, to):
    grip = pet["x"], pet["y"] - 50
    display.xdotool("mousemove", *grip, "mousedown", 1)
    display.glide(grip, to, 12)
    perch.until(motion="dragged", x=to[0], y=to[1] + 50)


def test_an_upward_toss_keeps_rising_then_arcs(perch, display):
    pick_up(perch, display, shown_at(perch.start(), display, 500, display.height), (500, 900))
    with perch.track() as track:
        display.glide((500, 900), (590, 630), 30, "mouseup", 1)
        landed = perch.until(motion="resting")
    heights = [pet["y"] for pet in track.moving("falling")]
    peak = heights.index(min(heights))
    assert heights[peak] < 680 - 60
    assert heights[:peak] == sorted(heights[:peak], reverse=True)
    assert heights[peak:] == sorted(heights[peak:])
    assert landed["x"] > 620
    until(lambda: display.shows_pet(landed), "the pet on the floor")


def test_a_reaction_does_not_end_a_drag(perch, display):
    pick_up(perch, display, shown_at(perch.start(), display, 500, display.height), (700, 500))
    with perch.track() as track:
        perch.run("event", "error", "--text", "it broke")
        assert perch.pet()["mood"] == "sad"
        assert "being dragged" in perch.run("place", 10, 10, status=1).stderr
        display.glide((700, 500), (300, 400), 10)
        pet = perch.until(x=300, y=450)
        until(lambda: display.shows_pet(pet), "the pet in the hand")
    assert {pet["motion"] for pet in track.pets} == {"dragged"}
    display.xdotool("mouseup", 1)
    perch.until(perch="floor")


def test_only_drawn_pixels_take_clicks(perch, display):
    below = display.window(0, 0, display.width, display.height, "DESKTOP")

    def reaches_below(x, y):
        """Marks the end with a click that must go through."""
        display.xdotool("mousemove", x, y, "click", 1, "mousemove", 3, 3, "click", 1)
        clicks = []

        def has_mark():
            while display.x.pending_events():
                event = display.x.next_event()
                if event.type == X.ButtonPress and event.window == below:
                    clicks.append((event.root_x, event.root_y))
            return (3, 3) in clicks

        until(has_mark, "the marking click")
        return (x, y) in clicks

    perch.start()
    for size, x in (96, 300), (200, 900), (48, 600):
        perch.run("config", "set", "pet.size", size)
        left, top, right, bottom = shown_at(perch, display, x, display.height)["box"]
        assert reaches_below(left + 2, top + 2)
        assert reaches_below(right + 12, bottom - size // 2)
        assert not reaches_below(x, bottom - size // 2)
        perch.until(mood="love")
        perch.run("say", "Bubbles let clicks through")
        bubble = x - 20, top - 40, x + 20, top - 20
        until(lambda: count_pixels(display.picture(bubble), lambda p: min(p) == 255), "a bubble")
        assert reaches_below(x, top - 30)
        perch.until(mood="idle")


def test_it_never_takes_focus_or_a_key(perch, display):
    typed = perch.home / "typed"
    window = display.xterm(100, 100, command=f"stty -icanon; cat >{typed}")
    until(lambda: typed.exists() and display.active_window() == window.id, "the terminal")
    text = "the quick brown fox jumps over the lazy dog " * 3
    typist = display.spawn("xdotool", "type", "--delay", 30, text)
    perch.start().run("say", "Hello")
    pick_up(perch, display, shown_at(perch, display, 800, display.height), (900, 900))
    display.xdotool("mouseup", 1)
    typist.wait()
    until(lambda: typed.read_text() == text, "every key")
    assert display.active_window() == display.x.get_input_focus().focus.id == window.id
    assert display.property(display.root, "_NET_CLIENT_LIST") == [window.id]


def test_hovering_shows_the_name(perch, display):
    pet = shown_at(perch.start(), display, 500, display.height)
    above = 470, pet["box"][1] - 40, 530, pet["box"][1]

    def label_pixels():
        return count_pixels(display.picture(above), lambda pixel: pixel == (0x2a, 0x28, 0x38))

    display.move(500, pet["y"] - 50)
    until(lambda: label_pixels() > 300, "the label")
    display.move(100, 100)
    until(lambda: label_pixels() == 0, "the label to go")


def test_its_eyes_follow_the_pointer(perch, display):
    pet = shown_at(perch.start(), display, 640, display.height)

    def eyes_x():
        picture = display.picture((600, pet["y"] - 66, 680, pet["y"] - 40))
        dark = [i % 80 for i, (red, green, blue) in enumerate(picture.getdata())
                if max(red, green, blue) < 45]
        return sum(dark) / len(dark) if len(dark) > 80 else None

    display.move(10, pet["y"] - 50)
    leftmost = until(lambda: (x := eyes_x()) and x < 33 and x, "a look to the left")
    display.move(1270, pet["y"] - 50)
    until(lambda: (eyes_x() or 0) > leftmost + 5, "a look to the right")
