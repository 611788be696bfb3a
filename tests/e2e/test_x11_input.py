"""What only X11 tells of the user: the pointer, wherever it is."""
from harness import until
from scenes import shown_at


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
