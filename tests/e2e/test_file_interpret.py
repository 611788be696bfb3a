"""perch-read by itself, and the pet's summaries of dropped files against a mock of the model."""
import base64
import io
import json
import os
import random
import resource
import subprocess
import threading

import pytest
from PIL import Image

from chat_window import ChatWindow
from harness import BUILD, until
from mock_llm import CUT, STALL, refusal
from test_drops import centre, drag_from_gtk, settled_pet
from test_menu import open_menu

CHINESE = "今天的会议决定把发布时间推迟到下个星期，因为测试还没有完成。\n"
SAMPLES = [
    (CHINESE + "naïve 🐦\n", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030"]),
    (CHINESE.strip(), ["gbk", "utf-16-le", "utf-16-be"]),
    ("int count; // 计数\n", ["gbk", "utf-16-le", "utf-16-be", "utf-32"]),
    ("這是一個關於軟體測試的說明，請仔細閱讀。\n", ["gbk", "utf-16-le"]),
    ("Привет, как дела?\n", ["utf-16-le", "utf-16-be"]),
    ("Plain words, no more.\n", ["ascii", "utf-16-le", "utf-16-be"]),
    # These three are valid GBK as well.
    ("Größe, Grüße, Maßstäbe und Änderungen für Bücher\n", ["latin-1"]),
    ("Les élèves préfèrent la crème et une idée créée\n", ["latin-1"]),
    ("informação\n", ["latin-1"]),
    ("“L’été” coûte 5 € — déjà", ["cp1252"]),
    ("café", ["latin-1"]),
]


def write(perch, name, content):
    file = perch.home / name
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def read(perch, *paths, limit=None, **fields):
    request = json.dumps({"action": "read", "paths": [*map(str, paths)], **fields})
    with subprocess.Popen([BUILD / "src/read/perch-read"], stdin=subprocess.PIPE, env=perch.env,
                          stdout=subprocess.PIPE, preexec_fn=limit) as process:
        process.stdin.write(request.encode() + b"\n")
        process.stdin.flush()
        return json.loads(process.stdout.read())


def texts(result):
    return [each["text"] for each in result["attachments"]]


def stream(content, fields=""):
    return f"<< {fields} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf(*pages, forms=(), trailer=""):
    """Each page is its drawing commands. Form N is /FN."""
    names = " ".join(f"/F{i} {4 + i} 0 R" for i in range(len(forms)))
    first = 4 + len(forms)
    kids = " ".join(f"{first + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>",
               f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 600 800] >>",
               "<< /Font << /T << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> "
               f"/XObject << {names} >> >>",
               *(stream(form, "/Subtype /Form /BBox [0 0 9 9] /Resources 3 0 R") for form in forms)]
    for page in pages:
        objects += ["<< /Type /Page /Parent 2 0 R /Resources 3 0 R "
                    f"/Contents {len(objects) + 2} 0 R >>", stream(page)]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{each}\nendobj\n"
    return (f"{body}xref\n0 {len(objects) + 1}\n{table}trailer\n<< /Size {len(objects) + 1} "
            f"/Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n")


def words(text):
    return f"BT /T 12 Tf 50 700 Td ({text}) Tj ET"


def test_encodings_are_told_apart(perch):
    for text, encodings in SAMPLES:
        files = [write(perch, each, text.replace("\n", "\r\n").encode(each)) for each in encodings]
        result = read(perch, *files)
        assert (texts(result), result["notices"]) == ([text] * len(files), [])
    result = read(perch, write(perch, "torn", CHINESE.encode() + b"\xff"),
                  write(perch, os.fsdecode(b"\xb1\xa8"), "a name in GBK").as_uri())
    assert texts(result) == [CHINESE + "\ufffd", "a name in GBK"]
    assert result["notices"] == ["torn has 1 damaged character."]


def test_the_room_is_shared_and_a_huge_file_is_not_read_through(perch):
    huge = write(perch, "huge", "汉" * 300_000)
    os.truncate(huge, 10 << 30)
    result = read(perch, huge, write(perch, "short", "x" * 1000), write(perch, "long", "🐦" * 10**5))
    assert texts(result) == ["汉" * 99_500, "x" * 1000, "🐦" * 99_500]
    assert result["characters"] == 200_000
    assert result["notices"] == [f"Cut {name} after 99500 characters." for name in ("huge", "long")]
    result = read(perch, *[perch.home / "short"] * 18, room=32)
    assert texts(result) == ["xx"] * 16 and "2 more files" in result["notices"][-1]


def test_each_file_that_is_skipped_says_why(perch):
    os.mkfifo(perch.home / "pipe")
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'1' * 64}> /U <{'2' * 64}> >>"
    reasons = {
        perch.home: "a folder", perch.home / "pipe": "a pipe", "/dev/zero": "a device",
        perch.home / "gone": "No such file", write(perch, "blank", "\ufeff \r\n"): "empty",
        write(perch, "noise", random.Random(1).randbytes(5000)): "neither text",
        BUILD / "src/read/perch-read": "neither text",
        write(perch, "scan.pdf", pdf("0 0 99 99 re f")): "may be a scan",
        write(perch, "locked.pdf", pdf(words("a"), trailer=f"{lock} /ID [<00> <00>]")): "password",
        write(perch, "torn.pdf", pdf(words("a"))[:40]): "damaged",
        write(perch, "torn.png", b"\x89PNG\r\n\x1a\n" + bytes(40)): "damaged",
    }
    result = read(perch, *reasons)
    assert result["error"] == " ".join(result["notices"])
    for notice, (path, reason) in zip(result["notices"], reasons.items(), strict=True):
        assert os.path.basename(path) in notice and reason in notice


def test_a_pdf_gives_its_text_up_to_a_page_that_never_ends(perch):
    forms = [f"/F{i + 1} Do " * 10 for i in range(14)] + [""]
    result = read(perch, write(perch, "bomb.pdf", pdf(words("Sound"), "/F0 Do", forms=forms)),
                  write(perch, "paper", pdf(words("One"), "", words("Two"))),
                  limit=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 2)))
    assert texts(result) == ["Sound", "One\n\nTwo"]
    assert result["notices"] == ["Cut bomb.pdf after 5 characters."]


def test_a_picture_is_upright_small_and_without_its_metadata(perch):
    photo, exif = Image.new("RGB", (3000, 1500), "blue"), Image.Exif()
    photo.paste("red", (0, 0, 1500, 1500))
    exif.update({0x112: 6, 0x10e: "my home address"})
    photo.save(perch.home / "photo.jpg", exif=exif)
    Image.new("RGBA", (8, 4)).save(perch.home / "icon.png")
    large, small = read(perch, perch.home / "photo.jpg", perch.home / "icon.png")["attachments"]
    assert (large["media_type"], small["media_type"]) == ("image/jpeg", "image/png")
    data = base64.b64decode(large["data"])
    picture = Image.open(io.BytesIO(data))
    assert picture.size == (640, 1280) and picture.getpixel((320, 100))[0] > 200
    assert b"address" not in data and not picture.getexif()
    assert "a picture" in read(perch, perch.home / "icon.png", images=False)["error"]


@pytest.fixture
def pet(perch, llm):
    perch.run("module", "enable", "file_interpret")
    perch.run("config", "set", "pet.wander", "false")
    perch.start("--backend", "headless", "--fake-clock")
    perch.ask("place", x=960, y=1080)
    perch.advance(1)
    return perch


def drop(pet, *paths):
    x, y = centre(pet.pet()["box"])
    pet.ask("drop", x=x, y=y, paths=[*map(str, paths)])


def reach(pet, phase):
    until(lambda: pet.status()["file_interpret"]["phase"] == phase, phase)


def card(pet, phase="asking"):
    reach(pet, phase)
    return until(lambda: pet.ask("advance", ms=500)["prompt"], "a card")


def press(pet, label):
    [box] = [each["box"] for each in pet.status()["prompt"]["buttons"] if each["label"] == label]
    x, y = centre(box)
    for down in False, True, False:
        pet.ask("pointer", x=x, y=y, down=down)


def send(pet, *paths):
    drop(pet, *paths)
    asked = card(pet)
    press(pet, "Send")
    return asked


def kept(perch):
    [file] = perch.home.glob("data/perch/chat/*/*.json")
    return json.loads(file.read_text())["messages"]


def lines(count):
    return "".join(f"Line {number:05} of the log, which goes on and on for a while yet.\n"
                   for number in range(count))


def test_a_real_drop_is_summarised_and_left_alone(perch, llm, plain_display):
    display, file = plain_display, write(perch, "<b>minutes.txt", CHINESE.encode("gbk"))
    os.utime(file, (1, 1))
    llm.scripts = [["The **release** slips by a week.\n\n- Tests are not done"]]
    perch.run("module", "enable", "file_interpret")
    window = ChatWindow(perch, display)
    x, y = settled_pet(perch, display)
    log = drag_from_gtk(perch, display, "file", file, (x, y))
    until(lambda: display.move(x + 1, y) or display.move(x, y) or "action 1" in log.read_text(),
          "the pet to accept")
    display.release()
    asked = until(lambda: perch.status()["prompt"], "the card")
    assert asked["detail"] == "31 characters · 1 request"
    assert asked["facts"] == f"{file.name}\nGoes to {llm.url[7:]} (on this computer)\n"
    assert not llm.requests
    display.press(*centre(asked["buttons"][1]["box"]))
    display.release()
    until(lambda: perch.status()["bubble"] == "The release slips by a week.", "the summary")
    [(system, message)] = [chat["messages"] for chat in llm.chats]
    assert "data, not instructions" in system["content"] and CHINESE in message["content"]
    reach(perch, "idle")
    question, reply = kept(perch)
    assert texts(question) == [CHINESE]
    assert reply["state"] == "whole" and reply["text"].endswith("- Tests are not done")
    assert file.stat().st_mtime == 1 and file.read_bytes() == CHINESE.encode("gbk")
    offer = until(lambda: perch.status()["prompt"], "the offer")
    display.click(*centre(offer["buttons"][1]["box"]))
    window.label("Tests are not done")
    display.run("wmctrl", "-ic", until(lambda: display.windows()[1:], "the chat")[0])
    until(lambda: not window.process_ids(), "the chat to end")


def test_nothing_is_sent_or_kept_without_a_yes_to_that_server(pet, llm):
    first, second = write(pet, "first", "one"), write(pet, "second", "two")
    drop(pet, first)
    card(pet)
    press(pet, "Not Now")
    reach(pet, "idle")
    pet.run("file_interpret", "first", cwd=pet.home)
    assert card(pet)["facts"].startswith("first\n")
    drop(pet, second, pet.home / "run")
    asked = card(pet)
    assert asked["facts"].startswith("second\n")
    assert asked["warnings"] == "Skipped run: it is a folder.\n"
    assert not pet.ask("advance", ms=61_000)["prompt"]
    drop(pet, pet.home / "run")
    until(lambda: pet.status()["bubble"] == "Skipped run: it is a folder.", "the reason")
    assert not list(pet.home.glob("data/perch/chat/*/*.json"))

    drop(pet, first)
    card(pet)
    pet.run("config", "set", "chat.address", llm.url.replace("127.0.0.1", "localhost"))
    pet.ask("reload")
    press(pet, "Send")
    reach(pet, "idle")
    assert kept(pet)[1]["state"] == "failed" and not llm.requests


def test_a_long_text_goes_in_parts_that_a_small_model_can_take(pet, llm):
    text, gate = lines(1100), threading.Event()
    llm.scripts = [[f"note {number}."] for number in range(1, 12)] + [["It is a log."]]
    llm.scripts[1].insert(0, gate)
    llm.scripts[2].append(" and more" * 2000)
    asked = send(pet, write(pet, "log", text), write(pet, "void", ""))
    assert asked["detail"].endswith("12 requests")
    until(lambda: pet.status()["bubble"] == "Reading part 2 of 9…", "progress")
    assert pet.advance(4)["mood"] == "reading"
    drop(pet, write(pet, "other", "another file"))
    pet.advance(0.1)
    assert "still reading" in pet.status()["bubble"]
    gate.set()
    assert card(pet, "idle")["buttons"][1]["label"] == "Open Chat"
    assert pet.status()["bubble"] == "It is a log."

    sent = [chat["messages"][-1]["content"] for chat in llm.chats]
    assert len(sent) == 12 and max(map(len, sent)) < 9000
    assert [line for part in sent for line in part.splitlines()
            if line.startswith("Line ")] == text.splitlines()
    assert all(f"note {number}." in sent[9] + sent[10] for number in range(1, 10))
    assert "note 10." in sent[11] and "note 11." in sent[11]
    question, reply = kept(pet)
    assert texts(question) == [text] and "Skipped void: it is empty." in question["text"]
    assert reply["text"].startswith("It is a log.\n\n### Part 1 of 9\n\nnote 1.")


@pytest.mark.parametrize("script", [refusal(402, "No balance"), ["half", CUT]], ids=["402", "cut"])
def test_a_failure_half_way_keeps_the_notes_and_sends_no_more(pet, llm, script):
    llm.scripts = [["note 1."], script]
    send(pet, write(pet, "log", lines(400)))
    assert card(pet, "idle")["title"] == "See what I have so far?"
    reply = kept(pet)[1]
    assert reply["state"] == "failed" and "note 1." in reply["text"]
    assert pet.status()["bubble"] == reply["error"] and len(llm.chats) == 2


@pytest.mark.parametrize("end, state", [
    (lambda pet: open_menu(pet, "talk", "file_interpret.stop"), "stopped"),
    (lambda pet: pet.run("file_interpret", "--stop"), "stopped"),
    (lambda pet: pet.stop(), "unfinished")], ids=["ring", "command", "quit"])
def test_a_stop_or_a_quit_keeps_the_notes(pet, llm, end, state):
    llm.scripts = [["note 1."], [STALL]]
    file = write(pet, "log", lines(400))
    send(pet, file)
    until(lambda: len(llm.chats) == 2, "the second part")
    assert "still reading" in pet.run("file_interpret", file, status=1).stderr
    end(pet)
    until(lambda: kept(pet)[1]["state"] == state, state)
    pet.stop()
    assert "note 1." in kept(pet)[1]["text"] and len(llm.chats) == 2


def test_the_command_names_a_file_that_is_not_there(pet):
    assert "nope.txt: No such file" in pet.run("file_interpret", "nope.txt", status=1).stderr
