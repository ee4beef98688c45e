package dev.recallcheck.internal.search;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of several shares of a seed's scenarios.
 *
 * @param number from 1 to {@code count}
 */
public record Shard(int number, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final Pattern FORM = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");

  /** CI matrices count from 1 and Kubernetes from 0, so 0 is another name for the last. */
  public static Shard of(int number, int count) {
    if (count < 1 || number < 0 || number > count) {
      throw new SetupException(
          "there is no shard %s/%s; they count from 1 to N, or from 0 to N-1"
              .formatted(number, count));
    }
    return new Shard(number == 0 ? count : number, count);
  }

  public static Shard parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches()) {
      throw new SetupException(Show.quoted(text) + " is not a shard such as 2/4");
    }
    return of(Integer.parseInt(form.group(1)), Integer.parseInt(form.group(2)));
  }

  /** The file in which it leaves its result. */
  public Path resultIn(Path reports) {
    return reports.resolve("shard-" + number + "-of-" + count + ".jsonl");
  }

  /**
   * The number of its n-th scenario. Each block of {@code count} is dealt out from another start,
   * because the kinds of scenario take turns and a shard would else see only some of them.
   */
  long scenario(int n) {
    return (long) n * count + (number + new SplittableRandom(n).nextInt(count)) % count;
  }

  @Override
  public String toString() {
    return number + "/" + count;
  }
}
