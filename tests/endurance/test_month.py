"""A month of work, and a holiday, in one process on the fake clock; then a run of restarts."""
import datetime
import json
import zoneinfo

import pytest

from display import Desktop
from gauges import (assert_level, children_of, cpu_seconds, least_of, print_readings,
                    process_gauges)
from harness import until
from household import FIRST_OF_DAY_XP, Household, centre

MINUTE, HOUR, DAY = 60, 3600, 86400
# The clocks go back on the 25th, and there are festivals.
ZONE = zoneinfo.ZoneInfo("Europe/Berlin")
FIRST_DAY = datetime.datetime(2026, 10, 5, tzinfo=ZONE)
DAYS_OFF, SUSPENDED_NIGHTS = {6, 13}, {2, 9, 16, 27}
WORKING_HOURS, SESSIONS_A_DAY = 8, 8
# Where a count of milliseconds leaves 32 bits, signed and unsigned.
WRAPS = 2 ** 31 / 1000, 2 ** 32 / 1000
LAPTOP = {"name": "laptop", "x": 0, "y": 0, "width": 1920, "height": 1080}
MONITORS = [{"name": "desk", "x": 1920, "y": 0, "width": 2560, "height": 1440, "scale": 1.5},
            {"name": "side", "x": -1080, "y": -300, "width": 1080, "height": 1920}]
# With no display, up to 48 MiB of kept frames are the pet's own memory. Fonts come and go, and
# each slot that is used leaves a profile.
SLACKS = {"private KiB": 24 * 1024, "heap less images KiB": 2048, "other images": 6,
          "descriptors": 0, "threads": 1, "children": 0, "files": 8, "file KiB": 5}


class Month(Household):
    def __init__(self, perch, desktop):
        super().__init__(perch, desktop)
        self.wall, self.uptime = FIRST_DAY.timestamp(), 0
        self.xp, self.streak, self.last_paid_day = 0, 0, None
        self.windows, self.probes = [], []
        perch.env.update(TZ=ZONE.key, PERCH_FAKE_TIME=str(self.wall))
        perch.start("--backend", "headless", "--fake-clock").run("weather", "add", "oslo")

    def wait(self, seconds):
        self.wall += seconds
        self.uptime += seconds
        return self.perch.ask("advance", ms=seconds * 1000)

    def sleep_until(self, day, hour, suspended=False):
        time = (FIRST_DAY + datetime.timedelta(days=day, hours=hour)).timestamp()
        if suspended:
            self.wall = time
            self.perch.ask("set_clock", unix=time)
        while self.wall < time:
            wrap = next((wrap - 2 for wrap in WRAPS if wrap - 2 > self.uptime + 0.01), 1e9)
            self.wait(min(time - self.wall, wrap - self.uptime, 6 * HOUR))
            if abs(self.uptime - wrap) < 0.01:
                self.probe()

    def work(self, seconds):
        for left in range(seconds, 0, -100):
            self.perch.ask("type")
            self.wait(min(left, 100))

    def click(self, box, **more):
        x, y = centre(box)
        for down in True, False:
            self.perch.ask("pointer", x=x, y=y, down=down, **more)

    def run_session(self, day):
        agent, lines, xp = self.session()
        for line in lines:
            self.hook(agent, line)
            self.work(self.random.randint(1, 10))
            for request in self.requests()[:1]:
                if (button := request.get("allow")) and self.random.random() < 0.5:
                    self.click(button["box"])
        self.release_hooks()
        if xp and day != self.last_paid_day:
            self.streak = self.streak + 1 if self.last_paid_day == day - 1 else 1
            self.xp, self.last_paid_day = self.xp + FIRST_OF_DAY_XP, day
        self.xp += xp
        growth = self.perch.status()["growth"]
        assert growth["xp"] == self.xp, lines[0]
        assert growth["streak"] == self.streak or not xp

    def shuffle_windows(self):
        pick = self.random.randint
        self.windows = self.random.sample(self.windows, min(len(self.windows), 5)) + [{
            "id": self.fresh(), "x": pick(-200, 2400), "y": pick(100, 800),
            "width": pick(200, 1200), "height": pick(100, 700), "urgent": pick(0, 5) == 0,
            "program": self.random.choice(["Paint", "Editor"])}]
        top = {**self.windows[-1], "focused": True}
        if pick(0, 7) == 0:
            top.update(x=0, y=0, width=1920, height=1080, fullscreen=True)
        self.perch.ask("stage", windows=[*self.windows[:-1], top])

    def plug_monitors(self):
        screens = self.random.sample([LAPTOP, *MONITORS], self.random.randint(1, 3))
        self.perch.ask("stage", screens=screens)

    def throw(self):
        x, y = centre(self.random.choice(self.perch.status()["pets"])["box"])
        across, up = self.random.randint(-60, 60), self.random.randint(0, 50)
        for step in range(9):
            self.perch.ask("pointer", x=x + step * across, y=y - step * up, down=step < 8)
            self.wait(0.016)

    def open_ring(self):
        x, y = centre(self.perch.pet()["box"])
        self.perch.ask("pointer", x=x, y=y, right_click=True)
        for key in "right", "right", "escape":
            self.wait(0.3)
            self.perch.ask("type", key=key)

    def answer_prompt(self):
        if prompt := self.perch.status()["prompt"]:
            self.click(self.random.choice(prompt["buttons"])["box"])

    def live_day(self, day):
        """Bursts of work and play, with the user away between them."""
        pastimes = [self.shuffle_windows, self.plug_monitors, self.throw, self.open_ring,
                    self.answer_prompt, self.change_a_setting, self.switch_pack, self.say,
                    self.play, self.spawn, self.close_pet, self.add_todo, self.chat,
                    self.play_music, self.use_a_module] * 2
        self.random.shuffle(pastimes)
        for turn in range(SESSIONS_A_DAY):
            self.sleep_until(day, 9 + turn * WORKING_HOURS / SESSIONS_A_DAY)
            self.run_session(day)
            for pastime in pastimes[turn::SESSIONS_A_DAY]:
                pastime()
                self.work(self.random.randint(5, 60))
            self.stop_music()
            while len(self.perch.pets()) > 2 and self.random.random() < 0.9:
                self.close_pet()
        self.tidy_up()
        self.perch.ask("stage", screens=[LAPTOP], windows=[])

    def probe(self):
        """A fall, a bubble, a turn and a nap, each timed. It takes under ten minutes."""
        perch = self.perch
        perch.ask("recall")
        perch.ask("place", x=400, y=300)
        perch.ask("event", kind="working", session="probe")
        fall = [self.wait(0.1)["pets"][0]["y"] for _ in range(8)]
        frames = perch.status()["frames"]["presented"]
        status = self.wait(30)
        elapsed, = [it["elapsed"] for it in status["sessions"] if it["id"] == "probe"]
        perch.ask("event", kind="ended", session="probe")
        perch.ask("say", text="Still here")
        perch.ask("type")
        bubble = next(tenths for tenths in range(600) if not self.wait(0.1)["bubble"])
        nap = next(step * 10 for step in range(50) if self.wait(10)["pets"][0]["mood"] == "asleep")
        self.probes.append({
            "day": round(self.uptime / DAY, 1), "fallen px": fall[-1] - 300, "turn s": elapsed,
            "frames": status["frames"]["presented"] - frames, "bubble ds": bubble, "nap s": nap})

    def read_gauges(self):
        until(lambda: not self.perch.status()["weather"]["fetching"], "the forecast")
        until(lambda: not children_of(self.perch), "the pet's errands to end")
        gauges = least_of(lambda: process_gauges(self.perch), pause=0.05)
        return {**gauges, "heap less images KiB": gauges["heap KiB"] - gauges["image KiB"],
                "CPU s": round(cpu_seconds(self.perch))}


@pytest.fixture
def month(perch):
    desktop = Desktop(perch.home, 0, 0)
    try:
        with Month(perch, desktop) as it:
            yield it
            perch.stop()
    finally:
        desktop.close()


def test_a_month_and_a_holiday_in_one_process(perch, month):
    readings, presented = [], 0
    month.sleep_until(0, 2)
    month.probe()
    try:
        for day in range(30):
            if day not in DAYS_OFF:
                month.live_day(day)
            month.sleep_until(day + 1, 7, suspended=day in SUSPENDED_NIGHTS)
            month.wait(HOUR)
            readings.append(month.read_gauges())
            status = perch.status()
            assert status["frames"]["presented"] >= presented, "the pet has restarted"
            presented = status["frames"]["presented"]
    finally:
        print_readings("Each morning", readings)
    assert status["modules"] == month.modules
    assert all("Speech Dispatcher" in it or "logind" in it for it in status["problems"])
    assert (status["growth"]["xp"], status["growth"]["streak"]) == (month.xp, 16)
    assert month.llm.chats and month.lyrics.requests and len(month.weather.forecasts()) > 30
    assert_level(readings, SLACKS)

    month.sleep_until(56, 8)
    print_readings(f"After {month.xp} XP, {presented} frames and a holiday", [month.read_gauges()])
    print_readings("Timings", month.probes)
    assert perch.status()["sessions"] == [] and perch.status()["growth"]["streak"] == 0
    first, *later = month.probes
    assert len(later) == len(WRAPS)
    for probe in later:
        assert {**probe, "day": 0} == pytest.approx({**first, "day": 0}, rel=0.1)
    perch.stop()
    assert json.loads(perch.growth.read_text())["xp"] == month.xp


def test_nothing_piles_up_or_is_lost_over_restarts(perch, month):
    """Each module is turned off and on twice, with a session, pets, a request and errands afoot."""
    def kept():
        status = perch.status()
        return (status["pid"], status["growth"], list(perch.pets()),
                [(it["id"], it["state"], it["elapsed"]) for it in status["sessions"]])

    readings = []
    month.sleep_until(0, 9)
    for module in month.modules * 2:
        month.run_session(0)
        for pastime in (month.spawn, month.switch_pack, month.add_todo, month.play_music,
                        month.use_a_module, month.say):
            pastime()
            month.work(1)
        perch.ask("event", kind="working", session="lasting")
        perch.run("file_interpret", perch.home / "notes.txt")
        month.wait(1)
        month.answer_prompt()
        before, todos = kept(), perch.ask("todo", action="list")["todos"]
        dependants = ["file_interpret", "vision", "proactive"] if module == "chat" else []
        perch.run("module", "disable", module, *dependants)
        assert module not in perch.status()["modules"] and kept() == before
        perch.run("module", "enable", module, *dependants)
        assert perch.status()["modules"] == month.modules and kept() == before
        assert perch.ask("todo", action="list")["todos"] == todos
        month.tidy_up()
        month.wait(20)
        readings.append(month.read_gauges())
    print_readings("After each two restarts", readings)
    assert_level(readings, {**SLACKS, "private KiB": 1024, "heap less images KiB": 256})


def test_fonts_do_not_pile_up_with_each_size(perch):
    """Were all kept, these hundred would take 7 MiB. Cairo holds on to some of its own accord."""
    def heap_after(scales):
        for scale in scales:
            perch.run("config", "set", "scale", scale)
            perch.ask("say", text="Some words to set")
        census = perch.ask("census")
        return census["heap_bytes"] - census["image_bytes"]

    perch.start("--backend", "headless", "--fake-clock").advance(1)
    scales = [0.5 + step / 100 for step in range(150)]
    before = heap_after(scales[:50])
    assert heap_after(scales[50:]) - before < 5 << 20
