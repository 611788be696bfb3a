"""Files dropped on the pet: from GTK 4, from a source that misbehaves, and headless."""
import os
import sys
from pathlib import Path

import pytest
from Xlib import X, Xatom
from Xlib.protocol import event

from harness import until


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def settled_pet(perch, display):
    perch.start().ask("place", x=1000, y=display.height)
    pet = perch.until(motion="resting")
    until(lambda: display.shows_pet(pet), "the pet")
    return centre(pet["box"])


def drag_from_gtk(perch, display, kind, value, to, held_key=None):
    """Returns what the source noted."""
    log = perch.home / "drag.log"
    log.write_text("")
    display.env.update(GSK_RENDERER="cairo", GTK_A11Y="none", GDK_DEBUG="gl-disable")
    window = display.launch(sys.executable, Path(__file__).with_name("gtk_drag_source.py"), log,
                            kind, value)
    x, y = centre(display.frame(window))

    def has_begun():
        display.press(x, y)
        display.glide((x, y), (x + 60, y), 30)
        return "began" in log.read_text() or display.release()

    until(has_begun, "the drag")
    if held_key:
        display.hold_key(held_key)
    display.move(x + 70, y)
    display.glide((x, y), to, 10)
    return log


@pytest.mark.parametrize("key", [None, "shift"], ids=["plain", "asks to move"])
def test_a_file_from_gtk_is_eaten_and_left_alone(perch, desktop, key):
    display = desktop
    file = perch.home / "<b>naïve 100%s.txt"
    file.write_text("precious")
    os.utime(file, (1, 1))
    x, y = settled_pet(perch, display)
    log = drag_from_gtk(perch, display, "file", file, (x, y), key)
    frames = perch.status()["frames"]["presented"]

    def has_accepted():
        """On Wayland GTK does not tell, but the pet answers before it draws again."""
        display.move(x + 1, y)
        display.move(x, y)
        status = perch.status()
        return ("action 1" in log.read_text() if status["backend"] == "x11"
                else status["frames"]["presented"] > frames + 2)

    until(has_accepted, "the pet to accept a copy")
    display.release()
    assert file.name in until(lambda: perch.status()["bubble"], "the pet's thanks")
    until(lambda: "kept" in log.read_text(), "the drag to end")
    assert not {"action 2", "moved", "refused"} & set(log.read_text().splitlines())
    assert file.stat().st_mtime == 1 and file.read_text() == "precious"


def test_text_from_gtk_is_refused(perch, plain_desktop):
    log = drag_from_gtk(perch, plain_desktop, "text", "words", settled_pet(perch, plain_desktop))
    plain_desktop.release()
    until(lambda: "refused" in log.read_text(), "the refusal")
    assert perch.status()["bubble"] is None


class Source:
    """Speaks XDND by hand, a step at a time."""

    def __init__(self, display, point, types=("text/uri-list",)):
        self.display = display
        self.window = display.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        self.window.set_selection_owner(display.atom("XdndSelection"), X.CurrentTime)
        display.set_property(self.window, "XdndTypeList", [*map(display.atom, types)], Xatom.ATOM)
        self.target = next(window for window in display.root.query_tree().children
                           if display.property(window, "XdndAware"))
        self.send("XdndEnter", 5 << 24 | 1)
        self.send("XdndPosition", 0, point[0] << 16 | point[1], 0, display.atom("XdndActionMove"))
        self.status = self.receive(X.ClientMessage).data[1]

    def send(self, name, *data):
        words = [self.window.id, *data, 0, 0, 0, 0][:5]
        self.target.send_event(event.ClientMessage(
            window=self.target, client_type=self.display.atom(name), data=(32, words)))
        self.display.x.sync()

    def receive(self, kind):
        x = self.display.x
        return until(lambda: x.pending_events() and (it := x.next_event()).type == kind and it,
                     "an answer")

    def drop(self, names):
        """Returns whether they were taken."""
        self.send("XdndDrop")
        asked = self.receive(X.SelectionRequest)
        assert asked.target == self.display.atom("text/uri-list")
        if names is not None:
            asked.requestor.change_property(asked.property, asked.target, 8, names)
        asked.requestor.send_event(event.SelectionNotify(
            time=asked.time, requestor=asked.requestor, selection=asked.selection,
            target=asked.target, property=X.NONE if names is None else asked.property))
        self.display.x.sync()
        _, is_taken, action, *_ = self.receive(X.ClientMessage).data[1]
        assert action == (self.display.atom("XdndActionCopy") if is_taken else X.NONE)
        return is_taken


def test_bad_sources_are_refused_and_block_nothing(perch, plain_display):
    display, point = plain_display, settled_pet(perch, plain_display)
    for names in (None, b"", b"\xff\0\xfe", b"https://example.org/a\r\n", b"file://far/a\r\n"):
        assert not Source(display, point).drop(names)
    assert not Source(display, point, ["image/png"]).status[1] & 1
    silent = Source(display, point)
    silent.send("XdndDrop")
    silent.receive(X.SelectionRequest)
    silent.send("XdndEnter", 0xffffffff, 0xffffffff)
    assert perch.status()["bubble"] is None

    # Opening a pipe that nobody writes to would hang.
    os.mkfifo(perch.home / "a pipe")
    names = f"# a comment\r\n{(perch.home / 'a pipe').as_uri()}\r\nfile://localhost/b%FF\n"
    assert Source(display, point).drop(names.encode())
    assert "a pipe and 1 more" in perch.status()["bubble"]


@pytest.mark.usefixtures("with_modules")
def test_the_island_takes_no_files(perch, plain_display):
    on_pet = settled_pet(perch, plain_display)
    island = until(lambda: (it := perch.status()["island"])["visible"] and it, "the island")
    source = Source(plain_display, centre(island["box"]))
    assert not source.status[1] & 1
    source.send("XdndDrop")
    assert not source.receive(X.ClientMessage).data[1][1]
    assert Source(plain_display, on_pet).status[4] == plain_display.atom("XdndActionCopy")


def test_a_headless_drop(staged):
    x, y = centre(staged.pet()["box"])
    with staged.connect() as script:
        assert "nothing there" in script.ask("drop", x=5, y=5, paths=["/a"])["error"]
        for paths in [], ["a"], [None], "/a":
            assert "absolute paths" in script.ask("drop", x=x, y=y, paths=paths)["error"]
    staged.ask("drop", x=x, y=y, paths=["/tmp/two\nlines" + "é" * 200])
    assert staged.advance(0.3)["activity"] == "eating"
    bubble = staged.status()["bubble"]
    assert "two linesé" in bubble and "…" in bubble and len(bubble) < 100
