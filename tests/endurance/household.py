"""One who uses all of Perch: every module, agents, packs and a music player, against mocks."""
import contextlib
import hashlib
import json
import os
import random
import re
import subprocess

from harness import DEADLINE, PERCH, end, payloads, until
from mock_llm import CUT, GREETING, Error, MockLlm, refusal
from mock_player import MockPlayer, track
from mock_web import MockWeb
from pack_making import BLUE, GREEN, RED, import_packs, picture, write_folder
from test_captures import EXPECTED, FIXTURES
from test_weather import OpenMeteo
from webm_making import webm

SEED = int(os.environ.get("PERCH_SEED", 1))
FIRST_OF_DAY_XP = 5
AN_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|(?<=ses_)\w+")
TEXTS = ["Hello", "你好，世界", "naïve 🐦 <b>%s</b>", "مرحبا بالعالم", "many words " * 60, "x" * 300]
LYRICS = "[00:00]Opening\n[00:01.5]Second line\n[00:20]第三行\n"
USUAL = {
    "pet.character": "bird", "pet.size": 96, "pet.look": "sunny", "pet.liveliness": "lively",
    "pet.physics": "flutter", "pet.opacity": 1, "pet.speed": 1, "pet.locked": "false",
    "pet.click_through": "false", "pet.self_talk": "true", "renderer": "cpu", "scale": 0,
    "reduce_motion": "false", "pet_per_session": "false", "collisions": "true",
    "island.theme": "dark", "island.dock": "none", "island.work_place": "island",
    "island.metrics": "clock", "tray": "true",
}
UNUSUAL = {
    "pet.size": [32, 64, 150, 320], "pet.look": ["mint", "rose", "snow"],
    "pet.liveliness": ["calm", "off"], "pet.physics": ["bouncy", "float"], "pet.opacity": [0.5],
    "pet.speed": [0.25, 3], "pet.locked": ["true"], "pet.click_through": ["true"],
    "renderer": ["flat"], "scale": [0.5, 1.5], "reduce_motion": ["true"],
    "pet_per_session": ["true"], "collisions": ["false"], "island.theme": ["light", "system"],
    "island.dock": ["top", "left", "bottom"], "island.work_place": ["here", "terminal"],
    "island.metrics": ["cpu, memory, network", "clock, gpu, fps"], "tray": ["false"],
}


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


class Household(contextlib.ExitStack):
    def __init__(self, perch, desktop):
        super().__init__()
        assert os.environ.get("PERCH_ISOLATED"), "run this as ./test endurance"
        self.perch, self.random, self.serial = perch, random.Random(SEED), 0
        self.waiting_hooks, self.changed, self.player = [], set(), None
        desktop.start_bus(perch)
        perch.env.update(DBUS_SYSTEM_BUS_ADDRESS=perch.env["DBUS_SESSION_BUS_ADDRESS"],
                         SPEECHD_CMD="/bin/false", GTK_A11Y="none", GSK_RENDERER="cairo")
        self.modules = [line.split()[0] for line in perch.run("module", "list").stdout.splitlines()]
        perch.run("module", "enable", *self.modules)
        self._mock_the_services()
        self.packs = self._make_packs()
        self.set({**USUAL, "allow_cross_screen": "true", "voice.chime": "hourly",
                  "system_tools.keep_awake": "true", "proactive.preset": "active"})
        perch.run("proactive", "allow", "paint")
        (perch.config / "menu.json").write_text('{"hidden": ["pets.quit"]}')
        (perch.home / "notes.txt").write_text("A file to summarise.\n")
        self.callback(self.release_hooks)

    def _mock_the_services(self):
        self.llm = self.enter_context(MockLlm())
        self.weather = self.enter_context(OpenMeteo())
        self.lyrics = self.enter_context(MockWeb(lambda it: it.send({"syncedLyrics": LYRICS})))
        self.llm.serve(self.perch)
        self.set({"weather.forecast_address": self.weather.url, "music.fetch_lyrics": "true",
                  "weather.search_address": self.weather.url,
                  "music.lyrics_address": self.lyrics.url})

    def _make_packs(self):
        clips = "idle", "walk", "drag", "sleep"
        sources = {
            "gifs": {f"{clip}.gif": picture("GIF", (RED, GREEN, BLUE)) for clip in clips},
            "film": {f"videos/{clip}/{clip}.webm": webm(range(8, 32, 2))
                     for clip in ("idle", "move", "click", "drag")},
        }
        return [import_packs(self.perch, write_folder(self.perch.home / name, files))[0]["imported"]
                for name, files in sources.items()]

    def fresh(self):
        self.serial += 1
        return self.serial

    def attempt(self, command, **fields):
        """A request that the pet may well refuse just now."""
        with self.perch.connect() as connection:
            reply = connection.ask(command, **fields)
        assert reply, self.perch.log.read_text()
        return reply.get("data")

    def try_command(self, *words):
        result = subprocess.run([PERCH, *map(str, words)], env=self.perch.env, text=True, input="",
                                capture_output=True, timeout=4 * DEADLINE)
        assert result.returncode in (0, 1) and "Sanitizer" not in result.stderr, result.stderr
        assert "runtime error" not in result.stderr, result.stderr

    def set(self, settings):
        for key, value in settings.items():
            self.perch.run("config", "set", key, value)

    def change_a_setting(self):
        key = self.random.choice(list(UNUSUAL))
        self.set({key: USUAL[key] if key in self.changed else self.random.choice(UNUSUAL[key])})
        self.changed ^= {key}

    def switch_pack(self):
        self.perch.run("config", "set", "pet.character", self.random.choice([*self.packs, "bird"]),
                       "--slot", self.random.choice([0, 0, 1, 2]))

    def session(self):
        """A captured session with new ids: its agent, its payloads and the XP that it earns."""
        capture, salt = self.random.choice(list(EXPECTED)), self.fresh()
        agent, name = capture.split("/")
        rollout = FIXTURES / "codex-rollout" / f"{name}.jsonl"
        transcript = self.perch.home / f"transcript-{salt}.jsonl"

        def renew(match):
            return hashlib.sha256(f"{salt} {match[0]}".encode()).hexdigest()[:len(match[0])]

        if agent == "codex" and rollout.exists():
            transcript.write_text(AN_ID.sub(renew, rollout.read_text()))
        moved = {"transcript_path": str(transcript)}
        lines = [json.dumps(json.loads(AN_ID.sub(renew, line)) | moved)
                 for line in payloads(capture)]
        return agent, lines, max(EXPECTED[capture][0] - FIRST_OF_DAY_XP, 0)

    def requests(self):
        return self.perch.status().get("island", {}).get("requests", [])

    def hook(self, agent, payload):
        """Returns once the hook has ended, or has put a request on the island's card."""
        before = len(self.requests())
        hook = subprocess.Popen([PERCH, "hook", agent], env=self.perch.env, text=True,
                                stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
        with hook.stdin:
            hook.stdin.write(payload)
        self.waiting_hooks.append(hook)

        def is_heard():
            with contextlib.suppress(subprocess.TimeoutExpired):
                hook.wait(0.02)
            return hook.poll() is not None or len(self.requests()) != before or before

        until(is_heard, "the hook")

    def release_hooks(self):
        while self.waiting_hooks:
            end(hook := self.waiting_hooks.pop())
            assert hook.returncode == 0

    def say(self):
        self.attempt("say", text=f"{self.random.choice(TEXTS)} {self.fresh()}")

    def play(self):
        self.attempt(self.random.choice(["feed", "trick", "recall", "card"]))

    def spawn(self):
        for _ in range(self.random.randint(1, 4)):
            self.attempt("spawn")

    def close_pet(self):
        if others := [slot for slot in self.perch.pets() if slot]:
            self.attempt("close", slot=self.random.choice(others))

    def add_todo(self):
        self.perch.ask("todo", action="add", text=f"errand {self.fresh()}",
                       at=f"in {self.random.randint(1, 90)}m")

    def chat(self):
        self.llm.scripts[:] = [self.random.choice([
            GREETING, GREETING, TEXTS, ["Half", CUT], [Error("Busy")], refusal(400, "No")])]
        self.try_command("ask", "--conversation", "daily", self.random.choice(TEXTS))

    def play_music(self):
        """A few songs come round again, since each one's lyrics are kept."""
        song = track(f"Song {self.random.randrange(3)}", artist=["Someone"])
        if not self.player:
            self.player = MockPlayer(self.perch, "mock", song)
        else:
            self.player.change(Metadata=song,
                               PlaybackStatus=self.random.choice(["Playing", "Paused"]))

    def stop_music(self):
        if self.player:
            self.player.quit()
            self.player = None

    def use_a_module(self):
        self.try_command(*self.random.choice([
            ["weather"], ["divination"], ["voice", "say", "Hello"], ["music", "toggle"],
            ["festival", "list"], ["quick_launch", "list"], ["todo", "focus", 5], ["quiet", 15],
            ["file_interpret", self.perch.home / "notes.txt"], ["proactive"]]))

    def tidy_up(self):
        """Leaves the same pet and the same things stored each time, so that readings compare."""
        perch = self.perch
        self.release_hooks()
        self.stop_music()
        self.set({key: USUAL[key] for key in self.changed | {"pet.character"}})
        self.changed.clear()
        for todo in perch.ask("todo", action="list")["todos"]:
            perch.ask("todo", action="remove", todo=todo["id"])
        perch.ask("todo", action="focus", minutes=0)
        self.try_command("chat", "delete", "daily")
        self.try_command("file_interpret", "--stop")
        perch.ask("quiet", minutes=0)
        perch.ask("show")
        if 0 not in perch.pets():
            perch.ask("spawn")
        for slot in perch.pets().keys() - {0}:
            self.attempt("close", slot=slot)
