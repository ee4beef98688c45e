package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The forms of answer that the core knows. */
public enum UsualForm implements AnswerForm {
  NOTHING,
  FLAG,
  MESSAGES,
  /** One message, or none. */
  MESSAGE,
  RECORDS,
  /** One record, or none. */
  RECORD,
  IDS,
  ID,
  SESSIONS,
  /** Whatever a user's operation answers. No file holds one. */
  VALUE;

  private boolean isSingle() {
    return this == MESSAGE || this == RECORD || this == ID;
  }

  @Override
  public boolean tellsState() {
    return this != NOTHING && this != IDS && this != ID;
  }

  @Override
  public Answer of(List<?> items) {
    return switch (this) {
      case NOTHING -> Answer.DONE;
      case FLAG -> new Answer.Flag(items.contains(true));
      case MESSAGES, MESSAGE ->
          new Answer.Messages(items.stream().map(Message.class::cast).toList());
      case RECORDS, RECORD ->
          new Answer.Hits(
              items.stream()
                  .map(item -> item instanceof MemoryRecord record ? new Hit(record) : (Hit) item)
                  .toList());
      case VALUE -> Answer.Value.of(items);
      case SESSIONS -> new Answer.Sessions(items.stream().map(String.class::cast).toList());
      case IDS, ID -> new Answer.Ids(items.stream().map(String.class::cast).toList());
    };
  }

  @Override
  public Answer read(Node result, Operation operation) {
    return switch (this) {
      case NOTHING -> Answer.DONE;
      case FLAG -> new Answer.Flag(result.bool());
      case VALUE -> Answer.Value.of(result.plain());
      case SESSIONS -> new Answer.Sessions(result.list().stream().map(Node::text).toList());
      case MESSAGES, MESSAGE ->
          new Answer.Messages(items(result).stream().map(ValueJson::answeredMessage).toList());
      case RECORDS, RECORD -> new Answer.Hits(items(result).stream().map(ValueJson::hit).toList());
      case ID -> new Answer.Ids(List.of(id(result).orElse(operation.ids().get(0))));
      case IDS ->
          new Answer.Ids(
              result.value() instanceof List
                  ? result.list().stream().map(item -> id(item).orElseGet(item::string)).toList()
                  : operation.ids());
    };
  }

  @Override
  public Answer readStrictly(Node result, Operation operation) {
    for (Node item : result.value() instanceof List ? result.list() : List.of(result)) {
      if (item.isMap() && (this == MESSAGES || this == MESSAGE)) {
        ValueJson.onlyMessageKeys(item);
      } else if (item.isMap() && (this == RECORDS || this == RECORD)) {
        item.only("id", "text", "metadata", "score");
      }
    }
    return read(result, operation);
  }

  private List<Node> items(Node result) {
    if (!isSingle()) {
      return result.list();
    }
    return result.value() == null ? List.of() : List.of(result);
  }

  /** The id that a store chose, given bare or inside the record. */
  private static Optional<String> id(Node result) {
    return (result.isMap() ? result.optional("id") : Optional.of(result))
        .filter(node -> node.value() instanceof String || node.value() instanceof Long)
        .map(Node::text);
  }

  @Override
  public @Nullable Object write(Answer answer) {
    if (answer instanceof Answer.Flag flag) {
      return flag.value();
    }
    if (answer instanceof Answer.Sessions listed) {
      return listed.ids();
    }
    List<?> items =
        answer instanceof Answer.Ids given
            ? given.ids()
            : answer.hits().isEmpty() ? answer.messages() : answer.hits();
    if (isSingle()) {
      return items.isEmpty() ? null : ValueJson.write(items.get(0), true);
    }
    return ValueJson.write(items, true);
  }

  @Override
  public String show(Answer answer) {
    if (answer instanceof Answer.Flag flag) {
      return String.valueOf(flag.value());
    }
    if (answer instanceof Answer.Value own) {
      return ValueTree.show(own.value());
    }
    if (answer instanceof Answer.Sessions listed) {
      return "[" + Show.items(listed.ids(), Show::name) + "]";
    }
    String items =
        Show.items(answer.messages(), ValueText::message)
            + Show.items(answer.hits(), hit -> ValueText.record(hit.record()));
    return switch (this) {
      case MESSAGE, RECORD -> items.isEmpty() ? "nothing" : items;
      case MESSAGES, RECORDS -> "[" + items + "]";
      case NOTHING, FLAG, IDS, ID, SESSIONS, VALUE -> "";
    };
  }
}
