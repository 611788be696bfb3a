"""Perch in Simplified Chinese, and the check that keeps the translation whole."""
import json
import os
import re
import shutil
import subprocess

import pytest

from harness import ROOT, until
from island import ask, click, decision_of, island, payload
from test_install import install
from test_menu import items, open_menu

pytestmark = pytest.mark.usefixtures("chinese")

PROSE_FIELDS = {"line", "bubble", "text", "footer", "title", "detail", "label"}


def voice(name, folder="data/voices/zh_CN"):
    return json.loads((ROOT / folder / f"{name}.json").read_text("utf-8"))


def lines(name, key, **facts):
    return [line.format(**facts) for line in voice(name)[key]]


def status_line(perch):
    return perch.status()["status"]["line"]


def without_prose(value):
    if isinstance(value, dict):
        return {key: key in PROSE_FIELDS or without_prose(each) for key, each in value.items()}
    return [without_prose(each) for each in value] if isinstance(value, list) else value


def test_errors_are_in_chinese_with_the_systems_cause(perch):
    assert perch.run("status", status=1).stderr == "perch: Perch 没有运行；请用 `perch` 启动\n"
    result = perch.run("render", "--out", perch.home / "none/still.png", status=1)
    assert result.stderr.startswith("perch: 无法写入图片：") and "?" not in result.stderr


@pytest.mark.parametrize("variables, first_words", [
    ({"LANGUAGE": "en"}, "Perch is not"),
    ({"LC_ALL": "C"}, "Perch is not"),
    ({"LANG": "xx_XX.UTF-8"}, "Perch is not"),
    ({"LANGUAGE": "fr:zh_CN"}, "Perch 没有"),
    ({"LANG": "C", "LC_MESSAGES": "zh_CN.UTF-8"}, "Perch 没有"),
])
def test_the_usual_variables_choose_the_language(perch, variables, first_words):
    perch.env.update(variables)
    assert perch.run("status", status=1).stderr.startswith(f"perch: {first_words}")


def test_a_locale_with_a_decimal_comma_changes_no_number(perch):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", perch.home / "de_DE"],
                   check=True)
    perch.env.update(LOCPATH=str(perch.home), LANG="de_DE", LANGUAGE="zh_CN")
    perch.start("--backend", "headless")
    with perch.connect() as connection:
        reply = connection.ask("stage", screens=[
            {"name": "a", "x": 0, "y": 0, "width": 800, "height": 600, "scale": 99}])
    assert re.search(r"必须是 0\.5 到", reply["error"]), reply


def test_a_damaged_file_is_reported_in_chinese(staged):
    (staged.config / "phrases.json").write_text('{\n"fed": ["{nothing}"]}')
    staged.ask("reload")
    [problem] = until(lambda: staged.status()["problems"], "the problem")
    assert problem.endswith("phrases.json 第 2 行：“fed”没有 {nothing}；可用的有 {name}")


def test_the_status_keeps_its_keys_and_values(with_modules, perch):
    def status_in(language):
        perch.env["LANGUAGE"] = language
        perch.growth.write_text('{"version": 1, "hatched": true}')
        perch.start("--backend", "headless", "--fake-clock")
        perch.hook(payload("ls", event="PreToolUse"))
        perch.run("event", "finished", "--verified", "--session", "b")
        status = json.loads(perch.run("status", "--json").stdout)
        perch.stop()
        return {key: status[key] for key in ("status", "sessions", "growth", "modules")}, status

    (chinese, whole), (english, english_whole) = status_in("zh_CN"), status_in("en")
    assert chinese["status"]["line"] == "Claude 正在 shop 中工作：正在运行命令"
    assert english["status"]["line"] == "Claude is working in shop: running a command"
    assert without_prose(chinese) == without_prose(english)
    assert whole.keys() == english_whole.keys() and json.dumps(
        without_prose(whole), ensure_ascii=False).isascii()


@pytest.mark.parametrize("name", ["chirpy", "dry"])
def test_each_voice_speaks_chinese(staged, name):
    assert voice(name).keys() == voice(name, "data/voices").keys()
    staged.run("config", "set", "pet.voice", name)
    staged.run("event", "finished", "--agent", "claude", "--project", "shop", "--verified")
    status = staged.status()
    assert status["bubble"] in lines(name, "verified", who="shop 中的 Claude", result="检查通过")
    assert status["status"]["line"] == "Claude 完成了 shop 的工作：检查通过"
    assert status["problems"] == []


def test_the_users_own_phrases_stay_on_top(staged):
    (staged.config / "phrases.json").write_text('{"error": "Oops: {who} {result}"}')
    staged.ask("reload")
    staged.run("event", "error", "--agent", "codex")
    assert staged.status()["bubble"] == "Oops: Codex 失败了"
    staged.run("event", "finished", "--agent", "codex")
    assert staged.status()["bubble"] in lines("chirpy", "finished", who="Codex", result="完成了")


def test_what_a_level_unlocks_is_listed(perch):
    perch.growth.write_text('{"version": 1, "xp": 149}')
    perch.config.mkdir(parents=True)
    (perch.config / "phrases.json").write_text('{"unlock": []}')
    perch.start("--backend", "headless", "--fake-clock")
    perch.run("event", "finished")

    def cheer():
        perch.advance(0.5)
        return "级" in (bubble := perch.status()["bubble"] or "") and bubble

    assert until(cheer, "the new level") == "升到 3 级了！新解锁：小鸟形态和才艺“蹦一蹦”"


def test_the_quiet_summary_is_in_chinese(staged):
    staged.run("quiet", 15)
    for session in "a", "b":
        staged.run("event", "error", "--agent", "codex", "--project", "shop", "--session", session)
    staged.run("quiet", "off")
    assert staged.status()["bubble"] in lines("chirpy", "quiet_news",
                                              summary="shop 中的 Codex：失败了 ×2")


def test_the_pet_translates_a_hooks_words_and_nobody_elses(staged):
    staged.env["LANG"] = "C"
    staged.hook(payload("", event="PreToolUse", tool_name="Edit",
                        tool_input={"file_path": "/x/%s{subject}.c"}))
    assert status_line(staged).endswith("：正在编辑 %s{subject}.c")
    staged.run("event", "working", "--text", "running checks")
    assert "：running checks" in status_line(staged)


def test_a_hook_stays_english(perch):
    perch.env["PERCH_DEBUG"] = "1"
    assert perch.run("hook", "nobody", input="{}").stderr == 'perch: there is no agent "nobody"\n'


def test_a_long_line_is_cut_between_characters(staged):
    for pad in "", "a", "aa":
        for session in "a", "b":
            staged.ask("event", kind="needs-you", agent=pad + "名" * 40, session=session,
                       project="目" * 40, text=pad + "问" * 200)
        assert re.search("问…（另有 . 个）$", status_line(staged))


def test_a_request_is_chinese_on_the_island_and_english_to_the_agent(with_modules, staged):
    assert island(staged)["line"] == "一切安静"
    hook = ask(staged, text=payload("", tool_input={"command": "ls",
                                                    "dangerouslyDisableSandbox": True}))
    ask(staged, "Outside the sandbox:\n", "b")
    staged.advance(2)
    shown = island(staged)
    assert shown["line"] == "shop 在等你 · 可以运行 ls 吗？"
    assert [request["first_line"] for request in shown["requests"]] == [
        "在沙箱之外：↵", "Outside the sandbox:↵"]
    assert shown["rows"][0]["title"].startswith("shop 中的 Claude")
    assert shown["footer"] == "1 级 · 0 经验"
    click(staged, shown["requests"][0]["deny"]["box"])
    assert decision_of(hook) == {"behavior": "deny", "message": "The user denied this."}


def test_the_menu_has_chinese_labels_and_the_same_ids(with_modules, staged):
    open_menu(staged)
    labels = {name: item["label"] for name, item in items(staged).items()}
    assert labels["feed"] == "喂食" and labels["sessions"] == "会话"
    assert not [label for label in labels.values() if label.isascii()]


def test_a_moved_prefix_has_its_catalogue_and_voices(perch):
    program = install(perch)
    result = subprocess.run([program, "status"], env=perch.env, capture_output=True, text=True)
    assert "没有运行" in result.stderr
    perch.process = subprocess.Popen([program, "--backend", "headless", "--fake-clock"],
                                     env=perch.env)
    until(perch.answers, "the installed pet")
    perch.run("event", "error", "--agent", "codex")
    assert perch.status()["bubble"] in lines("chirpy", "error", who="Codex", result="失败了")


@pytest.mark.parametrize("entry, fault", [
    ('msgid "{who} has %d"\nmsgstr "{who} 有 %d"', None),
    ('msgid "another"\nmsgstr "另一个"', "no translation"),
    ('#, fuzzy\nmsgid "{who} has %d"\nmsgstr "{who} 有 %d"', "fuzzy"),
    ('#, c-format\nmsgid "{who} has %d"\nmsgstr "{who} 有 %s"', "format specifications"),
    ('msgid "{who} has %d"\nmsgstr "{谁} 有 %d"', "other placeholders"),
])
def test_the_check_finds_what_a_translation_lacks(tmp_path, entry, fault):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/a.c").write_text('printf(_("{who} has %d"), 1);')
    catalogue = shutil.copytree(ROOT / "po", tmp_path / "po") / "zh_CN.po"
    header = catalogue.read_text("utf-8").split("\n\n")[0]
    catalogue.write_text(f"{header}\n\n{entry}\n", "utf-8")
    (tmp_path / "po/LINGUAS").write_text("zh_CN")
    result = subprocess.run([ROOT / "scripts/translations", "check", "--root", tmp_path],
                            env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
    assert result.returncode == bool(fault) and (fault or "") in result.stdout, result
