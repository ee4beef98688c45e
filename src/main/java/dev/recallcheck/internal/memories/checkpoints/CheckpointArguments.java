package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.NewCheckpoint;
import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Rewrite;
import dev.recallcheck.internal.model.ValueJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The arguments that only operations on checkpoints take. */
final class CheckpointArguments {
  static final String USUAL_CHANNEL = "a";

  static final Argument<String> PARENT = id("parent", "after ");
  static final Argument<String> BEFORE = id("before", "before ");
  static final Argument<String> CHANNEL = word("channel", "in ");
  static final Argument<String> DROPS = word("drops", "without ");
  static final Argument<String> TASK = word("task", "task ");
  static final Argument<String> PATH = word("path", "path ");

  static final Argument<Integer> LIMIT =
      Argument.optional(
          "limit", json -> json.atLeast(1), limit -> "limit " + limit, (change, limit) -> limit);

  static final Argument<Map<String, @Nullable Object>> FILTER =
      Argument.optional(
          "filter", Node::plainMap, filter -> "where " + Show.value(filter), Rewrite::metadata);

  static final Argument<List<Written>> WRITES =
      Argument.optional(
          "writes",
          json -> ValueJson.filled(json).list().stream().map(Written::read).toList(),
          writes ->
              Show.items(writes, each -> Show.name(each.channel) + " = " + Show.quoted(each.text)),
          (change, writes) ->
              writes.stream()
                  .map(each -> new Written(each.channel, change.writtenText(each.text)))
                  .toList());

  /** One of the writes of a task. */
  record Written(String channel, String text) {
    private static Written read(Node json) {
      json.only("channel", "text");
      return new Written(json.required("channel").text(), json.required("text").text());
    }
  }

  private CheckpointArguments() {}

  private static Argument<String> id(String key, String label) {
    return Argument.optional(key, Node::text, id -> label + Show.name(id), Rewrite::id);
  }

  private static Argument<String> word(String key, String label) {
    return Argument.optional(
        key, Node::text, word -> label + Show.name(word), (change, word) -> word);
  }

  static NewCheckpoint checkpoint(Operation put) {
    MemoryRecord record = put.get(Argument.RECORD);
    return new NewCheckpoint(
        record.id(),
        put.find(PARENT).orElse(null),
        put.find(CHANNEL).orElse(USUAL_CHANNEL),
        record.text(),
        put.find(DROPS).orElse(null),
        record.metadata());
  }

  static List<PendingWrite> writes(Operation putWrites) {
    return putWrites.get(WRITES).stream()
        .map(each -> new PendingWrite(putWrites.get(TASK), each.channel, each.text))
        .toList();
  }
}
