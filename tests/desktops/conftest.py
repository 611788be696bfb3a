import tempfile

import pytest

from compositors import Gnome, Kwin
from harness import BUILD, Perch


@pytest.fixture
def perch():
    with tempfile.TemporaryDirectory(prefix="perch-", ignore_cleanup_errors=True) as home:
        it = Perch(home)
        it.run("config", "set", "pet.wander", "false")
        yield it


def run_desktop(desktop):
    try:
        yield desktop
        desktop.perch.stop()
    finally:
        if desktop.perch.process:
            desktop.perch.process.kill()
        desktop.close()
        log = desktop.log.read_text() if desktop.log.exists() else ""
        print(log)
    assert "windows@perch/extension.js" not in log and "kwin-script.js" not in log


@pytest.fixture
def gnome(perch):
    """Not yet started, as what is installed at login matters."""
    yield from run_desktop(Gnome(perch))


@pytest.fixture
def kwin(perch):
    yield from run_desktop(Kwin(perch))


@pytest.fixture(params=["gnome", "kwin"])
def desktop(request, perch):
    it = request.getfixturevalue(request.param)
    if request.param == "gnome":
        perch.run("connect", "gnome", "--yes")
    it.start()
    return it


@pytest.fixture
def keep_picture(request):
    """Saves a screenshot in the build folder, to be judged by eye."""
    def keep(desktop):
        (BUILD / "desktops").mkdir(exist_ok=True)
        desktop.picture().save(BUILD / "desktops" / f"{request.node.name}.png")

    return keep
