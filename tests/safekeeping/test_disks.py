"""A disk that is really full, and a home that is really read-only. `./test` gives the namespace."""
import json
import shutil

import pytest

from atspi import FIELDS
from chat_window import ChatWindow
from display import Display
from harness import until
from pack_making import import_packs
from stored_files import FOLDERS, SAVES, fetch_forecast, finish_turn, name_of, put_down
from test_panel import Panel

COMMANDS = [pytest.param(*pair, id=name_of(*pair)) for pair in SAVES if pair[1].command]
OWN_SAVES = [pytest.param(*pair, id=name_of(*pair)) for pair in SAVES
             if pair[0].kind in ("PROFILE", "GROWTH", "TODOS", "GREETING") and pair[1].act]


def bubbles_over(home, seconds):
    """Each text, as often as it came up."""
    said = [None]
    for _ in range(seconds):
        home.ask("type")
        if (bubble := home.ask("advance", ms=1000)["bubble"]) != said[-1]:
            said.append(bubble)
    return [text for text in said if text]


def prepare(home, save):
    if "connect" in save.command:
        home.run("disconnect", "claude")
    if save.program == "pet":
        home.start_pet()
    if "divination" in save.command:
        fetch_forecast(home, hours=13)


@pytest.mark.parametrize("stored, save", COMMANDS)
def test_a_command_fails_with_the_cause_and_works_later(home, disk, spoil, stored, save):
    prepare(home, save)
    before = home.files()
    cause = spoil()
    told = home.save(save)
    assert cause in told and told.count("\n") == 1
    assert home.files() == before and not home.leftovers()
    disk.mend()
    assert not home.save(save) and home.files() != before


@pytest.mark.parametrize("stored, save", OWN_SAVES)
def test_the_pet_tells_once_and_saves_when_it_can(home, disk, spoil, stored, save):
    before = home.files()
    cause = spoil()
    home.start_pet()
    said, advance = [], home.advance
    home.advance = lambda seconds: said.extend(bubbles_over(home, seconds))
    told = home.save(save)
    home.advance = advance
    said = [*said, *(text for text in bubbles_over(home, 30) if text not in said[-1:])]
    assert f"{stored.path}: {cause}" in told and cause in home.run("status").stdout
    assert any(f"{stored.path}: {cause}" in text for text in said), said
    assert not [text for text in bubbles_over(home, 200) if cause in text]
    assert home.files() == before and not home.leftovers()
    disk.mend()
    home.advance(61)
    assert home.files()[stored.path] != before[stored.path]
    assert stored.path not in str(home.status()["problems"])


def test_all_that_was_pending_is_saved_and_a_later_fault_is_told_again(home, disk, spoil):
    home.start_pet()
    for turn, x in enumerate((300, 1500)):
        cause = spoil()
        for slot in 0, 1:
            home.ask("place", x=x + 200 * slot, y=1080, slot=slot)
        for kind in "working", "finished":
            home.ask("event", kind=kind, agent="script", session="new", turn=str(turn))
        said = bubbles_over(home, 150)
        assert len([text for text in said if cause in text]) == 1, said
        disk.mend()
        home.advance(61)
        status = home.status()
        assert not status["problems"]
        assert json.loads(home.growth.read_text())["xp"] == status["growth"]["xp"]
        assert json.loads(home.profile().read_text())["place"]["x"] == pytest.approx(x / 1920, 0.01)


def test_what_is_pending_is_saved_at_the_exit(home, disk, spoil):
    before = home.start_pet().files()
    spoil()
    put_down(home)
    finish_turn(home)
    disk.mend()
    home.stop()
    for path in "data/perch/pet.json", "config/perch/config-slot-0.json":
        assert home.files()[path] != before[path]


def test_a_first_start_with_nowhere_to_save(home, disk, spoil):
    for folder in FOLDERS:
        shutil.rmtree(home.home / folder)
    cause = spoil()
    home.start("--backend", "headless", "--fake-clock").run("hatch")
    assert any(cause in text for text in bubbles_over(home, 60))
    disk.mend()
    home.advance(61)
    assert json.loads(home.growth.read_text())["hatched"]


@pytest.mark.parametrize("pages", range(1, 9))
def test_a_disk_that_fills_during_an_import_leaves_a_whole_pack(home, disk, pages):
    import_packs(home, "moth")
    shutil.copy(home.home / "moth/idle.gif", home.home / "moth/walk.gif")
    before = home.files()
    disk.fill(but_pages=pages)
    [save] = [save for _, save in SAVES if "import" in save.command]
    if told := home.save(save):
        assert "No space left on device" in told and home.files() == before
    disk.mend()
    assert not home.leftovers()
    home.run("pack", "check", "moth-2")


@pytest.fixture
def display(home):
    it = Display(home.home / "run")
    # What the toolkit keeps is not on trial.
    home.env.update(DISPLAY=it.name, GSETTINGS_BACKEND="memory",
                    XDG_CACHE_HOME=str(home.home / "run/cache"))
    yield it
    it.close()


def edit_phrases(panel):
    panel.press("Edit: You feed it")
    panel.find("Lines: You feed it").set_text("More?")


WINDOW_SAVES = {
    "config/perch/config-slot-0.json": ("pet", lambda panel: panel.press("Sky")),
    "config/perch/menu.json": ("menu", lambda panel: panel.press("Show Feed")),
    "config/perch/phrases.json": ("phrases", edit_phrases),
    "data/perch/chat-personas.json":
        ("chat", lambda panel: panel.find("Persona", FIELDS).set_text("You are shy.")),
}


@pytest.mark.parametrize("path", WINDOW_SAVES)
def test_the_settings_window_shows_a_failed_save(home, display, spoil, path):
    page, change = WINDOW_SAVES[path]
    panel = Panel(home, display)
    panel.open(page)
    before = home.files()
    cause = spoil()
    change(panel)
    panel.sees(f"{path}: {cause}")
    assert home.files() == before


@pytest.mark.parametrize("path", list(WINDOW_SAVES)[1:])
def test_the_settings_window_keeps_unknown_keys_and_spares_a_newer_file(home, display, path):
    page, change = WINDOW_SAVES[path]
    home.change_json(path, later="kept")
    before = home.files()[path]
    panel = Panel(home, display)
    panel.open(page)
    change(panel)
    until(lambda: home.files()[path] != before, "the save")
    assert json.loads(home.files()[path])["later"] == "kept"
    panel.close()
    (home.home / path).write_bytes(before)
    home.change_json(path, version=2)
    before = home.files()[path]
    panel.open(page)
    if page != "chat":
        change(panel)
    panel.sees("so it is left as it is" if page == "chat" else "use that to change it")
    assert home.files()[path] == before


def test_the_chat_window_keeps_a_message_that_it_cannot_save(home, display, disk, spoil):
    window = ChatWindow(home, display)
    window.open("bird", "sockets")
    window.sees("And now?")
    cause = spoil()
    window.type("Keep this")
    display.key("Return")
    window.sees(cause)
    window.draft_becomes("Keep this")
    assert not home.llm.chats
    disk.mend()
    display.key("Return")
    until(lambda: b"from the mock" in home.files()["data/perch/chat/bird/sockets.json"], "a reply")
