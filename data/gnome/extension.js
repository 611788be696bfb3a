
const NAME = "app.perch.Shell";
const PATH = "/app/perch/Shell";
const INTERFACE = `<node><interface name="app.perch.Shell1">
  <method name="Listen"/>
  <method name="Raise"><arg type="u" name="id" direction="in"/></method>
</interface></node>`;

const DISPLAY_SIGNALS = ["restacked", "notify::focus-window", "workareas-changed"];
const WORKSPACE_SIGNALS = ["active-workspace-changed", "showing-desktop-changed"];
const WINDOW_SIGNALS = [
  "position-changed",
  "size-changed",
  "workspace-changed",
  "notify::minimized",
  "notify::fullscreen",
  "notify::urgent",
  "notify::demands-attention",
  "notify::wm-class",
  "notify::window-type",
];

/** @type {Map<number, ReportedWindow["kind"]>} */
const KINDS = new Map([
  [Meta.WindowType.NORMAL, "normal"],
  [Meta.WindowType.DIALOG, "normal"],
  [Meta.WindowType.MODAL_DIALOG, "normal"],
  [Meta.WindowType.UTILITY, "normal"],
  [Meta.WindowType.DOCK, "panel"],
  [Meta.WindowType.MENU, "menu"],
  [Meta.WindowType.DROPDOWN_MENU, "menu"],
  [Meta.WindowType.POPUP_MENU, "menu"],
  [Meta.WindowType.COMBO, "menu"],
]);

/** Bottom to top. */
function allWindows() {
  return global.get_window_actors().map((actor) => actor.meta_window).filter(Boolean);
}

/**
 * None for what is not to be reported, such as Perch's own overlay.
 * @param {MetaWindow} window
 */
function kindOf(window) {
  const kind = KINDS.get(window.get_window_type());
  // Desktop icons are an ordinary window that is everywhere and listed nowhere.
  const isDesktop = kind === "normal" && window.is_skip_taskbar() && window.is_on_all_workspaces();
  return isDesktop || (window.is_override_redirect() && kind !== "menu") ? undefined : kind;
}

/** @param {MetaWindow[]} windows */
function survey(windows) {
  const workspace = global.workspace_manager.get_active_workspace();
  /** @type {Survey} */
  const found = { windows: [], work_areas: [], extent: [0, 0, ...global.display.get_size()] };
  for (const window of windows) {
    const kind = kindOf(window);
    const frame = window.get_frame_rect();
    if (kind) {
      found.windows.push({
        id: window.get_stable_sequence(),
        kind,
        frame: boxOf(frame),
        trim: trimOf(frame, window.decorated ? window.frame_rect_to_client_rect(frame) : frame),
        in_view: window.located_on_workspace(workspace) && window.showing_on_its_workspace(),
        focused: window === global.display.focus_window,
        fullscreen: window.is_fullscreen(),
        urgent: window.urgent || window.demands_attention,
        pid: window.get_pid(),
        programs: [window.get_wm_class_instance(), window.get_wm_class()],
      });
    }
  }
  for (let monitor = 0; monitor < global.display.get_n_monitors(); monitor++) {
    found.work_areas.push(boxOf(workspace.get_work_area_for_monitor(monitor)));
  }
  return found;
}

/** All that is hooked into the Shell for one Perch. */
class Listener {
  /**
   * @param {string} name Perch's on the bus.
   * @param {() => void} gone
   */
  constructor(name, gone) {
    /** @type {Map<Emitter, number[]>} */
    this.handlers = new Map();
    /** @type {Set<number>} */
    this.idles = new Set();
    this.cancellable = new Gio.Cancellable();
    this.name = name;
    this.gone = gone;
    this.watch = Gio.DBus.session.watch_name(name, Gio.BusNameWatcherFlags.NONE, null, gone);

    // A window that has closed keeps its actor while it fades.
    const living = () => allWindows().filter((window) => this.handlers.has(window));
    this.windowsChanged = this.reporter("Survey", () => survey(living()));
    this.connect(global.display, DISPLAY_SIGNALS, this.windowsChanged);
    this.connect(global.workspace_manager, WORKSPACE_SIGNALS, this.windowsChanged);
    this.connect(global.display, ["window-created"], (_, window) => this.follow(window));
    allWindows().forEach((window) => this.follow(window));
    this.windowsChanged();

    const pointerMoved = this.reporter("Pointer", () => global.get_pointer().slice(0, 2));
    this.connect(cursorTracker(), ["position-invalidated"], pointerMoved);
    pointerMoved();
  }

  /**
   * @param {string} method
   * @param {() => Survey | number[]} describe
   */
  reporter(method, describe) {
    return reporter(
      describe,
      (text, answered) => this.send(method, text, answered),
      (task) => this.defer(task),
    );
  }

  /**
   * @param {string} method
   * @param {string} text
   * @param {() => void} answered
   */
  send(method, text, answered) {
    const bus = Gio.DBus.session;
    bus.call(this.name, REPORTS_PATH, REPORTS_INTERFACE, method, new GLib.Variant("(s)", [text]),
      null, Gio.DBusCallFlags.NO_AUTO_START, GLib.MAXINT32, this.cancellable, (_, result) => {
        let next = answered;
        try {
          bus.call_finish(result);
        } catch (error) {
          next = this.gone;
        }
        if (!this.cancellable.is_cancelled()) {
          next();
        }
      });
  }

  /** @param {() => void} task */
  defer(task) {
    const id = GLib.idle_add(GLib.PRIORITY_DEFAULT, () => {
      this.idles.delete(id);
      task();
      return GLib.SOURCE_REMOVE;
    });
    this.idles.add(id);
  }

  /**
   * @param {Emitter} emitter
   * @param {string[]} signals
   * @param {Handler} handler
   */
  connect(emitter, signals, handler) {
    const ids = signals.map((signal) => emitter.connect(signal, handler));
    this.handlers.set(emitter, ids.concat(this.handlers.get(emitter) || []));
  }

  /** @param {Emitter} emitter */
  disconnect(emitter) {
    (this.handlers.get(emitter) || []).forEach((id) => emitter.disconnect(id));
    this.handlers.delete(emitter);
  }

  /** @param {MetaWindow} window */
  follow(window) {
    this.connect(window, WINDOW_SIGNALS, this.windowsChanged);
    this.connect(window, ["unmanaging"], () => {
      this.disconnect(window);
      this.windowsChanged();
    });
    this.windowsChanged();
  }

  end() {
    this.cancellable.cancel();
    Gio.bus_unwatch_name(this.watch);
    this.idles.forEach((id) => GLib.source_remove(id));
    this.handlers.forEach((_, emitter) => this.disconnect(emitter));
  }
}

function cursorTracker() {
  return Meta.CursorTracker.get_for_display
    ? Meta.CursorTracker.get_for_display(global.display)
    : global.backend.get_cursor_tracker();
}

/** Until a Perch calls Listen, this does nothing but hold a name. */
class Service {
  constructor() {
    /** @type {Map<string, Listener>} */
    this.listeners = new Map();
    this.object = Gio.DBusExportedObject.wrapJSObject(INTERFACE, this);
    this.object.export(Gio.DBus.session, PATH);
    this.ownership = Gio.DBus.session.own_name(NAME, Gio.BusNameOwnerFlags.NONE, null, null);
  }

  /**
   * @param {unknown} _
   * @param {Invocation} invocation
   */
  ListenAsync(_, invocation) {
    const name = invocation.get_sender();
    this.forget(name);
    this.listeners.set(name, new Listener(name, () => this.forget(name)));
    invocation.return_value(null);
  }

  /** @param {number} id */
  Raise(id) {
    const window = allWindows().find((it) => it.get_stable_sequence() === id);
    if (window && kindOf(window) === "normal") {
      Main.activateWindow(window);
    }
  }

  /** @param {string} name */
  forget(name) {
    const listener = this.listeners.get(name);
    if (listener) {
      this.listeners.delete(name);
      listener.end();
    }
  }

  end() {
    this.listeners.forEach((_, name) => this.forget(name));
    Gio.bus_unown_name(this.ownership);
    this.object.unexport();
  }
}

// It stays enabled on the lock screen, or the pet would be off its perch at each unlock. It draws
// nothing and takes no input.
class PerchExtension {
  enable() {
    this.service = new Service();
  }

  disable() {
    if (this.service) {
      this.service.end();
      this.service = undefined;
    }
  }
}
