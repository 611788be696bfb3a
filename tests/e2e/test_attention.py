"""Windows that ask for attention, by a hint or by their program's launcher badge."""
import os

import pytest
from gi.repository import Gio, GLib
from Xlib import Xutil

from harness import until


def expect(perch, *windows):
    ids = sorted(window.id for window in windows)
    until(lambda: sorted(perch.status()["attention"]) == ids, f"attention for {ids}")


def focus(display, window):
    display.run("wmctrl", "-ia", window.id)
    until(lambda: display.active_window() == window.id, "the focus")


def test_hints_are_followed(perch, plain_display):
    display = plain_display
    hinted, demanding, _ = (display.window(x, 300, 200, 200) for x in (100, 400, 700))
    hinted.set_wm_hints(flags=Xutil.UrgencyHint)
    display.x.sync()
    expect(perch.start(), hinted)
    display.run("wmctrl", "-ir", demanding.id, "-b", "add,demands_attention")
    expect(perch, hinted, demanding)
    hinted.set_wm_hints(flags=0)
    display.x.sync()
    expect(perch, demanding)
    focus(display, demanding)
    expect(perch)


def test_a_staged_window_can_be_urgent(staged):
    box = {"x": 100, "y": 500, "width": 300, "height": 200}
    staged.ask("stage", windows=[{"id": 1, **box}, {"id": 2, "urgent": True, **box}])
    assert staged.status()["attention"] == [2]


class Launcher:
    """A program's connection to the bus."""

    def __init__(self, perch):
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            perch.env["DBUS_SESSION_BUS_ADDRESS"],
            flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)

    def emit(self, value):
        self.bus.emit_signal(None, "/any", "com.canonical.Unity.LauncherEntry", "Update", value)
        self.bus.flush_sync()

    def update(self, program="org.example.Mail", **changes):
        kinds = {bool: "b", int: "x", float: "d", str: "s"}
        self.emit(GLib.Variant("(sa{sv})", (f"application://{program}.desktop", {
            key.replace("_", "-"): GLib.Variant(kinds[type(value)], value)
            for key, value in changes.items()})))


def named_window(display, x, name, **properties):
    window = display.window(x, 300, 200, 200, **properties)
    window.set_wm_class(name.lower(), name)
    display.x.sync()
    return window


@pytest.fixture
def desk(perch, plain_display):
    """Two programs' windows, and a third that has the focus. The pet is listening."""
    plain_display.start_bus(perch)
    windows = [named_window(plain_display, x, name)
               for x, name in ((100, "Mail"), (400, "Chat"), (700, "Editor"))]
    focus(plain_display, windows[2])
    perch.start()
    probe = Launcher(perch)
    until(lambda: probe.update(urgent=False) or probe.update(urgent=True)
          or perch.status()["attention"], "the pet to listen")
    probe.bus.close_sync()
    expect(perch)
    return windows


def test_a_badge_is_news_until_it_is_seen_or_gone(perch, plain_display, desk):
    mail, chat, editor = desk
    launcher = Launcher(perch)
    launcher.update(count=2)
    launcher.update("chat", count=1, count_visible=True)
    expect(perch, chat)
    launcher.update(count_visible=True)
    expect(perch, mail, chat)
    launcher.update("chat", count=0)
    expect(perch, mail)
    focus(plain_display, mail)
    expect(perch)
    focus(plain_display, editor)

    launcher.update(count=1, progress=0.5)
    launcher.update("editor", count=1, count_visible=True)
    launcher.update("chat", urgent=True)
    expect(perch, chat)
    launcher.update(count=2)
    expect(perch, mail, chat)
    launcher.bus.close_sync()
    expect(perch)


def test_a_further_rise_is_news_again(perch, desk):
    launcher = Launcher(perch)
    launcher.update(count=1, count_visible=True)
    expect(perch, desk[0])
    with perch.connect() as watcher:
        watcher.ask("watch")
        launcher.update(count=2)
        until(lambda: watcher.read()["data"]["attention"] == [], "the old news to end")
        until(lambda: watcher.read()["data"]["attention"] == [desk[0].id], "the new")


def test_the_senders_own_window_wins_over_a_namesake(perch, plain_display, desk):
    own = named_window(plain_display, 1000, "Other", _NET_WM_PID=[os.getpid()])
    focus(plain_display, desk[2])
    launcher = Launcher(perch)
    until(lambda: launcher.update(urgent=False) or launcher.update(urgent=True)
          or perch.status()["attention"] == [own.id], "its own window")


def test_nonsense_is_ignored_and_old_badges_are_forgotten(perch, desk):
    launcher = Launcher(perch)
    launcher.emit(GLib.Variant("(i)", (1,)))
    launcher.update("chat", count="many", count_visible=True, urgent=1)
    launcher.update(urgent=True)
    expect(perch, desk[0])
    for number in range(100):
        launcher.update(f"program{number}", urgent=True)
    launcher.update("chat", urgent=True)
    expect(perch, desk[1])
