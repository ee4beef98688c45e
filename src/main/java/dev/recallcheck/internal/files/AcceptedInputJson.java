package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.model.AcceptedInput;
import dev.recallcheck.internal.model.IdField;
import dev.recallcheck.internal.model.IdRule;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The {@code input} of a contract. */
final class AcceptedInputJson {
  private static final String ALL_IDS = "ids";
  private static final String TEXTS = "texts";
  private static final String RESERVED_KEYS = "reservedKeys";

  /** Shorter ones leave no room for the ids and the tokens of a scenario. */
  private static final int SHORTEST_ID = 4;

  private static final int SHORTEST_TEXT = 32;

  private AcceptedInputJson() {}

  static AcceptedInput read(Node input) {
    Stream<String> fields = Stream.of(IdField.values()).map(field -> field.plural);
    input.only(
        Stream.concat(Stream.of(ALL_IDS, TEXTS, RESERVED_KEYS), fields).toArray(String[]::new));
    input.entries().keySet().forEach(input::required);
    Optional<IdRule> usual = input.optional(ALL_IDS).map(AcceptedInputJson::rule);
    Map<IdField, IdRule> ids = new EnumMap<>(IdField.class);
    for (IdField field : IdField.values()) {
      input
          .optional(field.plural)
          .map(AcceptedInputJson::rule)
          .or(() -> usual)
          .ifPresent(rule -> ids.put(field, rule));
    }
    Set<String> keys = new TreeSet<>();
    input.optional(RESERVED_KEYS).ifPresent(list -> list.words().forEach(k -> keys.add(k.text())));
    Optional<Node> length =
        input.optional(TEXTS).map(rule -> rule.only("length").required("length"));
    return new AcceptedInput(ids, length.map(n -> n.atLeast(SHORTEST_TEXT)).orElse(null), keys);
  }

  private static IdRule rule(Node rule) {
    rule.only("pattern", "length").entries().keySet().forEach(rule::required);
    return new IdRule(
        rule.optional("pattern").map(AcceptedInputJson::pattern).orElse(null),
        rule.optional("length").map(length -> length.atLeast(SHORTEST_ID)).orElse(null));
  }

  private static String pattern(Node pattern) {
    if (pattern.value() instanceof List) {
      throw pattern.error("a pattern that begins with [ needs quotes around it");
    }
    try {
      return Pattern.compile(pattern.text()).pattern();
    } catch (PatternSyntaxException e) {
      throw pattern.error("pattern is no regular expression: " + e.getDescription());
    }
  }

  static ObjectNode write(AcceptedInput input) {
    ObjectNode json = Json.object();
    List<IdRule> rules = List.copyOf(input.ids().values());
    if (!rules.isEmpty() && Collections.frequency(rules, rules.get(0)) == IdField.values().length) {
      write(rules.get(0), json.putObject(ALL_IDS));
    } else {
      input.ids().forEach((field, rule) -> write(rule, json.putObject(field.plural)));
    }
    Optional.ofNullable(input.textLength()).ifPresent(n -> json.putObject(TEXTS).put("length", n));
    return json.set(RESERVED_KEYS, Json.tree(input.reservedKeys()));
  }

  private static void write(IdRule rule, ObjectNode json) {
    rule.pattern().ifPresent(pattern -> json.put("pattern", pattern));
    rule.length().ifPresent(length -> json.put("length", length));
  }
}
