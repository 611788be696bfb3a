"""Usage: window.py COLOUR small|maximize|fullscreen [COMMAND]

A native window of one colour. Like a terminal, it runs the command. It prints each press."""
import subprocess
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import GLib, Gtk  # noqa: E402

colour, size, *command = sys.argv[1:]
window = Gtk.Window(decorated=False, default_width=400, default_height=200)
style = Gtk.CssProvider()
css = f"window {{ background: #{colour}; }}"
if Gtk.get_minor_version() >= 12:
    style.load_from_string(css)
else:
    style.load_from_data(css.encode())
Gtk.StyleContext.add_provider_for_display(window.get_display(), style,
                                          Gtk.STYLE_PROVIDER_PRIORITY_USER)
clicks = Gtk.GestureClick()
clicks.connect("pressed", lambda *_: print("window pressed", flush=True))
window.add_controller(clicks)
if size != "small":
    getattr(window, size)()
window.present()
if command:
    subprocess.Popen(["sh", "-c", command[0] + "; exec cat"], stdin=subprocess.PIPE,
                     start_new_session=True)
GLib.MainLoop().run()
