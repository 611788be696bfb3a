// Put here by `perch connect gnome`, and removed by `perch disconnect gnome`. For GNOME 45 and on.
import Gio from "gi://Gio";
import GLib from "gi://GLib";
import Meta from "gi://Meta";
import * as Main from "resource:///org/gnome/shell/ui/main.js";

export { PerchExtension as default };

