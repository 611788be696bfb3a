"""The two promises: what a release stored still opens, and what scripts used is still there."""
import hashlib
import json
import re

import pytest

from display import Desktop
from harness import ROOT
from interface import describe_interface
from mock_player import MockPlayer, music, track
from stored_files import (AUTOSTART_ENTRY, FORMATS, RELEASES, SAVES, STORED, WITHOUT_SAMPLES,
                          home_in, name_of, read_everything, ring)

VERSIONED = [stored.path for stored in STORED if stored.has_version]


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def home(release):
    with home_in() as it:
        it.unpack(release)
        yield it


def only_as_in(old, new):
    """`new`, without the fields that a later release has added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_as_in(old[key], new[key]) for key in old.keys() & new.keys()}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [only_as_in(*pair) for pair in zip(old, new)]
    return new


def test_every_stored_file_has_a_sample():
    table = (ROOT / "src/store/file_table.c").read_text()
    rows = re.findall(r'\[FILE_(\w+)\] = \{g_get_user_(\w+)_dir, "([^"]+)"', table)
    paths = {stored.kind: stored.path for stored in STORED if stored.kind}
    assert {kind for kind, *_ in rows} == paths.keys() | WITHOUT_SAMPLES
    for kind, root, name in rows:
        assert f"`{name.split('*')[0]}" in (ROOT / "docs/files.md").read_text()
        if kind in paths:
            assert paths[kind].startswith(f"{root}/perch/{name.split('*')[0]}")
            assert any((release / "home" / paths[kind]).exists() for release in RELEASES)
    by_hand = re.compile(r'g_get_user_(config|data|cache|state)_dir\(\),\s+"perch'
                         r'|config_folder\(\);\s+[^;]*g_build_filename')
    assert [path.name for path in (ROOT / "src").rglob("*.c")
            if by_hand.search(path.read_text())] == ["config.c"], "add a row to file_table.c"


def test_the_samples_are_as_they_were_released(release):
    lines = (FORMATS / f"{release.name}.sha256").read_text().splitlines()
    assert dict(line.split("  ")[::-1] for line in lines) == {
        str(path.relative_to(FORMATS)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in release.rglob("*") if path.is_file()}


def test_the_samples_open_whole(home, release):
    content = json.loads((release / "content.json").read_text())
    assert only_as_in(content, read_everything(home)) == content
    assert ring(home)[:4] == ["tricks", "feed", "wear", "pets"]
    home.advance(20)
    home.ask("feed")
    assert "Nom, says Tui." in [home.ask("advance", ms=500)["bubble"] for _ in range(30)]
    home.run("ask", "--conversation", "sockets", "Hello")
    sent = json.dumps(home.llm.chats[-1]["messages"])
    assert all(words in sent for words in ("a pirate", "tea & <toast>", "recv(fd);"))
    home.run("pack", "check", "moth")
    home.run("disconnect", "claude")
    assert (home.home / "agent/settings.json").read_text() == '{\n  "model": "mine"\n}\n'


def test_the_autostart_entry_is_known_as_ours(home):
    home.run("config", "set", "autostart_wanted", "false")
    assert not (home.home / AUTOSTART_ENTRY).exists()


def test_kept_lyrics_are_found(home):
    """The name is a hash of the question, whose first line is the server's address."""
    [kept] = (home.home / "cache/perch/lyrics").iterdir()
    question = f"{home.weather.url}\nWire\nWren\n\n200"
    kept.rename(kept.with_name(hashlib.sha256(question.encode()).hexdigest()))
    home.use_mocks("music").change_json("config/perch/config.json", **{
        "music.fetch_lyrics": True, "music.lyrics_address": home.weather.url})
    desktop = Desktop(home.home, 0, 0)
    try:
        desktop.start_bus(home)
        MockPlayer(home.start_pet(), "mock", track("Wire", artist=["Wren"]))
        music(home, title="Wire")
        home.advance(3)
        music(home, lyrics="lrclib", line="Morning on the wire")
        assert not home.weather.requests
    finally:
        home.stop()
        desktop.close()


def test_an_unknown_key_outlives_every_save(home):
    home.use_mocks()
    for path in VERSIONED:
        home.change_json(path, later={"kept": [1, "é"]})
    home.start_pet()
    for stored, save in SAVES:
        # A second import makes the pack anew from its source.
        if stored.has_version and "import" not in save.command:
            before = home.files()[stored.path]
            assert "save" not in home.save(save)
            assert home.files()[stored.path] != before, name_of(stored, save)
    for path in VERSIONED:
        assert json.loads(home.files()[path])["later"] == {"kept": [1, "é"]}, path


def test_files_of_a_newer_format_are_left_alone_with_a_message(home):
    home.use_mocks()
    for path in VERSIONED:
        home.change_json(path, version=2)
    # The import is of the source that this pack was made from.
    pack = "data/perch/characters/moth/perch.json"
    source = json.loads(home.files()[pack])["source"]
    home.change_json(pack, source={**source, "path": str(home.home / "moth")})
    before = home.files()
    at_start = "\n".join(home.start_pet().status()["problems"])
    for stored in STORED:
        if stored.kind in ("FLOCK", "MENU", "PHRASES", "ALLOW_LIST"):
            assert f"{stored.path} is from a newer Perch" in at_start
    for stored, save in SAVES:
        told = home.save(save)
        assert "newer Perch" in told, name_of(stored, save)
        assert not save.act or f"{stored.path} is from a newer Perch" in told
    assert "chat-personas.json is from a newer" in home.run("ask", "Hello", status=1).stderr
    home.run("config", "restore")
    home.stop()
    after = home.files()
    changed = {path for path in before if before[path] != after.get(path)}
    assert changed == {"data/perch/chat/bird/notes.json"}, "only the message with the note is saved"


def test_restore_puts_back_each_good_copy(home):
    spared = ("FLOCK", "ALLOW_LIST", "LEDGER")
    paths = [stored.path for stored in STORED
             if stored.kind not in spared and (home.home / f"{stored.path}.good").exists()]
    before = home.files()
    for path in paths:
        (home.home / path).write_text("{oops")
    home.run("config", "restore")
    assert [path for path in paths if home.files().get(path) != before[path]] == []


def test_nothing_that_scripts_use_has_gone(home, release):
    now = describe_interface(home)
    for topic, promised in json.loads((release / "interface.json").read_text()).items():
        assert not set(promised) - set(now[topic]), topic
