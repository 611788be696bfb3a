"""Perch built and installed in each way that docs/installing.md gives, from the last commit."""
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

import harness
from display import Display
from harness import ROOT, Perch

WORK = ROOT / "build/packages"
FRESH_DEBIAN = ROOT / "scripts/fresh-debian"
MINIMAL = ["-Dauto_features=disabled", "-Dx11=enabled"]


def run(*command, cwd=ROOT, **variables):
    """With the distribution's own tools, and the user's ccache whatever HOME is."""
    env = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8", "HOME": Path.home(),
           "CCACHE_DIR": os.environ.get("CCACHE_DIR", Path.home() / ".cache/ccache"),
           "CCACHE_BASEDIR": cwd, "CCACHE_NOHASHDIR": "1", "DEBIAN_FRONTEND": "noninteractive"}
    result = subprocess.run(command, cwd=cwd, env=env | variables, text=True,
                            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT)
    assert result.returncode == 0, result.stdout[-4000:]
    return result.stdout


def emptied(name):
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


def clone(name):
    folder = emptied(name) / "perch"
    run("git", "clone", "--quiet", "--depth=1", ROOT.as_uri(), folder)
    return folder


def unpack(tarball, name):
    folder = emptied(name)
    run("tar", "-xf", tarball, cwd=folder)
    [source] = folder.iterdir()
    return source


@pytest.fixture(scope="session")
def tarball():
    source = clone("dist")
    run("meson", "setup", "build/dist", "-Dtests=false", cwd=source)
    # Its own trial build is left out, as the package and the minimal build are made from it.
    run("meson", "dist", "-C", "build/dist", "--no-tests", cwd=source)
    [path] = source.glob("build/dist/meson-dist/*.tar.xz")
    return path


@pytest.fixture(scope="session")
def deb(tarball):
    source = unpack(tarball, "deb")
    run("dpkg-buildpackage", "-us", "-uc", "-b", cwd=source, DEB_BUILD_OPTIONS="noautodbgsym")
    shutil.rmtree(source)
    [path] = source.parent.glob("perch_*.deb")
    return path


@pytest.fixture(scope="session")
def in_debian(deb):
    """Runs a command in a Debian 12 that has the package, what it depends on, and no more."""
    def inside(*command):
        return run(FRESH_DEBIAN, "run", "installed", *command)

    run(FRESH_DEBIAN, "make", "installed")
    shutil.copy(deb, ROOT / "build/debian/installed/tmp")
    inside("apt-get", "update")
    inside("apt-get", "install", "-y", "--no-install-recommends", f"/tmp/{deb.name}")
    return inside


@pytest.fixture(scope="session")
def from_deb(in_debian):
    """A `perch` that runs in there, and sees nothing of this machine's but the test's home."""
    program = emptied("entrance") / "perch"
    program.write_text(f'#!/bin/sh\nPERCH_SHARE=$HOME PATH=/usr/sbin:/usr/bin:/sbin:/bin '
                       f'exec {shlex.quote(str(FRESH_DEBIAN))} run installed perch "$@"\n')
    program.chmod(0o755)
    return program


@pytest.fixture(scope="session")
def from_clone():
    source = clone("prefix")
    commands = re.search(r"meson setup .*meson install [^`#\n]*",
                         (source / "README.md").read_text())[0]
    run("sh", "-c", commands, cwd=source, HOME=source.parent)
    shutil.rmtree(source)
    return source.parent / ".local/bin/perch"


@pytest.fixture(scope="session")
def minimal(tarball):
    """Beside its prefix is what Meson says that it depends on."""
    source = unpack(tarball, "minimal")
    prefix = source.parent / "prefix"
    run("meson", "setup", "build/install", "--prefix", prefix, *MINIMAL, cwd=source)
    run("meson", "install", "-C", "build/install", cwd=source)
    shutil.copy(source / "build/install/meson-info/intro-dependencies.json", source.parent)
    shutil.rmtree(source)
    return prefix / "bin/perch"


@pytest.fixture
def perch(request, monkeypatch):
    """Its indirect parameter names the fixture that installs it."""
    monkeypatch.setattr(harness, "PERCH", str(request.getfixturevalue(request.param)))
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        it = Perch(home)
        yield it
        it.stop()


@pytest.fixture
def display(perch):
    """Its abstract socket can be reached from the fresh Debian too."""
    it = Display(perch.home)
    perch.env["DISPLAY"] = it.name
    perch.run("config", "set", "pet.wander", "false")
    yield it
    perch.stop()
    it.close()
