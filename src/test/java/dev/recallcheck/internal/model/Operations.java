package dev.recallcheck.internal.model;

import static dev.recallcheck.internal.model.Argument.ID;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.memories.conversation.ConversationArguments;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.conversation.Conversations;
import dev.recallcheck.internal.memories.longterm.LongTerm;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import java.util.List;
import java.util.Map;

/** Each operation in one call, for tests. */
public final class Operations {
  public static final Memory CONVERSATION = Memories.instance(Conversations.class);
  public static final Memory LONG_TERM = Memories.instance(LongTerm.class);

  private Operations() {}

  public static Operation append(Caller caller, List<Message> messages) {
    return ConversationOperation.APPEND.by(caller).withMessages(messages);
  }

  /** With {@code last} null, the whole history. */
  public static Operation history(Caller caller, Integer last) {
    return last == null
        ? ConversationOperation.HISTORY.by(caller)
        : ConversationOperation.LAST.by(caller).with(ConversationArguments.LAST, last);
  }

  /** With {@code expected} not null, a replaceIf. */
  public static Operation replace(Caller caller, List<Message> expected, List<Message> messages) {
    return expected == null
        ? ConversationOperation.REPLACE.by(caller).withMessages(messages)
        : ConversationOperation.REPLACE_IF
            .by(caller)
            .with(ConversationArguments.EXPECTED, expected)
            .withMessages(messages);
  }

  public static Operation whole(OperationType type, Caller caller) {
    return type.by(caller);
  }

  public static Operation byId(OperationType type, Caller caller, String id) {
    return type.by(caller).with(ID, id);
  }

  public static Operation put(Caller caller, MemoryRecord record) {
    return RecordOperation.PUT.by(caller).with(Argument.RECORD, record);
  }

  /** With readers, a share. */
  public static Operation put(Caller caller, MemoryRecord record, List<String> readers) {
    return readers.isEmpty()
        ? put(caller, record)
        : RecordOperation.SHARE
            .by(caller)
            .with(Argument.RECORD, record)
            .with(Argument.READERS, readers);
  }

  public static Operation putAll(Caller caller, List<MemoryRecord> records) {
    return RecordOperation.PUT_ALL.by(caller).with(Argument.RECORDS, records);
  }

  public static Operation search(Caller caller, Query query) {
    return RecordOperation.SEARCH.by(caller).with(Argument.QUERY, query);
  }

  public static Operation update(
      Caller caller, String id, String text, Map<String, Object> metadata) {
    return byId(RecordOperation.UPDATE, caller, id)
        .with(Argument.TEXT, text)
        .with(Argument.METADATA, metadata);
  }
}
