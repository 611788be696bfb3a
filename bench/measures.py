"""The scenes of bench/budgets. Each bench_NAME gets a desktop of its own."""
import contextlib
import json
import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from Xlib import X, display as xlib
from Xlib.ext.xtest import fake_input

import stand_in_pack
from rig import BUILD, PERCH, claude_payloads, end, flock_footprint, footprint, repeating, until
from table import Column

Box = tuple[int, int, int, int]
FLOOR_SPOT = {"x": 1400, "y": 1080}
BODY = (1370, 1000, 1430, 1060)
START = "Start to first frame, ms"
RESTING = "Resting"
USER = "The user types and points"
FLOCK = "100 pets roaming"


class Stage(NamedTuple):
    perch: Any
    display: Any
    seconds: float


def milliseconds_to_change(display: Any, box: Box, cause: Callable[[], object]) -> float:
    before = display.picture(box).tobytes()
    start = time.monotonic()
    cause()
    while display.picture(box).tobytes() == before:
        if time.monotonic() > start + 10:
            sys.exit("budgets: the screen never changed")
        time.sleep(0.0003)
    return (time.monotonic() - start) * 1000


def time_start(display: Any, command: list[str], env: dict[str, str], box: Box) -> float:
    times = []
    started: list[subprocess.Popen[bytes]] = []
    for _ in range(9):
        time.sleep(0.3)
        times.append(milliseconds_to_change(
            display, box, lambda: started.append(subprocess.Popen(command, env=env))))
        end(started.pop())
    return statistics.median(times)


def settle(perch: Any) -> int:
    perch.run("config", "set", "pet.wander", "false")
    perch.start().ask("place", **FLOOR_SPOT)
    return int(perch.process.pid)


def bench_start(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    settle(perch)
    perch.stop()
    column.row(START, time_start(display, [PERCH], perch.env, BODY), 50)


def bench_rest(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    figures = footprint(pid, display, seconds, settle=8)
    column.load(RESTING, figures, 0.15, 10)
    column.memory(RESTING, figures, 3.5, 12)


def bench_egg(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    perch.growth.unlink()
    display.start_bus(perch)
    figures = footprint(perch.start().process.pid, display, seconds, settle=12)
    column.load("A first start", figures, 0.15, 10)
    column.memory("A first start", figures, 3.5, 12)


def bench_helpers(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    perch.run("module", "enable", "agent_link", "dynamic_island")
    display.start_bus(perch)
    pid = settle(perch)
    perch.ask("event", kind="working", doing="editing", helpers=4, plan={"done": 1, "total": 3})
    figures = footprint(pid, display, seconds, settle=12)
    column.load("With a plan and four helpers", figures, 0.5, 35)
    column.memory("With the island and a bus", figures, 4.5, 14)


def bench_modules(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    perch.run("module", "enable", *perch.run("complete", "module", "enable", "").stdout.split())
    # On a festival it would start a speech server for its greeting.
    perch.env["SPEECHD_CMD"] = "/bin/false"
    display.start_bus(perch)
    figures = footprint(settle(perch), display, seconds, settle=25)
    column.load("Resting, with every module", figures, 0.15, 10)
    column.memory("With every module", figures)


def bench_default(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    figures = footprint(perch.start().process.pid, display, seconds * 6, settle=8)
    column.load("Default settings, with strolls", figures)


@contextlib.contextmanager
def busy_hands(display: Any) -> Iterator[None]:
    """The pointer circles at 60 Hz, and about 8 keys a second are typed."""
    def place(count: int) -> tuple[int, int]:
        return round(1300 + 450 * math.cos(count / 40)), round(600 + 300 * math.sin(count / 40))

    def work(count: int) -> None:
        x, y = place(count)
        fake_input(hand, X.MotionNotify, x=x, y=y)
        if count % 8 == 0:
            fake_input(hand, X.KeyPress, 38)
            fake_input(hand, X.KeyRelease, 38)
        hand.sync()

    if "DISPLAY" in display.variables:
        with contextlib.closing(xlib.Display(display.name)) as hand, repeating(1 / 60, work):
            yield
    else:
        display.spawn("wtype", "-d", 125, "a" * 10000)
        with repeating(1 / 60, lambda count: display.move(*place(count))):
            yield


def bench_user(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    with busy_hands(display):
        if perch.status()["abilities"]["typing"]:
            perch.until(activity="watching")
        column.load(USER, footprint(pid, display, seconds, 8), 0.4, 25)


def bench_working(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    perch.ask("say", text="Fonts are loaded")
    perch.ask("event", kind="working")
    figures = footprint(pid, display, seconds, settle=8)
    column.load("An agent at work", figures, 0.5, 35)
    column.memory("After a bubble", figures, 3.5, 12)


def bench_island(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    perch.run("module", "enable", "agent_link", "dynamic_island")
    pid = settle(perch)
    column.load("Resting, with the island", footprint(pid, display, seconds, settle=8), 0.15, 10)
    perch.ask("event", kind="working")
    figures = footprint(pid, display, seconds, settle=8)
    column.load("At work in the island, at first", figures, 0.5, 35)
    figures = footprint(pid, display, seconds, settle=max(53 - seconds, 0))
    column.load("At work in the island, later", figures, 0.5, 35)
    column.memory("With the island", figures, 4.5, 14)


def bench_hidden(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    perch.ask("hide")
    column.load("Hidden", footprint(pid, display, seconds, settle=2), 0.01, 0.2)


def bench_nap(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    time.sleep(175)
    perch.until(motion="napping")
    column.load("Napping for over a minute", footprint(pid, display, seconds, settle=62), 0.01, 0.2)


def bench_flight(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pid = settle(perch)
    with repeating(2.5, lambda count: perch.ask("place", x=1000 + count % 5 * 150, y=100)):
        before, start = perch.status()["frames"], time.monotonic()
        figures = footprint(pid, display, seconds, settle=1)
        after, span = perch.status()["frames"], time.monotonic() - start
    column.load("In flight", figures, 2.5)
    for kind in ("presented", "rendered"):
        column.row(f"In flight: frames {kind}/s", (after[kind] - before[kind]) / span)


def bench_flock(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    figures = flock_footprint(perch, display, seconds, 100, "roaming")
    column.load(FLOCK, figures, 5, display=30)
    column.memory(FLOCK, figures, 16)
    column.row(f"{FLOCK}: frames presented/s", figures["presented"])


def bench_pack(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage
    pack = os.environ.get("PERCH_BENCH_PACK") or stand_in_pack.make(perch.home / "stand-in")
    perch.run("pack", "import", "--wear", pack)
    # At 320 no clip fits the frame cache, so every frame is decoded.
    for size in 96, 194, 320:
        perch.run("config", "set", "pet.size", size)
        figures = footprint(settle(perch), display, seconds, settle=2)
        column.load(f"A video pack at size {size}", figures, 6)
        column.memory(f"A video pack at size {size}", figures, 16)
        perch.stop()


def bench_frame(stage: Stage, column: Column) -> None:
    figures = json.loads(subprocess.check_output([BUILD / "bench/bench-frame"]))
    column.row("One 3D frame, 192 px, ms", figures["ms_192"], 0.25)
    column.row("One 3D frame, 384 px, ms", figures["ms_384"], 0.8)


def bench_hook(stage: Stage, column: Column) -> None:
    perch, display, seconds = stage

    def call(payload: str) -> subprocess.Popen[str]:
        hook = subprocess.Popen([PERCH, "hook", "claude"], env=perch.env, stdin=subprocess.PIPE,
                                text=True)
        assert hook.stdin
        with hook.stdin:
            hook.stdin.write(payload)
        return hook

    settle(perch)
    payloads = claude_payloads("tools")
    usages = [os.wait4(call(payload).pid, 0)[2] for payload in payloads * 5]
    mean = statistics.mean(usage.ru_utime + usage.ru_stime for usage in usages)
    column.row("One hook call: CPU, ms", mean * 1e3, 3)

    times = []
    for _ in range(20):
        perch.hook(payloads[-1])
        time.sleep(1.5)
        times.append(milliseconds_to_change(display, BODY, lambda: call(payloads[1])))
        until(lambda: perch.pet()["activity"] == "working", "the hook")
    column.row("Hook started to changed pixels, ms", statistics.median(times), 20)
