"""Help, suggestions, colour, completion and man pages."""
import os
import pty
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import BUILD, PERCH, ROOT, until

COMPLETIONS = ROOT / "data/completions"


def commands(perch):
    return re.findall(r"^perch (\w+)", perch.run("--help").stdout, re.M)


def test_every_command_has_help_and_is_in_the_manuals(perch):
    page = (BUILD / "src/cli/perch.1").read_text()
    manual = (ROOT / "docs/commands.md").read_text()
    assert len(commands(perch)) > 20
    for name in commands(perch):
        answers = {perch.run(*words).stdout for words in ((name, "--help"), ("help", name))}
        assert [text.split()[:2] for text in answers] == [["perch", name]]
        assert f"perch {name}" in page and re.search(f"`(perch )?{name}\\b", manual), name
    assert perch.run("config", "set", "pet.name", "--help").stdout.startswith("perch config")
    assert perch.run("run", "--", "echo", "--help", "me").stdout == "--help me\n"


@pytest.mark.parametrize("line, status, meant", [
    ("stauts", 2, "status"), ("help conect", 2, "connect"), ("status --jsno", 2, "--json"),
    ("config lsit", 2, "list"), ("config get pet.nmae", 1, "pet.name"),
    ("config set size 3", 1, "pet.size"), ("module enable agent-link", 1, "agent_link"),
    ("connect cluade", 2, "claude"), ("xyzzy", 2, None),
    ("config set autostart true", 1, "autostart_wanted"), ("stop", 2, "quit"),
    ("config get " + "x" * 9999, 1, None),
])
def test_a_slip_gets_a_suggestion(perch, line, status, meant):
    message = perch.run(*line.split(), status=status).stderr
    assert re.findall(r"did you mean (\S+)\?", message) == [meant] * bool(meant)
    assert message.count("\n") == 1


def on_terminal(command, env, typed=b"", wanted=None):
    ours, theirs = pty.openpty()
    os.set_blocking(ours, False)
    seen = bytearray()
    with subprocess.Popen(command, env=env, stdin=theirs, stdout=theirs, stderr=theirs,
                          start_new_session=True) as process:
        def is_done():
            has_ended = process.poll() is not None
            try:
                seen.extend(os.read(ours, 1 << 16))
            except BlockingIOError:
                return has_ended
            return wanted and wanted in seen

        os.write(ours, typed)
        try:
            until(is_done, wanted or "its end")
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
    return seen.decode()


@pytest.mark.parametrize("variables, has_colour", [
    ({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_is_only_for_a_terminal_that_wants_it(perch, variables, has_colour):
    assert ("\033[31mFAIL" in on_terminal([PERCH, "doctor"], perch.env | variables)) == has_colour
    assert "\033" not in perch.run("doctor", status=1).stdout


@pytest.mark.parametrize("line, offers", [
    ("co", "config connect"), ("config re", "reset restore"), ("config get pet.si", "pet.size"),
    ("config set --slot 2 pet.look s", "sunny sky snow"), ("config set sounds ", "true false"),
    ("config list ", ""), ("module enable agent_link dy", "dynamic_island"),
    ("connect g", "gemini gnome"), ("--backend ", "x11 wayland headless"),
    ("render --mood cod", "coding"), ("render --out ", ""), ("feed --", "--slot --help"),
    ("event ne", "needs-you"), ("run -- ma", ""), ("nothing ", ""),
    ("settings m", "music modules menu"), ("config set pet.look --slot 2 m", "mint"),
])
def test_completion_follows_the_tables(perch, line, offers):
    assert perch.run("complete", *line.split(" ")).stdout.split() == offers.split()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_completes_on_tab(perch, shell):
    env = perch.env | {"PATH": f"{Path(PERCH).parent}:{perch.env['PATH']}", "TERM": "xterm"}
    (perch.home / "rc").write_text(f"source {COMPLETIONS}/perch.bash")
    (perch.home / ".zshrc").write_text(
        f"fpath=({COMPLETIONS} $fpath); autoload compinit; compinit -u -D")
    command = {"bash": ["bash", "--rcfile", perch.home / "rc"], "zsh": ["zsh", "-d"],
               "fish": ["fish", "-N", "-C", f"source {COMPLETIONS}/perch.fish"]}[shell]
    on_terminal(command, env, b"perch confi\tge\tpet.loo\t\r", wanted=b"sunny")


@pytest.mark.parametrize("page", ["perch.1", "perch-config.5"])
def test_the_man_pages_are_set_without_a_warning(page):
    result = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou",
                             BUILD / "src/cli" / page], capture_output=True, text=True, check=True)
    assert not result.stderr and "@" not in result.stdout and "pet.look" in result.stdout


def test_a_hundred_settings_at_once_are_all_kept(perch):
    perch.start("--backend", "headless").run("spawn")
    keys = {"pet.size": "50", "pet.look": "lilac", "pet.name": "Zed", "pet.roam": "false",
            "pet.wander": "false", "pet.voice": "dry", "pet.self_talk": "true",
            "pet.accessory": "crown", "pet.speed": "2"}
    changes = [(key, value, slot) for key, value in keys.items() for slot in range(10)]
    changes += [(key, value, 0) for key, value in {
        "scale": "2", "sounds": "true", "hide_in_fullscreen": "false", "collisions": "false",
        "renderer": "flat", "check_commands": "ci", "island.x": "0.25", "island.y": "0.75",
        "island.theme": "dark", "reduce_motion": "true"}.items()]

    def each(action):
        with ThreadPoolExecutor(len(changes)) as pool:
            return list(pool.map(lambda it: action(*it), changes))

    each(lambda key, value, slot: perch.run("config", "set", key, value, "--slot", slot))
    assert [(pet["name"], pet["look"]) for pet in perch.pets().values()] == [("Zed", "lilac")] * 2
    perch.stop()
    assert len(changes) == 100
    assert all(each(lambda key, value, slot:
                    perch.run("config", "get", key, "--slot", slot).stdout == value + "\n"))


def test_a_failure_follows_what_was_printed_before_it(perch):
    both = subprocess.run([PERCH, "doctor"], env=perch.env, text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT).stdout.splitlines()
    assert both[0].startswith("FAIL") and both[-1].startswith("perch: ")
