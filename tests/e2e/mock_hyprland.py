"""Hyprland's two sockets, with the fields and commands of its source (src/debug/HyprCtl.cpp)."""
import json
import socket
import threading
import time

from harness import until


def monitor(**fields):
    return {"id": 0, "name": "DP-1", "x": 0, "y": 0, "width": 1280, "height": 1024, "scale": 1.0,
            "transform": 0, "reserved": [0, 0, 0, 0], "activeWorkspace": {"id": 1, "name": "1"},
            "specialWorkspace": {"id": 0, "name": ""}, **fields}


def client(number, x, y, workspace=1, **fields):
    return {"address": hex(0x55e0c6e75980 + 0x1000 * number), "mapped": True, "hidden": False,
            "at": [x, y], "size": [500, 300], "workspace": {"id": workspace, "name": "any"},
            "floating": True, "monitor": 0, "class": "foot", "title": "~", "initialClass": "foot",
            "pid": 1, "pinned": False, "fullscreen": 0, "focusHistoryID": number, **fields}


class MockHyprland:
    def __init__(self, perch):
        perch.env["HYPRLAND_INSTANCE_SIGNATURE"] = "mock"
        self.folder = perch.home / "run/hypr/mock"
        self.folder.mkdir(parents=True)
        self.monitors, self.clients, self.cursorpos = [monitor()], [], {"x": 0, "y": 0}
        self.speaks_lua = False
        self.nonsense = None
        self.requests = []
        self.longest_silence = 0
        self.listeners = []
        self.servers = [self._serve(".socket.sock", self._answer),
                        self._serve(".socket2.sock", self.listeners.append)]

    def _serve(self, name, take):
        server = socket.create_server(str(self.folder / name), family=socket.AF_UNIX)

        def accept():
            while True:
                try:
                    connection, _ = server.accept()
                except OSError:
                    return
                take(connection)

        threading.Thread(target=accept, daemon=True).start()
        return server

    def _answer(self, connection):
        """One at a time, as Hyprland does."""
        with connection:
            began = time.monotonic()
            flags, _, request = connection.recv(1024).decode().partition("/")
            self.longest_silence = max(self.longest_silence, time.monotonic() - began)
            self.requests.append(request)
            if flags == "j":
                answer = self.nonsense or json.dumps(getattr(self, request), indent=4)
            else:
                answer = "ok" if ("hl.dsp" in request) == self.speaks_lua else "Invalid dispatcher"
            try:
                connection.sendall(answer.encode())
            except OSError:
                pass

    def tell(self, *events):
        until(lambda: self.listeners, "the pet to listen")[-1].sendall(
            "".join(event + "\n" for event in events).encode())

    def close(self):
        for each in self.servers + self.listeners:
            each.shutdown(socket.SHUT_RDWR)
            each.close()
