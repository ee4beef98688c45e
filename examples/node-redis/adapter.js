// Puts ChatMemory under RecallCheck.
import { serve } from "recallcheck";
import { createClient } from "redis";
import { ChatMemory } from "./chat-memory.js";

serve(async (context) => {
  const redis = createClient({ url: context.url });
  // Without a listener, a lost connection ends the process.
  await redis.on("error", console.error).connect();
  const memory = new ChatMemory(redis, { window: 20, ttlSeconds: 3600 });
  return {
    features: ["roles", "string-metadata", "fraction-metadata", "nested-metadata", "last"],
    append: memory.append.bind(memory),
    history: memory.history.bind(memory),
    replace: memory.replace.bind(memory),
    pop: memory.pop.bind(memory),
    clear: memory.clear.bind(memory),
    close: () => redis.destroy(),
  };
});
