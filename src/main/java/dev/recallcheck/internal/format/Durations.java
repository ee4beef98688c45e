package dev.recallcheck.internal.format;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Durations as people write them: {@code 90s}, {@code 60 min}, {@code 1h30m}, {@code 1.5h}, {@code
 * PT1H}.
 */
public final class Durations {
  private static final String NUMBER = "\\d{1,15}(?:\\.\\d{1,9})?|\\.\\d{1,9}";
  private static final Pattern PART = Pattern.compile("\\G ?(" + NUMBER + ") ?([a-z]+)");
  private static final BigDecimal LONGEST = BigDecimal.valueOf(Duration.ofDays(36_500).toMillis());

  private Durations() {}

  /** Parses a positive duration, or throws {@link IllegalArgumentException} with the cause. */
  public static Duration parse(String text) {
    String tidy = text.replaceAll("[\\s\\h]+", " ").strip().toLowerCase(Locale.ROOT);
    if (tidy.matches(NUMBER)) {
      throw new IllegalArgumentException(
          "%s has no unit; write for example %2$ss, %2$sm or %2$sh"
              .formatted(Show.quoted(text), tidy));
    }
    BigDecimal millis;
    try {
      millis =
          tidy.startsWith("p") ? BigDecimal.valueOf(Duration.parse(tidy).toMillis()) : parts(tidy);
    } catch (DateTimeException | ArithmeticException e) {
      throw new IllegalArgumentException(
          Show.quoted(text) + " is not a duration such as 500ms, 30s, 15m, 1h or 7d");
    }
    if (millis.compareTo(BigDecimal.ONE) < 0 || millis.compareTo(LONGEST) > 0) {
      throw new IllegalArgumentException(Show.quoted(text) + " must be from 1ms to 100 years");
    }
    return Duration.ofMillis(millis.longValue());
  }

  private static BigDecimal parts(String tidy) {
    BigDecimal millis = BigDecimal.ZERO;
    int end = 0;
    for (Matcher part = PART.matcher(tidy); part.find(); end = part.end()) {
      long unit =
          switch (part.group(2)) {
            case "ms", "msec", "milli", "millis", "millisecond", "milliseconds" -> 1;
            case "s", "sec", "secs", "second", "seconds" -> 1000;
            case "m", "min", "mins", "minute", "minutes" -> 60_000;
            case "h", "hr", "hrs", "hour", "hours" -> 3_600_000;
            case "d", "day", "days" -> 86_400_000;
            case "w", "week", "weeks" -> 604_800_000;
            default -> throw new DateTimeException(tidy);
          };
      millis = millis.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit)));
    }
    if (end == 0 || end < tidy.length()) {
      throw new DateTimeException(tidy);
    }
    return millis;
  }
}
