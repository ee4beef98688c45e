// Maps the protocol's operations to the methods of a user's adapter.

/** @typedef {Record<string, {args: string[], hasResult?: boolean}>} Operations */

/** @type {Operations} */
const CONVERSATION = {
  append: { args: ["user", "session", "messages"] },
  history: { args: ["user", "session", "last"], hasResult: true },
  clear: { args: ["user", "session"] },
  replace: { args: ["user", "session", "messages"] },
  replaceIf: { args: ["user", "session", "expected", "messages"], hasResult: true },
  pop: { args: ["user", "session"], hasResult: true },
  listSessions: { args: ["user"], hasResult: true },
  clearAll: { args: ["user"] },
};

/** @type {Operations} */
const LONG_TERM = {
  put: { args: ["user", "id", "text", "metadata", "options"], hasResult: true },
  search: { args: ["user", "query", "k", "options"], hasResult: true },
  get: { args: ["user", "id", "options"], hasResult: true },
  list: { args: ["user", "options"], hasResult: true },
  update: { args: ["user", "id", "text", "metadata", "options"] },
  delete: { args: ["user", "id", "options"] },
  deleteAll: { args: ["user", "options"] },
  putAll: { args: ["user", "records", "options"], hasResult: true },
  share: { args: ["user", "id", "text", "metadata", "readers", "options"], hasResult: true },
};

/** @type {Operations} */
const CHECKPOINTS = {
  putCheckpoint: {
    args: ["user", "session", "id", "parent", "channel", "text", "drops", "metadata"],
  },
  listCheckpoints: { args: ["user", "session"], hasResult: true },
  getCheckpoint: { args: ["user", "session", "id"], hasResult: true },
  getLatest: { args: ["user", "session"], hasResult: true },
  findCheckpoints: { args: ["user", "session", "filter", "before", "limit"], hasResult: true },
  listThread: { args: ["user"], hasResult: true },
  putWrites: { args: ["user", "session", "id", "task", "path", "writes"] },
  deleteThread: { args: ["user"] },
  prune: { args: ["user"] },
};

// The protocol's default, which has to be spelled out in order to add `last` to it.
const CONVERSATION_FEATURES = [
  "roles",
  "string-metadata",
  "integer-metadata",
  "fraction-metadata",
  "boolean-metadata",
  "list-metadata",
  "nested-metadata",
];

/** One instance of a user's adapter, with what it offers. */
export class Adapter {
  #instance;
  #operations;

  /** @param {any} instance */
  constructor(instance) {
    const has = (/** @type {string} */ method) => typeof instance?.[method] === "function";
    if (has("append") && has("history")) {
      this.#operations = CONVERSATION;
    } else if (has("put") && has("search")) {
      this.#operations = LONG_TERM;
    } else if (has("putCheckpoint") && has("listCheckpoints")) {
      this.#operations = CHECKPOINTS;
    } else {
      throw new TypeError(
        "an adapter needs the methods append and history, or put and search, " +
          "or putCheckpoint and listCheckpoints, " +
          "but the factory returned something without them",
      );
    }
    this.#instance = instance;
    this.ops = Object.keys(this.#operations).filter(has);
    this.features = this.#features();
    /** @type {string | undefined} */
    this.contract = typeof instance.contract === "string" ? instance.contract : undefined;
    /** @type {Function[]} */
    this.rejections = [instance.rejections ?? []].flat();
    if (!this.rejections.every((type) => type?.prototype instanceof Error)) {
      throw new TypeError("rejections must be classes that extend Error");
    }
  }

  /**
   * @param {Record<string, any>} call
   * @returns {Promise<unknown>}
   */
  async run(call) {
    const operation = this.#operations[call.op];
    if (!operation) {
      throw new TypeError(`the adapter has no operation ${call.op}`);
    }
    const { session, agent, filter = [], minScore } = call;
    const options =
      call.op === "search" ? { session, agent, filter, minScore } : { session, agent };
    const args = operation.args.map((name) => (name === "options" ? options : call[name]));
    const result = await this.#instance[call.op](...args);
    return operation.hasResult ? result : null;
  }

  async close() {
    await this.#instance.close?.();
  }

  /** @returns {string[] | undefined} */
  #features() {
    const declared = this.#instance.features;
    if (declared !== undefined && !Array.isArray(declared)) {
      throw new TypeError("features must be an array of names");
    }
    const takesLast = this.#operations === CONVERSATION && this.#instance.history.length > 2;
    return takesLast ? [...new Set([...(declared ?? CONVERSATION_FEATURES), "last"])] : declared;
  }
}
