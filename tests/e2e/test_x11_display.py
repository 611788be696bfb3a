"""Moods on screen, and displays that change under the pet."""
import json

from display import WALLPAPER, count_pixels, is_feather
from harness import claude_payloads, until


def is_cloud(pixel):
    return pixel[2] > 240 and pixel[2] - 5 > pixel[0] > 190


def is_amber(pixel):
    return pixel == (0xf2, 0x9a, 0x0e)


def is_green(pixel):
    return pixel == (0x2f, 0xb3, 0x6c)


def is_red(pixel):
    return pixel == (0xec, 0x51, 0x58)


def test_moods_through_captured_claude_sessions(perch, display):
    perch.start().ask("place", x=640, y=display.height)
    scene = 400, display.height - 220, 880, display.height

    def play_to(name, payloads, mood, sign):
        while payloads:
            payload = payloads.pop(0)
            perch.hook(payload)
            if json.loads(payload)["hook_event_name"] == name:
                break
        assert perch.pet()["mood"] == mood
        until(lambda: count_pixels(display.picture(scene), sign) > 150, f"the sign of {mood}")

    permission = claude_payloads("permission_silent_user_allows")
    play_to("UserPromptSubmit", permission, "thinking", is_cloud)
    play_to("PermissionRequest", permission, "asking", is_amber)
    play_to("PostToolUse", permission, "thinking", is_cloud)
    play_to("SessionEnd", permission, "content", is_feather)
    until(lambda: count_pixels(display.picture(scene), is_cloud) < 20, "the cloud to go")
    play_to("Stop", claude_payloads("tools"), "relieved", is_green)
    play_to("StopFailure", claude_payloads("api_error"), "sad", is_red)


def test_a_compositor_may_come_and_go(perch, plain_display):
    display = plain_display
    perch.start().ask("place", x=640, y=display.height)
    pet = perch.pet()

    def soft_pixels():
        """Those of the outline that are part bird and part wallpaper."""
        top = (*pet["box"][:3], pet["box"][1] + 28)
        return count_pixels(display.picture(top), lambda p: p != WALLPAPER and p[0] < 180)

    for change, blends in (None, False), (display.start_compositor, True), (
            display.stop_compositor, False):
        if change:
            change()
        until(lambda: perch.status()["abilities"]["blending"] == blends, "the change")
        until(lambda: display.shows_pet(pet) and (soft_pixels() > 30) == blends, "the right edge")
        assert display.picture(pet["box"]).getpixel((1, 1)) == WALLPAPER


def test_an_empty_wayland_display_is_no_xwayland(perch, plain_display):
    perch.env["WAYLAND_DISPLAY"] = ""
    perch.start()

    def widths():
        return [window.get_geometry().width for window in plain_display.root.query_tree().children
                if window.get_wm_class() == ("perch", "Perch")
                and window.get_attributes().map_state]

    assert until(widths, "the overlay") == [plain_display.width]


def test_it_is_sharp_at_scale_2(perch, display):
    perch.start().ask("place", x=640, y=display.height)
    display.run("xrdb", "-nocpp", input="Xft.dpi: 192\n")
    pet = perch.until(box=[544, display.height - 192, 736, display.height])
    until(lambda: display.shows_pet(pet), "the larger pet")
    assert perch.status()["screens"][0]["scale"] == 2
    row = list(display.picture((520, pet["y"] - 130, 620, pet["y"] - 129)).getdata())
    assert sum(pixel != WALLPAPER and pixel[0] < 220 for pixel in row[:60]) <= 2


def test_two_monitors_and_an_unplug(perch, display):
    perch.run("config", "set", "allow_cross_screen", "true")
    display.run("xrandr", "--setmonitor", "*one", "700/180x1024/270+0+0", "screen")
    display.run("xrandr", "--setmonitor", "two", "580/150x600/160+700+100", "none")
    display.move(1000, 300)
    perch.start().run("recall")
    assert perch.pet()["screen"] == "two"
    perch.run("hide")
    display.move(100, 300)
    perch.run("recall")
    assert perch.pet()["screen"] == "one"
    perch.ask("place", x=1000, y=600)
    pet = perch.until(screen="two", y=700, motion="resting")
    until(lambda: display.shows_pet(pet), "the pet on the second monitor")
    display.run("xrandr", "--delmonitor", "two")
    pet = perch.until(screen="one", y=1024, motion="resting")
    until(lambda: display.shows_pet(pet), "the pet on the first monitor")
