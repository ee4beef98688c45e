package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A change to the values inside an operation. For one sort of value, write {@code
 * Rewrite.NAMES.by(change)}. For several, override their methods: each sees its sort of value
 * wherever it stands.
 */
public interface Rewrite {
  Sort<String> NAMES = new Sort<>();
  Sort<String> IDS = new Sort<>();
  Sort<String> SESSIONS = new Sort<>();
  Sort<String> TEXTS = new Sort<>();
  Sort<String> WRITTEN_TEXTS = new Sort<>();
  Sort<Map<String, @Nullable Object>> METADATA = new Sort<>();
  Sort<Caller> CALLERS = new Sort<>();
  Sort<Message> MESSAGES = new Sort<>();
  Sort<MemoryRecord> RECORDS = new Sort<>();
  Sort<Query> QUERIES = new Sort<>();

  /** One sort of value. */
  final class Sort<T> {
    /** Changes each value of this sort, and no other. */
    public Rewrite by(UnaryOperator<T> change) {
      return new Rewrite() {
        @Override
        @SuppressWarnings("unchecked") // With the same sort, V is T.
        public <V> V value(Sort<V> sort, V value) {
          return Sort.this.equals(sort) ? (V) change.apply((T) value) : value;
        }
      };
    }
  }

  /** Makes the edit to a copy of each metadata map. */
  static Rewrite editing(Consumer<Map<String, @Nullable Object>> edit) {
    return METADATA.by(
        metadata -> {
          Map<String, @Nullable Object> copy = new LinkedHashMap<>(metadata);
          edit.accept(copy);
          return Collections.unmodifiableMap(copy);
        });
  }

  /** Sees each value after its parts. */
  default <T> T value(Sort<T> sort, T value) {
    return value;
  }

  /** A user, session, agent or record id. */
  default String name(String name) {
    return value(NAMES, name);
  }

  /** Message content, record text or a query. */
  default String text(String text) {
    return value(TEXTS, text);
  }

  /** Any text but a query. */
  default String writtenText(String text) {
    return value(WRITTEN_TEXTS, text(text));
  }

  default Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
    return value(METADATA, metadata);
  }

  default Caller caller(Caller caller) {
    String user = name(caller.user());
    String session = caller.session() == null ? null : session(caller.session());
    String agent = caller.agent() == null ? null : name(caller.agent());
    return value(CALLERS, new Caller(user, session, agent));
  }

  default String session(String session) {
    return value(SESSIONS, name(session));
  }

  default String id(String id) {
    return value(IDS, name(id));
  }

  default Message message(Message message) {
    Message reworded = message.withContent(writtenText(message.content()));
    return value(MESSAGES, reworded.withMetadata(metadata(message.metadata())));
  }

  default List<Message> messages(List<Message> messages) {
    return messages.stream().map(this::message).toList();
  }

  default MemoryRecord record(MemoryRecord record) {
    return value(
        RECORDS,
        new MemoryRecord(id(record.id()), writtenText(record.text()), metadata(record.metadata())));
  }

  default Query query(Query query) {
    return value(
        QUERIES, new Query(text(query.text()), query.k(), query.filter(), query.minScore()));
  }
}
