// Put here by `perch connect`, and removed by `perch disconnect`.
import { spawn } from "node:child_process";

const PERCH = "@PERCH@";
const MOST_WAITING = 200;
const TIMEOUT_MS = 2000;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;

/**
 * Runs `perch hook`, and gives what it printed. This runs inside the agent, so it never rejects.
 * @param {string[]} words
 * @param {string} line
 * @param {number} timeout
 * @returns {Promise<string>}
 */
function runHook(words, line, timeout) {
  return new Promise((resolve) => {
    let output = "";
    const hook = spawn(PERCH, ["hook", ...words], { stdio: ["pipe", "pipe", "ignore"], timeout });
    hook.on("error", () => resolve(""));
    hook.on("close", () => resolve(output));
    hook.stdout.setEncoding("utf8");
    hook.stdout.on("data", (text) => (output += text));
    hook.stdin.on("error", () => resolve(""));
    hook.stdin.end(line);
  }).catch(() => "");
}

/** @param {object} payload */
function lineOf(payload) {
  try {
    return JSON.stringify({ ...payload, pid: process.pid });
  } catch (error) {
    return "";
  }
}

/**
 * Hands an event to the pet, after those before it. Nobody has to wait for it.
 * @param {string} agent
 * @param {object} payload
 */
function forward(agent, payload) {
  const line = lineOf(payload);
  if (waiting < MOST_WAITING) {
    waiting += 1;
    queue = queue.then(() => runHook([agent], line, TIMEOUT_MS)).then(() => (waiting -= 1));
  }
  return queue;
}

/**
 * The user's answer to a request that has been forwarded, or null if the pet has none.
 * @param {string} agent
 * @param {object} payload
 * @returns {Promise<{decision: string, answers: string[][]} | null>}
 */
function ask(agent, payload) {
  const line = lineOf(payload);
  return queue
    .then(() => runHook([agent, "ask"], line, 0))
    .then((output) => JSON.parse(output))
    .catch(() => null);
}
