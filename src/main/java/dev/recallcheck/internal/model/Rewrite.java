package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A change to the values inside an operation. Each method sees one sort of value, wherever it
 * stands, and keeps it unless overridden.
 */
public interface Rewrite {

  /** A user, session, agent or record id. */
  default String name(String name) {
    return name;
  }

  /** Message content, record text or a query. */
  default String text(String text) {
    return text;
  }

  default Map<String, @Nullable Object> metadata(Map<String, @Nullable Object> metadata) {
    return metadata;
  }

  default Caller caller(Caller caller) {
    String session = caller.session();
    String agent = caller.agent();
    return new Caller(
        name(caller.user()),
        session == null ? null : name(session),
        agent == null ? null : name(agent));
  }

  default String id(String id) {
    return name(id);
  }

  default Message message(Message message) {
    return message.withContent(text(message.content())).withMetadata(metadata(message.metadata()));
  }

  default List<Message> messages(List<Message> messages) {
    return messages.stream().map(this::message).toList();
  }

  default MemoryRecord record(MemoryRecord record) {
    return new MemoryRecord(id(record.id()), text(record.text()), metadata(record.metadata()));
  }

  default Query query(Query query) {
    return new Query(text(query.text()), query.k(), query.filter(), query.minScore());
  }
}
