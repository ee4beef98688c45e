package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call returned. A memory may have a kind of its own, which gives each text as a hit. */
public interface Answer {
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

  /** The same with each id, text and metadata map changed. */
  default Answer rewrite(Rewrite change) {
    if (this instanceof Ids given) {
      return new Ids(given.ids().stream().map(change::id).toList());
    }
    if (this instanceof Sessions listed) {
      return new Sessions(listed.ids().stream().map(change::session).toList());
    }
    if (this instanceof Hits) {
      return new Hits(
          hits().stream().map(hit -> new Hit(change.record(hit.record()), hit.score())).toList());
    }
    return this instanceof Messages ? new Messages(change.messages(messages())) : this;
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

  /** From listSessions. */
  record Sessions(List<String> ids) implements Answer {}

  /** From a user's operation, as {@link ValueTree#map} copies it. */
  record Value(@Nullable Object value) implements Answer {
    public static Value of(@Nullable Object result) {
      return new Value(ValueTree.map(result, leaf -> leaf));
    }

    @Override
    public List<Message> messages() {
      return ValueTree.leaves(value, Message.class);
    }

    @Override
    public List<Hit> hits() {
      return ValueTree.leaves(value, MemoryRecord.class).stream().map(Hit::new).toList();
    }

    @Override
    public List<String> texts() {
      Stream<String> bare = ValueTree.leaves(value, String.class).stream().filter(Token::isBare);
      return Stream.concat(Answer.super.texts().stream(), bare).toList();
    }

    /** A bare string may be an id. */
    @Override
    public Answer rewrite(Rewrite change) {
      return new Value(
          ValueTree.map(
              value,
              leaf -> {
                if (leaf instanceof String id) {
                  return change.id(id);
                }
                if (leaf instanceof Message message) {
                  return change.message(message);
                }
                return leaf instanceof MemoryRecord record ? change.record(record) : leaf;
              }));
    }
  }
}
