package dev.recallcheck.internal.memories.conversation;

import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.model.PlaceContent;
import dev.recallcheck.internal.model.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A conversation as the {@link BudgetModel} holds it.
 *
 * @param messages all that it would hold without a budget
 * @param doubtful how many of the oldest the layer may have forgotten, unless they are pinned
 * @param loose the tokens that a summary may still hold, and need not
 */
public record Budgeted(List<Message> messages, int doubtful, Set<String> loose)
    implements PlaceContent {
  static final Budgeted NONE = new Budgeted(List.of(), 0, Set.of());

  public static Budgeted from(PlaceContent content) {
    return content instanceof Budgeted held ? held : NONE;
  }

  /** As the checker holds it, which has one value for all that is empty. */
  PlaceContent content() {
    return equals(NONE) ? EMPTY : this;
  }

  /** The tokens that a summary may hold. */
  Set<String> tokens() {
    Set<String> all = new HashSet<>(loose);
    all.addAll(tokensIn(messages));
    return all;
  }

  static Set<String> tokensIn(List<Message> messages) {
    return messages.stream()
        .flatMap(each -> Token.allIn(each.content()).stream())
        .collect(Collectors.toSet());
  }

  @Override
  public int size() {
    return messages.size();
  }
}
