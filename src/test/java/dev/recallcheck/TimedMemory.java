package dev.recallcheck;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.ConversationMemory;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import redis.clients.jedis.Jedis;

/**
 * A layer whose write and read are a Lua script each. They may use {@code key}, {@code now} by the
 * layer's clock and {@code time()} by the server's, both in milliseconds, and {@code push()}.
 */
record TimedMemory(String write, String read) {
  static final String RANGE = "return redis.call('LRANGE', key, 0, -1)";

  private static final String START =
      """
      local key, now = KEYS[1], tonumber(ARGV[1])
      local function time()
        local parts = redis.call('TIME')
        return parts[1] * 1000 + math.floor(parts[2] / 1000)
      end
      local function push()
        for i = 2, #ARGV do redis.call('RPUSH', key, ARGV[i]) end
      end
      """;

  /** Leaves the deadline to Redis. */
  static TimedMemory expiring(String command, String argument) {
    return new TimedMemory("push() redis.call('%s', key, %s)".formatted(command, argument), RANGE);
  }

  /** Keeps the deadline as a value: from one clock when it writes, against one when it reads. */
  static TimedMemory comparing(String deadline, String present) {
    String due = "tonumber(redis.call('GET', 'due' .. key) or 0) <= " + present;
    return new TimedMemory(
        "if %s then redis.call('DEL', key) end push() redis.call('SET', 'due' .. key, %s)"
            .formatted(due, deadline),
        "if %s then return {} end %s".formatted(due, RANGE));
  }

  Adapter.Factory<ConversationMemory> layer(boolean declaresClock) {
    return context -> new Layer(context, this, declaresClock);
  }

  private static final class Layer extends ListMemory {
    private final TimedMemory scripts;
    private final boolean declaresClock;

    Layer(Context context, TimedMemory scripts, boolean declaresClock) {
      super(context);
      this.scripts = scripts;
      this.declaresClock = declaresClock;
    }

    @Override
    public Set<Feature> features() {
      return declaresClock ? Set.of(Feature.CLOCK) : Set.of();
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      run(scripts.write(), key(user, session), messages);
    }

    @Override
    public List<Message> history(String user, String session) {
      List<?> texts = (List<?>) run(scripts.read(), key(user, session), List.of());
      return texts.stream().map(text -> Message.of((String) text)).toList();
    }

    private Object run(String script, String key, List<Message> messages) {
      long now = declaresClock ? context.clock().millis() : System.currentTimeMillis();
      List<String> arguments = new ArrayList<>(List.of(Long.toString(now)));
      messages.forEach(message -> arguments.add(message.content()));
      try (Jedis redis = connect()) {
        return redis.evalsha(redis.scriptLoad(START + script), List.of(key), arguments);
      }
    }
  }
}
