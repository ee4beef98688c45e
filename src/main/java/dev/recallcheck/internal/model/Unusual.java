package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Show;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The kinds of input that a layer may refuse. Input of none of these kinds is plain. */
public enum Unusual {
  ID,
  TEXT,
  METADATA,
  ROLE,
  SIZE,
  FILTER;

  private static final Pattern PLAIN_TEXT = Pattern.compile("[a-z0-9]{1,32}( [a-z0-9]{1,32}){0,3}");
  private static final int PLAIN_SIZE = 100;

  public static Set<Unusual> in(Operation operation) {
    Set<Unusual> kinds = EnumSet.noneOf(Unusual.class);
    Inventory inventory = Inventory.of(List.of(operation));
    if (!inventory.names().stream().allMatch(Show::isPlainName)) {
      kinds.add(ID);
    }
    if (!inventory.texts().stream().allMatch(PLAIN_TEXT.asMatchPredicate())) {
      kinds.add(TEXT);
    }
    if (!inventory.maps().isEmpty() || operation.find(Argument.METADATA).isPresent()) {
      kinds.add(METADATA);
    }
    if (operation.messages().stream().anyMatch(message -> !message.role().equals("user"))) {
      kinds.add(ROLE);
    }
    int size = size(operation);
    if (size < 1 || size > PLAIN_SIZE) {
      kinds.add(SIZE);
    }
    Query query = operation.find(Argument.QUERY).orElse(null);
    if (query != null && (!query.filter().isEmpty() || query.minScore() != null)) {
      kinds.add(FILTER);
    }
    return kinds;
  }

  private static int size(Operation operation) {
    int written = operation.texts().size();
    return operation
        .count()
        .orElse(operation.type().takes(Argument.REPLACEMENT) ? written : Math.max(1, written));
  }
}
