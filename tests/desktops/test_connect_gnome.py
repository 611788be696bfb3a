"""`perch connect gnome` with the real gsettings and GNOME's own schemas."""
import json
import os

import pytest

from harness import BUILD

UUID = "windows@perch"


@pytest.fixture
def folder(perch):
    return perch.home / "data/gnome-shell/extensions" / UUID


def listed(gnome, key):
    return gnome.gsettings("get", "org.gnome.shell", f"{key}-extensions")


def pretend_version(perch, version):
    program = perch.home / "bin/gnome-shell"
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\necho GNOME Shell {version}\n")
    program.chmod(0o700)
    perch.env["PATH"] = f"{program.parent}:{os.environ['PATH']}"


def test_it_shows_the_change_asks_and_undoes_only_its_own(perch, gnome, folder):
    gnome.gsettings("set", "org.gnome.shell", "enabled-extensions", "['dock@example.org']")
    gnome.gsettings("set", "org.gnome.shell", "disabled-extensions", f"['{UUID}']")
    shown = perch.run("connect", "gnome", input="n\n", status=1).stdout
    assert str(folder) in shown and f"+ {UUID}" in shown and f"- {UUID}" in shown
    assert not folder.exists() and UUID not in listed(gnome, "enabled")

    assert "Log out and in" in perch.run("connect", "gnome", input="y\n").stdout
    assert listed(gnome, "enabled") == f"['dock@example.org', '{UUID}']"
    assert UUID not in listed(gnome, "disabled")
    assert perch.run("connect", "gnome").stdout == "GNOME Shell is already connected.\n"

    assert perch.run("disconnect").stdout == "GNOME Shell is disconnected.\n"
    assert not folder.exists() and listed(gnome, "enabled") == "['dock@example.org']"
    assert "nothing" in perch.run("disconnect", "gnome").stdout


def test_plain_connect_offers_it_only_on_wayland(perch, gnome):
    perch.env["XDG_CURRENT_DESKTOP"] = "ubuntu:GNOME"
    assert "GNOME" not in perch.run("connect", status=1).stdout
    perch.env["WAYLAND_DISPLAY"] = "wayland-0"
    assert "Connect GNOME Shell?" in perch.run("connect", status=1).stdout


@pytest.mark.parametrize("version, form", [("44.9", 43), ("45.0", 45), ("57.beta", 45)])
def test_each_version_gets_its_form(perch, gnome, folder, version, form):
    pretend_version(perch, version)
    perch.run("connect", "gnome", "--yes")
    assert (folder / "extension.js").read_text() == (BUILD / f"data/gnome-{form}.js").read_text()
    assert version[:2] in json.loads((folder / "metadata.json").read_text())["shell-version"]


def test_what_stands_in_the_way_is_named(perch, gnome):
    gnome.gsettings("set", "org.gnome.shell", "disable-user-extensions", "true")
    assert "switched off" in perch.run("connect", "gnome", "--yes").stdout
    perch.env["GSETTINGS_BACKEND"] = "memory"
    assert "could not be saved" in perch.run("connect", "gnome", "--yes", status=1).stderr
    pretend_version(perch, "42.9")
    assert "43 or later" in perch.run("connect", "gnome", "--yes", status=1).stderr
