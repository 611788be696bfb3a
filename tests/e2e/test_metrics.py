"""The island's metrics, read from a /proc and /sys that the test writes."""
import os
import time

import pytest

from island import click, island

HEADER = "os,cpu\nLinux,Some CPU\nfps,frametime,cpu_load,elapsed\n"


def write(perch, path, text):
    file = perch.home / path
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def choose(perch, metrics):
    perch.run("config", "set", "island.metrics", metrics)
    perch.ask("reload")


def sample(perch):
    perch.advance(3)
    return {item["id"]: item["reason"] or item["text"] for item in island(perch)["metrics"]}


def count(perch, busy, idle, received):
    write(perch, "proc/stat", f"cpu  {busy} 0 0 {idle} 0 0 0 0 0 0\n")
    write(perch, "proc/net/dev", "Inter-| Receive\n face |bytes\n" + "".join(
        f"  {name}: {received} 0 0 0 0 0 0 0 {received // 100} 0\n"
        for name in ("lo", "eth0", "tun0")))


@pytest.fixture
def machine(perch, with_modules):
    perch.env.update(PERCH_FAKE_ROOT=str(perch.home), PERCH_FAKE_TIME="1800000000", TZ="UTC")


def test_metrics_keep_the_users_order_and_their_widths(machine, staged):
    plain = island(staged)
    assert plain["metrics"] == [] and plain["samples"] == 0
    count(staged, 100, 100, 0)
    write(staged, "proc/meminfo", "MemTotal: 1000 kB\nMemFree: 1 kB\nMemAvailable: 600 kB\n")
    write(staged, "sys/class/net/eth0/device/vendor", "")
    write(staged, "sys/class/drm/card1/device/gpu_busy_percent", "7\n")
    choose(staged, "gpu, memory,cpu network clock")
    sample(staged)
    box = island(staged)["box"]
    assert box[2] - box[0] > plain["box"][2] - plain["box"][0]
    count(staged, 175, 125, 6_000_000)
    assert list(sample(staged).items()) == [
        ("gpu", "7%"), ("memory", "40%"), ("cpu", "75%"), ("network", "↓2.0 MB/s ↑20 kB/s"),
        ("clock", "08:00 Fri")]
    assert island(staged)["box"] == box
    staged.ask("set_clock", unix=1800003660)
    write(staged, "sys/class/drm/card1/device/power/runtime_status", "suspended\n")
    assert {"clock": "09:01 Fri", "gpu": "the graphics card is asleep"}.items() <= \
        sample(staged).items()
    for wrong in "cpu, disk", "cpu, cpu":
        assert "clock, cpu" in staged.run("config", "set", "island.metrics", wrong, status=1).stderr


def test_no_reading_is_told_with_its_reason_and_nothing_is_sampled_out_of_sight(machine, staged):
    choose(staged, "cpu, gpu")
    sample(staged)
    assert [item["text"] for item in island(staged)["metrics"]] == ["--", "--"]
    click(staged, island(staged)["box"])
    staged.advance(1)
    assert island(staged)["notes"] == ["CPU: the system does not tell",
                                       "GPU: the driver does not tell"]
    staged.ask("hide")
    staged.advance(1)
    samples = island(staged)["samples"]
    staged.advance(10)
    assert sample(staged)["cpu"] == "the island is hidden"
    assert island(staged)["samples"] == samples


def test_the_frame_rate_is_of_the_last_second_of_a_live_log(machine, staged):
    def rate_of(frame_times, age=-60):
        rows, elapsed = "", 0
        for each in frame_times:
            elapsed += each * 10**6
            rows += f"{1000 / each},{each},5,{elapsed}\n"
        log = write(staged, "logs/game.csv", HEADER + rows + "500,2")
        os.utime(log, (time.time() - age,) * 2)
        return sample(staged)["fps"]

    choose(staged, "fps")
    assert "not set" in sample(staged)["fps"]
    staged.run("config", "set", "island.fps_folder", "~/logs")
    staged.ask("reload")
    assert "cannot be read" in sample(staged)["fps"]
    # The mean of these rows' own rates would be 67.
    playing = [100] * 20 + [10, 30] * 40
    assert rate_of(playing) == "50"
    assert "frozen" in rate_of(playing + [20] * 60)
    assert "frozen" in rate_of(playing, age=5)
    write(staged, "logs/game_summary.csv", "")
    assert "ended" in rate_of(playing)
