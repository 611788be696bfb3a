
// The bus also carries streamed text, which is not worth a process.
const WANTED = /^(session\.(created|status|idle|error)|todo\.updated|(permission|question)\.)/;

/** @param {{directory: string}} context */
export const Perch = async ({ directory }) => {
  /** @param {object} payload */
  const send = (payload) => forward("opencode", { ...payload, directory });
  /** @param {string} type */
  const hook = (type) => async (/** @type {object} */ input, /** @type {object} */ output) =>
    void send({ type, input, output });
  return {
    event: async (/** @type {{event: {type: string}}} */ { event }) =>
      void (WANTED.test(event.type) && send(event)),
    "chat.message": hook("chat.message"),
    "tool.execute.before": hook("tool.execute.before"),
    "tool.execute.after": hook("tool.execute.after"),
    dispose: () => send({ type: "dispose" }),
  };
};
