package dev.recallcheck.internal.shrink;

import dev.recallcheck.internal.model.Additions;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.Samples;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Shrinks each id, text and metadata map that a user's arbitrary gave, as that arbitrary does. */
final class ShrinkSupplied {
  private ShrinkSupplied() {}

  /** A value of a scenario, as its arbitrary gave it, and how to put another in its place. */
  private record Supplied<T>(
      Samples<T> samples, T drawn, Function<T, Optional<Rewrite>> replacing) {
    Stream<Rewrite> simpler() {
      return samples.simpler(drawn).stream().flatMap(other -> replacing.apply(other).stream());
    }

    long weight() {
      return samples.weight(drawn);
    }
  }

  static Stream<Scenario> candidates(Scenario scenario, Additions supplied) {
    return uses(Inventory.of(scenario.operations()), supplied).stream()
        .flatMap(Supplied::simpler)
        .map(scenario::rewrite);
  }

  static long weight(Inventory used, Additions supplied) {
    return uses(used, supplied).stream().mapToLong(Supplied::weight).sum();
  }

  private static List<Supplied<?>> uses(Inventory used, Additions supplied) {
    List<Supplied<?>> uses = new ArrayList<>();
    supplied.ids().values().forEach(ids -> uses.addAll(uses(ids, used.names(), Rewrite.NAMES)));
    Optional.ofNullable(supplied.metadata())
        .ifPresent(maps -> uses.addAll(uses(maps, used.maps(), Rewrite.METADATA)));
    Samples<String> texts = supplied.texts();
    if (texts != null) {
      for (String text : used.texts()) {
        String token = Token.of(text);
        Function<String, Optional<Rewrite>> replacing =
            other -> replacing(text, other.replace("%s", token), used.texts(), Rewrite.TEXTS);
        supplied
            .drawnText(text)
            .ifPresent(drawn -> uses.add(new Supplied<>(texts, drawn, replacing)));
      }
    }
    return uses;
  }

  private static <T> List<Supplied<T>> uses(Samples<T> samples, Set<T> used, Rewrite.Sort<T> sort) {
    return used.stream()
        .filter(samples::gave)
        .map(old -> new Supplied<>(samples, old, other -> replacing(old, other, used, sort)))
        .toList();
  }

  /** No two values ever become one. */
  private static <T> Optional<Rewrite> replacing(
      T old, T other, Set<T> used, Rewrite.Sort<T> sort) {
    return used.contains(other)
        ? Optional.empty()
        : Optional.of(sort.by(value -> value.equals(old) ? other : value));
  }
}
