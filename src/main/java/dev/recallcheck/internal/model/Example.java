package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.function.Supplier;

/**
 * What an {@link OperationType#example} is made from.
 *
 * @param id the id of the item that the caller has stored last
 * @param text the text of that item
 * @param tokens gives texts that nothing has used yet
 */
public record Example(Caller caller, String id, String text, Supplier<String> tokens) {
  public List<Message> newMessages() {
    return List.of(Message.of(tokens.get()), Message.of(tokens.get()));
  }

  public MemoryRecord newRecord() {
    String token = tokens.get();
    return new MemoryRecord(Token.id(token), token);
  }
}
