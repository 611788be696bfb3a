"""The settings window, driven as a screen reader or a keyboard would drive it."""
import json
import re
import subprocess
from pathlib import Path

import pytest

from atspi import CONTROLS, FIELDS, SWITCHES, Reader
from display import count_pixels, is_feather
from harness import BUILD, DEADLINE, end, until
from sway import Window
from tray_host import TrayHost

# With the control that is built last on each.
PAGES = {"pet": "Reset Everything…", "behaviour": "Click Through", "screens": "Background",
         "agents": "Port", "island": "MangoHud’s Log Folder", "modules": "Island",
         "menu": "Restore the Usual Menu",
         "phrases": "Edit: Musing while an agent works", "general": "Hide or Show the Pets: None",
         "characters": "Wearing Bird"}


class Panel(Reader):
    def __init__(self, perch, display):
        super().__init__(perch, display)
        self.perch, self.display, self.process = perch, display, None

    def open(self, *page_and_slot):
        """As our own child, so that a warning or a crash shows in how it ends."""
        self.process = subprocess.Popen([BUILD / "src/panel/perch-panel", "settings",
                                         *page_and_slot], env=self.perch.env)
        self.display.processes.append(self.process)
        until(self.display.active_window, "the window")

    def close(self):
        [window] = self.display.windows()
        self.display.run("wmctrl", "-ic", window)
        assert self.process.wait(DEADLINE) == 0

    def go(self, page):
        self.perch.run("settings", page)
        self.find(PAGES[page])

    def confirm(self, question, answer):
        self.sees(question)
        self.press(answer)
        until(lambda: len(self.display.windows()) == 1, "the question to go")


@pytest.fixture
def panel(perch, plain_display):
    perch.run("config", "set", "reduce_motion", "true")
    it = Panel(perch, plain_display)
    yield it
    if it.process:
        end(it.process)
    perch.stop()


def stored(perch, key, slot=0):
    return perch.run("config", "get", key, "--slot", slot).stdout.strip()


def becomes(perch, key, value, slot=0):
    until(lambda: stored(perch, key, slot) == value, f"{key} to be {value}")


def is_sky(pixel):
    red, green, blue = pixel
    return blue > 220 and red < 180 and 150 < green < 235


def test_the_pet_and_its_preview_change_at_once(perch, plain_display, panel):
    perch.start()
    perch.ask("place", x=1200, y=1024)
    box = perch.until(motion="resting")["box"]
    panel.open()
    frame = plain_display.frame(plain_display.x.create_resource_object(
        "window", plain_display.windows()[0]))
    card = (frame[0] + 200, frame[1] + 50, frame[2], frame[1] + 260)

    def both_show(colour):
        return all(count_pixels(plain_display.picture(part), colour) > 1500 for part in (box, card))

    until(lambda: both_show(is_feather), "two yellow birds")
    panel.press("Sky")
    until(lambda: both_show(is_sky), "two blue birds")
    assert count_pixels(plain_display.picture(box), is_feather) < 500
    panel.find("Name", FIELDS).set_text("<b>Kiwi & co")
    perch.until(name="<b>Kiwi & co")
    panel.find("<b>Kiwi & co", {"label"})
    panel.find("Name", FIELDS).set_text("x" * 25)
    panel.sees("Not saved: it must be one line of 1 to 24 characters.")
    panel.find("Size").set_value(200)
    until(lambda: (it := perch.pet()["box"]) and it[3] - it[1] > 1.8 * (box[3] - box[1]), "growth")
    assert stored(perch, "pet.name") == "<b>Kiwi & co"
    panel.close()


def test_a_module_is_pending_until_the_restart_and_keeps_its_values_while_off(perch, panel):
    config = perch.config / "config.json"
    own_line = '"island.x": 0.123456, // mine'
    config.write_text('{\n  %s\n  "reduce_motion": "true"\n}\n' % own_line)
    perch.start("--backend", "headless")
    panel.open("island")
    panel.sees("Your answers, to the agent that asked.")
    assert not panel.look(lambda node: node.name == "Theme")
    panel.press("Island")
    panel.sees("Starts when Perch restarts.")
    assert "dynamic_island" not in perch.status()["modules"]
    panel.go("island")
    panel.go("screens")
    panel.press("Use All Screens")
    panel.sees("Restart Perch for this to take effect.")
    panel.press("Restart")
    until(lambda: "dynamic_island" in (perch.answers() or {}).get("modules", []), "the island")
    panel.loses("Restart Perch")
    panel.go("modules")
    panel.press("Island")
    panel.sees("Stops when Perch restarts.")
    panel.close()
    assert own_line in config.read_text()


def test_one_pet_is_reset_while_another_keeps_its_profile(perch, panel):
    perch.start("--backend", "headless")
    perch.run("config", "set", "pet.name", "Kiwi")
    perch.run("config", "set", "sounds", "true")
    panel.open()
    panel.press("Add a Pet")
    panel.find("Choose a Pet: Mochi")
    panel.find("Name", FIELDS).set_text("Rex")
    perch.until(1, name="Rex")
    panel.press("Reset Everything…")
    panel.confirm("Reset Everything?", "Cancel")
    panel.press("Reset This Pet…")
    panel.confirm("Reset Rex?", "Reset")
    perch.until(1, name="Mochi")
    assert (perch.pet()["name"], stored(perch, "sounds")) == ("Kiwi", "true")
    panel.press("Close This Pet")
    panel.find("Choose a Pet: Kiwi")
    assert list(perch.pets()) == [0]
    panel.press("Reset Everything…")
    panel.confirm("Reset Everything?", "Reset")
    perch.until(name="Pip")
    becomes(perch, "sounds", "false")
    panel.close()


def test_every_way_in_leads_to_one_window_that_is_gone_when_closed(perch, plain_display, panel):
    perch.start("--backend", "headless")
    perch.run("config", "set", "pet.wander", "false", "--slot", 1)
    perch.run("spawn")
    for slot in 0, 1:
        perch.ask("place", slot=slot, x=600 + 600 * slot, y=1080)
    tray = TrayHost(perch)
    tray.click("Settings")
    panel.find("Choose a Pet: Pip")
    [process], [window] = panel.process_ids(), plain_display.windows()
    perch.run("settings", "behaviour", "--slot", 1)
    panel.find("Roam")
    panel.find("Choose a Pet: Mochi")
    left, top, right, bottom = perch.until(motion="resting")["box"]
    perch.ask("pointer", x=(left + right) // 2, y=(top + bottom) // 2, right_click=True)
    [button] = [item for item in perch.status()["menu"]["items"] if item["id"] == "settings"]
    left, top, right, bottom = button["box"]
    for down in True, False:
        perch.ask("pointer", x=(left + right) // 2, y=(top + bottom) // 2, down=down)
    panel.find("Choose a Pet: Pip")
    panel.find("Look", {"label"})
    assert (panel.process_ids(), plain_display.windows()) == ([process], [window])
    plain_display.run("wmctrl", "-ic", window)

    def has_ended():
        try:
            return not Path(f"/proc/{process}/cmdline").read_bytes()
        except OSError:
            return True

    until(has_ended, "the panel to end")
    tray.close()


def test_the_keyboard_alone_reaches_pages_controls_and_the_search(perch, plain_display, panel):
    def key(name, focus):
        plain_display.key(name)
        panel.focus_reaches(focus)

    panel.open("pet")
    panel.focus_reaches("Pet")
    key("Down", "Characters")
    key("Down", "Behaviour")
    key("shift+Tab", "Search")
    key("Tab", "Behaviour")
    for control in "Choose a Pet: Pip", "Add a Pet", "Roam":
        key("Tab", control)
    plain_display.key("space")
    becomes(perch, "pet.roam", "false")
    key("ctrl+f", "Search settings")
    plain_display.xdotool("type", "recall keys")
    panel.find("Recall the Pet: None")
    panel.loses("Click Through")
    key("Tab", "Recall the Pet: None")
    window = plain_display.active_window()
    plain_display.key("Return")
    until(lambda: plain_display.active_window() not in (0, window), "the question")
    plain_display.key("ctrl+alt+p")
    becomes(perch, "hotkeys.recall", "ctrl+alt+p")
    until(lambda: plain_display.active_window() == window, "the window")
    plain_display.key("Escape")
    panel.find("Roam")
    plain_display.key("Escape")
    assert panel.process.wait(DEADLINE) == 0


def test_every_control_has_a_name_and_every_setting_a_row_that_says_whose_it_is(
        perch, panel, with_modules):
    panel.open()
    scopes = {}
    for page in PAGES:
        panel.go(page)
        for node in panel.root.walk():
            if node.role in CONTROLS:
                assert not re.match(r"$|Gtk|Adw", node.name), (page, node.role)
                if scope := re.search("(This pet|All pets)$", description := node.description):
                    scopes[page, description] = scope[0]
    keys = re.findall(r"^[a-z_.]+", perch.run("config", "list").stdout, re.MULTILINE)
    rows = [scope for (page, _), scope in scopes.items() if page not in ("modules", "menu")]
    own_keys = [key for key in keys if key.startswith("pet.")]
    assert rows.count("All pets") == len(keys) - len(own_keys) > 20
    assert rows.count("This pet") == len(own_keys)
    panel.close()


def test_it_follows_other_editors_and_loses_none_of_their_changes(perch, panel):
    panel.open("behaviour")
    perch.run("config", "set", "pet.locked", "true")
    lock = panel.find("Lock in Place", SWITCHES)
    until(lambda: lock.has("checked"), "the switch to follow the command")
    edited = '{\n  "version": 1, // mine\n  "pet.locked": false,\n  "pet.name": "Kiwi"\n}\n'
    perch.profile().write_text(edited)
    panel.press("Roam")
    becomes(perch, "pet.roam", "false")
    panel.find("Choose a Pet: Kiwi")
    assert not lock.has("checked") and "// mine" in (good := perch.profile().read_text())
    perch.profile().write_text(broken := good.replace('"Kiwi"', "Kiwi"))
    assert "line 4" in panel.sees("config-slot-0.json").name
    panel.press("Peek")
    panel.find("Dismiss")
    panel.find("Choose a Pet: Kiwi")
    assert perch.profile().read_text() == broken and panel.find("Peek", SWITCHES).has("checked")
    perch.profile().write_text(good)
    panel.press("Dismiss")
    panel.loses("config-slot-0.json")
    panel.close()


def test_agents_the_menu_phrases_and_autostart_reach_their_files(perch, panel):
    def read(name):
        path = perch.config / name
        return json.loads(path.read_text()) if path.exists() else {}

    hooks = perch.home / ".claude/settings.json"
    hooks.parent.mkdir()
    perch.start("--backend", "headless")
    panel.open("agents")
    panel.press("Connect Claude Code")
    panel.sees("An event reached the pet")
    assert "hook claude" in hooks.read_text()
    panel.press("Disconnect Claude Code")
    panel.find("Connect Claude Code")
    assert not hooks.exists() or "hook claude" not in hooks.read_text()
    panel.go("menu")
    panel.press("Show Feed")
    panel.press("Move Feed Down")
    until(lambda: read("menu.json").get("order", [])[1:2] == ["feed"], "the order")
    assert read("menu.json")["hidden"] == ["feed"]
    panel.go("phrases")
    panel.press("Edit: You feed it")
    panel.find("Lines: You feed it").set_text("Nom.\nMore?")
    until(lambda: read("phrases.json").get("fed") == ["Nom.", "More?"], "the lines")
    panel.go("general")
    panel.press("Start at Login")
    until(lambda: list(perch.home.glob("config/autostart/*.desktop")), "the entry")
    panel.close()


def test_every_page_for_a_pet_has_both_resets(perch, panel):
    panel.open()
    for page in "behaviour", "phrases":
        perch.run("config", "set", "pet.name", "<b>Kiwi")
        panel.go(page)
        panel.find("Choose a Pet: <b>Kiwi")
        panel.find("Reset Everything…")
        panel.press("Reset This Pet…")
        panel.confirm("Reset <b>Kiwi?", "Reset")
        becomes(perch, "pet.name", "Pip")
    panel.close()


def test_phrases_are_typed_at_once_and_never_lost(perch, plain_display, panel):
    def saves(*wanted):
        until(lambda: json.loads(file.read_text()).get("finished", []) == list(wanted), wanted)

    file = perch.config / "phrases.json"
    file.write_text('{"finished": ["{who} {result}, so come and see what there is to see"]}')
    panel.open("phrases")
    panel.press("Edit: An agent has finished")
    panel.focus_reaches("Lines: An agent has finished")
    lines = panel.find("Lines: An agent has finished")
    until(lambda: 0 < lines.height < 100, "a box that fits its line")
    before = file.read_text()
    lines.set_text("{result} {oops}")
    panel.sees("Not saved")
    panel.press("Sounds")
    becomes(perch, "sounds", "true")
    assert file.read_text() == before
    file.write_text("{oops")
    panel.sees("phrases.json")
    lines.set_text("{who}: {result}")
    panel.find("Dismiss")
    file.write_text("{}")
    panel.press("Try Saving Again")
    saves("{who}: {result}")
    panel.loses("Try Saving Again")
    panel.press("Use the Voice’s Lines Again")
    until(lambda: "Peep" in lines.text, "the voice's lines")
    saves()
    plain_display.key("ctrl+z")
    saves("{who}: {result}")
    panel.close()


def test_on_sway_it_has_the_launchers_id_and_says_why_a_hotkey_does_nothing(perch, sway):
    perch.run("config", "set", "hotkeys.recall", "ctrl+alt+p")
    panel = Panel(perch, sway)
    perch.start()
    panel.open("general")
    assert sway.node(Window(sway.active_window()))["app_id"] == "app.perch.Perch"
    panel.sees("“Recall the Pet” does nothing without the GlobalShortcuts portal")
    window = sway.active_window()
    panel.press("Hide or Show the Pets: None")
    until(lambda: sway.active_window() != window, "the question")
    sway.run("wtype", "-s", 200, "-M", "ctrl", "-M", "alt", "-k", "p")
    panel.sees("“Hide or Show the Pets” does nothing: “Recall the Pet” has ctrl+alt+p already")
    perch.stop()


def test_in_chinese_it_can_be_searched_and_keeps_its_page_when_made_narrow(
        perch, plain_display, chinese, panel):
    panel.open("behaviour")
    panel.focus_reaches("行为")
    plain_display.run("wmctrl", "-ir", plain_display.active_window(), "-e", "0,0,0,380,700")
    panel.find("返回")
    plain_display.key("ctrl+f")
    panel.focus_reaches("搜索设置")
    panel.find("点击穿透")
    panel.find("搜索设置").set_text("托盘")
    panel.loses("点击穿透")
    panel.press("托盘图标")
    becomes(perch, "tray", "false")
    panel.close()
