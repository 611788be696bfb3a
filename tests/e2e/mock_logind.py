"""logind's Inhibit, on a test's own bus. Each inhibitor is a file in the folder that is the
argument, for as long as it is held."""
import os
import sys
from pathlib import Path

from gi.repository import Gio, GLib

from mock_shortcuts import method

NAME = "org.freedesktop.login1"
XML = f'<node><interface name="{NAME}.Manager">{method("Inhibit", "ssss", "h")}</interface></node>'


def on_call(_bus, _sender, _path, _interface, _name, arguments, call):
    kept, given = os.pipe()
    what, who, _, mode = arguments
    mark = Path(sys.argv[1], f"{who} {mode} {what}.{kept}")
    mark.touch()
    GLib.unix_fd_add_full(0, kept, GLib.IOCondition.HUP, lambda *_: mark.unlink())
    call.return_value_with_unix_fd_list(GLib.Variant("(h)", (0,)),
                                        Gio.UnixFDList.new_from_array([given]))


if __name__ == "__main__":
    connection = Gio.bus_get_sync(Gio.BusType.SESSION)
    connection.register_object("/org/freedesktop/login1",
                               Gio.DBusNodeInfo.new_for_xml(XML).interfaces[0], on_call)
    Gio.bus_own_name_on_connection(connection, NAME, 0)
    GLib.MainLoop().run()
