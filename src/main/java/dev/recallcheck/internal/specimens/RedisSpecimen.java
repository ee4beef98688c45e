package dev.recallcheck.internal.specimens;

import static dev.recallcheck.internal.specimens.CompactingLayer.concat;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import redis.clients.jedis.exceptions.JedisConnectionException;

/** The mistakes that are planted in the Redis layer, one in each specimen. */
@SuppressWarnings("ImmutableEnumChecker") // The factories hold no state.
enum RedisSpecimen {
  KEY_WITHOUT_USER(
      "Users whose sessions have the same id share a conversation",
      context ->
          new RedisLayer(context) {
            @Override
            protected String key(String user, String session) {
              return super.key("", session);
            }
          }),

  SEPARATOR_COLLISION(
      "User and session are joined with a colon that either may contain",
      context ->
          new RedisLayer(context) {
            @Override
            protected String key(String user, String session) {
              return String.join(":", context.namespace(), "chat", user, session);
            }
          }),

  GLOB_CLEAR(
      "Clear reads the session id as a pattern",
      context ->
          new RedisLayer(context, () -> deletingByPattern(context)) {
            @Override
            protected String key(String user, String session) {
              return super.key(user, "") + session;
            }
          }),

  APPEND_RACE(
      "Append reads, then writes back, over whatever came between",
      context ->
          new RedisLayer(context) {
            @Override
            public void append(String user, String session, List<Message> messages) {
              replace(user, session, concat(history(user, session), messages));
            }
          }),

  CLEAR_RACE(
      "Append notices a racing append, but not a racing clear",
      context ->
          new RedisLayer(context) {
            @Override
            public void append(String user, String session, List<Message> messages) {
              while (true) {
                List<Message> before = history(user, session);
                List<Message> after = concat(before, messages);
                // The mistake: a missing key is taken to mean that nobody else has written.
                if (replaceIf(user, session, before, after)
                    || replaceIf(user, session, List.of(), after)) {
                  return;
                }
              }
            }
          }),

  RETRY_DUPLICATES(
      "Append is sent again when its connection breaks",
      context ->
          new RedisLayer(context) {
            @Override
            public void append(String user, String session, List<Message> messages) {
              try {
                super.append(user, session, messages);
              } catch (JedisConnectionException e) {
                super.append(user, session, messages);
              }
            }
          }),

  TTL_NOT_REFRESHED(
      "Later appends do not extend a conversation's life",
      editing(EditedScript.EXPIRE, EditedScript.IF_NO_TTL + " end")),

  TTL_DROPPED(
      "A second write makes a conversation permanent",
      editing(
          EditedScript.EXPIRE, EditedScript.IF_NO_TTL + " else redis.call('PERSIST', key) end")),

  EXPIRE_SEPARATELY(
      "The expiry follows the write in a request of its own",
      context -> new RedisLayer(context, () -> expiringAfterwards(context))),

  /** The old version is right by itself. The new one takes its names at face value. */
  SERIALIZER_MISMATCH(
      "The new version does not know the old version's names for roles",
      RedisLayer::new,
      context ->
          new TranslatingLayer(
              context,
              m -> renamed(m, Map.of("user", "human", "assistant", "ai")),
              m -> renamed(m, Map.of("human", "user", "ai", "assistant")))),

  TOOL_CALLS_DROPPED(
      "Messages are stored without their tool calls",
      context -> new TranslatingLayer(context, RedisSpecimen::withoutToolCalls, m -> m)),

  ORPHAN_TOOL_RESULT(
      "The window cuts between a tool call and its result",
      editing("redis.call('LPOP', key)", "break")),

  LAST_ZERO(
      "Asking for the last 0 messages gives all of them",
      context ->
          new RedisLayer(context) {
            @Override
            public List<Message> history(String user, String session, int last) {
              return last == 0 ? history(user, session) : super.history(user, session, last);
            }
          });

  final Target target;

  RedisSpecimen(String about, Adapter.Factory<?> layer) {
    this(about, layer, layer);
  }

  RedisSpecimen(String about, Adapter.Factory<?> layer, Adapter.Factory<?> oldVersion) {
    target = Target.REDIS.specimen(this, about, layer, oldVersion);
  }

  private static Message renamed(Message m, Map<String, String> roles) {
    String role = roles.getOrDefault(m.role(), m.role());
    return new Message(role, m.content(), m.metadata(), m.toolCalls(), m.toolCallId());
  }

  private static Message withoutToolCalls(Message m) {
    return new Message(m.role(), m.content(), m.metadata(), List.of(), m.toolCallId());
  }

  private static RedisLayer.Connection deletingByPattern(Context context) {
    return new RedisLayer.Connection(context) {
      @Override
      public long del(String key) {
        // The key itself goes too, because one with brackets does not match itself as a pattern.
        String script = "return redis.call('DEL', KEYS[1], unpack(redis.call('KEYS', KEYS[1])))";
        return (Long) eval(script, List.of(key), List.of());
      }
    };
  }

  private static RedisLayer.Connection expiringAfterwards(Context context) {
    return new EditedScript(context, EditedScript.EXPIRE, "") {
      @Override
      public Object eval(String script, List<String> keys, List<String> arguments) {
        Object written = super.eval(script, keys, arguments);
        expire(keys.get(0), RedisLayer.TTL.toSeconds());
        return written;
      }
    };
  }

  private static Adapter.Factory<?> editing(String right, String wrong) {
    return context -> new RedisLayer(context, () -> new EditedScript(context, right, wrong));
  }

  /** A connection that changes one piece of the layer's write script before sending it. */
  private static class EditedScript extends RedisLayer.Connection {
    static final String EXPIRE = "redis.call('PEXPIRE', key, ttl)";
    static final String IF_NO_TTL = "if redis.call('PTTL', key) < 0 then " + EXPIRE;

    private final String right;
    private final String wrong;

    EditedScript(Context context, String right, String wrong) {
      super(context);
      this.right = right;
      this.wrong = wrong;
    }

    @Override
    public Object eval(String script, List<String> keys, List<String> arguments) {
      if (!script.contains(right)) {
        throw new IllegalStateException("the write script no longer contains " + right);
      }
      return super.eval(script.replace(right, wrong), keys, arguments);
    }
  }

  /** The Redis layer with another serializer: messages change on the way in and on the way out. */
  private static final class TranslatingLayer extends RedisLayer {
    private final UnaryOperator<Message> in;
    private final UnaryOperator<Message> out;

    TranslatingLayer(Context context, UnaryOperator<Message> in, UnaryOperator<Message> out) {
      super(context);
      this.in = in;
      this.out = out;
    }

    @Override
    public void append(String user, String session, List<Message> messages) {
      super.append(user, session, map(messages, in));
    }

    @Override
    public List<Message> history(String user, String session) {
      return map(super.history(user, session), out);
    }

    @Override
    public List<Message> history(String user, String session, int last) {
      return map(super.history(user, session, last), out);
    }

    @Override
    public void replace(String user, String session, List<Message> messages) {
      super.replace(user, session, map(messages, in));
    }

    @Override
    public boolean replaceIf(
        String user, String session, List<Message> expected, List<Message> messages) {
      return super.replaceIf(user, session, map(expected, in), map(messages, in));
    }

    @Override
    public Optional<Message> pop(String user, String session) {
      return super.pop(user, session).map(out);
    }

    private static List<Message> map(List<Message> messages, UnaryOperator<Message> translate) {
      return messages.stream().map(translate).toList();
    }
  }
}
