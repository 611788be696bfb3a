"""Small character packs, made on the spot, and what became of them once imported."""
import io
import json
import zipfile

from PIL import Image, ImageDraw

RED, GREEN, BLUE = (220, 40, 40, 255), (40, 180, 60, 255), (50, 70, 220, 255)


def blob(colour=RED, size=(40, 48)):
    """An oval that leaves 4 clear pixels on each side but the bottom."""
    image = Image.new("RGBA", size)
    ImageDraw.Draw(image).ellipse((4, 4, size[0] - 5, size[1] - 1), fill=colour)
    return image


def picture(kind="GIF", colours=(RED, GREEN), size=(40, 48), ms=120):
    """The bytes of a file with a frame for each colour."""
    first, *rest = [blob(colour, size) for colour in colours]
    moving = {"save_all": True, "append_images": rest, "duration": ms} if rest else {}
    data = io.BytesIO()
    first.save(data, kind, lossless=True, **moving)
    return data.getvalue()


def as_bytes(content):
    if isinstance(content, (dict, list)):
        content = json.dumps(content, ensure_ascii=False)
    return content.encode() if isinstance(content, str) else content


def write_folder(folder, files):
    """`files` gives bytes, text or JSON by path."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def write_zip(path, files, encoding=None):
    """With an encoding, names are written in it, and without the flag that says UTF-8."""
    class Unflagged(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(Unflagged(name) if encoding else name, as_bytes(content))
    return path


def shelf(perch):
    return perch.home / "data/perch/characters"


def manifest_of(perch, pack):
    return json.loads((shelf(perch) / pack / "perch.json").read_text())


def installed(perch):
    """By id."""
    return {pack["id"]: pack for pack in json.loads(perch.run("pack", "list", "--json").stdout)}


def import_packs(perch, *arguments, status=0):
    """Returns what is said of each character."""
    lines = perch.run("pack", "import", "--json", *arguments, status=status).stdout.splitlines()
    return [report for report in map(json.loads, lines) if "progress" not in report]
