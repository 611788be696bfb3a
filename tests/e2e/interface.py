"""What scripts may rely on, as the programs themselves give it."""
import re

from harness import ROOT


def fields_of(value, path=""):
    """Each field's path, and its JSON type unless it is null."""
    if isinstance(value, dict):
        return {field for key, inner in value.items()
                for field in {f"{path}.{key}"} | fields_of(inner, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for inner in value for field in fields_of(inner, f"{path}[]")}
    kinds = {bool: "boolean", int: "number", float: "number", str: "string"}
    return set() if value is None else {f"{path}: {kinds[type(value)]}"}


def words_of(usage):
    """A command, and it with each of its actions, choices and flags."""
    name, rest = re.fullmatch(r"(perch(?: [a-z_]+)?)(.*)", usage).groups()
    return {name, *(f"{name} {word}" for word in re.findall(r"(?<![\w.])[-a-z][-\w]+", rest))}


def socket_commands():
    """From the tables that serve them, since asking would run them."""
    tables = [(ROOT / "src/desktop" / name).read_text() for name in ("requests.c", "simulation.c")]
    return {name for text in tables for name in re.findall(r'\{"([-_a-z]+)", \w+\}', text)}


def describe_interface(home):
    """Takes a home that has a release's samples."""
    def offered(*words):
        return home.run("complete", *words, "").stdout.split()

    usages = re.findall("^perch.*", home.run("help").stdout, re.MULTILINE)
    found = {"commands": {word for usage in usages for word in words_of(usage)},
             "settings": offered("config", "get"), "modules": offered("module", "enable"),
             "event kinds": offered("event"), "socket commands": socket_commands()}
    found["settings' choices"] = [f"{key} {choice}" for key in found["settings"]
                                  for choice in offered("config", "set", key)]
    home.use_mocks("dynamic_island").start_pet()
    home.ask("event", kind="working", agent="script", session="one", project="app")
    home.ask("say", text="Hello")
    home.ask("quiet", minutes=15)
    home.advance(1)
    found["status fields"] = fields_of(home.printed("status"))
    return {topic: sorted(items) for topic, items in found.items()}
