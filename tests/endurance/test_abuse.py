"""Seeded random abuse of the pet on a real display. It is meant for the sanitizers' build."""
import collections
import contextlib
import json
import os
import subprocess
import time

from Xlib import X

from display import Display
from gauges import assert_level, children_of, least_of, print_readings, process_gauges, x_gauges
from harness import until
from household import Household, centre
from sway import Sway, Window

SECONDS = int(os.environ.get("PERCH_ABUSE_SECONDS", 600))
ROUNDS = 12
# The kept frames' limit, and room for what is on show.
MOST_IMAGE_KIB = (48 + 16) * 1024
# With its usual bindings, a click on the desktop would open a menu of programs.
OPENBOX = """<openbox_config xmlns="http://openbox.org/3.4/rc"><keyboard/><mouse>
<context name="Titlebar"><mousebind button="Left" action="Drag"><action name="Move"/></mousebind>
</context></mouse></openbox_config>"""
KEYS = ["Left", "Right", "Up", "Down", "Tab", "Return", "space", "BackSpace", "Escape", "a"]
BAD_LINES = [b"", b"{", b"[]", b"\xff\xfe\x00", b'{"command":7}', b"[" * 500, b"x" * (2 << 20),
             b'{"command":"place","x":1e999,"y":"a"}', b'{"command":"say","text":"\\ud800"}',
             b'{"command":"event","kind":"working","plan":{"done":-1,"total":1e30}}',
             b'{"command":"close","slot":-1}', b'{"command":"ask"}', b'{"command":"todo"}',
             b'{"command":"watch"}', b'{"command":"offer","name":"a","x":20,"y":40}']
SLACKS = {"heap KiB": 2048, "other images": 12, "descriptors": 0, "threads": 1, "children": 0}


def boxes_in(value):
    """All that the status says is on the screen."""
    if isinstance(value, dict):
        return ([value["box"]] if value.get("box") else []) + boxes_in(list(value.values()))
    return [box for item in value for box in boxes_in(item)] if isinstance(value, list) else []


class Abuser(Household):
    def __init__(self, perch, desktop):
        super().__init__(perch, desktop)
        self.desktop, self.windows, self.sessions = desktop, [], []
        self.done = collections.Counter()
        # The leak checker needs whole stacks to know libspeechd's.
        perch.env.update(desktop.variables,
                         ASAN_OPTIONS="fast_unwind_on_malloc=0:malloc_context_size=8")
        perch.start().run("weather", "add", "oslo")

    def weights(self):
        return {
            self.throw: 8, self.click: 14, self.walk_the_ring: 6, self.press_keys: 3,
            self.open_window: 4, self.move_window: 5, self.kill_window: 3, self.fullscreen: 1,
            self.plug_monitor: 2, self.send_event: 6, self.go_on_with_a_session: 8,
            self.send_bad_lines: 2, self.change_a_setting: 5, self.switch_pack: 3, self.say: 3,
            self.play: 4, self.spawn: 2, self.close_pet: 3, self.flock: 0.3, self.add_todo: 1,
            self.chat: 0.5, self.play_music: 2, self.stop_music: 1, self.use_a_module: 3,
            self.place: 3, self.watch_a_while: 6}

    def act(self):
        weights = self.weights()
        action, = self.random.choices(list(weights), list(weights.values()))
        self.done[action.__name__] += 1
        self.close_panels()
        action()

    def close_panels(self):
        """Entries of the ring open Perch's own windows, which have tests of their own."""
        for number in set(self.desktop.windows()) - {window.id for window in self.windows}:
            # It may have gone meanwhile.
            with contextlib.suppress(AssertionError, subprocess.CalledProcessError):
                self.desktop.close_window(Window(number))

    def anywhere(self):
        return self.random.randrange(self.desktop.width), self.random.randrange(self.desktop.height)

    def on_screen(self, point):
        return (min(max(point[0], 0), self.desktop.width - 1),
                min(max(point[1], 0), self.desktop.height - 1))

    def somewhere_of_perchs(self, *parts):
        status = self.perch.status()
        boxes = boxes_in([status.get(part) for part in parts])
        return self.on_screen(centre(self.random.choice(boxes))) if boxes else self.anywhere()

    def watch_a_while(self):
        time.sleep(self.random.random() / 2)

    def throw(self):
        """Something else may happen while the button is down."""
        start, stop = self.somewhere_of_perchs("pets", "pets", "island"), self.anywhere()
        self.desktop.press(*start)
        self.desktop.glide(start, stop, self.random.randint(2, 20))
        if self.random.random() < 0.4:
            self.random.choice([self.close_pet, self.plug_monitor, self.switch_pack,
                                self.change_a_setting, self.kill_window, self.fullscreen,
                                lambda: self.desktop.click(*stop, button=3)])()
        self.desktop.release()

    def click(self):
        point = self.somewhere_of_perchs(*self.random.choice(
            [["pets"], ["island"], ["island", "menu", "card", "prompt", "crossing_offer"], []]))
        self.desktop.click(*point, self.random.choice([1, 1, 1, 3]), self.random.choice([1, 1, 2]))

    def walk_the_ring(self):
        self.desktop.click(*self.somewhere_of_perchs("pets"), 3)
        for _ in range(self.random.randint(0, 3)):
            self.watch_a_while()
            self.done["(rings seen open)"] += self.perch.status()["menu"]["open"]
            self.desktop.click(*self.somewhere_of_perchs("menu"))

    def press_keys(self):
        self.desktop.key(*self.random.choices(KEYS, k=4))

    def place(self):
        x, y = self.anywhere()
        self.attempt("place", x=x, y=y, slot=self.random.choice([0, *self.perch.pets()]))

    def flock(self):
        for _ in range(30 - len(self.perch.pets())):
            self.attempt("spawn")

    def send_event(self):
        kind = self.random.choice(["working", "needs-you", "finished", "error", "idle", "ended"])
        self.perch.ask("event", kind=kind, session=f"script {self.random.randrange(6)}",
                       text=f"step {self.fresh()}", verified=self.random.random() < 0.5)

    def go_on_with_a_session(self):
        if len(self.sessions) < 3:
            self.sessions.append(self.session())
        agent, lines, _ = session = self.random.choice(self.sessions)
        for _ in range(min(len(lines), 3)):
            self.hook(agent, lines.pop(0))
        self.done["(requests seen)"] += len(self.requests())
        if not lines:
            self.sessions.remove(session)

    def send_bad_lines(self):
        with self.perch.connect() as connection:
            connection.socket.sendall(b"\n".join(self.random.choices(BAD_LINES, k=4)))

    def open_window(self):
        if len(self.windows) < 8:
            self.windows.append(self.new_window())

    def move_window(self):
        for window in self.random.sample(self.windows, min(len(self.windows), 1)):
            x, y = self.anywhere()
            for step in range(self.random.choice([1, 12])):
                self.put_window(window, x - 9 * step, y)

    def kill_window(self):
        if self.windows:
            self.destroy(self.windows.pop(self.random.randrange(len(self.windows))))

    def fullscreen(self):
        if self.windows:
            self.desktop.set_fullscreen(self.windows[-1], self.random.random() < 0.5)

    def read_gauges(self):
        """Of one pet at rest on an empty desktop, once a change of renderer has dropped the frames
        that it kept, which would drown all else."""
        busy = self.perch.ask("census")["image_bytes"] // 1024
        self.set({"renderer": "flat"})
        self.changed.add("renderer")
        while self.windows:
            self.kill_window()
        self.restore_desktop()
        self.desktop.key("Escape")
        self.desktop.move(5, 5)
        self.sessions.clear()
        self.close_panels()
        self.tidy_up()
        for session in self.perch.status()["sessions"]:
            self.perch.ask("event", kind="ended", agent=session["agent"], session=session["id"])
        self.attempt("recall")
        until(lambda: not children_of(self.perch), "the pet's errands to end")
        return {"image KiB while busy": busy, **least_of(self.sample, pause=0.2)}

    def sample(self):
        gauges = process_gauges(self.perch)
        del gauges["private KiB"]  # It is mostly the sanitizer's.
        return gauges


class X11Abuser(Abuser):
    has_compositor = False

    def weights(self):
        return {**super().weights(), self.toggle_compositor: 1, self.flash_windows: 1}

    def toggle_compositor(self):
        self.desktop.stop_compositor() if self.has_compositor else self.desktop.start_compositor()
        self.has_compositor = not self.has_compositor

    def new_window(self):
        kind = self.random.choice(["NORMAL"] * 5 + ["DOCK", "DIALOG", "POPUP_MENU"])
        size = self.random.randint(1, 900), self.random.randint(1, 600)
        window = self.desktop.window(*self.anywhere(), *size, kind)
        window.set_wm_class("paint", "Paint")
        return window

    def flash_windows(self):
        """They are gone before the pet has asked about them."""
        for _ in range(20):
            window = self.desktop.root.create_window(*self.anywhere(), 99, 99, 0, X.CopyFromParent)
            window.map()
            self.desktop.x.sync()
            self.destroy(window)

    def put_window(self, window, x, y):
        window.configure(x=x, y=y, stack_mode=X.Above)
        self.desktop.x.sync()

    def destroy(self, window):
        window.destroy()
        self.desktop.x.sync()

    def lay_out_monitors(self, *geometries):
        for name in "one", "two":
            with contextlib.suppress(subprocess.CalledProcessError):
                self.desktop.run("xrandr", "--delmonitor", name)
        for name, output, geometry in zip(["*one", "two"], ["screen", "none"], geometries):
            self.desktop.run("xrandr", "--setmonitor", name, geometry, output)

    def plug_monitor(self):
        self.lay_out_monitors(*self.random.choice([
            [], ["640/169x1024/271+0+0", "640/169x800/212+640+100"], ["200/50x150/40+0+0"],
            ["1280/338x500/132+0+524", "900/238x524/138+100+0"]]))

    def restore_desktop(self):
        self.lay_out_monitors()
        if not self.has_compositor:
            self.toggle_compositor()

    def sample(self):
        gauges = {**super().sample(), **x_gauges(self.desktop, self.perch.process.pid)}
        return {**gauges, "X other pixmaps": gauges["X PIXMAP"] - gauges["images"],
                "X other regions": gauges["X XFixesRegion"] - gauges["images"],
                "X other pictures": gauges["X PICTURE"] - gauges["images"],
                "X other pixmap KiB": gauges["X pixmap KiB"] - gauges["image KiB"]}


class SwayAbuser(Abuser):
    def new_window(self):
        return self.desktop.launch("foot", "--app-id", "floating", "sleep", 1000)

    def put_window(self, window, x, y):
        self.desktop.set_fullscreen(window, False)
        self.desktop.command(f"move absolute position {x} {y}", window)

    def destroy(self, window):
        self.desktop.close_window(window)

    def plug_monitor(self):
        self.desktop.command("output HEADLESS-2 " + self.random.choice([
            "scale 1", "scale 1.5", "scale 2", "transform 90", "transform normal",
            "mode 800x600", "mode 1280x1024"]))

    def restore_desktop(self):
        self.desktop.command("output HEADLESS-2 scale 1 transform normal mode 1280x1024")


def abuse(perch, abuser, seconds):
    readings, presented = [], 0
    try:
        for _ in range(ROUNDS):
            stop = time.monotonic() + seconds / ROUNDS
            while time.monotonic() < stop:
                abuser.act()
            readings.append(abuser.read_gauges())
            before, presented = presented, perch.status()["frames"]["presented"]
            assert presented > before, "the pet has restarted, or stands still"
            assert readings[-1]["image KiB while busy"] < MOST_IMAGE_KIB
        assert perch.status()["modules"] == abuser.modules
        perch.stop()
    finally:
        print_readings("After each round", readings)
        print(f"{presented} frames;", json.dumps(abuser.done), perch.log.read_text(), sep="\n")
    assert "Sanitizer" not in perch.log.read_text() and "runtime error" not in perch.log.read_text()
    return readings


def test_on_x11(perch):
    (perch.home / "rc.xml").write_text(OPENBOX)
    manager = "openbox", "--config-file", perch.home / "rc.xml"
    with (contextlib.closing(Display(perch.home, manager=manager)) as display,
          X11Abuser(perch, display) as abuser):
        readings = abuse(perch, abuser, SECONDS)
    follow_the_frames = {"X PIXMAP", "X PICTURE", "X XFixesRegion", "X pixmap KiB"}
    kinds = {name for it in readings for name in it if name.startswith("X ")} - follow_the_frames
    assert_level(readings, {**SLACKS, **dict.fromkeys(kinds, 2), "X other pixmap KiB": 2560})


def test_on_sway(perch):
    with (contextlib.closing(Sway(perch.home, outputs=2)) as sway,
          SwayAbuser(perch, sway) as abuser):
        sway.width *= 2
        assert_level(abuse(perch, abuser, SECONDS / 5), SLACKS)
