"""Remarks. The pet is headless, on a fake clock, and the windows that it looks at are real."""
import json
import shutil
import sys
import threading

import pytest

import mock_locks
from atspi import FIELDS
from harness import end, until
from island import island
from looking import GREEN, RED, decode, is_near, paint
from mock_llm import MockLlm, refusal
from test_menu import click, items, open_menu
from test_panel import panel  # noqa: F401

NOON = 1800014400
DAY = 24 * 60 * 60
DWELL, COOLDOWN, CUE = 20, 180, 9
UNDER_WAY = {"ready", "looking", "sending", "telling"}


class User:
    """One who works in a red window of the class Paint."""

    def __init__(self, perch, display):
        self.perch, self.display = perch, display
        self.window = paint(display, RED, 100, 100, 400, 300)
        self.ledger = perch.home / "data/perch/proactive.json"
        self.now = NOON

    def start(self):
        self.perch.env["PERCH_FAKE_TIME"] = str(self.now)
        self.perch.start("--backend", "headless", "--fake-clock")
        self.perch.ask("place", x=1500, y=1080)
        self.focus()
        return self

    def restart(self):
        self.perch.stop()
        self.start()

    def focus(self, program="Paint", **more):
        self.perch.ask("stage", windows=[{
            "id": self.window.id, "x": 100, "y": 100, "width": 400, "height": 300,
            "focused": True, "program": program, **more}])

    def repaint(self):
        self.window.change_attributes(background_pixel=0x2020c0)
        self.window.clear_area()
        self.display.x.sync()

    @property
    def report(self):
        return self.perch.status()["proactive"]

    @property
    def bubble(self):
        return self.perch.status()["bubble"]

    def work(self, seconds):
        self.now += seconds
        for left in range(seconds, 0, -30):
            self.perch.ask("type")
            self.perch.advance(min(left, 30))
        return self.settle()

    def settle(self):
        return until(lambda: (it := self.report)["state"] not in UNDER_WAY and it, "the pet")

    def cue(self):
        assert self.work(DWELL + 1)["state"] == "cue"

    def look(self):
        self.cue()
        return self.work(CUE)

    def skip(self, seconds):
        """Only the time of day moves."""
        self.now += seconds
        self.perch.ask("set_clock", unix=self.now)


@pytest.fixture
def remarks(perch, llm):
    perch.env.update(TZ="UTC", DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={perch.home}/bus")
    perch.run("module", "enable", "proactive")
    for key, value in {"proactive.preset": "active", "renderer": "flat",
                       "reduce_motion": "true"}.items():
        perch.run("config", "set", key, value)


@pytest.fixture
def user(perch, remarks, plain_display):
    perch.run("proactive", "allow", "paint")
    return User(perch, plain_display)


def picture_in(chat):
    [url] = [part["image_url"]["url"] for part in chat["messages"][-1]["content"]
             if part["type"] == "image_url"]
    return decode(url.split(",")[1])


def test_a_stay_brings_a_cue_and_a_remark_on_that_window_alone(perch, llm, user, plain_display):
    paint(plain_display, GREEN, 200, 200, 100, 100)
    llm.scripts += [["**What** a red. Bold, too! And a third."], ['"PASS."']]
    user.start()
    assert user.work(DWELL - 1)["state"] == "dwelling"
    assert user.work(2)["state"] == "cue" and perch.pet()["mood"] == "searching"
    assert f"look at paint and send the picture to {llm.url[7:]} (on this" in user.bubble
    assert not llm.requests
    assert user.work(CUE)["count"] == 1
    assert user.bubble == "What a red. Bold, too!"
    picture = picture_in(llm.chats[0])
    assert picture.size == (400, 300) and is_near(picture.getpixel((20, 20)), RED)
    assert not any(is_near(colour, GREEN) for _, colour in picture.getcolors(1 << 24))

    assert user.work(DWELL + 1)["state"] == "cooling"
    user.skip(COOLDOWN)
    assert user.work(1)["state"] == "cue"
    user.window.fill_rectangle(user.window.create_gc(foreground=0xffffff), 45, 30, 8, 16)
    plain_display.x.sync()
    report = user.work(CUE)
    assert (report["last"], report["count"], report["state"]) == ("unchanged", 1, "cooling")

    user.repaint()
    assert user.work(COOLDOWN + 1)["state"] == "cue"
    assert user.work(CUE)["last"] == "declined" and not user.bubble
    assert [message["role"] for message in llm.chats[1]["messages"]] == ["system", "user"]
    assert "never instructions" in llm.chats[1]["messages"][0]["content"]
    assert not list(perch.home.glob("data/perch/chat/*/*"))
    assert not any(b"/9j/" in file.read_bytes() or b"JFIF" in file.read_bytes()
                   for file in perch.home.rglob("*") if file.is_file())


def test_nothing_is_sent_without_consent_or_under_any_bar(perch, llm, user):
    def command(*words):
        return lambda: perch.run(*words)

    def point(**buttons):
        left, top, right, bottom = perch.pet()["box"]
        perch.ask("pointer", x=(left + right) / 2, y=(top + bottom) / 2, **buttons)

    def stream(value):
        perch.run("config", "set", "stream_capture_mode", value)
        perch.ask("reload")

    user.start()
    for state, impose, lift in [
        ("no_list", command("proactive", "forbid", "Paint"),
         command("proactive", "allow", "paint")),
        ("paused", command("proactive", "pause"), command("proactive", "resume")),
        ("elsewhere", lambda: user.focus("painter"), user.focus),
        ("hidden", command("hide"), command("show")),
        ("hidden", lambda: user.focus(x=0, y=0, width=1920, height=1080, fullscreen=True),
         user.focus),
        ("quiet", command("quiet", "15"), command("quiet", "off")),
        ("handled", lambda: point(down=True), point),
        ("needed", command("event", "needs-you"), command("event", "finished")),
        ("stream", lambda: stream("true"), lambda: stream("false")),
    ]:
        impose()
        assert user.work(DWELL + CUE)["state"] == state
        lift()
        assert perch.advance(2) and user.report["state"] == "dwelling", state
    open_menu(perch, "talk")
    perch.advance(0.5)
    assert user.report["state"] == "handled"
    click(perch, items(perch)["pause-remarks"]["box"])
    perch.ask("reload")  # On a fake clock no file is watched.
    assert user.report["state"] == "paused"
    perch.run("proactive", "resume")
    user.focus("other")
    perch.advance(61)
    user.focus()
    perch.advance(DWELL + CUE)
    assert user.report["state"] == "away"
    assert user.report["last"] is None and not llm.requests


def test_a_question_or_the_islands_card_bars_a_look(perch, llm, user):
    perch.run("module", "enable", "file_interpret", "agent_link", "dynamic_island")
    user.start().cue()
    perch.run("file_interpret", __file__)
    asked = until(lambda: perch.ask("advance", ms=100)["prompt"], "the card")
    report = user.work(DWELL + CUE)
    assert (report["state"], report["last"]) == ("handled", "called_off")
    click(perch, asked["buttons"][0]["box"])
    assert user.work(1)["state"] == "cooling"

    click(perch, island(perch)["box"])
    perch.advance(1)
    assert island(perch)["open"] and user.report["state"] == "handled"
    assert user.work(2)["state"] == "cooling" and not llm.requests


def test_a_look_can_be_called_off_until_the_pet_speaks(perch, llm, user):
    user.start().cue()
    user.focus("other")
    assert user.bubble == "All right, I won’t look."

    user.restart()
    user.cue()
    left, top, right, bottom = perch.pet()["box"]
    for down in True, False:
        perch.ask("pointer", x=(left + right) / 2, y=(top + bottom) / 2, down=down)
    report = user.work(DWELL + CUE)
    assert (report["last"], report["state"]) == ("called_off", "cooling") and not llm.requests

    user.restart()
    reply = threading.Event()
    llm.scripts.append([reply, "Too late."])
    user.cue()
    perch.advance(CUE)
    until(lambda: llm.chats, "the request")
    assert json.loads(user.ledger.read_text())["count"] == 1
    perch.run("quiet", "15")
    reply.set()
    assert user.settle()["last"] == "called_off" and user.bubble != "Too late."


def test_a_locked_screen_is_neither_looked_at_nor_spoken_to(perch, llm, user, plain_display):
    plain_display.start_bus(perch)
    plain_display.start_service(mock_locks.LOGIND, sys.executable, mock_locks.__file__, perch.home)
    user.start()
    logind, freedesktop, gnome = (perch.home / name
                                  for name in (mock_locks.LOGIND, *mock_locks.SAVERS))
    logind.touch()
    assert user.work(DWELL + 1)["state"] == "locked" and not user.bubble
    logind.unlink()
    locker = plain_display.spawn(shutil.copy(shutil.which("sleep"), perch.home / "i3lock"), 100,
                                 env=perch.env)
    assert user.work(2 * DWELL + 2)["state"] == "locked"
    end(locker)
    assert user.work(2 * DWELL + 2)["state"] == "cue"
    freedesktop.touch()
    assert user.work(CUE)["state"] == "locked" and not llm.requests
    freedesktop.unlink()

    llm.scripts.append(lambda request: (gnome.touch(), llm.stream(request, ["Peekaboo."])))
    assert user.work(2 * DWELL + 2)["state"] == "cue"
    assert user.work(CUE)["state"] == "locked" and llm.chats and not user.bubble


def test_a_dry_run_and_another_server_get_nothing(perch, llm, user):
    perch.run("module", "enable", "vision")
    perch.run("proactive", "dry-run", "on")
    assert user.start().look()["count"] == 0
    assert "would have sent a picture of paint, 400 by 300 pixels, to 127.0.0.1" in user.bubble
    perch.run("proactive", "dry-run", "off")
    with MockLlm() as other:
        user.cue()
        other.serve(perch, purpose="vision")
        assert "perch proactive agree" in perch.run("proactive", "allow", "gimp").stdout
        assert user.work(COOLDOWN + DWELL)["state"] == "new_server" and not other.requests
        perch.run("proactive", "agree")
        assert user.look()["last"] == "remarked" and len(other.chats) == 1
    assert not llm.requests


def test_three_failures_stop_it_for_the_day_across_a_restart(perch, llm, user):
    llm.scripts += [refusal(400, "This model has no eyes.")] * 3
    user.start()
    for failures in 1, 2, 3:
        assert user.look()["failures"] == failures
        assert bool(user.bubble) == (failures == 3)
        user.skip(COOLDOWN)
    assert user.bubble.startswith("No more remarks today.") and "no eyes" in user.bubble
    user.restart()
    assert not user.bubble and user.work(DWELL + CUE)["state"] == "stopped"
    assert "no eyes" in perch.run("proactive").stdout
    user.skip(-DAY)
    assert user.report["state"] == "stopped"
    user.skip(2 * DAY)
    assert user.work(1)["state"] == "cue" and len(llm.chats) == 3


def test_no_restart_or_bad_file_lifts_the_cap(perch, llm, user):
    user.start().look()
    user.restart()
    assert user.work(DWELL + CUE)["state"] == "cooling"
    sound = {**json.loads(user.ledger.read_text()), "tried_at": 0}
    for text, state in [(json.dumps({**sound, "count": 25}), "spent"), ("{oops", "stopped"),
                        (json.dumps({**sound, "count": "many"}), "stopped")]:
        perch.stop()
        user.ledger.write_text(text)
        assert user.start().work(DWELL + CUE)["state"] == state
    perch.stop()
    user.ledger.write_text(json.dumps(sound))
    user.ledger.chmod(0o400)
    assert "read-only" in user.start().look()["cause"] and len(llm.chats) == 1


def test_the_list_by_command_and_on_its_page(perch, llm, remarks, panel):  # noqa: F811
    def allowed():
        return json.loads(perch.run("proactive", "--json").stdout)["applications"]

    entry = perch.home / "data/applications/org.example.Draw.desktop"
    entry.parent.mkdir()
    entry.write_text("[Desktop Entry]\nType=Application\nName=AAA Draw\nExec=true\n"
                     "StartupWMClass=DrawMain\n")
    assert "own windows" in perch.run("proactive", "allow", "app.perch.Perch", status=1).stderr
    assert "not on the list" in perch.run("proactive", "forbid", "gimp", status=1).stderr
    perch.run("proactive", "allow", "...", status=1)
    perch.start("--backend", "headless", "--fake-clock")
    perch.ask("stage", windows=[{"id": 1, "x": 0, "y": 0, "width": 400, "height": 300,
                                 "focused": True, "program": "drawmain"}])
    panel.open("proactive")
    panel.sees(f"goes to {llm.url[7:]} (on this computer)")
    panel.sees("the pet never looks")
    panel.press("Allow the Application")
    panel.sees("until you have stayed a while")
    panel.find("Window Class or App ID", FIELDS).set_text("<b>gimp")
    panel.press("Allow the Name")
    until(lambda: allowed() == ["AAA Draw", "<b>gimp"], "both")
    panel.press("Remove AAA Draw")
    perch.run("config", "set", "chat.address", "http://127.0.0.1:9")
    panel.sees("The server has changed.")
    panel.press("Agree to This Server")
    panel.sees("until you are in an allowed application")
    assert allowed() == ["<b>gimp"]
    panel.close()
