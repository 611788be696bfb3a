import json

import pytest

from harness import until

DAY = 24 * 3600


@pytest.fixture
def file(perch):
    return perch.growth


def finish(perch, *options):
    perch.run("event", "finished", *options)
    return perch.status()["growth"]


def test_awards_and_streaks(staged):
    staged.run("hide")
    assert finish(staged) == {"xp": 15, "level": 1, "stage": "hatchling", "streak": 1}
    assert finish(staged, "--verified", "--turn", "a")["xp"] == 40
    staged.run("event", "working")
    assert finish(staged, "--verified", "--turn", "a")["xp"] == 40
    staged.run("event", "error")
    staged.advance(DAY)
    assert finish(staged).items() >= {"xp": 55, "level": 2, "streak": 2}.items()
    staged.advance(DAY)
    staged.advance(DAY)
    assert staged.status()["growth"]["streak"] == 0
    assert finish(staged).items() >= {"xp": 70, "streak": 1}.items()


@pytest.mark.parametrize("xp, level", [(49, 1), (50, 2), (2249, 9), (2250, 10), (10 ** 12, 99)])
def test_levels(perch, file, xp, level):
    file.write_text(json.dumps({"version": 1, "xp": xp}))
    status = perch.start("--backend", "headless", "--fake-clock").status()
    assert status["growth"]["level"] == level
    assert perch.advance(1)["mood"] == "idle"


def test_a_level_waits_until_nothing_needs_you(perch, file):
    file.write_text('{"xp": 45}')
    perch.start("--backend", "headless", "--fake-clock").run("event", "needs-you", "--session", "b")
    assert finish(perch)["level"] == 2
    perch.advance(60)
    assert "needs you" in perch.status()["bubble"]
    perch.run("event", "ended", "--session", "b")
    assert perch.advance(0.1)["mood"] == "excited" and "Level 2" in perch.status()["bubble"]
    assert perch.advance(1.6)["mood"] == "idle"


def test_xp_survives_a_crash_and_unknown_keys_stay(perch, file):
    file.write_text('{"xp": 100, "hat": "top"}')
    finish(perch.start("--backend", "headless"))
    until(lambda: json.loads(file.read_text())["xp"] == 115, "the save")
    perch.process.kill()
    perch.process.wait()
    assert perch.start("--backend", "headless").status()["growth"]["xp"] == 115
    assert json.loads(file.read_text())["hat"] == "top"


def test_a_damaged_file_loses_no_xp(perch, file):
    finish(perch.start("--backend", "headless", "--fake-clock"))
    perch.stop()
    file.write_text('{"xp": 1')
    assert finish(perch.start("--backend", "headless", "--fake-clock"))["xp"] == 25
    assert file.read_text() == '{"xp": 1' and str(file) in perch.status()["problems"][0]
    perch.run("config", "restore")
    perch.stop()
    assert json.loads(file.read_text())["xp"] == 25


def test_a_save_over_64_kib_is_refused(perch, file):
    file.write_text(text := json.dumps({"xp": 1, "junk": "x" * 66000}))
    finish(perch.start("--backend", "headless", "--fake-clock"))
    assert file.read_text() == text and "64 KiB" in perch.status()["problems"][0]


def test_only_a_worktrees_branch_is_applied(staged):
    (staged.home / "repo/.git/worktrees/side").mkdir(parents=True)
    (staged.home / "repo/.git/worktrees/side/HEAD").write_text("ref: refs/heads/side\n")
    for command, output, xp in [
        ("git merge main", "", 0), ("git merge side | cat", "", 0),
        ("git merge side", "Already up to date.", 0), ("git merge -m 'a b' side", "", 25),
    ]:
        staged.hook(json.dumps({
            "hook_event_name": "PostToolUse", "session_id": "s", "cwd": str(staged.home / "repo"),
            "tool_name": "Bash", "tool_input": {"command": command},
            "tool_response": {"stdout": output}}))
        assert staged.status()["growth"]["xp"] == xp
