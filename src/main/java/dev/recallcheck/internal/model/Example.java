package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * What the {@link OperationType#forms} of an operation are made from.
 *
 * @param id the id of an item of the caller's
 * @param held what the caller is thought to hold, oldest first, with records in the form of
 *     messages
 * @param fresh two items that nothing has written yet
 * @param reader another user
 */
public record Example(
    Caller caller, String id, List<Message> held, List<MemoryRecord> fresh, String reader) {
  /** Of a caller who holds one plain item, with this id and text. */
  public static Example of(Caller caller, String id, String text, Supplier<String> tokens) {
    List<MemoryRecord> fresh =
        Stream.generate(tokens)
            .limit(2)
            .map(token -> new MemoryRecord(Token.id(token), token))
            .toList();
    return new Example(caller, id, List.of(Message.of(text)), fresh, "bob");
  }

  /** The token of the newest item that the caller holds, or else a word that no item has. */
  public String word() {
    String newest = held.isEmpty() ? "" : held.get(held.size() - 1).content();
    return Token.isIn(newest) ? Token.of(newest) : "far";
  }

  public List<Message> newMessages() {
    return fresh.stream().map(item -> new Message("user", item.text(), item.metadata())).toList();
  }

  public MemoryRecord newRecord() {
    return fresh.get(0);
  }
}
