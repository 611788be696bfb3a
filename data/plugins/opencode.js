
// The bus also carries streamed text, which is not worth a process.
const WANTED = /^(session\.(created|status|idle|error)|todo\.updated|(permission|question)\.)/;
/** @type {Record<string, string>} */
const RESPONSES = { allow: "once", always: "always", deny: "reject" };

/** @typedef {{type: string, properties: {id: string, sessionID: string}}} BusEvent */

/**
 * opencode's own dialog is up meanwhile, and the first answer wins.
 * @param {any} client
 * @param {BusEvent} event
 * @param {string} directory
 */
async function answer(client, event, directory) {
  const { id, sessionID } = event.properties;
  const reply = await ask("opencode", { ...event, directory });
  if (reply && event.type === "question.asked") {
    // The client that plugins get has no method for this.
    await client._client.post({ url: `/question/${id}/reply`, body: { answers: reply.answers } });
  } else if (reply) {
    await client.postSessionIdPermissionsPermissionId({
      path: { id: sessionID, permissionID: id },
      body: { response: RESPONSES[reply.decision] },
    });
  }
}

/** @param {{client: any, directory: string}} context */
export const Perch = async ({ client, directory }) => {
  /** @param {object} payload */
  const send = (payload) => forward("opencode", { ...payload, directory });
  /** @param {string} type */
  const hook = (type) => async (/** @type {object} */ input, /** @type {object} */ output) =>
    void send({ type, input, output });
  return {
    event: async (/** @type {{event: BusEvent}} */ { event }) => {
      if (WANTED.test(event.type)) {
        send(event);
      }
      if (event.type === "permission.asked" || event.type === "question.asked") {
        answer(client, event, directory).catch(() => null);
      }
    },
    "chat.message": hook("chat.message"),
    "tool.execute.before": hook("tool.execute.before"),
    "tool.execute.after": hook("tool.execute.after"),
    dispose: () => send({ type: "dispose" }),
  };
};
