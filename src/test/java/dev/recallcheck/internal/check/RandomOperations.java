package dev.recallcheck.internal.check;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.check.SmallHistory.Aspect;
import dev.recallcheck.internal.memories.conversation.ConversationArguments;
import dev.recallcheck.internal.memories.conversation.ConversationOperation;
import dev.recallcheck.internal.memories.longterm.RecordOperation;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** Draws the operations of a {@link SmallHistory}. */
final class RandomOperations {
  private final Random random;
  private final boolean records;
  private final Set<Aspect> aspects;

  /** What the store has held so far, for a replaceIf to expect. */
  private final List<Map<Object, Object>> states;

  private int tokens;

  RandomOperations(
      Random random, boolean records, Set<Aspect> aspects, List<Map<Object, Object>> states) {
    this.random = random;
    this.records = records;
    this.aspects = aspects;
    this.states = states;
  }

  OperationType type(boolean first) {
    List<OperationType> types = new ArrayList<>();
    OperationType adds = records ? RecordOperation.PUT : ConversationOperation.APPEND;
    types.addAll(List.of(adds, adds, records ? RecordOperation.PUT_ALL : adds));
    types.addAll(
        records && aspects.contains(Aspect.SHARING)
            ? Collections.nCopies(3, RecordOperation.SHARE)
            : List.of());
    if (!first) {
      types.addAll(
          records ? List.of(RecordOperation.values()) : List.of(ConversationOperation.values()));
      types.removeIf(type -> type.has(OperationType.Trait.SPANS_USER));
      types.removeIf(type -> type == RecordOperation.SHARE && !aspects.contains(Aspect.SHARING));
    }
    if (!first && aspects.contains(Aspect.NEW_OPERATION)) {
      types.addAll(
          Collections.nCopies(
              4,
              records
                  ? NewOperations.KEEP_ONLY
                  : pick(NewOperations.DROP_OLDEST, NewOperations.SHOUT)));
    }
    return pick(types);
  }

  OperationType closingType() {
    return records
        ? pick(RecordOperation.LIST, RecordOperation.SEARCH)
        : ConversationOperation.HISTORY;
  }

  Operation operation(OperationType type, Caller caller) {
    Operation operation = type.by(caller);
    for (Argument<?> argument : type.arguments()) {
      operation = withArgument(operation, argument, value(argument, caller));
    }
    return type.flaw(operation).isPresent() ? operation(type, caller) : operation;
  }

  private Object value(Argument<?> argument, Caller caller) {
    Map<Argument<?>, Supplier<?>> values =
        Map.ofEntries(
            Map.entry(Argument.MESSAGES, () -> messages(1 + random.nextInt(2))),
            Map.entry(Argument.REPLACEMENT, () -> messages(random.nextInt(3))),
            Map.entry(ConversationArguments.LAST, () -> random.nextInt(3)),
            Map.entry(
                ConversationArguments.EXPECTED,
                () ->
                    PlainModel.messagesIn(
                        random.nextInt(3) > 0 ? states.get(states.size() - 1) : pick(states),
                        caller)),
            Map.entry(Argument.RECORD, () -> record(pick(SmallHistory.IDS))),
            Map.entry(Argument.RECORDS, () -> SmallHistory.IDS.stream().map(this::record).toList()),
            Map.entry(
                Argument.READERS, () -> List.of(caller.user().equals("bob") ? "alice" : "bob")),
            Map.entry(Argument.ID, () -> pick(SmallHistory.IDS)),
            Map.entry(Argument.TEXT, () -> random.nextBoolean() ? text() : null),
            Map.entry(Argument.METADATA, () -> random.nextBoolean() ? metadata() : null),
            Map.entry(Argument.QUERY, () -> new Query(SmallHistory.QUERY, 1 + random.nextInt(3))));
    return values.get(argument).get();
  }

  @SuppressWarnings("unchecked")
  private static <T> Operation withArgument(
      Operation operation, Argument<T> argument, Object value) {
    return operation.with(argument, (T) value);
  }

  private List<Message> messages(int count) {
    List<Message> messages = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      if (aspects.contains(Aspect.TOOL_RESULTS) && random.nextInt(3) == 0) {
        messages.add(new Message("tool", text(), Map.of(), List.of(), "t1"));
      } else {
        messages.add(
            new Message(
                aspects.contains(Aspect.REJECTIONS) ? pick("user", "assistant") : "user",
                text(),
                Map.of()));
      }
    }
    return messages;
  }

  private MemoryRecord record(String id) {
    return new MemoryRecord(id, text(), random.nextBoolean() ? metadata() : Map.of());
  }

  private Map<String, Object> metadata() {
    return Map.of(pick("x", "y"), (long) ++tokens);
  }

  private String text() {
    return aspects.contains(Aspect.REPEATED_TEXTS) && random.nextBoolean()
        ? "same"
        : "m" + ++tokens;
  }

  @SafeVarargs
  private <T> T pick(T... choices) {
    return pick(List.of(choices));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
