package dev.recallcheck.internal.launch;

import dev.recallcheck.internal.gate.RedisRules;
import dev.recallcheck.internal.gate.RespClient;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The engine's own connection to a Redis, past the gate. */
final class RedisControl {

  /** ARGV[1] is how many databases to visit; 0 stays in the selected one. */
  private static final String EACH_DATABASE =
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
  private static final String ADVANCE =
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
        if not register then return redis.call('KEYS', '*') end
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

  private static final String TIME_TO_LIVE =
      """
      local function visit()
        local left = redis.call('PTTL', KEYS[1])
        return left ~= -2 and math.min(left, 2 ^ 53)
      end
      """
          + EACH_DATABASE;

  /** FLUSHALL rebuilds all 16 databases, and does so again at each replay of the log. */
  private static final String FLUSH =
      """
      local function visit()
        if redis.call('DBSIZE') > 0 then redis.call('FLUSHDB') end
      end
      """
          + EACH_DATABASE;

  private record Connection(Socket socket, RespClient client) {}

  /** Opens a connection that is ready for use. */
  interface Connector {
    Socket connect() throws IOException;
  }

  private final Connector server;
  private final boolean borrowed;
  private @Nullable Connection connection;

  /** If {@code borrowed}, the server is a user's, and only the selected database is ours. */
  RedisControl(Connector server, boolean borrowed) {
    this.server = server;
    this.borrowed = borrowed;
  }

  /** The value of a line in the answer to INFO. */
  static Optional<String> field(String info, String name) {
    return info.lines()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1))
        .findFirst();
  }

  /** Runs a command once, on a connection that has just been seen to work. */
  @Nullable Object call(Object... command) throws IOException {
    if (connection != null) {
      try {
        // Not every command can be repeated, so a connection that idled out must show first.
        connection.client().call("PING");
      } catch (IOException e) {
        disconnect();
      }
    }
    try {
      return client().call(command);
    } catch (IOException e) {
      disconnect();
      throw e;
    }
  }

  /** Runs a command that may be run twice, which saves the test of the connection. */
  @Nullable Object repeatable(Object... command) throws IOException {
    try {
      return client().call(command);
    } catch (RespClient.ErrorReply e) {
      throw e;
    } catch (IOException e) {
      disconnect();
      return call(command);
    }
  }

  /** Runs commands in one round trip, with no test of the connection first. */
  List<String> pipeline(String... commands) throws IOException {
    try {
      return client().pipeline(commands).stream().map(String::valueOf).toList();
    } catch (IOException e) {
      disconnect();
      throw e;
    }
  }

  private RespClient client() throws IOException {
    if (connection == null) {
      Socket socket = server.connect();
      socket.setSoTimeout(Sockets.REPLY_MILLIS);
      connection = new Connection(socket, new RespClient(socket));
    }
    return connection.client();
  }

  String info(String section) throws IOException {
    return String.valueOf(call("INFO", section));
  }

  /** Such as {@code Redis 8.8.0}; without the version where INFO is forbidden. */
  String name() {
    try {
      return field(info("server"), "redis_version").map("Redis "::concat).orElse("Redis");
    } catch (IOException e) {
      return "Redis";
    }
  }

  void flush() throws IOException {
    call("EVAL", FLUSH, 0, databases());
  }

  void advance(Duration by) throws IOException {
    if (by.isNegative()) {
      throw new IllegalArgumentException("Time cannot go back by " + by.negated());
    }
    if (borrowed) {
      call("EVAL", ADVANCE, 0, databases(), by.toMillis(), RedisRules.REGISTER);
    } else {
      call("EVAL", ADVANCE, 0, databases(), by.toMillis());
    }
  }

  Optional<Duration> timeToLive(byte[] key) throws IOException {
    return call("EVAL", TIME_TO_LIVE, 1, key, databases()) instanceof Long left && left >= 0
        ? Optional.of(Duration.ofMillis(left))
        : Optional.empty();
  }

  boolean has(byte[] key) throws IOException {
    return call("EVAL", TIME_TO_LIVE, 1, key, databases()) instanceof Long;
  }

  private int databases() {
    return borrowed ? 0 : RedisProgram.DATABASES;
  }

  void disconnect() {
    if (connection != null) {
      Sockets.closeQuietly(connection.socket());
      connection = null;
    }
  }
}
