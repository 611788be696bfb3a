"""Every file that Perch stores: its sample, how it is read, and what makes Perch save it."""
import contextlib
import json
import shutil
import subprocess
import tempfile
from typing import Callable, NamedTuple

from harness import DEADLINE, PERCH, ROOT, Perch, until
from mock_llm import MockLlm
from pack_making import BLUE, RED, picture, write_folder
from test_weather import OpenMeteo

FORMATS = ROOT / "tests/formats"
RELEASES = sorted(folder for folder in FORMATS.iterdir() if (folder / "home").is_dir())
FOLDERS = ["config", "data", "cache", "agent"]
MODULES = ["weather", "todo", "festival", "divination", "quick_launch", "chat", "proactive"]
MADE_AT = 1781524800  # Noon on 15 June 2026, in UTC.
DAY = 24 * 60 * 60
AUTOSTART_ENTRY = "config/autostart/app.perch.Perch.desktop"
LEFTOVERS = (".perch-saving-", ".importing-")


def is_leftover(name):
    return any(part.startswith(LEFTOVERS) for part in name.split("/"))


class Home(Perch):
    """On a fake clock, with mocks for all servers."""

    def __init__(self, folder, llm, weather):
        super().__init__(folder)
        self.llm, self.weather = llm, weather
        self.log = self.home / "run/stderr"
        # The agent's folder is relative, as its record is found by a hash of the path.
        self.env.update(XDG_CACHE_HOME=str(self.home / "cache"), CLAUDE_CONFIG_DIR="agent",
                        DBUS_SYSTEM_BUS_ADDRESS=f"unix:path={self.home}/run/none",
                        TZ="UTC", PERCH_FAKE_TIME=str(MADE_AT))

    def run(self, *arguments, **options):
        return super().run(*arguments, cwd=self.home, **options)

    def printed(self, *arguments):
        return json.loads(self.run(*arguments, "--json").stdout)

    def unpack(self, release):
        shutil.copytree(release / "home", self.home, dirs_exist_ok=True)
        write_folder(self.home / "moth", {"idle.gif": picture(colours=(BLUE, RED, BLUE))})

    def use_mocks(self, *more_modules):
        """In place of the sample's global settings, with which no pet should run."""
        self.config.mkdir(parents=True, exist_ok=True)
        for name in "config.json", "config.json.good":
            (self.config / name).write_text(json.dumps({
                "version": 1, "renderer": "flat", "reduce_motion": "true",
                "feature_activation": {"version": 1, "enabled": [*MODULES, *more_modules]},
                "weather.forecast_address": self.weather.url,
                "weather.search_address": self.weather.url, "chat.provider": "custom",
                "chat.address": f"{self.llm.url}/v1", "chat.model": "mock-small"}))
        for path in AUTOSTART_ENTRY, "config/perch/autostart-made":
            (self.home / path).unlink(missing_ok=True)
        if (self.config / "proactive.json").exists():
            self.change_json("config/perch/proactive.json", origin=self.llm.url)
        return self

    def start_pet(self):
        self.start("--backend", "headless", "--fake-clock")
        self.advance(0.1)
        return self

    def files(self):
        """The bytes of each, by path."""
        return {str(path.relative_to(self.home)): path.read_bytes() for folder in FOLDERS
                for path in (self.home / folder).rglob("*") if path.is_file()}

    def leftovers(self):
        return [path for folder in FOLDERS for start in LEFTOVERS
                for path in (self.home / folder).rglob(f"{start}*")]

    def change_json(self, path, **fields):
        file = self.home / path
        file.write_text(json.dumps({**json.loads(file.read_text()), **fields}, indent=2))

    def save(self, save):
        """Returns what the user is told: a failed command's error, or else the pet's problems."""
        if save.act:
            save.act(self)
            return "\n".join(self.status()["problems"])
        result = subprocess.run([PERCH, *save.command], env=self.env, cwd=self.home, text=True,
                                input="", capture_output=True, timeout=4 * DEADLINE)
        assert result.returncode in (0, 1), result.stderr
        return result.stderr if result.returncode else ""


@contextlib.contextmanager
def home_in(folder=None):
    with (contextlib.nullcontext(folder) if folder else tempfile.TemporaryDirectory(prefix="perch-")
          ) as folder, MockLlm() as llm, OpenMeteo() as weather:
        home = Home(folder, llm, weather)
        try:
            yield home
        finally:
            home.stop()


class Save(NamedTuple):
    """A command, or an `act` after which the pet saves by itself."""
    program: str
    command: tuple = ()
    act: Callable = None


def by(program, *command):
    return Save(program, command)


def by_itself(act):
    return Save("pet", act=act)


def put_down(home):
    home.ask("place", x=300, y=1080)
    home.advance(2)


def finish_turn(home):
    for kind in "working", "finished":
        home.ask("event", kind=kind, agent="script", session="new", turn="new")


def after(days):
    def act(home):
        home.ask("set_clock", unix=MADE_AT + days * DAY)
        for _ in range(4):
            home.ask("type")
            home.advance(5)
    return act


def fetch_forecast(home, hours=3):
    home.ask("set_clock", unix=MADE_AT + hours * 60 * 60)
    home.advance(0.1)
    until(lambda: not home.status()["weather"]["fetching"], "the forecast")


class Stored(NamedTuple):
    kind: str  # In src/store/file_table.c, or None for another program's file.
    path: str
    saves: list
    has_version: bool = True


# Those with no saves here are saved by a window alone, or by a player's track.
STORED = [
    Stored("SETTINGS", "config/perch/config.json", [by("perch", "config", "set", "scale", "2")]),
    Stored("PROFILE", "config/perch/config-slot-0.json",
           [by("perch", "config", "set", "pet.name", "Moa"), by_itself(put_down)]),
    Stored("FLOCK", "config/perch/overlay-active-pets.json", [by("pet", "spawn")]),
    Stored("MENU", "config/perch/menu.json", []),
    Stored("PHRASES", "config/perch/phrases.json", []),
    Stored("AUTOSTART_MARK", "config/perch/autostart-made", [], False),
    Stored("LAUNCH_LIST", "config/perch/quick_launch.json",
           [by("perch", "quick_launch", "move", "1", "2")]),
    Stored("FORECASTS", "cache/perch/weather.json", [by_itself(fetch_forecast)]),
    Stored("CITIES", "config/perch/weather.json", [by("pet", "weather", "main", "Paris")]),
    Stored("DATES", "config/perch/festivals.json", [by("pet", "festival", "add", "01-09", "Ada")]),
    Stored("ALLOW_LIST", "config/perch/proactive.json", [by("perch", "proactive", "allow", "ink")]),
    Stored("GROWTH", "data/perch/pet.json", [by_itself(finish_turn)]),
    Stored("CONNECTIONS", "data/perch/connections.json", [by("perch", "disconnect", "claude")]),
    Stored("LEDGER", "data/perch/proactive.json", [by_itself(after(days=0.6))]),
    Stored("TODOS", "data/perch/todos.json",
           [by("perch", "todo", "add", "Sweep"), by_itself(after(days=1))]),
    Stored("GREETING", "data/perch/festival.json", [by_itself(after(days=365))]),
    Stored("FORTUNES", "data/perch/divination.json", [by("pet", "divination")]),
    Stored("NOTES", "data/perch/chat-notes.json",
           [by("perch-talk", "ask", "--conversation", "notes", "Remember: oats"),
            by("perch", "chat", "forget", "1")]),
    Stored("PERSONAS", "data/perch/chat-personas.json", []),
    Stored("CHATS", "data/perch/chat/bird/sockets.json",
           [by("perch-talk", "ask", "--conversation", "sockets", "And then?"),
            by("perch", "chat", "rename", "sockets", "Pipes")]),
    Stored("PACKS", "data/perch/characters/moth/perch.json",
           [by("perch-import", "pack", "unblend", "moth", "off"),
            by("perch-import", "pack", "import", "moth")]),
    Stored("LYRICS", "cache/perch/lyrics", [], False),
    Stored(None, "agent/settings.json", [by("perch", "connect", "claude", "--yes")], False),
    Stored(None, AUTOSTART_ENTRY,
           [by("perch", "config", "set", "autostart_wanted", "true")], False),
]
SAVES = [(stored, save) for stored in STORED for save in stored.saves]
# These hold nothing of the user's, and mean nothing to a later run of the machine.
WITHOUT_SAMPLES = {"WINDOW_FAULT", "SERVICE_RECORD", "SERVICE_LOG"}


def name_of(stored, save):
    return f"{stored.kind or stored.path.split('/')[-2]}-{save.program}-{stored.saves.index(save)}"


def ring(home):
    """The ids in the first ring of the menu."""
    left, top, right, bottom = home.pet()["box"]
    home.ask("pointer", x=(left + right) / 2, y=(top + bottom) / 2, right_click=True)
    home.advance(1)
    ids = [item["id"] for item in home.status()["menu"]["items"]]
    home.ask("type", key="escape")
    return ids


def read_everything(home):
    """What the programs make of a home that has just been unpacked."""
    def settings(slot):
        lines = home.run("config", "list", "--slot", slot).stdout.splitlines()
        return dict(line.split(" = ", 1) for line in lines)

    found = {"settings": settings(1), "first profile": settings(0)["pet.name"]}
    home.use_mocks()
    status = home.start_pet().status()
    found["problems"] = status["problems"]
    found["pets"] = [{key: pet[key] for key in ("slot", "name", "character", "screen", "peeking")}
                     for pet in status["pets"]]
    found["place"] = [status["pets"][0][key] for key in ("x", "y")]
    found["growth"] = status["growth"]
    found["fortune"] = [status["divination"]["today"][key] for key in ("day", "number")]
    found["own dates"] = status["festival"]["own"]
    remarks = home.printed("proactive", "status")
    found["remarks"] = {key: remarks[key] for key in ("applications", "count", "failures", "cause")}
    for command in ("todo list", "quick_launch list", "weather list", "weather show", "chat list",
                    "chat notes", "chat export sockets", "pack list"):
        found[command] = home.printed(*command.split())
    found["forecasts fetched"] = len(home.weather.forecasts())
    home.ask("card")
    home.advance(1)
    found["counts"] = {key: home.status()["card"][key] for key in ("turns", "verified", "applied")}
    home.ask("type", key="escape")
    # A later release may put these in other words.
    forecast = found["weather show"]
    found["weather show"] = [forecast["fetched_at"], forecast["now"]["temperature"],
                             *(day["high"] for day in forecast["days"])]
    for todo in *found["todo list"]["todos"], found["todo list"]["focus"]:
        del todo["when"]
    return found
