"""Real Speech Dispatcher and eSpeak NG. A sound server with no device plays them in real time."""
import array
import json
import os
import signal
import statistics
import subprocess
import tempfile
from pathlib import Path

import pytest

from harness import Perch, end, frozen, until

RATE = 22050
LONG = "This goes on for quite a while. " * 12
NOON = 1772366400


class Server:
    def __init__(self, perch):
        home, self.env = perch.home, perch.env
        self.socket, self.recording, self.folder = home / "speechd", home / "heard", home / "conf"
        self.env["SPEECHD_ADDRESS"] = f"unix_socket:{self.socket}"
        # So that nothing but start() brings one up.
        self.env["SPEECHD_CMD"] = "/bin/false"
        self.env["PULSE_SERVER"] = f"unix:{home}/pulse"
        (self.folder / "modules").mkdir(parents=True)
        # As it is shipped. Otherwise a capital letter is said at the highest pitch.
        (self.folder / "modules/espeak-ng.conf").write_text("EspeakCapitalPitchRise 0\n")
        (self.folder / "speechd.conf").write_text(
            'AudioOutputMethod "pulse"\nAddModule "espeak-ng" "sd_espeak-ng" "espeak-ng.conf"\n')
        self.processes = []
        self.spawn("pulseaudio", "-n", "--exit-idle-time=-1", "--log-level=0",
                   "-L", f"module-native-protocol-unix auth-anonymous=1 socket={home}/pulse",
                   "-L", f"module-null-sink rate={RATE} channels=1 norewinds=1")
        until((home / "pulse").exists, "the sound server")
        with self.recording.open("wb") as out:
            self.spawn("parec", "-d", "null.monitor", f"--rate={RATE}", "--channels=1",
                       "--latency-msec=20", stdout=out)
        until(lambda: self.recording.stat().st_size, "the recording")

    def spawn(self, *command, stdout=subprocess.DEVNULL):
        self.processes.append(subprocess.Popen(command, env=self.env, stdout=stdout))
        return self.processes[-1]

    def start(self):
        self.socket.unlink(missing_ok=True)
        self.process = self.spawn("speech-dispatcher", "-s", "-t", "0", "-c", "unix_socket", "-S",
                                  self.socket, "-C", self.folder, "-l", "0")
        until(self.socket.exists, "Speech Dispatcher")

    def position(self):
        return self.recording.stat().st_size // 2

    def sound_since(self, position):
        """Without the silence around it, once that has come."""
        def samples():
            data = self.recording.read_bytes()[2 * position:]
            return array.array("h", data[:len(data) // 2 * 2])

        ended = self.position()
        until(lambda: self.position() > ended + RATE // 2, "the rest of the sound")
        heard = samples()
        loud = [index for index, sample in enumerate(heard) if abs(sample) > 100]
        return heard[loud[0]:loud[-1]] if loud else []


@pytest.fixture
def perch():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        it = Perch(home)
        it.env.update(TZ="UTC", PERCH_FAKE_TIME=str(NOON - 30))
        it.run("module", "enable", "voice")
        yield it
        it.stop()


@pytest.fixture
def server(perch):
    it = Server(perch)
    it.start()
    perch.start("--backend", "headless", "--fake-clock").ask("place", x=960, y=1080)
    perch.advance(5)
    yield it
    for process in reversed(it.processes):
        end(process)


def voice(perch):
    return perch.status()["voice"]


def falls_silent(perch):
    until(lambda: not voice(perch)["text"], "the speech to end")
    return voice(perch)["spoken"]


def hear(perch, server, *texts, **settings):
    for key, value in settings.items():
        perch.run("config", "set", f"voice.{key}", value)
    position = server.position()
    for text in texts:
        perch.run("voice", "say", text)
    falls_silent(perch)
    return server.sound_since(position)


def pitch_of(sound):
    """In hertz: the median over its stretches, each by the shift at which it best fits itself."""
    def period(at):
        part = sound[at:at + 400]
        return min(range(RATE // 300, RATE // 70), key=lambda lag: sum(
            abs(a - b) for a, b in zip(part, sound[at + lag:at + lag + 400])))

    return RATE / statistics.median(map(period, range(0, len(sound) - 800, 500)))


def test_the_settings_change_the_sound(perch, server):
    plain = hear(perch, server, "Hello there", pitch=-30)
    assert len(plain) > RATE / 3
    assert pitch_of(hear(perch, server, "Hello there", pitch=100)) > 1.3 * pitch_of(plain)
    assert max(hear(perch, server, "Hello there", pitch=-30, volume=15)) < max(plain) / 2
    assert len(hear(perch, server, "Hello there", volume=60, rate=-80)) > 1.3 * len(plain)
    assert "German" in perch.run("voice", "voices").stdout
    # The letter has three syllables in English, and one in German.
    english = hear(perch, server, "W W W", rate=0)
    assert len(hear(perch, server, "W W W", name="German")) < 0.85 * len(english)


def test_speech_takes_turns_and_text_is_no_command(perch, server):
    one = hear(perch, server, "One after another")
    assert len(hear(perch, server, *["One after another"] * 3)) > 2.9 * len(one)
    assert len(hear(perch, server, ".\r\n.\r\nQUIT\r\n<speak> one after another")) > len(one)


def test_the_beak_moves_until_a_full_queue_is_stopped(perch, server):
    for _ in range(9):
        perch.run("voice", "say", LONG)
    assert "too much is waiting" in perch.run("voice", "say", "More", status=1).stderr
    until(lambda: voice(perch)["sounding"], "the sound")
    assert perch.advance(1)["mood"] == "speaking"
    perch.run("voice", "stop")
    assert falls_silent(perch) == 1 and perch.advance(1)["mood"] != "speaking"
    server.sound_since(server.position())
    assert not server.sound_since(server.position())


def test_the_chime_keeps_its_times_but_not_when_quiet_or_late(perch, server):
    def pass_through(moment):
        perch.ask("set_clock", unix=moment - 1)
        perch.advance(2)
        return falls_silent(perch)

    perch.run("config", "set", "voice.chime", "hourly")
    assert perch.ask("advance", ms=26000)["bubble"] == "It’s 12 o’clock."
    assert falls_silent(perch) == 1
    assert pass_through(NOON + 3600 + 30) == 1
    perch.ask("quiet", minutes=15)
    assert pass_through(NOON + 2 * 3600) == 1
    perch.ask("quiet", minutes=0)
    perch.run("config", "set", "voice.chime_times", "15:20, 25:00")
    perch.run("config", "set", "voice.chime", "times")
    assert pass_through(NOON + 3 * 3600) == 1
    assert pass_through(NOON + 3 * 3600 + 1200) == 2
    assert '"25:00" is not a time' in " ".join(perch.status()["problems"])


def test_a_request_is_spoken_once_and_other_modules_speak(perch, server):
    for kind in "needs-you", "needs-you":
        perch.run("event", kind, "--session", "a")
    perch.run("event", "working", "--session", "b")
    assert "needs you" in voice(perch)["text"] and falls_silent(perch) == 1
    perch.run("module", "enable", "divination")
    perch.run("config", "set", "divination.aloud", "true")
    perch.run("event", "idle", "--session", "b")
    assert falls_silent(perch) == 0
    perch.run("config", "set", "voice.needs_you", "false")
    perch.run("event", "needs-you", "--session", "c")
    verse = json.loads(perch.run("divination", "--json").stdout)["verse"]
    perch.advance(3)
    assert voice(perch)["text"] == verse.replace("\n", " ")


def test_a_server_that_dies_is_told_of_and_one_that_returns_is_used(perch, server):
    perch.run("voice", "say", LONG)
    until(lambda: voice(perch)["sounding"], "the sound")
    pid = server.process.pid
    synthesizers = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    for each in pid, *map(int, synthesizers):
        os.kill(each, signal.SIGKILL)
    server.process.wait()
    falls_silent(perch)
    assert perch.status()["bubble"] == "Speech Dispatcher has stopped answering"
    assert perch.run("voice", "say", "Hello", status=1).stderr == (
        "perch: Speech Dispatcher could not be started; check that it is installed\n")
    server.start()
    assert hear(perch, server, "Hello") and not perch.status()["problems"]


def test_a_frozen_server_holds_up_neither_the_pet_nor_its_end(perch, server):
    with frozen(server.process):
        assert "stopped answering" in perch.run("voice", "say", "Hello", status=1).stderr
        perch.advance(1)
        perch.stop()


def test_the_beak_stops_when_the_sound_device_is_stuck(perch, server):
    hear(perch, server, "Hello")
    with frozen(server.processes[0]):
        perch.run("voice", "say", "Hello there, you")
        until(lambda: perch.status()["problems"], "the complaint")
        assert perch.advance(8)["mood"] != "speaking"


def test_an_unknown_voice_is_refused_and_a_variant_is_not(perch, server):
    perch.run("config", "set", "voice.name", "Nobody")
    assert "names no voice" in perch.run("voice", "say", "Hello", status=1).stderr
    assert hear(perch, server, "Hello", name="german+Annie") and not perch.status()["problems"]


def test_speech_ends_with_the_pet(perch, server):
    perch.run("voice", "say", LONG)
    until(lambda: voice(perch)["sounding"], "the sound")
    perch.stop()
    server.sound_since(server.position())
    assert not server.sound_since(server.position())
