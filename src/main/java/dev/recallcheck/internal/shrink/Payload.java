package dev.recallcheck.internal.shrink;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Simplifications of what the writes carry: texts, roles and metadata. */
final class Payload {
  /** Above every token that a generated scenario has. */
  private static final int FIRST_NEW_TOKEN = 2001;

  private Payload() {}

  /** Everything plain at once, then the texts, the roles and each metadata map alone. */
  static Stream<Scenario> values(Scenario scenario, List<Object> plainest) {
    Inventory inventory = Inventory.of(scenario.operations());
    Scenario noMetadata = withoutMetadata(scenario);
    Stream<Scenario> atOnce =
        Stream.of(
            withoutRoles(texts(noMetadata, text -> true)),
            noMetadata,
            texts(scenario, text -> true),
            withoutRoles(scenario),
            tokened(scenario, text -> true));
    Stream<Scenario> eachText = inventory.texts().stream().map(one -> texts(scenario, one::equals));
    Stream<Scenario> eachMapGone =
        inventory.maps().stream().map(one -> replacing(scenario, one, Map.of()));
    Stream<Scenario> eachMap =
        inventory.maps().stream()
            .flatMap(one -> simpler(one, plainest).map(plain -> replacing(scenario, one, plain)));
    return Stream.of(atOnce, eachText, eachMapGone, eachMap).flatMap(Function.identity());
  }

  private static Stream<Map<String, @Nullable Object>> simpler(
      Map<String, @Nullable Object> map, List<Object> plainest) {
    List<Map<String, @Nullable Object>> simpler = new ArrayList<>();
    for (String key : map.keySet()) {
      Map<String, @Nullable Object> fewer = new LinkedHashMap<>(map);
      fewer.remove(key);
      simpler.add(fewer);
    }
    map.forEach(
        (key, value) -> {
          plainest.forEach(plain -> simpler.add(with(map, key, plain)));
          simpler.add(with(map, key, simpler(value)));
          if (!map.containsKey("a")) {
            Map<String, @Nullable Object> renamed = new LinkedHashMap<>(map);
            renamed.put("a", renamed.remove(key));
            simpler.add(renamed);
          }
        });
    return simpler.stream();
  }

  private static Map<String, @Nullable Object> with(
      Map<String, @Nullable Object> map, String key, @Nullable Object value) {
    Map<String, @Nullable Object> changed = new LinkedHashMap<>(map);
    changed.put(key, value);
    return changed;
  }

  /** The plainest value of the same type, which the layer is sure to have declared. */
  private static @Nullable Object simpler(@Nullable Object value) {
    if (value instanceof List<?> list && list.size() > 1) {
      return new ArrayList<>(list.subList(0, 1));
    }
    if (value instanceof Map) {
      return Map.of("a", 1L);
    }
    if (value instanceof Double) {
      return 0.5;
    }
    if (value instanceof Long) {
      return 1L;
    }
    return value instanceof String ? "a" : value;
  }

  /** Each chosen text cut down to its token. */
  static Scenario texts(Scenario scenario, Predicate<String> chosen) {
    return Rewrites.writtenTexts(scenario, text -> chosen.test(text) ? Token.of(text) : text);
  }

  /** A token of its own for each chosen text that has none. */
  static Scenario tokened(Scenario scenario, Predicate<String> chosen) {
    AtomicInteger next = new AtomicInteger(FIRST_NEW_TOKEN);
    return Rewrites.writtenTexts(
        scenario,
        text ->
            Token.isIn(text) || !chosen.test(text) ? text : Token.number(next.getAndIncrement()));
  }

  /** Each message without tools as a user's. */
  static Scenario withoutRoles(Scenario scenario) {
    return Rewrites.messages(scenario, message -> hasTools(message) ? message : byUser(message));
  }

  static Scenario withoutTools(Scenario scenario) {
    return Rewrites.messages(scenario, message -> hasTools(message) ? byUser(message) : message);
  }

  static Scenario withoutMetadata(Scenario scenario) {
    return Rewrites.metadata(scenario, map -> Map.of());
  }

  static boolean hasTools(Message message) {
    return !message.toolCalls().isEmpty() || message.toolCallId() != null;
  }

  /** The assistant's role in the place of the rarer ones. */
  static Stream<Scenario> commonRoles(Scenario scenario) {
    return Stream.of(Rewrites.messages(scenario, Payload::withCommonRole));
  }

  private static Message withCommonRole(Message message) {
    return hasTools(message) || message.role().equals("user")
        ? message
        : new Message("assistant", message.content(), message.metadata());
  }

  private static Message byUser(Message message) {
    return new Message("user", message.content(), message.metadata());
  }

  private static Scenario replacing(
      Scenario scenario, Map<String, @Nullable Object> old, Map<String, @Nullable Object> plain) {
    return Rewrites.metadata(scenario, map -> map.equals(old) ? plain : map);
  }
}
