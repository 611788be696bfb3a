"""A pet that wears a pack. Each frame is a block of its own colour, with a white nose."""
import json
import shutil

import pytest
from PIL import Image

from display import count_pixels
from harness import until
from pack_making import picture as gif, write_zip

WHITE = (255, 255, 255)
FLOOR = 1080


def colour_of(clip, frame=0):
    return 40 + sum(clip.encode()) % 200, 40 + 12 * frame, 40 + len(clip) * 16


def install(perch, clips, name="blocks", **manifest):
    """The body is 48 by 96 on a canvas of 128 by 112, so that at the usual size it is 1 to 1."""
    folder = perch.home / "data/perch/characters" / name
    folder.mkdir(parents=True, exist_ok=True)
    for clip, fields in clips.items():
        fields["frames"] = [f"{clip}{frame}.png" for frame in range(fields.get("frames", 1))]
        for frame, file in enumerate(fields["frames"]):
            picture = Image.new("RGBA", (128, 112))
            picture.paste(colour_of(clip, frame) + (255,), (40, 8, 88, 104))
            picture.paste(WHITE + (255,), (40, 20, 48, 28))
            picture.paste((0, 0, 0, 0), (56, 72, 72, 104))
            picture.save(folder / file)
    (folder / "perch.json").write_text(json.dumps(
        {"canvas": [128, 112], "body_box": [40, 8, 88, 104], "clips": clips, **manifest}))
    return folder


def wear(perch, clips, **manifest):
    folder = install(perch, clips, **manifest)
    perch.run("config", "set", "pet.character", folder.name)
    return folder


def look(perch):
    """The colour of its chest, and the way that its nose points."""
    pet = perch.pet()
    perch.ask("snapshot", path=str(perch.home / "shot.png"))
    picture = Image.open(perch.home / "shot.png").convert("RGB")
    nose = [picture.getpixel((pet["x"] + side * 20, pet["y"] - 80)) == WHITE for side in (-1, 1)]
    return picture.getpixel((pet["x"], pet["y"] - 48)), {(True, False): -1, (False, True): 1}.get(
        tuple(nose))


def play_until(perch, seconds=600, step=0.25, **wanted):
    for _ in range(int(seconds / step)):
        pet = perch.ask("advance", ms=int(step * 1000))["pets"][0]
        if wanted.items() <= pet.items():
            return pet
    raise AssertionError(f"it never came to {wanted}")


def keep_awake_until(perch, **wanted):
    for _ in range(60):
        perch.ask("pointer", x=5, y=5 + _)
        try:
            return play_until(perch, seconds=100, **wanted)
        except AssertionError:
            pass
    raise AssertionError(f"it never came to {wanted}")


def throw(perch, by):
    x, y = perch.pet()["x"], perch.pet()["y"] - 48
    perch.ask("pointer", x=x, y=y, down=True)
    for step in range(1, 9):
        perch.ask("pointer", x=x + by[0] * step, y=y + by[1] * step, down=True)
        perch.advance(0.016)
    perch.ask("pointer", x=x + by[0] * 8, y=y + by[1] * 8, down=False)


def test_moods_fall_back_along_their_chains(staged):
    wear(staged, {name: {} for name in ("idle", "work", "greeting", "failed")})
    assert staged.pet()["box"] == [936, 984, 984, FLOOR]
    for event, clip in ("working", "work"), ("needs-you", "greeting"), ("error", "failed"):
        staged.run("event", event)
        play_until(staged, seconds=3, clip=clip)
        staged.advance(0.9)
        assert look(staged)[0] == colour_of(clip)
    play_until(staged, clip="idle")


def test_with_one_clip_it_still_shows_the_agents_state(staged):
    def amber():
        look(staged)
        picture = Image.open(staged.home / "shot.png").convert("RGB")
        return count_pixels(picture.crop((960, 980, 1000, 1012)), (0xe0, 0x86, 0x00).__eq__)

    wear(staged, {"only": {}})
    assert amber() == 0
    staged.run("event", "needs-you")
    staged.advance(1)
    assert amber() > 100 and staged.pet()["clip"] == "only"


def test_frames_keep_their_time_and_nothing_runs_between_them(staged):
    wear(staged, {"idle": {"frames": 3, "ms": 1000}})
    staged.advance(0.5)
    before = staged.status()["frames"]["presented"]
    for frame in 1, 2, 0:
        staged.advance(1)
        assert look(staged)[0] == colour_of("idle", frame)
    assert staged.status()["frames"]["presented"] == before + 3


def test_a_clip_that_plays_once_is_finished_unless_an_agent_calls(staged):
    def click():
        for down in True, False:
            staged.ask("pointer", x=960, y=1030, down=down)
        staged.ask("pointer", x=5, y=5)

    wear(staged, {"idle": {}, "click": {"frames": 8, "ms": 1000, "loop": False}, "needs_you": {}})
    click()
    staged.advance(7)
    assert staged.pet()["clip"] == "click" and staged.pet()["mood"] != "love"
    staged.advance(2)
    assert staged.pet()["clip"] == "idle"
    click()
    staged.run("event", "needs-you")
    play_until(staged, seconds=3, clip="needs_you")


def test_it_faces_its_way_at_the_pace_of_its_stride(staged):
    wear(staged, {"idle": {}, "walk": {"frames": 2, "ms": 500, "stride": 20}})
    ways = set()
    while len(ways) < 2:
        start = keep_awake_until(staged, motion="walking", clip="walk")["x"]
        staged.advance(1)
        way = look(staged)[1]
        assert staged.pet()["x"] - start == pytest.approx(20 * way, abs=1)
        ways.add(way)
        play_until(staged, motion="resting")


def test_an_uneven_walk_stands_while_its_feet_do_and_ends_on_a_whole_stride(staged):
    wear(staged, {"idle": {}, "walk": {"frames": 3, "ms": 1000, "stride": 30, "curve": [0, 1, 1]}})
    start = keep_awake_until(staged, motion="walking")["x"]
    staged.advance(0.6)
    assert staged.pet()["x"] == start
    stopped = play_until(staged, motion="resting")
    assert stopped["clip"] == "walk" and (abs(stopped["x"] - start) + 1) % 30 <= 2
    assert abs(stopped["x"] - start) >= 29
    play_until(staged, seconds=1.25, clip="idle")


def test_each_way_may_have_its_own_art(staged):
    wear(staged, {"idle": {"facing": "front"}, "west": {"mirror": False},
                  "east": {"facing": "right", "mirror": False}}, roles={"drag": ["west", "east"]})
    staged.ask("pointer", x=960, y=1030, down=True)
    for way, clip in (1, "east"), (-1, "west"):
        for step in range(12):
            staged.ask("pointer", x=960 + way * step * 20, y=800, down=True)
            staged.advance(0.016)
        assert staged.pet()["clip"] == clip


@pytest.mark.parametrize("x, y, frame", [(960, 400, 0), (1500, 1030, 2), (400, 1030, 6)])
def test_it_looks_at_the_pointer(staged, x, y, frame):
    wear(staged, {"idle": {}, "look": {"frames": 8}})
    staged.ask("pointer", x=x, y=y)
    assert look(staged) == (colour_of("look", frame), -1)


def test_it_dangles_from_a_window_and_lands_on_the_floor(staged):
    wear(staged, {"idle": {}, "dangle": {}, "fall": {}, "land": {"ms": 600, "loop": False}})
    staged.ask("stage", windows=[{"id": 1, "x": 600, "y": 500, "width": 600, "height": 400}])
    staged.ask("place", x=900, y=500)
    play_until(staged, seconds=1, clip="dangle")
    staged.ask("stage", windows=[])
    for clip in "fall", "land", "idle":
        play_until(staged, seconds=10, clip=clip)


CLIMBER = "idle", "climb", "ceiling"


def test_it_climbs_the_side_and_the_top_of_its_own_accord(staged):
    wear(staged, {name: {} for name in CLIMBER})
    pet = keep_awake_until(staged, clip="climb")
    assert pet["box"][0] == 0 or pet["box"][2] == 1920
    assert play_until(staged, clip="ceiling", motion="climbing")["box"][1] == 0
    play_until(staged, motion="resting", y=FLOOR)


def test_it_catches_a_wall_and_lets_go_for_an_agent(staged):
    wear(staged, {name: {} for name in CLIMBER})
    staged.ask("place", x=400, y=FLOOR)
    throw(staged, (-40, -30))
    play_until(staged, seconds=3, motion="climbing", x=24)
    staged.run("event", "needs-you")
    play_until(staged, seconds=0.5, motion="falling")


@pytest.mark.parametrize("size, height", [(100, 96), (170, 192)])
def test_pixel_art_has_whole_dots(staged, size, height):
    wear(staged, {"idle": {}}, pixel_art=True)
    staged.run("config", "set", "pet.size", size)
    staged.advance(2)
    left, top, right, bottom = staged.pet()["box"]
    look(staged)
    picture = Image.open(staged.home / "shot.png").convert("RGB")
    assert bottom - top == height
    assert len(picture.crop((left - 4, top - 4, right + 4, bottom)).getcolors()) == 3


def test_a_pack_that_goes_bad_leaves_the_bird_and_a_message(staged):
    folder = wear(staged, {"idle": {}, "work": {}})
    (folder / "work0.png").write_text("spoilt")
    staged.run("event", "working")
    play_until(staged, seconds=2, character="bird")
    assert "work0.png" in staged.status()["problems"][0]
    install(staged, {"idle": {}, "work": {}})
    staged.ask("reload")
    assert staged.pet()["character"] == "blocks" and not staged.status()["problems"]
    shutil.rmtree(folder)
    staged.ask("reload")
    assert staged.pet()["character"] == "bird" and "blocks" in staged.status()["problems"][0]
    assert "blocks" in staged.run("config", "get", "pet.character").stdout


def test_an_egg_that_puts_on_a_pack_hatches(perch):
    perch.growth.unlink()
    wear(perch, {"idle": {}})
    perch.start("--backend", "headless")
    until(lambda: perch.status()["growth"]["level"] == 1, "hatching")


def test_only_its_drawn_pixels_take_clicks(perch, plain_desktop):
    floor = plain_desktop.height
    wear(perch, {"idle": {}, "click": {}})
    perch.start().run("place", 600, floor)
    until(lambda: count_pixels(plain_desktop.picture((576, floor - 96, 624, floor)),
                               colour_of("idle").__eq__) == 48 * 96 - 8 * 8 - 16 * 32, "the pet")
    with perch.track() as track:
        plain_desktop.click(600, floor - 12)
        plain_desktop.click(600, floor - 48, 3)
        until(lambda: perch.status()["menu"], "the ring")
    assert "click" not in [pet["clip"] for pet in track.pets]


def test_an_archive_that_is_dropped_on_it_is_put_on(staged):
    def drop(folder, words):
        archive = shutil.make_archive(staged.home / "parcel", "zip", folder)
        shutil.rmtree(folder)
        staged.ask("drop", x=960, y=1030, paths=[archive])
        until(lambda: words in staged.status()["bubble"], words)

    (staged.home / "letters").mkdir()
    (staged.home / "letters/dear.txt").write_text("Hello")
    drop(staged.home / "letters", "could not put that on")
    assert staged.pet()["character"] == "bird"
    drop(install(staged, {"idle": {}}), "Now I am")
    staged.advance(1)
    assert look(staged)[0] == colour_of("idle")


def test_removing_a_pack_takes_it_off_without_complaint(staged):
    wear(staged, {"idle": {}}, floor_alpha=True, unblend=True)
    assert look(staged)[0] == colour_of("idle")
    staged.run("pack", "remove", "blocks")
    assert staged.pet()["character"] == "bird" and not staged.status()["problems"]


def test_a_cheer_stops_for_a_failure_that_has_no_clip(staged):
    wear(staged, {"idle": {}, "done": {"frames": 10, "ms": 2000, "loop": False}})
    staged.run("event", "working")
    staged.run("event", "finished")
    play_until(staged, seconds=3, clip="done")
    staged.run("event", "error")
    play_until(staged, seconds=5, mood="sad", clip="idle")


def test_a_waddle_draws_no_frames_that_it_will_not_show(staged):
    wear(staged, {"idle": {"frames": 16, "ms": 40}})
    keep_awake_until(staged, motion="walking")
    before = staged.status()["frames"]
    staged.advance(1)
    after = staged.status()["frames"]
    assert 0 < after["rendered"] - before["rendered"] <= after["presented"] - before["presented"]


def test_the_pet_that_gets_a_parcel_answers_and_says_where_its_warnings_are(staged):
    staged.run("spawn")
    staged.advance(10)
    pet = staged.pet(1)
    parcel = write_zip(staged.home / "moth.zip", {"idle.gif": gif(), "walk.gif": b""})
    staged.ask("drop", x=pet["x"], y=pet["y"] - 48, paths=[str(parcel)])
    until(lambda: "Now I am" in staged.status()["bubble"], "the import")
    assert "perch pack check moth" in staged.status()["bubble"]
    assert staged.pet(1)["mood"] == "talking" != staged.pet(0)["mood"]


def test_a_failure_that_has_no_clip_gets_the_usual_idle_one(staged):
    wear(staged, {"fireworks": {"ms": 20000}, "calm": {}},
         roles={"idle": {"fireworks": 2, "calm": 3}})
    play_until(staged, clip="fireworks")
    staged.run("event", "error")
    play_until(staged, seconds=3, mood="sad", clip="calm")
