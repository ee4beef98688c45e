package dev.recallcheck.internal.files;

import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDateTime;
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
final class Times {
  private static final long LARGEST = (1L << 62) - 1;
  private static final int BILLION = 1_000_000_000;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?\\d{1,30}(\\.\\d{0,30})?([eE][+-]?\\d{1,2})?");
  private static final DateTimeFormatter DATE =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .appendPattern("['T'][' ']HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .appendPattern("[' '][XXX][XX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private enum Form {
    NUMBER("a number"),
    ZONED("a date with a time zone"),
    LOCAL("a date without a time zone");

    private final String words;

    Form(String words) {
      this.words = words;
    }
  }

  /** A number, or a date as seconds since 1970. */
  record Time(long whole, int billionths) {
    boolean isBefore(Time other) {
      return whole != other.whole ? whole < other.whole : billionths < other.billionths;
    }
  }

  private @Nullable Form form;
  private long earliest = LARGEST;
  private long latest = -LARGEST;
  private boolean fractions;

  Time read(Node node) {
    Time time;
    if (node.value() instanceof Long whole && whole >= -LARGEST && whole <= LARGEST) {
      note(node, Form.NUMBER);
      time = new Time(whole, 0);
    } else {
      String text = node.text().strip();
      time = NUMBER.matcher(text).matches() ? number(node, text) : date(node, text);
    }
    earliest = Math.min(earliest, time.whole());
    latest = Math.max(latest, time.whole());
    fractions |= time.billionths() != 0;
    return time;
  }

  private Time number(Node node, String text) {
    note(node, Form.NUMBER);
    BigDecimal number = new BigDecimal(text);
    if (number.abs().compareTo(BigDecimal.valueOf(LARGEST)) > 0) {
      throw node.error(
          node.name() + " is too large for a time; a call without an end has the outcome unknown");
    }
    BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
    return new Time(whole.longValue(), number.subtract(whole).movePointRight(9).intValue());
  }

  private Time date(Node node, String text) {
    TemporalAccessor parsed;
    try {
      parsed = DATE.parse(text);
    } catch (DateTimeParseException e) {
      throw node.error(
          node.name()
              + " must be a number, or a date such as 2025-01-31T09:30:00.250Z, not "
              + Show.quoted(text));
    }
    boolean zoned = parsed.isSupported(ChronoField.OFFSET_SECONDS);
    note(node, zoned ? Form.ZONED : Form.LOCAL);
    Instant instant =
        LocalDateTime.from(parsed).toInstant(zoned ? ZoneOffset.from(parsed) : ZoneOffset.UTC);
    return new Time(instant.getEpochSecond(), instant.getNano());
  }

  private void note(Node node, Form given) {
    if (form != null && form != given) {
      throw node.error(
          node.name() + " is " + given.words + ", and the first time is " + form.words);
    }
    form = given;
  }

  boolean areDates() {
    return form == Form.ZONED || form == Form.LOCAL;
  }

  /** How many orders there are to one whole. */
  private long scale() {
    long scale = fractions ? BILLION : 1;
    while (scale > 1 && latest - earliest >= LARGEST / scale) {
      scale /= 10;
    }
    return scale;
  }

  long order(Time time) {
    long scale = scale();
    return (time.whole() - earliest) * scale + time.billionths() / (BILLION / scale);
  }

  /**
   * The milliseconds since the history's first second began, given how many there are to one whole.
   */
  long millis(Time time, double perWhole) {
    long origin = earliest - Math.floorMod(earliest, Math.round(1000 / perWhole));
    return (long) ((time.whole() - origin + time.billionths() / 1e9) * perWhole);
  }

  /** A time after which nothing happens. */
  Time end() {
    return new Time(latest, BILLION - 1);
  }

  /** The time with this order, as the file might spell it. */
  String show(long order) {
    long scale = scale();
    long whole = earliest + order / scale;
    long billionths = order % scale * (BILLION / scale);
    if (areDates()) {
      String utc = Instant.ofEpochSecond(whole, billionths).toString();
      return form == Form.LOCAL ? utc.replace("Z", "") : utc;
    }
    return BigDecimal.valueOf(billionths, 9)
        .add(BigDecimal.valueOf(whole))
        .stripTrailingZeros()
        .toPlainString();
  }
}
