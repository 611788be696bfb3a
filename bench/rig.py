"""What the benchmarks share: the end-to-end harness, a standard desktop and bench/footprint."""
import contextlib
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
sys.path.insert(0, str(BENCH.parent / "tests/e2e"))

from display import Display  # noqa: E402
from harness import BUILD, PERCH, Perch, claude_payloads, end, until  # noqa: E402
from harness import make_chinese_locale  # noqa: E402
from sway import Sway  # noqa: E402
from wayland_wire import Camera  # noqa: E402
from webm_making import encode, mux  # noqa: E402

__all__ = ["BUILD", "PERCH", "claude_payloads", "desktop", "encode", "end", "flock_footprint",
           "footprint", "make_chinese_locale", "mux", "repeating", "until"]


@contextlib.contextmanager
def desktop(composited: bool = True, kind: str = "x11") -> Iterator[tuple[Any, Any]]:
    """Xvfb at 1920x1080 with openbox and picom, or sway; a terminal; and a Perch not started."""
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        perch, display = Perch(home), (Sway if kind == "sway" else Display)(home, 1920, 1080)
        try:
            perch.env.update(display.variables)
            if composited and kind == "x11":
                display.start_compositor()
            if kind == "sway":
                display.picture = Camera(display.variables["WAYLAND_DISPLAY"]).picture
            display.terminal(200, 500, command="cat >/dev/null")
            yield perch, display
            perch.stop()
        finally:
            if perch.process:
                end(perch.process)
            display.close()


@contextlib.contextmanager
def repeating(period: float, action: Callable[[int], object]) -> Iterator[None]:
    stop = threading.Event()

    def repeat() -> None:
        count = 0
        while not stop.wait(period if count else 0):
            action(count)
            count += 1

    thread = threading.Thread(target=repeat)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def footprint(pid: int, display: Any, seconds: float, settle: float = 0) -> dict[str, float]:
    others = ({"x_pct": None, "compositor_pct": display.server, "manager_pct": None}
              if isinstance(display, Sway) else
              {"x_pct": display.server, "compositor_pct": display.compositor,
               "manager_pct": display.manager})
    command = [sys.executable, str(BENCH / "footprint"), "--pid", str(pid),
               "--window", str(seconds), "--settle", str(settle)]
    for process in others.values():
        command += ["--also", str(process.pid)] if process else []
    figures = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    for name, process in others.items():
        figures[name] = figures["also_cpu_pct"][str(process.pid)] if process else 0
    return dict(figures)


def spread(perch: Any, count: int) -> None:
    """From all over the upper screen, so that they come down onto floor, window and each other."""
    with perch.connect() as connection:
        for slot in range(count):
            connection.ask("place", slot=slot, x=60 + slot % 19 * 100, y=100 + slot // 19 * 100)


def flock_footprint(perch: Any, display: Any, seconds: float, count: int,
                    scene: str) -> dict[str, float]:
    perch.run("config", "set", "collisions", str(scene == "roaming").lower())
    (perch.config / "overlay-active-pets.json").write_text(
        json.dumps({"version": 1, "slots": list(range(count))}))
    pid = perch.start().process.pid
    spread(perch, count)
    # The first stroll comes after 25 to 60 s.
    time.sleep(5 if scene == "falling" else 35)
    with repeating(2, lambda _: spread(perch, count * (scene == "falling"))):
        before, start = perch.status()["frames"], time.monotonic()
        figures = footprint(pid, display, seconds)
        after, span = perch.status()["frames"], time.monotonic() - start
    for kind in "presented", "rendered":
        figures[kind] = (after[kind] - before[kind]) / span
    return figures
