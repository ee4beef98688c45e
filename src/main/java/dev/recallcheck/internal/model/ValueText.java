package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.adapter.ToolCall;
import dev.recallcheck.internal.format.Show;

/** Messages, records and queries as people read them. */
final class ValueText {
  private ValueText() {}

  static String message(Message message) {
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

  static String record(MemoryRecord record) {
    return Show.name(record.id()) + ": " + Show.fields(record.text(), record.metadata());
  }

  static String query(Query query) {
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
}
