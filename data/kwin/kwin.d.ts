// The little of KWin that the script uses, for the type checker.
interface KWinWindow {
  active: boolean;
  activities?: ArrayLike<string>;
  clientGeometry?: Rect;
  deleted: boolean;
  demandsAttention: boolean;
  desktop: unknown;
  desktops: ArrayLike<unknown>;
  dialog: boolean;
  dock: boolean;
  frameGeometry: Rect;
  fullScreen: boolean;
  hidden?: boolean;
  internalId: unknown;
  minimized: boolean;
  moveable: boolean;
  normalWindow: boolean;
  onAllDesktops: boolean;
  pid: number;
  popupWindow: boolean;
  resourceClass: unknown;
  resourceName: unknown;
  skipTaskbar: boolean;
  stackingOrder: number;
  tooltip: boolean;
  utility: boolean;
}

// What differs between versions.
interface Plasma {
  added: string;
  removed: string;
  windows(): ArrayLike<KWinWindow>;
  screens(): ArrayLike<unknown>;
  isOnDesktop(window: KWinWindow): boolean;
  activate(window: KWinWindow): void;
}

declare const PERCH: { name: string; pid: number; raise: number };
declare const KWin: { MaximizeArea: number };
declare const workspace: {
  activeClient: KWinWindow;
  activeWindow: KWinWindow;
  currentActivity: string;
  currentDesktop: unknown;
  cursorPos: { x: number; y: number };
  numScreens: number;
  screens: ArrayLike<unknown>;
  virtualScreenGeometry: Rect;
  clientArea(option: number, screen: unknown, desktop: unknown): Rect;
  clientList(): ArrayLike<KWinWindow>;
  windowList(): ArrayLike<KWinWindow>;
};

declare class QTimer {
  singleShot: boolean;
  timeout: { connect(handler: () => void): void };
  start(): void;
}

declare function callDBus(name: string, path: string, face: string, method: string, text: string,
  answered: () => void): void;
