package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Moment;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The times of one history file, which are all numbers or all dates. Once all are read, each has an
 * order. Where that has to round, it can only make calls overlap, which never causes an alarm.
 */
final class HistoryTimes {
  private static final long LARGEST = (1L << 62) - 1;
  private static final int BILLION = 1_000_000_000;
  private static final String A_NUMBER = "a number";
  private static final String ZONED_DATE = "a date with a time zone";
  private static final String LOCAL_DATE = "a date without a time zone";
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?\\d{1,30}(\\.\\d{0,30})?([eE][+-]?\\d{1,2})?");

  /** Apart, so that a history in numbers does not wait for it. */
  private static final class Dates {
    static final DateTimeFormatter FORMAT =
        new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendPattern("['T'][' ']")
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .appendPattern("[' '][XXX['['VV']']][XX][X]")
            .toFormatter(Locale.ROOT)
            .withZone(ZoneOffset.UTC)
            .withResolverStyle(ResolverStyle.STRICT);
  }

  private String form = "";
  private @Nullable HistoryTimeUnit clockUnit;
  private long earliest = LARGEST;
  private long latest = -LARGEST;
  private boolean fractions;

  /** A number as that many seconds, whatever its unit, or a date as the time since 1970. */
  Duration read(Node node) {
    Duration time;
    if (node.value() instanceof Long whole && whole >= -LARGEST && whole <= LARGEST) {
      requireForm(node, A_NUMBER);
      time = Duration.ofSeconds(whole);
    } else {
      String text = node.text().strip();
      time = NUMBER.matcher(text).matches() ? number(node, text) : date(node, text);
    }
    earliest = Math.min(earliest, time.toSeconds());
    latest = Math.max(latest, time.toSeconds());
    fractions |= time.toNanosPart() != 0;
    return time;
  }

  private Duration number(Node node, String text) {
    requireForm(node, A_NUMBER);
    BigDecimal number = new BigDecimal(text);
    if (number.abs().compareTo(BigDecimal.valueOf(LARGEST)) > 0) {
      throw node.error(
          node.name() + " is too large for a time; a call without an end has the outcome unknown");
    }
    BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
    int billionths = number.subtract(whole).movePointRight(9).intValue();
    return Duration.ofSeconds(whole.longValue(), billionths);
  }

  private Duration date(Node node, String text) {
    try {
      TemporalAccessor date = Dates.FORMAT.parse(text.replace(',', '.'));
      requireForm(node, date.isSupported(ChronoField.OFFSET_SECONDS) ? ZONED_DATE : LOCAL_DATE);
      Instant instant = Instant.from(date);
      return Duration.ofSeconds(instant.getEpochSecond(), instant.getNano());
    } catch (DateTimeParseException e) {
      throw node.expected("a number, or a date such as 2025-01-31T09:30:00.250Z");
    }
  }

  private void requireForm(Node node, String given) {
    if (!form.isEmpty() && !form.equals(given)) {
      throw node.error(node.name() + " is " + given + ", and the first time is " + form);
    }
    form = given;
  }

  /** Where the contract has a ttl or a deadline, a recorded time also counts as the clock. */
  void useAsClock(Contract contract, @Nullable HistoryTimeUnit unit, String file) {
    if (contract.expiry() == null && contract.visibility().deadline() == null) {
      return;
    }
    clockUnit = form.equals(A_NUMBER) ? unit : HistoryTimeUnit.S;
    if (clockUnit == null) {
      String key = contract.expiry() == null ? "deadline" : "ttl";
      String problem = "the contract has a " + key + ", and the times are numbers without a unit";
      throw Node.error(file, 0, problem + "; give --time-unit ns, us, ms or s");
    }
  }

  /** The moment of a time, with the clocks that the file gave unless the time is the clock. */
  Moment moment(Duration time, Moment given) {
    long scale = scale();
    long order = (time.toSeconds() - earliest) * scale + time.toNanosPart() / (BILLION / scale);
    if (clockUnit == null) {
      return new Moment(order, given.clock(), given.drift(), given.wall());
    }
    // A moment counts from the start of the history's first second.
    long origin = earliest - Math.floorMod(earliest, Math.round(1000 / clockUnit.millis));
    long millis =
        (long) ((time.toSeconds() - origin + time.toNanosPart() / 1e9) * clockUnit.millis);
    return new Moment(order, millis, 0, millis);
  }

  /** The end of a call that stays open. Its clocks are those at the end of the history. */
  Moment never(Moment given) {
    return moment(Duration.ofSeconds(latest, BILLION - 1), given).never();
  }

  /** How many orders there are to one whole. */
  private long scale() {
    long scale = fractions ? BILLION : 1;
    while (scale > 1 && latest - earliest >= LARGEST / scale) {
      scale /= 10;
    }
    return scale;
  }

  /** The time with this order, as the file might spell it. */
  String show(long order) {
    long scale = scale();
    long whole = earliest + order / scale;
    long billionths = order % scale * (BILLION / scale);
    if (!form.equals(A_NUMBER)) {
      String utc = Instant.ofEpochSecond(whole, billionths).toString();
      return form.equals(LOCAL_DATE) ? utc.replace("Z", "") : utc;
    }
    return BigDecimal.valueOf(billionths, 9)
        .add(BigDecimal.valueOf(whole))
        .stripTrailingZeros()
        .toPlainString();
  }
}
