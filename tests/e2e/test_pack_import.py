"""perch pack: sources, ids, Perch's own format, and the commands around them."""
import io
import json
import os
import pty
import resource
import signal
import struct
import subprocess
import tarfile
import unicodedata
import zlib

import pytest
from PIL import Image

from harness import BUILD, PERCH, until
from pack_making import (BLUE, GREEN, RED, import_packs, installed, manifest_of, picture, shelf,
                         write_folder, write_zip)
from webm_making import streams

MOTH = {"idle.gif": picture(), "walk.gif": picture(colours=(BLUE, GREEN, RED))}


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def moth(perch, folder="moth", **more):
    return write_folder(perch.home / folder, {**MOTH, **more})


def authored(perch, manifest, **more):
    return write_folder(perch.home / "moth", {**MOTH, "perch.json": manifest, **more})


def refusal(perch, source, **options):
    """Returns the one line, having seen that nothing is left behind."""
    line, = perch.run("pack", "import", source, status=1, **options).stderr.splitlines()
    assert not list(shelf(perch).iterdir())
    return line


def test_a_folder_of_gifs_becomes_a_pack(perch):
    result = perch.run("pack", "import", moth(perch, "My Moth!"))
    assert "perch config set pet.character my-moth" in result.stdout and not result.stderr
    assert installed(perch) == {"my-moth": {
        "id": "my-moth", "name": "My Moth!", "format": "perch", "clips": 2,
        "clip_names": ["idle", "walk"], "author": "", "licence": ""}}
    manifest = manifest_of(perch, "my-moth")
    assert (manifest["canvas"], manifest["body_box"]) == ([40, 48], [4, 4, 36, 48])
    frames = manifest["clips"]["walk"]["frames"]
    assert [frame["ms"] for frame in frames] == [120] * 3
    assert [Image.open(shelf(perch) / "my-moth" / frame["file"]).convert("RGBA").getpixel((16, 22))
            for frame in frames] == [BLUE, GREEN, RED]


def test_names_say_what_loose_pictures_are_for(perch):
    stills = {f"Fall-{number}.png": picture("PNG", [colour], (size, size))
              for number, colour, size in [(2, RED, 20), (10, BLUE, 60)]}
    source = moth(perch, **stills, **{"Needs You.webp": picture("WEBP"), "drgg.gif": picture()})
    report, = import_packs(perch, source)
    assert "drgg.gif" in report["warnings"][0] and "mean drag" in report["warnings"][0]
    manifest = manifest_of(perch, "moth")
    assert manifest["roles"]["needs_you"] == ["needs you"]
    assert manifest["roles"]["fidget"] == ["drgg"]
    # Whatever its size, each stands on the middle of the idle picture's foot.
    assert [frame["at"] for frame in manifest["clips"]["fall"]["frames"]] == [[14, 32], [-6, -8]]


def test_one_picture_is_enough(perch):
    import_packs(perch, write_folder(perch.home, {"Cat.apng": picture("PNG")}) / "Cat.apng")
    assert manifest_of(perch, "cat")["roles"] == {"idle": ["cat"]}


def test_loose_pictures_count_only_if_there_is_nothing_else(perch):
    files = {**under("a-preview", MOTH), **under("moth", {**MOTH, "perch.json": {}})}
    import_packs(perch, write_folder(perch.home / "download", files))
    assert list(installed(perch)) == ["moth"]


def test_an_authors_manifest(perch):
    manifest = {"name": "Moth", "author": "Ann", "facng": "right", "clips": {
        "stand": "IDLE.gif", "trot": {"file": ".\\walk.gif", "ms": 50, "stride": 24},
        "nap": "gone.gif"}, "roles": {"idle": ["stand", "nap"], "walk": "trot", "asleep": "nap",
                                      "rnu": "trot"}}
    text = "\ufeff" + json.dumps(manifest, indent=2).replace("\n", "\r\n")
    source = authored(perch, text)
    checked = perch.run("pack", "check", source).stdout
    for part in ("gone.gif", "mean facing", "mean run", "walk stands in for: run",
                 "without: climb, ceiling"):
        assert part in checked
    assert not installed(perch)
    assert "gone.gif" in perch.run("pack", "import", source / "perch.json").stderr
    trot = manifest_of(perch, "moth")["clips"]["trot"]
    assert trot["stride"] == 24 and [frame["ms"] for frame in trot["frames"]] == [50] * 3
    assert installed(perch)["moth"]["author"] == "Ann"


@pytest.mark.parametrize("manifest, cause", [
    ('{"clips": {\n"idle" "idle.gif"}}', "line 2"),
    ({"clips": {"idle": "../idle.gif"}}, "../idle.gif"),
    ({"clips": {"idle": "gone.gif"}}, "gone.gif"),
    ({"clips": {"idle": 7}}, "idle"),
    ({"clips": {"idle": "idle.gif"}, "roles": {"walk": "trot"}}, "trot"),
    ({"clips": {"idle": "idle.gif"}, "version": 2}, "newer Perch"),
])
def test_a_wrong_manifest_is_explained(perch, manifest, cause):
    line = refusal(perch, authored(perch, manifest))
    assert cause in line and ".importing" not in line


@pytest.mark.parametrize("clip, encoding, locale", [
    ("待机呼吸", "gbk", "C.UTF-8"), ("东张西望", "gbk", "C"), ("转", "gbk", "C.UTF-8"),
    ("歩く", "cp932", "C.UTF-8"), ("表情", "cp932", "C.UTF-8"), ("café", "cp437", "C.UTF-8"),
    ("歩く", "utf-8", "C"), ("ガラスé", None, "C"),
])
def test_an_untidy_zip_gives_what_the_folder_does(perch, clip, encoding, locale):
    files = {"perch.json": {"clips": {"idle": "art/idle.gif", "walk": f"art/{clip}.gif"}},
             "art/idle.gif": MOTH["idle.gif"], f"art/{clip}.gif": MOTH["walk.gif"]}
    import_packs(perch, write_folder(perch.home / "clean", files))
    untidy = {"__MACOSX/a/moth/perch.json": "clutter", "a/moth/._perch.json": "clutter"}
    if encoding == "gbk":
        untidy["a/moth/使用.txt"] = ""
    for name, content in files.items():
        name = name.replace("art/i", "ART/I").replace("perch", "Perch")
        name = name if encoding else unicodedata.normalize("NFD", name)
        untidy["a\\moth\\" + name.replace("/", "\\")] = content
    perch.env["LANG"] = locale
    report, = import_packs(perch, write_zip(perch.home / "untidy.zip", untidy, encoding))
    assert not report["warnings"]
    assert manifest_of(perch, "moth")["clips"] == manifest_of(perch, "clean")["clips"]


def test_a_rar_from_windows_is_read(perch):
    def block(kind, flags, fields):
        head = struct.pack("<BHH", kind, flags, 7 + len(fields)) + fields
        return struct.pack("<H", zlib.crc32(head) & 0xffff) + head

    rar = b"Rar!\x1a\x07\x00" + block(0x73, 0, bytes(6))
    for name, data in MOTH.items():
        path = f"Moth\\{name}".encode()
        rar += block(0x74, 0x8000, struct.pack("<IIBIIBBHI", len(data), len(data), 2,
                                               zlib.crc32(data), 0, 20, 0x30, len(path), 32) + path)
        rar += data
    (perch.home / "download.rar").write_bytes(rar + block(0x7b, 0, b""))
    import_packs(perch, perch.home / "download.rar")
    assert installed(perch)["moth"]["clip_names"] == ["idle", "walk"]


def write_tar(path, members):
    with tarfile.open(path, "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                member.type, member.linkname = content
                content = b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def test_archives_within_archives_with_their_credits(perch):
    inner = write_zip(perch.home / "inner.zip", {**MOTH, "LICENSE": "mine"}).read_bytes()
    outer = {"./all/Moth.zip": inner, "./all/src.zip": inner, "./all/a.jar": inner,
             "./all/torn.zip": inner[:20], "./LICENSE": b"theirs", "./all/ReadMe.md": b"hello"}
    report, = import_packs(perch, write_tar(perch.home / "all.tar.gz", outer))
    assert report["imported"] == "moth" and "all/torn.zip" in report["warnings"][0]
    assert {file.name: file.read_text() for file in (shelf(perch) / "moth/credits").iterdir()} == {
        "LICENSE": "mine", "2-LICENSE": "theirs", "ReadMe.md": "hello"}


@pytest.mark.parametrize("name, content, cause", [
    ("/moth/a.gif", b"", "absolute"), ("C:\\moth\\a.gif", b"", "absolute"),
    ("moth/../../a.gif", b"", ".."), ("moth\\..\\a.gif", b"", ".."),
    ("moth/a.gif", (tarfile.SYMTYPE, "idle.gif"), "link"),
    ("moth/a.gif", (tarfile.LNKTYPE, "idle.gif"), "link"),
    ("moth/a.gif", (tarfile.FIFOTYPE, ""), "neither"),
])
def test_what_is_no_plain_file_within_is_refused(perch, name, content, cause):
    line = refusal(perch, write_tar(perch.home / "moth.tgz", {**MOTH, name: content}))
    assert name.replace("\\", "/") in line and cause in line


def test_a_link_in_a_folder_is_refused(perch):
    (moth(perch) / "run.gif").symlink_to("walk.gif")
    assert "“run.gif” is a link" in refusal(perch, perch.home / "moth")


def test_too_many_bytes_are_refused_by_their_headers(perch):
    huge = tarfile.TarInfo("huge.bin")
    huge.size = 5 << 30
    (perch.home / "big.tar").write_bytes(huge.tobuf() + bytes(1024))
    line = refusal(perch, perch.home / "big.tar")
    assert "huge.bin" in line and "4 GiB" in line


def test_too_many_entries_are_refused_though_they_are_folders(perch):
    folder = tarfile.TarInfo("empty")
    folder.type = tarfile.DIRTYPE
    (perch.home / "many.tar").write_bytes(folder.tobuf() * 100_001 + bytes(1024))
    assert "100,000 entries" in refusal(perch, perch.home / "many.tar")


@pytest.mark.parametrize("content, cause", [
    (None, "No such file"), (b"plain words", "no zip"), ({"a.txt": "a"}, "no character")])
def test_what_is_no_pack_is_explained(perch, content, cause):
    source = perch.home / "it.zip"
    if isinstance(content, dict):
        write_zip(source, content)
    elif content:
        source.write_bytes(content)
    line = refusal(perch, source)
    assert "it.zip" in line and cause in line


@pytest.mark.skipif(BUILD.name == "sanitize", reason="the sanitizer needs far more")
def test_the_memory_limit_is_named(perch):
    Image.new("1", (8000, 8000)).save(perch.home / "vast.png")
    line = refusal(perch, perch.home / "vast.png",
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (64 << 20,) * 2))
    assert "memory limit of 64 MiB" in line


def test_one_that_fails_does_not_stop_the_others(perch):
    files = {**under("a", {"perch.json": "{"}), **under("b", {**MOTH, "perch.json": {}})}
    failed, imported = import_packs(perch, write_zip(perch.home / "two.zip", files), status=1)
    assert "a/perch.json" in failed["error"] and imported["imported"] == "b"


def test_ids_are_stable_and_never_stolen(perch):
    def outcome(source):
        report, = import_packs(perch, source)
        return report["imported"], report["outcome"]

    first, other = moth(perch), moth(perch, "other/moth", **{"run.gif": picture()})
    assert outcome(first) == ("moth", "new")
    assert outcome(first) == ("moth", "up_to_date")
    assert outcome(write_zip(perch.home / "moth.zip", MOTH)) == ("moth", "up_to_date")
    assert outcome(other) == ("moth-2", "new")
    perch.run("pack", "remove", "moth")
    assert outcome(other) == ("moth-2", "up_to_date")
    assert outcome(moth(perch, "Bird")) == ("bird-2", "new")
    assert outcome(moth(perch, "小 鸟")) == ("小-鸟", "new")


def test_a_mismatch_is_told_and_made_again_keeping_the_users_choice(perch):
    source = moth(perch)
    import_packs(perch, source)
    perch.run("pack", "unblend", "moth", "on")
    assert "again" not in perch.run("pack", "check", "moth").stdout
    (source / "walk.gif").rename(source / "run.gif")
    assert "source has changed" in perch.run("pack", "check", "moth").stdout
    assert import_packs(perch, source)[0]["outcome"] == "replaced"
    manifest = manifest_of(perch, "moth")
    assert list(manifest["clips"]) == ["idle", "run"] and manifest["unblend"] is True
    manifest["source"]["grade"] -= 1
    write_folder(shelf(perch), {"moth/perch.json": manifest})
    assert "another version" in perch.run("pack", "check", "moth").stdout
    assert import_packs(perch, source)[0]["outcome"] == "replaced"
    (source / "perch.json").write_text("{")
    import_packs(perch, source, status=1)
    assert installed(perch)["moth"]["clip_names"] == ["idle", "run"]


def test_an_installed_pack_imports_again_whole(perch):
    clips = {"idle": "idle.gif", "walk": {"video": "v/walk.ivf", "count": 3, "fps": 24}}
    stream = b"DKIF\0\0\x20\0VP90".ljust(32, b"\0") + b"".join(
        struct.pack("<IQ", len(frame), at) + frame for at, frame in enumerate(streams()[0]))
    import_packs(perch, authored(perch, {"clips": clips}, LICENSE="MIT", **{"v/walk.ivf": stream}))

    def contents():
        files = {str(path.relative_to(shelf(perch))): path.read_bytes()
                 for path in shelf(perch).rglob("*") if path.is_file()}
        return files, {**json.loads(files.pop("moth/perch.json")), "source": None}

    before = contents()
    write_zip(perch.home / "gift.zip",
              {**before[0], "moth/perch.json": manifest_of(perch, "moth")})
    perch.run("pack", "remove", "moth")
    assert not list(shelf(perch).iterdir())
    import_packs(perch, perch.home / "gift.zip")
    assert contents() == before


def start_import(perch, source, **options):
    return subprocess.Popen([PERCH, "pack", "import", "--json", source], env=perch.env,
                            stdout=subprocess.PIPE, start_new_session=True, **options)


def slow_pack(perch):
    """It would take minutes."""
    clips = {f"clip {number}": ["big.png"] * 100 for number in range(100)}
    return write_folder(perch.home / "slow", {"big.png": picture("PNG", [RED], (1000, 1000)),
                                              "perch.json": {"clips": clips}})


@pytest.mark.parametrize("number, is_to_all", [
    (signal.SIGINT, True), (signal.SIGKILL, False), (signal.SIGKILL, True)])
def test_a_stopped_import_leaves_nothing(perch, number, is_to_all):
    with start_import(perch, slow_pack(perch)) as process:
        assert json.loads(process.stdout.readline()) == {"name": "slow", "progress": 0}
        import_packs(perch, moth(perch))
        assert list(shelf(perch).glob(".*")), "the other import swept a live one away"
        (os.killpg if is_to_all else os.kill)(process.pid, number)
    assert list(installed(perch)) == ["moth"]

    def is_tidy():
        if is_to_all and number == signal.SIGKILL:
            import_packs(perch, perch.home / "moth")
        return os.listdir(shelf(perch)) == ["moth"]

    until(is_tidy, "the staging folder to go")


def test_the_time_limit_is_named(perch):
    line = refusal(perch, slow_pack(perch),
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 9)))
    assert "time limit of 1 s" in line


def test_imports_at_once_each_get_an_id(perch):
    sources = [moth(perch, f"{number}/moth", README=str(number)) for number in range(4)]
    for process in [start_import(perch, source) for source in sources + sources]:
        process.communicate()
        assert process.returncode == 0
    assert sorted(os.listdir(shelf(perch))) == ["moth", "moth-2", "moth-3", "moth-4"]


def test_a_terminal_sees_progress(perch):
    terminal, its_end = pty.openpty()
    subprocess.run([PERCH, "pack", "import", moth(perch)], env=perch.env, stderr=its_end,
                   check=True)
    assert " 0% moth" in os.read(terminal, 4096).decode()
    os.close(terminal)
    os.close(its_end)


def test_wearing(perch):
    import_packs(perch, moth(perch), "--wear", "--slot", 2)
    assert perch.run("config", "get", "pet.character", "--slot", 2).stdout == "moth\n"
    assert "mean moth" in perch.run("config", "set", "pet.character", "mth", status=1).stderr
    assert "mean moth" in perch.run("pack", "remove", "mth", status=1).stderr
    perch.run("pack", "remove", "..", status=1)
    assert perch.run("complete", "config", "set", "pet.character", "").stdout == "bird\nmoth\n"
    assert perch.run("complete", "pack", "remove", "").stdout == "moth\n"


def test_a_broken_pack_is_listed_and_mended_by_importing(perch):
    import_packs(perch, moth(perch))
    frame = manifest_of(perch, "moth")["clips"]["idle"]["frames"][0]["file"]
    (shelf(perch) / "moth" / frame).unlink()
    assert frame in installed(perch)["moth"]["problem"]
    assert frame in perch.run("pack", "check", "moth", status=1).stderr
    import_packs(perch, perch.home / "moth")
    assert "problem" not in installed(perch)["moth"]


def test_what_other_programs_have_is_offered(perch):
    perch.env["CODEX_HOME"] = str(perch.home / "codex")
    roots = {"codex/pets": "Codex", ".petdex/pets": "petdex",
             "config/dsh-pet-standalone-x/characters": "dsh-pet",
             "config/clawd-on-desk/themes": "Clawd"}
    paths = [moth(perch, f"{root}/{program}") for root, program in roots.items()]
    import_packs(perch, paths[0])
    found = json.loads(perch.run("pack", "found", "--json").stdout)
    assert [(item["program"], item["path"], item["installed"]) for item in found] == list(
        zip(roots.values(), map(str, paths), ["codex", None, None, None]))
    assert str(paths[1]) in perch.run("pack", "import").stdout


def test_a_damaged_frame_is_found_by_check_and_mended_by_another_import(perch):
    import_packs(perch, moth(perch))
    frame = shelf(perch) / "moth" / manifest_of(perch, "moth")["clips"]["walk"]["frames"][2]["file"]
    frame.write_bytes(frame.read_bytes()[:60])
    assert frame.name in perch.run("pack", "check", "moth", status=1).stderr
    assert import_packs(perch, perch.home / "moth")[0]["outcome"] == "replaced"
    perch.run("pack", "check", "moth")


def test_an_authors_stream_that_cannot_be_played_is_not_installed(perch):
    folder = write_folder(perch.home / "whale", {"idle.ivf": "no video", "perch.json": {
        "canvas": [64, 36], "clips": {"idle": {"video": "idle.ivf", "count": 3, "fps": 24}}}})
    assert "idle.ivf" in import_packs(perch, folder, status=1)[0]["error"]
    assert not installed(perch)


def test_check_repeats_what_the_import_left_out_even_after_a_move(perch):
    folder = moth(perch, **{"work.gif": b"", "perch.json": {"nmae": "Moth"}})
    import_packs(perch, folder)
    (perch.home / "attic").mkdir()
    import_packs(perch, folder.rename(perch.home / "attic/moth"))
    said = perch.run("pack", "check", "moth").stdout
    assert said.count("work.gif") == said.count("nmae") == 1


@pytest.mark.parametrize("alpha, words", [(0, "is empty"), (255, "no clear background")])
def test_an_idle_picture_that_is_no_cut_out_is_warned_of(perch, alpha, words):
    Image.new("RGBA", (40, 48), (9, 9, 9, alpha)).save(perch.home / "idle.png")
    assert words in "".join(import_packs(perch, perch.home / "idle.png")[0]["warnings"])


def test_export_does_not_take_an_id_for_the_authors_folder(perch):
    folder = moth(perch)
    import_packs(perch, folder)
    assert "only the bird" in perch.run("pack", "export", "moth", status=1, cwd=perch.home).stderr
    assert {file.name for file in folder.iterdir()} == set(MOTH)
