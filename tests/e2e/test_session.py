"""At home in a desktop session: the launcher's files, starting at login and logging out."""
import fcntl
import json
import os
import signal
import subprocess

import pytest
from gi.repository import Gio

from bus import Bus
from harness import DEADLINE, end, frozen, until
from test_install import install


def entry_of(perch):
    return perch.home / "config/autostart/app.perch.Perch.desktop"


def problems(perch):
    return "\n".join(perch.status()["problems"])


def test_the_installed_files_pass_their_validators(perch):
    share = install(perch).parents[1] / "share"
    launcher = share / "applications/app.perch.Perch.desktop"
    assert subprocess.check_output(["desktop-file-validate", launcher]) == b""
    subprocess.run(["appstreamcli", "validate", "--no-net",
                    share / "metainfo/app.perch.Perch.metainfo.xml"], check=True, env=perch.env)
    assert "Icon=app.perch.Perch\n" in launcher.read_text()
    assert "GenericName[zh_CN]=" in launcher.read_text()
    assert {icon.name for icon in share.glob("icons/hicolor/*/apps/*")} == {
        "app.perch.Perch.svg", "app.perch.Perch-symbolic.svg"}


@pytest.mark.parametrize("folder", ["my programs", '100%u "$HOME" `a` \\b'])
def test_an_editor_switches_autostart_and_the_entry_starts_this_perch(perch, folder):
    program = install(perch).relative_to(perch.home / "root")
    program = (perch.home / "root").rename(perch.home / folder) / program
    perch.process = subprocess.Popen([program, "--backend", "headless"], env=perch.env)
    until(perch.answers, "the pet")
    (perch.config / "config.json").write_text('{"autostart_wanted": true}')
    until(entry_of(perch).exists, "the entry")
    assert subprocess.check_output(["desktop-file-validate", entry_of(perch)]) == b""

    started = perch.home / "started"
    program.unlink()
    program.write_text(f'#!/bin/sh\necho "$#" >{started}\n')
    program.chmod(0o755)
    Gio.DesktopAppInfo.new_from_filename(str(entry_of(perch))).launch()
    until(lambda: started.exists() and started.read_text() == "0\n", "the entry to run it")
    (perch.config / "config.json").write_text('{"autostart_wanted": false}')
    until(lambda: not entry_of(perch).exists(), "the entry to go")
    assert not problems(perch)


@pytest.mark.parametrize("fault, line", [("has gone", None), ("disabled", "Hidden=true"),
                                         ("disabled", "X-GNOME-Autostart-enabled=false")])
def test_an_entry_that_was_taken_away_is_told_of_and_not_put_back(perch, fault, line):
    entry = entry_of(perch)
    perch.run("config", "set", "autostart_wanted", "true")
    sound = entry.read_text()
    assert not problems(perch.start("--backend", "headless"))
    entry.write_text(f"{sound}{line}\n") if line else entry.unlink()
    until(lambda: fault in problems(perch), "the warning")
    perch.run("config", "set", "pet.size", 64)
    assert "perch config set autostart_wanted true" in perch.run("status").stdout
    assert fault in perch.status()["bubble"]
    perch.stop()
    assert perch.log.read_text().count(fault) == 1
    assert fault in perch.run("doctor", status=1).stdout
    perch.start("--backend", "headless")
    until(lambda: fault in problems(perch), "the warning again")
    assert line in entry.read_text() if line else not entry.exists()

    perch.run("config", "set", "autostart_wanted", "true")
    until(lambda: not problems(perch), "the warning to go")
    assert entry.read_text() == sound
    perch.stop()
    perch.run("config", "reset")
    assert not entry.exists()


def test_autostart_leaves_the_users_own_entry_and_says_when_it_cannot_make_one(perch):
    entry = entry_of(perch)
    entry.parent.mkdir(parents=True)
    entry.write_text("mine")
    for words in ["reset"], ["reset", "autostart_wanted"], ["set", "autostart_wanted", "false"]:
        perch.run("config", *words)
        assert entry.read_text() == "mine"
    entry.write_text("[Desktop Entry]\nExec=env LANGUAGE=zh_CN perch\nHidden=true\n")
    perch.run("config", "set", "autostart_wanted", "true")
    assert entry.read_text() == "[Desktop Entry]\nExec=env LANGUAGE=zh_CN perch\n"
    perch.run("config", "set", "autostart_wanted", "false")
    entry.parent.rmdir()
    entry.parent.write_text("not a folder")
    assert "will not start at login" in perch.run("config", "set", "autostart_wanted", "true",
                                                  status=1).stderr


def saved_x(perch):
    return json.loads(perch.profile().read_text())["place"]["x"]


@pytest.mark.parametrize("way", ["SIGTERM", "SIGHUP", "Xvfb", "sway", "bus"])
def test_logging_out_saves_and_overtakes_a_restart(perch, request, way):
    display = request.getfixturevalue("sway" if way == "sway" else "plain_display")
    display.start_bus(perch)
    daemon = display.processes[-1]
    perch.start()
    bus = Bus(perch)
    until(lambda: len(bus.names()) > 2, "the pet to join the bus")
    perch.run("place", 320, 100)
    with perch.connect() as watcher, perch.connect() as asker:
        watcher.ask("watch-brief")
        asker.ask("status")
        with frozen(perch.process):
            if way.startswith("SIG"):
                perch.process.send_signal(signal.Signals[way])
            else:
                end(daemon if way == "bus" else display.server)
            if way != "bus":
                asker.socket.sendall(b'{"command": "restart"}\n')
        assert watcher.read() == {"event": "stopping", "data": {"restarting": False}}
    assert perch.process.wait(DEADLINE) == 0
    assert saved_x(perch) == pytest.approx(0.25, abs=0.01)


def test_a_logout_while_a_restart_saves_ends_it(perch):
    perch.start("--backend", "headless")
    lock = os.open(perch.config, os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    with perch.connect() as watcher:
        watcher.ask("watch-brief")
        perch.ask("place", x=480, y=100)
        perch.ask("restart")
        perch.process.terminate()
        os.close(lock)
        assert watcher.read() == {"event": "stopping", "data": {"restarting": False}}
    assert perch.process.wait(DEADLINE) == 0
    assert saved_x(perch) == pytest.approx(0.25, abs=0.01)


def test_a_window_that_is_asked_for_at_logout_is_not_started(perch):
    program = install(perch)
    [panel] = (perch.home / "root").glob("**/perch-panel")
    starts = perch.home / "starts"
    panel.write_text(f"#!/bin/sh\necho start >>{starts}\necho up\n")
    # A panel inherits the pipe, so its end shows that every one has run.
    perch.process = subprocess.Popen([program, "--backend", "headless"], env=perch.env,
                                     stderr=subprocess.PIPE)
    until(perch.answers, "the pet")
    with perch.connect() as asker:
        assert asker.ask("settings")["ok"]
        with frozen(perch.process):
            asker.socket.sendall(b'{"command": "settings"}\n')
            perch.process.terminate()
        perch.process.communicate(timeout=DEADLINE)
    assert starts.read_text() == "start\n"
