"""dsh-pet's bridge directory, with files written here from its documented format."""
import json
import os
import select
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest

from harness import end, frozen, until


def line(event, session="s", **fields):
    named = {"sessionId": session} if session else {}
    return json.dumps({"ts": time.time(), "agent": "dsh", "event": event, **named,
                       **fields}).encode() + b"\n"


def turn(number, session="s"):
    return b"".join(line(event, session, sourceTurn=str(number))
                    for event in ("turn/start", "turn/end"))


class Dsh:
    """The writer and its web port, which stays bound so that it is never anyone else's."""

    def __init__(self, perch, port):
        self.perch, self.port = perch, port
        self.folder = perch.home / ".config/dsh-pet-bridge"
        self.file = self.folder / "dsh.jsonl"
        self.marks = 0

    def start(self, *clock):
        self.perch.start("--backend", "headless", *clock)
        until(self.is_watched, "the watch")
        return self

    def is_watched(self):
        nearest = next(path for path in (self.folder, *self.folder.parents) if path.exists())
        for info in Path(f"/proc/{self.perch.process.pid}/fdinfo").iterdir():
            try:
                if f" ino:{nearest.stat().st_ino:x} " in info.read_text():
                    return True
            except FileNotFoundError:
                pass
        return False

    def write(self, *data):
        self.folder.mkdir(parents=True, exist_ok=True)
        with self.file.open("ab") as file:
            file.write(b"".join(data))

    def sessions(self):
        return {session["id"]: session for session in self.perch.status()["sessions"]}

    def states(self):
        return {name: each["state"] for name, each in self.sessions().items() if name != "mark"}

    def until(self, **states):
        until(lambda: self.states() == states, states)

    def tell(self, *data):
        """Writes, and waits until all of it has been read."""
        self.marks += 1
        self.write(*data, line("AgentStatus", "mark", type="session/meta",
                               projectName=str(self.marks)))
        until(lambda: self.sessions().get("mark", {}).get("project") == str(self.marks), "the mark")
        return self.states()

    def turns(self):
        return max(self.perch.status()["growth"]["xp"] - 5, 0) / 10

    def is_probed(self):
        return bool(select.select([self.port], [], [], 0)[0])

    def take_probe(self):
        until(self.is_probed, "a probe")
        with self.port.accept()[0] as connection:
            assert connection.recv(1) == b""


@pytest.fixture
def dsh(perch):
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        perch.run("module", "enable", "agent_link")
        perch.run("config", "set", "agent_link.dsh_port", port.getsockname()[1])
        perch.run("config", "set", "agent_link.dsh", "true")
        yield Dsh(perch, port)
        perch.stop()


@pytest.fixture
def process(dsh):
    process = subprocess.Popen(["sleep", "1000"])
    dsh.file = dsh.folder / f"dsh-{process.pid}.jsonl"
    yield process
    end(process)


def test_a_turn_goes_through_its_states(dsh, perch):
    dsh.start("--fake-clock")
    for record, status in [
        (line("turn/start", projectName="shop", sourceTurn="1"), "is working in shop"),
        (line("tool/call", tool="bash"), "is working in shop: running a command"),
        (line("cordis/request-run", payload={"requiresApproval": True}) + line("tool/result"),
         "needs you in shop: it asks for approval"),
        (line("cordis/request-run-resolved"), "is working in shop"),
        (line("question/requested"), "needs you in shop: it has a question"),
        (line("question/resolved") + line("llm/retry"), "is working in shop: retrying"),
        (line("turn/end") + line("AgentStatus", None, state="idle"), "finished in shop"),
        (line("turn/start") + line("turn/end", reasonKind="error"),
         "failed in shop: the API request failed"),
    ]:
        dsh.tell(record)
        assert perch.status()["status"]["line"] == f"DSH {status}"
    assert dsh.tell(line("turn/start"), line("turn/end", reasonKind="aborted")) == {"s": "idle"}
    assert dsh.turns() == 1


def test_an_approval_lapses_after_120_seconds_but_not_a_question(dsh, perch):
    dsh.start("--fake-clock").tell(line("approval/request", "a"), line("question/requested", "q"))
    perch.advance(119)
    assert dsh.states() == {"a": "needs_you", "q": "needs_you"}
    perch.advance(2)
    dsh.until(a="working", q="needs_you")


def test_the_summed_status_makes_no_session_of_its_own(dsh):
    dsh.start().write(line("AgentStatus", None, state="working"))
    dsh.until(**{"dsh.jsonl": "working"})
    assert dsh.tell(line("turn/start", "a"), line("turn/start", "b"), line("turn/end", "b"),
                    line("AgentStatus", None, state="working")) == {"a": "working", "b": "finished"}
    assert dsh.tell(line("AgentStatus", None, state="idle")) == {"a": "idle", "b": "finished"}


def test_the_setting_acts_at_once_and_nothing_is_replayed(dsh, perch):
    dsh.port.listen()
    dsh.write(turn(1, "old"), line("turn/start", "cut")[:20])
    dsh.start()
    assert not dsh.is_probed()
    assert dsh.tell(line("turn/start", "cut")[20:], line("turn/start")) == {"s": "working"}
    dsh.take_probe()
    perch.run("config", "set", "agent_link.dsh", "false")
    until(lambda: not dsh.is_watched() and not dsh.sessions(), "the bridge to stop")
    dsh.write(turn(1, "meanwhile"))
    perch.run("config", "set", "agent_link.dsh", "true")
    until(dsh.is_watched, "the watch")
    assert dsh.tell(line("approval/request", "new")) == {"new": "needs_you"}
    assert dsh.turns() == 0


@pytest.mark.parametrize("is_on", ["true", "false"])
def test_with_no_session_there_is_no_probe(dsh, perch, is_on):
    dsh.port.listen()
    dsh.write(turn(1))
    perch.run("config", "set", "agent_link.dsh", is_on)
    perch.start("--backend", "headless", "--fake-clock").advance(60)
    perch.ask("reload")
    assert dsh.is_watched() == (is_on == "true") and not dsh.is_probed()


def test_the_folder_may_come_late_and_be_made_again(dsh):
    assert dsh.start().tell(line("turn/start", "a")) == {"a": "working"}
    shutil.rmtree(dsh.folder.parent)
    assert dsh.tell(line("turn/end", "a")) == {"a": "finished"}
    dsh.file.unlink()
    assert dsh.tell(turn(2, "a"), turn(3, "a")) and dsh.turns() == 3


def test_the_folder_can_be_moved(dsh, perch):
    dsh.folder = perch.home / "elsewhere"
    dsh.file = dsh.folder / "dsh.jsonl"
    perch.env["DSH_PET_BRIDGE_DIR"] = str(dsh.folder)
    assert dsh.start().tell(turn(1)) == {"s": "finished"}


def test_a_bad_line_loses_nothing_else(dsh):
    dsh.start().write(b"\xef\xbb\xbf")
    os.mkfifo(dsh.folder / "dsh-fifo.jsonl")
    (dsh.folder / "other.jsonl").write_bytes(turn(1, "other"))
    dsh.tell(line("turn/end", sourceTurn="0").replace(b"\n", b"\r\n"))
    rubbish = [b"", b"\0\xff{", b"[" * 5000, b'{"event": "turn/end', b'{"event": "\xff"}', b"7",
               b" " * 200000 + line("turn/end", "long").strip()]
    for number, each in enumerate(rubbish, 1):
        assert dsh.tell(each, b"\n", turn(number)) == {"s": "finished"}
    assert dsh.turns() == 1 + len(rubbish)


def test_a_half_written_line_waits_for_its_rest(dsh):
    finish = line("turn/end")
    dsh.start().write(line("turn/start"), finish[:30])
    dsh.until(s="working")
    dsh.write(finish[30:])
    dsh.until(s="finished")


def test_rotation_and_truncation_lose_nothing(dsh, perch):
    dsh.start().tell(turn(0))
    with frozen(perch.process):
        dsh.write(*(turn(number) for number in range(1, 5001)))
        dsh.file.rename(f"{dsh.file}.1")
        dsh.write(turn(5001), turn(5002))
    dsh.tell()
    assert dsh.turns() == 5003
    dsh.file.write_bytes(line("turn/start"))
    dsh.until(s="working")


def test_old_files_and_many_sessions_keep_nothing_new_out(dsh):
    dsh.write()
    for number in range(1500):
        (dsh.folder / f"dsh-old{number}.jsonl").write_bytes(turn(number, "old"))
    dsh.start().file = dsh.folder / "dsh-new.jsonl"
    states = dsh.tell(line("turn/start"), *(turn(1, str(number)) for number in range(100)))
    assert states["s"] == "working" and len(states) == 63 and dsh.turns() == 100


@pytest.mark.parametrize("bridge_is_first", [True, False])
def test_a_turn_counts_once_beside_perchs_own_plugin(dsh, perch, process, bridge_is_first):
    def plugin():
        for kind in "turn/start", "turn/end":
            perch.hook(json.dumps({"type": kind, "sessionId": "s", "pid": process.pid,
                                   "data": {"turn": 1, "reason": {"kind": "completed"}}}), "dsh")

    dsh.start()
    if bridge_is_first:
        dsh.write(turn(1))
        dsh.until(s="finished")
    plugin()
    perch.hook(json.dumps({"type": "turn/start", "sessionId": "s", "data": {"turn": 2}}), "dsh")
    dsh.write(turn(1), turn(1, "helper"), turn(1, None), line("approval/request"))
    dsh.until(s="needs_you")
    dsh.write(line("approval/decided"))
    dsh.until(s="working")
    perch.run("config", "set", "agent_link.dsh", "false")
    until(lambda: not dsh.is_watched(), "the bridge to stop")
    assert dsh.turns() == 1 and dsh.states() == {"s": "working"}


def test_records_that_outlast_the_plugins_session_do_not_bring_it_back(dsh, perch, process):
    def plugin(kind):
        perch.hook(json.dumps({"type": kind, "sessionId": "s", "pid": process.pid}), "dsh")

    dsh.start()
    plugin("turn/start")
    dsh.write(line("approval/request"))
    dsh.until(s="needs_you")
    plugin("session/disposed")
    dsh.write(line("turn/end"), turn(1, "helper"))
    dsh.file = dsh.folder / "dsh.jsonl"
    assert dsh.tell() == {} and dsh.turns() == 0


def test_a_port_that_falls_silent_drops_only_the_bridges_sessions(dsh, perch):
    dsh.port.listen()
    dsh.start().write(line("question/requested"))
    perch.run("event", "working", "--agent", "dsh", "--session", "script")
    dsh.take_probe()
    dsh.until(s="needs_you", script="working")
    dsh.port.shutdown(socket.SHUT_RDWR)
    dsh.until(script="working")


def test_a_new_port_is_probed_at_once(dsh, perch):
    dsh.start().tell(turn(1))
    with socket.create_server(("127.0.0.1", 0)) as dsh.port:
        perch.run("config", "set", "agent_link.dsh_port", dsh.port.getsockname()[1])
        until(dsh.is_probed, "a probe", deadline=20)
        perch.stop()


def test_a_headless_dsh_lasts_as_long_as_its_process_or_its_records(dsh, perch, process):
    dsh.start("--fake-clock").write(line("turn/start", "seen"))
    dsh.file = dsh.folder / "dsh.jsonl"
    dsh.write(line("turn/start", "unseen"))
    dsh.until(seen="working", unseen="working")
    perch.advance(601)
    dsh.until(seen="working")
    end(process)
    dsh.until()


def test_a_running_writer_outranks_its_port(dsh, process):
    dsh.port.listen()
    dsh.start().write(line("question/requested", "running"))
    dsh.file = dsh.folder / "dsh.jsonl"
    dsh.write(line("question/requested", "unknown"))
    dsh.until(running="needs_you", unknown="needs_you")
    for _ in range(2):
        dsh.take_probe()
    dsh.port.shutdown(socket.SHUT_RDWR)
    dsh.until(running="needs_you")


@pytest.mark.parametrize("asked, ended", [("question/requested", "question/resolved"),
                                          ("approval/request", "approval/decided")])
def test_each_wait_has_its_own_end(dsh, asked, ended):
    dsh.start().write(line(asked, callId="1"), line(asked, callId="2"))
    assert dsh.tell(line(ended, callId="1"), line(ended, callId="1")) == {"s": "needs_you"}
    assert dsh.tell(line(ended, callId="2")) == {"s": "working"}


def test_a_command_outside_a_turn_is_not_work(dsh):
    dsh.start().write(line("turn/start"), line("turn/end"))
    assert dsh.tell(line("command/run"), line("command/done")) == {"s": "finished"}
    assert dsh.sessions()["s"]["unseen"] and dsh.turns() == 1


def test_a_restart_keeps_the_sessions_and_goes_on_following_them(dsh, perch, process):
    dsh.start().tell(line("question/requested", callId="1"), line("turn/start", "other"))
    perch.run("restart")
    until(dsh.is_watched, "the watch")
    assert dsh.tell() == {"s": "needs_you", "other": "working"}
    assert dsh.tell(line("question/resolved", callId="1")) == {"s": "working", "other": "working"}
    end(process)
    dsh.until()
