// Put here by `perch connect`, and removed by `perch disconnect`.
import { spawn } from "node:child_process";

const PERCH = "@PERCH@";
const MOST_WAITING = 200;
const TIMEOUT_MS = 2000;

/** @type {Promise<void>} */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Hands a line to `perch hook`, after those before it. This runs inside the agent, so it never
 * throws, and nobody has to wait for it.
 * @param {string} agent
 * @param {object} payload
 * @returns {Promise<void>}
 */
function forward(agent, payload) {
  let line = "";
  try {
    line = JSON.stringify({ ...payload, pid: process.pid });
  } catch (error) {
    return queue;
  }
  if (waiting >= MOST_WAITING) {
    return queue;
  }
  waiting += 1;
  /** @returns {Promise<void>} */
  const run = () =>
    new Promise((resolve) => {
      const hook = spawn(PERCH, ["hook", agent], {
        stdio: ["pipe", "ignore", "ignore"],
        timeout: TIMEOUT_MS,
      });
      hook.on("error", () => resolve());
      hook.on("close", () => resolve());
      hook.stdin.on("error", () => resolve());
      hook.stdin.end(line);
    });
  const done = () => {
    waiting -= 1;
  };
  queue = queue.then(run).then(done, done);
  return queue;
}
