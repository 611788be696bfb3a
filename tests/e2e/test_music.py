"""The music module, with a mock player and a mock of LRCLIB."""
import json
import os

import pytest
from gi.repository import GLib
from PIL import Image

from display import Desktop
from harness import until
from mock_player import MockPlayer, music, track
from mock_web import MockWeb
from test_menu import click, items, open_menu
from test_panel import Panel

LRC = "[00:02.00]Morning on the wire\n[00:04.00]\n[00:06.00]Sing it higher\n[00:09.00]Home\n"
RECORD = {"id": 1, "instrumental": False, "plainLyrics": "", "syncedLyrics": LRC}
MISS = {"message": "Failed to find specified track", "name": "TrackNotFound", "statusCode": 404}


@pytest.fixture
def bus(perch):
    desktop = Desktop(perch.home, 0, 0)
    desktop.start_bus(perch)
    perch.run("module", "enable", "music")
    yield
    perch.stop()
    desktop.close()


@pytest.fixture
def pet(bus, staged):
    staged.advance(5)
    return staged


@pytest.fixture
def lrclib(perch):
    with MockWeb(lambda request: request.send(RECORD)) as server:
        perch.run("config", "set", "music.lyrics_address", server.url)
        yield server


def line_after(perch, seconds):
    perch.advance(seconds)
    return perch.status()["music"]["line"]


def play(perch, player, title, wait=1, **details):
    player.change(Metadata=track(title, **{"artist": ["Wren"], **details}))
    music(perch, title=title)
    perch.advance(wait)


def test_it_follows_the_player_that_last_began_to_play(bus, perch):
    first = MockPlayer(perch, "first.instance42", track("One", artist=["Wren", "Finch"]))
    perch.start("--backend", "headless", "--fake-clock")
    music(perch, player="first", title="One", artist="Wren, Finch", playback="playing")
    assert perch.advance(10)["mood"] == "dancing"
    odd = MockPlayer(perch, "odd", track("Two", "9000000", artist="Lark", album=7),
                     PlaybackStatus="playing", Position=GLib.Variant("u", 3_000_000), Rate="1")
    music(perch, player="odd", artist="Lark", album="")
    told = json.loads(perch.run("music", "--json").stdout)
    assert (told["position_ms"], told["length_ms"]) == (3000, 9000)
    assert perch.run("music").stdout.startswith("Two · Lark\nPlaying in odd, at 0:03.\n")
    odd.change(PlaybackStatus="Paused")
    music(perch, player="first")
    first.quit()
    music(perch, player="odd", playback="paused")
    assert perch.advance(1)["mood"] != "dancing"
    odd.quit()
    music(perch, player=None)
    assert "No music player" in perch.run("music", "next", status=1).stderr


def test_lines_keep_time_through_seeks_pauses_rates_and_offsets(pet):
    (pet.home / "a song.lrc").write_bytes(LRC.replace("\n", "\r\n").encode("utf-16"))
    player = MockPlayer(pet, "mock", track("Song", url=(pet.home / "a song.ogg").as_uri()))
    music(pet, lyrics="file")
    assert [line_after(pet, span) for span in (1.9, 0.2)] == [None, "Morning on the wire"]
    assert pet.pet()["mood"] == "singing"
    assert line_after(pet, 2) is None and pet.pet()["mood"] == "dancing"
    assert line_after(pet, 2) == "Sing it higher"
    player.seek(2.5)
    music(pet, line="Morning on the wire")
    player.change(PlaybackStatus="Paused")
    music(pet, playback="paused", line=None)
    pet.advance(30)
    player.change(PlaybackStatus="Playing", Rate=2.0, Position=7_000_000)
    music(pet, line="Sing it higher")
    assert [line_after(pet, span) for span in (0.9, 0.2)] == ["Sing it higher", "Home"]
    pet.run("music", "offset", "-1000")
    music(pet, line="Sing it higher")
    assert "-30000 to 30000" in pet.run("music", "offset", "soon", status=1).stderr
    pet.run("config", "set", "music.dance", "false")
    assert pet.advance(0.1)["mood"] not in ("singing", "dancing")


def test_the_caption_gives_way(pet):
    player = MockPlayer(pet, "mock", track("Song", asText=LRC), Position=9_000_000, Rate=0.01)
    box = until(lambda: pet.status()["music"]["caption"], "the caption")["box"]
    assert box[3] <= pet.pet()["box"][1]
    pet.ask("snapshot", path=str(pet.home / "shot.png"))
    shades = Image.open(pet.home / "shot.png").convert("L").crop(
        (box[0] + 12, box[1] + 4, box[2] - 12, box[3] - 4)).getextrema()
    assert shades[1] - shades[0] > 150
    pet.run("say", "Hello")
    music(pet, line="Home", caption=None)
    pet.advance(10)
    assert music(pet)["caption"]
    pet.run("event", "needs-you")
    assert pet.advance(30)["mood"] != "singing"
    music(pet, line="Home", caption=None)
    player.quit()


def test_controls_are_only_those_that_the_player_has(pet):
    player = MockPlayer(pet, "mock", track("Song"), CanGoPrevious=False)
    music(pet, player="mock")
    open_menu(pet, "everyday", "music")
    pet.advance(0.5)
    assert {"music-pause", "music-next"} <= items(pet).keys()
    assert not {"music-play", "music-previous"} & items(pet).keys()
    click(pet, items(pet)["music-next"]["box"])
    until(lambda: player.calls, "the call")
    for action in "toggle", "play":
        pet.run("music", action)
    assert "mock has no previous track" in pet.run("music", "previous", status=1).stderr
    player.refuses = True
    assert "mock refused" in pet.run("music", "pause", status=1).stderr
    assert player.calls == ["Next", "Pause", "Play"]


def test_an_unusable_file_is_named(pet):
    (pet.home / "plain.lrc").write_text("No times here")
    (pet.home / "huge.lrc").write_text(LRC * 4000)
    player = MockPlayer(pet, "mock", track("Plain", url=str(pet.home / "plain.mp3")))
    music(pet, problem="plain.lrc has no lines with a time, such as [01:23.45].")
    play(pet, player, "Huge", url=str(pet.home / "huge.mp3"), asText=LRC)
    music(pet, lyrics="player", problem="huge.lrc is larger than 256 KiB.")


def test_lyrics_are_fetched_only_once_allowed_and_then_kept(lrclib, pet):
    cache = pet.home / ".cache/perch/lyrics"
    cache.mkdir(parents=True)
    for age in range(500):
        (cache / str(age)).touch()
        os.utime(cache / str(age), (1000 - age, 1000 - age))
    lrclib.answer = lambda request: (
        request.send(RECORD) if request.query["track_name"] == "Hit & Run"
        and "album_name" not in request.query else request.send(MISS, 404))
    player = MockPlayer(pet, "mock", {})
    play(pet, player, "Hit & Run", album="Best Of")
    assert music(pet, lyrics="none") and not lrclib.requests
    pet.run("config", "set", "music.fetch_lyrics", "true")
    pet.advance(1.5)
    music(pet, lyrics="lrclib", line="Morning on the wire")
    asked = {"track_name": "Hit & Run", "artist_name": "Wren", "duration": "200"}
    assert [(request.route, request.query) for request in lrclib.requests] == [
        ("/api/get", {**asked, "album_name": "Best Of"}), ("/api/get", asked)]
    play(pet, player, "Skipped", wait=0.1)
    for _ in range(2):
        play(pet, player, "Obscure")
        music(pet, lyrics="none", problem=None)
        play(pet, player, "Hit & Run", album="Best Of")
        music(pet, lyrics="lrclib")
    assert len(lrclib.requests) == 3
    assert len(list(cache.iterdir())) == 500 and not (cache / "498").exists()
    pet.ask("set_clock", unix=int(max(map(os.path.getmtime, cache.iterdir()))) + 4 * 86400)
    play(pet, player, "Obscure")
    until(lambda: len(lrclib.requests) == 4, "the miss to be asked about again")


def test_a_stream_whose_length_grows_is_not_asked_about_for_ever(lrclib, pet):
    pet.run("config", "set", "music.fetch_lyrics", "true")
    player = MockPlayer(pet, "mock", {})
    for seconds in range(1, 7):
        player.change(Metadata=track("Live", seconds * 1_000_000, artist=["Wren"]))
        until(lambda: pet.ask("music").get("length_ms") == seconds * 1000, "the length")
        pet.advance(0.6)
        music(pet, lyrics="lrclib")
    assert len(lrclib.requests) <= 3


def test_the_focus_timer_comes_before_dancing(bus, perch):
    perch.run("module", "enable", "todo")
    perch.start("--backend", "headless", "--fake-clock").run("todo", "focus")
    player = MockPlayer(perch, "mock", track("Song"))
    music(perch, playback="playing")
    assert perch.advance(10)["mood"] == "focused"
    perch.run("todo", "focus", "off")
    assert perch.advance(1)["mood"] == "dancing"
    player.quit()


def test_a_failing_server_gets_one_sentence_and_the_rest_that_it_asks_for(lrclib, pet):
    pet.run("config", "set", "music.fetch_lyrics", "true")
    pet.run("config", "set", "music.dance", "false")
    player = MockPlayer(pet, "mock", {})
    for title, reply, problem in [
            ("Page", ["<html>"], "LRCLIB sent an answer that makes no sense."),
            ("Broken", ["", 500], "LRCLIB answered with error 500.")]:
        lrclib.answer = lambda request: request.send(*reply)
        play(pet, player, title)
        music(pet, lyrics="failed", problem=problem)
    lrclib.answer = lambda request: request.send("", 429, Retry_After=20)
    play(pet, player, "Busy")
    busy = music(pet, lyrics="failed")["problem"]
    lrclib.answer = lambda request: request.send(RECORD)
    play(pet, player, "Page", wait=19)
    assert music(pet, lyrics="failed", problem=busy) and len(lrclib.requests) == 3
    pet.advance(2)
    music(pet, lyrics="lrclib", problem=None)


def test_the_settings_page_follows_what_plays(perch, plain_display):
    perch.run("module", "enable", "music")
    panel = Panel(perch, plain_display)
    perch.start("--backend", "headless", "--fake-clock")
    panel.open("music")
    panel.sees("No music player is running.")
    player = MockPlayer(perch, "mock", track("<b>Song</b>", artist=["Wren"], asText=LRC),
                        Position=6_000_000)
    for words in "<b>Song</b>", "Wren · Playing in mock", "Sing it higher":
        panel.sees(words)
    perch.stop()
    panel.sees("Start the pet to see what is playing.")
    panel.close()
    player.quit()
