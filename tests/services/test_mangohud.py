"""The island's frame rate, against the log of a real MangoHud."""
import os
import tempfile
import time

import pytest

from display import Display
from harness import Perch, until
from island import island


@pytest.fixture
def stage():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        perch = Perch(home)
        display = Display(perch.home)
        yield perch, display
        perch.stop()
        display.close()


def test_a_real_log_gives_the_games_rate_until_it_is_finished(stage):
    """MangoHud 0.6 writes its log only at the end, so the test makes that one look alive."""
    perch, display = stage
    logs = perch.home / "logs"
    logs.mkdir()
    perch.run("module", "enable", "dynamic_island")
    perch.run("config", "set", "island.metrics", "fps")
    perch.run("config", "set", "island.fps_folder", logs)
    display.spawn("mangohud", "--dlsym", "glxgears", env={
        **display.env, "MANGOHUD_CONFIG":
        f"output_folder={logs},autostart_log=1,log_duration=4,log_interval=50,fps_limit=20"})
    summary = until(lambda: next(logs.glob("*_summary.csv"), None), "the log to end", 60)
    perch.start("--backend", "headless", "--fake-clock")

    def reading():
        perch.advance(3)
        return island(perch)["metrics"][0]

    log = logs / summary.name.replace("_summary", "")
    os.utime(log, (time.time() + 60,) * 2)
    assert reading() == {"id": "fps", "text": "--",
                         "reason": "the game is frozen, or its log has ended"}
    summary.unlink()
    # A busy machine may hold the game under its limit.
    assert 5 <= int(reading()["text"]) <= 22
