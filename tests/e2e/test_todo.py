"""To-dos from the command, the pet on its fake clock, and the settings window."""
import json
import shutil
import subprocess
from datetime import datetime

import pytest

from atspi import FIELDS
from harness import DEADLINE, PERCH, end, until
from test_notifications import dunst  # noqa: F401
from test_panel import Panel


def at(time, day=10):
    return int(datetime.fromisoformat(f"2037-03-{day}T{time}+00:00").timestamp())


def listed(perch):
    return json.loads(perch.run("todo", "list", "--json").stdout)["todos"]


def file_of(perch):
    return perch.growth.with_name("todos.json")


def start(perch, time="10:00", day=10):
    perch.stop()
    perch.env["PERCH_FAKE_TIME"] = str(at(time, day))
    perch.start("--backend", "headless", "--fake-clock")
    return perch.ask("advance", ms=1000)


def jump(perch, time, day=10):
    perch.ask("set_clock", unix=at(time, day))
    return perch.ask("advance", ms=1000)


def told(status):
    return status["bubble"], status["prompt"] and status["prompt"]["title"]


def press(perch, label):
    [box] = [each["box"] for each in perch.status()["prompt"]["buttons"] if each["label"] == label]
    for down in False, True, False:
        perch.ask("pointer", x=(box[0] + box[2]) / 2, y=(box[1] + box[3]) / 2, down=down)
    perch.advance(1)


@pytest.fixture
def pet(perch):
    perch.env["TZ"] = "UTC"
    perch.run("module", "enable", "todo")
    start(perch)
    return perch


def test_the_list_works_with_no_pet_and_a_doubtful_time_is_refused(perch):
    perch.env["TZ"] = "UTC"
    assert "module enable todo" in perch.run("todo", "add", "tax", "2090-04-03", "3pm").stderr
    assert "month" in perch.run("todo", "add", "rent 3/4", status=1).stderr
    assert "15:00" in perch.run("todo", "add", "rent", "--at", "soonish", status=1).stderr
    perch.run("todo", "add", "read 3/4", "--at", "none")
    perch.run("todo", "done", 1)
    assert [(each["text"], each["due"], each["done"]) for each in listed(perch)] == [
        ("read 3/4", None, False), ("tax", "2090-04-03T15:00:00+00:00", True)]
    perch.run("todo", "remove", 2)
    assert "no to-do 2" in perch.run("todo", "done", 2, status=1).stderr
    assert perch.run("todo", "add", "milk").stdout == "Added   3  milk  (no reminder)\n"


def test_it_warns_then_asks_and_each_only_once_across_restarts(pet):
    pet.run("todo", "add", "tea in 30m")
    assert told(jump(pet, "10:25:01")) == ("In 5 minutes: tea", None)
    assert told(start(pet, "10:26")) == (None, None)
    assert told(jump(pet, "10:30:01")) == (None, "tea")
    assert pet.pet()["mood"] == "greeting"
    press(pet, "Snooze")
    assert told(start(pet, "10:39")) == (None, None)
    assert told(jump(pet, "10:41")) == (None, "tea")
    press(pet, "Done")
    assert listed(pet)[0]["done"]
    assert told(start(pet, "10:30")) == (None, None)


def test_missed_ones_are_summed_up_and_a_card_goes_when_its_to_do_is_done(pet):
    pet.run("todo", "add", "tea 11:00")
    pet.run("todo", "add", "pills", "--at", "12:00", "--daily")
    assert told(jump(pet, "09:00", 12)) == (None, "2 missed reminders")
    assert told(jump(pet, "09:00", 14)) == (None, "2 missed reminders")
    assert pet.status()["prompt"]["detail"] == "tea · pills"
    assert told(start(pet, "09:01", 14)) == (None, None)
    assert told(jump(pet, "12:00", 14)) == (None, "pills")
    pet.run("todo", "done", 2)
    assert told(pet.status()) == (None, None)


def test_a_hidden_pet_gives_a_notice_on_the_real_clock(perch, dunst):  # noqa: F811
    perch.run("module", "enable", "todo")
    perch.start().run("hide")
    perch.run("todo", "add", "<b>tea in 1s")
    assert until(dunst.history, "the notice") == ["Reminder: &lt;b&gt;tea"]


def test_a_daily_one_follows_the_zone_of_a_running_pet(pet):
    zone = pet.home / "localtime"
    shutil.copy("/usr/share/zoneinfo/UTC", zone)
    pet.env["TZ"] = f":{zone}"
    start(pet)
    pet.run("todo", "add", "pills daily 20:00")
    shutil.copy("/usr/share/zoneinfo/Asia/Tokyo", zone)
    until(lambda: pet.status()["todo"]["due"] == "2037-03-10T20:00:00+09:00", "the new zone")
    assert told(jump(pet, "11:00")) == (None, "pills")


def test_it_sits_through_the_focus_timer_across_a_restart_and_cheers(pet):
    pet.run("todo", "focus")
    pet.run("todo", "focus", "off")
    assert pet.advance(1)["mood"] != "focused"
    pet.run("todo", "focus", 20)
    start(pet, "10:10")
    assert pet.advance(3)["mood"] == "focused"
    assert "Focus time is over" in jump(pet, "10:21")["bubble"]
    assert pet.advance(2)["mood"] == "excited"
    assert pet.advance(3)["mood"] != "focused"


def test_a_failed_save_is_told_and_the_reminder_still_comes_once(pet):
    pet.run("todo", "add", "tea 10:02")
    file_of(pet).chmod(0o400)
    bubble, card = told(jump(pet, "10:02"))
    assert "to-dos are not saved" in pet.status()["problems"][0] and bubble and card == "tea"
    file_of(pet).chmod(0o600)
    pet.advance(20)
    pet.run("todo", "list")
    assert not pet.status()["problems"] and not pet.status()["bubble"]
    assert told(start(pet, "10:03")) == (None, None)


def test_writers_side_by_side_lose_nothing_and_what_is_unknown_stays(perch):
    file_of(perch).write_text('\ufeff{"mine": 1,\r\n"todos": [{"text": "old", "tag": "x"},\r\n'
                              '{"text": "odd", "due": "3/4"}]}')
    writers = [subprocess.Popen([PERCH, "todo", "add", f"job{n}"], env=perch.env,
                                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
               for n in range(12)]
    assert not any([writer.wait(DEADLINE) for writer in writers])
    assert sorted(each["id"] for each in listed(perch)) == list(range(1, 14))
    assert 'its "due" cannot be read' in perch.run("todo").stderr
    stored = json.loads(file_of(perch).read_text("utf-8-sig"))
    assert (stored["mine"], stored["version"], stored["todos"][0]["tag"]) == (1, 1, "x")
    assert stored["todos"][-1] == {"text": "odd", "due": "3/4"}
    file_of(perch).write_text('{"todos": [')
    assert len(listed(perch)) == 13
    perch.run("todo", "add", "more", status=1)
    perch.run("config", "restore")
    perch.run("todo", "add", "more")
    assert len(listed(perch)) == 14


def test_the_window_adds_ticks_removes_and_follows(perch, plain_display):
    perch.run("module", "enable", "todo")
    panel = Panel(perch, plain_display)
    panel.open("todo")
    try:
        field = panel.find("New To-do", FIELDS)
        field.set_text("rent 3/4")
        panel.press("Add")
        panel.sees("either number could be the month")
        field.set_text("<b>rent 2090-04-03")
        panel.press("Add")
        panel.press("Done: <b>rent")
        until(lambda: listed(perch)[0]["done"], "the tick")
        perch.run("todo", "add", "milk")
        panel.press("Remove: milk")
        until(lambda: len(listed(perch)) == 1, "the removal")
        panel.close()
    finally:
        end(panel.process)
