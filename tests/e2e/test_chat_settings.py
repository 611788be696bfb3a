"""Chat's page, the quick box and the island's balance, against the mock."""
import json
import subprocess
import threading

import pytest

from atspi import FIELDS, Reader
from display import Display
from harness import BUILD, DEADLINE, until
from island import island
from keyring_daemon import files_holding
from mock_llm import refusal
from sway import Window

KEY = "sk-typed-in-the-page-7391"


def launch(perch, display, *arguments):
    """As our own child, so that a warning or a crash shows in how it ends."""
    process = subprocess.Popen([BUILD / "src/panel/perch-panel", *arguments], env=perch.env)
    display.processes.append(process)
    until(display.active_window, "the window to have the keyboard")
    return process


def write(display, text, *keys):
    display.xdotool("type", "--delay", 2, text)
    display.key(*keys)


def stored(perch, name):
    return perch.run("config", "get", f"chat.{name}").stdout.strip()


@pytest.fixture
def reader(perch, plain_display):
    perch.run("config", "set", "reduce_motion", "true")
    return Reader(perch, plain_display)


def test_from_nothing_to_a_working_connection_with_the_key_in_no_file(
        perch, plain_display, reader, keyring, llm):
    llm.key = KEY
    perch.run("config", "set", "chat.address", "http://elsewhere.invalid/v1")
    perch.run("config", "set", "chat.key_variable", "ANOTHERS_KEY")
    process = launch(perch, plain_display, "settings", "chat")
    reader.sees("Messages go to elsewhere.invalid")
    reader.sees("plain http to another computer")
    plain_display.key(*["Tab"] * 4)
    reader.focus_reaches("Provider: OpenAI-compatible")
    plain_display.key("space")
    reader.find("Anthropic", {"label"})
    plain_display.key("Home", "Down", "Down", "Return")
    until(lambda: stored(perch, "provider") == "deepseek", "the provider to be saved")
    assert [stored(perch, name) for name in ("address", "model", "key_variable")] == [""] * 3
    reader.sees("Messages go to DeepSeek (api.deepseek.com)")
    reader.find("Address", FIELDS).set_text(f"{llm.url}/v1")
    reader.sees("Messages go to DeepSeek (on this computer)")
    reader.sees("No key is saved.")
    plain_display.key("Tab", "Tab")
    write(plain_display, KEY, "Return")
    reader.sees("A key is saved")
    assert llm.requests == []

    reader.press("List Models")
    reader.press("mock-small")
    reader.press("Test Connection")
    reader.sees("It works: mock-small")
    reader.press("Show Balance")
    reader.sees("¥12.30")
    assert [request.headers["Authorization"] for request in llm.requests] == [f"Bearer {KEY}"] * 3
    assert files_holding(perch.home, KEY) == []

    reader.press("Remove the Key")
    reader.sees("No key is saved.")
    reader.press("Test Connection")
    reader.sees("needs a key")
    plain_display.key("Escape")
    assert process.wait(DEADLINE) == 0 and len(llm.requests) == 3


def test_the_persona_and_notes_on_the_page_are_those_that_are_sent(
        perch, plain_display, reader, llm):
    def system_prompt():
        perch.run("ask", "Hello")
        return llm.chats[-1]["messages"][0]["content"]

    process = launch(perch, plain_display, "settings", "chat")
    reader.sees("This is the default persona.")
    reader.find("Persona", FIELDS).set_text("You are a <b>pirate.")
    reader.sees("This persona is your own.")
    perch.run("ask", "Remember: I like <i>tea & toast")
    reader.find("Forget: I like <i>tea & toast")
    assert "<b>pirate" in (prompt := system_prompt()) and "tea & toast" in prompt
    reader.press("Forget: I like <i>tea & toast")
    reader.sees("No notes yet")
    reader.press("Restore the Original")
    reader.sees("This is the default persona.")
    assert "curious" in reader.find("Persona", FIELDS).text
    assert "pirate" not in (prompt := system_prompt()) and "toast" not in prompt
    plain_display.key("Escape")
    assert process.wait(DEADLINE) == 0


def test_the_quick_box_hides_while_it_waits_and_comes_back_with_a_failure(
        perch, plain_display, reader, llm):
    perch.start()
    perch.ask("place", x=1200, y=1024)
    pet = perch.until(motion="resting")["box"]
    go_on = threading.Event()
    llm.scripts = [["Slowly, ", go_on, "yes."], refusal(402, "Insufficient Balance"), ["Fine."]]
    process = launch(perch, plain_display, "ask")
    window = plain_display.x.create_resource_object("window", plain_display.active_window())
    until(lambda: 0 < pet[0] - plain_display.frame(window)[2] < 30, "the box beside the pet")
    assert pet[1] - 30 < plain_display.frame(window)[1] < pet[3]
    reader.sees(f"Goes to 127.0.0.1:{llm.server_port} (on this computer)")
    assert llm.requests == []
    write(plain_display, "First?", "Return")
    until(lambda: llm.chats and not plain_display.windows(), "the box to go")

    assert launch(perch, plain_display, "ask", "0").wait(DEADLINE) == 0
    write(plain_display, "Second?", "Return")
    reader.sees("Insufficient Balance")
    assert reader.find("Your Question", FIELDS).text == "Second?"
    until(plain_display.active_window, "the box to be back")
    plain_display.key("Return")
    until(lambda: "Fine." in json.dumps(perch.status()), "the second answer in the bubble")
    go_on.set()
    assert process.wait(DEADLINE) == 0
    assert "Slowly, yes." in json.dumps(perch.status())
    [conversation] = (perch.home / "data/perch/chat/bird").glob("quick-*.json")
    texts = [message["text"] for message in json.loads(conversation.read_text())["messages"]]
    assert texts == ["First?", "Slowly, yes.", "Second?", "Fine."]


def test_the_quick_box_floats_on_sway_and_escape_sends_nothing(perch, sway, llm):
    process = launch(perch, sway, "ask")
    assert sway.node(Window(sway.active_window()))["type"] == "floating_con"
    sway.key("x", "Escape")
    assert process.wait(DEADLINE) == 0 and llm.requests == []


def test_the_quick_box_floats_on_i3_and_shows_the_answer_when_there_is_no_pet(perch, llm):
    config = perch.home / "i3.conf"
    config.write_text("# i3 config file (v4)\nfont fixed\n")
    display = Display(perch.home, manager=("i3", "-c", config))
    try:
        perch.env["DISPLAY"] = display.name
        reader = Reader(perch, display)
        launch(perch, display, "ask")
        window = display.x.create_resource_object("window", display.active_window())
        left, top, right, bottom = display.frame(window)
        assert right - left < 500 and bottom - top < 120
        write(display, "Anyone?", "Return")
        reader.sees("Hello from the mock.")
    finally:
        display.close()


def test_the_balance_is_asked_seldom_and_never_shown_stale(perch, llm):
    def balance():
        [metric] = island(perch)["metrics"]
        return metric["reason"] or metric["text"]

    def pass_minutes(count):
        nonlocal clock
        clock += 60 * count
        perch.ask("set_clock", unix=clock)
        perch.advance(0.1)

    def becomes(words):
        until(lambda: perch.advance(0.02) and words in balance(), f"the balance to be “{words}”")

    def change(key, value):
        """In the file, so that the address is the mock's at every moment."""
        config = perch.config / "config.json"
        config.write_text(json.dumps({**json.loads(config.read_text()), key: value}))
        perch.ask("reload")
        perch.advance(0.1)

    clock = 1800000000
    perch.env.update(PERCH_FAKE_TIME=str(clock), THE_KEY=KEY)
    perch.run("module", "enable", "agent_link", "dynamic_island")
    perch.run("config", "set", "chat.key_variable", "THE_KEY")
    perch.start("--backend", "headless", "--fake-clock")
    change("island.metrics", "balance")
    becomes("it needs chat, with DeepSeek")
    change("chat.provider", "deepseek")
    assert balance() == "still measuring"
    pass_minutes(2)
    becomes("¥12.30")
    pass_minutes(14)
    assert balance() == "¥12.30" and len(llm.requests) == 1

    llm.key = "another"
    pass_minutes(3)
    becomes("key")
    assert island(perch)["metrics"][0]["text"] == "--" and len(llm.requests) == 2
    llm.key, llm.balance = None, "nonsense"
    failure = balance()
    pass_minutes(16)
    until(lambda: perch.advance(0.02) and balance() != failure, "the second failure")
    llm.balance = {"balance_infos": [{"currency": "USD", "total_balance": "1.05"}]}
    pass_minutes(20)
    llm.balance["balance_infos"][0]["total_balance"] = "0.95"
    pass_minutes(11)
    becomes("$0.95")
    assert len(llm.requests) == 4

    perch.ask("hide")
    perch.advance(1)
    pass_minutes(60)
    perch.run("module", "disable", "chat")
    perch.ask("reload")
    perch.ask("show")
    becomes("it needs chat, with DeepSeek")
    assert len(llm.requests) == 4
