package dev.recallcheck.internal.servers.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.launch.LiveServer;
import dev.recallcheck.internal.wires.resp.RedisRules;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a started and a borrowed Redis have in common: scripts that visit our databases. */
interface RedisServer extends LiveServer {
  /** ARGV[1] is how many databases to visit; 0 stays in the selected one. */
  String EACH_DATABASE =
      """
      local databases = tonumber(ARGV[1])
      for database = 0, math.max(databases - 1, 0) do
        if databases > 0 then redis.call('SELECT', database) end
        local result = visit()
        if result then return result end
      end
      """;

  /**
   * On a user's server only the keys in the register age. An expiry of 0 deletes. Past 2^53 ms Lua
   * cannot count, and nothing will fall due.
   */
  String ADVANCE =
      """
      local by, register = tonumber(ARGV[2]), ARGV[3]
      local hasFieldExpiry = true
      local function lowered(left)
        return left >= 0 and left < 2 ^ 53 and string.format('%.0f', math.max(left - by, 0))
      end
      local function lowerFields(key)
        for _, field in ipairs(redis.call('HKEYS', key)) do
          local reply = redis.pcall('HPTTL', key, 'FIELDS', 1, field)
          if reply.err and not reply.err:find('nknown') then error(reply) end
          if reply.err then hasFieldExpiry = false return end
          local left = lowered(reply[1])
          if left then redis.call('HPEXPIRE', key, left, 'FIELDS', 1, field) end
        end
      end
      local function keys()
        if register == '' then return redis.call('KEYS', '*') end
        local own = {}
        for _, field in ipairs(redis.call('HKEYS', register)) do
          if field:sub(1, 1) == 'k' then own[#own + 1] = field:sub(2) end
        end
        return own
      end
      local function visit()
        for _, key in ipairs(keys()) do
          if hasFieldExpiry and redis.call('TYPE', key).ok == 'hash' then lowerFields(key) end
          local left = lowered(redis.call('PTTL', key))
          if left then redis.call('PEXPIRE', key, left) end
        end
      end
      """
          + EACH_DATABASE;

  String TIME_TO_LIVE =
      """
      local function visit()
        local left = redis.call('PTTL', KEYS[1])
        return left ~= -2 and math.min(left, 2 ^ 53)
      end
      """
          + EACH_DATABASE;

  RedisSocket control();

  SetupException failure(String action, IOException cause);

  /** Such as {@code Redis 8.8.0}; without the version where INFO is forbidden. */
  default String titleAndVersion() {
    String title = type().title();
    try {
      return title + control().info("server", type() + "_version").map(" "::concat).orElse("");
    } catch (IOException e) {
      return title;
    }
  }

  @Override
  default void advance(Duration by) {
    if (by.isNegative()) {
      throw new IllegalArgumentException("Time cannot go back by " + by.negated());
    }
    String register = owned() ? "" : RedisRules.REGISTER;
    call("move the expiries", "EVAL", ADVANCE, 0, databases(), by.toMillis(), register);
  }

  @Override
  default Optional<Duration> timeToLive(String key) {
    return millisLeft(key) instanceof Long left && left >= 0
        ? Optional.of(Duration.ofMillis(left))
        : Optional.empty();
  }

  @Override
  default boolean has(String key) {
    return millisLeft(key) != null;
  }

  private @Nullable Object millisLeft(String key) {
    return call("read an expiry", "EVAL", TIME_TO_LIVE, 1, key.getBytes(ISO_8859_1), databases());
  }

  /** On a user's server only the selected database is ours. */
  private int databases() {
    return owned() ? RedisType.DATABASES : 0;
  }

  private @Nullable Object call(String action, Object... command) {
    synchronized (this) {
      try {
        return control().once(command);
      } catch (IOException e) {
        throw failure(action, e);
      }
    }
  }
}
