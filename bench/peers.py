"""Other pets in the same scenes. Both are X11 programs."""
import os
import shutil
import sys

from rig import end, footprint
from measures import FLOCK, RESTING, START, USER, Stage, busy_hands, time_start
from table import Column


def find(name: str) -> str:
    return (shutil.which(name, path=os.environ["PATH"] + ":/usr/games")
            or sys.exit(f"budgets: {name} is not installed; run `scripts/packages bench`"))


def oneko(stage: Stage, column: Column) -> None:
    _, display, seconds = stage
    column.row(START, time_start(display, [find("oneko")], display.env, (930, 510, 990, 570)))
    cat = display.spawn(find("oneko"))
    figures = footprint(cat.pid, display, seconds, settle=15)
    column.load(RESTING, figures)
    column.memory(RESTING, figures)
    with busy_hands(display):
        column.load(USER, footprint(cat.pid, display, seconds, settle=2))


def xpenguins(stage: Stage, column: Column) -> None:
    """It never rests. It draws on the root window, which a compositor does not show, so it has no
    first frame here and costs the display less than it should."""
    _, display, seconds = stage
    for scene, count in (RESTING, 1), (FLOCK, 100):
        penguins = display.spawn(find("xpenguins"), "--quiet", "--penguins", count)
        figures = footprint(penguins.pid, display, seconds, settle=5)
        column.load(scene, figures)
        column.memory(scene, figures)
        end(penguins)
