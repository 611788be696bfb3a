"""The music module with real mpv and mpv-mpris, on a private bus and in real time."""
import tempfile
import wave
from pathlib import Path

import pytest

from bus import Bus
from display import Desktop
from harness import Perch, end
from mock_player import PATH, PLAYER, music

PLUGINS = ["/etc/mpv/scripts/mpris.so", "/usr/lib64/mpv/mpris.so", "/usr/lib/mpv-mpris/mpris.so"]
LYRICS = {"first": "[00:00]Opening\n[00:01.5]Second line\n[02:00]Bridge\n[02:08]Chorus\n",
          "second": "[00:00]第二首\n[00:10]第二首\n"}


@pytest.fixture
def stage():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        perch, desktop = Perch(home), Desktop(home, 0, 0)
        try:
            desktop.start_bus(perch)
            perch.run("module", "enable", "music")
            yield perch.start("--backend", "headless"), desktop
            perch.stop()
        finally:
            desktop.close()


def make_song(folder, name):
    (folder / f"{name} song.lrc").write_bytes(LYRICS[name].encode("gbk"))
    path = folder / f"{name} song.wav"
    with wave.open(str(path), "wb") as song:
        song.setparams((1, 1, 8000, 0, "NONE", ""))
        song.writeframes(b"\x80" * 8000 * 180)
    return path


def test_it_keeps_time_with_mpv_and_steers_it(stage):
    perch, desktop = stage
    music(perch, player=None)
    mpv = desktop.spawn("mpv", "--no-config", "--ao=null", "--vo=null", "--pause",
                        f"--script={next(filter(lambda path: Path(path).exists(), PLUGINS))}",
                        *(make_song(perch.home, name) for name in LYRICS))
    music(perch, player="mpv", playback="paused", title="first song.wav", lyrics="file")
    bus, name = Bus(perch), "org.mpris.MediaPlayer2.mpv"
    perch.run("music", "play")
    music(perch, line="Second line")
    perch.until(mood="singing")

    bus.call(name, PATH, f"{PLAYER}.Seek", "x", 120_000_000)
    assert music(perch, line="Bridge")
    perch.run("music", "toggle")
    music(perch, playback="paused", line=None)
    told = bus.properties(name, PATH, PLAYER)
    assert told["PlaybackStatus"] == "Paused"
    assert abs(perch.ask("music")["position_ms"] - told["Position"] / 1000) < 500

    perch.run("music", "next")
    perch.run("music", "play")
    music(perch, title="second song.wav", line="第二首")
    perch.run("music", "previous")
    music(perch, title="first song.wav")
    end(mpv)
    music(perch, player=None)
