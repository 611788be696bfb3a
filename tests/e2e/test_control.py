"""The command line and the socket."""
import contextlib
import json
import stat
import subprocess

import pytest

from harness import DEADLINE, PERCH, end, until


def test_status_holds_the_contract(staged):
    status = json.loads(staged.run("status", "--json").stdout)
    assert {"backend", "renderer", "modules", "frames", "screens", "pets", "growth", "status",
            "sessions"} <= status.keys()
    assert status["screens"] == [
        {"name": "headless", "x": 0, "y": 0, "width": 1920, "height": 1080, "scale": 1}]
    assert status["pets"][0].items() >= {
        "slot": 0, "name": "Pip", "character": "bird", "screen": "headless", "x": 960, "y": 1080,
        "box": [912, 984, 1008, 1080], "visible": True, "mood": "idle", "perch": "floor",
        "accessory": "none",
        "motion": "resting"}.items()
    assert staged.run("status").stdout == (
        "Pip (slot 0): idle, resting at 960, 1080 on headless\nAll quiet\n")
    assert stat.S_IMODE(staged.socket.stat().st_mode) == 0o600


@pytest.mark.parametrize("command", ["status", "watch", "quit", "restart", "recall", "hide",
                                     "show", "say hi", "place 1 1", "event working"])
def test_without_a_pet_a_command_says_how_to_start_one(perch, command):
    assert perch.run(*command.split(), status=1).stderr == (
        "perch: Perch is not running; start it with `perch`\n")


@pytest.mark.parametrize("command, cause", [
    ("fly", "fly"), ("--backend qt", "qt"), ("--slot -1", "-1"), ("status --xml", "--xml"),
    ("place 1", "missing"), ("place 1 nan", "nan"), ("event dancing", "dancing"),
    ("event working --text", "--text"), ("say", "missing"), ("run --", "missing"),
    ("config set pet.size", "set"), ("render", "--out"), ("render --out x --mood odd", "odd"),
    ("render --out x --size 99999", "2048"), ("quit now", "now"), ("--fake-clock", "headless"),
])
def test_wrong_usage_is_one_line_that_names_the_cause(perch, command, cause):
    message = perch.run(*command.split(), status=2).stderr
    assert cause in message and message.count("\n") == 1


def test_no_display_is_a_clear_error(perch):
    assert "DISPLAY" in perch.run(status=1).stderr
    assert not perch.socket.exists()


def test_a_second_start_recalls_the_pet(staged):
    staged.run("place", 100, 1080)
    staged.run("hide")
    staged.run("--backend", "headless")
    assert staged.advance(6).items() >= {"visible": True, "x": 960}.items()
    assert staged.status()["pid"] == staged.process.pid


def test_it_starts_after_a_crash(perch):
    perch.start("--backend", "headless").process.kill()
    perch.process.wait()
    assert perch.start("--backend", "headless").pet()["visible"]


@pytest.mark.parametrize("how", ["quit", "signal"])
def test_its_place_survives_a_stop(staged, how):
    staged.run("place", 333, 1080)
    staged.run("recall")
    staged.advance(6)
    if how == "quit":
        staged.run("quit")
        assert not staged.socket.exists()
    staged.stop()
    staged.start("--backend", "headless", "--fake-clock")
    assert staged.pet().items() >= {"x": 960, "y": 1080, "motion": "resting"}.items()


def test_a_place_that_is_gone_gives_one_on_screen(perch):
    perch.config.mkdir(parents=True)
    (perch.config / "config-slot-0.json").write_text(
        '{"place": {"screen": "gone", "x": 1e30, "y": -4}, "home": "nowhere"}')
    perch.start("--backend", "headless", "--fake-clock")
    assert perch.pet()["box"] == [1824, 0, 1920, 96]


def test_restart_keeps_place_sessions_and_watchers(perch):
    perch.start("--backend", "headless").run("place", 333, 1080)
    perch.run("event", "needs-you", "--session", "kept")
    watcher = subprocess.Popen([PERCH, "watch"], env=perch.env, stdout=subprocess.PIPE, text=True)
    try:
        assert json.loads(watcher.stdout.readline())["status"]["tone"] == "attention"
        perch.run("restart")
        assert perch.pet().items() >= {"x": 333, "mood": "asking"}.items()
        assert json.loads(watcher.stdout.readline())["sessions"][0]["id"] == "kept"
        perch.run("event", "ended", "--session", "kept")
        assert json.loads(watcher.stdout.readline())["sessions"] == []
        perch.run("quit")
        assert watcher.wait(DEADLINE) == 0
    finally:
        end(watcher)


@pytest.mark.parametrize("line, cause", [
    (b"hello", "not a JSON object"), (b"[1]", "not a JSON object"), (b'{"id": 1}', '"command"'),
    (b'{"command": "status"} {}', "not a JSON object"), (b'{"command": "sing"}', "sing"),
    (b'{"command": "say", "text": "\xc3("}', "UTF-8"),
    (b'{"command": "say", "text": "a\\u0000b"}', '"text"'),
    (b'{"command": "say", "text": "' + b"x" * 2001 + b'"}', "2000"),
    (b'{"command": "place", "x": NaN, "y": 1}', ""), (b'{"command": "place", "x": "1"}', '"x"'),
    (b'{"command": "place", "x": 1, "y": 1, "slot": 4}', "slot 4"),
    (b'{"command": "status", "a": ' + b"[" * 64 + b"]" * 64 + b"}", "64 levels"),
    (b'{"command": "status", "a": "' + b"x" * (3 << 20) + b'"}', "1 MiB"),
], ids=range(13))
def test_a_bad_request_gets_an_error_and_the_next_is_served(staged, line, cause):
    with staged.connect() as connection:
        connection.socket.sendall(line + b"\n")
        reply = connection.read()
        assert not reply["ok"] and cause in reply["error"]
        assert connection.ask("status")["data"]["pets"][0]["x"] == 960


def test_a_request_at_the_limits_is_served(staged):
    start = b'{"id": "x", "command": "status", "a": ' + b"[" * 63 + b"]" * 63
    with staged.connect() as connection:
        connection.socket.sendall(start.ljust((1 << 20) - 1) + b"}\n")
        assert connection.read().items() >= {"id": "x", "ok": True}.items()


def test_the_pet_moves_on_past_stalled_clients(perch):
    perch.start("--backend", "headless")
    with contextlib.ExitStack() as stack:
        for _ in range(300):
            stack.enter_context(perch.connect())
        half, deaf = stack.enter_context(perch.connect()), stack.enter_context(perch.connect())
        half.socket.sendall(b'{"command": "sta')
        deaf.socket.sendall(b'{"command": "status"}\n' * 3000)
        perch.ask("place", x=500, y=600)
        perch.until(motion="resting", y=1080)
        assert "not finished in time" in half.read()["error"]

        def is_dropped():
            try:
                deaf.socket.send(b"\n")
            except (BrokenPipeError, ConnectionResetError):
                return True

        until(is_dropped, "the client that never reads to be dropped")
