import { serve } from "recallcheck";
import { createClient } from "redis";

serve(async (context) => {
  const redis = await createClient({ url: context.url }).on("error", console.error).connect();
  const key = (user, session) => JSON.stringify([user, session]);
  const history = async (user, session) =>
    JSON.parse((await redis.get(key(user, session))) ?? "[]");
  return {
    history,
    async append(user, session, messages) {
      await redis.set(
        key(user, session),
        JSON.stringify([...(await history(user, session)), ...messages]),
      );
    },
    close: () => redis.destroy(),
  };
});
