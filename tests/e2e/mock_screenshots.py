"""The Screenshot portal, which takes its pictures with grim as wlroots' own does.

Its argument is a folder. There `mode` says how the next request goes, `shot.png` is the picture,
and a file appears for each method that is called."""
import subprocess
import sys
from pathlib import Path

from gi.repository import Gio, GLib

from mock_shortcuts import PATH, method

NAME = "org.freedesktop.portal.Desktop"
STORE = "org.freedesktop.impl.portal.PermissionStore"
REQUEST = "org.freedesktop.portal.Request"
INTERFACES = {
    "org.freedesktop.portal.Screenshot": method("Screenshot", ["s", "a{sv}"], "o")
    + '<property name="version" type="u" access="read"/>',
    REQUEST: method("Close", ""),
    STORE: method("Lookup", "ss", ["a{sas}", "v"])}
RESPONSES = {"cancel": 1, "refuse": 2}


def export(bus, path, name):
    node = Gio.DBusNodeInfo.new_for_xml(
        f'<node><interface name="{name}">{INTERFACES[name]}</interface></node>')
    bus.register_object(path, node.interfaces[0], on_call, lambda *_: GLib.Variant("u", 2))


def respond(bus, sender, request):
    """True while it is not yet time."""
    mode, shot = (folder / "mode").read_text(), folder / "shot.png"
    if mode in ("wait", ""):
        return True
    if mode == "garble":
        shot.write_text("no picture")
    elif mode in ("take", "permitted"):
        subprocess.run(["grim", "-l", "1", shot], check=True)
    results = {} if mode in RESPONSES else {"uri": GLib.Variant("s", shot.as_uri())}
    bus.emit_signal(sender, request, REQUEST, "Response",
                    GLib.Variant("(ua{sv})", (RESPONSES.get(mode, 0), results)))
    return False


def on_call(bus, sender, _path, _interface, name, arguments, call):
    answer = None
    if name == "Screenshot":
        request = f"{PATH}/request/{sender[1:].replace('.', '_')}/{arguments[1]['handle_token']}"
        export(bus, request, REQUEST)
        # Before the call has returned, which is what catches a late subscriber.
        if respond(bus, sender, request):
            GLib.timeout_add(20, lambda: not (folder / "Close").exists()
                             and respond(bus, sender, request))
        answer = GLib.Variant("(o)", (request,))
    elif name == "Lookup":
        apps = {"": ["yes"]} if (folder / "mode").read_text() == "permitted" else {}
        answer = GLib.Variant("(a{sas}v)", (apps, GLib.Variant("y", 0)))
    (folder / name).touch()
    call.return_value(answer)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    connection = Gio.bus_get_sync(Gio.BusType.SESSION)
    export(connection, PATH, "org.freedesktop.portal.Screenshot")
    export(connection, "/" + STORE.replace(".", "/"), STORE)
    for each in STORE, NAME:
        Gio.bus_own_name_on_connection(connection, each, 0)
    GLib.MainLoop().run()
