"""The user's own hotkeys, on X11 and through the portal."""
import pytest
from Xlib import XK, X

from harness import until
from island import ask, decision_of, island
from test_hotkey_portal import keep_on, press, start_portal, tell_desktop

pytestmark = pytest.mark.usefixtures("with_modules")


def bind(perch, **keys):
    for action, combination in keys.items():
        perch.run("config", "set", f"hotkeys.{action}", combination)


def strike(display, *combinations):
    """All at once, which a program started for each would not be."""
    for combination in combinations:
        codes = [display.x.keysym_to_keycode(XK.string_to_keysym(name))
                 for name in combination.replace("ctrl", "Control_L").split("+")]
        for kind, order in (X.KeyPress, codes), (X.KeyRelease, codes[::-1]):
            for code in order:
                display.x.xtest_fake_input(kind, code)
    display.x.sync()


def problems(perch):
    return "\n".join(perch.status()["problems"])


def test_combinations_are_taken_as_people_type_them(perch):
    for good in ("super+alt+p", "Ctrl+F9", "Control + Shift + Page Up", "ctrl-alt-delete", "F12",
                 "ctrl++", "Win+-", "none", ""):
        bind(perch, hide=good)
    for bad in "p", "shift+p", "ctrl+alt", "ctrl+", "hyper+p", "ctrl+F25", "ctrl+a+b", "ctrl+é":
        refusal = perch.run("config", "set", "hotkeys.hide", bad, status=1).stderr
        assert "such as super+alt+p" in refusal and bad in refusal


def test_they_hide_recall_and_open_the_card(perch, plain_display):
    bind(perch, hide="Ctrl+F9", recall="ctrl+shift+F9", card="super+alt+p")
    perch.start().run("place", 200, 900)
    plain_display.key("ctrl+F9")
    perch.until(visible=False)
    plain_display.key("ctrl+F9")
    perch.until(visible=True, x=200)
    plain_display.key("ctrl+shift+F9")
    perch.until(visible=True, x=640)
    perch.run("hide")
    plain_display.key("super+alt+p")
    until(lambda: island(perch)["open"] and island(perch)["visible"], "the card")
    assert not problems(perch)


def test_only_a_request_that_has_been_on_show_is_answered(perch, plain_display):
    def answer(key, hook):
        waiting = len(island(perch)["requests"])
        until(lambda: plain_display.key(key) or len(island(perch)["requests"]) < waiting, key)
        return decision_of(hook)["behavior"]

    bind(perch, allow="ctrl+F1", deny="ctrl+F2", hide="F8")
    perch.start()
    hooks = [ask(perch, name, name) for name in "abc"]
    assert answer("ctrl+F1", hooks[0]) == "allow"
    assert answer("super+alt+n", hooks[1]) == "deny"
    assert answer("ctrl+F2", hooks[2]) == "deny"
    until(lambda: not island(perch)["requests"], "the island to let go of its keys")

    # Hiding lets a hook go with no decision, and comes after the key that must do nothing.
    for keys in ["ctrl+F1", "F8"], ["F8", "ctrl+F1"]:
        perch.run("show")
        hook = ask(perch, keys[0], keys[0])
        if keys[0] == "F8":
            keep_on(perch.status, seconds=0.5)
        strike(plain_display, *keys)
        assert decision_of(hook) is None


def test_a_combination_that_is_not_free_is_reported(perch, plain_display):
    code = plain_display.x.keysym_to_keycode(XK.XK_F9)
    plain_display.root.grab_key(code, X.ControlMask, False, X.GrabModeAsync, X.GrabModeAsync)
    plain_display.x.sync()
    bind(perch, recall="ctrl+F9", hide="super+alt+y", card="F7", deny="f7", allow="super+alt+y")
    perch.start()
    until(lambda: "hotkeys.recall does nothing: another program holds ctrl+F9" in problems(perch),
          "the refusal")
    assert "hotkeys.hide does nothing: island.hotkeys has" in problems(perch)
    assert "hotkeys.deny does nothing: hotkeys.card has" in problems(perch)
    assert "hotkeys.allow" not in problems(perch)
    until(lambda: "another program" in perch.log.read_text(), "the pet to say so")
    bind(perch, recall="ctrl+F10", hide="", deny="none")
    assert not problems(perch)


def test_the_portal_serves_them_beside_the_islands(perch, plain_display):
    def bindings(count):
        until(lambda: tell_desktop(plain_display, "CountBindings")[1] == str(count), "a binding")

    plain_display.start_bus(perch)
    perch.env["WAYLAND_DISPLAY"] = "absent"
    bind(perch, hide="ctrl+F9", deny="super+shift+d")
    perch.start("--backend", "x11")
    assert "without the GlobalShortcuts portal" in problems(perch)
    start_portal(perch, plain_display)
    bindings(1)
    for key in "SHIFT+LOGO+d", "n":
        hook = ask(perch, key)
        bindings(2)
        until(lambda: press(plain_display, key) or hook.poll() is not None, "the answer")
        assert decision_of(hook)["behavior"] == "deny"
        until(lambda: not island(perch)["requests"], "the request to go")
    bind(perch, hide="ctrl+F10")
    bindings(3)
    press(plain_display, "CTRL+F10")
    perch.until(visible=False)
    assert not problems(perch)


def test_a_shifted_sign_leaves_the_key_below_it_alone(perch, plain_display):
    bind(perch, hide="ctrl+?", recall="ctrl+/")
    perch.start().run("place", 200, 900)
    plain_display.key("ctrl+slash")
    perch.until(visible=True, x=640)
    plain_display.key("ctrl+question")
    perch.until(visible=False)


def test_the_card_names_the_users_own_keys(perch):
    bind(perch, allow="ctrl+F1")
    perch.run("config", "set", "island.hotkeys", "off")
    perch.start("--backend", "headless")
    ask(perch, "ls")
    until(lambda: [request["hotkeys"] for request in island(perch)["requests"]]
          == ["ctrl+F1 allows this"], "the hint")


def test_no_request_is_answered_from_under_the_pets_card(perch, plain_display):
    bind(perch, allow="ctrl+F1", hide="F8")
    perch.start()
    hook = ask(perch, "ls")
    until(lambda: (perch.pet()["perch"] or "").startswith("slot"), "the flight to its seat")
    perch.run("card")
    strike(plain_display, "ctrl+F1", "F8")
    assert decision_of(hook) is None
