"""perch-look against the real xdg-desktop-portal and its part for wlroots, on sway."""
import tempfile
from pathlib import Path

from harness import Perch, until
from looking import GREEN, RED, paint_outputs, seen
from sway import Sway

# Where xdg-desktop-portal-wlr puts every picture.
SHOT = Path("/tmp/out.png")


def start(sway, name, program):
    [path, *_] = Path("/usr").glob(f"lib*/{program}")
    sway.start_service(name, path)


def test_a_crop_across_two_outputs_leaves_no_file():
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        perch, sway = Perch(home), Sway(home, outputs=2)
        try:
            perch.env.update(sway.variables)
            sway.start_bus(perch)
            sway.spawn("pipewire")
            until(Path(home, "pipewire-0").exists, "PipeWire")
            start(sway, "org.freedesktop.impl.portal.desktop.wlr", "xdg-desktop-portal-wlr")
            start(sway, "org.freedesktop.portal.Desktop", "xdg-desktop-portal")
            paint_outputs(sway)
            for is_unattended in False, True:
                picture = seen(perch, box=[-100, 10, 50, 60], unattended=is_unattended)
                assert picture.size == (300, 100) and not SHOT.exists()
                assert (picture.getpixel((195, 50)), picture.getpixel((200, 50))) == (RED, GREEN)
        finally:
            sway.close()
