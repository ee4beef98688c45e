// Replace the bodies with calls to your layer. RecallCheck's docs/operations.md has more methods.

import { serve } from "recallcheck";
import { createClient } from "redis";

/** @type {(user: string) => string} Put the user in lower case to see a finding. */
const key = (user) => `memories:${user}`;

/** @type {(a: number[], b: number[]) => number} */
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

// Copying a client is far cheaper than creating one, and each scenario opens several.
const original = createClient();

serve(async (context) => {
  const redis = await original.duplicate({ url: context.url }).on("error", console.error).connect();
  return {
    async put(user, id, text, metadata) {
      const vector = await context.embedder.embed(text);
      await redis.hSet(key(user), id, JSON.stringify({ id, text, metadata, vector }));
    },

    async search(user, query, k) {
      const wanted = await context.embedder.embed(query);
      return (await redis.hVals(key(user)))
        .map((value) => JSON.parse(value))
        .map((record) => ({ ...record, score: dot(wanted, record.vector) }))
        .sort((a, b) => b.score - a.score)
        .slice(0, k);
    },

    async get(user, id) {
      return JSON.parse((await redis.hGet(key(user), id)) ?? "null");
    },

    async delete(user, id) {
      await redis.hDel(key(user), id);
    },

    close() {
      redis.destroy();
    },
  };
});
