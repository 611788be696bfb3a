"""Tiny WebM files with alpha: vpxenc encodes the two streams, and they are put together here."""
import functools
import struct
import subprocess
import tempfile
from pathlib import Path


def ivf_frames(data):
    frames, at = [], 32
    while at < len(data):
        length, = struct.unpack_from("<I", data, at)
        frames.append(data[at + 12:at + 12 + length])
        at += 12 + length
    return frames


@functools.cache
def encode(lumas, size, *options):
    """A frame of VP9 for each plane of luma."""
    grey = bytes([128]) * (size[0] * size[1] // 2)
    with tempfile.TemporaryDirectory() as folder:
        raw, ivf = Path(folder, "raw"), Path(folder, "ivf")
        raw.write_bytes(b"".join(luma + grey for luma in lumas))
        subprocess.run(["vpxenc", "--codec=vp9", "--ivf", "--i420", "--quiet", "--lossless=1",
                        "--passes=1", "--cpu-used=5", "--lag-in-frames=0", f"--width={size[0]}",
                        f"--height={size[1]}", *options, "-o", ivf, raw], check=True)
        return ivf_frames(ivf.read_bytes())


def streams(lefts=(8, 10, 12), size=(64, 36), options=()):
    """The colour and alpha of a bar 16 px wide, which is at each of `lefts` in turn."""
    def planes(inside, outside):
        return tuple(bytes(inside if left <= x < left + 16 else outside for x in range(size[0]))
                     * size[1] for left in lefts)
    return encode(planes(200, 16), size, *options), encode(planes(255, 1), size)


def element(tag, *parts):
    body = b"".join(part.to_bytes(4, "big") if isinstance(part, int) else part for part in parts)
    return bytes.fromhex(tag) + (1 << 56 | len(body)).to_bytes(8, "big") + body


def mux(colour, alpha, size=(64, 36), fps=24, codec=b"V_VP9"):
    """A frame with alpha is a BlockGroup, and one without is a SimpleBlock."""
    def block(index):
        data = b"\x81" + struct.pack(">hB", round(index * 1000 / fps), 0) + colour[index]
        if index >= len(alpha):
            return element("a3", data)
        more = element("a6", element("ee", 1), element("a5", alpha[index]))
        return element("a0", element("a1", data), element("75a1", more))

    info = element("1549a966", element("2ad7b1", 1000000),
                   element("4489", struct.pack(">d", len(colour) * 1000 / fps)))
    video = element("e0", element("b0", size[0]), element("ba", size[1]), element("53c0", 1))
    track = element("ae", element("d7", 1), element("73c5", 1), element("83", 1),
                    element("86", codec), element("23e383", round(1e9 / fps)), video)
    cluster = element("1f43b675", element("e7", 0), *map(block, range(len(colour))))
    return (element("1a45dfa3", element("4282", b"webm"))
            + element("18538067", info, element("1654ae6b", track), cluster))


def webm(lefts=(8, 10, 12), size=(64, 36), fps=24):
    return mux(*streams(lefts, size), size, fps)
