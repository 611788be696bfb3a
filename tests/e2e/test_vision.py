"""A look at the screen: real displays and pointers, and the pixels that the server was sent."""
import base64
import os
import sys

import pytest

import mock_screenshots
from harness import until
from looking import (BLACK, GREEN, RED, colours, decode, finish_look, is_near, look, paint,
                     paint_outputs, seen, start_look)


def start_portal(perch, sway):
    folder = perch.home / "portal"
    folder.mkdir()
    (folder / "mode").write_text("take")
    sway.start_service(mock_screenshots.NAME, sys.executable, mock_screenshots.__file__, folder)
    return folder


def test_a_window_is_seen_without_what_covers_it(perch, display):
    below = paint(display, RED, 100, 100, 400, 300, "NORMAL")
    paint(display, GREEN, 200, 200, 100, 100)
    expected = {RED: 120000} if display.compositor else {RED: 110000, BLACK: 10000}
    until(lambda: colours(seen(perch, window=below.id)) == expected, expected)
    assert colours(seen(perch, box=[200, 200, 300, 300])) == {GREEN: 10000}

    before = look(perch)
    picture = decode(before["attachment"]["data"])
    assert picture.size == (before["width"], before["height"]) == (768, 614)
    assert is_near(picture.getpixel((150, 150)), GREEN) and before["attachment"]["transient"]
    assert len(base64.b64decode(before["fingerprint"])) == 256
    assert look(perch, window=below.id)["fingerprint"] != before["fingerprint"]

    below.unmap()
    display.x.sync()
    assert look(perch, window=below.id)["error"] == "That window is not in view."
    assert "not in view" in look(perch, box=[5000, 0, 5100, 100])["error"]


@pytest.mark.parametrize("sway", [2], indirect=True)
def test_the_portal_gives_a_picture_or_a_reason_and_leaves_no_file(perch, sway):
    sway.start_bus(perch)
    assert "offers no screenshots" in look(perch)["error"]
    portal = start_portal(perch, sway)
    shot, mode = portal / "shot.png", portal / "mode"
    assert "would ask" in look(perch, unattended=True)["error"]
    assert not (portal / "Screenshot").exists()

    paint_outputs(sway)
    mode.write_text("permitted")
    picture = seen(perch, box=[-100, 10, 50, 60], unattended=True)
    assert picture.size == (300, 100) and not shot.exists()
    assert (picture.getpixel((195, 50)), picture.getpixel((200, 50))) == (RED, GREEN)

    for way, words in ("cancel", "cancelled"), ("refuse", "refused"), ("garble", "cannot be read"):
        mode.write_text(way)
        assert words in look(perch)["error"] and not shot.exists()

    mode.write_text("point")
    own = portal / "own.png"
    picture.save(own)
    shot.symlink_to(own)
    assert "cannot be read" in look(perch)["error"] and shot.exists()
    own.replace(shot)
    os.utime(shot, (1, 1))
    assert "cannot be read" in look(perch)["error"] and shot.exists()

    mode.write_text("wait")
    (portal / "Screenshot").unlink()
    stopped = start_look(perch)
    until((portal / "Screenshot").exists, "the request")
    stopped.stdin.close()
    mode.write_text("take")
    assert "stopped" in finish_look(stopped)["error"] and not shot.exists()

    mode.write_text("wait")
    assert "did not answer" in look(perch, patience=1)["error"]
    until((portal / "Close").exists, "the request to be closed")
