
// Perch loads and unloads this. It first adds a line that sets PERCH, since nothing can call a
// script: to raise a window, it loads it again.
/* global PERCH, KWin, QTimer, callDBus, workspace */

// Each version of KWin has some of these.
const WORKSPACE_SIGNALS = [
  "windowActivated",
  "clientActivated",
  "currentDesktopChanged",
  "currentActivityChanged",
  "virtualScreenGeometryChanged",
  "screensChanged",
  "numberScreensChanged",
];
const WINDOW_SIGNALS = [
  "frameGeometryChanged",
  "stackingOrderChanged",
  "minimizedChanged",
  "hiddenChanged",
  "fullScreenChanged",
  "demandsAttentionChanged",
  "desktopsChanged",
  "desktopChanged",
  "activitiesChanged",
  "windowClassChanged",
];

/** @type {Plasma} */
const PLASMA_6 = {
  added: "windowAdded",
  removed: "windowRemoved",
  windows: () => workspace.windowList(),
  screens: () => workspace.screens,
  isOnDesktop: (window) => Array.from(window.desktops).includes(workspace.currentDesktop),
  activate: (window) => (workspace.activeWindow = window),
};
/** @type {Plasma} */
const PLASMA_5 = {
  added: "clientAdded",
  removed: "clientRemoved",
  windows: () => workspace.clientList(),
  screens: () => Array.from({ length: workspace.numScreens }, (_, index) => index),
  isOnDesktop: (window) => window.desktop === workspace.currentDesktop,
  activate: (window) => (workspace.activeClient = window),
};
const plasma = typeof workspace.windowList === "function" ? PLASMA_6 : PLASMA_5;

/**
 * From its UUID, so that it is the same in the next load.
 * @param {KWinWindow} window
 */
function idOf(window) {
  return parseInt(String(window.internalId).replace("{", "").slice(0, 8), 16) >>> 1 || 1;
}

/** @param {KWinWindow} window */
function isPerchs(window) {
  return window.pid === PERCH.pid || String(window.resourceClass).toLowerCase() === "perch";
}

/**
 * @param {KWinWindow} window
 * @returns {ReportedWindow["kind"] | undefined}
 */
function kindOf(window) {
  if (window.deleted || window.tooltip || isPerchs(window)) {
    return undefined;
  }
  if (window.dock || window.popupWindow) {
    return window.dock ? "panel" : "menu";
  }
  // Other programs' overlays pass for normal windows, but are neither movable nor listed.
  const isOverlay = !window.moveable && window.skipTaskbar && !window.fullScreen;
  const isOrdinary = window.normalWindow || window.dialog || window.utility;
  return isOrdinary && !isOverlay ? "normal" : undefined;
}

/** @param {KWinWindow} window */
function isInView(window) {
  const activities = Array.from(window.activities || []);
  return (
    !window.minimized &&
    !window.hidden &&
    (window.onAllDesktops || plasma.isOnDesktop(window)) &&
    (activities.length === 0 || activities.includes(workspace.currentActivity))
  );
}

function survey() {
  /** @type {Survey} */
  const found = {
    windows: [],
    work_areas: Array.from(plasma.screens(), (screen) =>
      boxOf(workspace.clientArea(KWin.MaximizeArea, screen, workspace.currentDesktop))),
    extent: boxOf(workspace.virtualScreenGeometry),
  };
  const windows = Array.from(plasma.windows()).sort((a, b) => a.stackingOrder - b.stackingOrder);
  for (const window of windows) {
    const kind = kindOf(window);
    if (kind) {
      found.windows.push({
        id: idOf(window),
        kind,
        frame: boxOf(window.frameGeometry),
        trim: trimOf(window.frameGeometry, window.clientGeometry || window.frameGeometry),
        in_view: isInView(window),
        focused: window.active,
        fullscreen: window.fullScreen,
        urgent: window.demandsAttention,
        pid: window.pid,
        programs: [String(window.resourceName), String(window.resourceClass)],
      });
    }
  }
  return found;
}

/**
 * @param {string} method
 * @param {() => Survey | number[]} describe
 */
function reporterOf(method, describe) {
  const timer = new QTimer();
  let due = () => {};
  timer.singleShot = true;
  timer.timeout.connect(() => due());
  return reporter(
    describe,
    (text, answered) =>
      callDBus(PERCH.name, REPORTS_PATH, REPORTS_INTERFACE, method, text, answered),
    (task) => {
      due = task;
      timer.start();
    },
  );
}

/**
 * @param {any} emitter
 * @param {string[]} signals
 * @param {(window: KWinWindow) => void} handler
 */
function connect(emitter, signals, handler) {
  signals.filter((name) => emitter[name]).forEach((name) => emitter[name].connect(handler));
}

const windowsChanged = reporterOf("Survey", survey);
const pointerMoved = reporterOf("Pointer", () => [workspace.cursorPos.x, workspace.cursorPos.y]);

/** @param {KWinWindow} window */
function follow(window) {
  if (!isPerchs(window)) {
    connect(window, WINDOW_SIGNALS, windowsChanged);
    windowsChanged();
  }
}

connect(workspace, WORKSPACE_SIGNALS.concat(plasma.removed), windowsChanged);
connect(workspace, [plasma.added], follow);
connect(workspace, ["cursorPosChanged"], pointerMoved);
Array.from(plasma.windows()).forEach(follow);
Array.from(plasma.windows()).filter((it) => idOf(it) === PERCH.raise).forEach(plasma.activate);
windowsChanged();
pointerMoved();
