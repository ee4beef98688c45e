// Compiled, not run: the types as a TypeScript user meets them.

import { type ConversationMemory, type Message, Rejected, serve } from "recallcheck";

class Chat implements ConversationMemory {
  #messages: Message[] = [];

  append(user: string, _session: string, messages: Message[]) {
    if (user === "") throw new Rejected("an empty id");
    this.#messages.push(...messages);
  }

  async history() {
    return this.#messages;
  }
}

serve(() => new Chat(), { shared: true });

serve(({ embedder }) => ({
  put: (_user: string, _id: string, text: string) => embedder.embed(text),
  search: async () => [{ id: "i", text: "t", score: 1 }],
}));

serve(({ servers }) => ({ append() {}, history: () => [servers.redis.url] }));

// @ts-expect-error: history is missing.
serve(() => ({ append() {} }));
