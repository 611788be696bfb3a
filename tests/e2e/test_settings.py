"""Settings, as commands change them and as people edit them."""
import json
import re
import subprocess

import pytest

from harness import PERCH, ROOT, until


@pytest.fixture
def profile(perch):
    perch.config.mkdir(parents=True, exist_ok=True)
    return perch.config / "config-slot-0.json"


def get(perch, key):
    return perch.run("config", "get", key).stdout.strip()


def test_set_get_and_reset(perch, profile):
    perch.run("config", "set", "pet.name", '小鸟 "%s"')
    perch.run("config", "set", "pet.size", 64, "--slot", 2)
    perch.run("config", "set", "scale", 1.5)
    assert json.loads(profile.read_text()) == {"version": 1, "pet.name": '小鸟 "%s"'}
    assert (get(perch, "pet.size"), get(perch, "scale")) == ("96", "1.5")
    assert "pet.size = 64\n" in perch.run("config", "list", "--slot", 2).stdout
    perch.run("config", "reset", "pet.name")
    assert get(perch, "pet.name") == "Pip"
    perch.run("config", "reset")
    assert get(perch, "scale") == "0"


@pytest.mark.parametrize("key, value, cause", [
    ("pet.size", "9999", "32 to 320"), ("pet.size", "64.5", "whole"), ("scale", "nan", "0.5 to 4"),
    ("pet.look", "plaid", "lilac or snow"), ("pet.name", "x" * 25, "24"), ("pet.name", " ", "1 to"),
    ("pet.wander", "maybe", "true or false"), ("pet.hat", "top", "config list"),
])
def test_a_bad_value_is_refused(perch, profile, key, value, cause):
    message = perch.run("config", "set", key, value, status=1).stderr
    assert key in message and cause in message and not profile.exists()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_hand_edited_file_loads_and_keeps_its_comments(perch, profile, encoding):
    text = '// mine\r\n{\r\n  "pet": {"name": "Zoë", /* big */ "size": 120,},\r\n  "x": [1],\r\n}'
    profile.write_bytes(text.encode(encoding))
    assert (get(perch, "pet.name"), get(perch, "pet.size")) == ("Zoë", "120")
    perch.run("config", "set", "pet.size", 130)
    assert profile.read_bytes().decode("utf-8-sig").startswith(text.replace("120", "130")[:-1])


def test_a_bad_value_costs_no_other_setting(perch, profile):
    profile.write_text('{"pet.size": 5000, "pet.name": "Kiwi"}')
    perch.start("--backend", "headless", "--fake-clock")
    message = (f"{profile}, line 1: pet.size must be a whole number from 32 to 320, not 5000; "
               "it stays as it was")
    assert perch.status()["problems"] == [message] and message in perch.log.read_text()
    assert perch.pet()["name"] == "Kiwi"
    perch.stop()
    assert json.loads(profile.read_text())["pet.size"] == 5000


@pytest.mark.parametrize("damage", [b"", b"\0" * 40, b'{"pet.name": "Ki', b"[]", b" " * (2 << 20)],
                         ids=["empty", "zeroed", "cut", "list", "huge"])
def test_a_damaged_file_is_kept_and_its_last_good_copy_stands_in(perch, profile, damage):
    perch.run("config", "set", "pet.name", "Kiwi")
    profile.write_bytes(damage)
    perch.start("--backend", "headless", "--fake-clock").run("place", 100, 1080)
    assert perch.pet()["name"] == "Kiwi" and str(profile) in perch.status()["bubble"]
    assert str(profile) in perch.run("config", "set", "pet.size", 50, status=1).stderr
    perch.stop()
    assert profile.read_bytes() == damage

    perch.run("config", "restore")
    assert json.loads(profile.read_text())["pet.name"] == "Kiwi"
    assert profile.with_suffix(".json.damaged").read_bytes() == damage


def test_a_missing_file_is_stood_in_for(perch, profile):
    profile.write_text('{"pet.name": "Kiwi"}')
    get(perch, "pet.name")
    profile.unlink()
    result = perch.run("config", "get", "pet.name")
    assert result.stdout == "Kiwi\n" and f"{profile} is missing" in result.stderr


def test_a_newer_format_is_read_and_not_written(perch, profile):
    profile.write_text('{"version": 2, "pet.name": "Kiwi"}')
    assert get(perch, "pet.name") == "Kiwi"
    assert "newer" in perch.run("config", "set", "pet.size", 50, status=1).stderr


def test_a_link_and_a_mode_are_kept(perch, profile):
    target = perch.home / "dotfile"
    target.write_text("{}")
    target.chmod(0o664)
    profile.symlink_to(target)
    perch.run("config", "set", "pet.size", 50)
    assert profile.is_symlink() and target.stat().st_mode & 0o777 == 0o664
    assert json.loads(target.read_text())["pet.size"] == 50


def test_a_link_to_nothing_yet_is_kept(perch, profile):
    profile.symlink_to("../../dotfiles/pet")
    assert "No such file" in perch.run("config", "set", "pet.size", 50, status=1).stderr
    (perch.home / "dotfiles").mkdir()
    perch.run("config", "set", "pet.size", 50)
    assert profile.is_symlink()
    assert json.loads((perch.home / "dotfiles/pet").read_text())["pet.size"] == 50


def test_writers_at_the_same_time_lose_nothing(perch, profile):
    wanted = {"pet.name": "Kiwi", "pet.look": "mint", "pet.size": "50", "pet.wander": "false"}
    writers = [subprocess.Popen([PERCH, "config", "set", *pair], env=perch.env)
               for pair in wanted.items()]
    assert [writer.wait() for writer in writers] == [0] * 4
    assert {key: get(perch, key) for key in wanted} == wanted


def test_a_running_pet_follows_commands_and_edits(perch, profile):
    perch.start("--backend", "headless").run("config", "set", "pet.name", "Kiwi")
    assert perch.pet()["name"] == "Kiwi"
    (perch.config / "config.json").write_text('{"scale": 2}')
    until(lambda: perch.status()["screens"][0]["scale"] == 2, "the edit")


def test_a_running_pet_follows_a_linked_file(perch, profile):
    target, draft = perch.home / "dotfile", perch.home / "draft"
    target.write_text("{}")
    profile.symlink_to(target)
    perch.start("--backend", "headless").run("place", 100, 1080)
    until(lambda: "place" in target.read_text(), "the pet's own save")
    for name in "Kiwi", "Tui":
        draft.write_text(json.dumps({"pet.name": name}))
        draft.replace(target)
        perch.until(name=name)


def test_a_setting_in_the_wrong_file_is_pointed_out(perch, profile):
    (perch.config / "config.json").write_text('{"pet.name": "Kiwi"}')
    assert "pet.name belongs in config-slot-0.json" in perch.run("config", "list").stderr


def test_the_manual_lists_every_setting_with_its_default(perch):
    assert "island" not in perch.run("config", "list").stdout
    perch.run("module", "enable", *perch.run("complete", "module", "enable", "").stdout.split())
    manual = (ROOT / "docs/settings.md").read_text()
    rows = re.findall(r"^\| `([\w.]+)` \| (?:`(.+?)` )?\|", manual, re.M)
    assert [" = ".join(row) for row in rows] == perch.run("config", "list").stdout.splitlines()


@pytest.mark.parametrize("typo, words", [
    ('"pet.size": 5000', "line 4: pet.size must be"), ('"pet.szie": 70', "line 4: there is no"),
    ('"pet": {"size": "big"}', "line 4: pet.size must be"), ('"pet.size" 70', "line 4")])
def test_a_typo_keeps_the_old_value_and_names_its_line(perch, typo, words):
    def width():
        left, _, right, _ = perch.pet()["box"]
        return right - left

    perch.run("config", "set", "pet.size", 60)
    perch.start("--backend", "headless")
    perch.profile().write_text('{\n "version": 1,\n "pet.name": "Momo",\n %s\n}' % typo)
    assert words in until(lambda: perch.status()["problems"], "the problem")[0]
    perch.run("restart")
    assert width() == 60 and perch.run("config", "get", "pet.size").stdout == "60\n"
    assert typo in perch.profile().read_text()
    perch.profile().write_text('{"pet.size": 70}')
    until(lambda: width() == 70 and not perch.status()["problems"], "the mended file")


def test_keys_without_their_prefix_are_told_of_together(perch, profile):
    profile.write_text('{"look": "sky",\n"size": 200}')
    status = perch.start("--backend", "headless", "--fake-clock").status()
    assert [line.split()[-1] for line in status["problems"]] == ["pet.look?", "pet.size?"]
    assert "pet.look?" in status["bubble"] and "1 more" in status["bubble"]
