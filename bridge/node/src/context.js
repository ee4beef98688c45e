// What an adapter is given when it is made.

import { request } from "node:http";
import { json } from "node:stream/consumers";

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
  const { host, port, url = "", servers = {}, namespace, dir, embedder } = call;
  return {
    host,
    port,
    url,
    servers,
    namespace,
    dir,
    embedder: { ...embedder, embed: (text) => embed(embedder.url, embedder.model, text) },
    now: () => clock.now(),
  };
}

/**
 * @param {string} url
 * @param {string} model
 * @param {string} input
 * @returns {Promise<number[]>}
 */
async function embed(url, model, input) {
  // The global agent may go through a proxy, which could not reach this machine's loopback.
  const options = { method: "POST", agent: false, headers: { "content-type": "application/json" } };
  /** @type {import("node:http").IncomingMessage} */
  const response = await new Promise((resolve, reject) => {
    request(`${url}/embeddings`, options, resolve)
      .on("error", reject)
      .end(JSON.stringify({ model, input }));
  });
  const body = /** @type {{data: [{embedding: number[]}]}} */ (await json(response));
  if (response.statusCode !== 200) {
    throw new Error(`the embedder answered ${response.statusCode}: ${JSON.stringify(body)}`);
  }
  return body.data[0].embedding;
}
