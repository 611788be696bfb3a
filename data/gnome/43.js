// Put here by `perch connect gnome`, and removed by `perch disconnect gnome`. For GNOME 43 and 44.
/* global imports */
const { Gio, GLib, Meta } = imports.gi;
const Main = imports.ui.main;

// eslint-disable-next-line no-unused-vars
function init() {
  return new PerchExtension();
}

