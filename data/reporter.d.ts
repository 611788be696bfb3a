// What a compositor reports. src/platform/providers/survey_json.c reads it.
interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

interface ReportedWindow {
  id: number;
  kind: "normal" | "panel" | "menu";
  frame: number[];
  trim: number[];
  in_view: boolean;
  focused: boolean;
  fullscreen: boolean;
  urgent: boolean;
  pid: number;
  programs: (string | null)[];
}

interface Survey {
  windows: ReportedWindow[]; // Bottom to top.
  work_areas: number[][];
  extent: number[];
}
