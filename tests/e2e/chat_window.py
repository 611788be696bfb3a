"""The chat window, typed into with real keys and read as a screen reader would."""
import json
import subprocess

from atspi import FIELDS, Node, Reader
from harness import BUILD, DEADLINE, until


def folder_of(perch, character="bird"):
    return perch.home / "data/perch/chat" / character


def store(perch, name, title, texts, time=1000, character="bird", **last):
    """A conversation in which the user and the pet take turns. `last` adds to the last message."""
    messages = [{"role": ("user", "assistant")[index % 2], "time": time, "text": text}
                for index, text in enumerate(texts)]
    messages[-1].update(last)
    folder_of(perch, character).mkdir(parents=True, exist_ok=True)
    path = folder_of(perch, character) / f"{name}.json"
    path.write_text(json.dumps({"version": 1, "title": title, "messages": messages}))
    return path


class ChatWindow(Reader):
    def __init__(self, perch, display):
        super().__init__(perch, display)
        self.perch, self.display, self.process = perch, display, None

    def start(self, *arguments):
        """As our own child, so that a warning or a crash shows in how it ends."""
        process = subprocess.Popen([BUILD / "src/panel/perch-panel", "chat", *arguments],
                                   env=self.perch.env, stdout=subprocess.DEVNULL)
        self.display.processes.append(process)
        return process

    def open(self, *arguments):
        self.process = self.start(*arguments)
        self.id = until(self.display.active_window, "the window")

    def go(self, *arguments):
        assert self.start(*arguments).wait(DEADLINE) == 0

    def close(self):
        self.display.run("wmctrl", "-ic", self.id)
        assert self.process.wait(DEADLINE) == 0

    @property
    def box(self):
        return self.display.frame(self.display.x.create_resource_object("window", self.id))

    def type(self, text):
        self.display.xdotool("type", "--delay", 1, text)

    def draft_becomes(self, text):
        field = self.find("Message", FIELDS)
        until(lambda: field.text == text, f"the draft “{text}”")

    def pastes(self, text):
        field = self.find("Message", FIELDS)
        until(lambda: field.text == text or self.display.key("ctrl+a", "ctrl+v"), "the copy")

    def send(self, text):
        self.type(text)
        until(lambda: self.look(lambda node: node.name == "Send" and node.has("sensitive")), "Send")
        self.display.key("Return")

    def dialog_opens(self):
        until(lambda: self.display.active_window() not in (0, self.id), "a dialog")

    def dialog_closes(self):
        until(lambda: self.display.windows() == [self.id] == [self.display.active_window()],
              "the dialog to go")

    def has_label(self, text):
        """Other than the excerpt in a row of the sidebar."""
        def parent(node):
            return Node(self, *node.get("Accessible", "Parent"))

        return self.look(lambda node: node.name == text and node.role == "label"
                         and parent(parent(node)).role != "list item")

    def label(self, text):
        until(lambda: self.has_label(text), f"the text “{text}”")
