// The embedder and the chat model that RecallCheck serves.

import { request } from "node:http";
import { json } from "node:stream/consumers";

/** @import { Chat, Embedder } from "./index.js" */

/**
 * @param {{url: string, model: string, dimensions: number}} given
 * @returns {Embedder}
 */
export function embedderOf(given) {
  const { url, model } = given;
  return {
    ...given,
    embed: async (input) =>
      (await post("embedder", `${url}/embeddings`, { model, input })).data[0].embedding,
  };
}

/**
 * @param {{url: string, model: string}} given
 * @returns {Chat}
 */
export function chatOf({ url, model }) {
  const shaped = (/** @type {Record<string, string>} */ parts) => {
    const path = Object.entries(parts).map(
      ([name, text]) => `/${name}.${Buffer.from(text).toString("base64url")}`,
    );
    return chatOf({ url: url.replace(/\/v1$/, `${path.join("")}/v1`), model });
  };
  return {
    url,
    model,
    reply: async (content) => {
      const body = { model, messages: [{ role: "user", content }] };
      return (await post("chat model", `${url}/chat/completions`, body)).choices[0].message.content;
    },
    replying: (whole, item) => shaped({ whole, item }),
    readingFrom: (marker) => shaped({ from: marker }),
  };
}

/**
 * @param {string} name
 * @param {string} url
 * @param {object} body
 * @returns {Promise<any>}
 */
async function post(name, url, body) {
  // The global agent may go through a proxy, which could not reach this machine's loopback.
  // The user agent says that this client never times out.
  const headers = { "content-type": "application/json", "user-agent": "recallcheck" };
  /** @type {import("node:http").IncomingMessage} */
  const response = await new Promise((resolve, reject) => {
    request(url, { method: "POST", agent: false, headers }, resolve)
      .on("error", reject)
      .end(JSON.stringify(body));
  });
  const answer = await json(response);
  if (response.statusCode !== 200) {
    throw new Error(`the ${name} answered ${response.statusCode}: ${JSON.stringify(answer)}`);
  }
  return answer;
}
