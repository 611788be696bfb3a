"""The stream window under real GNOME Shell and KWin."""
from display import count_pixels, is_feather
from harness import until

BLUE = "0000ff"


def test_the_pet_is_seen_and_petted_in_its_window(perch, desktop, keep_picture):
    perch.run("config", "set", "stream_capture_mode", "true")
    perch.run("config", "set", "stream_background", "blue")
    perch.start()

    def whole_window():
        box = desktop.frame(BLUE)
        return box and (box[2] - box[0], box[3] - box[1]) == (640, 480) and box

    left, top, _, _ = until(whole_window, "the window")
    pet = perch.until(motion="resting", y=480)
    until(lambda: count_pixels(desktop.picture(), is_feather) > 2000, "the pet")
    desktop.click(left + pet["x"], top + pet["y"] - 40)
    perch.until(mood="love")

    perch.run("config", "set", "stream_background", "transparent")
    until(lambda: not desktop.frame(BLUE), "the key to go")
    until(lambda: count_pixels(desktop.picture(), is_feather) > 2000, "the pet")
    assert perch.status()["stream"]["background"] == "transparent"
    keep_picture(desktop)
