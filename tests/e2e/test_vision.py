"""A look at the screen: real displays and pointers, and the pixels that the server was sent."""
import base64
import json
import os
import subprocess
import sys
import threading

import pytest

import mock_screenshots
from atspi import FIELDS, Reader
from display import WALLPAPER, count_pixels, is_feather
from harness import BUILD, DEADLINE, PERCH, until
from looking import (BLACK, GREEN, RED, colours, decode, finish_look, is_near, look, paint,
                     paint_outputs, seen, start_look)
from mock_llm import MockLlm, refusal
from test_menu import DARK_PAPER, Hand, centre, click, items
from test_panel import becomes, panel  # noqa: F401

# A PNG's and a JPEG's first bytes, bare and in base64.
SIGNATURES = b"\x89PNG", b"\xff\xd8\xff", b"iVBORw0K", b"/9j/", rb"\/9j\/"
PASTE = """import gi, sys
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk
def pasted(clipboard, result):
    clipboard.read_texture_finish(result).save_to_png(sys.argv[1])
    clipboard.set("something else")
    Gdk.Display.get_default().sync()
    loop.quit()
Gtk.init()
loop = GLib.MainLoop()
Gdk.Display.get_default().get_clipboard().read_texture_async(None, pasted)
loop.run()
"""


@pytest.fixture
def eyes(perch, llm):
    """Vision's own server. Chat's must hear nothing, and no picture may be left in a file."""
    perch.env["TMPDIR"] = str(perch.home)
    perch.run("module", "enable", "vision")
    with MockLlm() as server:
        server.serve(perch, purpose="vision")
        yield server
    assert not llm.requests
    for path in filter(lambda it: it.is_file(), perch.home.rglob("*")):
        assert not any(signature in path.read_bytes() for signature in SIGNATURES), path


def sent(chat):
    """The last message's words and its one picture."""
    parts = {part["type"]: part for part in chat["messages"][-1]["content"]}
    assert len(chat["messages"][-1]["content"]) == 2
    return parts["text"]["text"], decode(parts["image_url"]["image_url"]["url"].split(",")[1])


def card(perch):
    return until(lambda: perch.status()["prompt"], "the card")


def pixel(display, x, y):
    return display.picture((x, y, x + 1, y + 1)).getpixel((0, 0))


def await_dimness(display, x, y, colour):
    until(lambda: is_near(pixel(display, x, y), [part / 2 for part in colour]), "a frozen screen")


def drag(display, start, stop, colour):
    """`colour` is what lies at `start`, and shows undimmed once it is chosen."""
    display.press(*start)
    display.glide(start, stop, 3)
    display.release()
    until(lambda: pixel(display, start[0] + 4, start[1] + 4) == colour, "the region")


def open_picker(perch, display, **variables):
    """As our own child, so that a warning or a crash shows in how it ends."""
    process = subprocess.Popen([BUILD / "src/panel/perch-panel", "region"],
                               env={**perch.env, **variables})
    display.processes.append(process)
    return process


def start_portal(perch, sway):
    folder = perch.home / "portal"
    folder.mkdir()
    (folder / "mode").write_text("take")
    sway.start_service(mock_screenshots.NAME, sys.executable, mock_screenshots.__file__, folder)
    return folder


def test_a_window_is_seen_without_what_covers_it(perch, display):
    below = paint(display, RED, 100, 100, 400, 300, "NORMAL")
    paint(display, GREEN, 200, 200, 100, 100)
    expected = {RED: 120000} if display.compositor else {RED: 110000, BLACK: 10000}
    until(lambda: colours(seen(perch, window=below.id)) == expected, expected)
    assert colours(seen(perch, box=[200, 200, 300, 300])) == {GREEN: 10000}

    before = look(perch)
    picture = decode(before["attachment"]["data"])
    assert picture.size == (before["width"], before["height"]) == (768, 614)
    assert is_near(picture.getpixel((150, 150)), GREEN) and before["attachment"]["transient"]
    assert len(base64.b64decode(before["fingerprint"])) == 256
    assert look(perch, window=below.id)["fingerprint"] != before["fingerprint"]

    below.unmap()
    display.x.sync()
    assert look(perch, window=below.id)["error"] == "That window is not in view."
    assert "not in view" in look(perch, box=[5000, 0, 5100, 100])["error"]


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_the_portal_gives_a_picture_or_a_reason_and_leaves_no_file(perch, sway):
    sway.start_bus(perch)
    assert "offers no screenshots" in look(perch)["error"]
    portal = start_portal(perch, sway)
    shot, mode = portal / "shot.png", portal / "mode"
    assert "would ask" in look(perch, unattended=True)["error"]
    assert not (portal / "Screenshot").exists()

    paint_outputs(sway)
    mode.write_text("permitted")
    picture = seen(perch, box=[-100, 10, 50, 60], unattended=True)
    assert picture.size == (300, 100) and not shot.exists()
    assert (picture.getpixel((195, 50)), picture.getpixel((200, 50))) == (RED, GREEN)

    for way, words in ("cancel", "cancelled"), ("refuse", "refused"), ("garble", "cannot be read"):
        mode.write_text(way)
        assert words in look(perch)["error"] and not shot.exists()

    mode.write_text("point")
    own = portal / "own.png"
    picture.save(own)
    shot.symlink_to(own)
    assert "cannot be read" in look(perch)["error"] and shot.exists()
    own.replace(shot)
    os.utime(shot, (1, 1))
    assert "cannot be read" in look(perch)["error"] and shot.exists()

    mode.write_text("wait")
    (portal / "Screenshot").unlink()
    stopped = start_look(perch)
    until((portal / "Screenshot").exists, "the request")
    stopped.stdin.close()
    mode.write_text("take")
    assert "stopped" in finish_look(stopped)["error"] and not shot.exists()

    mode.write_text("wait")
    assert "did not answer" in look(perch, patience=1)["error"]
    until((portal / "Close").exists, "the request to be closed")


def test_the_pet_asks_then_looks_at_its_own_screen(perch, plain_display, eyes):
    display = plain_display
    display.run("xrandr", "--setmonitor", "*one", "900/238x1024/271+0+0", "screen")
    display.run("xrandr", "--setmonitor", "two", "380/100x1024/271+900+0", "none")
    paint(display, RED, 0, 0, 400, 400)
    paint(display, GREEN, 900, 0, 380, 1024)
    Hand(perch, display).open_menu("talk", "vision.look")
    asked = card(perch)
    assert perch.status()["vision"]["destination"] in asked["facts"]
    display.click(*centre(asked["option"]["box"]))
    until(lambda: card(perch)["option"]["ticked"], "the tick")
    assert not eyes.requests

    go_on = threading.Event()
    eyes.scripts.append([go_on, "A **red** square."])
    display.click(*centre(asked["buttons"][1]["box"]))
    _, picture = sent(until(lambda: eyes.chats, "the request")[0])
    perch.until(mood="searching")
    assert picture.size == (675, 768) and is_near(picture.getpixel((150, 150)), RED)
    assert count_pixels(picture, lambda it: is_near(it, GREEN)) == 0
    assert count_pixels(picture, lambda it: is_near(it, DARK_PAPER)) < 200
    assert count_pixels(picture, is_feather) > 200
    go_on.set()
    until(lambda: perch.status()["bubble"] == "A red square.", "the answer")
    [saved] = perch.home.glob("data/perch/chat/*/*.json")
    assert json.loads(saved.read_text())["messages"][-1]["text"] == "A **red** square."

    until(lambda: not perch.status()["vision"]["asks"], "the consent to be kept")
    assert perch.run("vision", "look", "Any errors?").stdout == "Hello from the mock.\n"
    assert sent(eyes.chats[1])[0] == "Any errors?"

    with MockLlm() as other:
        other.serve(perch, purpose="vision")
        perch.ask("reload")
        with subprocess.Popen([PERCH, "vision", "look"], env=perch.env) as command:
            display.click(*centre(card(perch)["buttons"][0]["box"]))
        assert command.returncode == 1 and not other.requests
        with subprocess.Popen([PERCH, "vision", "look"], env=perch.env) as command:
            card(perch)
            assert "still busy" in perch.run("vision", "look", "--yes", status=1).stderr
            command.terminate()
        until(lambda: not perch.status()["prompt"], "the card to go with its command")
        other.scripts.append(refusal(400, "This model has no eyes."))
        assert "no eyes" in perch.run("vision", "look", "--yes", status=1).stderr
        assert "no eyes" in perch.status()["bubble"]


def test_a_picture_goes_alone_and_its_answer_stays_with_its_server(perch, llm, plain_display):
    perch.run("module", "enable", "vision")
    perch.run("config", "set", "chat.know_status", "true")
    perch.start("--backend", "headless", "--fake-clock")
    private = "a cat called Tom", "Earlier words", '"level'
    perch.run("ask", "Remember: a cat called Tom")
    perch.run("ask", "Earlier words")
    llm.scripts.append(["A spreadsheet."])
    perch.run("vision", "look", "--yes")
    with MockLlm() as other:
        other.serve(perch, purpose="vision")
        perch.ask("reload")
        other.scripts.append(["A bank statement."])
        perch.run("vision", "look", "--yes")
    perch.run("ask", "And now?")
    _, with_picture, later = (str(chat["messages"]) for chat in llm.chats)
    assert "a small bird" in with_picture
    assert all(words in later and words not in with_picture for words in private)
    assert "A spreadsheet." in later and "A bank statement." not in later
    assert any("A bank statement." in file.read_text()
               for file in perch.home.glob("data/perch/chat/*/*.json"))


def test_the_screen_that_is_sent_is_the_one_that_the_card_was_on(perch, plain_display, eyes):
    def ask_second_pet():
        x, y = centre(perch.pet(1)["box"])
        perch.ask("pointer", x=x, y=y, right_click=True)
        for name in "talk", "vision.look":
            perch.advance(0.5)
            click(perch, items(perch)[name]["box"])
        asked = until(lambda: perch.ask("advance", ms=500)["prompt"], "the card")
        return asked["buttons"][1]["box"]

    paint(plain_display, GREEN, 640, 0, 640, 1024)
    screens = [dict(name=str(x), x=x, y=0, width=640, height=1024) for x in (0, 640)]
    perch.run("config", "set", "allow_cross_screen", "true")
    perch.start("--backend", "headless", "--fake-clock").run("spawn")
    perch.ask("stage", screens=screens)
    for slot, x in enumerate([100, 1180]):
        perch.ask("place", slot=slot, x=x, y=1024)
    perch.advance(1)
    send = ask_second_pet()
    assert send[0] > 640
    click(perch, send)
    picture = sent(until(lambda: eyes.chats, "the request")[0])[1]
    assert picture.size == (480, 768) and is_near(picture.getpixel((240, 380)), GREEN)

    until(lambda: perch.status()["vision"]["state"] == "idle", "the answer")
    click(perch, ask_second_pet())
    perch.ask("stage", screens=screens[:1])
    until(lambda: "not in view" in (perch.status()["bubble"] or ""), "the lost screen")
    assert len(eyes.chats) == 1


def test_in_stream_capture_mode_the_card_says_that_all_screens_go(perch, plain_display, eyes):
    perch.run("config", "set", "stream_capture_mode", "true")
    perch.start()
    with subprocess.Popen([PERCH, "vision", "look"], env=perch.env) as command:
        try:
            assert card(perch)["title"] == "Send a picture of all your screens?"
        finally:
            command.terminate()


def test_its_page_says_what_goes_where_and_takes_back_always(perch, llm, eyes, panel):  # noqa: F811
    perch.run("config", "set", "vision.always_for", eyes.url)
    panel.open("vision")
    panel.sees(f"Pictures go to {eyes.url[7:]} (on this computer)")
    panel.sees("A region goes with only your question")
    panel.find("Always Allowed", FIELDS).set_text("")
    perch.run("config", "set", "vision.provider", "chat")
    panel.sees(f"Pictures go to {llm.url[7:]} (on this computer)")
    panel.close()
    becomes(perch, "vision.always_for", "")
    assert not eyes.requests


def test_a_region_goes_out_only_with_send(perch, plain_display, eyes):
    display = plain_display
    # GTK counts only monitors with an output, of which Xvfb has one.
    display.run("xrandr", "--setmonitor", "*one", "1080/285x1024/271+200+0", "screen")
    reader = Reader(perch, display)
    paint(display, RED, 300, 100, 500, 200, "DESKTOP")
    paint(display, GREEN, 800, 100, 460, 200, "DESKTOP")
    picker = open_picker(perch, display, GDK_SCALE="2")
    await_dimness(display, 320, 280, RED)
    drag(display, (400, 400), (500, 500), WALLPAPER)
    drag(display, (300, 100), (1260, 300), RED)
    reader.sees("on this computer")
    reader.find("Question", FIELDS).set_text("Which colours?")
    assert not eyes.requests

    go_on = threading.Event()
    eyes.scripts += [refusal(500, "Out of memory."), ["Red <b>and ", go_on, "green."]]
    reader.press("Send")
    reader.sees("Out of memory.")
    until(lambda: pixel(display, 1270, 5) == WALLPAPER, "the screen to thaw")
    reader.press("Try Again")
    until(lambda: reader.find("Answer", FIELDS).text == "Red <b>and ", "the first words")
    go_on.set()
    reader.press("Translate")
    reader.press("Send")
    until(lambda: reader.find("Answer", FIELDS).text == "Hello from the mock.", "a translation")
    assert [sent(chat)[0] for chat in eyes.chats] == ["Which colours?"] * 2 + [
        "Translate this into English."]
    picture = sent(eyes.chats[1])[1]
    assert picture.size == (768, 160)
    assert all(is_near(picture.getpixel(at), colour) for at, colour in [
        ((0, 0), RED), ((390, 80), RED), ((410, 80), GREEN), ((767, 159), GREEN)])
    until(display.active_window, "the keyboard")
    display.key("Escape")
    assert picker.wait(DEADLINE) == 0


def test_a_copied_region_outlives_the_window(perch, plain_display, eyes, tmp_path):
    display = plain_display
    reader = Reader(perch, display)
    paint(display, RED, 300, 200, 200, 100, "DESKTOP")
    picker = open_picker(perch, display)
    await_dimness(display, 320, 280, RED)
    drag(display, (300, 200), (500, 300), RED)
    reader.press("Copy Picture")
    until(lambda: len(display.windows()) == 1, "the window to go")

    perch.start().run("vision", "region")
    await_dimness(display, 320, 280, RED)
    display.click(100, 600, 3)
    until(lambda: len(display.windows()) == 1, "a right click to cancel")

    display.run(sys.executable, "-c", PASTE, tmp_path / "pasted.png")
    assert colours(decode(base64.b64encode((tmp_path / "pasted.png").read_bytes()))) == {RED: 20000}
    assert picker.wait(DEADLINE) == 0 and not eyes.requests


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_a_region_and_a_screen_on_sway(perch, sway, eyes):
    sway.start_bus(perch)
    start_portal(perch, sway)
    paint_outputs(sway)
    picker = open_picker(perch, sway, GTK_A11Y="none")
    await_dimness(sway, 20, 400, GREEN)
    until(lambda: len(sway.windows()) == 2, "a window on each output")
    drag(sway, (100, 100), (300, 200), GREEN)
    sway.key("Return")
    words, picture = sent(until(lambda: eyes.chats, "the request")[0])
    assert (words, picture.size) == ("What is this?", (400, 200))
    assert all(is_near(colour, GREEN) for colour in colours(picture))
    until(lambda: len(sway.windows()) == 1 and pixel(sway, 630, 9) == GREEN, "the answer's window")
    sway.command("[app_id=app.perch.Perch] kill")
    assert picker.wait(DEADLINE) == 0

    perch.start().run("vision", "look", "--yes")
    picture = sent(eyes.chats[1])[1]
    colour = {"HEADLESS-1": RED, "HEADLESS-2": GREEN}[perch.pet()["screen"]]
    assert picture.size == (768, 614)
    assert is_near(picture.getpixel((2, 2)), colour) and is_near(picture.getpixel((765, 2)), colour)
