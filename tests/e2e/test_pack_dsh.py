"""Importing dsh-pet's characters."""
import hashlib
import json

import pytest
from PIL import Image

from pack_making import (BLUE, GREEN, RED, import_packs, manifest_of, picture, shelf, write_folder,
                         write_zip)
from webm_making import ivf_frames, mux, streams, webm


def convert(perch, files):
    """Returns the manifest, and the warnings as one text."""
    report, = import_packs(perch, write_folder(perch.home / "whale", files))
    return manifest_of(perch, report["imported"]), "\n".join(report["warnings"])


def videos(*names):
    return {f"{name}.webm": webm() for name in names}


def cast(manifest):
    return {role: set(clips) for role, clips in manifest["roles"].items()}


def stored(perch, name):
    return shelf(perch) / "whale" / name


def sequence(folder, colours):
    return {f"{folder}/f_{i + 1:04}.webp": picture("WEBP", [colour])
            for i, colour in enumerate(colours)}


def colours_of(perch, clip):
    return [Image.open(stored(perch, frame["file"])).convert("RGBA").getpixel((16, 20))
            for frame in clip["frames"]]


def test_streams_are_kept_bit_for_bit_under_their_own_paths(perch):
    colour, alpha = streams(options=("--color-space=bt709",))
    source = mux(colour, alpha, fps=30)
    manifest, warnings = convert(perch, {
        "Videos/Idle/Calm （1）.WEBM": source,
        "Videos/events/balance/Calm （1）.webm": webm(size=(128, 72)),
        "Videos/manifest.json": "\ufeff" + json.dumps(
            {"name": "鲸", "body_box": [8, 2, 28, 34], "head_box": [8, 2, 28, 12]})})
    by_file = {clip["video"]: clip for clip in manifest["clips"].values()}
    calm = by_file["Videos/Idle/Calm （1）.colour.ivf"]
    large = by_file["Videos/events/balance/Calm （1）.colour.ivf"]
    assert warnings == ""
    assert ivf_frames(stored(perch, calm["video"]).read_bytes()) == colour
    assert ivf_frames(stored(perch, calm["alpha"]).read_bytes()) == alpha
    assert (calm["count"], calm["fps"], calm["matrix"], calm["grade"]) == (3, 30, "bt709", 1)
    assert calm["source_sha256"] == hashlib.sha256(source).hexdigest()
    assert (large["matrix"], large["scale"]) == ("bt601", 0.5)
    assert {"format": "dsh-pet", "name": "鲸", "canvas": [64, 36], "body_box": [8, 2, 28, 34],
            "head_box": [8, 2, 28, 12], "floor_alpha": True, "unblend": True
            }.items() <= manifest.items()


def test_folders_give_roles_and_what_tells_of_an_agent_is_never_idle(perch):
    manifest, _ = convert(perch, {
        **videos(*("videos/" + name for name in (
            "idle/a", "turn/b", "move/原地c", "click/d", "click/点击回应-元气挥手", "drag/e", "drag/f",
            "random/fireworks", "g", "random/写代码", "random/Cat_Sleeping", "random/玩游戏气急败坏",
            "done/h"))),
        "videos/text_clips.json": {"no_mirror": ["写代码.webm", "gone"]}})
    clips = manifest["clips"]
    assert manifest["roles"]["idle"] == {"a": 30, "b": 10, "fireworks": 20, "g": 20}
    assert cast(manifest) == {
        "idle": {"a", "b", "fireworks", "g"}, "fidget": {"fireworks", "g"}, "drag": {"e"},
        "walk": {"原地c"}, "run": {"原地c"}, "click": {"d", "点击回应-元气挥手"},
        "greeting": {"点击回应-元气挥手"}, "needs_you": {"点击回应-元气挥手/needs_you"},
        "work": {"写代码"}, "asleep": {"Cat_Sleeping"}, "failed": {"玩游戏气急败坏"}, "done": {"h"}}
    assert [name for name, clip in clips.items() if clip.get("turns")] == ["b"]
    assert [name for name, clip in clips.items() if not clip.get("mirror", True)] == ["写代码"]
    assert clips["d"]["loop"] is False and "loop" not in clips["点击回应-元气挥手/needs_you"]


@pytest.mark.parametrize("files, expected", [
    (["videos/idle_turn/坐", "videos/idle_turn/回头"], {"idle": {"坐", "回头"}}),
    (["My IDLE", "Walk", "原地踏步", "拖一", "拖二"],
     {"idle": {"My IDLE", "原地踏步", "拖二"}, "fidget": {"原地踏步", "拖二"}, "walk": {"Walk"},
      "run": {"Walk"}, "drag": {"拖一"}}),
    (["被鼠标拖拽悬空反馈", "偷吃零食被抓住"],
     {"drag": {"被鼠标拖拽悬空反馈"}, "idle": {"偷吃零食被抓住"}, "fidget": {"偷吃零食被抓住"}}),
    (["poke", "click"], {"click": {"poke"}, "idle": {"click"}, "fidget": {"click"}}),
    (["videos/click/x", "videos/poke"], {"click": {"x"}, "idle": {"poke"}, "fidget": {"poke"}}),
    (["videos/click/x"], {"click": {"x"}, "idle": {"x"}}),
])
def test_each_role_goes_by_folder_then_manifest_then_stock_name_then_part(perch, files, expected):
    manifest, _ = convert(perch, {**videos(*files), "manifest.json": {"clicks": "poke.webm"}})
    assert cast(manifest) == expected


def test_the_ancestor_lists_its_roles_and_weights(perch):
    manifest, _ = convert(perch, {
        **videos(*(f"assets/webm/{name}" for name in "abcde")),
        "assets/webm/m.webm": webm((8, 10, 12, 14), fps=1), "assets/preview/z.gif": picture(),
        "assets/config.jsonc": """// Comments are allowed.
            {"animationWeights": {"idle": 10, "turn": 5},
             "animations": {"idle": ["a"], "turn": ["b"], "moves": {
                 "default": {"minDist": 60, "maxDist": 240, "leadSec": 1, "tailSec": 1},
                 "actions": [{"name": "m", "params": {"maxDist": 100}}]},
               "categories": [{"weight": 50, "actions": ["c", "d"]},
                              {"weight": 7, "noMirror": true, "actions": ["e"]}]}}"""})
    clips = manifest["clips"]
    assert manifest["name"] == "whale" and "z" not in clips
    assert manifest["roles"]["idle"] == {"a": 10, "b": 5, "c": 25, "d": 25, "e": 7}
    assert clips["e"]["mirror"] is False
    assert (clips["m"]["stride"], clips["m"]["curve"]) == (80, [0, 0.5, 1, 1])


@pytest.mark.parametrize("segments, run", [
    ({"loop_start": 3, "loop_end": 5}, {"first": 3, "count": 2, "stride": 50}),
    (None, {"first": 2, "count": 4, "stride": 100}),
])
def test_the_run_is_an_even_loop_of_the_fastest_walk(perch, segments, run):
    curve = [0, 0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1, 1, 1]
    manifest, _ = convert(perch, {
        **videos("videos/idle/a", "videos/move/creep"),
        "videos/move/trot.webm": webm((0, 0, 8, 16, 24, 32, 8, 20, 28, 36, 0, 0), fps=4),
        "videos/move_strides.json": {
            "_comment": "", "creep": 2, "gone": 5,
            "trot": {"stride": 200, "curve": curve, "segments": segments}}})
    clips = manifest["clips"]
    assert (clips["trot"]["stride"], clips["trot"]["curve"]) == (200, curve)
    assert clips["creep"]["stride"] == 2 and "curve" not in clips["creep"]
    assert cast(manifest)["run"] == {"trot/run"}
    assert run.items() <= clips["trot/run"].items() and "curve" not in clips["trot/run"]


def test_reactions_skip_the_opening_pose_and_its_twitches(perch):
    action = (30, 34, 38) * 5 + (0,) * 4
    late, twitchy = webm((0,) * 6 + action, fps=5), webm((0, 0, 30, 0, 0, 0) + action, fps=5)
    manifest, _ = convert(perch, {"idle.webm": late, "drag.webm": late, "click.webm": twitchy})
    parts = {name: (clip.get("first", 0), clip["count"])
             for name, clip in manifest["clips"].items()}
    assert parts == {"idle": (0, 25), "click": (6, 19), "drag": (6, 9)}


def test_bad_files_are_named_and_the_rest_is_imported(perch):
    colour, alpha = streams(tuple(range(12)))
    manifest, warnings = convert(perch, {
        "videos/idle/good.webm": webm(), "videos/text.webm": "Not found",
        "videos/old.webm": mux(colour, alpha, codec=b"V_VP8"),
        "videos/spoilt.webm": mux([*colour[:4], bytes(20), *colour[5:]], alpha),
        "videos/half.webm": mux(colour, alpha[:4]), "videos/opaque.webm": mux(colour, []),
        "videos/cut.webm": mux(colour, alpha).partition(colour[6])[0],
        "videos/move_strides.json": "{", "manifest.json": {"body_box": [212, 60, 428, 330]}})
    assert set(manifest["clips"]) == {"good", "opaque", "cut"} and "body_box" not in manifest
    assert len(list(stored(perch, "videos").rglob("*.ivf"))) == 5
    for words in ("text.webm” is not a WebM", "old.webm” is VP8", "spoilt.webm” is damaged at",
                  "half.webm” has alpha in only", "opaque.webm” has no alpha", "cut.webm” is cut",
                  "move_strides.json", "body_box"):
        assert words in warnings


def test_a_video_that_is_too_large_is_refused(perch):
    colour, alpha = streams()
    huge = colour[0][:4] + b"\x0f\xff\xff" + colour[0][7:]
    source = write_folder(perch.home / "whale", {"a.webm": webm(), "b.webm": mux([huge], alpha)})
    report, = import_packs(perch, source, status=1)
    assert "b.webm" in report["error"] and "4096" in report["error"]
    assert not stored(perch, "").exists()


def test_a_cache_stands_in_only_for_the_video_it_was_made_of(perch):
    old = mux(*streams(), codec=b"V_VP8")
    files = {"videos/idle/a.webm": webm(), "videos/idle/b.webm": old, "videos/idle/c.webm": old}
    for folder, source in (("a", webm()), ("b.g0123456789ab", old), ("c", b"another"),
                           ("d.gabcdef012345", b"gone"), ("e.tmp", b"")):
        files |= sequence(f"frameseq/idle/{folder}", [RED, GREEN])
        files[f"frameseq/idle/{folder}/meta.json"] = {
            "fps": 10, "frames": 2, "source_sha256": hashlib.sha256(source).hexdigest(),
            "encoder": "webp+unblend-white" if source == old else "webp"}
    manifest, warnings = convert(perch, files)
    clips = manifest["clips"]
    assert set(clips) == {"a", "b", "d"} and "video" in clips["a"]
    assert "frameseq/idle/c” was made from another video" in warnings
    assert clips["b"]["unblend"] is False and "unblend" not in clips["d"]
    assert [frame["ms"] for frame in clips["d"]["frames"]] == [100, 100]
    assert colours_of(perch, clips["d"]) == [RED, GREEN]


def test_a_pack_without_video_uses_its_active_version(perch):
    def character(name):
        return {"name": name, "canvas": [40, 48], "fps": 20, "pipeline": "unblend-white-v6",
                "clips": [{"name": "坐", "category": "idle", "dir": "core/1", "frames": 3},
                          {"name": "舞", "category": "random", "dir": "more/2", "part": "more"}]}
    manifest, warnings = convert(perch, {
        "active.json": {"use": "2-hd"}, "1-sd/character.json": character("Old"),
        "2-hd/character.json": character("New"), **sequence("1-sd/core/1", [RED]),
        **sequence("2-hd/core/1", [BLUE, GREEN])})
    assert (manifest["name"], cast(manifest)) == ("New", {"idle": {"坐"}})
    assert colours_of(perch, manifest["clips"]["坐"]) == [BLUE, GREEN]
    assert manifest["clips"]["坐"]["unblend"] is False
    assert "“more” are not installed" in warnings and "core/1” are missing" in warnings


def test_only_gifs_that_have_changed_or_are_of_another_grade_are_made_again(perch):
    def inodes(manifest):
        return {name: stored(perch, clip["frames"][0]["file"]).stat().st_ino
                for name, clip in manifest["clips"].items()}

    manifest, _ = convert(perch, {f"videos/idle/{name}.gif": picture(colours=[colour])
                                  for name, colour in zip("abc", (RED, GREEN, BLUE))})
    before = inodes(manifest)
    manifest["clips"]["b"]["grade"] = 0
    stored(perch, "perch.json").write_text(json.dumps(manifest))
    manifest, _ = convert(perch, {"videos/idle/c.gif": picture(colours=[BLUE, RED])})
    assert [name for name, inode in inodes(manifest).items() if inode == before[name]] == ["a"]
    assert colours_of(perch, manifest["clips"]["c"]) == [BLUE, RED]


def test_a_repository_zipped_with_gbk_names_gives_its_characters(perch):
    files = videos("repo/demo", "repo/characters/甲/videos/idle/待机", "repo/characters/乙/videos/待机")
    reports = import_packs(perch, write_zip(perch.home / "repo.zip", files, "gbk"))
    assert {report["imported"] for report in reports} == {"甲", "乙"}
    assert cast(manifest_of(perch, "乙")) == {"idle": {"待机"}}
