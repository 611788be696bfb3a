"""The least of a panel: a StatusNotifierWatcher that reads items only when they say so."""
from gi.repository import Gio, GLib

from bus import Bus
from harness import until

WATCHER = "org.kde.StatusNotifierWatcher"
ITEM = "org.kde.StatusNotifierItem"
MENU = "com.canonical.dbusmenu"
XML = f"""<node><interface name="{WATCHER}">
<method name="RegisterStatusNotifierItem"><arg type="s"/></method></interface></node>"""


class TrayHost(Bus):
    def __init__(self, perch):
        super().__init__(perch)
        self.name, self.item, self.entries, self.signals = None, {}, {}, 0
        self.connection.register_object(
            "/StatusNotifierWatcher", Gio.DBusNodeInfo.new_for_xml(XML).interfaces[0],
            self._on_register)
        self.subscriptions = [self.connection.signal_subscribe(
            None, interface, None, None, None, 0, self._on_signal) for interface in (ITEM, MENU)]
        self.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.RequestName", "su", WATCHER, 0)

    def close(self):
        for subscription in self.subscriptions:
            self.connection.signal_unsubscribe(subscription)
        self.connection.close_sync()

    def _on_register(self, *call):
        [self.name] = call[5]
        call[6].return_value(None)
        self.item = self.properties(self.name, "/StatusNotifierItem", ITEM)
        pending = [self.ask_menu("GetLayout", "iias", 0, -1, [])[1]]
        for number, properties, children in pending:
            self.entries[number] = properties
            pending += children

    def _on_signal(self, _bus, _sender, _path, _interface, signal, arguments):
        self.signals += 1
        if signal == "ItemsPropertiesUpdated":
            self.entries.update(arguments[0])
        elif signal == "NewStatus":
            self.item["Status"] = arguments[0]
        elif changed := {"NewIcon": "IconPixmap", "NewToolTip": "ToolTip"}.get(signal):
            self.item[changed] = self.properties(self.name, "/StatusNotifierItem", ITEM)[changed]

    def until(self, condition, what):
        def after_news():
            while GLib.MainContext.default().iteration(False):
                pass
            return condition()

        return until(after_news, what)

    def ask_menu(self, method, *arguments):
        return self.call(self.name, self.item["Menu"], f"{MENU}.{method}", *arguments)

    def find(self, label, **wanted):
        wanted = {"label": label, "visible": True,
                  **{key.replace("_", "-"): value for key, value in wanted.items()}}
        return self.until(lambda: [number for number, entry in self.entries.items()
                                   if wanted.items() <= entry.items()], wanted)[0]

    def click(self, label, **wanted):
        self.ask_menu("Event", "isvu", self.find(label, **wanted), "clicked",
                      GLib.Variant("i", 0), 0)
