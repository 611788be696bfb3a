"""A window as a screen reader has it: AT-SPI, spoken directly on a test's private bus."""
from pathlib import Path

from gi.repository import Gio, GLib

from harness import DEADLINE, until

PREFIX = "org.a11y.atspi."
REGISTRY = PREFIX + "Registry"
STATES = {"checked": 4, "focusable": 11, "focused": 12, "pressed": 20, "sensitive": 24}


class Node:
    def __init__(self, bus, owner, path):
        self.bus, self.owner, self.path = bus, owner, path

    def call(self, interface, method, signature="", *values):
        arguments = GLib.Variant(f"({signature})", values) if signature else None
        reply = self.bus.call_sync(self.owner, self.path, interface, method, arguments, None,
                                   Gio.DBusCallFlags.NONE, DEADLINE * 1000).unpack()
        return reply[0] if reply else None

    def get(self, interface, name):
        return self.call("org.freedesktop.DBus.Properties", "Get", "ss", PREFIX + interface, name)

    @property
    def name(self):
        return self.get("Accessible", "Name")

    @property
    def role(self):
        return self.call(PREFIX + "Accessible", "GetRoleName")

    @property
    def text(self):
        return self.call(PREFIX + "Text", "GetText", "ii", 0, -1)

    def has(self, state):
        return bool(self.call(PREFIX + "Accessible", "GetState")[0] >> STATES[state] & 1)

    def walk(self):
        for child in self.call(PREFIX + "Accessible", "GetChildren"):
            node = Node(self.bus, *child)
            yield node
            yield from node.walk()

    def press(self):
        assert self.call(PREFIX + "Action", "DoAction", "i", 0)

    def set_text(self, text):
        assert self.call(PREFIX + "EditableText", "SetTextContents", "s", text)

    def set_value(self, value):
        self.call("org.freedesktop.DBus.Properties", "Set", "ssv", PREFIX + "Value", "CurrentValue",
                  GLib.Variant("d", value))


class Reader:
    def __init__(self, perch, display):
        display.start_bus(perch)
        address = perch.env["DBUS_SESSION_BUS_ADDRESS"]
        for env in perch.env, display.env:
            env["AT_SPI_BUS_ADDRESS"] = address
        daemons = (Path(folder, "at-spi2-registryd") for folder in ("/usr/libexec", "/usr/lib"))
        display.start_service(REGISTRY, next(filter(Path.exists, daemons)))
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
        self.root = Node(self.bus, REGISTRY, "/org/a11y/atspi/accessible/root")

    def close(self):
        self.bus.close_sync()

    def look(self, test):
        """The first node that passes. Nothing, while the window changes under the search."""
        try:
            return next(filter(test, self.root.walk()), None)
        except GLib.Error:
            return None

    def find(self, name, *roles):
        return until(lambda: self.look(
            lambda node: node.name == name and (not roles or node.role in roles)), f"“{name}”")

    def button(self, name):
        return self.find(name, "push button", "button", "toggle button")

    def switch(self, name):
        return self.find(name, "check box", "switch")

    def shows(self, words):
        return self.look(lambda node: words in node.name)

    def sees(self, words):
        until(lambda: self.shows(words), f"the words “{words}”")
