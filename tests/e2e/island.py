"""The island, as a user and an agent's hook meet it."""
import json
import subprocess

from harness import DEADLINE, PERCH, until

PAPER = (0x16, 0x16, 0x1d)


def island(perch):
    return perch.status()["island"]


def payload(command, session="a", event="PermissionRequest", **fields):
    return json.dumps({"hook_event_name": event, "session_id": session, "cwd": "/x/shop",
                       "tool_name": "Bash", "tool_input": {"command": command}, **fields})


def ask(perch, command="", session="a", text=None, agent="claude"):
    count = len(island(perch)["requests"])
    hook = subprocess.Popen([PERCH, "hook", agent], env=perch.env, text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    perch.hooks.append(hook)
    with hook.stdin:
        hook.stdin.write(text or payload(command, session))
    until(lambda: len(island(perch)["requests"]) > count, "the request to show")
    return hook


def decision_of(hook):
    assert hook.wait(DEADLINE) == 0
    output = hook.stdout.read()
    return json.loads(output)["hookSpecificOutput"]["decision"] if output else None


def point(perch, box, down=False):
    perch.ask("pointer", x=(box[0] + box[2]) / 2, y=(box[1] + box[3]) / 2, down=down)


def click(perch, box):
    point(perch, box, down=True)
    point(perch, box)
