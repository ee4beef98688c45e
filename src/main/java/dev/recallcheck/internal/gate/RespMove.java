package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A Redis command as a move. Its texts are made only when asked for, which is seldom. */
final class RespMove implements Move {
  private static final Set<String> KEYLESS =
      Keywords.of(
          """
          ACL AUTH CLIENT CLUSTER COMMAND CONFIG DEBUG ECHO FLUSHALL FLUSHDB FUNCTION HELLO INFO
          KEYS LATENCY MIGRATE MODULE PING PUBLISH PUBSUB SCAN SCRIPT SELECT SLOWLOG SPUBLISH
          SWAPDB WAIT WAITAOF\
          """);
  private static final Set<String> ONE_KEY_READS =
      Keywords.of(
          """
          GET GETRANGE HEXISTS HGET HGETALL HKEYS HLEN HMGET HVALS JSON.GET LINDEX LLEN LRANGE PTTL
          SCARD SISMEMBER SMEMBERS STRLEN TTL TYPE XLEN XRANGE XREVRANGE ZCARD ZRANGE ZRANGEBYSCORE
          ZREVRANGE ZSCORE\
          """);
  private static final Set<String> ONE_KEY_WRITES =
      Keywords.of(
          """
          APPEND DECR EXPIRE EXPIREAT GETDEL GETEX GETSET HDEL HINCRBY HMSET HSET HSETNX INCR INCRBY
          JSON.ARRAPPEND JSON.DEL JSON.SET LPOP LPUSH LREM LSET LTRIM PERSIST PEXPIRE PEXPIREAT PSETEX
          RPOP RPUSH SADD SET SETEX SETNX SREM XADD XDEL XTRIM ZADD ZREM ZREMRANGEBYRANK
          ZREMRANGEBYSCORE\
          """);

  /** Commands whose arguments are all keys. */
  private static final Set<String> ALL_KEYS = Keywords.of("DEL EXISTS MGET UNLINK WATCH");

  private static final Set<String> MAY_HOLD_SECRETS = Keywords.of("ACL AUTH CONFIG HELLO MIGRATE");

  private static final Set<String> TIMEOUT_LAST =
      Keywords.of("BLMOVE BLPOP BRPOP BRPOPLPUSH BZPOPMAX BZPOPMIN");

  private static final Pattern OPTION = Pattern.compile("[A-Z]{2,8}");
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");
  private static final int LONGEST_SCRIPT = 24;
  private static final int SHORT_REPLY = 128;

  private final Command command;
  private final List<Command> queued;
  private final Relay refusal;
  private volatile byte @Nullable [] reply;

  /** For an EXEC, {@code queued} is the commands that it runs. */
  RespMove(Command command, List<Command> queued, Relay refusal) {
    this.command = command;
    this.queued = queued;
    this.refusal = refusal;
  }

  @Override
  public Relay refusal() {
    return refusal;
  }

  @Override
  public void answer(byte[] reply) {
    this.reply = reply;
  }

  @Override
  public String verb() {
    return command.name();
  }

  @Override
  public String request() {
    return Text.line(describe(Text.LINE));
  }

  @Override
  public String payload() {
    return Text.cut(describe(Text.PAYLOAD), Text.PAYLOAD);
  }

  @Override
  public @Nullable String reply() {
    byte[] frame = reply;
    if (frame == null) {
      return null;
    }
    var out = new StringBuilder();
    describe(RespValue.of(frame), out);
    return Text.line(out);
  }

  @Override
  public boolean declined() {
    byte[] frame = reply;
    if (frame == null || "$*_:#|".indexOf(frame[0]) < 0 || (frame.length > 5 && frame[0] != '|')) {
      return false;
    }
    RespValue value = RespValue.of(frame);
    return value.type() == '_'
        || (value.type() == ':' && value.text().equals("0"))
        || (value.type() == '#' && value.text().equals("f"));
  }

  /**
   * An EXEC also depends on what was watched, and a script may reach any key, so neither commutes.
   */
  @Override
  public boolean commutesWith(Exchange other) {
    if (!(other instanceof RespMove that) || !queued.isEmpty() || !that.queued.isEmpty()) {
      return false;
    }
    Set<String> mine = onlyKeys();
    Set<String> theirs = that.onlyKeys();
    return (reads() && that.reads())
        || (!mine.isEmpty() && !theirs.isEmpty() && Collections.disjoint(mine, theirs));
  }

  @Override
  public boolean writes() {
    return runs().stream()
        .map(Command::name)
        .anyMatch(name -> ONE_KEY_WRITES.contains(name) || name.matches("DEL|UNLINK"));
  }

  @Override
  public boolean reads() {
    return ONE_KEY_READS.contains(verb()) || verb().equals("WATCH");
  }

  /** Empty if they are not known. */
  private Set<String> onlyKeys() {
    boolean one = ONE_KEY_READS.contains(verb()) || ONE_KEY_WRITES.contains(verb());
    int end = one ? 2 : ALL_KEYS.contains(verb()) ? command.size() : 1;
    return IntStream.range(1, end).mapToObj(command::text).collect(Collectors.toSet());
  }

  @Override
  public int replyHash() {
    return Arrays.hashCode(reply);
  }

  @Override
  public byte @Nullable [] key() {
    for (Command each : runs()) {
      int index = keyIndex(each);
      if (index > 0 && index < each.size()) {
        return each.bytes(index).clone();
      }
    }
    return null;
  }

  @Override
  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Command each : runs()) {
      int from = keyIndex(each);
      int count =
          from == 3 && NUMBER.matcher(each.text(2)).matches() && each.text(2).length() < 9
              ? Integer.parseInt(each.text(2))
              : ALL_KEYS.contains(each.name()) ? each.size() : 1;
      for (int i = from; from > 0 && i < Math.min(from + count, each.size()); i++) {
        keys.add(new String(each.bytes(i), ISO_8859_1));
      }
    }
    return keys;
  }

  @Override
  public String shape() {
    return runs().stream().map(RespMove::shape).collect(Collectors.joining("; "));
  }

  private static String shape(Command command) {
    return switch (command.name()) {
      // A client sends a script's text only when the server does not know its hash.
      case "EVAL" -> command.size() > 1 ? Scripts.digest(command.bytes(1)) : "EVAL";
      case "EVALSHA", "FCALL" -> command.text(1);
      default ->
          IntStream.range(3, command.size())
              .mapToObj(command::word)
              .filter(OPTION.asMatchPredicate())
              .collect(Collectors.joining(" ", command.name() + " ", ""));
    };
  }

  @Override
  public Block blocks() {
    int timeout =
        switch (verb()) {
          case "BLMPOP", "BZMPOP" -> 1;
          case "XREAD", "XREADGROUP" -> command.find("BLOCK", 1) + 1;
          default -> TIMEOUT_LAST.contains(verb()) ? command.size() - 1 : 0;
        };
    if (timeout == 0) {
      return Block.NEVER;
    }
    return command.text(timeout).matches("[0.]+") ? Block.FOR_EVER : Block.FOR_A_TIME;
  }

  @Override
  public List<Long> numbers() {
    byte[] frame = reply;
    if (frame == null || frame.length > SHORT_REPLY) {
      return List.of();
    }
    RespValue value = RespValue.of(frame);
    return (value.isAggregate() ? value.items() : List.of(value))
        .stream()
            .map(RespValue::text)
            .filter(NUMBER.asMatchPredicate())
            .map(Long::valueOf)
            .toList();
  }

  @Override
  public boolean failed() {
    byte[] frame = reply;
    return frame != null && (frame[0] == '-' || frame[0] == '!');
  }

  private List<Command> runs() {
    return queued.isEmpty() ? List.of(command) : queued;
  }

  @Override
  public String toString() {
    return request();
  }

  private static int keyIndex(Command command) {
    return switch (command.name()) {
      case "EVAL", "EVALSHA", "EVAL_RO", "EVALSHA_RO", "FCALL", "FCALL_RO", "BLMPOP", "BZMPOP" ->
          command.text(2).equals("0") ? 0 : 3;
      case "LMPOP", "ZMPOP", "MSETEX", "SINTERCARD", "ZDIFF", "ZINTER", "ZINTERCARD", "ZUNION" -> 2;
      case "BITOP", "MEMORY", "OBJECT", "XGROUP", "XINFO" -> 2;
      case "XREAD" -> command.find("STREAMS", 1) + 1;
      case "XREADGROUP" -> command.find("STREAMS", 4) + 1;
      default -> KEYLESS.contains(command.name()) ? 0 : 1;
    };
  }

  private StringBuilder describe(int limit) {
    var out = new StringBuilder();
    describe(command, out, limit);
    for (int i = 0; i < queued.size() && out.length() <= limit; i++) {
      out.append(i == 0 ? " [" : "; ");
      describe(queued.get(i), out, limit);
    }
    return queued.isEmpty() ? out : out.append(']');
  }

  private static void describe(Command command, StringBuilder out, int limit) {
    out.append(command.name());
    if (MAY_HOLD_SECRETS.contains(command.name())) {
      out.append(" ...");
      return;
    }
    for (int i = 1; i < command.size() && out.length() <= limit; i++) {
      byte[] part = command.bytes(i);
      // The text or the hash of a script would crowd out the keys that follow it.
      if (i == 1 && command.name().startsWith("EVAL") && part.length > LONGEST_SCRIPT) {
        out.append(" <script>");
        continue;
      }
      out.append(' ').append(new String(part, 0, Math.min(part.length, 4 * limit), UTF_8));
    }
  }

  private static void describe(RespValue value, StringBuilder out) {
    if (!value.isAggregate()) {
      out.append(value.isError() ? "(error) " : "");
      out.append(value.type() == '_' ? "nil" : Text.cut(value.text(), Text.LINE + 2));
      return;
    }
    boolean map = value.type() == '%';
    out.append(map ? '{' : '[');
    for (int i = 0; i < value.items().size() && out.length() <= Text.LINE; i++) {
      if (i > 0) {
        out.append(map && i % 2 == 1 ? ": " : ", ");
      }
      describe(value.items().get(i), out);
    }
    out.append(map ? '}' : ']');
  }
}
