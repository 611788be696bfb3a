"""perch connect, disconnect and doctor, in a scratch home."""
import json
import re
import shutil
import subprocess

import pytest

from harness import PERCH, payloads, until

FILES = {
    "claude": ".claude/settings.json", "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json", "opencode": "config/opencode/plugins/perch.js",
    "dsh": ".dsh/cordis.patch.yml", "copilot": ".copilot/hooks/perch.json",
    "cursor": ".cursor/hooks.json",
}
OWN = '{"hooks": [{"type": "command", "command": "notify-send done"}]}'
SETTINGS = f"""\ufeff{{\r
\t// mine\r
\t"model": "big",\r
\t"hooks": {{\r
\t\t"Stop": [{OWN}], /* keep */\r
\t\t"PreCompact": []\r
\t}}\r
}}\r
"""


@pytest.fixture
def perch(perch):
    """With no agent on the PATH."""
    (perch.home / "bin").mkdir()
    for name in "sh", "timeout":
        (perch.home / "bin" / name).symlink_to(shutil.which(name))
    perch.env["PATH"] = str(perch.home / "bin")
    return perch


@pytest.fixture
def settings(perch):
    (perch.home / ".claude").mkdir()
    return perch.home / FILES["claude"]


def parse(path):
    return json.loads(re.sub(r"// mine|/\* keep \*/", "", path.read_text("utf-8-sig")))


def agent_files(perch):
    return {path: path.read_bytes() for path in perch.home.rglob("*")
            if path.is_file() and not {"perch", "bin"} & set(path.parent.parts)
            and path != perch.log}


@pytest.mark.parametrize("agent", FILES)
def test_twice_is_once_and_disconnect_leaves_nothing(perch, agent):
    perch.start("--backend", "headless").run("connect", agent, "--yes")
    once = agent_files(perch)
    assert perch.home / FILES[agent] in once
    assert perch.status()["modules"] == ["agent_link", "dynamic_island"]
    assert "already" in perch.run("connect", agent).stdout and agent_files(perch) == once
    assert "an event reached the pet" in perch.run("doctor").stdout
    assert perch.status()["sessions"] == []
    perch.run("disconnect")
    assert agent_files(perch) == {}


def test_it_shows_the_change_and_asks(perch, settings):
    settings.write_text("{}")
    shown = perch.run("connect", input="n\n", status=1).stdout
    assert str(settings) in shown and "hook claude" in shown and settings.read_text() == "{}"
    perch.run("connect", input="y\n")
    assert len(parse(settings)["hooks"]) == 15 and "WorktreeCreate" not in parse(settings)["hooks"]


def test_comments_link_and_mode_are_kept_and_the_bytes_come_back(perch, settings):
    target = perch.home / "dotfile"
    target.write_bytes(SETTINGS.encode())
    target.chmod(0o640)
    settings.symlink_to(target)
    perch.run("connect", "--yes")
    assert parse(target)["hooks"]["Stop"][0] == json.loads(OWN) and "// mine" in target.read_text()
    assert settings.with_suffix(".json.before-perch").read_bytes() == SETTINGS.encode()
    perch.run("disconnect", "claude")
    assert target.read_bytes() == SETTINGS.encode()
    assert settings.is_symlink() and target.stat().st_mode & 0o777 == 0o640


def test_later_edits_outlive_a_disconnect(perch, settings):
    settings.write_bytes(SETTINGS.encode())
    perch.run("connect", "--yes")
    beside = b'"timeout": 3}, {"command": "echo mine"}]'
    settings.write_bytes(settings.read_bytes().replace(b"big", b"small").replace(
        b'"timeout": 3}]', beside, 1))
    perch.run("disconnect")
    assert parse(settings) == {"model": "small", "hooks": {
        "Stop": [json.loads(OWN), {"hooks": [{"command": "echo mine"}]}], "PreCompact": []}}
    assert "/* keep */" in settings.read_text()


def test_a_users_own_command_is_not_ours(perch, settings):
    text = '{"hooks": {"Stop": [{"hooks": [{"command": "perch hook claude && backup"}]}]}}'
    settings.write_text(text)
    perch.run("disconnect")
    assert settings.read_text() == text


def test_each_file_is_connected_for_itself(perch, settings):
    other = perch.home / "work/settings.json"
    other.parent.mkdir()
    for file in settings, other, settings:
        file.write_text('{"model": "big"}')
        perch.env["CLAUDE_CONFIG_DIR"] = str(file.parent)
        perch.run("connect", "--yes")
        assert len(parse(file)["hooks"]) == 15
    perch.run("disconnect")
    assert settings.read_text() == '{"model": "big"}' and "hooks" in parse(other)


def test_a_hook_that_the_user_removed_stays_removed(perch, settings):
    perch.run("connect", "--yes")
    pruned = parse(settings)
    del pruned["hooks"]["PreToolUse"]
    settings.write_text(json.dumps(pruned))
    perch.run("connect", "--yes")
    assert parse(settings) == pruned


@pytest.mark.parametrize("agent, text, cause", [
    ("claude", '{"hooks": {', "does not parse"), ("claude", '{"hooks": {"Stop": 1}}', "a list"),
    ("dsh", "[{insert: []}]\n", "YAML list"), ("opencode", "// someone's\n", "not Perch's"),
])
def test_a_file_that_is_not_understood_is_untouched(perch, agent, text, cause):
    file = perch.home / FILES[agent]
    file.parent.mkdir(parents=True)
    file.write_text(text)
    message = perch.run("connect", agent, "--yes", status=1).stderr
    assert str(file) in message and cause in message
    assert agent_files(perch) == {file: text.encode()}


def test_doctor_names_each_broken_link(perch, settings):
    def complaint():
        return perch.run("doctor", status=1).stdout

    assert "it has no hook" in complaint()
    perch.run("connect", "--yes")
    assert "Perch is not running" in complaint()
    perch.start("--backend", "headless")
    moved = perch.home / "perch"
    settings.write_text(settings.read_text().replace(PERCH, str(moved)))
    assert "is not there" in complaint()
    moved.write_text("#!/bin/sh\n")
    assert "not executable" in complaint()
    moved.chmod(0o755)
    assert "did not get through" in complaint()
    moved.unlink()
    perch.run("connect", "--yes")
    perch.run("doctor")


def test_the_dsh_plugin_forwards_a_capture_in_order(perch):
    perch.start("--backend", "headless").run("connect", "dsh", "--yes")
    host = """
        const listeners = {};
        (await import(process.argv[1])).apply({on: (name, call) => listeners[name] = call});
        for (const {session, sessionId, ...event} of JSON.parse(process.argv[2])) {
          if (session) listeners["session/created"]({header: session});
          else listeners["session/event"]({id: sessionId}, event);
        }"""
    subprocess.run([shutil.which("node"), "--input-type=module", "-e", host,
                    perch.home / ".dsh/perch.mjs", f"[{','.join(payloads('dsh/tools'))}]"],
                   env=perch.env, check=True)
    assert perch.status()["growth"]["xp"] == 30
    until(lambda: perch.status()["sessions"] == [], "the session to go with its process")
