
const WANTED = /^(turn|tool|todo|approval|compaction)\//;

/** @typedef {{id: string, header: object}} Session */

/** @param {{on: (name: string, listener: (session: Session, event: any) => void) => void}} ctx */
export function apply(ctx) {
  ctx.on("session/created", (session) => {
    forward("dsh", { type: "session/created", session: session.header });
  });
  ctx.on("session/event", (session, event) => {
    if (WANTED.test(event.type)) {
      forward("dsh", { ...event, sessionId: session.id });
    }
  });
  ctx.on("session/disposed", (session) => {
    forward("dsh", { type: "session/disposed", sessionId: session.id });
  });
}
