"""The real clients, connected by `perch connect`. Only `./test agents` isolates them."""
import json
import os
import subprocess
import tempfile
import threading

import pytest

from display import Display, click_until
from harness import ROOT, Perch, end, until
from model import Model

MODULES = ROOT / "build/clients/node_modules"
CHANGE = "cp Makefile Makefile.new"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def claude(home, project, url):
    env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "dummy", "DISABLE_AUTOUPDATER": "1",
           "DISABLE_TELEMETRY": "1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
           "CLAUDE_CODE_MAX_RETRIES": "1"}
    write(home / ".claude/settings.json", {"permissions": {"allow": ["Bash"]}})
    program = next(MODULES.glob("@anthropic-ai/claude-code-linux-*64/claude"))
    return [program, "-p", "--permission-mode", "manual", "Fix it"], env


def codex(home, project, url):
    write(home / ".codex/config.toml", f"""
        model = "gpt-6-sol"
        model_provider = "mock"
        check_for_update_on_startup = false
        sandbox_mode = "workspace-write"
        analytics.enabled = false
        features.daemon_updates = false
        projects."{project}".trust_level = "trusted"
        [model_providers.mock]
        name = "mock"
        base_url = "{url}/v1"
        env_key = "MOCK_KEY"
        wire_api = "responses"
        request_max_retries = 0
        stream_max_retries = 0""")
    return [MODULES / ".bin/codex", "exec", "--dangerously-bypass-hook-trust", "Fix it"], {
        "MOCK_KEY": "dummy"}


def gemini(home, project, url):
    write(home / ".gemini/settings.json", {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "model": {"name": "gemini-2.5-pro"}, "general": {"enableAutoUpdate": False},
        "privacy": {"usageStatisticsEnabled": False}, "telemetry": {"enabled": False}})
    write(home / ".gemini/trustedFolders.json", {str(project): "TRUST_FOLDER"})
    write(home / ".gemini/policies/shell.toml", "".join(
        f'[[rule]]\ntoolName="run_shell_command"\ncommandPrefix="{prefix}"\ndecision="allow"\n'
        "priority=100\n" for prefix in ("cp", "make")))
    return [MODULES / ".bin/gemini", "-p", "Fix it"], {
        "GEMINI_API_KEY": "dummy", "GOOGLE_GEMINI_BASE_URL": url}


def opencode(home, project, url):
    write(home / "config/opencode/opencode.json", {"model": "mock/model", "provider": {"mock": {
        "npm": "@ai-sdk/openai-compatible", "models": {"model": {}},
        "options": {"baseURL": f"{url}/v1", "apiKey": "dummy"}}}})
    off = "AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE"
    return [next(MODULES.glob("opencode-linux-*64/bin/opencode")), "run", "Fix it"], {
        "npm_config_offline": "true", **{f"OPENCODE_DISABLE_{name}": "1" for name in off}}


class Run:
    def __init__(self, home, recipe):
        self.perch, self.model = Perch(home), Model()
        self.project = self.perch.home / "shop"
        write(self.project / "Makefile", "test:\n\ttrue\ncheck:\n\tfalse\nslow:\n\tsleep 999\n")
        subprocess.run(["git", "init", "-q", self.project], env=self.perch.env, check=True)
        self.command, self.env = recipe(self.perch.home, self.project, self.model.url)
        self.perch.run("connect", recipe.__name__, "--yes")
        self.perch.start("--backend", "headless")
        self.seen = []
        watch = self.perch.connect()
        watch.ask("watch")
        threading.Thread(target=self._follow, args=[watch], daemon=True).start()

    def _follow(self, watch):
        while (line := watch.read()) and line["event"] == "status":
            self.seen += line["data"]["sessions"]

    def start(self, *commands):
        self.model.commands = list(commands)
        self.client = subprocess.Popen(self.command, env={**self.perch.env, **self.env},
                                       cwd=self.project, stdin=subprocess.DEVNULL,
                                       start_new_session=True)

    def saw(self, **wanted):
        until(lambda: any(wanted.items() <= it.items() for it in self.seen), wanted, 60)


@pytest.fixture(params=[claude, codex, gemini, opencode])
def run(request):
    assert os.environ.get("PERCH_ISOLATED"), "run this through ./test agents"
    # Codex treats a home in /tmp differently.
    with tempfile.TemporaryDirectory(prefix="perch-", dir="/var/tmp",
                                     ignore_cleanup_errors=True) as home:
        it = Run(home, request.param)
        yield it
        print(*dict.fromkeys(map(str, it.seen)), sep="\n")
        end(it.client)
        it.perch.stop()
        it.model.shutdown()


def test_a_verified_turn(run):
    run.start("make check", CHANGE, "make test")
    run.saw(result="verified", project="shop")
    assert run.client.wait(60) == 0
    until(lambda: run.perch.status()["sessions"] == [], "the session to end")
    assert run.perch.status()["growth"]["xp"] == 30


@pytest.mark.parametrize("run", [claude], indirect=True)
@pytest.mark.parametrize("button, runs", [("allow", 1), ("deny", 0), ("always", 2)])
def test_a_permission_is_answered_on_screen(run, button, runs):
    settings = run.perch.home / ".claude/settings.json"
    write(settings, {"hooks": json.loads(settings.read_text())["hooks"]})
    display = Display(run.perch.home)
    try:
        run.perch.stop()
        run.perch.env["DISPLAY"] = display.name
        run.perch.start()
        run.start(*["mktemp -p . marker.XXXX"] * max(runs, 1))
        until(lambda: run.perch.status()["island"]["requests"], "the request", 60)
        click_until(run.perch, display, "mktemp -p . marker.XXXX", button)
        assert run.client.wait(60) == 0
        assert len(list(run.project.glob("marker.*"))) == runs
    finally:
        display.close()


def test_a_failed_check(run):
    run.start(CHANGE, "make check")
    run.saw(state="finished", result="failed")


def test_a_killed_client(run):
    run.start("make slow")
    run.saw(activity="running")
    os.killpg(run.client.pid, 9)
    until(lambda: run.perch.status()["sessions"] == [], "the session to go")
