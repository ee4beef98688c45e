package dev.recallcheck.internal.generate;

import dev.recallcheck.internal.LruMap;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.check.Bisection;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.model.Samples;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;
import net.jqwik.api.sessions.JqwikSession;
import org.jspecify.annotations.Nullable;

/**
 * Draws from a user's arbitrary outside of a jqwik property, and remembers how each value shrinks.
 */
public final class ArbitrarySamples<T> implements Samples<T> {
  private static final int SIZE = 1000;
  private static final int DRAWS_FOR_USUAL = 30;
  private static final int MOST_USUAL = 12;
  private static final int MOST_SIMPLER = 20;
  private static final int MOST_SHRINK_STEPS = 200;
  private static final int HEAVIEST = 1 << 30;

  /** The session of jqwik is global, and not thread-safe. */
  private static final Object SESSION = new Object();

  private final String what;
  private final Arbitrary<T> arbitrary;
  private final Map<T, Drawn<T>> lately = LruMap.create();
  private final Map<T, Drawn<T>> usual = new LinkedHashMap<>();

  private record Drawn<T>(Shrinkable<T> shrinkable, long weight) {}

  /** {@code of} says what the values are for, to follow "the arbitrary for". */
  public ArbitrarySamples(String of, Arbitrary<T> arbitrary) {
    this.what = "the arbitrary for " + of;
    this.arbitrary = arbitrary;
    List<T> all = inSession(this::firstDraws);
    // The simplest half, and the others from the whole range.
    int half = MOST_USUAL / 2;
    for (int at = 0; at < Math.min(all.size(), MOST_USUAL); at++) {
      int spread = half + (at - half) * (all.size() - 1 - half) / (half - 1);
      T chosen = all.get(at < half || all.size() <= MOST_USUAL ? at : spread);
      usual.put(chosen, known(chosen).orElseThrow());
    }
  }

  /** Maps in the form that a report gives them back in. */
  public static Samples<Map<String, @Nullable Object>> ofMetadata(
      Arbitrary<? extends Map<String, ?>> maps) {
    return new ArbitrarySamples<>("metadata", maps.map(ArbitrarySamples::asJson));
  }

  @SuppressWarnings("unchecked") // A map of strings is one in JSON too.
  private static Map<String, @Nullable Object> asJson(Map<String, ?> map) {
    return (Map<String, @Nullable Object>)
        Json.plain(map).orElseThrow(() -> new IllegalArgumentException(map + " is no JSON"));
  }

  /** Distinct values, the simplest first. */
  private List<T> firstDraws() {
    Random random = new Random(0);
    RandomGenerator<T> generator = arbitrary.generator(SIZE);
    List<Shrinkable<T>> all = new ArrayList<>();
    Stream.generate(() -> generator.next(random)).limit(DRAWS_FOR_USUAL).forEach(all::add);
    arbitrary.edgeCases(MOST_USUAL).forEach(all::add);
    Stream.iterate(
            Optional.of(all.get(0)),
            Optional::isPresent,
            step -> step.flatMap(ArbitrarySamples::simpler))
        .limit(MOST_SHRINK_STEPS)
        .reduce((earlier, later) -> later)
        .flatMap(last -> last)
        .ifPresent(all::add);
    return all.stream()
        .sorted(Comparator.comparing(Shrinkable::distance))
        .map(this::remember)
        .distinct()
        .toList();
  }

  private static <T> Optional<Shrinkable<T>> simpler(Shrinkable<T> value) {
    return value
        .shrink()
        .filter(next -> next.distance().compareTo(value.distance()) < 0)
        .findFirst();
  }

  private T remember(Shrinkable<T> shrinkable) {
    T value = Objects.requireNonNull(shrinkable.value(), "it gave null");
    lately.putIfAbsent(value, new Drawn<>(shrinkable, weightOf(shrinkable.distance())));
    return value;
  }

  private <R> R inSession(Supplier<R> work) {
    synchronized (SESSION) {
      return UserThreads.guarded(
          what,
          () -> {
            JqwikSession.start();
            try {
              return work.get();
            } finally {
              JqwikSession.finish();
            }
          });
    }
  }

  private Optional<Drawn<T>> known(T value) {
    return Optional.ofNullable(usual.get(value)).or(() -> Optional.ofNullable(lately.get(value)));
  }

  @Override
  public List<T> usual() {
    return List.copyOf(usual.keySet());
  }

  @Override
  public T draw(Random random) {
    Random own = new Random(random.nextLong());
    return inSession(() -> remember(arbitrary.generator(SIZE, true).next(own)));
  }

  @Override
  public boolean gave(T value) {
    return known(value).isPresent();
  }

  @Override
  public List<T> simpler(T value) {
    return known(value)
        .map(
            from ->
                inSession(
                    () ->
                        from.shrinkable()
                            .shrink()
                            .limit(MOST_SIMPLER)
                            .map(this::remember)
                            .toList()))
        .orElse(List.of());
  }

  @Override
  public long weight(T value) {
    return known(value).map(Drawn::weight).orElse((long) HEAVIEST);
  }

  /** A distance keeps its numbers to itself, and can only be compared. */
  private static long weightOf(ShrinkingDistance distance) {
    return distance.dimensions().stream()
        .mapToLong(
            each -> Bisection.first(0, HEAVIEST, n -> each.compareTo(ShrinkingDistance.of(n)) <= 0))
        .sum();
  }
}
