"""A private, headless sway with real windows and real input, driven as a Display is.

Points are in sway's logical pixels, which on an output at scale 1 are the pet's too.
"""
import io
import json
import os
import pwd
import shutil
import socket
import struct
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from PIL import Image

from display import WALLPAPER, Desktop
from harness import DEADLINE, until
from wayland_wire import Mouse

Window = namedtuple("Window", "id")
RUN_COMMAND, GET_OUTPUTS, GET_TREE, GET_SEATS = 0, 3, 4, 101


class Sway(Desktop):
    OUTPUT = "HEADLESS"

    def __init__(self, home, width=1280, height=1024, outputs=1, config=""):
        """Further outputs are as large as the first, and in a row to its right."""
        super().__init__(home, width, height)
        self.runtime = Path(tempfile.mkdtemp(prefix="sway-"))
        self.mouse = None
        colour = "#%02x%02x%02x" % WALLPAPER
        (self.runtime / "config").write_text("\n".join([
            "xwayland disable", "swaynag_command -", "font monospace 8",
            "focus_follows_mouse no", "for_window [app_id=floating] floating enable",
            f"output * mode {width}x{height} bg {colour} solid_color",
            *(f"output {self.OUTPUT}-{i + 1} position {i * width} 0" for i in range(outputs)),
            config]))
        # Sway refuses to run as root.
        user = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.runtime, nobody.pw_uid, nobody.pw_gid)
        self.variables = {"WAYLAND_DISPLAY": str(self.runtime / "wayland-1"),
                          "SWAYSOCK": str(self.runtime / "ipc"), "XDG_CURRENT_DESKTOP": "sway"}
        self.server = self.spawn("sway", "-c", self.runtime / "config", cwd=self.runtime, env={
            "PATH": os.environ["PATH"], "HOME": str(self.runtime), "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": str(self.runtime), "SWAYSOCK": self.variables["SWAYSOCK"],
            "WLR_RENDERER": "pixman", **self._backend(outputs)}, **user)
        self.manager = self.server
        self.env.update(self.variables)
        until(self._is_listening, "sway")
        until(lambda: len(self.outputs()) == outputs, "its outputs")
        self.mouse = Mouse(self.variables["WAYLAND_DISPLAY"])
        # A keyboard that stays plugged in, so that programs are listening when keys come.
        self.spawn("wtype", "-s", 10 ** 6)
        until(lambda: self.picture((0, 0, 1, 1)).getpixel((0, 0)) != (63, 63, 63), "the wallpaper")
        self.move(5, 5)

    def _is_listening(self):
        with socket.socket(socket.AF_UNIX) as ipc:
            return ipc.connect_ex(self.variables["SWAYSOCK"]) == 0

    def _backend(self, outputs):
        return {"WLR_BACKENDS": "headless", "WLR_HEADLESS_OUTPUTS": str(outputs)}

    def close(self):
        if self.mouse:
            self.mouse.close()
        super().close()
        shutil.rmtree(self.runtime)

    def ask(self, kind, text=""):
        with socket.socket(socket.AF_UNIX) as ipc:
            ipc.settimeout(DEADLINE)
            ipc.connect(self.variables["SWAYSOCK"])
            ipc.sendall(b"i3-ipc" + struct.pack("II", len(text.encode()), kind) + text.encode())
            with ipc.makefile("rb") as reply:
                return json.loads(reply.read(struct.unpack("II", reply.read(14)[6:])[0]))

    def command(self, text, window=None):
        replies = self.ask(RUN_COMMAND, f"[con_id={window.id}] {text}" if window else text)
        assert all(reply["success"] for reply in replies), replies

    def outputs(self):
        return [output for output in self.ask(GET_OUTPUTS) if output["active"]]

    def _nodes(self):
        """The windows, by id."""
        found, pending = {}, [self.ask(GET_TREE)]
        while pending:
            node = pending.pop()
            pending += node["nodes"] + node["floating_nodes"]
            if node.get("pid"):
                found[node["id"]] = node
        return found

    def node(self, window):
        return self._nodes()[window.id]

    def windows(self):
        return list(self._nodes())

    def active_window(self):
        return next((key for key, node in self._nodes().items() if node["focused"]), 0)

    def launch(self, *command):
        """Starts a program, and returns its window."""
        known = set(self.windows())
        self.spawn(*command)
        return Window(until(lambda: set(self.windows()) - known, "a window").pop())

    def terminal(self, x, y, columns=60, rows=10, command="sleep 1000"):
        """A floating foot, as large as an xterm of so many cells."""
        window = self.launch("foot", "--app-id", "floating", "-o", "colors.background=000000",
                             "--window-size-pixels", f"{6 * columns + 4}x{13 * rows + 4}",
                             "sh", "-c", command)
        self.place(window, x, y)
        return window

    def place(self, window, x, y):
        self.command(f"floating enable, move absolute position {x} {y}", window)
        until(lambda: self.frame(window)[:2] == (x, y), "the window to move")

    def frame(self, window):
        """The outer (left, top, right, bottom), with the title bar."""
        node = self._nodes()[window.id]
        box = node["rect"]
        return (box["x"], box["y"] - node["deco_rect"]["height"], box["x"] + box["width"],
                box["y"] + box["height"])

    def close_window(self, window):
        self.command("kill", window)

    def set_fullscreen(self, window, is_fullscreen):
        self.command(f"fullscreen {'enable' if is_fullscreen else 'disable'}", window)

    def move(self, x, y):
        self.glide((x, y), (x, y), 1, pause=0)

    def glide(self, start, stop, steps, release=False, pause=0.008):
        """Moves the pointer as a hand would, in steps 8 ms apart."""
        boxes = [output["rect"] for output in self.outputs()]
        left, top = (min(box[axis] for box in boxes) for axis in "xy")
        width = max(box["x"] + box["width"] for box in boxes) - left
        height = max(box["y"] + box["height"] for box in boxes) - top
        for step in range(1, steps + 1):
            x, y = (round(a + (b - a) * step / steps) for a, b in zip(start, stop))
            time.sleep(pause)
            self.mouse.move(x - left, y - top, width, height)
        if release:
            self.release()

    def press(self, x, y, button=1):
        self.move(x, y)
        self.mouse.button(button, True)

    def release(self, button=1):
        self.mouse.button(button, False)

    def click(self, x, y, button=1, times=1):
        for _ in range(times):
            self.press(x, y, button)
            self.release(button)

    def is_free(self):
        """Whether the keyboard is with a window or a workspace, and not with a layer."""
        return self.ask(GET_SEATS)[0]["focus"] != 0

    def key(self, *names):
        self.run("wtype", *(word for name in names for word in ("-k", name)))

    def hold_key(self, name):
        self.spawn("wtype", "-M", name, "-s", 10 ** 6)

    def start_typing(self, text):
        return self.spawn("wtype", "-d", 30, text)

    def picture(self, box=None, output=None):
        """Of a box at scale 1, or of a whole output in its own pixels."""
        left, top, right, bottom = box or (0, 0, self.width, self.height)
        left, top = max(left, 0), max(top, 0)
        size = f"{min(right, self.width) - left}x{min(bottom, self.height) - top}"
        where = ["-o", output] if output else ["-s", "1", "-g", f"{left},{top} {size}"]
        return Image.open(io.BytesIO(subprocess.run(
            ["grim", "-t", "ppm", *where, "-"], env=self.env, check=True, capture_output=True,
            timeout=DEADLINE).stdout))


class NestedSway(Sway):
    """Its outputs are windows of another sway, since headless ones neither go nor go dark."""
    OUTPUT = "WL"

    def __init__(self, home, width=1280, height=1024, outputs=1):
        self.host = Sway(home, width, height, config=(
            "for_window [app_id=wlroots] "
            f"floating enable, border none, resize set {width} {height}"))
        super().__init__(home, width, height, outputs)
        until(lambda: all(it["rect"]["height"] == height for it in self.outputs()), "their size")

    def _backend(self, outputs):
        return {"WLR_BACKENDS": "wayland", "WLR_WL_OUTPUTS": str(outputs),
                "WAYLAND_DISPLAY": self.host.variables["WAYLAND_DISPLAY"]}

    def close(self):
        super().close()
        self.host.close()

    def plug(self):
        self.command("create_output")

    def unplug(self, output):
        self.host.command(f"[title={output}] kill")
        until(lambda: output not in [it["name"] for it in self.outputs()], "the output to go")

    def power(self, output, is_on):
        self.host.command(f"[title={output}] {'scratchpad show' if is_on else 'move scratchpad'}")
