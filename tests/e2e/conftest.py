import tempfile

import pytest

from display import Display
from harness import Perch, end, make_chinese_locale
from keyring_daemon import Keyring
from mock_llm import MockLlm
from sway import NestedSway, Sway


@pytest.fixture
def perch():
    """The command, with no pet running. The home is short, as a socket's path must be."""
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        it = Perch(home)
        yield it
        it.stop()
        for recording in it.recordings:
            if recording.exists() and recording.stat().st_size:
                it.run("replay", recording)


@pytest.fixture(scope="session")
def chinese_locale(tmp_path_factory):
    return make_chinese_locale(tmp_path_factory.mktemp("locales"))


@pytest.fixture
def chinese(perch, chinese_locale):
    perch.env.update(chinese_locale)


@pytest.fixture
def with_modules(perch):
    perch.run("module", "enable", "agent_link", "dynamic_island")
    perch.hooks = []
    yield
    for hook in perch.hooks:
        end(hook)


@pytest.fixture
def llm(perch):
    """The chat module is on, and this is its server."""
    with MockLlm() as server:
        perch.run("module", "enable", "chat")
        server.serve(perch)
        yield server


@pytest.fixture
def keyring(perch):
    """On the test's bus. If it has started none, this does."""
    daemon = Keyring(perch)
    yield daemon
    daemon.close()


@pytest.fixture
def staged(perch):
    """A headless pet on a fake clock, at rest on the floor."""
    perch.start("--backend", "headless", "--fake-clock")
    perch.ask("place", x=960, y=1080)
    perch.advance(1)
    return perch


@pytest.fixture
def plain_display(perch):
    display = Display(perch.home)
    perch.env["DISPLAY"] = display.name
    perch.run("config", "set", "pet.wander", "false")
    yield display
    display.close()


@pytest.fixture(params=["shaped", "picom"])
def display(request, plain_display):
    if request.param == "picom":
        plain_display.start_compositor()
    return plain_display


def serve(kind, request, perch):
    """The fixture's indirect parameter, if any, is the number of outputs."""
    display = kind(perch.home, outputs=getattr(request, "param", 1))
    perch.env.update(display.variables)
    perch.run("config", "set", "pet.wander", "false")
    yield display
    display.close()


@pytest.fixture
def sway(request, perch):
    yield from serve(Sway, request, perch)


@pytest.fixture
def nested_sway(request, perch):
    yield from serve(NestedSway, request, perch)


def desktop_named(request):
    display = request.getfixturevalue("sway" if request.param == "sway" else "plain_display")
    if request.param == "picom":
        display.start_compositor()
    return display


@pytest.fixture(params=["shaped", "picom", "sway"])
def desktop(request):
    """Each desktop on which the pet must look and behave the same."""
    return desktop_named(request)


@pytest.fixture(params=["shaped", "sway"])
def plain_desktop(request):
    """One for each back end."""
    return desktop_named(request)
