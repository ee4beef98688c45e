package dev.recallcheck.internal.wires.postgres;

import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.gate.Excerpts;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Meaning;
import dev.recallcheck.internal.gate.Meaning.Location;
import dev.recallcheck.internal.gate.Meaning.Remedies;
import dev.recallcheck.internal.wires.postgres.SqlStatement.Effect;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One statement with its parameters. Which rows it reaches is not known. */
final class SqlExchange extends GatedExchange {
  /** A statement needs more room than most requests before its values come. */
  private static final int LONGEST_LINE = 3 * Excerpts.LINE;

  private static final Pattern CONTROLS = Pattern.compile("[\\x00-\\x08\\x0e-\\x1f\\ufffd]+");

  /** How a large integer differs from a text. Binary JSON begins with the byte 1. */
  private static final Pattern NO_TEXT = Pattern.compile("^[\\x02-\\x08\\x0e-\\x1a]|\\ufffd");

  private static final Pattern HEX = Pattern.compile("\\\\x(?:\\p{XDigit}{2})++");

  /** A serialisation failure, a deadlock and a key that is taken are ordinary answers. */
  private static final Set<String> REJECTIONS = Keywords.of("40001 40P01 23505");

  private static final String LOCK_NOT_AVAILABLE = "55P03";

  /** A statement and the values of its parameters. */
  record Bound(Sql sql, List<@Nullable String> parameters) {
    Bound(Sql sql) {
      this(sql, List.of());
    }
  }

  private final Bound bound;
  private final Transaction.Place place;
  private final BooleanSupplier blocked;
  private @Nullable String shape;
  private volatile boolean waited;

  SqlExchange(
      Bound bound, Transaction.Place place, @Nullable Handling refusal, BooleanSupplier blocked) {
    super(refusal);
    this.bound = bound;
    this.place = place;
    this.blocked = blocked;
  }

  @Override
  public String request() {
    StringBuilder line = new StringBuilder();
    place.opening().forEach(sql -> line.append(show(new Bound(sql))).append("; "));
    return Show.cut(line + show(bound), LONGEST_LINE);
  }

  @Override
  public boolean isStatement() {
    return true;
  }

  private static String show(Bound bound) {
    return bound
        .sql
        .line(
            token -> {
              boolean parameter = token.type() == SqlToken.Type.PARAMETER;
              int index = parameter ? Integer.parseInt(token.text().substring(1)) - 1 : -1;
              return index >= 0 && index < bound.parameters.size()
                  ? literal(bound.parameters.get(index))
                  : Excerpts.line(PostgresMessage.asText(bound.sql.source(token)));
            })
        .replaceFirst(" ?;$", "");
  }

  private static String literal(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return isBinaryNumber(value) ? text(value) : "'" + Excerpts.line(text(value)) + "'";
  }

  /** The type of a value is not known here, so its bytes decide how people are shown it. */
  private static String text(String value) {
    if (isBinaryNumber(value)) {
      return new BigInteger(value.getBytes(StandardCharsets.ISO_8859_1)).toString();
    }
    String text =
        HEX.matcher(value).matches()
            ? new String(HexFormat.of().parseHex(value.substring(2)), StandardCharsets.UTF_8)
            : PostgresMessage.asText(value);
    return CONTROLS.matcher(text).replaceAll(run -> run.start() == 0 ? "" : " ");
  }

  private static boolean isBinaryNumber(String value) {
    if (Set.of(Integer.BYTES, Long.BYTES).contains(value.length())
        && NO_TEXT.matcher(PostgresMessage.asText(value)).find()) {
      return true;
    }
    return Set.of(1, 2, 4, 8).contains(value.length())
        && (value.charAt(0) == 0 || value.charAt(0) == 0xff || value.equals("\1"));
  }

  @Override
  public @Nullable String reply() {
    return frame()
        .map(frame -> Excerpts.line((waited ? "waits for a lock, then " : "") + content(frame)))
        .orElse(null);
  }

  @Override
  protected String content(byte[] frame) {
    List<String> rows = new ArrayList<>();
    String outcome = "OK";
    for (PostgresMessage message : PostgresMessage.allIn(frame)) {
      if (message.type() == PostgresMessage.ERROR) {
        return "ERROR " + message.code() + ": " + message.errorText();
      } else if (message.type() == PostgresMessage.COMPLETE) {
        outcome = message.fields().string();
      } else if (message.type() == PostgresMessage.ROW) {
        rows.add(
            message.fields().values().stream()
                .map(SqlExchange::literal)
                .collect(Collectors.joining(", ", "(", ")")));
      }
    }
    if (rows.isEmpty()) {
      return outcome.equals("SELECT 0") ? "no rows" : outcome;
    }
    return (rows.size() == 1 ? "" : rows.size() + " rows: ") + String.join(" ", rows);
  }

  @Override
  public String name() {
    if (shape == null) {
      shape = bound.sql.shape();
    }
    return shape;
  }

  @Override
  public List<String> values() {
    Stream<String> literals =
        bound.sql.tokens().stream()
            .filter(token -> token.isString() || token.type() == SqlToken.Type.NUMBER)
            .map(SqlToken::text);
    List<String> values = new ArrayList<>();
    int room = Excerpts.VALUES;
    for (String value :
        Stream.concat(bound.parameters.stream().flatMap(Stream::ofNullable), literals).toList()) {
      if (room > 0) {
        values.add(Excerpts.cut(text(value), room));
        room -= value.length() + 1;
      }
    }
    return values;
  }

  @Override
  public Action action() {
    return switch (bound.sql.effect()) {
      case READ -> Action.READ;
      case LOCK -> Action.LOCK;
      case WRITE -> Action.WRITE;
      case COMMIT -> Action.COMMIT;
      case NONE, BEGIN, ROLLBACK, UNKNOWN -> Action.UNKNOWN;
    };
  }

  @Override
  public Meaning meaning() {
    SqlStatement main = bound.sql.main().orElseThrow();
    String table = main.effect() == Effect.COMMIT ? place.written() : main.table().orElse(null);
    Location location =
        table == null ? null : new Location(Location.Type.TABLE, PostgresMessage.asText(table));
    Remedies remedies = SqlFlaws.remedies(place.explicit());
    return new Meaning(main.verb(), location, main.has("where"), true, null, remedies);
  }

  @Override
  public Optional<Meaning.Flaw> flaw() {
    Optional<PostgresMessage> error = last(PostgresMessage.ERROR);
    if (error.isPresent()) {
      return error.map(each -> SqlFlaws.OF_ERRORS.get(each.code()));
    }
    if (action() == Action.LOCK && ending() == Ending.NOTHING) {
      return Optional.of(SqlFlaws.NO_ROW_TO_LOCK);
    }
    return action() == Action.READ && !place.isolated()
        ? Optional.of(SqlFlaws.UNLOCKED_READ)
        : Optional.empty();
  }

  private Optional<PostgresMessage> last(char type) {
    return frame().stream()
        .flatMap(frame -> PostgresMessage.allIn(frame).stream())
        .filter(message -> message.type() == type)
        .reduce((earlier, later) -> later);
  }

  @Override
  public boolean waitsForLock() {
    boolean waits = frame().isEmpty() && blocked.getAsBoolean();
    if (waits) {
      waited = true;
    }
    return waits;
  }

  @Override
  public boolean takesLocks() {
    return true;
  }

  @Override
  public boolean continues(Exchange earlier) {
    return earlier instanceof SqlExchange other && other.place.id().equals(place.id());
  }

  @Override
  public Ending ending() {
    String code = last(PostgresMessage.ERROR).map(PostgresMessage::code).orElse(null);
    if (code != null) {
      return code.equals(LOCK_NOT_AVAILABLE)
          ? Ending.LOCKED
          : REJECTIONS.contains(code) ? Ending.REJECTED : Ending.FAILED;
    }
    if (last(PostgresMessage.COMPLETE)
        .filter(tag -> tag.fields().string().endsWith(" 0"))
        .isEmpty()) {
      return frame().isEmpty() ? Ending.PENDING : Ending.DONE;
    }
    // To remove what is not there has had all the effect that it asked for.
    return bound.sql.main().orElseThrow().verb().equals("DELETE")
        ? Ending.DONE_WITH_ZERO
        : Ending.NOTHING;
  }
}
