// Replace the bodies with calls to your layer. RecallCheck's docs/operations.md has more methods.

import { serve } from "recallcheck";
import { createClient } from "redis";

/** @type {(user: string, session: string) => string} Take the length out to see a finding. */
const key = (user, session) => `${user.length}:${user}:${session}`;

// Copying a client is far cheaper than creating one, and each scenario opens several.
const original = createClient();

serve(async (context) => {
  const redis = await original.duplicate({ url: context.url }).on("error", console.error).connect();
  return {
    async append(user, session, messages) {
      const items = messages.map((message) => JSON.stringify(message));
      await redis.rPush(key(user, session), items);
    },

    async history(user, session) {
      const items = await redis.lRange(key(user, session), 0, -1);
      return items.map((item) => JSON.parse(item));
    },

    async clear(user, session) {
      await redis.del(key(user, session));
    },

    close() {
      redis.destroy();
    },
  };
});
