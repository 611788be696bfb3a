"""Character packs in the settings window."""
import fcntl
import os
import shutil
from contextlib import suppress
from pathlib import Path

from atspi import BUTTONS, SWITCHES
from display import count_pixels
from harness import until
from pack_making import (GREEN, RED, import_packs, installed, manifest_of, picture, shelf,
                         write_folder)
from test_panel import becomes, panel  # noqa: F401

NAME = "<b>Blob & co"


def make_blob(perch, **manifest):
    return write_folder(perch.home / "blob", {
        "idle.gif": picture(colours=(RED, GREEN)),
        "perch.json": {"name": NAME, "clips": {"idle": {"file": "idle.gif"}}, **manifest}})


def is_importing(source):
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if b"perch-import\0import\0" + bytes(source) in command.read_bytes():
                return True
    return False


def test_the_pet_page_plays_a_pack_imported_elsewhere_and_says_what_became_of_it(
        perch, plain_display, panel):  # noqa: F811
    perch.run("config", "set", "reduce_motion", "false")
    panel.open("pet")
    sky = panel.find("Sky", BUTTONS)
    import_packs(perch, make_blob(perch), "--wear")
    panel.find(f"Character: {NAME}")
    left, top, right, _ = plain_display.frame(plain_display.x.create_resource_object(
        "window", plain_display.windows()[0]))
    for colour in GREEN, RED:
        until(lambda: count_pixels(plain_display.picture((left + 200, top + 50, right, top + 260)),
                                   colour[:3].__eq__) > 2000, f"the frame in {colour}")
    panel.sees("Only the bird has this.")
    assert not sky.has("sensitive")
    (shelf(perch) / "blob/perch.json").write_text("{oops")
    (shelf(perch) / "blob").rename(shelf(perch) / "moved")
    panel.sees("Not installed, so the bird is shown.")
    assert sky.has("sensitive")
    perch.run("config", "set", "pet.character", "moved")
    assert "perch.json" in panel.sees("Damaged, so the bird is shown").name
    panel.close()


def test_a_pack_is_found_worn_unblended_and_removed(perch, panel):  # noqa: F811
    pets = perch.home / ".codex/pets"
    shutil.copytree(make_blob(perch, author="<i>Ann", unblend=True, colour="red"), pets / "blob")
    write_folder(pets / "torn", {"perch.json": {"clips": {"idle": {"file": "gone.gif"}}}})
    panel.open("characters")
    panel.sees("It’s just the bird so far.")
    panel.press("Import torn")
    panel.sees("gone.gif")
    panel.press("Import blob")
    panel.sees(f"Imported {NAME}")
    panel.sees("1 warning")
    panel.sees("Author: <i>Ann")
    panel.press(f"Wear {NAME}")
    becomes(perch, "pet.character", "blob")
    panel.find(f"Clean the Fringe of {NAME}", SWITCHES).press()
    until(lambda: manifest_of(perch, "blob")["unblend"] is False, "the fringe to be left")
    panel.press(f"Remove {NAME}…")
    panel.confirm(f"Remove {NAME}?", "Remove")
    panel.sees("It’s just the bird so far.")
    becomes(perch, "pet.character", "bird")
    assert not installed(perch)
    panel.close()


def test_a_cancelled_import_installs_nothing(perch, panel):  # noqa: F811
    source = shutil.copytree(make_blob(perch), perch.home / ".codex/pets/blob")
    panel.open("characters")
    button = panel.find("Import blob")
    # As another import would, which keeps this one from finishing.
    lock = os.open(shelf(perch), os.O_RDONLY)
    fcntl.flock(lock, fcntl.LOCK_EX)
    button.press()
    panel.sees("Importing blob…")
    until(lambda: is_importing(source), "the importer")
    panel.press("Cancel the Import")
    panel.sees("The import was cancelled")
    os.close(lock)
    until(lambda: not is_importing(source), "the importer to end")
    assert not list(shelf(perch).iterdir())
    panel.close()
