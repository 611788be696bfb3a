"""A test's own connection to its private session bus."""
from gi.repository import Gio, GLib

from harness import DEADLINE


class Bus:
    def __init__(self, perch):
        self.connection = Gio.DBusConnection.new_for_address_sync(
            perch.env["DBUS_SESSION_BUS_ADDRESS"], Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT
            | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION)

    def call(self, name, path, member, types="", *arguments):
        return self.connection.call_sync(
            name, path, *member.rsplit(".", 1), GLib.Variant(f"({types})", arguments), None,
            Gio.DBusCallFlags.NONE, 1000 * DEADLINE).unpack()

    def properties(self, name, path, interface):
        return self.call(name, path, "org.freedesktop.DBus.Properties.GetAll", "s", interface)[0]

    def names(self):
        return self.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames")[0]
