import subprocess

from egg import click_egg, open_window, until_hatched
from harness import BUILD, until


def install(perch):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                    perch.home / "root"], check=True)
    [program] = (perch.home / "root").glob("**/bin/perch")
    return program


def test_an_installed_prefix_works_wherever_it_is_put(perch):
    program = install(perch)
    for command in "render --out still.png", "demo --out film.png", "connect dsh --yes":
        subprocess.run([program, *command.split()], env=perch.env, cwd=perch.home, check=True)
    assert (perch.home / "still.png").exists() and (perch.home / "film.png").exists()

    def starts():
        perch.process = subprocess.Popen([program, "--backend", "headless"], env=perch.env)
        return until(perch.answers, "the installed pet")

    assert starts()["modules"] == ["agent_link", "dynamic_island"]
    perch.stop()
    next((perch.home / "root").glob("**/agent_link.so")).unlink()
    status = starts()
    assert status["modules"] == ["dynamic_island"]
    assert "agent_link did not load" in status["problems"][0]


def test_an_installed_egg_finds_its_window_or_says_that_it_cannot(perch, plain_display):
    program = install(perch)
    [panel] = (perch.home / "root").glob("**/libexec/perch/perch-panel")
    for light in program, panel.with_name("perch-desktop"):
        assert b"gtk" not in subprocess.check_output(["ldd", light])
    perch.growth.unlink()
    perch.process = subprocess.Popen([program], env=perch.env)
    until(perch.answers, "the installed pet")

    aside = panel.rename(panel.with_name("aside"))
    click_egg(perch, plain_display)
    until(lambda: "perch hatch" in (perch.status()["bubble"] or ""), "the way out")
    aside.rename(panel)
    open_window(perch, plain_display)
    plain_display.xdotool("key", "Return")
    until_hatched(perch)
