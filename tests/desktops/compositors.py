"""Real GNOME Shell and KWin on private buses, with native windows, real input and pictures."""
import json
import shutil
import subprocess
import sys
from pathlib import Path

from gi.repository import Gio, GLib
from PIL import Image, ImageChops

from display import Display
from harness import DEADLINE, end, until

WIDTH, HEIGHT = 1280, 720
KEY_A, KEY_SUPER = 30, 125
BUS_CONFIG = ('<busconfig><listen>unix:path={}</listen><policy context="default"><allow own="*"/>'
              '<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>')


class Desktop:
    """A window is known by its colour, so that where it is does not rest on Perch's word."""

    def __init__(self, perch):
        self.home = perch.home
        self.scale = 1
        self.processes = []
        self.log = self.home / "compositor.log"
        perch.env.update(DBUS_SESSION_BUS_ADDRESS=self._start_bus("session"),
                         DBUS_SYSTEM_BUS_ADDRESS=self._start_bus("system"),
                         GSETTINGS_BACKEND="keyfile", XDG_CURRENT_DESKTOP=self.name)
        self.perch = perch
        self.env = {key: value for key, value in perch.env.items() if key != "G_DEBUG"}
        flags = Gio.DBusConnectionFlags
        self.bus = Gio.DBusConnection.new_for_address_sync(
            self.env["DBUS_SESSION_BUS_ADDRESS"],
            flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)

    def _start_bus(self, name):
        path, config = self.home / f"{name}-bus", self.home / f"{name}-bus.conf"
        config.write_text(BUS_CONFIG.format(path))
        self.processes.append(subprocess.Popen(["dbus-daemon", "--nofork", "--config-file", config],
                                               stderr=subprocess.DEVNULL))
        until(path.exists, "the bus")
        return f"unix:path={path}"

    def _export(self, **variables):
        self.env.update(variables)
        self.perch.env.update(variables)

    def close(self):
        self.bus.close_sync()
        for process in reversed(self.processes):
            end(process)

    def spawn(self, *command, **variables):
        with self.log.open("a") as log:
            self.processes.append(subprocess.Popen(
                list(map(str, command)), env={**self.env, **variables}, stdin=subprocess.DEVNULL,
                stdout=log, stderr=log))
        return self.processes[-1]

    def call(self, name, path, method, signature="", *values):
        interface, _, member = method.rpartition(".")
        return self.bus.call_sync(name, path, interface, member,
                                  GLib.Variant(f"({signature})", values), None,
                                  Gio.DBusCallFlags.NONE, 2000 * DEADLINE, None).unpack()

    def ask_bus(self, method, *names):
        return self.call("org.freedesktop.DBus", "/", f"org.freedesktop.DBus.{method}",
                         "s" * len(names), *names)[0]

    def frame(self, colour):
        """The box of what shows of that window, or None."""
        picture = self.picture()
        difference = ImageChops.difference(picture, Image.new("RGB", picture.size, f"#{colour}"))
        red, green, blue = difference.split()
        return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(
            lambda it: 255 * (it == 0)).getbbox()

    def window(self, colour, size="small", *command):
        process = self.spawn(sys.executable, Path(__file__).with_name("window.py"), colour, size,
                             *command, GDK_BACKEND="wayland", GSK_RENDERER="cairo", GTK_A11Y="none")

        def is_whole():
            box = self.frame(colour)
            return box and box[2] - box[0] == self.scale * (400 if size == "small" else WIDTH)

        until(is_whole, "the window to show")
        return process

    def presses(self):
        """How many have reached any window."""
        return self.log.read_text().count("window pressed")

    def press(self, x, y):
        """A hand arrives; it does not appear."""
        self.move(x + 1, y + 1)
        self.move(x, y)
        self.button(True)

    def click(self, x, y):
        self.press(x, y)
        self.button(False)

    def drag(self, start, offset, steps=20):
        self.press(*start)
        for step in range(1, steps + 1):
            self.move(*(round(at + by * step / steps) for at, by in zip(start, offset)))
        self.button(False)

    def drag_window(self, colour, offset):
        left, _, _, bottom = self.frame(colour)
        self.super_key(True)
        self.drag((left + 30, bottom - 30), offset)
        self.super_key(False)


class Gnome(Desktop):
    name = "GNOME"

    def start(self, scale=1):
        self.scale = scale
        self.gsettings("set", "org.gnome.desktop.interface", "enable-animations", "false")
        self.gsettings("set", "org.gnome.desktop.interface", "scaling-factor", scale)
        self.gsettings("set", "org.gnome.shell", "welcome-dialog-last-shown-version", "'999'")
        # Unsafe mode is the Shell's own switch for scripting it and taking pictures.
        self.spawn("gnome-shell", "--headless", "--wayland", "--unsafe-mode", "--virtual-monitor",
                   f"{WIDTH * scale}x{HEIGHT * scale}", "--wayland-display", "wayland-0")
        until(lambda: self.ask_bus("NameHasOwner", "org.gnome.Shell"), "the Shell", 3 * DEADLINE)
        until(lambda: "GNOME Shell started" in self.log.read_text(), "its start", 3 * DEADLINE)
        self.evaluate("""
            Main.overview.hide();
            Main.messageTray.bannerBlocked = true;
            globalThis.devices = ['POINTER_DEVICE', 'KEYBOARD_DEVICE'].map(kind =>
                imports.gi.Clutter.get_default_backend().get_default_seat().create_virtual_device(
                    imports.gi.Clutter.InputDeviceType[kind])); 0""")
        until(lambda: not self.evaluate("Main.overview.visible"), "the overview to close")
        self._export(WAYLAND_DISPLAY="wayland-0", **{
            name: self.evaluate(f"GLib.getenv('{name}')") for name in ("DISPLAY", "XAUTHORITY")})
        self.move(100, 100)

    def gsettings(self, *words):
        return subprocess.run(["gsettings", *map(str, words)], env=self.env, check=True, text=True,
                              capture_output=True).stdout.strip()

    def evaluate(self, code):
        is_done, result = self.call("org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell.Eval",
                                    "s", code)
        assert is_done, result
        return json.loads(result) if result else None

    def move(self, x, y):
        self.evaluate(f"devices[0].notify_absolute_motion(GLib.get_monotonic_time(), {x}, {y})")
        until(lambda: self.evaluate("global.get_pointer()")[:2] == [x, y], "the pointer to move")

    def button(self, is_down):
        self.evaluate(f"devices[0].notify_button(GLib.get_monotonic_time(), 1, {int(is_down)})")

    def key(self, code, is_down):
        self.evaluate(f"devices[1].notify_key(GLib.get_monotonic_time(), {code}, {int(is_down)})")

    def super_key(self, is_down):
        self.key(KEY_SUPER, is_down)

    def picture(self):
        path = self.home / "picture.png"
        self.call("org.gnome.Shell", "/org/gnome/Shell/Screenshot",
                  "org.gnome.Shell.Screenshot.Screenshot", "bbs", False, False, str(path))
        with Image.open(path) as picture:
            return picture.convert("RGB")


class Kwin(Desktop):
    """Nested in Xvfb, which gives it input and shows its pictures."""

    name = "KDE"
    display = None

    def start(self, scale=1, *options):
        self.scale = scale
        config = self.home / "openbox.xml"
        config.write_text('<openbox_config xmlns="http://openbox.org/3.4/rc">'
                          '<theme><keepBorder>no</keepBorder></theme><applications>'
                          '<application class="*"><decor>no</decor></application>'
                          '</applications></openbox_config>')
        self.display = Display(self.home, WIDTH * scale, HEIGHT * scale,
                               ("openbox", "--config-file", config))
        (self.home / "config").mkdir(exist_ok=True)
        (self.home / "config/kwinrc").write_text(
            f"[Windows]\nPlacement=Centered\n[Xwayland]\nScale={scale}\n")
        # The installed one asks for a capability that a container may not have.
        program = shutil.copyfile(shutil.which("kwin_wayland"), self.home / "kwin_wayland")
        program.chmod(0o700)
        self.spawn(program, "--x11-display", self.display.name, "--width", WIDTH, "--height",
                   HEIGHT, "--no-lockscreen", "--socket", "wayland-0", "--scale", scale,
                   *options, KWIN_COMPOSE="Q")
        until(lambda: self.ask_bus("NameHasOwner", "org.kde.KWin"), "KWin", 3 * DEADLINE)
        until(lambda: self.display.property(self.display.root, "_NET_CLIENT_LIST"), "its window")
        self._export(WAYLAND_DISPLAY="wayland-0")
        self.move(100, 100)

    def close(self):
        super().close()
        if self.display:
            self.display.close()

    def start_with_xwayland(self, scale):
        path = self.home / "xwayland"
        self.start(scale, "--xwayland", f"sh -c 'echo $DISPLAY >{path}'")
        self._export(DISPLAY=until(lambda: path.exists() and path.read_text().strip(), "Xwayland"))

    def has_script(self):
        return self.call("org.kde.KWin", "/Scripting", "org.kde.kwin.Scripting.isScriptLoaded", "s",
                         "perch")[0]

    def move(self, x, y):
        self.display.move(x, y)

    def button(self, is_down):
        self.display.xdotool("mousedown" if is_down else "mouseup", 1)

    def super_key(self, is_down):
        self.display.xdotool("keydown" if is_down else "keyup", "Super_L")

    def picture(self):
        return self.display.picture()
