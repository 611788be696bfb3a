"""A pet that has run for weeks. The whole of it is ./test endurance."""
import os
from pathlib import Path

import pytest

DAY = 24 * 3600


def start(perch, uptime=0):
    perch.env["PERCH_FAKE_UPTIME"] = str(uptime)
    return perch.start("--backend", "headless", "--fake-clock")


def cpu_seconds(perch):
    fields = Path(f"/proc/{perch.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def test_a_restart_does_not_live_the_past_again(perch):
    start(perch).run("hide")
    for _ in range(20):
        perch.advance(DAY)
    perch.run("show")
    perch.ask("event", kind="working")
    perch.advance(5.5)
    before = cpu_seconds(perch)
    perch.run("restart")
    assert perch.status()["sessions"][0]["elapsed"] == 5
    assert cpu_seconds(perch) - before < 2


@pytest.mark.parametrize("bits", [31, 32])
def test_a_fall_and_a_turn_outlast_a_count_of_milliseconds(perch, bits):
    start(perch, 2 ** bits / 1000 - 0.25).ask("event", kind="working")
    perch.ask("place", x=400, y=300)
    heights = [perch.advance(0.1)["y"] for _ in range(6)]
    assert heights == sorted(set(heights))
    perch.advance(2)
    assert perch.status()["sessions"][0]["elapsed"] == 2


def test_the_census_counts_images_as_they_come_and_go(staged):
    before = staged.ask("census")
    assert before["images"] >= before["kept_frames"] > 1
    assert before["heap_bytes"] > before["image_bytes"] > 0
    staged.run("hide")
    staged.run("config", "set", "renderer", "flat")
    assert staged.ask("census").items() >= {"images": 0, "image_bytes": 0}.items()
