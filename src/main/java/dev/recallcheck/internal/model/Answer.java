package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.stream.Stream;

/** What a call returned. */
public sealed interface Answer {
  @SuppressWarnings("ClassInitializationDeadlock") // Only this line ever makes one.
  Answer DONE = new Done();

  default List<Message> messages() {
    return List.of();
  }

  default List<Hit> hits() {
    return List.of();
  }

  /** The contents and record texts in it. */
  default List<String> texts() {
    return Stream.concat(
            messages().stream().map(Message::content), hits().stream().map(h -> h.record().text()))
        .toList();
  }

  record Done() implements Answer {}

  /** From history, or at most one from pop. */
  record Messages(@Override List<Message> messages) implements Answer {}

  /** From search or list, or at most one from get. */
  record Hits(@Override List<Hit> hits) implements Answer {}

  /** From replaceIf. */
  record Flag(boolean value) implements Answer {}

  /** From a put: the id of each record written. */
  record Ids(List<String> ids) implements Answer {}
}
