// What an adapter is given when it is made.

import { chatOf, embedderOf } from "./models.js";

/** @import { Context } from "./index.js" */

/** Set by each call, and running in between, so that a layer can wait for a deadline. */
export class Clock {
  #offset = Date.now() - performance.now();

  /** @param {number} millis */
  set(millis) {
    this.#offset = millis - performance.now();
  }

  now() {
    return Math.floor(performance.now() + this.#offset);
  }
}

/**
 * @param {Record<string, any>} call
 * @param {Clock} clock
 * @returns {Context}
 */
export function contextOf(call, clock) {
  const { host, port, url = "", servers = {}, namespace, dir, embedder, chat } = call;
  return {
    host,
    port,
    url,
    servers,
    namespace,
    dir,
    embedder: embedderOf(embedder),
    chat: chatOf(chat),
    now: () => clock.now(),
  };
}
