"""`perch record` and `perch replay`."""
import json
import os
import re
import resource
import signal

import pytest
from PIL import Image

from harness import ROOT, claude_payloads, until
from island import click, island, payload
from scenes import pick_up, stand_on
from test_menu import Hand, centre, items, open_menu
from test_pack_playing import throw, wear

REPORT = ROOT / "tests/recordings/window-closes-under-it.jsonl"
SECRET = "zebra"
SECRET_PID = 3141592


def record(perch, *options):
    perch.run("record", "start", "it.jsonl", *options, cwd=perch.home)
    return perch.home / "it.jsonl"


def replay(perch, path, *options, status=0):
    return json.loads(perch.run("replay", path, "--json", *options, status=status).stdout)


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def kinds_in(path):
    return {line["do"] for line in lines_of(path) if "do" in line}


def edited(perch, edit):
    """A copy of the report, whose lines `edit` has changed in place."""
    lines = lines_of(REPORT)
    edit(lines)
    path = perch.home / "edited.jsonl"
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


def first(lines, kind):
    return next(line for line in lines if line.get("do") == kind)


def test_a_real_session_replays_exactly(with_modules, perch, plain_display):
    display = plain_display
    window = display.window(200, 500, 500, 300)
    hand = Hand(perch, display)
    path = record(perch)
    perch.run("spawn")
    perch.run("spawn")
    perch.ask("place", x=300, y=display.height)
    hand.find_pet()
    pick_up(perch, display, perch.pet(), (300, 300))
    display.glide((300, 300), (700, 200), 6, release=True)
    until(lambda: perch.pet()["motion"] != "dragged", "the throw")
    pet = stand_on(perch, display, window)
    display.xdotool("windowmove", window.id, 220, 520, "windowmove", window.id, 260, 560)
    until(lambda: perch.pet()["y"] > pet["y"] + 30, "it to ride the window")
    hand.open_menu("feed")
    display.click(*centre(items(perch)["feed.worm"]["box"]))
    hand.sees_it_close("menu")
    for line in claude_payloads("idle_hangup")[:-1]:
        perch.hook(line)
    display.click(*centre(island(perch)["box"]))
    until(lambda: island(perch)["open"], "the island's card")
    perch.run("record", "stop")
    xp = perch.status()["growth"]["xp"]
    perch.stop()

    del perch.env["DISPLAY"]
    result = replay(perch, path)
    assert (result["exact"], result["ending"]) == (True, "stop") and result["checkpoints"] > 3
    assert len(result["state"]["pets"]) == 3 and result["state"]["growth"]["xp"] == xp > 0
    assert {"press", "release", "desk", "island", "wait", "feed", "event"} <= kinds_in(path)


def tell(perch, kind, session="one", **fields):
    named = {key: f"{SECRET}-{value}" for key, value in fields.items() if key in (
        "turn", "request", "helper", "task", "parent", "text", "agent")}
    perch.ask("event", **{
        "kind": kind, "agent": "claude", "session": f"{SECRET}-{session}", "pid": SECRET_PID,
        "project": f"{SECRET} 斑马", "state_file": f"/{SECRET}", "origin": SECRET, **fields, **named})


def stage(perch):
    perch.ask("stage", screens=[
        {"name": SECRET, "x": 0, "y": 0, "width": 900, "height": 700},
        {"name": f"{SECRET}2", "x": 900, "y": 0, "width": 1000, "height": 800, "scale": 1.5},
    ], windows=[{"id": 7, "x": 500, "y": 400, "width": 300, "height": 200, "pid": SECRET_PID,
                 "program": SECRET, "focused": True}])


def live_through_an_eggs_day(perch):
    perch.advance(4)
    perch.run("hatch", SECRET)
    perch.advance(4)
    perch.ask("place", x=200, y=700)
    x, y = centre(perch.advance(4)["box"])
    perch.ask("drop", x=x, y=y, paths=[f"/{SECRET}/{SECRET}é.txt"])
    perch.advance(4)
    perch.ask("type")
    open_menu(perch, "feed", "feed.seed")
    perch.advance(4)
    open_menu(perch, "pets", "pets.home")
    perch.ask("trick")
    x, y = centre(perch.advance(3)["box"])
    perch.ask("pointer", x=x, y=y, down=True)
    perch.ask("pointer", x=x + 40, y=y - 90, down=True, right_click=True)
    perch.ask("type", key="escape")
    perch.ask("pointer", x=x, y=y)
    perch.advance(2)
    throw(perch, (30, -20))
    perch.run("say", f"{SECRET} Ünï — 斑马 🦓\n{SECRET}" * 9)
    perch.advance(1)


def test_every_input_is_kept_and_no_secret(chinese, with_modules, perch):
    """In Chinese, where the core's own words take another time to read."""
    perch.growth.unlink()
    perch.run("config", "set", "pet_per_session", "true")
    perch.run("config", "set", "pet.wander", "false")
    perch.run("module", "enable", "divination")
    phrases = perch.config / "phrases.json"
    phrases.write_text(json.dumps({"verified": [f"{SECRET} {{who}}", f"{{name}}: {SECRET}!"]}))
    path = perch.home / "it.jsonl"
    perch.env["PERCH_RECORD"] = str(path)
    perch.start("--backend", "headless", "--fake-clock")
    stage(perch)
    live_through_an_eggs_day(perch)
    perch.ask("divination")
    perch.advance(3)
    tell(perch, "working", turn=1, text="a", terminal={"pid": SECRET_PID, "tmux_pane": SECRET})
    perch.hook(payload(f"rm {SECRET}", SECRET, "PreToolUse", cwd=f"/{SECRET}"))
    tell(perch, "finished", turn=1, verified=True)
    tell(perch, "applied", "two", agent="robot", turn=1, text="b")
    perch.advance(1)
    phrases.write_text(json.dumps({"error": f"{SECRET} {SECRET} {{project}}"}))
    perch.ask("reload")
    tell(perch, "error", "two", agent="robot")
    perch.advance(1)
    for _ in "open", "close":
        click(perch, island(perch)["box"])
        perch.advance(2)
    perch.ask("quiet", minutes=15)
    tell(perch, "finished", turn=2)
    tell(perch, "working", turn=3, helper="h", helper_change="started", task="t",
         task_change="open", request="check", check="pending", changed_files=True)
    tell(perch, "needs-you", request="r", text="may I?")
    tell(perch, "working", "child", parent="one")

    # What follows depends on ids that the next run has only as hashes.
    perch.run("config", "set", "allow_cross_screen", "false")
    perch.run("restart")
    stage(perch)
    tell(perch, "working", settles="request", request="r")
    tell(perch, "working", request="check", outcome="passed", task="t", task_change="done")
    tell(perch, "finished", "child")
    assert perch.status()["sessions"][0]["state"] == "working"
    tell(perch, "finished", turn=2)
    tell(perch, "applied", "two", agent="robot", turn=1, text="b")
    perch.ask("quiet", minutes=0)
    slot = perch.ask("spawn")["slot"]
    wear(perch, {"idle": {"frames": 2}, "walk": {"frames": 3}}, name=SECRET)
    perch.advance(1)
    throw(perch, (-20, -20))
    perch.advance(2)
    perch.run("config", "reset", "--slot", slot)
    perch.ask("close", slot=slot)
    perch.ask("hide")
    perch.ask("recall", slot=0)
    live = perch.ask("advance", ms=700)
    perch.run("record", "stop")

    spellings = (ROOT / "src/recording/fields.c").read_text()
    kinds = set(re.findall(r'\[STIMULUS_\w+\] =\s+{"(\w+)"', spellings))
    # A frame has no name, and relaying takes a notification server.
    assert kinds_in(path) == kinds - {"time", "relay"}
    for secret in SECRET, str(SECRET_PID), "斑", "🦓", "Ü", "robot", perch.home.name:
        assert secret not in re.sub(r'"check":{.*', "", path.read_text())
    perch.env["LANG"] = "C.UTF-8"
    result = replay(perch, path)
    assert result["exact"]

    def outline(state):
        return ([(pet["x"], pet["y"], pet["mood"], pet["role"]) for pet in state["pets"]],
                [(it["state"], it["result"], it["plan"]) for it in state["sessions"]],
                state["growth"], len(state["bubble"] or ""))

    assert outline(result["state"]) == outline(live)


def test_a_stand_in_depends_on_nothing_but_the_shape(perch):
    """A hash would hold no secret word, and yet let a guess be checked."""
    def told(word):
        perch.start("--backend", "headless", "--fake-clock")
        path = record(perch)
        perch.run("say", word)
        perch.ask("event", kind="needs-you", **dict.fromkeys(
            ("agent", "session", "turn", "request", "project", "text"), word))
        perch.stop()
        lines = lines_of(path)
        path.unlink()
        return first(lines, "say")["text"], first(lines, "event")["event"]

    assert told(SECRET) == told("horse")


def test_moods_and_topics_go_by_name(perch):
    """A new one is added among the others, and old recordings must keep their meaning."""
    perch.growth.unlink()
    perch.run("module", "enable", "divination")
    perch.start("--backend", "headless", "--fake-clock")
    path = record(perch)
    stage(perch)
    live_through_an_eggs_day(perch)
    perch.ask("divination")
    assert perch.advance(0.5)["mood"] == "divining"
    perch.run("record", "stop")
    lines = lines_of(path)
    assert first(lines, "act")["act"]["mood"] == "divining"
    assert first(lines, "phrase")["topic"] == "hatched"
    assert replay(perch, path)["state"]["pets"][0]["mood"] == "divining"


def test_a_report_as_a_test_it_lands_when_its_window_closes(perch):
    """It asks about behaviour and not whether the replay is exact, so it outlives retuning."""
    def pet_at(*until_):
        result = perch.run("replay", REPORT, "--json", *until_, status=None)
        return json.loads(result.stdout)["state"]["pets"][0]

    assert pet_at("--until", 1.9)["perch"] == "window:7"
    assert pet_at("--until", 2.2)["motion"] == "falling"
    assert (pet_at()["perch"], pet_at()["y"]) == ("floor", 460)


def test_a_changed_input_is_caught_at_the_next_checkpoint(staged):
    path = record(staged)
    staged.advance(2)
    throw(staged, (30, -20))
    staged.advance(1)
    staged.run("record", "stop")
    assert staged.run("replay", path).stdout.startswith("Exact over")
    lines = lines_of(path)
    release = first(lines, "release")
    release["point"][0] += 1
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    number = next(i for i in range(lines.index(release), len(lines)) if "check" in lines[i]) + 1
    diverged = replay(staged, path, status=1)["diverged"]
    assert diverged["line"] == number and "bodies" in diverged["in"]
    assert f"(line {number}), in: " in staged.run("replay", path, status=1).stderr


def test_a_replay_is_filmed_and_touches_no_state(perch):
    before = sorted(perch.home.rglob("*.json"))
    perch.run("replay", REPORT, "--out", perch.home / "film.png", "--until", 0.6, status=None)
    film = Image.open(perch.home / "film.png")
    assert film.size == (760, 460) and film.n_frames > 3
    assert sorted(perch.home.rglob("*.json")) == before


def test_a_film_does_not_take_its_recordings_place(perch):
    path = perch.home / "a.jsonl"
    path.write_bytes(REPORT.read_bytes())
    result = perch.run("replay", path, "--out", "a.jsonl", status=2, cwd=perch.home)
    assert "itself" in result.stderr and path.read_bytes() == REPORT.read_bytes()


def test_the_pet_tells_if_a_restart_ends_the_recording(staged):
    record(staged).unlink()
    staged.run("restart")
    assert "cannot record" in staged.status()["bubble"]


def test_a_recording_outlasts_a_kill(staged):
    path = record(staged)
    throw(staged, (30, -20))
    staged.advance(1)
    until(lambda: path.read_text().count('"check"') > 3, "the lines to be written")
    staged.process.kill()
    staged.process.wait()
    staged.process = None
    path.write_bytes(path.read_bytes()[:-5])
    result = replay(staged, path)
    assert (result["exact"], result["ending"]) == (True, "cut")
    assert "breaks off" in staged.run("replay", path).stdout


def test_it_stops_at_its_limit_and_says_so(staged):
    path = record(staged, "--limit", 64)
    windows = [{"id": i + 1, "x": i, "y": 50, "width": 90, "height": 90} for i in range(200)]
    for count in range(190, 200):
        staged.ask("stage", windows=windows[:count])
    until(lambda: "limit of 64 KiB" in (staged.status()["bubble"] or ""), "it to say so")
    assert not staged.status()["recording"]["active"]
    assert "limit of 64 KiB" in staged.run("record", "stop", status=1).stderr
    assert 50_000 < path.stat().st_size <= 64 * 1024
    assert replay(staged, path)["ending"] == "full"


def test_a_disk_that_fills_ends_it_and_not_the_pet(perch):
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGXFSZ])
    perch.start("--backend", "headless", "--fake-clock")
    signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    signal.signal(signal.SIGXFSZ, handler)
    path = record(perch)
    resource.prlimit(perch.process.pid, resource.RLIMIT_FSIZE, (9000, 9000))
    perch.advance(30)
    assert "cannot record to" in perch.run("record", "stop", status=1).stderr
    assert "cannot record to" in perch.status()["bubble"]
    assert replay(perch, path)["ending"] == "cut"


def test_record_refuses_what_it_cannot_do(staged):
    assert "nothing is being recorded" in staged.run("record", "stop", status=1).stderr
    assert "File exists" in staged.run("record", "start", staged.growth, status=1).stderr
    assert "No such file" in staged.run("record", "start", staged.home / "a/b", status=1).stderr
    path = record(staged)
    assert path.stat().st_mode & 0o777 == 0o600
    assert "already" in staged.run("record", "start", status=1, cwd=staged.home).stderr
    staged.stop()
    assert replay(staged, path)["ending"] == "quit"


@pytest.mark.parametrize("edit, message", [
    (lambda lines: lines.clear(), "not a recording"),
    (lambda lines: lines.pop(0), "not a recording"),
    (lambda lines: lines[0].update(perch_recording=2), "format 2"),
    (lambda lines: lines.pop(1), "line 2 is damaged"),
    (lambda lines: lines.insert(5, "half"), "line 6 is damaged"),
    (lambda lines: lines[-2].update(t=0), '"t"'),
    (lambda lines: first(lines, "place").update(do="dance"), '"do"'),
    (lambda lines: first(lines, "place").update(piont=[1, 2]), '"piont"'),
    (lambda lines: first(lines, "add_pet").update(slot=129), '"slot"'),
    (lambda lines: first(lines, "add_pet")["traits"].update(physics="jelly"), '"physics"'),
    (lambda lines: first(lines, "add_pet")["traits"].update(character=4), '"character"'),
    (lambda lines: first(lines, "desk")["desk"].update(windows=[{}] * 257), '"windows"'),
    (lambda lines: lines.insert(2, {"translate": "%s: %s", "as": "%s%n"}), '"translate"'),
])
def test_a_bad_file_gets_a_clear_error(perch, edit, message):
    result = perch.run("replay", edited(perch, edit), status=1)
    assert message in result.stderr and not result.stdout


def test_files_as_people_pass_them_on(perch):
    path = perch.home / "it.jsonl"
    assert "No such file" in perch.run("replay", path, status=1).stderr
    path.write_bytes(b"\xef\xbb\xbf" + REPORT.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert json.loads(perch.run("replay", path, "--json", status=None).stdout)["ending"] == "stop"
    os.truncate(path, 16 * 1024 * 1024 + 1)
    assert "over 16 MiB" in perch.run("replay", path, status=1).stderr
