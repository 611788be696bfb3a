"""The tray icon and `perch status --waybar`: before a small host, and in a real waybar."""
import json
import select
import subprocess

import pytest
from gi.repository import GLib
from PIL import Image

from bus import Bus
from display import Desktop, count_pixels, is_feather
from harness import BUILD, DEADLINE, PERCH, end, until
from tray_host import ITEM, TrayHost

AMBER, BLUE = (0xe0, 0x86, 0x00), (0x28, 0x74, 0xe8)


@pytest.fixture
def host(perch):
    desktop = Desktop(perch.home, 0, 0)
    desktop.start_bus(perch)
    perch.start("--backend", "headless")
    host = TrayHost(perch)
    host.until(lambda: host.item, "the item")
    yield host
    perch.stop()
    desktop.close()


def count_in_icon(host, test):
    width, height, data = max(host.item["IconPixmap"])
    return count_pixels(Image.frombytes("RGBA", (width, height), bytes(data), "raw", "ARGB"),
                        lambda pixel: pixel[3] == 255 and test(pixel[:3]))


def tray_names(bus):
    return [name for name in bus.names() if name.startswith("app.perch.Tray")]


def test_the_icon_and_its_tooltip_follow_the_status_and_nothing_else(perch, host):
    assert count_in_icon(host, is_feather) > 500 and host.item["ToolTip"][3] == "All quiet"
    perch.ask("place", x=300, y=1050)
    perch.until(motion="resting")
    assert host.until(lambda: [host.signals], "any news") == [0]
    perch.run("event", "needs-you", "--text", "<b>a & b")
    host.until(lambda: count_in_icon(host, AMBER.__eq__) > 250, "the badge")
    assert host.item["ToolTip"][3].endswith(": &lt;b&gt;a &amp; b")
    assert host.item["Status"] == "NeedsAttention"
    perch.run("config", "set", "pet.look", "sky")
    perch.run("event", "working")
    host.until(lambda: count_in_icon(host, BLUE.__eq__) > 300 > count_in_icon(host, is_feather),
               "the new look")
    assert host.item["Status"] == "Active"


def test_each_entry_of_the_menu_does_what_it_says(perch, host):
    host.click("Add a Pet")
    perch.until(1, visible=True)
    host.click("Click Through", toggle_state=0)
    for slot in 0, 1:
        perch.until(slot, click_through=True)
    host.click("Click Through", toggle_state=1)
    perch.until(1, click_through=False)
    host.click("Hide Pets")
    perch.until(1, visible=False)
    host.click("Show Pets")
    perch.until(1, visible=True)
    host.call(host.name, "/StatusNotifierItem", f"{ITEM}.Activate", "ii", 0, 0)
    perch.until(visible=False)
    host.click("Recall")
    perch.until(visible=True)
    host.click("30 minutes")
    assert perch.status()["quiet"]["minutes_left"] == 30
    host.click("End quiet")
    assert perch.status()["quiet"] is None
    host.click("Settings")
    until(lambda: "would not open" in (perch.status()["bubble"] or ""), "a window with no display")
    for number in -1, 1000:
        with pytest.raises(GLib.Error, match="no such item"):
            host.ask_menu("Event", "isvu", number, "clicked", GLib.Variant("i", 0), 0)
    host.click("Quit")
    assert perch.process.wait(DEADLINE) == 0


def test_it_comes_back_with_the_panel_and_goes_with_the_setting(perch, host):
    perch.run("hide")
    host.find("Show Pets")
    host.close()
    until(lambda: not tray_names(Bus(perch)), "it to let go")
    host = TrayHost(perch)
    host.find("Show Pets")
    perch.run("config", "set", "tray", "false")
    until(lambda: not tray_names(host), "it to leave")
    host.name = None
    perch.run("config", "set", "tray", "true")
    host.until(lambda: host.name, "it to come back")
    host.close()


def test_the_stream_has_a_line_for_each_change_and_outlives_the_pet(perch):
    def line():
        assert select.select([stream.stdout], [], [], DEADLINE)[0]
        return json.loads(stream.stdout.readline())

    stream = subprocess.Popen([PERCH, "status", "--waybar"], env=perch.env, bufsize=0,
                              stdout=subprocess.PIPE)
    try:
        for _ in range(2):
            assert line() == {"text": "", "alt": "stopped", "class": "stopped",
                              "tooltip": "Perch is not running"}
            perch.start("--backend", "headless")
            assert line()["text"] == "All quiet"
            perch.run("event", "working", "--agent", "codex", "--project", "a")
            assert line()["alt"] == "working"
            perch.run("place", 100, 100)
            perch.run("restart")
            perch.run("event", "needs-you", "--project", "b", "--text", '<i>"&')
            asks = "Agent needs you in b: &lt;i&gt;&quot;&amp;"
            assert line() == {"text": asks, "alt": "attention", "class": "attention",
                              "tooltip": f"Codex is working in a\n{asks}"}
            perch.stop()
        assert line()["class"] == "stopped"
        stream.stdout.close()
        assert stream.wait(DEADLINE) == 0
    finally:
        end(stream)


def test_a_real_waybar_shows_the_icon_its_menu_and_the_status(perch, sway):
    def start_bar():
        return sway.spawn("waybar", "-c", perch.home / "bar.json", "-s", perch.home / "bar.css",
                          env={**sway.env, **perch.env, "NO_AT_BRIDGE": "1", "G_DEBUG": ""})

    def count(test, box=(0, 0, 32, 32)):
        return count_pixels(sway.picture(box), test)

    (perch.home / "bar.json").write_text(json.dumps({
        "layer": "top", "height": 32, "modules-left": ["tray", "custom/perch"],
        "tray": {"icon-size": 32},
        "custom/perch": {"exec": f"{PERCH} status --waybar", "return-type": "json"}}))
    (perch.home / "bar.css").write_text(
        "window#waybar { background: #202028; color: white; } menu { background: #ffffff; }"
        "#custom-perch { padding: 0 8px; } #custom-perch.attention { background: #800080; }")
    sway.start_bus(perch)
    bar = start_bar()
    perch.start()
    until(lambda: count(is_feather) > 100, "the icon")
    perch.run("event", "needs-you", "--project", "shop", "--text", "<b>make & install")
    until(lambda: count(AMBER.__eq__) > 30, "the badge")
    until(lambda: count((0x80, 0, 0x80).__eq__, (0, 0, 600, 32)) > 5000, "the line, as text")

    end(bar)
    until(lambda: count(is_feather) == 0, "the bar to go")
    start_bar()
    until(lambda: count(AMBER.__eq__) > 30, "the icon to come back")
    sway.glide((100, 100), (16, 16), 4)
    sway.click(16, 16, 3)
    until(lambda: count((255, 255, 255).__eq__, (0, 32, 200, 250)) > 10000, "the menu")
    sway.glide((16, 16), (70, 45), 6)
    sway.picture((0, 0, 520, 260)).save(BUILD / "tray.png")
    until(lambda: sway.click(70, 45) or not perch.pet()["visible"], "its first entry to hide")
