"""A 640x360 video pack for when no real one is at hand: a mottled egg that sways for 4 s."""
import math
from pathlib import Path

from PIL import Image, ImageDraw

from rig import encode, mux

SIZE = (640, 360)
FRAMES = 96
LOSSY = ("--lossless=0", "--target-bitrate=800")


def make(folder: Path) -> Path:
    coat = Image.effect_noise((80, 45), 60).resize(SIZE, Image.BICUBIC)
    colours, alphas = [], []
    for frame in range(FRAMES):
        angle = 12 * math.sin(2 * math.pi * frame / FRAMES)
        shape = Image.new("L", SIZE)
        ImageDraw.Draw(shape).ellipse((220, 50, 420, 350), 255)
        colour, alpha = (each.rotate(angle, Image.BILINEAR, center=(320, 350))
                         for each in (Image.composite(coat, shape, shape), shape))
        colours.append(colour.tobytes())
        alphas.append(alpha.tobytes())
    clip = folder / "videos/idle/sway.webm"
    clip.parent.mkdir(parents=True)
    streams = [encode(tuple(planes), SIZE, *LOSSY) for planes in (colours, alphas)]
    clip.write_bytes(mux(*streams, SIZE))
    return folder
