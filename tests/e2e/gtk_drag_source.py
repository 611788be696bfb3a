"""A GTK 4 window to drag from, as a file manager's: gtk_drag_source.py LOG file|text VALUE."""
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, GObject, Gtk  # noqa: E402

log, kind, value = sys.argv[1:]
GLib.set_prgname("floating")  # The tests' sway tiles any other.


def note(line):
    with open(log, "a") as lines:
        print(line, file=lines)


def on_begin(_source, drag):
    drag.connect("notify::selected-action",
                 lambda *_: note(f"action {int(drag.get_selected_action())}"))
    note("began")


content = (GObject.Value(Gio.File, Gio.File.new_for_commandline_arg(value)) if kind == "file"
           else GObject.Value(str, value))
source = Gtk.DragSource(actions=Gdk.DragAction.COPY | Gdk.DragAction.MOVE,
                        content=Gdk.ContentProvider.new_for_value(content))
source.connect("drag-begin", on_begin)
source.connect("drag-cancel", lambda *_: note("refused"))
source.connect("drag-end", lambda _source, _drag, deletes: note("moved" if deletes else "kept"))
label = Gtk.Label(label=value)
label.add_controller(source)
Gtk.Window(child=label, default_width=300, default_height=200).present()
GLib.MainLoop().run()
