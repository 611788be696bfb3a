// Tells Perch where windows and the pointer are. No title and no key is ever read.
const REPORTS_PATH = "/app/perch/Reports";
const REPORTS_INTERFACE = "app.perch.Reports1";
// D-Bus gives up on a call after 25 s, and KWin then calls nobody back.
const LOST_AFTER_MS = 26000;

/**
 * @param {Rect} rect
 * @returns {number[]} Left, top, right and bottom.
 */
function boxOf(rect) {
  return [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
}

/**
 * How much of each side of `frame` is outside `inside`.
 * @param {Rect} frame
 * @param {Rect} inside
 */
function trimOf(frame, inside) {
  const inner = boxOf(inside);
  return boxOf(frame).map((edge, side) => Math.max((inner[side] - edge) * (side < 2 ? 1 : -1), 0));
}

/**
 * Gives the function to call when something may have changed. Only one report is out at a time,
 * so Perch sets the pace by how long it takes to answer, and changes meanwhile cost nothing.
 * @param {() => Survey | number[]} describe
 * @param {(text: string, answered: () => void) => void} send
 * @param {(task: () => void) => void} defer Until the compositor has finished its change.
 */
function reporter(describe, send, defer) {
  let busySince = 0;
  let isStale = false;
  let last = "";

  function report() {
    isStale = false;
    const text = JSON.stringify(describe());
    if (text === last) {
      busySince = 0;
      return;
    }
    last = text;
    send(text, () => {
      busySince = 0;
      if (isStale) {
        changed();
      }
    });
  }

  function changed() {
    isStale = true;
    if (Math.abs(Date.now() - busySince) > LOST_AFTER_MS) {
      busySince = Date.now();
      defer(report);
    }
  }

  return changed;
}
