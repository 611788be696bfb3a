"""SIGKILL in the middle of saves.

The kernel stops the program at each step of a save (a file made, its mode set, written to, renamed)
since an inotify descriptor can send its owner any signal. It is let go on for a random number of
steps, and then killed. So no kill misses, however busy the machine is."""
import collections
import contextlib
import ctypes
import fcntl
import json
import os
import random
import re
import select
import shutil
import signal
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import PERCH
from stored_files import (FOLDERS, RELEASES, SAVES, STORED, fetch_forecast, home_in, is_leftover,
                          name_of)

KILLS = int(os.environ.get("PERCH_KILLS", 1000))
SEED = int(os.environ.get("PERCH_SEED", random.randrange(1 << 32)))
IN_MODIFY, IN_ATTRIB, IN_MOVED_TO, IN_CREATE = 0x2, 0x4, 0x80, 0x100
LIBC = ctypes.CDLL(None)
PACKS = "data/perch/characters/"
WAITING_FOR_A_LINE = ["sh", "-c", 'read go; exec "$@"', "sh"]
BY_CHANCE = re.compile(rb'"time": \d+|"id": "[-0-9a-f]{36}"|\d+(?= \]\s*}\s*$)')


class Stepper:
    def __init__(self, home, owner):
        """`owner` is a process, or a group if it is negative."""
        self.home, self.owner = home, owner
        self.fd = LIBC.inotify_init1(os.O_CLOEXEC)
        self.watch_folders()
        fcntl.fcntl(self.fd, fcntl.F_SETFL, os.O_ASYNC)
        fcntl.fcntl(self.fd, fcntl.F_SETOWN, owner)
        fcntl.fcntl(self.fd, fcntl.F_SETSIG, signal.SIGSTOP)

    def watch_folders(self):
        for name in FOLDERS:
            for folder, _, _ in os.walk(self.home.home / name):
                LIBC.inotify_add_watch(self.fd, os.fsencode(folder),
                                       IN_MODIFY | IN_ATTRIB | IN_MOVED_TO | IN_CREATE)

    def count_events(self):
        count, events = 0, os.read(self.fd, 65536)
        while events:
            mask, length = struct.unpack_from("4xI4xI", events)
            count += bool(mask & (IN_MODIFY | IN_ATTRIB | IN_MOVED_TO | IN_CREATE))
            events = events[16 + length:]
        return count

    def follow(self, is_over, kill_at):
        """Returns the number of steps that were taken."""
        steps = 0
        while not is_over():
            if select.select([self.fd], [], [], 0.005)[0]:
                steps += self.count_events()
                self.watch_folders()
            if steps >= kill_at:
                os.kill(self.owner, signal.SIGKILL)
                break
            if not select.select([self.fd], [], [], 0)[0]:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(self.owner, signal.SIGCONT)
        os.close(self.fd)
        return steps


def attempt(home, save, kill_at=1 << 30):
    """Returns the steps that were taken, and whether the program died of the kill."""
    with ThreadPoolExecutor(1) as pool:
        if save.program == "pet":
            victim = home.start_pet().process
            if "divination" in save.command:
                fetch_forecast(home, hours=13)
            stepper = Stepper(home, victim.pid)
            # The answer to a later request shows that what follows the save is saved too.
            work = pool.submit(lambda: (home.save(save), home.advance(0.001)))
        else:
            victim = subprocess.Popen([*WAITING_FOR_A_LINE, PERCH, *save.command],
                                      env=home.env, cwd=home.home, start_new_session=True,
                                      stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                                      stderr=subprocess.PIPE)
            stepper = Stepper(home, -victim.pid)
            work = pool.submit(victim.communicate, b"\n")
        steps = stepper.follow(work.done, kill_at)
    # A pet that has finished is killed too, as it would save again on its way out.
    victim.kill()
    home.process = None
    return steps, victim.wait() == -signal.SIGKILL and steps >= kill_at


def versions(home):
    """By path. A pack counts as one file, since its frames must go with its manifest."""
    found = collections.defaultdict(dict)
    for path, data in home.files().items():
        if not is_leftover(path):
            whole = PACKS + path.split("/")[3] if path.startswith(PACKS) else path
            found[whole][path] = BY_CHANCE.sub(b"", data) if ".json" in path else data
    return found


def is_without_reply(path, home, new_files):
    """A message is saved before it is sent, and so a conversation has a version in between."""
    if "/chat/" not in path:
        return False
    found, new = (json.loads(data)["messages"] for data in (home.files()[path], new_files[path]))
    return [message["text"] for message in found] == [message["text"] for message in new[:-1]]


def put_back(home, files):
    """What kills left behind stays, to see whether it piles up."""
    now = home.files()
    for path in now.keys() - files.keys():
        if not is_leftover(path):
            (home.home / path).unlink()
    for path, data in files.items():
        if now.get(path) != data:
            (home.home / path).write_bytes(data)


@pytest.fixture
def home():
    """On a real disk."""
    with home_in() as it:
        it.unpack(RELEASES[-1])
        yield it.use_mocks()


@pytest.fixture(scope="module")
def tally(request):
    counts = collections.Counter()
    yield counts
    with request.config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
        print(f"\nPERCH_SEED={SEED}", *(f"{count:5} {what}" for what, count in sorted(
            counts.items())), sep="\n")


@pytest.mark.parametrize("stored, save", SAVES, ids=[name_of(*pair) for pair in SAVES])
def test_a_kill_leaves_the_old_version_or_the_new(home, tally, stored, save):
    if "connect" in save.command:
        home.run("disconnect", "claude")
    if "import" in save.command:
        home.save(save)
        shutil.copy(home.home / "moth/idle.gif", home.home / "moth/walk.gif")
    # A first start brings the good copies up to date.
    home.start_pet().stop()
    old_files, old = home.files(), versions(home)
    steps, _ = attempt(home, save)
    new_files, new = home.files(), versions(home)
    assert old != new and steps > 0
    chance = random.Random(f"{SEED} {name_of(stored, save)}")
    kills, share = 0, -(-KILLS // len(SAVES))
    for _ in range(2 * share):
        put_back(home, old_files)
        _, was_killed = attempt(home, save, chance.randint(1, steps))
        found = versions(home)
        for path in found.keys() | old.keys():
            assert (found.get(path) in (old.get(path), new.get(path))
                    or is_without_reply(path, home, new_files)), f"{path}, PERCH_SEED={SEED}"
        left = home.leftovers()
        assert max(collections.Counter(path.parent for path in left).values(), default=0) <= 2
        tally[f"kills of {save.program} within a save" if was_killed else "runs that ended"] += 1
        tally["left the old version" if found == old else "left the new version" if found == new
              else "left one file new and the next old, or a message with no reply"] += was_killed
        if (kills := kills + was_killed) == share:
            break
    assert kills == share
    put_back(home, old_files)
    attempt(home, save)
    assert versions(home) == new and not home.leftovers()


@pytest.mark.parametrize("kind, deletion", [("CHATS", ("chat", "delete", "sockets")),
                                            ("NOTES", ("chat", "forget", "1"))])
def test_deleted_text_is_not_kept_in_what_a_kill_left(home, kind, deletion):
    def holders():
        return [path for path, data in home.files().items() if words in data]

    home.run("chat", "delete", "notes")
    [stored] = [stored for stored in STORED if stored.kind == kind]
    words = b"Why does this hang" if kind == "CHATS" else b"I like tea"
    old_files = home.files()
    for step in range(1, 20):
        put_back(home, old_files)
        attempt(home, stored.saves[0], step)
        if any(map(is_leftover, holders())):
            break
    assert any(map(is_leftover, holders()))
    home.run(*deletion)
    assert not holders()
