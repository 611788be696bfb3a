"""A desktop's side of the GlobalShortcuts portal, for the real xdg-desktop-portal to stand before.

It answers a binding with the status that is its argument. Press(id, releases) is the user's hand,
and Forge(id) is another program that says the same to everyone on the bus."""
import sys

from gi.repository import Gio, GLib

NAME = "org.freedesktop.impl.portal.desktop.mock"
PATH = "/org/freedesktop/portal/desktop"
INTERFACE = "org.freedesktop.impl.portal.GlobalShortcuts"


def method(name, takes, gives=()):
    arguments = [f'<arg type="{kind}" direction="{direction}"/>'
                 for direction, kinds in (("in", takes), ("out", gives)) for kind in kinds]
    return f'<method name="{name}">{"".join(arguments)}</method>'


RESULT = ["u", "a{sv}"]
XML = f"""<node><interface name="{INTERFACE}">
{method("CreateSession", ["o", "o", "s", "a{sv}"], RESULT)}
{method("BindShortcuts", ["o", "o", "a(sa{sv})", "s", "a{sv}"], RESULT)}
{method("Press", "sb")}{method("Forge", "s")}{method("CountBindings", "", "u")}
</interface></node>"""
sessions = []


def key_signal(key):
    return GLib.Variant("(osta{sv})", (sessions[-1], key, 0, {}))


def on_call(bus, _sender, _path, _interface, name, arguments, call):
    answer = None
    if name == "CreateSession":
        answer = GLib.Variant("(ua{sv})", (0, {}))
    elif name == "BindShortcuts":
        sessions.append(arguments[1])
        bound = [(key, {"trigger_description": GLib.Variant("s", wish["preferred_trigger"])})
                 for key, wish in arguments[2] if wish["description"]]
        answer = GLib.Variant("(ua{sv})", (int(sys.argv[1]),
                                           {"shortcuts": GLib.Variant("a(sa{sv})", bound)}))
    elif name == "CountBindings":
        answer = GLib.Variant("(u)", (len(sessions),))
    elif name == "Press":
        for signal in ["Activated", "Deactivated"][:1 + arguments[1]]:
            bus.emit_signal(None, PATH, INTERFACE, signal, key_signal(arguments[0]))
    else:
        names = bus.call_sync("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "ListNames",
                              None, None, 0, -1)[0]
        for to in [None] + [each for each in names if each.startswith(":")]:
            for signal in "Activated", "Deactivated":
                bus.emit_signal(to, PATH, INTERFACE.replace("impl.", ""), signal,
                                key_signal(arguments[0]))
    call.return_value(answer)


if __name__ == "__main__":
    connection = Gio.bus_get_sync(Gio.BusType.SESSION)
    connection.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(XML).interfaces[0], on_call)
    Gio.bus_own_name_on_connection(connection, NAME, 0)
    GLib.MainLoop().run()
