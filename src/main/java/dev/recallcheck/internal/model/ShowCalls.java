package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.format.Show;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

public final class ShowCalls {
  private ShowCalls() {}

  public static String operation(Operation operation) {
    Caller caller = operation.caller();
    List<String> parts = new ArrayList<>();
    Stream.of(caller.user(), caller.session(), caller.agent())
        .filter(Objects::nonNull)
        .forEach(name -> parts.add(Show.name(name)));
    if (operation instanceof Operation.Append append) {
      parts.add(Show.items(append.messages(), ShowCalls::message));
    } else if (operation instanceof Operation.Replace replace) {
      if (replace.expected() != null) {
        parts.add("expected " + messages(replace.expected()));
      }
      parts.add(messages(replace.messages()));
    } else if (operation instanceof Operation.ReadHistory read && read.last() != null) {
      parts.add("last " + read.last());
    } else if (operation instanceof Operation.Search search) {
      parts.add(query(search.query()));
    } else if (operation instanceof Operation.Update update) {
      parts.add(Show.name(update.id()));
      Optional.ofNullable(update.text()).ifPresent(text -> parts.add(Show.quoted(text)));
      Optional.ofNullable(update.metadata()).ifPresent(map -> parts.add(Show.value(map)));
    } else if (operation instanceof Operation.ById byId) {
      parts.add(Show.name(byId.id()));
    } else if (!operation.records().isEmpty()) {
      parts.add(Show.items(operation.records(), ShowCalls::record));
    }
    if (!operation.readers().isEmpty()) {
      parts.add("with " + Show.items(operation.readers(), Show::name));
    }
    return operation.type().spelling() + "(" + String.join(", ", parts) + ")";
  }

  private static String query(Query query) {
    StringBuilder out = new StringBuilder(Show.quoted(query.text()) + ", k " + query.k());
    for (Condition condition : query.filter()) {
      String sign =
          switch (condition.comparison()) {
            case EQ -> "=";
            case NE -> "!=";
            case LT -> "<";
            case LTE -> "<=";
            case GT -> ">";
            case GTE -> ">=";
          };
      out.append(", ").append(Show.name(condition.key())).append(' ').append(sign);
      out.append(' ').append(Show.value(condition.value()));
    }
    return query.minScore() == null ? out.toString() : out + ", minScore " + query.minScore();
  }

  /** The answer to an operation of this kind; empty if it has none worth showing. */
  public static String answer(OperationType kind, Answer answer) {
    if (answer instanceof Answer.Flag flag) {
      return String.valueOf(flag.value());
    }
    String items =
        Show.items(answer.messages(), ShowCalls::message)
            + Show.items(answer.hits(), hit -> record(hit.record()));
    return switch (kind) {
      case GET, POP -> items.isEmpty() ? "nothing" : items;
      case HISTORY, LAST, LIST, SEARCH -> "[" + items + "]";
      default -> "";
    };
  }

  private static String messages(List<Message> messages) {
    return "[" + Show.items(messages, ShowCalls::message) + "]";
  }

  private static String message(Message message) {
    String role = message.role().equals("user") ? "" : Show.name(message.role()) + " ";
    StringBuilder out =
        new StringBuilder(role + Show.fields(message.content(), message.metadata()));
    for (ToolCall call : message.toolCalls()) {
      out.append(" calls ").append(Show.name(String.valueOf(call.name())));
      out.append('(').append(Show.value(call.arguments())).append(") as ");
      out.append(Show.name(String.valueOf(call.id())));
    }
    String answered = message.toolCallId();
    return answered == null ? out.toString() : out + " answers " + Show.name(answered);
  }

  private static String record(MemoryRecord record) {
    return Show.name(record.id()) + ": " + Show.fields(record.text(), record.metadata());
  }
}
