
const WANTED = /^(turn|tool|todo|approval|compaction)\//;
const MOST_CALLS = 64;

/** @typedef {{id: string, header?: {cwd: string}}} Session */

/**
 * Tool calls that have not ended, by id, since later events name a call without repeating it.
 * @type {Map<string, {call: object, request?: object}>}
 */
const calls = new Map();

/**
 * @param {Session} session
 * @param {{type: string, data: any}} event
 */
function onEvent(session, event) {
  const data = event.data || {};
  const callId = data.callId || ((data.message || {}).source || {}).callId;
  const open = calls.get(callId);
  const { cwd } = session.header || {};
  const payload = { ...event, sessionId: session.id, cwd, call: open && open.call };
  if (event.type === "tool/call") {
    calls.set(callId, { call: data });
  } else if (event.type === "tool/result") {
    calls.delete(callId);
  } else if (event.type === "approval/asked" && open) {
    open.request = payload;
  }
  if (calls.size > MOST_CALLS) {
    calls.delete([...calls.keys()][0]);
  }
  forward("dsh", payload);
}

/**
 * The pet and the rest of the chain are both asked, and the first who decides wins.
 * @param {{callId: string}} request
 * @param {() => Promise<string>} next
 */
function onApproval({ callId }, next) {
  const { request } = calls.get(callId) || {};
  const others = Promise.resolve(next());
  if (!request) {
    return others;
  }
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
