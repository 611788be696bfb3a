"""The choice of renderer: stills, a change while the pet runs, and a gpu that fails."""
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from display import count_pixels
from harness import BUILD, PERCH, until

NO_DRIVER = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}


def is_outline(pixel):
    return pixel[:3] == (56, 33, 43)


def drawing(perch):
    status = perch.status()
    return status["renderer"], status["renderer_note"]


def libraries(perch):
    return Path(f"/proc/{perch.process.pid}/maps").read_text()


def test_each_renderer_makes_a_still(perch):
    stills = {}
    for name in "cpu", "gpu", "flat":
        perch.run("render", "--out", perch.home / "a.png", "--mood", "coding", "--renderer", name)
        stills[name] = Image.open(perch.home / "a.png").convert("RGBa")

    def share_apart(name):
        apart = ImageChops.difference(stills["cpu"], stills[name])
        return count_pixels(apart, lambda pixel: max(pixel) > 3) / apart.width / apart.height

    assert share_apart("gpu") < 0.002 and share_apart("flat") > 0.1
    assert "cpu, gpu, flat" in perch.run("render", "--renderer", "vulkan", status=2).stderr


def test_a_still_needs_the_gpu_that_it_asks_for(perch):
    perch.env |= NO_DRIVER
    result = perch.run("render", "--out", perch.home / "a.png", "--renderer", "gpu", status=1)
    [line] = result.stderr.splitlines()
    assert "no EGL driver" in line and "--renderer cpu" in line
    assert not (perch.home / "a.png").exists()


def test_opengl_is_loaded_only_when_it_is_chosen(staged):
    linked = subprocess.check_output(["ldd", PERCH], text=True)
    assert not any(name in linked for name in ("cairo", "epoxy", "EGL"))
    assert "epoxy" not in libraries(staged)
    staged.run("config", "set", "renderer", "gpu")
    assert drawing(staged) == ("gpu", None) and "epoxy" in libraries(staged)


def test_a_change_of_renderer_shows_at_once(perch, plain_display):
    def has_outline():
        return count_pixels(plain_display.picture(), is_outline) > 100

    perch.start().run("place", 600, plain_display.height)
    until(lambda: plain_display.shows_pet(perch.pet()), "the pet")
    assert not has_outline()
    perch.run("config", "set", "renderer", "flat")
    assert "Renderer: flat" in perch.run("status").stdout
    until(has_outline, "the flat pet")
    # The gpu is still loading when it is no longer wanted.
    perch.run("config", "set", "renderer", "gpu")
    perch.run("config", "set", "renderer", "cpu")
    until(lambda: not has_outline(), "the solid pet")
    assert drawing(perch) == ("cpu", None)


def test_a_lost_context_is_survived_without_a_gap(perch, display):
    perch.run("config", "set", "renderer", "gpu")
    perch.start().run("place", 600, display.height)
    assert drawing(perch) in [("cpu", "the gpu renderer is loading"), ("gpu", None)]
    until(lambda: display.shows_pet(perch.pet()), "the pet")
    until(lambda: drawing(perch) == ("gpu", None), "the gpu", deadline=60)

    with perch.connect() as watcher:
        watcher.ask("watch")
        perch.ask("lose-gpu-context")
        # Kept frames need no context, so it is asked for new ones.
        perch.run("config", "set", "pet.size", 100)

        def is_back():
            assert display.shows_pet(perch.pet())
            return drawing(perch) == ("gpu", None)

        while (status := watcher.read()["data"])["renderer"] == "gpu":
            assert display.shows_pet(perch.pet())
    assert status["renderer"] == "cpu" and "lost its context" in status["renderer_note"]
    until(is_back, "the gpu to come back", deadline=60)
    rendered = perch.status()["frames"]["rendered"]
    until(lambda: is_back() and perch.status()["frames"]["rendered"] > rendered, "its frames")


def test_a_gpu_that_cannot_start_is_tried_a_few_times(perch):
    perch.env |= NO_DRIVER
    perch.run("config", "set", "renderer", "gpu")
    perch.start("--backend", "headless", "--fake-clock").advance(1)
    assert perch.status()["frames"]["rendered"] > 0
    assert ("Renderer: cpu (the gpu renderer cannot start: no EGL driver offers OpenGL ES 3 without"
            " a window; it will be tried again)") in perch.run("status").stdout
    perch.run("event", "working")
    perch.advance(400)
    assert drawing(perch)[1].endswith("`perch restart` tries it again")
    with perch.connect() as connection:
        assert "not drawing" in connection.ask("lose-gpu-context")["error"]


@pytest.fixture
def installed(perch):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                    perch.home / "root"], check=True)
    return perch.home / "root"


def test_a_gpu_that_could_not_start_comes_by_itself(perch, installed):
    [library] = installed.glob("**/gpu-renderer.so")
    [program] = installed.glob("**/bin/perch")
    shutil.move(library, perch.home / "away")
    perch.run("config", "set", "renderer", "gpu")
    perch.process = subprocess.Popen([program, "--backend", "headless", "--fake-clock"],
                                     env=perch.env)
    assert "gpu-renderer.so" in until(perch.answers, "the pet")["renderer_note"]
    shutil.move(perch.home / "away", library)
    perch.advance(2)
    assert drawing(perch) == ("gpu", None)
