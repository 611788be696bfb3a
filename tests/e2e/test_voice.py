"""Pages, phrases, remarks, quiet mode and sounds."""
import json
import os
import wave
from pathlib import Path

import pytest

from display import count_pixels
from harness import BUILD, ROOT, until
from island import island
from test_pictures import paper_box, snapshot

VOICES = {path.stem: json.loads(path.read_text()) for path in (ROOT / "data/voices").glob("*.json")}
PROSE = " ".join(f"word{n}" for n in range(300))[:2000]
CHINESE = "".join(chr(0x4e00 + n) if n % 7 < 6 else "，。"[n % 2] for n in range(2000))


def bubble(perch):
    return perch.status()["bubble"]


def report(perch, kind, project="shop", **fields):
    perch.ask("event", kind=kind, agent="claude", session=project, project=project, **fields)
    return bubble(perch)


def finish(perch, project="shop", **fields):
    report(perch, "working", project)
    return report(perch, "finished", project, **fields)


def read_on(perch, step=0.5):
    """The pages of this bubble, each with how long it was up."""
    pages = {}
    text = bubble(perch)
    while (status := perch.ask("advance", ms=step * 1000))["bubble"] == text:
        page = status["bubble_page"]
        pages.setdefault(page["number"], {**page, "seconds": 0})["seconds"] += step
    return list(pages.values())


def own_phrases(perch, text):
    perch.config.mkdir(parents=True, exist_ok=True)
    (perch.config / "phrases.json").write_bytes(text if isinstance(text, bytes) else text.encode())
    perch.ask("reload")
    return perch.status()["problems"]


def boop(perch):
    left, top, right, bottom = perch.pet()["box"]
    for down in True, False:
        perch.ask("pointer", x=(left + right) / 2, y=(top + bottom) / 2, down=down)
    perch.advance(0.6)
    return bubble(perch)


@pytest.fixture
def still(perch):
    """As `staged`, but it stays where it is, and is far from its next level."""
    perch.growth.write_text('{"xp": 20000}')
    perch.run("config", "set", "pet.wander", "false")
    perch.start("--backend", "headless", "--fake-clock").ask("place", x=960, y=1080)
    perch.advance(1)
    return perch


@pytest.mark.parametrize("text, pace", [(PROSE, 0.05), (CHINESE, 0.2), ("ж" * 2000, 0.05),
                                        ("a\n" * 199 + "z", 0.2)],
                         ids=["prose", "chinese", "one word", "many lines"])
def test_every_character_gets_its_page_and_its_time(still, text, pace):
    still.run("say", text)
    assert bubble(still) == text
    pages = read_on(still)
    assert len(pages) == pages[0]["count"] > 5
    assert "".join(page["text"] for page in pages) == text.strip()
    for page in pages:
        assert -0.6 < page["seconds"] - len(page["text"]) * pace < 2.2
        assert page["text"][0] not in "，。"


def test_a_turned_page_is_drawn_on_paper_of_the_same_size(still):
    still.run("say", PROSE)
    still.advance(1)
    first = snapshot(still)
    still.advance(12)
    second = snapshot(still)
    box = paper_box(first)
    assert paper_box(second) == box and first.crop(box).tobytes() != second.crop(box).tobytes()


@pytest.mark.parametrize("kind", ["finished", "needs-you"])
def test_a_long_text_goes_on_after_an_interruption(still, kind):
    still.run("say", PROSE)
    page = still.ask("advance", ms=45000)["bubble_page"]["number"]
    assert "Claude" in report(still, kind)
    still.advance(2)
    report(still, "working")
    assert bubble(still) == PROSE
    pages = read_on(still)
    assert page - 1 <= pages[0]["number"] <= page and pages[-1]["number"] == pages[0]["count"]


def test_a_long_request_is_read_round_and_round(still):
    report(still, "needs-you", text=PROSE[:240])
    numbers = [still.ask("advance", ms=1000)["bubble_page"]["number"] for _ in range(20)]
    assert numbers[0] == 1 and 1 in numbers[numbers.index(2):]


def test_the_island_leaves_long_words_to_a_bubble(with_modules, still):
    report(still, "working")
    assert still.advance(40)["perch"].startswith("slot:")
    still.run("say", "Hello")
    assert island(still)["line"] == "Hello"
    assert not still.ask("advance", ms=1000)["bubble_page"]
    still.run("say", PROSE)
    still.advance(0.5)
    assert paper_box(snapshot(still))[3] > island(still)["box"][3] + 80
    assert "".join(page["text"] for page in read_on(still)) == PROSE


def test_the_shipped_voices_are_whole():
    manual = (ROOT / "docs/voice.md").read_text()
    assert len(VOICES) == 2 and VOICES["chirpy"].keys() == VOICES["dry"].keys()
    for voice in VOICES.values():
        for key in voice.keys() - {"version"}:
            assert len(set(voice[key])) >= 3 and f"`{key}`" in manual


@pytest.mark.parametrize("voice", VOICES)
def test_a_result_is_phrased_afresh_and_the_status_stays_plain(with_modules, still, voice):
    still.run("config", "set", "pet.voice", voice)
    lines = []
    for _ in range(30):
        lines.append(finish(still, verified=True))
        plain = still.status()["status"]["line"]
        assert plain == "Claude finished in shop: checks passed" == island(still)["line"]
    assert set(lines) == {line.format(who="Claude in shop", result="checks passed")
                          for line in VOICES[voice]["verified"]}
    assert all(one != other for one, other in zip(lines, lines[1:]))
    failure = report(still, "error", text="out of {name} %s")
    assert "Claude in shop failed" in failure and failure.endswith("\nout of {name} %s")
    assert not still.status()["problems"]


@pytest.mark.parametrize("xp, words", [
    (149, ["Level 3", "the chick stage and the hop trick"]), (49, ["Level 2", "the sprout"]),
    (1399, ["Level 8"])])
def test_a_level_names_what_it_unlocks(perch, xp, words):
    perch.growth.write_text(json.dumps({"xp": xp}))
    finish(perch.start("--backend", "headless", "--fake-clock"))
    read_on(perch)
    assert all(word in bubble(perch) for word in words)


def test_own_lines_replace_a_key_and_cannot_hide_the_facts(still):
    lines = '// mine\r\n{"finished": ["{name}: {agent}/{project} {result}",],\r\n"error": "Yay!"}'
    assert not own_phrases(still, b"\xef\xbb\xbf" + lines.encode())
    assert finish(still) == "Pip: Claude/shop finished"
    assert report(still, "error") == "Yay!\nClaude failed in shop"
    assert finish(still, verified=True).replace("Claude in shop", "{who}").replace(
        "checks passed", "{result}") in VOICES["chirpy"]["verified"]
    assert not own_phrases(still, '{"finished": []}')
    assert finish(still) == "Claude finished in shop"


@pytest.mark.parametrize("text, words", [
    ('{\n"fed": ["a"\n"b"]}', "line 3"),
    ('{\n\n"finshed": ["a"]}', 'line 3: "finshed" is not a key'),
    ('{"fed": [\n"a",\n"{who}"]}', 'line 3: "fed" has no {who}; it has {name}'),
    ('{"fed": ["a",\n7]}', 'line 2: "fed" takes only lines of text'),
    ('{\n"fed": "' + "é" * 201 + '"}', "line 2: \"fed\" takes lines of 1 to 200 characters"),
    (json.dumps({"fed": ["a"] * 33}, indent=1), 'line 35: "fed" has more than 32'),
    (b'{"fed": "caf\xe9"}', "UTF-8"),
    (" " * 300000, "256 KiB"),
], ids=range(8))
def test_a_mistake_is_reported_with_its_line(still, text, words):
    [problem] = own_phrases(still, text)
    assert "phrases.json" in problem and words in problem
    assert "Claude in shop" in finish(still)
    assert not own_phrases(still, "")


def test_the_file_is_followed_live(perch):
    perch.growth.write_text('{"xp": 20000}')
    perch.start("--backend", "headless")
    (perch.config / "phrases.json").write_text('{"finished": "Mine: {who} {result}"}')
    until(lambda: finish(perch).startswith("Mine"), "the new line")
    (perch.config / "phrases.json").unlink()
    until(lambda: not finish(perch).startswith("Mine"), "the shipped lines")


def test_remarks_are_rare_and_give_way(still):
    notice = finish(still)
    assert boop(still) == notice
    still.advance(10)
    assert boop(still) in VOICES["chirpy"]["petted"]
    assert "Claude in shop" in finish(still)
    remarks = []
    for _ in range(10):
        still.advance(62)
        remarks.append(boop(still))
    assert not any(remarks[:-1]) and remarks[-1] in VOICES["chirpy"]["petted"]


def test_it_thanks_you_for_food_and_greets_you(still):
    def overhear(seconds):
        return {still.ask("advance", ms=500)["bubble"] for _ in range(2 * seconds)} - {None}

    still.run("feed", "worm")
    assert overhear(15) & set(VOICES["chirpy"]["fed"])
    still.advance(1800)
    still.ask("pointer", x=100, y=100)
    assert overhear(5) & set(VOICES["chirpy"]["greeted"])


def test_self_talk_is_off_until_asked_for_and_hushed_by_quiet(still):
    def overhear():
        report(still, "working")
        with still.connect() as connection:
            heard = {connection.ask("advance", ms=3000)["data"]["bubble"] for _ in range(410)}
        return heard - {None}

    assert not overhear()
    still.run("config", "set", "pet.self_talk", "true")
    heard = overhear()
    assert 1 <= len(heard) <= 2 and heard <= set(VOICES["chirpy"]["self_talk_at_work"])
    still.run("quiet", 30)
    assert not overhear()


def test_quiet_holds_notices_across_a_restart_and_sums_them_up(perch):
    perch.growth.write_text('{"xp": 45}')
    perch.start("--backend", "headless", "--fake-clock").run("quiet", 15)
    assert not finish(perch, verified=True) and not finish(perch, verified=True)
    assert not report(perch, "error", "api") and perch.status()["status"]["tone"] == "danger"
    assert not report(perch, "needs-you") and perch.status()["status"]["tone"] == "attention"
    report(perch, "ended")
    perch.advance(301)
    perch.run("restart")
    assert perch.status()["quiet"] == {"minutes_left": 10, "held": 4} and not boop(perch)
    assert "Quiet for 10 min" in perch.run("status").stdout
    perch.advance(599.5)
    assert perch.status()["quiet"] is None
    assert bubble(perch).endswith("\nClaude in shop: checks passed ×2\nClaude in api: failed")
    read_on(perch)
    assert "Level 2" in bubble(perch)
    read_on(perch)
    assert not bubble(perch)


def test_a_crowded_summary_keeps_its_failures_and_waits_for_a_request(still):
    still.run("quiet", 120)
    report(still, "error", "first")
    for number in range(9):
        finish(still, f"p{number}")
    report(still, "needs-you")
    still.run("say", "Asked for")
    assert bubble(still) == "Asked for"
    still.run("quiet", "off")
    still.advance(60)
    assert "needs you" in bubble(still)
    summary = report(still, "working")
    assert "Claude in first: failed" in summary and summary.endswith("4 earlier, of which 0 failed")


@pytest.mark.parametrize("minutes", [14, 121, -15, 20.5, "soon"])
def test_quiet_refuses_other_lengths(still, minutes):
    assert "15 to 120" in still.run("quiet", minutes, status=2).stderr
    with still.connect() as connection:
        assert "15 to 120" in connection.ask("quiet", minutes=minutes)["error"]
    assert still.status()["quiet"] is None


def test_a_request_gets_through_quiet_as_a_notification(with_modules, perch, plain_display):
    def is_notified():
        return count_pixels(plain_display.picture(), lambda pixel: pixel == (0xc0, 0, 0)) > 1000

    (perch.home / "dunstrc").write_text('[urgency_critical]\nbackground = "#c00000"\n')
    plain_display.start_bus(perch)
    plain_display.start_service("org.freedesktop.Notifications", "dunst", "-config",
                                perch.home / "dunstrc")
    perch.start().run("quiet", 15)
    report(perch, "needs-you")
    until(is_notified, "the notification")
    perch.run("quiet", "off")
    until(lambda: not is_notified(), "the notification to go")


def has_canberra(perch):
    return "libcanberra" in Path(f"/proc/{perch.process.pid}/maps").read_text()


def use_alsa(perch, device):
    (perch.home / "alsa.conf").write_text(f"pcm.default {{ {device} }}")
    perch.env.update(CANBERRA_DRIVER="alsa", ALSA_CONFIG_PATH=str(perch.home / "alsa.conf"))


def samples_of(name):
    with wave.open(str(BUILD / f"data/sounds/{name}.wav")) as file:
        return file.readframes(file.getnframes())


@pytest.mark.parametrize("kind, name", [("finished", "finished"), ("error", "failed"),
                                        ("needs-you", "needs-you")])
def test_a_sound_reaches_the_device_only_when_wanted(perch, kind, name):
    played = perch.home / "played.raw"
    use_alsa(perch, f'type file; file "{played}"; slave.pcm {{ type null }}')
    report(perch.start("--backend", "headless", "--fake-clock"), kind, "off")
    perch.advance(10)
    perch.run("quiet", 15)
    perch.run("config", "set", "sounds", "true")
    report(perch, kind, "quiet")
    perch.advance(10)
    assert not has_canberra(perch)
    perch.run("quit")
    perch.stop()
    report(perch.start("--backend", "headless"), kind)
    until(lambda: played.exists() and played.read_bytes().startswith(samples_of(name)), "the sound")
    assert has_canberra(perch) and not perch.status()["problems"]


@pytest.mark.parametrize("missing", ["library", "device"])
def test_sound_that_cannot_play_is_reported_once(perch, missing):
    use_alsa(perch, 'type file; file "/dev/null"; slave.pcm "absent"')
    if missing == "library":
        (perch.home / "libcanberra.so.0").write_text("not a library")
        perch.env["LD_LIBRARY_PATH"] = str(perch.home)
    perch.run("config", "set", "sounds", "true")
    perch.start("--backend", "headless", "--fake-clock")
    for _ in range(3):
        assert "Claude in shop" in finish(perch)
        perch.advance(10)
    [problem] = perch.status()["problems"]
    assert ("install libcanberra" if missing == "library" else "sound server") in problem
    assert perch.log.read_text().count("sounds cannot play") == 1
    perch.run("config", "set", "sounds", "false")
    until(lambda: not perch.status()["problems"], "the problem to go")


def test_a_sound_system_that_hangs_holds_nothing_up(perch):
    os.mkfifo(perch.home / "never")
    use_alsa(perch, f'type plug; slave.pcm {{ <{perch.home / "never"}> }}')
    perch.run("config", "set", "sounds", "true")
    finish(perch.start("--backend", "headless"))
    until(lambda: has_canberra(perch), "the library to load")
    assert "failed" in report(perch, "error") and not perch.status()["problems"]
    perch.run("quit")
