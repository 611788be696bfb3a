"""What is drawn with no display: stills, bubbles, kept frames and the demo."""
import pytest
from PIL import Image, ImageChops

MOODS = """idle thinking reading searching coding talking busy planning tidying determined asking
    pleading presenting proud relieved excited happy content sad worried confused greeting listening
    watching curious surprised dizzy love giggle peeking bored yawning sleepy asleep""".split()


def snapshot(perch):
    perch.ask("snapshot", path=str(perch.home / "shot.png"))
    return Image.open(perch.home / "shot.png").convert("RGB")


def paper_box(picture):
    """Where the bubble's white is."""
    white = picture.convert("L").point(lambda grey: 255 * (grey == 255))
    return white.reduce(4).point(lambda grey: 255 * (grey == 255)).resize(picture.size, 0).getbbox()


@pytest.mark.parametrize("stage", ["hatchling", "chick", "fledgling", "adult"])
def test_each_mood_renders_whole_and_differently(perch, stage):
    stills = set()
    for mood in MOODS:
        perch.run("render", "--out", perch.home / "a.png", "--size", 100, "--mood", mood,
                  "--stage", stage)
        still = Image.open(perch.home / "a.png")
        left, top, right, bottom = still.getchannel("A").getbbox()
        assert still.size == (160, 160) and min(left, top) > 0 and max(right, bottom) < 160, mood
        stills.add(still.tobytes())
    assert len(stills) == len(MOODS)


def test_the_sheet_and_a_path_that_cannot_be_written(perch):
    perch.run("render", "--sheet", "--size", 64, "--look", "sky", "--out", perch.home / "a.png")
    assert Image.open(perch.home / "a.png").size == (1020, 882)
    assert "No such file" in perch.run("render", "--out", perch.home / "no/a.png", status=1).stderr


def test_markup_is_shown_not_obeyed(staged):
    widths = []
    for text in "a", "<span size='1'>a</span>", "--- <b unclosed & %s%n":
        staged.run("say", text)
        left, _, right, _ = paper_box(snapshot(staged))
        widths.append(right - left)
    assert min(widths[1:]) > widths[0] + 80


@pytest.mark.parametrize("text", ["Hello, how are you?", "鸟" * 2000, "x" * 2000, "a\n" * 1000],
                         ids=["short", "chinese", "one word", "many lines"])
@pytest.mark.parametrize("x, y", [(0, 0), (800, 0), (0, 300), (800, 300), (400, 190)])
def test_the_bubble_stays_on_screen_and_off_the_pet(staged, text, x, y):
    staged.ask("stage", screens=[{"name": "small", "x": 0, "y": 0, "width": 800, "height": 300}])
    staged.run("say", text)
    staged.advance(0.5)
    staged.run("place", x, y)
    pet = staged.pet()["box"]
    left, top, right, bottom = paper_box(snapshot(staged))
    assert min(left, top) > 0 and right < 800 and bottom < 300
    assert right <= pet[0] or left >= pet[2] or bottom <= pet[1] or top >= pet[3]


@pytest.mark.parametrize("event, rate", [("idle", (4, 8)), ("working", (30, 32)),
                                         ("needs-you", (30, 32))])
def test_a_steady_pet_replays_kept_frames(staged, event, rate):
    staged.run("config", "set", "pet.wander", "false")
    staged.run("event", event)
    # After a minute a request grows insistent, and after two an idle pet bored.
    staged.advance(28 if event == "needs-you" else 78)
    before = staged.status()["frames"]
    staged.advance(30)
    after = staged.status()["frames"]
    assert after["rendered"] == before["rendered"]
    assert rate[0] <= (after["presented"] - before["presented"]) / 30 <= rate[1]


@pytest.mark.parametrize("command, motion", [("hide", "resting"), ("show", "napping")])
def test_nothing_is_presented_while_hidden_or_fast_asleep(staged, command, motion):
    staged.run("config", "set", "pet.wander", "false")
    staged.run(command)
    staged.advance(245 if motion == "napping" else 1)
    before = staged.status()["frames"]
    assert staged.advance(100)["motion"] == motion
    assert staged.status()["frames"] == before


def test_the_demo_leaves_a_film_and_no_state(perch):
    perch.run("demo", cwd=perch.home)
    film = Image.open(perch.home / "perch-demo.png")
    first = film.convert("RGB")
    film.seek(film.n_frames - 1)
    assert film.n_frames > 200 and ImageChops.difference(first, film.convert("RGB")).getbbox()
    assert not perch.config.exists()
