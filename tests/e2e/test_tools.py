"""quick_launch and system_tools."""
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from display import Desktop
from harness import end, until
from test_menu import click, items, open_menu
from test_panel import becomes, panel  # noqa: F401

# It writes down its arguments and the signals that it was started without.
RECORDER = """#!/usr/bin/awk -f
BEGIN {
    while ((getline line < "/proc/self/status") > 0) if (line ~ /^SigBlk/) blocked = line
    print blocked "|" ARGV[1] > (ENVIRON["HOME"] "/opened")
}
"""
NOTHING_BLOCKED = "SigBlk:\t0000000000000000"


@pytest.fixture
def tools(perch):
    """With one application, which also takes text files and `note:` links."""
    perch.run("module", "enable", "quick_launch", "system_tools")
    perch.env["XDG_DATA_DIRS"] = f"{perch.home}/data:/usr/share"
    perch.env["DBUS_SYSTEM_BUS_ADDRESS"] = f"unix:path={perch.home}/bus"
    recorder = perch.home / "recorder"
    recorder.write_text(RECORDER)
    recorder.chmod(0o755)
    (perch.home / "data/applications").mkdir()
    (perch.home / "data/applications/notes.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=My Notes\nExec={recorder} %u\n")
    (perch.home / "config/mimeapps.list").write_text("".join(
        f"[{group}]\ntext/plain=notes.desktop\nx-scheme-handler/note=notes.desktop\n"
        for group in ("Default Applications", "Added Associations")))
    yield
    if "process" in perch.run("system_tools", "status").stdout:
        perch.run("system_tools", "stop", "--yes")


def opened(perch):
    file = perch.home / "opened"
    text = until(lambda: file.exists() and file.read_text(), "the application to start")
    file.unlink()
    return text.strip().split("|")


def names(perch):
    return [item["name"] for item in json.loads(perch.run("quick_launch", "list", "--json").stdout)]


def says(perch, words):
    until(lambda: words in json.dumps(perch.status()), f"the pet to say “{words}”")


def test_the_command_keeps_the_list_and_opens_each_kind_with_no_shell(tools, perch):
    file = perch.home / "a $(b); c.txt"
    file.write_text("words")
    for target in "notes", file, "note://www.today/$HOME":
        perch.run("quick_launch", "add", target)
    perch.run("quick_launch", "move", "today", 1)
    assert names(perch) == ["today", "My Notes", file.name]
    for item, argument in (1, "note://www.today/$HOME"), ("my notes", ""), (3, str(file)):
        perch.run("quick_launch", "run", item)
        assert opened(perch)[1] == argument
    perch.run("quick_launch", "remove", 2)
    assert names(perch) == ["today", file.name]
    for arguments, cause in [(["add", "absent"], "not installed"), (["add", "./x"], "not there"),
                             (["add", file], "already"), (["run", 3], "not on the list")]:
        assert cause in perch.run("quick_launch", *arguments, status=1).stderr
    perch.run("module", "disable", "quick_launch")
    assert "is off" in perch.run("quick_launch", "list", status=1).stderr


def test_a_host_with_a_port_is_a_link_and_one_that_nothing_opens_says_so(tools, perch):
    for target in "localhost:3000", "127.0.0.1:8080/a", "unheard-of:1":
        perch.run("quick_launch", "add", target)
    listed = json.loads(perch.run("quick_launch", "list", "--json").stdout)
    assert [item["target"] for item in listed] == [
        "http://localhost:3000", "http://127.0.0.1:8080/a", "unheard-of:1"]
    failure = perch.run("quick_launch", "run", 3, status=1).stderr
    assert "no application that opens unheard-of:1" in failure


def test_all_twenty_are_in_reach_of_the_ring_and_a_failure_is_said(tools, staged):
    listed = [{"name": f"Note {i}", "target": f"note:{i}", "mine": i} for i in range(1, 20)]
    listed[0]["target"] = "/gone.txt"
    path = staged.config / "quick_launch.json"
    path.write_bytes(b"\xef\xbb\xbf" + json.dumps({"version": 1, "items": listed}).encode())
    staged.run("quick_launch", "add", "note:last", "--name", "Last")
    assert json.loads(path.read_text("utf-8-sig"))["items"][:19] == listed
    assert "at most 20" in staged.run("quick_launch", "add", "note:more", status=1).stderr
    open_menu(staged, "everyday", "quick_launch", "quick_launch.more", "quick_launch.20")
    assert opened(staged) == [NOTHING_BLOCKED, "note:last"]
    says(staged, "Off you go, Last!")
    assert staged.advance(0.2)["mood"] == "greeting"
    open_menu(staged, "everyday", "quick_launch", "quick_launch.1")
    says(staged, "Note 1 did not open: the file /gone.txt is not there")


def test_the_heaviest_processes_are_named(tools, staged):
    script = "ballast = b'x' * 400_000_000\nprint(flush=True)\nwhile True: pass"
    busy = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE)
    try:
        with busy.stdout:
            busy.stdout.readline()
        top = json.loads(staged.run("system_tools", "top", "--json").stdout)
    finally:
        end(busy)
    [found] = [item for item in top["memory"] if item["pid"] == busy.pid]
    assert 400e6 < found["bytes"] < 450e6 and 0 < found["cpu"] < 120
    for order, key in ("memory", "bytes"), ("cpu", "cpu"):
        weights = [item[key] for item in top[order]]
        assert weights == sorted(weights, reverse=True) and 1 <= len(weights) <= 5
        assert weights[-1] > 0
    open_menu(staged, "everyday", "system_tools", "system_tools.top")
    says(staged, "Most memory: ")


def answer(perch, label):
    perch.advance(1)
    prompt = perch.status()["prompt"]
    click(perch, next(button["box"] for button in prompt["buttons"] if button["label"] == label))
    return prompt


def service(perch):
    return perch.status()["system_tools"]["service_pid"]


def test_the_service_starts_only_once_confirmed_and_is_known_after_a_restart(tools, staged):
    staged.run("config", "set", "system_tools.service", "sleep '100'")
    staged.ask("reload")
    staged.run("system_tools", "start", input="n\n", status=1)
    staged.ask("system_tools", action="start")
    assert answer(staged, "Not Now")["detail"] == "sleep '100'"
    assert service(staged) is None
    open_menu(staged, "everyday", "system_tools", "system_tools.start")
    answer(staged, "Start")
    pid = service(staged)
    assert Path(f"/proc/{pid}/cmdline").read_text() == "sleep\x00100\x00"
    assert NOTHING_BLOCKED in Path(f"/proc/{pid}/status").read_text()
    assert "already" in staged.run("system_tools", "start", "--yes", status=1).stderr
    staged.stop()
    staged.start("--backend", "headless", "--fake-clock").advance(3)
    assert service(staged) == pid
    open_menu(staged, "everyday", "system_tools")
    assert "system_tools.start" not in items(staged)
    staged.advance(0.5)
    click(staged, items(staged)["system_tools.stop"]["box"])
    answer(staged, "Stop")
    assert service(staged) is None


def test_the_whole_command_runs_and_the_status_is_also_json(tools, perch):
    assert json.loads(perch.run("system_tools", "status", "--json").stdout) == {"service_pid": None}
    perch.run("config", "set", "system_tools.service", "sh -c 'sleep 100; :' #fff")
    pid = json.loads(perch.run("system_tools", "start", "--yes", "--json").stdout)["service_pid"]
    assert Path(f"/proc/{pid}/cmdline").read_text().endswith("\0#fff\0")


def test_a_process_that_took_over_the_id_is_left_alone(tools, perch):
    for command, cause in [("", "no service is set"), (" ", "no service is set"), ("a 'b", "quote"),
                           ("false", "at once"), ("perch-absent", "did not start")]:
        perch.run("config", "set", "system_tools.service", command)
        assert cause in perch.run("system_tools", "start", "--yes", status=1).stderr
    perch.run("config", "set", "system_tools.service", "sleep 100")
    perch.run("system_tools", "start", input="y\n")
    record = perch.home / ".local/state/perch/service.pid"
    pid, rest = record.read_text().split(" ", 1)
    os.kill(int(pid), signal.SIGKILL)
    other = subprocess.Popen(["sleep", "100"], start_new_session=True)
    try:
        record.write_text(f"{other.pid} {rest}")
        assert "no service" in perch.run("system_tools", "stop", "--yes", status=1).stderr
        assert other.poll() is None
    finally:
        end(other)


@pytest.fixture
def private_bus(perch):
    desktop = Desktop(perch.home, 0, 0)
    desktop.start_bus(perch)
    yield desktop
    desktop.close()


def test_the_machine_is_kept_awake_only_while_an_agent_works(tools, private_bus, staged):
    held = staged.home / "held"
    held.mkdir()

    def after(event, *inhibitors):
        staged.run("event", event)
        until(lambda: tuple(file.stem for file in held.iterdir()) == inhibitors, inhibitors)

    staged.run("config", "set", "system_tools.keep_awake", "true")
    staged.ask("reload")
    after("working")
    says(staged, "logind does not keep the machine awake")
    after("finished")
    private_bus.start_service("org.freedesktop.login1", sys.executable,
                              Path(__file__).with_name("mock_logind.py"), held)
    for ending in "needs-you", "finished":
        after("working", "Perch block sleep")
        until(lambda: staged.status()["system_tools"]["keeps_awake"], "the status to tell")
        after(ending)
    assert "logind" not in json.dumps(staged.status())


def test_every_modules_page_is_listed_in_sight(tools, perch, panel):  # noqa: F811
    perch.run("module", "enable", "dynamic_island", "weather", "todo", "festival", "divination",
              "voice", "music")
    panel.open("system_tools")
    panel.find("Measure")
    pages = panel.look(lambda node: node.name == "Pages")
    assert pages.height < 690  # What the window has under its header.


def test_the_pages(tools, perch, panel):  # noqa: F811
    perch.run("module", "enable", "dynamic_island")
    perch.run("config", "set", "island.metrics", "gpu, clock")
    perch.run("config", "set", "system_tools.service", "sleep 100")
    perch.run("quick_launch", "add", "notes")
    panel.open("quick_launch")
    panel.find("Link").set_text("example.org")
    panel.press("Add the Link")
    panel.press("Move example.org Up")
    until(lambda: not panel.find("Move example.org Up").has("sensitive"), "the link to be first")
    panel.press("Remove My Notes")
    until(lambda: names(perch) == ["example.org"], "the application to go")
    perch.run("settings", "system_tools")
    panel.press("Measure")
    panel.press("Start the Service")
    panel.confirm("Start your service?", "Start")
    panel.sees("The service is running")
    panel.sees("By Memory")
    perch.run("settings", "island")
    panel.press("Move Clock Up")
    becomes(perch, "island.metrics", "clock, gpu")
