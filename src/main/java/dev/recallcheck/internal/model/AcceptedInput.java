package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a contract says that its layer accepts. A check sends nothing else.
 *
 * @param textLength null if a text may have any
 */
public record AcceptedInput(
    Map<IdField, IdRule> ids, @Nullable Integer textLength, Set<String> reservedKeys) {
  public static final AcceptedInput ANY = new AcceptedInput(Map.of(), null, Set.of());

  public boolean accepts(IdField field, String id) {
    IdRule rule = ids.get(field);
    return rule == null || rule.accepts(id);
  }

  /** Whether a pattern says which ids the layer takes, so that it may refuse none of them. */
  public boolean hasPattern(IdField field) {
    IdRule rule = ids.get(field);
    return rule != null && rule.pattern().isPresent();
  }

  /** Whether all that the operation carries is within these bounds. */
  public boolean accepts(Operation operation) {
    return withAcceptedValues(operation).equals(operation)
        && IdField.in(operation).stream().allMatch(id -> accepts(id.getKey(), id.getValue()));
  }

  /** The operation with its texts cut to the length, and without the reserved keys. */
  public Operation withAcceptedValues(Operation operation) {
    if (textLength == null && reservedKeys.isEmpty()) {
      return operation;
    }
    return operation
        .rewrite(Rewrite.TEXTS.by(this::cut))
        .rewrite(Rewrite.editing(metadata -> metadata.keySet().removeAll(reservedKeys)))
        .rewrite(Rewrite.QUERIES.by(this::withoutReservedKeys));
  }

  private Query withoutReservedKeys(Query query) {
    List<Condition> filter =
        query.filter().stream().filter(each -> !reservedKeys.contains(each.key())).toList();
    return new Query(query.text(), query.k(), filter, query.minScore());
  }

  /** A token that would be cut off ends the text instead. */
  private String cut(String text) {
    if (textLength == null || text.length() <= textLength) {
      return text;
    }
    String start = start(text, textLength);
    if (!Token.isIn(text) || Token.of(start).equals(Token.of(text))) {
      return start;
    }
    String end = " " + Token.of(text);
    return start(text, Math.max(1, textLength - end.length())) + end;
  }

  private static String start(String text, int length) {
    return text.substring(0, Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length);
  }
}
