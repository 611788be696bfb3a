import subprocess

from harness import BUILD, until


def test_an_installed_prefix_works_wherever_it_is_put(perch):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                    perch.home / "root"], check=True)
    [program] = (perch.home / "root").glob("**/bin/perch")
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
