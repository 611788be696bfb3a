"""An MPRIS player on a test's private bus. Its position moves only when the test moves it."""
import threading

from gi.repository import Gio, GLib

from bus import Bus
from harness import until

PATH, PLAYER = "/org/mpris/MediaPlayer2", "org.mpris.MediaPlayer2.Player"
PROPERTIES = "org.freedesktop.DBus.Properties"
TYPES = {str: "s", bool: "b", int: "x", float: "d", list: "as"}


def variant(value):
    if isinstance(value, dict):
        return GLib.Variant("a{sv}", variants(value))
    return value if isinstance(value, GLib.Variant) else GLib.Variant(TYPES[type(value)], value)


def variants(values):
    return {name: variant(value) for name, value in values.items()}


def track(title, length=200_000_000, **xesam):
    return {"mpris:length": length,
            **{f"xesam:{name}": value for name, value in {"title": title, **xesam}.items()}}


def music(perch, **wanted):
    """Waits until the status has these fields under `music`, and returns that."""
    seen = {}

    def matches():
        seen.update(perch.status()["music"])
        return wanted.items() <= seen.items()

    try:
        until(matches, wanted)
    except AssertionError as error:
        raise AssertionError(f"{error}; the music is {seen}") from None
    return seen


class MockPlayer(Bus):
    def __init__(self, perch, name, metadata, **properties):
        super().__init__(perch)
        self.calls, self.refuses, self.lock = [], False, threading.Lock()
        self.values = {"PlaybackStatus": "Playing", "Metadata": metadata, "Position": 0,
                       "Rate": 1.0, "CanControl": True, "CanPlay": True, "CanPause": True,
                       "CanGoNext": True, "CanGoPrevious": True, **properties}
        self.connection.add_filter(self._answer)
        self.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.RequestName", "su",
                  f"org.mpris.MediaPlayer2.{name}", 0)

    def _answer(self, connection, message, is_incoming):
        """On the connection's own thread, so that no main loop is needed."""
        if not is_incoming or message.get_message_type() != Gio.DBusMessageType.METHOD_CALL:
            return message
        member, reply = message.get_member(), message.new_method_reply()
        with self.lock:
            if member == "GetAll":
                reply.set_body(GLib.Variant("(a{sv})", [variants(self.values)]))
            elif member == "Get":
                reply.set_body(GLib.Variant("(v)", [variant(self.values["Position"])]))
            elif self.refuses:
                reply = message.new_method_error_literal("org.freedesktop.DBus.Error.Failed", "No")
            else:
                self.calls.append(member)
            connection.send_message(reply, Gio.DBusSendMessageFlags.NONE)
        return None

    def change(self, **values):
        """As MPRIS has it, the position is left out of the signal."""
        with self.lock:
            self.values.update(values)
            values.pop("Position", None)
            self.connection.emit_signal(None, PATH, PROPERTIES, "PropertiesChanged",
                                        GLib.Variant("(sa{sv}as)", (PLAYER, variants(values), [])))

    def seek(self, seconds):
        with self.lock:
            self.values["Position"] = position = int(seconds * 1e6)
            self.connection.emit_signal(None, PATH, PLAYER, "Seeked",
                                        GLib.Variant("(x)", [position]))

    def quit(self):
        self.connection.close_sync()
