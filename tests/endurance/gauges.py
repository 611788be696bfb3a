"""What a running pet holds, read again and again, and whether that levels off."""
import os
import time
from pathlib import Path


def process_gauges(perch):
    folder = Path(f"/proc/{perch.process.pid}")
    census = perch.ask("census")
    memory = dict(line.split()[:2] for line in (folder / "smaps_rollup").read_text().splitlines())
    files = [path.stat().st_size for top in ("config", "data", ".cache", ".local", "run")
             for path in (perch.home / top).rglob("*")
             if path.is_file() and "perch" in path.relative_to(perch.home).parts]
    return {
        "private KiB": int(memory["Private_Dirty:"]) + int(memory["Swap:"]),
        "heap KiB": census["heap_bytes"] // 1024,
        "images": census["images"],
        "image KiB": census["image_bytes"] // 1024,
        "other images": census["images"] - census["kept_frames"],
        "descriptors": len(os.listdir(folder / "fd")),
        "threads": len(os.listdir(folder / "task")),
        "children": len(children_of(perch)),
        "files": len(files),
        "file KiB": sum(files) // 1024,
    }


def children_of(perch):
    """Zombies too."""
    def parent(folder):
        try:
            return int((folder / "stat").read_text().rpartition(")")[2].split()[1])
        except OSError:
            return None

    return [folder.name for folder in Path("/proc").glob("[0-9]*")
            if parent(folder) == perch.process.pid]


def cpu_seconds(perch):
    fields = Path(f"/proc/{perch.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def x_gauges(display, pid):
    """By the X-Resource extension, over all of a process's connections."""
    local_pid = 2
    found = display.x.res_query_client_ids([{"client": 0, "mask": local_pid}]).ids
    clients = [it.spec.client for it in found if list(it.value) == [pid]]
    assert clients, "the X server knows no client of that process"
    gauges = {"X pixmap KiB": sum(display.x.res_query_client_pixmap_bytes(client).bytes
                                  for client in clients) // 1024}
    for client in clients:
        for it in display.x.res_query_client_resources(client).types:
            name = f"X {display.x.get_atom_name(it.resource_type)}"
            gauges[name] = gauges.get(name, 0) + it.count
    return gauges


def least_of(read, pause):
    """Of several readings, since a spark, a save or a call may be under way."""
    samples = [time.sleep(pause) or read() for _ in range(10)]
    return {name: min(it.get(name, 0) for it in samples) for name in samples[-1]}


def print_readings(title, readings):
    print(f"\n{title}")
    for name in dict.fromkeys(name for reading in readings for name in reading):
        print(f"{name:>22}", *(reading.get(name, 0) for reading in readings))


def assert_level(readings, slacks):
    """The first third is for warming up. In the last, a gauge has climbed if by more than its slack
    its highest passes all before, or its lowest passes the median of the second third."""
    third = len(readings) // 3
    climbs = {}
    for name, slack in slacks.items():
        values = [reading.get(name, 0) for reading in readings]
        middle, last = values[-2 * third:-third], values[-third:]
        if max(max(last) - max(values[:-third]), min(last) - sorted(middle)[third // 2]) > slack:
            climbs[name] = values
    assert not climbs, f"these do not level off: {climbs}"
