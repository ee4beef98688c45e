package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Moves whatever reads as a time in a request or a reply, and keeps its length. It cannot know what
 * is one, so it serves only to ask whether a layer heeds its own times, and never in a run that is
 * judged.
 *
 * @param seconds how far to move each time
 * @param reach how near to the present a time must be
 */
public record Timestamps(long seconds, Duration reach) {
  private static final Pattern DATE =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)([T ])(\\d\\d:\\d\\d:\\d\\d)");

  /** Digits inside a hexadecimal id are no number. */
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<!\\p{XDigit})(\\d{1,19}(?:\\.\\d{1,20})?)(?:[eE]\\+?(\\d\\d?))?(?!\\p{XDigit})");

  public Timestamps reversed() {
    return new Timestamps(-seconds, reach);
  }

  public byte[] moved(byte[] frame) {
    String text = DATE.matcher(new String(frame, ISO_8859_1)).replaceAll(this::date);
    byte[] moved = NUMBER.matcher(text).replaceAll(this::number).getBytes(ISO_8859_1);
    for (int at = 0; at + Long.BYTES <= moved.length; at++) {
      ByteBuffer bytes = ByteBuffer.wrap(moved);
      if (movedBinary(bytes, at) || movedBinary(bytes.order(ByteOrder.LITTLE_ENDIAN), at)) {
        at += Long.BYTES - 1;
      }
    }
    return moved;
  }

  public boolean isNear(double epochSeconds) {
    return Math.abs(epochSeconds - System.currentTimeMillis() / 1e3) <= reach.toSeconds();
  }

  private String date(MatchResult match) {
    try {
      LocalDateTime time = LocalDateTime.parse(match.group(1) + "T" + match.group(3));
      return isNear((double) time.toEpochSecond(ZoneOffset.UTC))
          ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
              .format(time.plusSeconds(seconds))
              .replace("T", match.group(2))
          : match.group();
    } catch (DateTimeException e) {
      return match.group();
    }
  }

  /** Seconds, milliseconds, microseconds or nanoseconds since 1970. */
  private String number(MatchResult match) {
    BigDecimal digits = new BigDecimal(match.group(1));
    int exponent = match.group(2) == null ? 0 : Integer.parseInt(match.group(2));
    for (int places = 0; places <= 9; places += 3) {
      if (isNear(digits.movePointRight(exponent - places).doubleValue())) {
        BigDecimal by = BigDecimal.valueOf(seconds).movePointRight(places - exponent);
        String moved = digits.add(by.setScale(digits.scale(), RoundingMode.UP)).toPlainString();
        return moved.length() == match.group(1).length()
            ? moved + match.group().substring(moved.length())
            : match.group();
      }
    }
    return match.group();
  }

  /** Milliseconds as a long, and seconds as a double, as Java and Python serialise them. */
  private boolean movedBinary(ByteBuffer bytes, int at) {
    if (isNear((double) bytes.getLong(at) / 1e3)) {
      bytes.putLong(at, bytes.getLong(at) + seconds * 1000);
    } else if (isNear(bytes.getDouble(at))) {
      bytes.putDouble(at, bytes.getDouble(at) + (double) seconds);
    } else {
      return false;
    }
    return true;
  }
}
