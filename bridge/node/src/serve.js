// Answers RecallCheck's calls.

import { url as inspectorUrl } from "node:inspector";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "node:util";
import { Adapter } from "./adapter.js";
import { divertPrints, exit, lines, send } from "./channel.js";
import { Clock, contextOf } from "./context.js";

/** @import { Factory } from "./index.js" */

const EXIT_GRACE_MILLIS = 3000;

export class Rejected extends Error {
  /** @override */
  name = "Rejected";
}

export class Conflict extends Error {
  /** @override */
  name = "Conflict";
}

/** @type {typeof import("./index.js").serve} */
export async function serve(factory, { shared = false } = {}) {
  divertPrints();
  const server = new Server(factory, shared);
  /** @type {Set<Promise<unknown>>} */
  const running = new Set();
  let debugged = false;
  for await (const line of lines()) {
    // A breakpoint stops this thread, so RecallCheck is told before the call. Node does not say
    // whether a debugger is connected to the inspector, only whether one can be.
    if (debugged !== (inspectorUrl() !== undefined)) {
      debugged = !debugged;
      send(JSON.stringify({ debugger: debugged }));
    }
    const answered = server.answer(JSON.parse(line)).then(send);
    running.add(answered);
    void answered.then(() => running.delete(answered));
  }
  await Promise.race([Promise.all(running), sleep(EXIT_GRACE_MILLIS)]);
  exit();
}

class Server {
  #factory;
  #shared;
  #clock = new Clock();
  /** @type {Adapter | undefined} */
  #adapter;

  /**
   * @param {Factory} factory
   * @param {boolean} shared
   */
  constructor(factory, shared) {
    this.#factory = factory;
    this.#shared = shared;
  }

  /** @param {Record<string, any>} call */
  async answer(call) {
    if (call.now !== undefined) {
      this.#clock.set(call.now);
    }
    try {
      const result = (await this.#run(call)) ?? null;
      return JSON.stringify({ call: call.call, result }, onlyJson(call.op));
    } catch (error) {
      const mayRefuse = call.op !== "open" && call.op !== "close";
      const refusals = [Rejected, ...(this.#adapter?.rejections ?? [])];
      const rejected = mayRefuse && refusals.some((type) => error instanceof type);
      const conflict = mayRefuse && error instanceof Conflict;
      const message = error instanceof Error ? String(error) : inspect(error);
      console.error(rejected || conflict ? message : error);
      return JSON.stringify({ call: call.call, error: { rejected, conflict, message } });
    }
  }

  /** @param {Record<string, any>} call */
  async #run(call) {
    const adapter = this.#adapter;
    if (call.op === "open") {
      this.#adapter = undefined;
      this.#adapter = new Adapter(await this.#factory(contextOf(call, this.#clock)));
      const { ops, features, contract } = this.#adapter;
      return {
        ops: [...ops, "close"],
        features,
        contract,
        shared: this.#shared,
        numbers: "double",
      };
    }
    if (call.op === "close") {
      this.#adapter = undefined;
      return adapter?.close();
    }
    if (!adapter) {
      throw new Error(`no open adapter has the operation ${call.op}`);
    }
    return adapter.run(call);
  }
}

/**
 * JSON.stringify would turn these values into null or {}, and the layer would get the blame.
 * @param {string} op
 * @returns {(this: Record<string, unknown>, key: string, value: unknown) => unknown}
 */
function onlyJson(op) {
  return function (key, value) {
    const original = this[key];
    const lost =
      typeof value === "number"
        ? !Number.isFinite(value)
        : ["bigint", "function", "symbol"].includes(typeof value) ||
          [Map, Set, Promise].some((type) => value instanceof type) ||
          ArrayBuffer.isView(original);
    if (lost) {
      throw new TypeError(`the result of ${op} is not JSON: it holds ${inspect(original)}`);
    }
    return value;
  };
}
