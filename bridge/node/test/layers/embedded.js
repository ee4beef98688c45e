import { serve } from "recallcheck";

// It outlives the adapter, so a reopen loses nothing.
const users = new Map();

serve(({ namespace, embedder }) => {
  const recordsOf = (user) => {
    const key = `${namespace}:${user}`;
    return users.get(key) ?? users.set(key, new Map()).get(key);
  };
  return {
    async put(user, id, text, metadata) {
      const vector = await embedder.embed(text);
      recordsOf(user).set(id, { id, text, metadata, vector });
    },
    async search(user, query, k) {
      const wanted = await embedder.embed(query);
      const score = ({ vector }) => vector.reduce((sum, value, i) => sum + value * wanted[i], 0);
      const hits = [...recordsOf(user).values()].map((hit) => ({ ...hit, score: score(hit) }));
      return hits.sort((a, b) => b.score - a.score).slice(0, k);
    },
  };
});
