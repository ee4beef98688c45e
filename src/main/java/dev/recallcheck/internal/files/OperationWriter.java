package dev.recallcheck.internal.files;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Condition;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Json;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes the one JSON spelling of an operation. */
public final class OperationWriter {
  private OperationWriter() {}

  /** Writes a plain message as a bare string. */
  public static void write(Operation operation, ObjectNode json) {
    write(operation, json, true);
  }

  /** Writes every message as an object. */
  public static void writeInFull(Operation operation, ObjectNode json) {
    write(operation, json, false);
  }

  private static void write(Operation operation, ObjectNode json, boolean brief) {
    Caller caller = operation.caller();
    json.put("op", operation.type().spelling()).put("user", caller.user());
    put(json, "session", caller.session());
    put(json, "agent", caller.agent());
    if (operation instanceof Operation.ReadHistory read) {
      put(json, "last", read.last());
    } else if (operation instanceof Operation.Append) {
      messages(json, "messages", operation.messages(), brief);
    } else if (operation instanceof Operation.Replace replace) {
      if (replace.expected() != null) {
        messages(json, "expected", replace.expected(), brief);
      }
      messages(json, "messages", replace.messages(), brief);
    } else if (operation instanceof Operation.Put put) {
      record(json, put.record());
      put(json, "readers", put.readers().isEmpty() ? null : put.readers());
    } else if (operation instanceof Operation.PutAll) {
      ArrayNode records = json.putArray("records");
      operation.records().forEach(record -> record(records.addObject(), record));
    } else if (operation instanceof Operation.Update update) {
      json.put("id", update.id());
      put(json, "text", update.text());
      put(json, "metadata", update.metadata());
    } else if (operation instanceof Operation.ById byId) {
      json.put("id", byId.id());
    } else if (operation instanceof Operation.Search search) {
      query(json, search.query());
    }
  }

  private static void query(ObjectNode json, Query query) {
    json.put("query", query.text()).put("k", query.k());
    if (!query.filter().isEmpty()) {
      ArrayNode filter = json.putArray("filter");
      for (Condition condition : query.filter()) {
        ObjectNode one = filter.addObject().put("key", condition.key());
        put(one.put("comparison", Words.of(condition.comparison())), "value", condition.value());
      }
    }
    put(json, "minScore", query.minScore());
  }

  private static void record(ObjectNode json, MemoryRecord record) {
    put(json.put("id", record.id()).put("text", record.text()), "metadata", record.metadata());
  }

  /** Writes what a call returned as its {@code result}, if it returned anything. */
  static void write(OperationType kind, Answer answer, ObjectNode json) {
    if (answer instanceof Answer.Done) {
      return;
    }
    if (answer instanceof Answer.Flag flag) {
      json.put("result", flag.value());
      return;
    }
    messages(json, "result", answer.messages(), true);
    ArrayNode items = (ArrayNode) json.get("result");
    for (Hit hit : answer.hits()) {
      ObjectNode one = items.addObject();
      record(one, hit.record());
      put(one, "score", hit.score());
    }
    if (answer instanceof Answer.Ids given) {
      given.ids().forEach(items::add);
    }
    if (kind == OperationType.POP
        || kind == OperationType.GET
        || kind == OperationType.PUT
        || kind == OperationType.SHARE) {
      json.set("result", items.get(0));
    }
  }

  private static void messages(ObjectNode json, String key, List<Message> messages, boolean brief) {
    ArrayNode array = json.putArray(key);
    for (Message message : messages) {
      if (brief && Values.isBare(message)) {
        array.add(message.content());
        continue;
      }
      ObjectNode one =
          array.addObject().put("role", message.role()).put("content", message.content());
      put(one, "metadata", message.metadata());
      put(one, "toolCalls", message.toolCalls().isEmpty() ? null : message.toolCalls());
      put(one, "toolCallId", message.toolCallId());
    }
  }

  private static void put(ObjectNode json, String key, @Nullable Object value) {
    if (value != null) {
      json.set(key, Json.tree(value));
    }
  }
}
