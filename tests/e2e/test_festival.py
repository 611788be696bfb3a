"""Special days, and the day's fortune."""
import json
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from atspi import FIELDS
from harness import until
from test_menu import click, open_menu, press
from test_panel import panel  # noqa: F401

ZONE = "America/New_York"


def unix(moment):
    return int(datetime.fromisoformat(moment).replace(tzinfo=ZoneInfo(ZONE)).timestamp())


def start(perch, module, moment):
    perch.stop()
    perch.env.update(TZ=ZONE, PERCH_FAKE_TIME=str(unix(moment)))
    perch.run("module", "enable", module)
    perch.start("--backend", "headless", "--fake-clock").ask("place", x=960, y=1080)


def bubbles(perch, seconds):
    """Those that the user sees, who sits at the desk."""
    seen = []
    for second in range(seconds):
        perch.ask("pointer", x=second, y=0)
        seen.append(perch.ask("advance", ms=1000)["bubble"])
    return " ".join(dict.fromkeys(filter(None, seen)))


def test_a_day_is_greeted_once_and_dressed_for_until_midnight(perch):
    start(perch, "festival", "2027-02-06 10:00")
    assert "Happy Spring Festival!" in bubbles(perch, 6)
    start(perch, "festival", "2027-02-06 23:59:40")
    assert "Spring" not in bubbles(perch, 15) and perch.status()["gear"] == "lantern"
    perch.advance(6)
    assert perch.status()["gear"] is None
    open_menu(perch, "everyday", "festival")
    assert perch.ask("advance", ms=500)["bubble"] == "Valentine’s Day is 7 days away."


def test_the_greeting_waits_for_the_user_and_for_quiet_to_end(perch):
    start(perch, "festival", "2026-10-30 12:00")
    perch.advance(70)
    perch.ask("set_clock", unix=unix("2026-10-31 08:00"))
    status = perch.ask("advance", ms=1000)
    assert status["gear"] and not status["bubble"]
    perch.ask("quiet", minutes=15)
    assert "Halloween" not in bubbles(perch, 15)
    perch.ask("quiet", minutes=0)
    assert "Happy Halloween!" in bubbles(perch, 10)
    perch.run("config", "set", "festival.western", "false")
    assert perch.ask("advance", ms=100)["gear"] is None


def test_neither_an_open_menu_nor_failed_speech_costs_the_greeting(perch):
    perch.env.update(SPEECHD_ADDRESS=f"unix_socket:{perch.home}/none", SPEECHD_CMD="/bin/false")
    # The leak checker needs whole stacks to know libspeechd's.
    perch.env["ASAN_OPTIONS"] = "fast_unwind_on_malloc=0"
    perch.run("module", "enable", "voice")
    start(perch, "festival", "2026-10-31 12:00")
    perch.advance(1)
    open_menu(perch)
    assert not bubbles(perch, 15) and not perch.status()["problems"]
    press(perch, "escape")
    perch.advance(0.5)
    until(lambda: perch.status()["problems"], "speech to fail")
    assert re.fullmatch("Happy Halloween!.* Speech Dispatcher could not.*", bubbles(perch, 10))


def test_own_dates_are_kept_and_share_a_day(perch):
    start(perch, "festival", "2026-09-24 12:00")
    added = perch.run("festival", "add", "8-15", "Gran <b>%s", "--lunar").stdout
    assert added == "2026-09-25  Gran <b>%s (yours, lunar 08-15)\n"
    assert perch.run("festival", "add", "02-29", "Leap").stdout.startswith("2027-02-28")
    for arguments, words in [(("add", "14-03", "Pi"), "the month comes first"),
                             (("add", "2026-03-14", "Pi"), "such as 03-14"),
                             (("add", "03-14", " "), "needs a name"),
                             (("add", "03-14", "Leap"), "already"),
                             (("remove", "Pi"), "no date named")]:
        assert words in perch.run("festival", *arguments, status=1).stderr
    perch.run("festival", "remove", "Leap")
    start(perch, "festival", "2026-09-25 12:00")
    assert "Leap" not in perch.run("festival", "list").stdout
    assert "Gran <b>%s! Also today: Mid-Autumn Festival." in bubbles(perch, 6)


def test_a_bad_date_in_the_file_is_named_and_kept(perch):
    perch.config.mkdir(parents=True)
    file = perch.config / "festivals.json"
    file.write_bytes(b'\xef\xbb\xbf{"dates": [\r\n{"name": "Odd", "date": "02-30", "by": 1}]}')
    start(perch, "festival", "2026-03-01 12:00")
    assert "festivals.json:2: there is no day 30" in " ".join(perch.status()["problems"])
    perch.run("festival", "add", "03-14", "Pi")
    assert json.loads(file.read_text("utf-8-sig"))["dates"][0]["by"] == 1


def test_restore_mends_the_files_whose_errors_name_it(perch):
    perch.run("module", "enable", "divination", "quick_launch")
    start(perch, "festival", "2026-03-01 12:00")
    perch.run("festival", "add", "03-14", "Pi")
    perch.run("quick_launch", "add", "note:1")
    fortune = perch.run("divination").stdout
    for name in "config/perch/festivals", "config/perch/quick_launch", "data/perch/divination":
        (perch.home / f"{name}.json").write_text("{oops")
    assert "perch config restore" in perch.run("divination", status=1).stderr
    perch.run("festival", "list")
    perch.run("quick_launch", "list")
    perch.run("config", "restore")
    assert not perch.status()["problems"] and perch.run("divination").stdout == fortune
    assert "Pi" in perch.run("festival", "list").stdout
    assert "note:1" in perch.run("quick_launch", "list").stdout


def slip(perch):
    return perch.status()["divination"]["slip"]


def test_a_fortune_is_shaken_out_shown_and_the_same_all_day(perch):
    start(perch, "divination", "2026-03-01 12:00")
    perch.advance(1)
    open_menu(perch, "everyday", "divination")
    assert perch.advance(1)["mood"] == "divining" and not slip(perch)
    fortune = perch.status()["divination"]["today"]
    moods = {"great": "excited", "good": "happy", "fair": "content", "careful": "worried"}
    assert perch.advance(2.5)["mood"] == moods[fortune["tier"]]
    click(perch, slip(perch)["box"])
    assert not slip(perch)
    start(perch, "divination", "2026-03-01 23:00")
    assert fortune["reading"] in perch.run("divination").stdout
    assert perch.advance(1)["mood"] != "divining" and slip(perch)
    perch.advance(25)
    assert not slip(perch)


def test_the_slip_keeps_clear_of_the_island(with_modules, perch):
    start(perch, "divination", "2026-03-01 12:00")
    perch.run("event", "working")
    perch.advance(10)
    perch.run("divination")
    perch.advance(3)
    assert slip(perch)["box"][1] >= perch.status()["island"]["box"][3]


@pytest.mark.usefixtures("chinese")
def test_no_fortune_comes_again_until_all_have(perch):
    start(perch, "divination", "2026-01-01 12:00")
    fortunes = []
    for day in range(49):
        perch.ask("set_clock", unix=unix("2026-01-01 12:00") + day * 86400)
        fortunes.append(perch.ask("divination"))
    for part in "number", "title", "verse", "reading":
        assert len({fortune[part] for fortune in fortunes[:48]}) == 48
    assert fortunes[48]["number"] != fortunes[47]["number"]
    assert not any(fortune["verse"].isascii() for fortune in fortunes)


def test_the_pages_keep_dates_and_draw_the_fortune(perch, panel):  # noqa: F811
    perch.run("module", "enable", "divination")
    start(perch, "festival", "2026-03-01 12:00")
    panel.open("festival")
    panel.sees("Lantern Festival")
    panel.find("Occasion", FIELDS).set_text("--Gran")
    panel.find("Month and Day", FIELDS).set_text("03-14")
    panel.press("Add the Date")
    panel.sees("next on 2026-03-14")
    panel.press("Remove --Gran")
    until(lambda: not perch.status()["festival"]["own"], "the date to go")
    perch.run("settings", "divination")
    panel.press("Draw a Fortune")
    panel.sees(until(lambda: perch.status()["divination"]["today"], "the fortune")["reading"])
    panel.close()
