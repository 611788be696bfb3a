"""The recipes under "Agents elsewhere" in docs/agents.md."""
import os
import shlex
import shutil
import subprocess
import tempfile

import pytest

from harness import PERCH, Perch, claude_payloads, end, until

START, PROMPT = claude_payloads("tools")[:2]
# The network is the suite's own, so the port is free.
PORT = "2222"


@pytest.fixture
def perch():
    assert os.environ.get("PERCH_ISOLATED"), "run this through ./test agents"
    with tempfile.TemporaryDirectory(prefix="perch-") as home:
        it = Perch(home)
        it.run("module", "enable", "agent_link")
        yield it.start("--backend", "headless")
        it.stop()


def hook(payload):
    return f"printf %s {shlex.quote(payload)} | {shlex.quote(PERCH)} hook claude"


def shows(perch, project, state):
    until(lambda: [(it["project"], it["state"]) for it in perch.status()["sessions"]] == [
        (project, state)], f"{project} to be {state}")


@pytest.fixture
def container(perch):
    """Runs a line in a shell that has its own processes and name, and only the shared folder."""
    shell = subprocess.Popen(
        ["unshare", "--mount", "--uts", "--pid", "--fork", "--mount-proc", "--kill-child", "sh"],
        env=perch.env, cwd=perch.home, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def run(line):
        print(f"{{ {line}; }} >&2; echo $?", file=shell.stdin, flush=True)
        return shell.stdout.readline() == "0\n"

    with shell:
        assert run('mkdir mount && mount --bind -o ro "$XDG_RUNTIME_DIR/perch/socket.shared" mount')
        assert run('mount -t tmpfs none "$XDG_RUNTIME_DIR" && echo box >/proc/sys/kernel/hostname')
        assert run('export PERCH_SOCKET="$PWD/mount/events"')
        yield run


def test_a_container_is_heard_across_restarts(perch, container):
    assert container(hook(START))
    shows(perch, "project@box", "idle")
    perch.run("restart")
    assert container(hook(PROMPT))
    shows(perch, "project@box", "working")
    perch.stop()
    assert container(hook(PROMPT))
    perch.start("--backend", "headless")
    assert container(hook(START))
    shows(perch, "project@box", "idle")


def test_a_container_gets_only_the_events_socket(perch, container):
    assert container('test "$(ls -A mount)" = events')
    assert container(f"{shlex.quote(PERCH)} quit 2>&1 | grep 'only events'")


def as_a_user(home):
    """Runs a command as the only account of a private list, whoever runs the suite."""
    (home / "passwd").write_text(f"agent:*:1000:1000::{home}:/bin/sh\n")
    return ["unshare", "--mount", "sh", "-c", 'mount --bind "$0" /etc/passwd && exec "$@"',
            home / "passwd", "unshare", "--map-user=1000", "--map-group=1000"]


@pytest.fixture
def ssh(perch):
    """The command that logs in to an sshd whose every file is in the scratch home."""
    home, log = perch.home, perch.home / "sshd.log"
    for key in "host_key", "key":
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", home / key],
                       check=True)
    shutil.copy(home / "key.pub", home / "authorized_keys")
    (home / "known_hosts").write_text(f"[127.0.0.1]:{PORT} {(home / 'host_key.pub').read_text()}")
    (home / "sshd_config").write_text(f"""
        ListenAddress 127.0.0.1:{PORT}
        HostKey {home}/host_key
        AuthorizedKeysFile {home}/authorized_keys
        AuthenticationMethods publickey
        PidFile none
        PermitUserRC no
        SetEnv HOME={home}
        StrictModes no
        StreamLocalBindUnlink yes
        """)
    program = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    with log.open("w") as errors:
        server = subprocess.Popen([*as_a_user(home), program, "-De", "-f", home / "sshd_config"],
                                  stderr=errors)
    try:
        until(lambda: server.poll() is not None or "listening" in log.read_text(), "sshd")
        assert server.poll() is None
        yield [*as_a_user(home), "ssh", "-F", "none", "-p", PORT, "-i", home / "key",
               "-oBatchMode=yes", "-oIdentitiesOnly=yes", "-oExitOnForwardFailure=yes",
               f"-oUserKnownHostsFile={home}/known_hosts"]
    finally:
        end(server)
        print(log.read_text())


def test_a_forwarded_socket_is_heard_at_each_login(perch, ssh):
    far = perch.home / "perch-events"
    for payload, state in (START, "idle"), (PROMPT, "working"):
        subprocess.run([*ssh, "-R", f"{far}:{perch.socket}.events", "127.0.0.1",
                        f"export PERCH_SOCKET={far}; {hook(payload)}"],
                       env=perch.env, stdin=subprocess.DEVNULL, check=True, timeout=60)
        shows(perch, f"project@{os.uname().nodename}", state)
