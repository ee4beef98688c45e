package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.gate.Meaning.Remedies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Redis command, or a whole transaction, with its reply. */
final class RespExchange extends GatedExchange {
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

  /** These read one field, so that their key may well be meant for everyone. */
  private static final Set<String> BY_FIELD = Keywords.of("HEXISTS HGET HMGET JSON.GET");

  private static final Set<String> REMOVE_EXPIRY = Keywords.of("DEL GETSET PERSIST SET UNLINK");

  /** The commands and options that set an expiry. A script may set one too. */
  private static final Pattern MAY_EXPIRE =
      Pattern.compile("H?P?EXPIRE(AT)?|[HMP]?SETEX|H?GETEX|[EP]X(AT)?|KEEPTTL|EVAL\\w*|FCALL");

  private static final Remedies REMEDIES =
      new Remedies(
          "Send the whole change at once: in one command, in MULTI and EXEC, or in one script.",
          "Make the read and the write one step: a single command such as RPUSH, WATCH with MULTI and a retry, or a script that does both.",
          "Set the expiry together with each write: SET with EX, or EXPIRE in the same MULTI or script.",
          "Name the keys exactly, or escape * ? [ ] and \\ in each id and end it with a separator that no id holds.");

  private static final Predicate<String> OPTION = Pattern.compile("[A-Z]{2,8}").asMatchPredicate();
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,18}");
  private static final Pattern KEY_COUNT = Pattern.compile("-?\\d{1,8}");
  private static final int LONGEST_SCRIPT = 24;
  private static final int SHORT_REPLY = 128;

  /** Each star in a pattern multiplies the time that a match may take. */
  private static final int MOST_STARS = 3;

  private final Command command;
  private final List<Command> queued;

  /** For an EXEC, {@code queued} is the commands that it runs. */
  RespExchange(Command command, List<Command> queued, @Nullable Handling refusal) {
    super(refusal);
    this.command = command;
    this.queued = queued;
  }

  @Override
  public String request() {
    String runs =
        runs().stream()
            .limit(Excerpts.LINE)
            .map(each -> String.join(" ", words(each, Excerpts.LINE)))
            .collect(joining("; "));
    return Excerpts.line(queued.isEmpty() ? runs : name() + " [" + runs + "]");
  }

  @Override
  public @Nullable String reply() {
    return frame().map(frame -> Excerpts.line(RespValue.of(frame).describe())).orElse(null);
  }

  @Override
  protected String content(byte[] frame) {
    return RespValue.of(frame).texts().limit(Excerpts.LINE).collect(joining(" "));
  }

  @Override
  public String name() {
    return command.name();
  }

  @Override
  public String shape() {
    return runs().stream().map(RespExchange::shape).collect(joining("; "));
  }

  private static String shape(Command command) {
    return switch (command.name()) {
      // A client sends a script's text only when the server does not know its hash.
      case "EVAL" -> command.size() > 1 ? Scripts.digest(command.bytes(1)) : "EVAL";
      case "EVALSHA", "FCALL" -> command.text(1);
      default -> command.name() + " " + command.words(3).filter(OPTION).collect(joining(" "));
    };
  }

  /** Those of a transaction include the names of its commands. */
  @Override
  public List<String> values() {
    List<String> words = new ArrayList<>();
    int left = Excerpts.VALUES;
    for (int i = 0; i < runs().size() && left > 0; i++) {
      for (String word : words(runs().get(i), left)) {
        words.add(word);
        left -= word.length() + 1;
      }
    }
    return queued.isEmpty() ? words.subList(1, words.size()) : words;
  }

  /** The words of a command that may be shown, up to {@code limit} characters and one more. */
  private static List<String> words(Command command, int limit) {
    if (MAY_HOLD_SECRETS.contains(command.name())) {
      return List.of(command.name(), "...");
    }
    List<String> words = new ArrayList<>(List.of(command.name()));
    int left = limit - command.name().length();
    for (int i = 1; i < command.size() && left >= 0; i++) {
      byte[] part = command.bytes(i);
      // The text or the hash of a script would crowd out the keys that follow it.
      boolean script = i == 1 && command.name().startsWith("EVAL") && part.length > LONGEST_SCRIPT;
      String word =
          script ? "<script>" : new String(part, 0, Math.min(part.length, 4 * limit), UTF_8);
      words.add(Excerpts.cut(word, left + 1));
      left -= word.length() + 1;
    }
    return words;
  }

  /** A transaction also depends on what was watched, so it is never a mere read. */
  @Override
  public Action action() {
    if (queued.isEmpty()) {
      return action(command);
    }
    return queued.stream().anyMatch(each -> action(each).writes()) ? Action.WRITE : Action.UNKNOWN;
  }

  private static Action action(Command command) {
    String name = command.name();
    if (ONE_KEY_READS.contains(name)) {
      return Action.READ;
    }
    Action other = ONE_KEY_WRITES.contains(name) ? Action.WRITE : Action.UNKNOWN;
    return switch (name) {
      case "WATCH" -> Action.WATCH;
      case "SETNX" -> Action.LOCK;
      case "SET" -> command.find("NX", 3) > 0 ? Action.LOCK : Action.OVERWRITE;
      case "SETEX", "PSETEX" -> Action.OVERWRITE;
      case "DEL", "UNLINK" -> Action.DELETE;
      case "KEYS", "SCAN" -> Action.LIST;
      case "EVAL", "EVAL_RO", "EVALSHA", "EVALSHA_RO" -> Action.SCRIPT;
      default -> name.contains("SEARCH") || name.contains("QUERY") ? Action.SEARCH : other;
    };
  }

  @Override
  public Meaning meaning() {
    return new Meaning(
        name(),
        firstKey().map(key -> new Location(Location.Type.KEY, key)).orElse(null),
        BY_FIELD.contains(name()),
        runs().stream().flatMap(each -> each.words(0)).anyMatch(MAY_EXPIRE.asMatchPredicate()),
        runs().stream().map(Command::name).filter(REMOVE_EXPIRY::contains).findFirst().orElse(null),
        REMEDIES);
  }

  private Optional<String> firstKey() {
    return keys().stream().findFirst().map(key -> new String(key.getBytes(ISO_8859_1), UTF_8));
  }

  @Override
  public List<String> keys() {
    List<String> keys = new ArrayList<>();
    for (Command each : runs()) {
      int from = keyIndex(each);
      int count = ALL_KEYS.contains(each.name()) ? each.size() : 1;
      if (from == 3 && KEY_COUNT.matcher(each.text(2)).matches()) {
        count = Integer.parseInt(each.text(2));
      }
      for (int i = from; from > 0 && i < Math.min(from + count, each.size()); i++) {
        keys.add(new String(each.bytes(i), ISO_8859_1));
      }
    }
    return keys;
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

  /** A script may reach any key, and a transaction depends on any that was watched. */
  @Override
  public Set<String> reach() {
    boolean one = ONE_KEY_READS.contains(name()) || ONE_KEY_WRITES.contains(name());
    int end = one ? 2 : ALL_KEYS.contains(name()) ? command.size() : 1;
    return IntStream.range(1, end).mapToObj(command::text).collect(toSet());
  }

  @Override
  public Optional<String> patternFor(String key) {
    if (action() == Action.LIST) {
      boolean listed =
          frame().map(RespValue::of).stream().flatMap(RespValue::texts).anyMatch(key::equals);
      return listed ? Optional.of(request()) : Optional.empty();
    }
    // What a script does is hidden, but its key is not.
    return firstKey()
        .filter(own -> action() == Action.SCRIPT && !own.equals(key))
        .filter(own -> matches(own.replaceAll("\\*+", "*"), key));
  }

  private static boolean matches(String glob, String key) {
    return glob.chars().filter(letter -> letter == '*').count() <= MOST_STARS
        && key.matches(Pattern.quote(glob).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
  }

  @Override
  public Block blocks() {
    int timeout =
        switch (name()) {
          case "BLMPOP", "BZMPOP" -> 1;
          case "XREAD", "XREADGROUP" -> command.find("BLOCK", 1) + 1;
          default -> TIMEOUT_LAST.contains(name()) ? command.size() - 1 : 0;
        };
    if (timeout == 0) {
      return Block.NEVER;
    }
    return command.text(timeout).matches("[0.]+") ? Block.FOR_EVER : Block.FOR_A_TIME;
  }

  @Override
  public Ending ending() {
    byte[] frame = frame().orElse(null);
    if (frame == null) {
      return Ending.PENDING;
    }
    if (frame[0] == '-' || frame[0] == '!') {
      return Ending.FAILED;
    }
    if (!RespValue.isNothing(frame)) {
      return Ending.DONE;
    }
    // HSET answers 0 when it only overwrites.
    return name().equals("HSET") ? Ending.DONE_WITH_ZERO : Ending.NOTHING;
  }

  @Override
  public List<Long> numbers() {
    return frame().filter(frame -> frame.length <= SHORT_REPLY).map(RespValue::of).stream()
        .flatMap(value -> value.isAggregate() ? value.items().stream() : Stream.of(value))
        .filter(value -> NUMBER.matcher(value.text()).matches())
        .map(value -> Long.valueOf(value.text()))
        .toList();
  }

  @Override
  public int replyHash() {
    return frame().map(Arrays::hashCode).orElse(0);
  }

  private List<Command> runs() {
    return queued.isEmpty() ? List.of(command) : queued;
  }
}
