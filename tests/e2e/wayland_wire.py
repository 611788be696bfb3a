"""A mouse and a camera for sway, in just enough of Wayland's wire format."""
import itertools
import os
import socket
import struct
import time

from PIL import Image

from harness import DEADLINE

DISPLAY, REGISTRY = 1, 2
BUTTONS = {1: 0x110, 2: 0x112, 3: 0x111}
SCROLLS = {4: -15, 5: 15}


def words(*values):
    return struct.pack(f"{len(values)}i", *values)


def text(value):
    return words(len(value) + 1) + value + bytes(4 - len(value) % 4)


def message(target, opcode, body=b""):
    return struct.pack("IHH", target, opcode, 8 + len(body)) + body


class Client:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(DEADLINE)
        self.socket.connect(str(path))
        self.events = self.socket.makefile("rb")
        self.ids = itertools.count(REGISTRY)
        self.create(DISPLAY, 1)
        self.globals = self.sync()

    def close(self):
        self.events.close()
        self.socket.close()

    def send(self, target, opcode, *values):
        self.socket.sendall(message(target, opcode, words(*values)))

    def create(self, target, opcode, *values):
        """Sends a request whose first argument is a new object, and returns that."""
        self.send(target, opcode, new := next(self.ids), *values)
        return new

    def bind(self, interface):
        name = next(body[:4] for body in self.globals if text(interface) in body)
        body = name + text(interface) + words(1, new := next(self.ids))
        self.socket.sendall(message(REGISTRY, 0, body))
        return new

    def wait_for(self, *event):
        """Returns the bodies of all events up to this (object, opcode)."""
        bodies = []
        while True:
            source, opcode, size = struct.unpack("IHH", self.events.read(8))
            bodies.append(self.events.read(size - 8))
            if (source, opcode) == event:
                return bodies

    def sync(self):
        return self.wait_for(self.create(DISPLAY, 0), 0)


class Mouse(Client):
    def __init__(self, path):
        super().__init__(path)
        self.send(self.bind(b"zwlr_virtual_pointer_manager_v1"), 0, 0, pointer := next(self.ids))
        self.pointer = pointer
        self.sync()

    def _act(self, opcode, *values):
        self.send(self.pointer, opcode, int(time.monotonic() * 1000) & 0x7fffffff, *values)
        self.send(self.pointer, 4)
        self.sync()

    def move(self, x, y, width, height):
        """To a quarter of the way into the pixel, clear of rounding at any scale."""
        self._act(1, int(4 * x + 1), int(4 * y + 1), 4 * width, 4 * height)

    def button(self, number, is_down):
        if number in BUTTONS:
            self._act(2, BUTTONS[number], is_down)
        elif is_down:
            self._act(3, 0, SCROLLS[number] * 256)


class Camera(Client):
    """On the first output. Starting grim takes longer than what a benchmark has to time."""

    def __init__(self, path):
        super().__init__(path)
        self.output, self.shm, self.copier = map(
            self.bind, [b"wl_output", b"wl_shm", b"zwlr_screencopy_manager_v1"])

    def picture(self, box):
        left, top, right, bottom = box
        frame = self.create(self.copier, 1, 0, self.output, left, top, right - left, bottom - top)
        layout, width, height, stride = struct.unpack("4i", self.wait_for(frame, 0)[-1])
        with open(os.memfd_create("picture"), "rb") as file:
            os.ftruncate(file.fileno(), stride * height)
            request = message(self.shm, 0, words(pool := next(self.ids), stride * height))
            socket.send_fds(self.socket, [request], [file.fileno()])
            buffer = self.create(pool, 0, 0, width, height, stride, layout)
            self.send(frame, 0, buffer)
            self.wait_for(frame, 2)
            for target, destroy in (frame, 1), (buffer, 0), (pool, 1):
                self.send(target, destroy)
            return Image.frombytes("RGB", (width, height), file.read(), "raw", "BGRX", stride)
