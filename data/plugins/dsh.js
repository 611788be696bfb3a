
const WANTED = /^(turn|tool|todo|approval|compaction)\//;
const MOST_KEPT = 64;

/** @typedef {{id: string, header?: {cwd: string}}} Session */

/**
 * Tool calls that have not ended, since later events name a call without repeating it.
 * @type {Map<string, object>}
 */
const calls = new Map();

/**
 * Approvals that are neither decided nor yet put to the pet.
 * @type {Map<string, {data?: any}>}
 */
const approvals = new Map();

/**
 * @param {Session} session
 * @param {{type: string, data: any}} event
 */
function onEvent(session, event) {
  const data = event.data || {};
  const callId = data.callId || ((data.message || {}).source || {}).callId;
  // An id is unique only within its session.
  const callKey = `${session.id} ${callId}`;
  const approvalKey = `${session.id} ${data.id}`;
  const { cwd } = session.header || {};
  const payload = { ...event, sessionId: session.id, cwd, call: calls.get(callKey) };
  if (event.type === "tool/call") {
    calls.set(callKey, data);
  } else if (event.type === "tool/result") {
    calls.delete(callKey);
  } else if (event.type === "approval/asked") {
    approvals.set(approvalKey, payload);
  } else if (event.type === "approval/decided") {
    approvals.delete(approvalKey);
  }
  for (const map of [calls, approvals]) {
    if (map.size > MOST_KEPT) {
      map.delete([...map.keys()][0]);
    }
  }
  forward("dsh", payload);
}

/**
 * The pet and the rest of the chain are both asked, and the first who decides wins. The request
 * names only a call, so one that could be either of two sessions' is left to the others.
 * @param {{callId: string}} request
 * @param {() => Promise<string>} next
 */
function onApproval({ callId }, next) {
  const matches = [...approvals].filter(([, { data }]) => data && data.callId === callId);
  const others = Promise.resolve(next());
  if (matches.length !== 1) {
    return others;
  }
  const [[key, request]] = matches;
  approvals.delete(key);
  const pet = ask("dsh", request).then((reply) => {
    return reply ? (reply.decision === "allow" ? "allowed-once" : "rejected") : others;
  });
  return Promise.race([pet, others.then((outcome) => (outcome === "unavailable" ? pet : outcome))]);
}

/** @param {{on: (name: string, listener: (first: any, second: any) => unknown) => void}} ctx */
export function apply(ctx) {
  ctx.on("session/created", (session) => {
    forward("dsh", { type: "session/created", session: session.header });
  });
  ctx.on("session/event", (session, event) => {
    if (WANTED.test(event.type)) {
      onEvent(session, event);
    }
  });
  ctx.on("session/disposed", (session) => {
    forward("dsh", { type: "session/disposed", sessionId: session.id });
  });
  ctx.on("approval/request", onApproval);
}
