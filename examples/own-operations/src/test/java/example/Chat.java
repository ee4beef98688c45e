package example;

import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Message;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import redis.clients.jedis.Jedis;

/** A list for each conversation, in which each message has a serial number. */
class Chat implements ConversationMemory {
  private static final String APPEND =
      """
      for _, text in ipairs(ARGV) do
        redis.call('RPUSH', KEYS[1], redis.call('INCR', KEYS[2]) .. ' ' .. text)
      end""";

  /** No other entry has the same serial number, so this removes just one. */
  private static final String REMOVE =
      """
      local entry = redis.call('LINDEX', KEYS[1], ARGV[1])
      if entry then redis.call('LREM', KEYS[1], 1, entry) end""";

  static final int PAGE_SIZE = 2;

  private final URI url;

  Chat(Context context) {
    this.url = context.url();
  }

  String key(String user, String session) {
    return user.length() + ":" + user + ":" + session;
  }

  final <T> T use(Function<Jedis, T> work) {
    try (Jedis valkey = new Jedis(url)) {
      return work.apply(valkey);
    }
  }

  @Override
  public void append(String user, String session, List<Message> messages) {
    List<String> texts = messages.stream().map(Message::content).toList();
    use(valkey -> valkey.eval(APPEND, List.of(key(user, session), "serial"), texts));
  }

  @Override
  public List<Message> history(String user, String session) {
    return range(user, session, 0, -1);
  }

  List<Message> page(String user, String session, int number) {
    return range(user, session, number * PAGE_SIZE, (number + 1) * PAGE_SIZE - 1);
  }

  void removeAt(String user, String session, int index) {
    use(valkey -> valkey.eval(REMOVE, 1, key(user, session), String.valueOf(index)));
  }

  final List<Message> range(String user, String session, int first, int last) {
    return use(valkey -> valkey.lrange(key(user, session), first, last)).stream()
        .map(entry -> entry.split(" ", 2))
        .map(parts -> new Message("user", parts[1], Map.of("serial", Long.valueOf(parts[0]))))
        .toList();
  }
}
