"""logind's LockedHint and two screen savers, on a test's own bus. Each is locked while the folder
that is the argument has a file of its name."""
import sys
from pathlib import Path

from gi.repository import Gio, GLib

from mock_shortcuts import method

SAVERS = ["org.freedesktop.ScreenSaver", "org.gnome.ScreenSaver"]
LOGIND = "org.freedesktop.login1"


def is_locked(name):
    return Path(sys.argv[1], name).exists()


def export(path, interface, members):
    node = Gio.DBusNodeInfo.new_for_xml(
        f'<node><interface name="{interface}">{members}</interface></node>')
    connection.register_object(
        path, node.interfaces[0],
        lambda *given: given[-1].return_value(GLib.Variant("(b)", (is_locked(interface),))),
        lambda *_: GLib.Variant("b", is_locked(LOGIND)))


if __name__ == "__main__":
    connection = Gio.bus_get_sync(Gio.BusType.SESSION)
    export("/org/freedesktop/login1/session/auto", f"{LOGIND}.Session",
           '<property name="LockedHint" type="b" access="read"/>')
    for saver in SAVERS:
        export("/" + saver.replace(".", "/"), saver, method("GetActive", "", "b"))
    for each in *SAVERS, LOGIND:
        Gio.bus_own_name_on_connection(connection, each, 0)
    GLib.MainLoop().run()
