"""The pet among native Wayland windows, under real GNOME Shell and KWin."""
import pytest
from gi.repository import GLib

from compositors import HEIGHT, KEY_A
from display import count_pixels, is_feather
from harness import DEADLINE, PERCH, until
from island import island

RED, GREEN = "602030", "206030"
UUID = "windows@perch"


def abilities(perch):
    return perch.status()["abilities"]


def start(perch, *arguments):
    perch.start(*arguments)
    until(lambda: abilities(perch)["windows"], "the first report")


def stand_on(perch, desktop, colour):
    left, top, right, _ = desktop.frame(colour)
    perch.run("place", (left + right) // 2, top - 30)
    pet = perch.until(motion="resting", y=top)
    assert pet["perch"].startswith("window:")
    return pet


def is_shown(desktop, pet):
    left, top, right, bottom = pet["box"]
    feathers = count_pixels(desktop.picture().crop(pet["box"]), is_feather)
    return feathers > 0.25 * (right - left) * (bottom - top)


def test_it_stands_on_a_window_rides_it_and_falls_when_it_closes(perch, desktop, keep_picture):
    window = desktop.window(RED)
    left, top, _, _ = desktop.frame(RED)
    desktop.drag_window(RED, (300 - left, 300 - top))
    start(perch)
    assert perch.status()["backend"] == {"GNOME": "x11", "KDE": "wayland"}[desktop.name]
    pet = stand_on(perch, desktop, RED)
    until(lambda: is_shown(desktop, pet), "the pet to show")
    keep_picture(desktop)

    left, top, _, _ = desktop.frame(RED)
    desktop.drag_window(RED, (100, 60))
    until(lambda: desktop.frame(RED)[0] >= left + 90, "the window to move")
    until(lambda: perch.pet()["y"] == desktop.frame(RED)[3] - 200, "the pet to ride")
    rider = perch.until(motion="resting", perch=pet["perch"])
    assert rider["x"] - pet["x"] == pytest.approx(desktop.frame(RED)[0] - left, abs=20)

    window.terminate()
    perch.until(motion="resting", perch="floor", y=HEIGHT)


def test_it_stays_above_windows_and_takes_only_its_own_clicks(perch, desktop, keep_picture):
    perch.run("config", "set", "reduce_motion", "true")
    start(perch)
    pet = perch.until(motion="resting", y=HEIGHT)
    desktop.window(RED)
    left, _, _, bottom = desktop.frame(RED)
    desktop.drag_window(RED, (pet["x"] - 250 - left, HEIGHT - bottom))
    until(lambda: desktop.frame(RED)[3] > HEIGHT - 20, "the window to be behind the pet")
    until(lambda: is_shown(desktop, pet), "the pet to show over it")
    keep_picture(desktop)

    left, top, right, bottom = pet["box"]
    for count, point in enumerate([(left - 100, top), (left, top)], 1):
        desktop.click(*point)
        until(lambda: desktop.presses() == count, f"a click at {point} to pass")
    desktop.press((left + right) // 2, (top + bottom) // 2)
    for step in range(1, 11):
        desktop.move((left + right) // 2 - 20 * step, (top + bottom) // 2 - 20 * step)
    until(lambda: abs(perch.pet()["x"] - pet["x"] + 200) < 25, "the pet to follow the pointer")
    assert perch.pet()["motion"] == "dragged"
    desktop.button(False)
    perch.until(motion="resting")
    assert desktop.presses() == 2


def test_no_click_is_lost_while_the_pet_breathes_and_blinks(perch, desktop):
    desktop.window(RED)
    left, top, _, _ = desktop.frame(RED)
    start(perch)
    perch.run("place", 1100, HEIGHT)
    frames = perch.status()["frames"]["presented"]
    count = 0
    while perch.status()["frames"]["presented"] < frames + 60:
        desktop.click(left + 20 + count % 2 * 100, top + 20)
        count += 1
        until(lambda: desktop.presses() == count, f"click {count}")


def test_a_row_of_the_island_raises_its_terminal(perch, desktop, keep_picture):
    perch.run("module", "enable", "agent_link", "dynamic_island")
    start(perch)
    desktop.window(RED, "small", f"{PERCH} event needs-you --session a --project shop")
    left, top, _, _ = desktop.frame(RED)
    desktop.drag_window(RED, (440 - left, 400 - top))
    desktop.window(GREEN, "maximize")
    until(lambda: not desktop.frame(RED), "the terminal to be covered")
    if not island(perch)["open"]:
        left, top, right, bottom = island(perch)["box"]
        desktop.click(right - 40, (top + bottom) // 2)

    def is_raised():
        for row in island(perch)["rows"]:
            desktop.click(row["box"][0] + 100, row["box"][1] + 20)
        return desktop.frame(RED)

    until(lambda: island(perch)["rows"], "the card")
    until(is_raised, "the terminal to be raised")
    keep_picture(desktop)


def test_a_hidden_pet_learns_that_fullscreen_has_ended(perch, desktop):
    start(perch)
    film = desktop.window(RED, "fullscreen")
    perch.until(visible=False)
    film.terminate()
    perch.until(visible=True)


def test_gnome_at_scale_2(perch, gnome, keep_picture):
    perch.run("connect", "gnome", "--yes")
    gnome.start(scale=2)
    gnome.window(RED)
    left, top, _, _ = gnome.frame(RED)
    gnome.drag_window(RED, (600 - left, 600 - top))
    start(perch)
    pet = stand_on(perch, gnome, RED)
    until(lambda: is_shown(gnome, pet), "the pet to show")
    keep_picture(gnome)


def test_an_xwayland_that_is_scaled_apart_from_the_compositor(perch, kwin, keep_picture):
    """As in GNOME 47 and later."""
    kwin.start_with_xwayland(scale=2)
    kwin.window(RED)
    start(perch, "--backend", "x11")
    assert perch.status()["screens"][0]["height"] == 2 * HEIGHT
    pet = stand_on(perch, kwin, RED)
    until(lambda: is_shown(kwin, pet), "the pet to show")
    keep_picture(kwin)


def test_typing_in_a_native_window_ends_a_nap_on_gnome_without_the_extension(perch, gnome):
    gnome.start()
    gnome.window(RED)
    perch.start()
    with perch.connect() as watcher:
        watcher.socket.settimeout(200 + DEADLINE)
        watcher.ask("watch")
        until(lambda: watcher.read()["data"]["pets"][0]["motion"] == "napping", "the nap",
              200 + DEADLINE)
    gnome.key(KEY_A, True)
    gnome.key(KEY_A, False)
    perch.until(motion="resting")


def test_only_the_compositor_may_report(perch, desktop):
    start(perch)
    name, = (name for name in desktop.ask_bus("ListNames") if name.startswith(":")
             and desktop.ask_bus("GetConnectionUnixProcessID", name) == perch.process.pid)
    with pytest.raises(GLib.Error, match="AccessDenied"):
        desktop.call(name, "/app/perch/Reports", "app.perch.Reports1.Survey", "s", "{}")
    assert abilities(perch)["windows"]


def test_the_kwin_script_goes_at_quit_and_is_replaced_after_a_crash(perch, kwin):
    kwin.start()
    kwin.window(RED)
    start(perch)
    perch.process.kill()
    perch.process.wait()
    assert kwin.has_script()
    start(perch)
    stand_on(perch, kwin, RED)
    perch.run("restart")
    until(lambda: abilities(perch)["windows"], "a report after the restart")
    perch.run("quit")
    until(lambda: not kwin.has_script(), "the script to be unloaded")


def test_gnome_without_the_extension_and_as_it_comes_and_goes(perch, gnome, keep_picture):
    perch.run("connect", "gnome", "--yes")
    gnome.gsettings("reset", "org.gnome.shell", "enabled-extensions")
    gnome.start()
    gnome.window(RED)
    left, top, _, _ = gnome.frame(RED)
    gnome.drag_window(RED, (300 - left, 300 - top))
    perch.start()
    assert "perch connect gnome" in until(lambda: abilities(perch)["window_fault"], "the cause")
    perch.run("place", 500, 250)
    pet = perch.until(motion="resting", perch="floor", y=HEIGHT)
    until(lambda: is_shown(gnome, pet), "the pet to show")
    keep_picture(gnome)

    assert "Log out" not in perch.run("connect", "gnome", "--yes").stdout
    until(lambda: abilities(perch)["windows"], "the extension to be picked up")
    assert abilities(perch)["window_fault"] is None
    stand_on(perch, gnome, RED)
    perch.run("disconnect", "gnome")
    perch.until(motion="resting", perch="floor")


def test_the_extension_leaves_nothing_hooked_into_the_shell(perch, gnome):
    def handlers():
        return gnome.evaluate("""[global.display, global.workspace_manager,
            Meta.CursorTracker.get_for_display(global.display),
            ...global.display.list_all_windows()]
            .map(it => ids.filter(id => imports.gi.GObject.signal_handler_is_connected(it, id)))
            .flat().length""")

    def start_listening():
        start(perch)
        gnome.evaluate(f"""globalThis.ids = [...Main.extensionManager.lookup('{UUID}')
            .stateObj.service.listeners.values()]
            .flatMap(it => [...it.handlers.values()].flat())""")
        assert handlers() > 10

    perch.run("connect", "gnome", "--yes")
    gnome.start()
    gnome.window(RED)
    start_listening()
    perch.process.kill()
    perch.process.wait()
    until(lambda: handlers() == 0, "the extension to let go of a Perch that died")
    start_listening()
    perch.run("disconnect", "gnome")
    until(lambda: not gnome.ask_bus("NameHasOwner", "app.perch.Shell"), "the extension to go")
    assert handlers() == 0
