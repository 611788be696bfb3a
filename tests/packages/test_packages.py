"""What is shipped: that it is well formed, and does its job with no checkout."""
import json
import re
import subprocess

import pytest

from atspi import Reader
from display import count_pixels
from harness import ROOT, claude_payloads, until
from mock_llm import MockLlm
from pack_making import import_packs, picture, write_zip
from webm_making import webm


def installed_as(*ways):
    return pytest.mark.parametrize("perch", ways, indirect=True)


every_build = installed_as("from_deb", "from_clone", "minimal")
whole_builds = installed_as("from_deb", "from_clone")
minimal_build = installed_as("minimal")


def test_lintian_has_no_error_and_no_warning(deb):
    [changes] = deb.parent.glob("*.changes")
    result = subprocess.run(["lintian", "--fail-on", "error,warning", changes], text=True,
                            capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_build_depends_has_all_that_run_installs():
    """`./test fresh` shows that those are enough."""
    control = (ROOT / "debian/control").read_text()
    wanted = re.findall(r"^build +(\w\S+)", (ROOT / "scripts/packages").read_text(), re.M)
    listed = re.findall(r"^ ([\w.+-]+).*,$", control.partition("Recommends:")[0], re.M)
    assert set(wanted) - set(listed) == {"gcc", "libc6-dev"}


def test_the_version_is_the_same_everywhere(tarball, deb, in_debian):
    version = in_debian("perch", "--version").split()[1]
    metainfo = in_debian("cat", "/usr/share/metainfo/app.perch.Perch.metainfo.xml")
    assert tarball.name == f"perch-{version}.tar.xz"
    assert deb.name.split("_")[1] == version
    assert re.search(r'<release version="(.*?)"', metainfo)[1] == version


def test_every_program_and_plugin_finds_its_libraries(in_debian):
    found = in_debian("sh", "-c", "cd /usr/libexec/perch && ldd perch-* *.so modules/*.so")
    assert "libsoup" in found and "not found" not in found


@every_build
def test_the_pet_follows_an_agent(perch, display):
    (perch.home / ".claude").mkdir()
    perch.run("connect", "claude", "--yes")
    perch.start()
    until(lambda: display.shows_pet(perch.pet()), "the bird")
    states = []
    for payload in claude_payloads("headless"):
        event = json.loads(payload)["hook_event_name"]
        # That one would wait for the user's answer.
        if event != "PermissionRequest":
            perch.hook(payload)
        states += [session["state"] for session in perch.status()["sessions"]]
        if event == "Stop":
            break
    assert "working" in states and states[-1] == "finished"
    assert "an event reached the pet" in perch.run("doctor").stdout
    assert perch.status()["modules"] == ["agent_link", "dynamic_island"]


@every_build
def test_every_module_on_offer_loads(perch):
    ids = [line.split()[0] for line in perch.run("module", "list").stdout.splitlines()]
    perch.run("module", "enable", *ids)
    perch.start("--backend", "headless")
    perch.run("todo", "add", "Ship it")
    assert "Ship it" in perch.run("todo", "list").stdout
    assert perch.status()["modules"] == ids


@whole_builds
@pytest.mark.parametrize("name, clip", [("idle.gif", picture), ("videos/idle/a.webm", webm)])
def test_a_character_is_imported_and_worn(perch, display, name, clip):
    perch.start()
    [report] = import_packs(perch, write_zip(perch.home / "moth.zip", {name: clip()}), "--wear")
    perch.until(character=report["imported"])
    until(lambda: not display.shows_pet(perch.pet()), "the bird to go")
    until(lambda: len(display.picture(perch.pet()["box"]).getcolors(1 << 24)) > 1, "the moth")
    assert not perch.status()["problems"]


@whole_builds
def test_the_settings_window_opens(perch, display, request):
    reader = Reader(perch, display)
    perch.run("settings", "modules")
    reader.find("Weather")
    until(lambda: count_pixels(display.picture(), lambda pixel: min(pixel) > 220) > 100_000,
          "the window to be painted")
    display.picture().save(ROOT / f"build/packages/{request.node.callspec.id}-settings.png")


@whole_builds
def test_chat_reaches_its_server(perch):
    with MockLlm() as server:
        perch.run("module", "enable", "chat")
        server.serve(perch)
        assert perch.run("ask", "Hello").stdout.strip()
        assert len(server.chats) == 1


@minimal_build
def test_a_minimal_build_needs_none_of_the_optional_libraries(perch, minimal):
    listed = json.loads((minimal.parents[2] / "intro-dependencies.json").read_text())
    names = {entry["name"] for entry in listed if not entry["name"].startswith("xcb")}
    assert names == {"cairo", "dl", "gio-2.0", "gio-unix-2.0", "glib-2.0", "gmodule-no-export-2.0",
                     "json-c", "libcanberra", "pangocairo", "xkbcommon", "zlib"}


@minimal_build
@pytest.mark.parametrize("command, part", [
    ("--backend wayland", "Wayland"), ("settings", "its windows"), ("ask Hello", "chat"),
    ("render --renderer gpu --out a.png", "the gpu renderer"), ("pack import .", "the importer"),
    ("weather", "the network"), ("module enable music", "the network"), ("voice stop", "speech"),
    ("module enable vision", "chat")])
def test_a_minimal_build_says_what_it_lacks(perch, command, part):
    [line] = perch.run(*command.split(), status=1, cwd=perch.home).stderr.splitlines()
    assert f"this Perch was built without {part}" in line


@minimal_build
def test_a_minimal_build_keeps_the_settings_of_a_whole_one(perch):
    perch.config.mkdir(parents=True)
    (perch.config / "config.json").write_text(json.dumps({
        "version": 1, "renderer": "gpu",
        "feature_activation": {"version": 1, "enabled": ["weather"]}}))
    perch.run("module", "enable", "todo")
    assert re.search(r"weather +on +Not in this Perch", perch.run("module", "list").stdout)
    perch.start("--backend", "headless")
    until(lambda: "built without the gpu" in json.dumps(perch.status()), "the reason")
    assert (perch.status()["renderer"], perch.status()["modules"]) == ("cpu", ["todo"])
    with perch.connect() as connection:
        for request in "weather", "settings":
            assert "built without" in connection.ask(request)["error"]
    perch.stop()
    stored = json.loads((perch.config / "config.json").read_text())
    assert stored["renderer"] == "gpu"
    assert stored["feature_activation"]["enabled"] == ["weather", "todo"]
