"""The island, the pet's seat in it, and permission requests."""
import json
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from display import click_until, count_pixels
from harness import PERCH, Connection, end, until
from island import PAPER, ask, click, decision_of, island, payload, point

SEAT = "slot:2147483647"
pytestmark = pytest.mark.usefixtures("with_modules")


def test_the_line_follows_its_priority(staged):
    def line():
        return island(staged)["line"]

    assert line() == "All quiet"
    staged.run("event", "working", "--project", "shop", "--text", "editing a.c")
    assert line() == "shop · editing a.c"
    staged.run("event", "finished", "--session", "b", "--project", "site", "--verified")
    assert line() == "Agent finished in site: checks passed"
    staged.run("event", "needs-you", "--session", "c", "--project", "docs")
    assert line() == "docs needs you"
    for session in "c", "default":
        staged.run("event", "ended", "--session", session)
    staged.advance(600)
    assert line() == "Since you looked: 1 finished"
    click(staged, island(staged)["box"])
    assert island(staged)["open"] and line() == "All quiet"


@pytest.mark.parametrize("size", [48, 96, 320])
def test_the_pet_works_in_the_island_and_then_goes_home(staged, size):
    staged.run("config", "set", "pet.size", size)
    staged.advance(6)
    staged.run("event", "working")
    seated = staged.advance(8 if size < 64 else 3.5)
    assert seated["perch"] == SEAT and seated["y"] - seated["box"][1] == min(size, 64)
    staged.run("event", "finished", "--verified")
    assert staged.advance(1).items() >= {"perch": SEAT, "mood": "proud"}.items()
    home = staged.advance(12)
    assert (home["x"], home["y"], home["box"][1]) == (960, 1080, 1080 - size)


@pytest.mark.parametrize("key, value, event, perch_, visible", [
    ("island.work_place", "here", "working", "floor", True),
    ("island.dock", "left", "working", "floor", True),
    ("pet.liveliness", "calm", "idle", SEAT, True),
    ("pet.liveliness", "off", "working", "floor", False),
    ("pet.roam", "false", "idle", "floor", True),
])
def test_where_settings_keep_the_pet(staged, key, value, event, perch_, visible):
    staged.run("config", "set", key, value)
    staged.run("event", event)
    staged.advance(15)
    first = staged.pet()
    assert (first["perch"], first["visible"]) == (perch_, visible) and island(staged)["visible"]
    assert staged.advance(150)["x"] == first["x"]


def test_work_in_the_island_renders_nothing_and_sleep_presents_nothing(staged):
    staged.run("event", "working")
    staged.advance(90)
    before = staged.status()["frames"]
    staged.advance(30)
    assert staged.status()["frames"]["rendered"] == before["rendered"]
    staged.run("event", "ended")
    staged.advance(300)
    before = staged.status()["frames"]
    assert staged.advance(100)["motion"] == "napping" and staged.status()["frames"] == before


def test_a_ring_shows_the_plan_and_orbs_the_helpers(staged):
    def ring_and_orb_after(**fields):
        staged.ask("event", kind="working", **fields)
        staged.advance(1)
        staged.ask("snapshot", path=str(staged.home / "shot.png"))
        picture = Image.open(staged.home / "shot.png").convert("RGB").crop((860, 940, 1060, 1080))
        return [count_pixels(picture, test) for test in (
            lambda p: p[0] < 90 and p[1] > 190 and p[2] < 190,
            lambda p: p[0] > 190 and p[1] < 120 and 60 < p[2] < 130)]

    staged.run("config", "set", "island.work_place", "here")
    assert max(ring_and_orb_after()) < 8
    quarter, _ = ring_and_orb_after(plan={"done": 1, "total": 4})
    half, _ = ring_and_orb_after(plan={"done": 2, "total": 4})
    assert 1.8 < half / quarter < 2.2
    assert max(ring_and_orb_after(helpers=2)[1] for _ in range(4)) > 20


def test_it_is_dragged_docks_and_slides_out(perch, desktop):
    def paper():
        return count_pixels(desktop.picture(), lambda pixel: pixel == PAPER)

    perch.start().run("event", "working")
    pet = perch.until(perch=SEAT, motion="resting")
    until(lambda: paper() > 10000, "the capsule")
    desktop.press(700, 47)
    desktop.glide((700, 47), (600, 447), 20, release=True)
    perch.until(perch=SEAT, x=pet["x"] - 100, y=pet["y"] + 400)

    desktop.press(600, 447)
    desktop.glide((600, 447), (1260, 447), 20, release=True)
    desktop.move(100, 100)
    until(lambda: paper() == 0 and island(perch)["docked"], "the strip")
    assert perch.run("config", "get", "island.dock").stdout == "right\n"
    desktop.move(1277, 447)
    until(lambda: paper() > 10000, "the capsule to slide out")


@pytest.mark.parametrize("order", ["012", "210", "120"])
def test_each_answer_settles_its_own_request(perch, desktop, order):
    perch.start()
    requests = [("make one", "a", "allow"), ("make two", "b", "deny"), ("make 3", "a", "always")]
    hooks = [ask(perch, command, session) for command, session, _ in requests]
    for count, index in enumerate(map(int, order), 1):
        command, _, button = requests[index]
        click_until(perch, desktop, command, button)
        decision = decision_of(hooks[index])
        assert decision["behavior"] == ("deny" if button == "deny" else "allow")
        assert ("make 3" in json.dumps(decision)) == (button == "always")
        assert sum(hook.poll() is not None for hook in hooks) == count
    assert perch.status()["status"]["tone"] == "working" and not island(perch)["open"]


def test_a_click_that_was_not_meant_does_not_count(staged):
    first = ask(staged, "one")
    allow = island(staged)["requests"][0]["allow"]["box"]
    point(staged, allow, down=True)
    staged.advance(1)
    point(staged, allow)
    point(staged, island(staged)["requests"][0]["deny"]["box"], down=True)
    point(staged, allow)
    assert len(island(staged)["requests"]) == 1

    second = ask(staged, "two")
    staged.advance(1)
    click(staged, allow)
    click(staged, allow)
    assert decision_of(first)["behavior"] == "allow"
    assert [request["first_line"] for request in island(staged)["requests"]] == ["two"]
    staged.stop()
    assert decision_of(second) is None


def test_a_request_goes_with_its_answer_in_the_terminal_or_its_hook(staged):
    answered, killed = ask(staged, "one"), ask(staged, "two", "b")
    staged.hook(payload("one", event="PostToolUse"))
    assert decision_of(answered) is None
    killed.terminate()
    assert decision_of(killed) is None
    until(lambda: not island(staged)["open"], "the card to close")


def test_other_tools_are_told_apart_and_shown_in_full(staged):
    def fetch(url, event):
        return payload("", event=event, tool_name="mcp__web__fetch", tool_input={"url": url})

    ask(staged, text=fetch("x", "PermissionRequest"))
    ask(staged, text=payload("", tool_input={"command": "ls", "dangerouslyDisableSandbox": True}))
    staged.hook(fetch("y", "PostToolUse"))
    assert [request["first_line"] for request in island(staged)["requests"]] == [
        "mcp__web__fetch↵", "Outside the sandbox:↵"]


def test_a_card_that_opens_by_itself_marks_nothing_as_seen(staged):
    staged.run("event", "error")
    staged.advance(20)
    ask(staged, "one")
    staged.hook(payload("", event="SessionEnd"))
    assert island(staged)["line"] == "Since you looked: 1 failed"


def test_a_hidden_island_holds_no_hook(staged):
    waiting = ask(staged, "one")
    staged.run("hide")
    assert decision_of(waiting) is None
    staged.hook(payload("two"))


def test_a_killed_pet_decides_nothing(staged):
    hook = ask(staged, "one")
    staged.process.kill()
    staged.process.wait()
    staged.process = None
    assert decision_of(hook) is None


@pytest.mark.parametrize("agent, text", [
    ("claude", payload("x" * 65537)), ("claude", payload("ls", agent_id="helper")),
    ("claude", payload("", tool_name="ExitPlanMode")), ("codex", payload("ls")),
], ids=["long", "helper", "plan", "codex"])
def test_some_requests_only_notify(staged, agent, text):
    staged.hook(text, agent)
    assert island(staged)["tone"] == "attention" and not island(staged)["open"]


def test_a_long_command_scrolls_and_hides_nothing(perch, plain_desktop):
    perch.start()
    ask(perch, "a\u202e\r\t\u200b\n" + "".join(f"line {n}\n" for n in range(2, 41)))
    [request] = island(perch)["requests"]
    assert (request["first_line"], request["lines"]) == ("a\\u202e\\u000d\\u0009\\u200b↵", 40)
    left, top, _, _ = request["deny"]["box"]
    plain_desktop.click(left + 50, top - 50, 5, times=30)
    until(lambda: island(perch)["requests"][0]["first_line"] == "line 35↵", "the last lines")


def test_it_follows_the_desktops_colours_and_wish_for_less_motion(perch, plain_display):
    def shows(colour):
        return count_pixels(display.picture(), lambda pixel: pixel == colour) > 10000

    def set_desktop(key, value):
        display.run("gsettings", "set", "org.gnome.desktop.interface", key, value)

    display = plain_display
    display.env.update(GSETTINGS_BACKEND="keyfile", XDG_CURRENT_DESKTOP="GNOME", NO_AT_BRIDGE="1")
    display.start_bus(perch)
    set_desktop("color-scheme", "prefer-light")
    for name, program in ("impl.portal.desktop.gtk", "-gtk"), ("portal.Desktop", ""):
        path = next(Path("/usr").glob(f"lib*/xdg-desktop-portal{program}"))
        display.start_service(f"org.freedesktop.{name}", path)
    perch.start()
    until(lambda: shows((0xfd, 0xfd, 0xff)), "the light island")
    set_desktop("color-scheme", "prefer-dark")
    until(lambda: shows(PAPER), "the dark island")
    assert not perch.status()["reduced_motion"]
    set_desktop("enable-animations", "false")
    until(lambda: perch.status()["reduced_motion"], "less motion")


@pytest.mark.parametrize("reduced, fewest, most", [("false", 6, 20), ("true", 1, 1)])
def test_the_portrait_turns_on_a_spring_or_at_once(staged, reduced, fewest, most):
    def portrait():
        staged.ask("snapshot", path=str(staged.home / "shot.png"))
        return Image.open(staged.home / "shot.png").crop((780, 30, 812, 64)).tobytes()

    staged.run("config", "set", "reduce_motion", reduced)
    screen = {"name": "headless", "x": 0, "y": 0, "width": 1920, "height": 200}
    staged.ask("stage", screens=[screen])
    staged.ask("place", x=1800, y=200)
    staged.advance(2)
    before = portrait()
    staged.ask("place", x=100, y=200)
    seen = {staged.advance(0.034) and portrait() for _ in range(20)}
    assert fewest <= len(seen) <= most and portrait() != before


def test_the_card_tells_the_latest_steps_and_closes_when_you_type(staged):
    for step in "reading a.c", "editing a.c", "editing a.c", "running checks", "editing b.c":
        staged.run("event", "working", "--text", step)
    click(staged, island(staged)["box"])
    [row] = island(staged)["rows"]
    assert row["steps"] == ["editing b.c", "running checks", "editing a.c"]
    staged.ask("type")
    assert not island(staged)["open"]


def test_the_card_scrolls_to_every_session_and_the_pet_keeps_off_it(perch, plain_display):
    perch.start()
    window = plain_display.xterm(500, 300)
    perch.run("place", 640, plain_display.frame(window)[1])
    for number in range(9):
        perch.run("event", "idle", "--session", number, "--project", f"p{number}")
    plain_display.xdotool("mousemove", 700, 47, "click", 1)
    until(lambda: island(perch)["footer"] == "Sessions 1–6 of 9 · scroll for more", "the card")
    until(lambda: perch.pet()["box"][0] > 840 or perch.pet()["box"][1] > 420, "the pet to go")
    plain_display.xdotool("mousemove", 700, 120, "click", "--repeat", 9, "--delay", 5, 5)
    until(lambda: island(perch)["rows"][-1]["title"] == "Agent in p8", "the last session")


def test_a_finish_stays_unseen_though_its_session_ends(staged):
    for session in "stays", "ends":
        staged.run("event", "finished", "--session", session, "--project", session)
    staged.run("event", "ended", "--session", "ends")
    staged.run("restart")
    staged.advance(30)
    assert [session["unseen"] for session in staged.status()["sessions"]] == [True]
    assert island(staged)["line"] == "Since you looked: 2 finished"
    click(staged, island(staged)["box"])
    assert [row["unseen"] for row in island(staged)["rows"]] == [True, True]
    click(staged, island(staged)["box"])
    assert [session["unseen"] for session in staged.status()["sessions"]] == [False]
    assert island(staged)["line"] == "All quiet"


def test_a_card_left_open_is_not_seen_by_the_keys_that_unlock_the_screen(staged):
    def type_for(seconds):
        for _ in range(seconds):
            staged.ask("type")
            staged.advance(1)

    click(staged, island(staged)["box"])
    staged.advance(10)
    staged.run("event", "error")
    staged.advance(100)
    type_for(4)
    assert island(staged)["open"]
    type_for(5)
    assert island(staged)["line"] == "Since you looked: 1 failed"


@pytest.mark.parametrize("dock, way, docked", [
    ("none", (160, -6), "none"), ("none", (0, -40), "top"), ("none", (-760, 400), "left"),
    ("top", (160, 5), "top"), ("top", (0, 200), "none"),
])
def test_it_docks_at_the_edge_that_it_is_moved_to(staged, dock, way, docked):
    staged.run("config", "set", "island.dock", dock)
    left, top, right, _ = island(staged)["box"]
    x, y = (left + right) / 2, top + (2 if dock == "top" else 10)
    staged.ask("pointer", x=x, y=y, down=True)
    for down in True, False:
        staged.ask("pointer", x=x + way[0], y=max(y + way[1], 0), down=down)
    staged.advance(1)
    assert staged.run("config", "get", "island.dock").stdout == f"{docked}\n"


def test_the_strip_has_a_shape_for_each_tone_and_slides_out_for_bad_news(staged):
    def shape():
        staged.ask("snapshot", path=str(staged.home / "shot.png"))
        pixels = list(Image.open(staged.home / "shot.png").crop((800, 0, 1120, 30)).getdata())
        return tuple(pixel == pixels[160 + 40 + 320 * 2] for pixel in pixels)

    staged.run("config", "set", "island.dock", "top")
    shapes = set()
    for kind in "idle", "working", "finished", "needs-you", "error":
        staged.run("event", kind)
        staged.advance(1)
        assert island(staged)["docked"] == (kind not in ("needs-you", "error"))
        staged.advance(5)
        assert island(staged)["docked"]
        shapes.add(shape())
    assert len(shapes) == 5


def test_long_requests_do_not_slow_the_frames(staged):
    def cost_of_events():
        stat = Path(f"/proc/{staged.process.pid}/schedstat")
        before = int(stat.read_text().split()[0])
        for _ in range(30):
            staged.ask("event", kind="idle")
        return int(stat.read_text().split()[0]) - before

    hooks = [ask(staged, "\x01" * 300, session) for session in "abc"]
    short = cost_of_events()
    for hook in hooks:
        hook.terminate()
    until(lambda: not island(staged)["requests"], "the card to empty")
    for session in "abc":
        ask(staged, "\x01" * 60000, session)
    assert cost_of_events() < 2 * short + 30e6


def test_the_demo_keeps_clear_of_the_running_island(perch, plain_display):
    own = island(perch.start())["box"]
    demo = subprocess.Popen([PERCH, "demo"], env={**perch.env, "TMPDIR": str(perch.home)},
                            stdout=subprocess.PIPE)
    with demo.stdout:
        try:
            demo.stdout.readline()
            with Connection(next(perch.home.glob("perch-demo-*/socket"))) as connection:
                assert connection.ask("status")["data"]["island"]["box"][1] > own[3] + 44
        finally:
            end(demo)
