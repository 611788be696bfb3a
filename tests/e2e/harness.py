"""The real programs, run in a scratch home and driven as a user or a script would."""
import contextlib
import json
import os
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PERCH_BUILD", ROOT / "build/release"))
PERCH = str(BUILD / "src/cli/perch")
DEADLINE = int(os.environ.get("PERCH_DEADLINE", 30))
# Every pet is recorded, and must replay exactly.
REPLAYS_ALL = "PERCH_REPLAY_ALL" in os.environ


def until(condition, what, deadline=DEADLINE):
    """Returns the condition's first true value."""
    end = time.monotonic() + deadline
    while not (value := condition()):
        assert time.monotonic() < end, f"timed out waiting for {what}"
        time.sleep(0.01)
    return value


def end(process):
    if process.poll() is None:
        process.terminate()
        try:
            process.wait(DEADLINE)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def make_chinese_locale(folder):
    """Returns the variables that choose it, so that no locale need be installed."""
    subprocess.run(["localedef", "-i", "zh_CN", "-f", "UTF-8", f"{folder}/zh_CN.UTF-8"], check=True)
    return {"LOCPATH": str(folder), "LANG": "zh_CN.UTF-8"}


def payloads(capture):
    return (ROOT / "tests/fixtures" / f"{capture}.jsonl").read_text().splitlines()


def claude_payloads(name):
    return payloads(f"claude/{name}")


class Connection:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(4 * DEADLINE)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.lines = self.socket.makefile("rb")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.lines.close()
        self.socket.close()

    def read(self):
        line = self.lines.readline()
        return json.loads(line) if line else None

    def ask(self, command, **fields):
        self.socket.sendall(json.dumps({"id": 1, "command": command, **fields}).encode() + b"\n")
        return self.read()


class Track:
    """Every state of the pet from now on, as `perch watch` gives them."""

    def __init__(self, path):
        self.connection = Connection(path)
        self.pets = [self.connection.ask("watch")["data"]["pets"][0]]
        self.thread = threading.Thread(target=self._follow)
        self.thread.start()

    def _follow(self):
        while (line := self.connection.read()) and line["event"] == "status":
            self.pets.append(line["data"]["pets"][0])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.socket.shutdown(socket.SHUT_RDWR)
        self.thread.join()
        self.connection.__exit__()

    def moving(self, motion):
        return [pet for pet in self.pets if pet["motion"] == motion]


class Perch:
    def __init__(self, home):
        self.home = Path(home)
        self.config = self.home / "config/perch"
        self.socket = self.home / "run/perch/socket"
        self.log = self.home / "stderr"
        (self.home / "run").mkdir(mode=0o700, exist_ok=True)
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / "config"),
            "XDG_DATA_HOME": str(self.home / "data"),
            "XDG_RUNTIME_DIR": str(self.home / "run"),
            "G_DEBUG": "fatal-warnings",
            # libproxy may find this machine's proxy, and its exceptions stop AddressSanitizer.
            "GIO_USE_PROXY_RESOLVER": "dummy",
            **{key: value for key, value in os.environ.items() if key.endswith("SAN_OPTIONS")},
        }
        self.process = None
        self.recordings = []
        self.growth = self.home / "data/perch/pet.json"
        self.growth.parent.mkdir(parents=True, exist_ok=True)
        # Tests of the egg remove this.
        self.growth.write_text('{"version": 1, "hatched": true}')

    def run(self, *arguments, status=0, **options):
        options.setdefault("input", "")
        result = subprocess.run([PERCH, *map(str, arguments)], env=self.env, capture_output=True,
                                text=isinstance(options["input"], str), timeout=4 * DEADLINE,
                                **options)
        assert status in (None, result.returncode), result.stderr
        return result

    def start(self, *arguments):
        env = self.env
        if REPLAYS_ALL:
            self.recordings.append(self.home / f"run/{len(self.recordings)}.jsonl")
            env = {"PERCH_RECORD": str(self.recordings[-1]), **env}
        with self.log.open("a") as log:
            self.process = subprocess.Popen([PERCH, *arguments], env=env, stderr=log)
        until(self.answers, "the pet to start")
        return self

    def answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.status()
        except (FileNotFoundError, ConnectionError):
            return None

    def stop(self):
        if self.process:
            process, self.process = self.process, None
            end(process)
            assert process.returncode == 0, self.log.read_text()

    def connect(self):
        return Connection(self.socket)

    def track(self):
        return Track(self.socket)

    def ask(self, command, **fields):
        with self.connect() as connection:
            reply = connection.ask(command, **fields)
        if not reply:
            raise ConnectionResetError("the pet hung up")
        assert reply["ok"], reply
        return reply["data"]

    def status(self):
        return self.ask("status")

    def pets(self):
        """By slot."""
        return {pet["slot"]: pet for pet in self.status()["pets"]}

    def pet(self, slot=0):
        return self.pets()[slot]

    def profile(self, slot=0):
        return self.config / f"config-slot-{slot}.json"

    def until(self, slot=0, **wanted):
        """Waits until the pet has these fields, and returns it."""
        seen = {}

        def matches():
            seen.update(self.pets().get(slot, {}))
            return wanted.items() <= seen.items()

        try:
            until(matches, wanted)
        except AssertionError as error:
            raise AssertionError(f"{error}; the pet is {seen}") from None
        return seen

    def hook(self, payload, *agent):
        result = self.run("hook", *(agent or ["claude"]), input=payload)
        assert not result.stdout and not result.stderr

    def advance(self, seconds):
        """Runs the fake clock, and returns the pet."""
        return self.ask("advance", ms=seconds * 1000)["pets"][0]
