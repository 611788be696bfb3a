"""Stands between the pet and sway, to play what that sway never does."""
import contextlib
import os
import select
import socket
import struct
import threading

from wayland_wire import REGISTRY, message, text, words

CURSOR_SHAPES = b"wp_cursor_shape_manager_v1"
SPARE_NAME = 9999
DESTROY = 0


class Relay:
    """Serves one client. It leaves out the global `hidden`, and offers cursor shapes."""

    def __init__(self, perch, hidden=b"nothing"):
        self.hidden, self.shapes = hidden, []
        self.compositor_name = self.shape_manager = self.shape_device = self.layer = None
        self.client = None
        self.lock = threading.Lock()
        self.server, self.listener = socket.socket(socket.AF_UNIX), socket.socket(socket.AF_UNIX)
        self.server.connect(perch.env["WAYLAND_DISPLAY"])
        perch.env["WAYLAND_DISPLAY"] = str(perch.home / "relay")
        self.listener.bind(perch.env["WAYLAND_DISPLAY"])
        self.listener.listen()
        threading.Thread(target=self._serve, daemon=True).start()

    def close_layer(self):
        with self.lock:
            self.client.sendall(message(self.layer, 1))

    def _event(self, target, opcode, body):
        if target == REGISTRY and self.hidden in body:
            return b""
        if target == REGISTRY and text(b"wl_compositor") in body:
            self.compositor_name = body[:4]
            return message(target, opcode, body) + message(
                REGISTRY, 0, words(SPARE_NAME) + text(CURSOR_SHAPES) + words(1))
        return message(target, opcode, body)

    def _request(self, target, opcode, body):
        """Sway is given a compositor and a region in place of the objects that it lacks."""
        if target == REGISTRY and CURSOR_SHAPES in body:
            self.shape_manager, = struct.unpack("I", body[-4:])
            body = self.compositor_name + text(b"wl_compositor") + body[-8:]
        elif target == self.shape_device and opcode == DESTROY:
            self.shape_device = None  # Its number goes to the next object.
        elif target == self.shape_manager and opcode != DESTROY:
            body = body[:4]
            self.shape_device, = struct.unpack("I", body)
        elif target == self.shape_device:
            self.shapes.append(struct.unpack("II", body)[1])
            return b""
        elif body.endswith(text(b"perch")):
            self.layer, = struct.unpack("I", body[:4])
        return message(target, opcode, body)

    def _serve(self):
        with self.listener:
            self.client = self.listener.accept()[0]
        routes = {self.client: (self.server, self._request, bytearray()),
                  self.server: (self.client, self._event, bytearray())}
        with self.client, self.server, contextlib.suppress(ConnectionError):
            while all(self._pass_on(source, *routes[source])
                      for source in select.select(routes, [], [])[0]):
                pass

    def _pass_on(self, source, sink, rewrite, pending):
        data, descriptors, _, _ = socket.recv_fds(source, 1 << 16, 28)
        pending += data
        whole = b""
        while len(pending) >= 8 and len(pending) >= (head := struct.unpack("IHH", pending[:8]))[2]:
            whole += rewrite(*head[:2], bytes(pending[8:head[2]]))
            del pending[:head[2]]
        with self.lock:
            socket.send_fds(sink, [whole], descriptors)
        for descriptor in descriptors:
            os.close(descriptor)
        return data
