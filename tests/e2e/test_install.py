import subprocess

from harness import BUILD


def test_an_installed_prefix_works_wherever_it_is_put(perch):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir",
                    perch.home / "root"], check=True)
    [program] = (perch.home / "root").glob("**/bin/perch")
    for command in "render --out still.png", "demo --out film.png":
        subprocess.run([program, *command.split()], env=perch.env, cwd=perch.home, check=True)
    assert (perch.home / "still.png").exists() and (perch.home / "film.png").exists()
