import tempfile

import pytest

from harness import Perch


@pytest.fixture
def perch():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        it = Perch(home)
        yield it
        it.stop()
