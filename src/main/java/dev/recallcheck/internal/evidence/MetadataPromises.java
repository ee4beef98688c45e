package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Feature;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.generate.AwkwardValues;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Inventory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** That each declared type of metadata comes back, and numbers at the precision promised. */
public final class MetadataPromises {
  private MetadataPromises() {}

  static List<Promise> of(ScenarioTerms terms) {
    Contract contract = terms.contract();
    List<Promise> all = new ArrayList<>();
    List<Object> delicate = new ArrayList<>();
    Predicate<@Nullable Object> needsPrecision =
        value -> value instanceof Number number && needsPrecision(contract, number);
    for (Feature type : AwkwardValues.types(terms.profile())) {
      List<Object> values = AwkwardValues.of(type);
      all.add(carried(contract, Words.of(type), value -> typeOf(value) == type, values));
      values.stream().filter(needsPrecision).forEach(delicate::add);
    }
    if (!delicate.isEmpty()) {
      // A layer may refuse the numbers that it could not keep.
      all.add(carried(contract, "numbers", needsPrecision, delicate).optional());
    }
    return all;
  }

  /** A plain key, other than those that the layer sets itself. */
  public static String key(Contract contract, int number) {
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> "k" + n)
        .filter(key -> !contract.fields().addedKeys().contains(key))
        .skip(number)
        .findFirst()
        .orElseThrow();
  }

  private static Promise carried(
      Contract contract, String name, Predicate<@Nullable Object> wanted, List<Object> examples) {
    Set<String> added = contract.fields().addedKeys();
    Predicate<Map<String, @Nullable Object>> has =
        map ->
            map.keySet().stream()
                .anyMatch(key -> !added.contains(key) && wanted.test(map.get(key)));
    Consumer<ScenarioDraft> aim =
        draft ->
            draft.store(
                draft.alice(), draft.token(), Map.of(key(contract, 0), draft.inTurn(examples)));
    return new Promise(name, run -> run.kept(seen -> has.test(seen.item().metadata())), aim)
        .refusable(operation -> Inventory.of(List.of(operation)).maps().stream().anyMatch(has));
  }

  private static @Nullable Feature typeOf(@Nullable Object value) {
    if (value instanceof List<?> list) {
      boolean flat =
          list.stream().map(MetadataPromises::typeOf).distinct().count() <= 1
              && list.stream().noneMatch(item -> item instanceof Map || item instanceof List);
      return flat ? Feature.LIST_METADATA : Feature.NESTED_METADATA;
    }
    if (value instanceof Number number) {
      return number.doubleValue() % 1 == 0 ? Feature.INTEGER_METADATA : Feature.FRACTION_METADATA;
    }
    if (value instanceof String || value instanceof Boolean) {
      return value instanceof String ? Feature.STRING_METADATA : Feature.BOOLEAN_METADATA;
    }
    // A null in a record may come back as no key, and so shows nothing.
    return value instanceof Map ? Feature.NESTED_METADATA : null;
  }

  /** Whether the next lower precision would change it. */
  private static boolean needsPrecision(Contract contract, Number number) {
    return switch (contract.fields().numbers()) {
      case EXACT -> number instanceof Long whole && (long) whole.doubleValue() != whole;
      case DOUBLE -> number.floatValue() != number.doubleValue();
      case FLOAT -> false;
    };
  }
}
