"""The chat window against a mock of both APIs."""
import contextlib
import io
import json
import threading

import pytest
from PIL import Image
from Xlib import X, Xatom
from Xlib.protocol import event

from chat_window import ChatWindow, folder_of, store
from display import count_pixels
from harness import DEADLINE, end, until
from mock_llm import CUT, STALL, Anthropic, Error, OpenAI, Reasoning, refusal
from test_drops import drag_from_gtk

MARKDOWN = """# Plan
Use *one* **two** `three` <b>four</b> &lt;span size="999999"&gt;

- [the manual](URL/link) ![a cat](URL/cat.png)

7. seventh

> quoted

| Name | Pipe |
| --- | --- |
| cell | `a|b` |

```python
print("<é>")
```
"""


@pytest.fixture
def window(perch, llm, plain_display):
    perch.run("config", "set", "reduce_motion", "true")
    perch.env["GSETTINGS_BACKEND"] = "memory"
    it = ChatWindow(perch, plain_display)
    yield it
    if it.process:
        end(it.process)


@pytest.fixture
def file_chooser(perch):
    """GTK's leaks, in functions that have no names to suppress."""
    perch.env["ASAN_OPTIONS"] = perch.env.get("ASAN_OPTIONS", "") + ":detect_leaks=0"


def saved(perch):
    [path] = folder_of(perch).glob("*.json")
    return [(message["text"], message.get("state"))
            for message in json.loads(path.read_text())["messages"]]


def test_a_reply_streams_in_as_inert_markdown_and_the_draft_is_guarded(perch, llm, window):
    display, rest = window.display, threading.Event()
    perch.run("module", "disable", "chat")
    window.open()
    window.sees("Chat Is Off")
    window.press("Switch Chat On")
    window.sees("Say hello to Pip")
    window.sees(f"{llm.url.removeprefix('http://')} (on this computer) · mock-small")
    window.focus_reaches("Message")

    window.type("<i>one")
    display.key("shift+Return", "ctrl+shift+u", "e", "9", "Return", "Escape")
    window.draft_becomes("<i>one\né")
    display.key("ctrl+w")
    window.dialog_opens()
    window.press("Cancel")
    window.dialog_closes()
    assert not llm.requests

    source = MARKDOWN.replace("URL", llm.url)
    llm.scripts = [[Reasoning("Let me see."), source[:12], rest, source[12:]]]
    display.key("Return")
    window.sees("Plan")
    window.label("<i>one\né")
    display.key("Escape")
    window.draft_becomes("")
    rest.set()
    window.label('print("<é>")')
    window.sees('Use one two three <b>four</b> <span size="999999">')
    for text in f"the manual ({llm.url}/link) a cat", "7.", "quoted", "cell", "a|b", "python":
        window.label(text)
    assert not window.shows("Let me see.")
    window.find("Reasoning").press()
    window.label("Let me see.")
    window.press("Copy Code")
    window.pastes('print("<é>")')
    window.press("Copy Message")
    window.pastes("<i>one\né")

    llm.scripts = [["Half a", STALL], ["Another half", STALL]]
    window.send("!")
    window.label("Half a")
    window.press("Stop")
    window.sees("Stopped · mock-small")
    window.press("Retry")
    window.label("Another half")
    assert not window.has_label("Half a")
    window.close()
    assert saved(perch) == [("<i>one\né", None), (source, "whole"), ("<i>one\né!", None),
                            ("Another half", "stopped")]
    assert {request.route for request in llm.requests} == {"/v1/chat/completions"}


@pytest.mark.parametrize("provider", ["custom", "anthropic"])
def test_each_failure_is_explained_and_nothing_is_lost(perch, llm, window, provider):
    llm.serve(perch, provider)
    perch.run("config", "set", "chat.key_variable", "TEST_KEY")
    perch.env["TEST_KEY"], llm.key = "wrong-key", "right-key"
    window.open()
    window.send("Why?")
    window.sees("did not accept the key")
    llm.key = None
    dialect = Anthropic if provider == "anthropic" else OpenAI
    halves = [dialect.encode("?").replace(b"?", half) for half in (b"\xe9\xb8", b"\x9f")]
    for script, explanation, partial in [
        (refusal(402, "Insufficient Balance"), "no balance left", None),
        (refusal(429, "<b>Slow"), "too many requests. Try again later. It said: “<b>Slow”", None),
        (refusal(503, "Loading model"), "still loading", None),
        (refusal(307, "", Location="http://127.0.0.1:1/v1"), "redirects to another server", None),
        (["Before the flood", *[Reasoning("hmm " * 5000)] * 11], "would not end",
         "Before the flood"),
        ([*halves, CUT], "cut short", "鸟"),
        (["Before the cut", CUT], "cut short", "Before the cut"),
        (["Before the error", Error("Overloaded")], "It said: “Overloaded”", "Before the error"),
    ]:
        llm.scripts = [script]
        window.display.key("ctrl+r")
        window.sees(explanation)
        window.label(partial or "Why?")

    llm.scripts = [["Before the kill", STALL]]
    window.send("And then?")
    window.label("Before the kill")
    window.process.kill()
    until(lambda: saved(perch)[-1] == ("Before the kill", "stopped"), "the partial reply")
    assert saved(perch)[:3] == [("Why?", None), ("Before the error", "failed"), ("And then?", None)]


def test_the_model_is_given_the_name_that_the_window_shows(perch, llm, window):
    perch.profile().write_text('{"version": 1, "pet.character": "cat"}')
    perch.profile(2).write_text('{"version": 1, "pet.name": "Momo", "pet.character": "bird"}')
    (perch.config / "overlay-active-pets.json").write_text('{"version": 1, "slots": [0, 2]}')
    window.open("bird")
    window.label("Say hello to Momo")
    window.send("Hi")
    assert "You are Momo," in until(lambda: llm.chats, "the request")[0]["messages"][0]["content"]


def test_a_stall_is_explained_and_an_unsaved_message_comes_back(perch, llm, window):
    perch.run("config", "set", "chat.patience_seconds", 1)
    store(perch, "killed", "Killed", ["Before", "Half"], state="unfinished")
    window.open()
    window.sees("This reply is unfinished.")
    llm.scripts = [["Before the stall", STALL]]
    window.press("Retry")
    window.label("Before the stall")

    # The reply goes on while another conversation is open.
    window.display.key("ctrl+n")
    window.sees("Say hello")
    perch.run("config", "set", "chat.address", "ftp://nowhere")
    window.sees("a server that is not set up yet")
    window.press("Goes to a server that is not set up yet · mock-small")
    window.dialog_opens()
    window.sees("Perch Settings")
    window.display.key("ctrl+w")
    window.dialog_closes()
    window.send("Precious words")
    window.sees("Set the server’s address")
    window.draft_becomes("Precious words")
    window.go("bird", "killed")
    window.sees("stopped waiting")
    window.label("Before the stall")
    window.display.key("ctrl+w")
    window.dialog_opens()
    window.press("Discard")
    assert window.process.wait(DEADLINE) == 0


def paste_picture(window):
    """Holds the clipboard until the window has taken a PNG from it."""
    display, png = window.display, io.BytesIO()
    Image.new("RGB", (64, 48), "red").save(png, "PNG")
    owner = display.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
    owner.set_selection_owner(display.atom("CLIPBOARD"), X.CurrentTime)
    kind = display.atom("image/png")

    def answer():
        asked = display.x.pending_events() and display.x.next_event()
        if not asked or asked.type != X.SelectionRequest:
            return None
        value = (kind, 8, png.getvalue()) if asked.target == kind else (Xatom.ATOM, 32, [kind])
        asked.requestor.change_property(asked.property, *value)
        asked.requestor.send_event(event.SelectionNotify(
            time=asked.time, requestor=asked.requestor, selection=asked.selection,
            target=asked.target, property=asked.property))
        display.x.sync()
        return asked.target

    until(lambda: answer() == display.atom("TARGETS"), "a question about the clipboard")

    def is_taken():
        target = answer()
        if not target:
            display.key("ctrl+v")
            target = until(answer, "a paste")
        return target == kind

    window.find("Attach Files")
    until(is_taken, "the paste")


def confirm_chooser(display):
    """The chooser may miss a Return, but one that came after it had gone would send the message."""
    display.key("Return")
    with contextlib.suppress(AssertionError):
        return until(lambda: len(display.windows()) == 1, "it to take", deadline=3)


@pytest.mark.usefixtures("file_chooser")
def test_files_are_chosen_dropped_and_pasted(perch, llm, window):
    display = window.display
    (perch.home / "notes.txt").write_text("chosen words")
    (perch.home / "dropped.txt").write_text("dropped words")
    (perch.home / "blob.bin").write_bytes(bytes(range(256)) * 4)
    window.open()
    for name, shown in ("blob.bin", "blob.bin"), ("notes.txt", "12 characters"):
        display.key("ctrl+o")
        window.dialog_opens()
        display.key("ctrl+l")
        window.type(str(perch.home / name))
        until(lambda: confirm_chooser(display), "the chooser to go")
        window.dialog_closes()
        window.sees(shown)
    window.press("Remove notes.txt")
    paste_picture(window)
    window.find("Remove Pasted picture.png")

    left, _, right, bottom = window.box
    log = drag_from_gtk(perch, display, "file", perch.home / "dropped.txt",
                        (right - 100, bottom - 50))
    until(lambda: count_pixels(display.picture((right - 12, bottom - 300, right, bottom - 100)),
                               lambda pixel: pixel[2] > pixel[0] + 100), "the drop's outline")
    display.release()
    window.find("Remove dropped.txt")
    until(lambda: "kept" in log.read_text(), "the drag to end")
    window.press("Send")
    window.label("Hello from the mock.")
    sent = json.dumps(llm.chats)
    assert "dropped words" in sent and "data:image/" in sent and "chosen words" not in sent
    assert not list((perch.home / "run").glob("perch-paste-*"))
    window.close()


@pytest.mark.usefixtures("file_chooser")
def test_conversations_are_found_renamed_pinned_exported_and_deleted(perch, llm, window):
    display = window.display
    long = store(perch, "long", "Long", [f"Number {n}." for n in range(5000)])
    store(perch, "shot", "Shot", ["Look"], 2000, attachments=[{"kind": "image", "name": "Screen"}])
    store(perch, "other", "Other", ["To the fox", "From the fox"], character="fox")
    (folder_of(perch) / "broken.json").write_text("{oops")
    window.open()
    window.sees("Sent, but not kept")
    window.sees("This message has no reply yet.")
    window.go("bird", "broken")
    window.sees("broken.json (")

    display.key("ctrl+f")
    window.type("NUMBER 1234")
    window.loses("Cannot be read")
    window.sees("Number 1234.")
    display.key("Return")
    window.label("Number 1235.")
    window.press("Show Earlier Messages")
    window.label("Number 1233.")
    window.press("Go to the End")
    window.label("Number 4998.")

    display.key("Escape", "F2")
    window.dialog_opens()
    window.type("<b>Counting")
    display.key("Return")
    window.dialog_closes()
    window.label("<b>Counting")
    display.key("ctrl+d")
    window.sees("Pinned")
    assert {"title": "<b>Counting", "pinned": True}.items() <= json.loads(long.read_text()).items()

    display.key("ctrl+s")
    window.dialog_opens()
    display.key("ctrl+a")
    window.type(f"{perch.home}/out.md")
    display.key("Return")
    window.dialog_closes()
    window.sees("Exported to out.md")
    assert "Number 4999." in (perch.home / "out.md").read_text()

    for answer, stays in ("Cancel", True), ("Delete", False):
        display.key("F10")
        window.sees("Delete…")
        display.key("d")
        window.dialog_opens()
        window.press(answer)
        window.dialog_closes()
        until(lambda: long.exists() == stays, answer)
    window.loses("Counting")

    perch.run("ask", "From a terminal")
    window.sees("Quick questions")
    window.go("fox")
    window.label("To the fox")
    store(perch, "other", "Other", ["To the fox", "Written meanwhile", "x", "y"], character="fox")
    window.label("Written meanwhile")
    window.press("Choose a Character")
    window.sees("Pip")
    display.key("Home", "Return")
    window.label("From a terminal")
    display.key("Escape")
    assert window.process.wait(DEADLINE) == 0


def test_hostile_markdown_is_shown_and_the_view_follows_unless_scrolled_up(perch, llm, window):
    display = window.display
    hostile = [">" * 10_000 + " deep", "w" * 200_000, "- " * 10_000 + "x", "- a\n" * 50_000,
               "*a **b " * 20_000, "```\n" + "c" * 200_000, "|a|b|\n|-|-|\n" + "|1|2|\n" * 30_000]
    for index, text in enumerate(hostile):
        store(perch, f"h{index}", "Hostile", [f"Case {index}", text])
    window.open("bird", "h0")
    window.label("deep")
    for index in range(1, len(hostile)):
        window.go("bird", f"h{index}")
        window.label(f"Case {index}")

    second, third = threading.Event(), threading.Event()
    lines = "line\n" * 60
    llm.scripts = [[lines + "first", second, f"\n\n{lines}second", third, f"\n\n{lines}third"]]
    display.key("ctrl+n")
    window.send("Go")
    window.sees("\nfirst")
    second.set()
    window.sees("\nsecond")
    assert not window.shows("Go to the End")
    until(lambda: display.key("Page_Up") or window.shows("Go to the End"), "the view to scroll")
    third.set()
    window.find("Retry")
    window.press("Go to the End")
    window.loses("Go to the End")
    window.close()
