"""A real gnome-keyring, unlocked, on a private bus."""
import subprocess

from bus import Bus
from display import Desktop
from harness import until


class Keyring(Desktop):
    def __init__(self, perch):
        super().__init__(perch.home, 0, 0)
        if "DBUS_SESSION_BUS_ADDRESS" not in perch.env:
            self.start_bus(perch)
        env = {name: value for name, value in perch.env.items() if name != "G_DEBUG"}
        self.daemon = subprocess.Popen(
            ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"], env=env,
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.processes.append(self.daemon)
        with self.daemon.stdin as password:
            password.write(b"a password")
        self.file = perch.home / "data/keyrings/login.keyring"
        self.bus = Bus(perch)
        until(lambda: "org.freedesktop.secrets" in self.bus.names() and self.file.exists(),
              "the keyring")


def files_holding(home, secret):
    return [path for path in home.rglob("*")
            if path.is_file() and secret.encode() in path.read_bytes()]
