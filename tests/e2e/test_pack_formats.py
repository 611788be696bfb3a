"""Codex, Shimeji and Clawd packs, the pictures that they are made of, and the exported bird."""
import io
import json
import random
import struct
import zlib

import pytest
from PIL import Image

from pack_making import (BLUE, GREEN, RED, blob, import_packs, installed, manifest_of, shelf,
                         write_folder, write_zip)


def encode(*images, kind="PNG", **options):
    data = io.BytesIO()
    moving = {"save_all": True, "append_images": images[1:]} if images[1:] else {}
    images[0].save(data, kind, lossless=True, **moving, **options)
    return data.getvalue()


def block(size, box, colour=RED):
    image = Image.new("RGBA", size)
    image.paste(colour, box)
    return image


def noise(seed, size=(13, 11)):
    """No pixel is clear, so nothing is cut away."""
    draw = random.Random(seed)
    return Image.frombytes("RGBA", size, bytes(
        draw.randint(1, 255) for _ in range(size[0] * size[1] * 4)))


class Imported:
    def __init__(self, perch, name, warnings=()):
        self.folder = shelf(perch) / name
        self.manifest = manifest_of(perch, name)
        self.clips = self.manifest["clips"]
        self.warnings = "\n".join(warnings)

    def clip(self, role):
        return self.clips[next(iter(self.manifest["roles"][role]))]

    def pictures(self, clip):
        return [Image.open(self.folder / frame["file"]) for frame in clip["frames"]]

    def colours(self, clip):
        return [it.getpixel((it.width // 2, it.height // 2)) for it in self.pictures(clip)]

    def boxes(self, clip):
        """What is drawn in each frame, from the anchor, in the canvas's pixels."""
        x, y = clip.get("anchor", self.manifest["anchor"])
        scale = clip.get("scale", 1)
        corners = [frame["at"] for frame in clip["frames"]]
        return [(round(left * scale - x), round(top * scale - y),
                 round((left + it.width) * scale - x), round((top + it.height) * scale - y))
                for (left, top), it in zip(corners, self.pictures(clip))]

    def heights(self, clip):
        return [-box[3] for box in self.boxes(clip)]


def times(clip):
    return [frame["ms"] for frame in clip["frames"]]


def convert(perch, files):
    [report] = import_packs(perch, write_folder(perch.home / "pack", files))
    return Imported(perch, report["imported"], report["warnings"])


def refusal(perch, files):
    said = perch.run("pack", "import", write_folder(perch.home / "pack", files), status=1).stderr
    assert installed(perch) == {}
    return said


def theme(states, **more):
    return {"schemaVersion": 1, "name": "Fox", "states": states,
            "viewBox": {"x": 0, "y": 0, "width": 100, "height": 100}, **more}


def convert_picture(perch, data):
    return convert(perch, {"theme.json": theme({"idle": ["art.png"]}), "assets/art.png": data})


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def raw_png(size, rows, depth=8, interlaced=False):
    header = struct.pack(">IIBBBBB", *size, depth, 6, 0, 0, interlaced)
    return (b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header)
            + png_chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
            + png_chunk(b"IEND", b""))


def deep_interlaced_png(image):
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
              (0, 1, 1, 2)]
    rows = [b"".join(bytes([value, value]) for x in range(left, image.width, across)
                     for value in image.getpixel((x, y)))
            for left, top, across, down in passes for y in range(top, image.height, down)]
    return raw_png(image.size, rows, depth=16, interlaced=True)


FEW_COLOURS = noise(3, (20, 24)).convert("RGB").quantize(16)
PICTURES = {
    "png": (encode(noise(1)), [noise(1)]),
    "interlaced, 16 bits": (deep_interlaced_png(noise(1)), [noise(1)]),
    "palette": (encode(noise(1).quantize(16)), [noise(1).quantize(16)]),
    "apng": (encode(noise(1), noise(2)), [noise(1), noise(2)]),
    "interlaced gif": (encode(FEW_COLOURS, kind="GIF", interlace=True), [FEW_COLOURS]),
    "webp": (encode(noise(1), kind="WEBP"), [noise(1)]),
    "animated webp": (encode(noise(1), noise(2), kind="WEBP", duration=50), [noise(1), noise(2)]),
    "jpeg": (encode(noise(1).convert("RGB"), kind="JPEG"),
             [Image.open(io.BytesIO(encode(noise(1).convert("RGB"), kind="JPEG")))]),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_stored_frames_are_pixel_exact(perch, kind):
    data, frames = PICTURES[kind]
    pack = convert_picture(perch, data)
    assert [it.tobytes() for it in pack.pictures(pack.clip("idle"))] == [
        it.convert("RGBA").tobytes() for it in frames]


def patched_gif(patches):
    """On a screen of 3 by 1, each patch is one pixel: its x, disposal and delay in 10 ms."""
    data = b"GIF89a" + struct.pack("<HHBBB", 3, 1, 0x80, 1, 0) + bytes(RED[:3] + BLUE[:3])
    for x, disposal, delay in patches:
        data += b"\x21\xf9\x04" + struct.pack("<BHBB", disposal << 2, delay, 0, 0)
        data += b"," + struct.pack("<HHHHB", x, 0, 1, 1, 0) + b"\x02\x02\x44\x01\x00"
    return data + b";"


def patched_apng(patches):
    data = raw_png((3, 1), [bytes(12)])
    data = data[:33] + png_chunk(b"acTL", struct.pack(">II", len(patches), 0)) + data[33:-12]
    for i, (x, disposal, delay) in enumerate(patches):
        data += png_chunk(b"fcTL", struct.pack(">5I2H2B", 2 * i, 1, 1, x, 0, delay, 0,
                                               disposal - 1, 1))
        data += png_chunk(b"fdAT", struct.pack(">I", 2 * i + 1) + zlib.compress(bytes((0, *RED))))
    return data + png_chunk(b"IEND", b"")


@pytest.mark.parametrize("make", [patched_gif, patched_apng])
def test_disposal_and_delays_are_a_browsers(perch, make):
    keep, clear, restore = 1, 2, 3
    pack = convert_picture(perch, make(
        [(0, keep, 0), (0, restore, 1), (1, restore, 2), (0, clear, 25), (2, keep, 7)]))
    clip = pack.clip("idle")
    assert times(clip) == [100, 100, 20, 250, 70]
    assert [(frame["at"][0], it.width) for frame, it in zip(clip["frames"], pack.pictures(clip))
            ] == [(0, 1), (0, 1), (0, 2), (0, 1), (2, 1)]


@pytest.mark.parametrize("beside", [{}, {"theme.json": theme({"idle": ["idle.gif"]})}],
                         ids=["loose", "clawd"])
def test_an_animation_with_too_many_frames_is_refused_by_name(perch, beside):
    said = refusal(perch, {"idle.gif": patched_gif([(0, 1, 5)] * 10001), **beside})
    assert "“idle.gif” takes a clip past the limit of 10000 frames" in said


def test_a_huge_picture_is_refused_by_name(perch):
    said = refusal(perch, {
        "theme.json": theme({"idle": ["a.png"], "working": ["vast.png"]}),
        "assets/a.png": encode(blob()), "assets/vast.png": raw_png((8193, 1), [])})
    assert "assets/vast.png" in said and "8192" in said


@pytest.mark.parametrize("kind", ["png", "apng", "interlaced gif", "animated webp"])
def test_a_picture_that_is_cut_short_is_left_out_with_a_warning(perch, kind):
    data = PICTURES[kind][0]
    pack = convert(perch, {"theme.json": theme({"idle": ["a.png"], "working": ["cut.png"]}),
                           "assets/a.png": encode(blob()), "assets/cut.png": data[:-60]})
    assert list(pack.clips) == ["a.png"] and "assets/cut.png" in pack.warnings


def test_enlarged_pixel_art_is_known_by_its_dots(perch):
    pack = convert_picture(perch, encode(noise(1).resize((39, 33), Image.NEAREST)))
    assert pack.manifest["pixel_art"] == 3


def cell_colour(row, column):
    return 20 * row + 10, 30 * column + 10, 99, 255


def codex_sheet(rows=9, columns=8, cell=(48, 52), lift=lambda row, column: 0, **options):
    """Every cell is filled. Feet are 4 pixels up in the first row, and higher in each below."""
    sheet = Image.new("RGBA", (columns * cell[0], rows * cell[1]))
    for row in range(rows):
        for column in range(columns):
            x, y = column * cell[0] + 14, (row + 1) * cell[1] - 4 - row - lift(row, column)
            sheet.paste(cell_colour(row, column), (x, y - 16, x + 20, y))
    return encode(sheet, **options)


def test_codex_rows_answer_the_roles_that_they_mean(perch):
    pack = convert(perch, {
        "pet.json": "\ufeff" + json.dumps({"id": "cub", "displayName": "小熊", "author": "Ada",
                                           "license": "CC0", "spriteVersionNumber": 2}),
        "SpriteSheet.webp": codex_sheet(11, kind="WEBP")})
    assert [pack.manifest[key] for key in ("name", "author", "licence", "format", "facing")] == [
        "小熊", "Ada", "CC0", "codex", "front"]
    rows = {"idle": (0, 6), "greeting": (3, 4), "hop": (4, 5), "failed": (5, 8),
            "needs_you": (6, 6), "work": (7, 6), "done": (8, 6)}
    for role, (row, count) in rows.items():
        assert pack.colours(pack.clip(role)) == [cell_colour(row, i) for i in range(count)], role
    assert pack.colours(pack.clip("look")) == [cell_colour(9 + i // 8, i % 8) for i in range(16)]
    assert times(pack.clip("idle")) == [280, 110, 110, 140, 140, 320]
    walks = [pack.clips[name] for name in pack.manifest["roles"]["walk"]]
    assert [(pack.colours(it)[0], it["facing"], it["mirror"], it["stride"]) for it in walks] == [
        (cell_colour(1, 0), "right", False, 18), (cell_colour(2, 0), "left", False, 18)]


def test_codex_feet_are_on_the_ground_but_for_the_jump(perch):
    lifts = {4: [0, 5, 9, 5, 0, 0, 0, 0], 5: [0, 2, 9, 9, 9, 4, 0, 0]}
    sheet = codex_sheet(lift=lambda row, column: lifts.get(row, [0] * 8)[column])
    pack = convert(perch, {"avatar.json": {"spritesheetPath": "art\\a.png"}, "art/a.png": sheet})
    assert pack.heights(pack.clips.pop("jumping")) == [0, 5, 9, 5, 0]
    assert {height for clip in pack.clips.values() for height in pack.heights(clip)} == {0}
    assert pack.manifest["body_box"] == [14, 32, 34, 48] and "look" not in pack.clips


@pytest.mark.parametrize("pet", [
    {"spritesheetPath": "s.png", "frame": {"width": 40, "height": 40, "columns": 3, "rows": 2},
     "animations": {"wave": {"frames": [3, 4], "fps": 4, "loop": False}}},
    {"spritesheet": "s.png", "frameWidth": 40, "frameHeight": 40, "framesPerRow": 3,
     "animations": [{"name": "wave", "row": 1, "frames": 2, "fps": 4, "loop": False}]}])
def test_a_codex_pet_may_have_its_own_grid_and_animations(perch, pet):
    pack = convert(perch, {"pet.json": pet, "s.png": codex_sheet(2, 3, (40, 40))})
    wave = pack.clip("greeting")
    assert pack.colours(wave) == [cell_colour(1, 0), cell_colour(1, 1)]
    assert (times(wave), wave["loop"], len(pack.clip("idle")["frames"])) == ([250, 250], False, 3)


@pytest.mark.parametrize("path", ["../sheet.png", "/sheet.png", "absent.png"])
def test_a_codex_sheet_must_be_in_the_pets_folder(perch, path):
    assert path in refusal(perch, {"pet/pet.json": {"spritesheetPath": path},
                                   "sheet.png": codex_sheet(), "pet/sheet.png": codex_sheet()})


def shimes(folder, numbers=range(1, 47)):
    """Each frame's red is its number."""
    return {f"{folder}/shime{number}.png": encode(
        block((128, 128), (40, 28, 88, 128), (number, 0, 0, 255))) for number in numbers}


def numbers_of(pack, role):
    return [colour[0] for colour in pack.colours(pack.clip(role))]


ACTIONS = """<?xml version="1.0" encoding="UTF-8" ?>\r
<Mascot xmlns="http://www.group-finity.com/Mascot"><ActionList>\r
<Action Name="Stand" Type="Stay" BorderType="Floor"><Animation>
  <Pose Image="/shime2.png" ImageAnchor="64,128" Velocity="0,0" Duration="250" />
</Animation></Action>
<Action Name="Amble" Type="Move" BorderType="Floor"><Animation>
  <Pose Image="/shime3.png" ImageAnchor="60,120" Velocity="-3,0" Duration="5" />
  <Pose Image="SHIME4.png" ImageAnchor="64,128" Velocity="-3,0" Duration="2" />
</Animation></Action>
<Action Name="ClimbWall" Type="Move" BorderType="Wall"><Animation Condition="#{down}">
  <Pose Image="/shime1.png" ImageAnchor="64,128" Velocity="0,2" Duration="4" />
</Animation><Animation Condition="#{up}">
  <Pose Image="/shime3.png" ImageAnchor="64,128" Velocity="0,-1" Duration="4" />
  <Pose Image="/shime4.png" ImageAnchor="64,128" Velocity="0,-3" Duration="4" />
</Animation></Action>
<Action Name="Bow" Type="Animate" BorderType="Floor"><Animation>
  <Pose Image="/shime4.png" ImageAnchor="64,128" Velocity="0,0" Duration="${Math.random()}" />
  <Pose Image="/shime2.png" ImageAnchor="64,128" Velocity="0,0" Duration="4" />
</Animation></Action>
<Action Name="Divide" Type="Embedded" Class="com.group_finity.mascot.action.Breed"><Animation>
  <Pose Image="/shime1.png" ImageAnchor="64,128" Velocity="0,0" Duration="4" />
</Animation></Action>
</ActionList></Mascot>"""
JAPANESE = {"ActionList": "動作リスト", "Action": "動作", "Animation": "アニメーション",
            "Pose": "ポーズ", "Name": "名前", "BorderType": "枠", "Type": "種類", "Stay": "静止",
            "Move": "移動", "Animate": "固定", "Floor": "地面", "ClimbWall": "壁を登る",
            "Wall": "壁", "Stand": "立つ", "ImageAnchor": "基準座標", "Image": "画像",
            "Velocity": "移動速度", "Duration": "長さ", "Class": "クラス"}


def in_japanese(text):
    for english, japanese in JAPANESE.items():
        text = text.replace(english, japanese)
    return text


@pytest.mark.parametrize("frames, xml, data", [
    ("img", "conf/Actions.xml", ACTIONS.encode("utf-8-sig")),
    ("image", "conf/動作.xml", in_japanese(ACTIONS).encode("utf-8-sig")),
    ("img/Cat", "conf/Cat/one.xml", in_japanese(ACTIONS).encode("shift_jis")),
    ("img/Cat", "img/Cat/conf/actions.xml", ACTIONS.encode("utf-16")),
    ("Cat.mascot/img", "Cat.mascot/actions.xml", ACTIONS),
    ("Cat", "Cat/action.xml", ACTIONS),
], ids=["classic", "japanese", "shift-jis", "utf-16", "mascot", "beside"])
def test_a_shimejis_poses_anchors_and_velocities_come_from_its_actions(perch, frames, xml, data):
    pack = convert(perch, {**shimes(frames, range(1, 5)), xml: data})
    walk, climb = pack.clip("walk"), pack.clip("climb")
    assert pack.manifest["name"] == ("Cat" if "Cat" in frames else "pack")
    assert [numbers_of(pack, role) for role in ("idle", "walk", "climb", "fidget")] == [
        [2], [3, 4], [3, 4], [4, 2]]
    assert pack.boxes(walk) == [(-20, -92, 28, 8), (-24, -100, 24, 0)]
    assert (times(walk), walk["stride"], walk.get("curve")) == ([200, 80], 21, None)
    assert (climb["stride"], climb["curve"]) == (16, [0.25, 1])
    assert "not run" in pack.warnings and "left out: Divide" in pack.warnings


def test_a_shimeji_may_name_its_frames_and_have_art_for_each_way(perch):
    actions = ACTIONS.replace("shime", "f").replace("SHIME", "f").replace(
        "<Pose ", '<Pose ImageRight="/f1.png" ')
    frames = {name.replace("shime", "f"): data for name, data in shimes("img", range(1, 5)).items()}
    pack = convert(perch, {**frames, "conf/actions.xml": actions})
    left, right = [pack.clips[name] for name in pack.manifest["roles"]["walk"]]
    assert (left["mirror"], right["mirror"], right["facing"]) == (False, False, "right")
    assert pack.boxes(right)[0] == (-28, -92, 20, 8) and pack.colours(right)[0][0] == 1


def test_a_shimeji_with_no_xml_has_the_standard_actions(perch):
    pack = convert(perch, shimes("."))
    frames = {"walk": [1, 2, 1, 3], "swing": [9, 7, 5, 1, 6, 8, 10], "fall": [4], "hop": [22],
              "land": [18, 19], "asleep": [21], "ceiling": [25, 25, 23, 24, 24, 24, 23, 25]}
    assert {role: numbers_of(pack, role) for role in frames} == frames
    assert [pack.clip(role)["stride"] for role in ("walk", "run", "climb")] == [48, 32, 36]
    assert [pack.heights(pack.clip(role))[0] for role in ("idle", "dangle", "ceiling")] == [
        0, -16, -80]
    for role in "idle", "dangle":
        assert all(sum(times(pack.clips[name])) >= 3000 for name in pack.manifest["roles"][role])
    assert pack.warnings == ""


def test_missing_frames_mixed_sizes_and_broken_xml_are_warnings(perch):
    pack = convert(perch, {
        **shimes("img", set(range(1, 47)) - {15, 16}), "conf/actions.xml": "<Mascot>\n<oops",
        "img/shime2.png": encode(block((150, 150), (51, 50, 99, 150)))})
    assert numbers_of(pack, "fidget") == [26, 27, 28, 17, 29, 11]
    assert set(pack.boxes(pack.clip("walk"))) == {(-24, -100, 24, 0)}
    for named in "shime15.png, shime16.png", "shime2.png", "conf/actions.xml", "line 2":
        assert named in pack.warnings


def test_one_archive_may_hold_several_shimeji(perch):
    files = {"shimeji-ee/conf/actions.xml": ACTIONS, "shimeji-ee/img/icon.png": encode(blob())}
    for name in "Shimeji", "Kuro", "unused/Old":
        files.update(shimes(f"shimeji-ee/img/{name}", range(1, 5)))
    import_packs(perch, write_zip(perch.home / "Cats.zip", files))
    assert set(installed(perch)) == {"shimeji", "kuro"}
    assert numbers_of(Imported(perch, "kuro"), "idle") == [2]


ENTITY = '<!DOCTYPE x [<!ENTITY a "aaaa">]>'


@pytest.mark.parametrize("name, files", [
    ("conf/actions.xml", {**shimes("img", [1]), "conf/actions.xml": ENTITY + "<Mascot/>"}),
    ("assets/a.svg", {"theme.json": theme({"idle": ["a.svg"]}), "assets/a.svg": ENTITY + "<svg/>"}),
], ids=["shimeji", "svg"])
def test_xml_entities_are_refused_by_name(perch, name, files):
    said = refusal(perch, files)
    assert name in said and "entity" in said


def test_clawd_states_and_reactions_answer_their_roles(perch):
    states = {"idle": "idle", "working": "work", "thinking": "thinking", "attention": "done",
              "notification": "needs_you", "sleeping": "asleep", "roam": "walk"}
    colours = {name: (i, 9, 9, 255) for i, name in enumerate([*states, "held", "poke", "peek"])}
    about = theme(
        {"_comment": "hello", **{state: [f"elsewhere/{state}.png"] for state in states},
         "error": {"files": ["lost.gif"], "fallbackTo": "thinking"}},
        reactions={"drag": {"file": "held.png"},
                   "double": {"files": ["poke.png"], "duration": 700}},
        idleAnimations=[{"file": "peek.png", "duration": 900}])
    pack = convert(perch, {"theme.json": about, **{
        f"assets/{name}.png": encode(blob(colour)) for name, colour in colours.items()}})
    states.update(held="drag", poke="click", peek="fidget")
    for name, role in [*states.items(), ("thinking", "failed")]:
        assert pack.colours(pack.clip(role)) == [colours[name]], role
    assert times(pack.clip("click")) + times(pack.clip("fidget")) == [700, 900]
    assert (pack.manifest["facing"], pack.clip("walk")["facing"]) == ("front", "right")
    assert "lost.gif" in pack.warnings


def test_a_clawd_keeps_one_size_and_stands_on_the_ground(perch):
    art = {"idle": block((100, 100), (30, 40, 70, 90)),
           "working": block((400, 400), (120, 100, 280, 300)),
           "thinking": block((160, 100), (60, 40, 100, 90)),
           "error": block((200, 200), (80, 130, 120, 180))}
    about = theme({state: [f"{state}.png"] for state in art},
                  viewBox={"x": -10, "y": -20, "width": 50, "height": 50},
                  layout={"centerX": 15, "baselineY": 25},
                  objectScale={"fileScales": {"error.png": 2}})
    files = {f"assets/{state}.png": encode(image) for state, image in art.items()}
    files["assets/idle.png"] = encode(art["idle"], block((100, 100), (30, 30, 70, 80)),
                                      block((100, 100), (30, 40, 70, 99)))
    pack = convert(perch, {"theme.json": about, **files})
    assert {pack.boxes(clip)[0] for clip in pack.clips.values()} == {(-20, -50, 20, 0)}
    assert pack.heights(pack.clip("idle")) == [0, 10, -9]


def test_an_svg_is_a_still_that_sees_only_its_theme(perch):
    outside = write_folder(perch.home / "pack", {"secret.png": encode(blob(BLUE))}) / "secret.png"
    links = "".join(f'<image href="{link}" width="20" height="20"/>'
                    for link in (outside, f"file://{outside}", "../../secret.png"))
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}</svg>'.format
    pack = convert(perch, {
        "fox/theme.json": theme({"idle": ["a.svg"], "working": ["Body.png"], "error": ["b.svg"]}),
        "fox/assets/a.svg": svg('<rect id="shadow-js" y="95" width="100" height="5"/>'
                                '<image href="body.png" x="10" y="10" width="80" height="80"/>'),
        "fox/assets/b.svg": svg(links + '<rect x="40" y="60" width="20" height="20" fill="red"/>'),
        "fox/assets/Body.png": encode(block((400, 400), (100, 100, 300, 400), GREEN))})
    assert pack.colours(pack.clip("idle")) == [GREEN]
    assert pack.boxes(pack.clip("idle")) == pack.boxes(pack.clip("work"))
    assert pack.pictures(pack.clip("failed"))[0].getcolors() == [(100 * 100, (255, 0, 0, 255))]
    assert "CSS animation" in pack.warnings and "../../secret.png" in pack.warnings


def test_the_exported_bird_is_a_whole_codex_pet_that_imports_again(perch):
    folder = perch.home / "out/bird"
    write_folder(folder, {"pet.json": {"generator": "perch"}, "spritesheet.webp": "older"})
    perch.run("pack", "export", folder, "--look", "sky")
    assert json.loads((folder / "pet.json").read_text())["spriteVersionNumber"] == 2
    assert (folder / "spritesheet.webp").read_bytes()[12:16] == b"VP8L"
    sheet = Image.open(folder / "spritesheet.webp")
    assert sheet.size == (1536, 2288)
    for row, count in enumerate([6, 8, 8, 4, 5, 8, 6, 6, 6, 8, 8]):
        cells = [sheet.crop((192 * i, 208 * row, 192 * (i + 1), 208 * (row + 1))) for i in range(8)]
        boxes = [cell.getchannel("A").getbbox() for cell in cells]
        assert boxes[count:] == [None] * (8 - count)
        assert all(min(left, top, 192 - right, 208 - bottom) > 0
                   for left, top, right, bottom in boxes[:count]), (row, boxes)
        assert len({cell.tobytes() for cell in cells[:count]}) >= 4
    red, _, blue, _ = sheet.getpixel((96, 105))
    assert blue > red
    [report] = import_packs(perch, folder)
    pack = Imported(perch, report["imported"])
    assert report["warnings"] == [] and len(pack.clip("look")["frames"]) == 16
    assert max(pack.heights(pack.clip("hop"))) > 20


@pytest.mark.parametrize("name", ["pet.json", "spritesheet.webp"])
def test_export_leaves_somebody_elses_pet_alone(perch, name):
    perch.env["CODEX_HOME"] = str(perch.home / "codex")
    folder = write_folder(perch.home / "codex/pets/perch", {name: '{"id": "theirs"}'})
    assert str(folder) in perch.run("pack", "export", status=1).stderr
    assert {it.name: it.read_text() for it in folder.iterdir()} == {name: '{"id": "theirs"}'}
