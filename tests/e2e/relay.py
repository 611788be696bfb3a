"""Stands between the pet and a real sway's socket, to count its questions and to break down."""
import contextlib
import select
import socket
import struct
import threading

ASKS_FOR_TREE = b"i3-ipc" + struct.pack("II", 0, 4)


class Relay:
    def __init__(self, perch):
        self.target, self.path = perch.env["SWAYSOCK"], perch.home / "relay"
        perch.env["SWAYSOCK"] = str(self.path)
        self.polls = 0
        self.nonsense = None
        self.open()

    def open(self):
        self.sockets = [socket.create_server(str(self.path), family=socket.AF_UNIX)]
        threading.Thread(target=self._accept, args=self.sockets[:1], daemon=True).start()

    def close(self):
        self.path.unlink(missing_ok=True)
        for each in self.sockets:
            with contextlib.suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)

    def _accept(self, server):
        with contextlib.suppress(OSError):
            while True:
                pet, _ = server.accept()
                self.sockets.append(pet)
                threading.Thread(target=self._carry, args=[pet], daemon=True).start()

    def _carry(self, pet):
        with contextlib.suppress(OSError, ValueError), pet, socket.socket(socket.AF_UNIX) as sway:
            sway.connect(self.target)
            while True:
                [source, *_], _, _ = select.select([pet, sway], [], [])
                if not (data := source.recv(65536)):
                    return
                if source is pet:
                    self.polls += data.count(ASKS_FOR_TREE)
                    sway.sendall(data)
                else:
                    pet.sendall(data if self.nonsense is None else self.nonsense)
