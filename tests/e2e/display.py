"""A private X server with a window manager, real windows and real input."""
import os
import socket
import subprocess

from PIL import Image
from Xlib import X, Xatom
from Xlib.display import Display as XlibDisplay
from Xlib.error import BadWindow

from harness import end, until

WALLPAPER = (32, 64, 96)


def is_feather(pixel):
    red, green, blue = pixel[:3]
    return red > 220 and 140 < green < 240 and blue < 140


def count_pixels(picture, test):
    return sum(count for count, colour in picture.getcolors(1 << 24) if test(colour))


def click_until(perch, display, command, button):
    """Clicks a request's button until it counts, which it does not while the card is new."""
    def is_answered():
        for request in perch.status()["island"]["requests"]:
            if request["first_line"] == command:
                left, top, right, bottom = request[button]["box"]
                display.click((left + right) // 2, (top + bottom) // 2)
                return False
        return True

    until(is_answered, f"the answer to {command}")


class Desktop:
    """What an X server and a Wayland compositor share. `variables` lead a program to it."""

    def __init__(self, home, width, height):
        self.width, self.height = width, height
        self.processes = []
        self.compositor = None
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8",
                    "XDG_RUNTIME_DIR": str(home)}

    def close(self):
        for process in reversed(self.processes):
            end(process)

    def spawn(self, *command, **options):
        process = subprocess.Popen(
            list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL, **{"env": self.env, **options})
        self.processes.append(process)
        return process

    def run(self, *command, **options):
        return subprocess.run(list(map(str, command)), env=self.env, check=True, text=True,
                              capture_output=True, timeout=60, **options).stdout

    def start_bus(self, perch):
        """A session bus on which nothing starts by itself."""
        bus, config = perch.home / "bus", perch.home / "bus.conf"
        config.write_text(
            f'<busconfig><listen>unix:path={bus}</listen><policy context="default"><allow own="*"/>'
            '<allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>')
        for env in perch.env, self.env:
            env["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={bus}"
        self.spawn("dbus-daemon", "--nofork", "--config-file", config)

        def listens():
            """Its file is there a moment sooner."""
            with socket.socket(socket.AF_UNIX) as probe:
                return probe.connect_ex(str(bus)) == 0

        until(listens, "the bus")

    def start_service(self, name, *command):
        self.spawn(*command)
        until(lambda: "true" in self.run(
            "dbus-send", "--session", "--print-reply", "--dest=org.freedesktop.DBus", "/",
            "org.freedesktop.DBus.NameHasOwner", f"string:{name}"), name)

    def shows_pet(self, pet):
        """Whether the pet's box, and nothing much outside it, is full of feathers."""
        left, top, right, bottom = pet["box"]
        inside = count_pixels(self.picture(pet["box"]), is_feather)
        everywhere = count_pixels(self.picture(), is_feather)
        return inside > 0.25 * (right - left) * (bottom - top) and everywhere < inside * 1.15


class Display(Desktop):
    def __init__(self, home, width=1280, height=1024, manager=("openbox",)):
        super().__init__(home, width, height)
        read, write = os.pipe()
        self.server = self.spawn("Xvfb", "-displayfd", write, "-nolisten", "tcp", "-noreset",
                                 "-screen", "0", f"{width}x{height}x24", pass_fds=[write])
        os.close(write)
        with os.fdopen(read) as pipe:
            self.name = self.env["DISPLAY"] = ":" + pipe.readline().strip()
        self.variables = {"DISPLAY": self.name}
        self.x = XlibDisplay(self.name)
        self.root = self.x.screen().root
        self._paper_the_wall()
        self.manager = self.spawn(*manager)
        self._wait_for_manager()
        self.move(5, 5)

    def _wait_for_manager(self):
        """A manager announces itself before it listens, so this asks until it gets an answer."""
        probe = self.root.create_window(0, 0, 50, 50, 0, X.CopyFromParent)

        def is_managed():
            probe.map()
            return self.property(probe, "WM_STATE")

        until(lambda: self.property(self.root, "_NET_SUPPORTING_WM_CHECK"), "the manager")
        until(is_managed, "the manager to take a window")
        probe.destroy()
        until(lambda: not self.property(self.root, "_NET_CLIENT_LIST"), "an empty desktop")

    def _paper_the_wall(self):
        colour = WALLPAPER[0] << 16 | WALLPAPER[1] << 8 | WALLPAPER[2]
        paper = self.root.create_pixmap(64, 64, 24)
        paper.fill_rectangle(paper.create_gc(foreground=colour), 0, 0, 64, 64)
        self.root.change_attributes(background_pixmap=paper)
        self.root.clear_area()
        self.root.change_property(self.atom("_XROOTPMAP_ID"), Xatom.PIXMAP, 32, [paper.id])

    def close(self):
        if self.server.poll() is None:
            self.x.close()
        super().close()

    def atom(self, name):
        return self.x.intern_atom(name)

    def property(self, window, name):
        found = window.get_full_property(self.atom(name), X.AnyPropertyType)
        return list(found.value) if found else []

    def set_property(self, window, name, values, kind=Xatom.CARDINAL):
        window.change_property(self.atom(name), kind, 32, values)
        self.x.sync()

    def _has_compositor(self):
        return self.x.get_selection_owner(self.atom("_NET_WM_CM_S0")) != X.NONE

    def start_compositor(self):
        self.compositor = self.spawn("picom", "--config", "/dev/null", "--backend", "xrender")
        until(self._has_compositor, "the compositor")

    def stop_compositor(self):
        end(self.compositor)
        until(lambda: not self._has_compositor(), "the compositor to go")

    def _new_client(self, make):
        known = set(self.property(self.root, "_NET_CLIENT_LIST"))
        make()
        new = until(lambda: set(self.property(self.root, "_NET_CLIENT_LIST")) - known, "a window")
        window = self.x.create_resource_object("window", new.pop())
        until(lambda: window.get_attributes().map_state == X.IsViewable, "the window to show")
        return window

    def launch(self, *command):
        """Starts a program, and returns its window."""
        return self._new_client(lambda: self.spawn(*command))

    def xterm(self, x, y, columns=60, rows=10, command="sleep 1000"):
        return self._new_client(lambda: self.spawn(
            "xterm", "-fn", "fixed", "-bg", "black", "-fg", "white", "-geometry",
            f"{columns}x{rows}+{x}+{y}", "-e", "sh", "-c", command))

    terminal = xterm

    def window(self, x, y, width, height, kind="NORMAL", **properties):
        """A bare window, for the kinds and hints that xterm lacks."""
        window = self.root.create_window(x, y, width, height, 0, X.CopyFromParent,
                                         background_pixel=0x303030,
                                         event_mask=X.ButtonPressMask)
        window.set_wm_normal_hints(flags=1)
        self.set_property(window, "_NET_WM_WINDOW_TYPE",
                          [self.atom(f"_NET_WM_WINDOW_TYPE_{kind}")], Xatom.ATOM)
        for name, values in properties.items():
            self.set_property(window, name, values)
        window.map()
        until(lambda: window.get_attributes().map_state == X.IsViewable, "the window to show")
        return window

    def frame(self, window):
        """The outer (left, top, right, bottom), with the title bar."""
        while (parent := window.query_tree().parent) != self.root:
            window = parent
        it = window.get_geometry()
        border = 2 * it.border_width
        return it.x, it.y, it.x + it.width + border, it.y + it.height + border

    def close_window(self, window):
        self.run("wmctrl", "-ic", window.id)

    def set_fullscreen(self, window, is_fullscreen):
        self.run("wmctrl", "-ir", window.id, "-b",
                 f"{'add' if is_fullscreen else 'remove'},fullscreen")

    def windows(self):
        return self.property(self.root, "_NET_CLIENT_LIST")

    def active_window(self):
        """0 unless it has the keyboard too, which GTK gives to a child."""
        [active, *_] = self.property(self.root, "_NET_ACTIVE_WINDOW") or [0]
        focus = self.x.get_input_focus().focus
        try:
            return active if active in (focus.id, focus.query_tree().parent.id) else 0
        except (AttributeError, BadWindow):
            return 0

    def is_free(self):
        """Whether another program can have the pointer and the keyboard."""
        root, x, mode = self.root, self.x, X.GrabModeAsync
        answers = [root.grab_keyboard(False, mode, mode, X.CurrentTime),
                   root.grab_pointer(False, 0, mode, mode, X.NONE, X.NONE, X.CurrentTime)]
        x.ungrab_keyboard(X.CurrentTime)
        x.ungrab_pointer(X.CurrentTime)
        x.sync()
        return answers == [X.GrabSuccess] * 2

    def xdotool(self, *words):
        return self.run("xdotool", *words)

    def move(self, x, y):
        self.xdotool("mousemove", x, y)

    def press(self, x, y, button=1):
        self.xdotool("mousemove", x, y, "mousedown", button)

    def release(self, button=1):
        self.xdotool("mouseup", button)

    def click(self, x, y, button=1, times=1):
        self.xdotool("mousemove", x, y, "click", "--repeat", times, "--delay", 60, button)

    def key(self, *names):
        self.xdotool("key", *names)

    def hold_key(self, name):
        self.xdotool("keydown", name)

    def start_typing(self, text):
        return self.spawn("xdotool", "type", "--delay", 30, text)

    def glide(self, start, stop, steps, *then, release=False):
        """Moves the pointer as a hand would, in steps 8 ms apart."""
        words = []
        for step in range(1, steps + 1):
            point = [round(a + (b - a) * step / steps) for a, b in zip(start, stop)]
            words += ["sleep", 0.008, "mousemove", *point]
        self.xdotool(*words, *then, *(["mouseup", 1] if release else []))

    def picture(self, box=None):
        left, top, right, bottom = box or (0, 0, self.width, self.height)
        left, top = max(left, 0), max(top, 0)
        size = min(right, self.width) - left, min(bottom, self.height) - top
        data = self.root.get_image(left, top, *size, X.ZPixmap, 0xffffffff).data
        return Image.frombytes("RGB", size, data, "raw", "BGRX")
