// The little of GNOME Shell that the extension uses, for the type checker.
type Handler = (emitter: Emitter, window: MetaWindow) => void;

interface Emitter {
  connect(signal: string, handler: Handler): number;
  disconnect(id: number): void;
}

interface Invocation {
  get_sender(): string;
  return_value(value: null): void;
}

interface MetaWorkspace {
  get_work_area_for_monitor(monitor: number): Rect;
}

interface MetaWindow extends Emitter {
  decorated: boolean;
  demands_attention: boolean;
  urgent: boolean;
  frame_rect_to_client_rect(frame: Rect): Rect;
  get_frame_rect(): Rect;
  get_pid(): number;
  get_stable_sequence(): number;
  get_window_type(): number;
  get_wm_class(): string | null;
  get_wm_class_instance(): string | null;
  is_fullscreen(): boolean;
  is_on_all_workspaces(): boolean;
  is_override_redirect(): boolean;
  is_skip_taskbar(): boolean;
  located_on_workspace(workspace: MetaWorkspace): boolean;
  showing_on_its_workspace(): boolean;
}

declare const global: {
  backend: { get_cursor_tracker(): Emitter };
  display: Emitter & {
    focus_window: MetaWindow | null;
    get_n_monitors(): number;
    get_size(): number[];
  };
  workspace_manager: Emitter & { get_active_workspace(): MetaWorkspace };
  get_pointer(): number[];
  get_window_actors(): { meta_window: MetaWindow }[];
};

declare const imports: {
  gi: {
    Gio: typeof import("gi://Gio").default;
    GLib: typeof import("gi://GLib").default;
    Meta: typeof import("gi://Meta").default;
  };
  ui: { main: typeof import("resource:///org/gnome/shell/ui/main.js") };
};

declare module "gi://Gio" {
  interface Connection {
    call(name: string, path: string, face: string, method: string, parameters: object, reply: null,
      flags: number, timeout: number, cancellable: object,
      done: (bus: Connection, result: object) => void): void;
    call_finish(result: object): void;
    own_name(name: string, flags: number, acquired: null, lost: null): number;
    watch_name(name: string, flags: number, appeared: null, vanished: () => void): number;
  }
  const Gio: {
    BusNameOwnerFlags: { NONE: number };
    BusNameWatcherFlags: { NONE: number };
    Cancellable: new () => { cancel(): void; is_cancelled(): boolean };
    DBus: { session: Connection };
    DBusCallFlags: { NO_AUTO_START: number };
    DBusExportedObject: {
      wrapJSObject(xml: string, methods: object): {
        export(bus: Connection, path: string): void;
        unexport(): void;
      };
    };
    bus_unown_name(id: number): void;
    bus_unwatch_name(id: number): void;
  };
  export default Gio;
}

declare module "gi://GLib" {
  const GLib: {
    MAXINT32: number;
    PRIORITY_DEFAULT: number;
    SOURCE_REMOVE: boolean;
    Variant: new (type: string, value: unknown) => object;
    idle_add(priority: number, task: () => boolean): number;
    source_remove(id: number): void;
  };
  export default GLib;
}

declare module "gi://Meta" {
  const Meta: {
    CursorTracker: { get_for_display?(display: Emitter): Emitter };
    WindowType: Record<string, number>;
  };
  export default Meta;
}

declare module "resource:///org/gnome/shell/ui/main.js" {
  export function activateWindow(window: MetaWindow): void;
}
