package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One call of a memory layer, as data. */
public sealed interface Operation {

  Caller caller();

  OperationType type();

  Operation rewrite(Rewrite change);

  default String show() {
    return ShowCalls.operation(this);
  }

  /** The messages that it writes. */
  default List<Message> messages() {
    return List.of();
  }

  /** The whole records that it writes. */
  default List<MemoryRecord> records() {
    return List.of();
  }

  /** The record ids that it names. */
  default List<String> ids() {
    return records().stream().map(MemoryRecord::id).toList();
  }

  /** The contents and record texts that it writes. */
  default List<String> texts() {
    return Stream.concat(
            messages().stream().map(Message::content), records().stream().map(MemoryRecord::text))
        .toList();
  }

  /** The other users whom it lets read. */
  default List<String> readers() {
    return List.of();
  }

  record Append(Caller caller, @Override List<Message> messages) implements Operation {
    @Override
    public OperationType type() {
      return OperationType.APPEND;
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new Append(change.caller(caller), change.messages(messages));
    }
  }

  record ReadHistory(Caller caller, @Nullable Integer last) implements Operation {
    @Override
    public OperationType type() {
      return last == null ? OperationType.HISTORY : OperationType.LAST;
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new ReadHistory(change.caller(caller), last);
    }
  }

  /** An operation with no argument but its caller: clear, pop, list or deleteAll. */
  record Whole(OperationType type, Caller caller) implements Operation {
    @Override
    public Operation rewrite(Rewrite change) {
      return new Whole(type, change.caller(caller));
    }
  }

  /** A replace, or with {@code expected} a replaceIf. */
  record Replace(Caller caller, @Nullable List<Message> expected, @Override List<Message> messages)
      implements Operation {
    @Override
    public OperationType type() {
      return expected == null ? OperationType.REPLACE : OperationType.REPLACE_IF;
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new Replace(
          change.caller(caller),
          expected == null ? null : change.messages(expected),
          change.messages(messages));
    }
  }

  /** A put, or with {@code readers} a share. */
  record Put(Caller caller, MemoryRecord record, @Override List<String> readers)
      implements Operation {
    public Put(Caller caller, MemoryRecord record) {
      this(caller, record, List.of());
    }

    @Override
    public OperationType type() {
      return readers.isEmpty() ? OperationType.PUT : OperationType.SHARE;
    }

    @Override
    public List<MemoryRecord> records() {
      return List.of(record);
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new Put(
          change.caller(caller),
          change.record(record),
          readers.stream().map(change::name).toList());
    }
  }

  record PutAll(Caller caller, @Override List<MemoryRecord> records) implements Operation {
    @Override
    public OperationType type() {
      return OperationType.PUT_ALL;
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new PutAll(change.caller(caller), records.stream().map(change::record).toList());
    }
  }

  record Search(Caller caller, Query query) implements Operation {
    @Override
    public OperationType type() {
      return OperationType.SEARCH;
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new Search(change.caller(caller), change.query(query));
    }
  }

  /** An operation with no argument but one record's id: get or delete. */
  record ById(OperationType type, Caller caller, String id) implements Operation {
    @Override
    public List<String> ids() {
      return List.of(id);
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new ById(type, change.caller(caller), change.id(id));
    }
  }

  record Update(
      Caller caller,
      String id,
      @Nullable String text,
      @Nullable Map<String, @Nullable Object> metadata)
      implements Operation {
    @Override
    public OperationType type() {
      return OperationType.UPDATE;
    }

    @Override
    public List<String> ids() {
      return List.of(id);
    }

    @Override
    public List<String> texts() {
      return text == null ? List.of() : List.of(text);
    }

    @Override
    public Operation rewrite(Rewrite change) {
      return new Update(
          change.caller(caller),
          change.id(id),
          text == null ? null : change.text(text),
          metadata == null ? null : change.metadata(metadata));
    }
  }
}
