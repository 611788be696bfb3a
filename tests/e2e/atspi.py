"""A window as a screen reader has it: AT-SPI, spoken directly on a test's private bus."""
import re
from pathlib import Path

from gi.repository import GLib

from bus import Bus
from harness import until

PREFIX = "org.a11y.atspi."
PROPERTIES = "org.freedesktop.DBus.Properties."
REGISTRY = PREFIX + "Registry"
STATES = {"checked": 4, "focused": 12, "pressed": 20, "sensitive": 24}
# GTK's names for roles differ by version.
BUTTONS = {"button", "push button", "toggle button", "radio button"}
SWITCHES = {"switch", "check box", "checkbox"}
FIELDS = {"text box", "search box", "text", "entry"}
CONTROLS = BUTTONS | SWITCHES | FIELDS | {"combo box", "slider", "spin button", "progress bar"}


class Node:
    def __init__(self, bus, owner, path):
        self.bus, self.owner, self.path = bus, owner, path

    def call(self, member, *arguments):
        reply = self.bus.call(self.owner, self.path, member, *arguments)
        return reply[0] if reply else None

    def get(self, interface, name):
        return self.call(PROPERTIES + "Get", "ss", PREFIX + interface, name)

    @property
    def name(self):
        """Older GTK gives a label twice if it has a mnemonic."""
        return re.sub(r"^_(.+) \1$", r"\1", self.get("Accessible", "Name"))

    @property
    def description(self):
        return self.get("Accessible", "Description")

    @property
    def role(self):
        return self.call(PREFIX + "Accessible.GetRoleName")

    @property
    def text(self):
        return self.call(PREFIX + "Text.GetText", "ii", 0, self.get("Text", "CharacterCount"))

    @property
    def height(self):
        return self.bus.call(self.owner, self.path, PREFIX + "Component.GetSize")[1]

    def has(self, state):
        return bool(self.call(PREFIX + "Accessible.GetState")[0] >> STATES[state] & 1)

    def walk(self):
        for child in self.call(PREFIX + "Accessible.GetChildren"):
            node = Node(self.bus, *child)
            yield node
            yield from node.walk()

    def press(self):
        until(lambda: self.has("sensitive"), f"“{self.name}” to be of use")
        assert self.call(PREFIX + "Action.DoAction", "i", 0)

    def set_text(self, text):
        assert self.call(PREFIX + "EditableText.SetTextContents", "s", text)

    def set_value(self, value):
        self.call(PROPERTIES + "Set", "ssv", PREFIX + "Value", "CurrentValue",
                  GLib.Variant("d", value))


class Reader(Bus):
    def __init__(self, perch, display):
        display.start_bus(perch)
        for env in perch.env, display.env:
            env["AT_SPI_BUS_ADDRESS"] = env["DBUS_SESSION_BUS_ADDRESS"]
        daemons = (Path(folder, "at-spi2-registryd") for folder in ("/usr/libexec", "/usr/lib"))
        display.start_service(REGISTRY, next(filter(Path.exists, daemons)))
        super().__init__(perch)
        self.root = Node(self, REGISTRY, "/org/a11y/atspi/accessible/root")

    def process_ids(self):
        return [self.call("org.freedesktop.DBus", "/",
                          "org.freedesktop.DBus.GetConnectionUnixProcessID", "s", owner)[0]
                for owner, _ in self.root.call(PREFIX + "Accessible.GetChildren")]

    def look(self, test):
        """The first node that passes, or None. It starts again if the window changes under it."""
        def search():
            try:
                return [next(filter(test, self.root.walk()), None)]
            except GLib.Error:
                return None

        return until(search, "the window to hold still")[0]

    def find(self, name, roles=CONTROLS):
        return until(lambda: self.look(lambda node: node.name == name and node.role in roles),
                     f"“{name}”")

    def press(self, name):
        self.find(name, BUTTONS | SWITCHES).press()

    def shows(self, words):
        return self.look(lambda node: words in node.name)

    def sees(self, words):
        return until(lambda: self.shows(words), f"the words “{words}”")

    def loses(self, words):
        until(lambda: not self.shows(words), f"the words “{words}” to go")

    def focus_reaches(self, name):
        until(lambda: self.look(lambda node: node.name == name and node.has("focused")),
              f"the focus on “{name}”")
