"""Remarks on a real sway, where a window is cut from a screenshot, in real time."""
import sys
import tempfile

import mock_screenshots
from harness import Perch, until
from looking import GREEN, RED, is_near
from mock_llm import MockLlm
from sway import Sway
from test_proactive import picture_in


def terminal(sway, name, colour, x, y, size):
    window = sway.launch("foot", "--app-id", name, "-o", f"colors.background={bytes(colour).hex()}",
                         "sleep", 1000)
    sway.place(window, x, y)
    sway.command(f"resize set {size} {size}, move absolute position {x} {y}", window)
    return window


def remark_on_sway(perch, sway, llm):
    def reaches(key, value):
        def holds():
            sway.key("a")
            return perch.status()["proactive"][key] == value
        until(holds, f"{key} to be {value}", deadline=90)

    sway.start_bus(perch)
    perch.env.update(sway.variables, DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={perch.home}/bus")
    mode = perch.home / "mode"
    mode.write_text("permitted")
    sway.start_service(mock_screenshots.NAME, sys.executable, mock_screenshots.__file__, perch.home)
    perch.run("module", "enable", "chat", "proactive")
    llm.serve(perch)
    perch.run("config", "set", "proactive.preset", "active")
    perch.run("config", "set", "pet.wander", "false")
    perch.run("proactive", "allow", "paint")
    allowed = terminal(sway, "paint", RED, 100, 100, 400)
    secret = terminal(sway, "secret", GREEN, 300, 300, 300)
    sway.command("floating disable, focus", allowed)
    perch.start()
    reaches("state", "covered")

    sway.command("floating enable, resize set 400 400, move absolute position 700 100", allowed)
    reaches("state", "looking")
    until((perch.home / "Screenshot").exists, "the screenshot")
    sway.command("move absolute position 690 100", allowed)
    reaches("last", "called_off")
    assert not llm.requests

    perch.stop()
    sway.command("move absolute position 400 100", secret)
    perch.start()
    reaches("last", "remarked")
    picture = picture_in(llm.chats[0])
    assert 350 < picture.width <= 400 and is_near(picture.getpixel((2, 200)), RED)
    assert not any(is_near(colour, GREEN) for _, colour in picture.getcolors(1 << 24))


def test_only_an_uncovered_window_that_stayed_in_place_is_sent():
    with tempfile.TemporaryDirectory(prefix="perch-") as home, MockLlm() as llm:
        perch, sway = Perch(home), Sway(home)
        try:
            remark_on_sway(perch, sway, llm)
        finally:
            perch.stop()
            sway.close()
