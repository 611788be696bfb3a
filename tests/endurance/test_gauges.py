"""The gauges do notice a leak."""
import contextlib
import os

import pytest

from display import Display
from gauges import assert_level, process_gauges, x_gauges


def test_descriptors_that_pile_up(perch):
    perch.start("--backend", "headless", "--fake-clock")
    readings = []
    with contextlib.ExitStack() as held:
        for _ in range(12):
            held.enter_context(perch.connect()).ask("status")
            readings.append(process_gauges(perch))
    assert_level(readings, {"threads": 0})
    with pytest.raises(AssertionError, match="descriptors"):
        assert_level(readings, {"descriptors": 0})


def test_pixmaps_that_pile_up(perch):
    readings = []
    with contextlib.closing(Display(perch.home)) as display:
        for _ in range(12):
            display.root.create_pixmap(8, 8, 24)
            readings.append(x_gauges(display, os.getpid()))
    with pytest.raises(AssertionError, match="PIXMAP"):
        assert_level(readings, {"X PIXMAP": 2})
