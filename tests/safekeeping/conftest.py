import subprocess
import tempfile
from pathlib import Path

import pytest

from stored_files import RELEASES, home_in


def mount(*arguments):
    subprocess.run(["mount", *arguments], check=True)


class Disk:
    """A small file system that holds a home, but for its runtime folder."""

    def __init__(self, folder):
        self.folder, self.ballast = folder, folder / "ballast"
        mount("-t", "tmpfs", "-o", "size=2m", "none", folder)
        (folder / "run").mkdir()
        mount("-t", "tmpfs", "-o", "mode=700", "none", folder / "run")

    def fill(self, but_pages=0):
        with pytest.raises(OSError, match="No space"):
            self.ballast.write_bytes(bytes(4 << 20))
        with self.ballast.open("r+b") as file:
            file.truncate(self.ballast.stat().st_size - 4096 * but_pages)

    def protect(self):
        mount("-o", "remount,bind,ro", self.folder)

    def mend(self):
        mount("-o", "remount,bind,rw", self.folder)
        self.ballast.unlink(missing_ok=True)


@pytest.fixture
def disk():
    with tempfile.TemporaryDirectory(prefix="perch-") as folder:
        yield Disk(Path(folder))
        subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(params=[(Disk.fill, "No space left on device"),
                        (Disk.protect, "Read-only file system")], ids=["full", "read-only"])
def spoil(request, disk):
    """Makes saves fail, and returns the cause that the user should be told."""
    method, cause = request.param
    return lambda: method(disk) or cause


@pytest.fixture
def home(disk):
    with home_in(disk.folder) as it:
        it.unpack(RELEASES[-1])
        yield it.use_mocks()
