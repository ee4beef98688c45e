package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.files.Contracts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Contracts, calls and contents in few words. Every call is Alice's unless it names a caller. */
public final class Calls {
  public static final Caller ALICE = Caller.of("alice");
  public static final Caller BOB = Caller.of("bob");
  public static final Message TOOL_CALL =
      new Message("assistant", "m8", Map.of(), List.of(new ToolCall("t1", "find", "{}")), null);
  public static final Message TOOL_RESULT = new Message("tool", "m9", Map.of(), List.of(), "t1");
  public static final Outcome CUT_OFF = new Outcome.Unknown("cut off");

  private Calls() {}

  public static Contract chat(String... lines) {
    return Contracts.parse("memory: conversation\n" + String.join("\n", lines), "test");
  }

  public static Contract longTerm(String... lines) {
    return Contracts.parse("memory: long-term\n" + String.join("\n", lines), "test");
  }

  public static Moment at(long order) {
    return new Moment(order, 0, 0, 0);
  }

  public static Call call(Operation operation, Outcome outcome) {
    return new Call(1, 0, 0, operation, outcome, at(1), at(2));
  }

  public static Call call(Operation operation, Answer answer) {
    return call(operation, new Outcome.Ok(answer));
  }

  public static Call done(Operation operation) {
    return call(operation, Answer.DONE);
  }

  public static List<Message> messages(String... contents) {
    return Stream.of(contents).map(Message::of).toList();
  }

  public static MemoryRecord numbered(int n) {
    return new MemoryRecord("r" + n, "m" + n);
  }

  public static Answer hits(MemoryRecord... records) {
    return new Answer.Hits(Stream.of(records).map(Hit::new).toList());
  }

  /** A map in this order, whose values may be null. */
  public static Map<String, Object> map(Object... keysAndValues) {
    Map<String, Object> map = new LinkedHashMap<>();
    for (int at = 0; at < keysAndValues.length; at += 2) {
      map.put((String) keysAndValues[at], keysAndValues[at + 1]);
    }
    return map;
  }
}
