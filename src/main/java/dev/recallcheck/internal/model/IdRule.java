package dev.recallcheck.internal.model;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.format.Show;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a layer demands of an id, and which id it is therefore sent for each of a scenario's. No two
 * are sent the same, and unless two would be, an id is sent the same in every check. Thread-safe.
 */
public final class IdRule {
  private static final int MOST_TRIES = 1000;
  private static final int PLAIN_LENGTH = 8;

  /** A sign in a stand-in could cause a failure that its scenario then does not explain. */
  private static final int TRIES_WITHOUT_SIGNS = 50;

  private final @Nullable String pattern;
  private final @Nullable Integer length;
  private final Predicate<String> fitsPattern;
  private final Map<String, String> sent = new HashMap<>();
  private final Map<String, String> meant = new HashMap<>();

  /** Either part may be left out. */
  public IdRule(@Nullable String pattern, @Nullable Integer length) {
    this.pattern = pattern;
    this.length = length;
    this.fitsPattern = pattern == null ? any -> true : Pattern.compile(pattern).asMatchPredicate();
  }

  public Optional<String> pattern() {
    return Optional.ofNullable(pattern);
  }

  public Optional<Integer> length() {
    return Optional.ofNullable(length);
  }

  boolean accepts(String id) {
    return (length == null || id.length() <= length) && fitsPattern.test(id);
  }

  synchronized String sent(String id) {
    String chosen = sent.computeIfAbsent(id, this::choose);
    meant.put(chosen, id);
    return chosen;
  }

  synchronized String meant(String id) {
    return meant.getOrDefault(id, id);
  }

  private String choose(String id) {
    if (accepts(id) && !meant.containsKey(id)) {
      return id;
    }
    Random random =
        new Random(
            id.chars()
                .asLongStream()
                .reduce(1, (hash, c) -> new SplittableRandom(hash + c).nextLong()));
    for (int tries = 0; tries < MOST_TRIES; tries++) {
      String candidate = candidate(random, tries);
      boolean plainEnough = tries >= TRIES_WITHOUT_SIGNS || candidate.matches("\\p{Alnum}+");
      if (plainEnough && accepts(candidate) && !meant.containsKey(candidate)) {
        return candidate;
      }
    }
    throw new SetupException(
        "cannot make enough ids that the contract's input accepts. Give a pattern and a length that 100,000 ids fit, without look-arounds");
  }

  private String candidate(Random random, int tries) {
    int most = Math.min(PLAIN_LENGTH, length().orElse(PLAIN_LENGTH));
    String shape = pattern == null || tries == 0 ? "[a-z]{" + most + "}" : pattern;
    RgxGenProperties properties = new RgxGenProperties();
    RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(properties, most);
    try {
      return RgxGen.parse(properties, shape).generate(random);
    } catch (RuntimeException e) {
      throw new SetupException(
          "cannot make ids from the pattern " + Show.quoted(shape) + " in the contract's input", e);
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof IdRule rule
        && Objects.equals(pattern, rule.pattern)
        && Objects.equals(length, rule.length);
  }

  @Override
  public int hashCode() {
    return Objects.hash(pattern, length);
  }
}
