"""perch-look, windows of known colours, and the pictures that come of them."""
import base64
import io
import json
import subprocess

from PIL import Image

from harness import BUILD, DEADLINE, until

RED, GREEN, BLACK = (200, 30, 30), (30, 200, 30), (0, 0, 0)


def start_look(perch, **fields):
    process = subprocess.Popen([BUILD / "src/look/perch-look"], env=perch.env, text=True,
                               stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    print(json.dumps({"action": "capture", **fields}), file=process.stdin, flush=True)
    return process


def finish_look(process):
    with process:
        result = json.loads(process.stdout.readline())
        assert process.wait(DEADLINE) == ("error" in result)
    return result


def look(perch, **fields):
    return finish_look(start_look(perch, **fields))


def decode(data):
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")


def seen(perch, **fields):
    result = look(perch, lossless=True, **fields)
    assert "error" not in result, result
    return decode(result["attachment"]["data"])


def colours(picture):
    return {colour: count for count, colour in picture.getcolors(1 << 24)}


def is_near(pixel, colour):
    return all(abs(a - b) < 16 for a, b in zip(pixel, colour))


def paint(display, colour, x, y, width, height, kind="DOCK"):
    """A window of one colour on X11. A dock has no title bar."""
    window = display.window(x, y, width, height, kind)
    window.change_attributes(background_pixel=int.from_bytes(bytes(colour), "big"))
    window.clear_area()
    middle = x + width // 2, y + height // 2
    until(lambda: display.picture((*middle, middle[0] + 1, middle[1] + 1)).getpixel((0, 0))
          == colour, "its colour")
    return window


def paint_outputs(sway):
    """Red at scale 1 left of the origin, and a smaller green one at scale 2."""
    for number, colour, place in (1, RED, "pos -1280 0"), (2, GREEN, "scale 2 pos 0 0"):
        sway.command(f"output HEADLESS-{number} {place} bg #{bytes(colour).hex()} solid_color")
    until(lambda: [sway.picture(output=f"HEADLESS-{number}").getpixel((9, 9)) for number in (1, 2)]
          == [RED, GREEN], "the wallpapers")
