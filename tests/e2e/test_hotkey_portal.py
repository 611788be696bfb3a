"""Hotkeys in a Wayland session: the real xdg-desktop-portal, before a mock of a desktop's part."""
import sys
import time
from pathlib import Path

import pytest

import mock_shortcuts
from harness import until
from island import ask, decision_of, island

pytestmark = pytest.mark.usefixtures("with_modules")
NAMED = "ALT+LOGO+y allows this · ALT+LOGO+n denies it"


@pytest.fixture
def display(perch, plain_display):
    plain_display.start_bus(perch)
    perch.env["WAYLAND_DISPLAY"] = "absent"
    perch.start("--backend", "x11")
    return plain_display


def start_portal(perch, display, refuses=False):
    folder = perch.home / "portals"
    folder.mkdir()
    (folder / "mock.portal").write_text(f"[portal]\nDBusName={mock_shortcuts.NAME}\n"
                                        f"Interfaces={mock_shortcuts.INTERFACE}\nUseIn=mock\n")
    (folder / "portals.conf").write_text("[preferred]\ndefault=mock\n")
    display.env.update(XDG_DESKTOP_PORTAL_DIR=str(folder), XDG_CURRENT_DESKTOP="mock",
                       XDG_RUNTIME_DIR=perch.env["XDG_RUNTIME_DIR"])
    display.start_service(mock_shortcuts.NAME, sys.executable, mock_shortcuts.__file__,
                          str(int(refuses)))
    [portal, *_] = Path("/usr").glob("lib*/xdg-desktop-portal")
    display.start_service("org.freedesktop.portal.Desktop", portal)
    until(lambda: perch.status()["abilities"]["hotkeys"], "the portal to be found")


def tell_desktop(display, method, *arguments):
    return display.run("dbus-send", "--session", "--print-reply=literal",
                       f"--dest={mock_shortcuts.NAME}", mock_shortcuts.PATH,
                       f"{mock_shortcuts.INTERFACE}.{method}", *arguments).split()


def press(display, key, releases=True):
    tell_desktop(display, "Press", f"string:{key}", f"boolean:{str(releases).lower()}")


def named(perch):
    return island(perch)["requests"][0]["hotkeys"]


def keep_on(action, seconds=2.5):
    """For longer than the card guards its buttons."""
    ends = time.monotonic() + seconds
    until(lambda: action() and False or time.monotonic() > ends, "the time to pass")


def test_the_desktops_keys_are_named_and_answer_and_are_bound_once(perch, display):
    start_portal(perch, display)
    assert tell_desktop(display, "CountBindings") == ["uint32", "0"]
    for key, behaviour in ("n", "deny"), ("y", "allow"):
        hook = ask(perch, key)
        until(lambda: named(perch) == NAMED, "the keys' names")
        until(lambda: press(display, key) or hook.poll() is not None, "the answer")
        assert decision_of(hook)["behavior"] == behaviour
        until(lambda: not island(perch)["requests"], "the request to go")
    assert tell_desktop(display, "CountBindings") == ["uint32", "1"]
    assert "ok   Desktop: hotkeys" in perch.run("doctor").stdout


def test_only_the_portal_is_believed_and_a_held_key_counts_once(perch, display):
    start_portal(perch, display)
    first, second = ask(perch, "one"), ask(perch, "two", "b")
    until(lambda: named(perch) == NAMED, "the keys' names")
    keep_on(lambda: tell_desktop(display, "Forge", "string:y"))
    assert first.poll() is None
    keep_on(lambda: press(display, "n", releases=False))
    assert decision_of(first)["behavior"] == "deny" and second.poll() is None


@pytest.mark.parametrize("portal", ["absent", "refused"])
def test_the_card_names_no_keys_that_do_not_work(perch, display, portal):
    if portal == "refused":
        start_portal(perch, display, refuses=True)
    ask(perch, "one")
    until(lambda: not perch.status()["abilities"]["hotkeys"], "the refusal")
    assert not named(perch)
    assert "no hotkeys" in perch.run("doctor").stdout
