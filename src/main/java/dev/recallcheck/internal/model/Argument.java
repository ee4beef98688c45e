package dev.recallcheck.internal.model;

import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.adapter.Query;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One argument of an operation: how it is read from JSON, shown to people and rewritten. The
 * constants are those that the core understands, so that an operation which takes one is shrunk and
 * traced with no code of its own. Arguments compare by identity.
 */
public final class Argument<T> {
  /** Messages that are added; at least one. */
  public static final Argument<List<Message>> MESSAGES =
      new Argument<>(
          List.of("messages"),
          json -> ValueJson.messages(ValueJson.filled(json.required("messages"))),
          messages -> Show.items(messages, ValueText::message),
          Rewrite::messages);

  /** Messages that take the place of all others. */
  public static final Argument<List<Message>> REPLACEMENT = messages("messages", "");

  public static final Argument<MemoryRecord> RECORD =
      new Argument<>(ValueJson.RECORD_KEYS, ValueJson::record, ValueText::record, Rewrite::record);

  public static final Argument<List<MemoryRecord>> RECORDS =
      new Argument<>(
          List.of("records"),
          json -> ValueJson.records(ValueJson.filled(json.required("records"))),
          records -> Show.items(records, ValueText::record),
          (change, records) -> records.stream().map(change::record).toList());

  /** The other users who may read what is written. */
  public static final Argument<List<String>> READERS =
      new Argument<>(
          List.of("readers"),
          json ->
              ValueJson.filled(json.required("readers")).list().stream().map(Node::text).toList(),
          readers -> "with " + Show.items(readers, Show::name),
          (change, readers) -> readers.stream().map(change::name).toList());

  /** The id of an item that may be there already. */
  public static final Argument<String> ID =
      new Argument<>(List.of("id"), json -> json.required("id").text(), Show::name, Rewrite::id);

  /** An item's new text, which may be left out. */
  public static final Argument<String> TEXT =
      new Argument<>(
          List.of("text"),
          json -> ValueJson.text(json, "text"),
          Show::quoted,
          Rewrite::writtenText);

  /** An item's new metadata, which may be left out. */
  public static final Argument<Map<String, @Nullable Object>> METADATA =
      new Argument<>(
          List.of("metadata"),
          json -> json.optional("metadata").map(Node::plainMap).orElse(null),
          Show::value,
          Rewrite::metadata);

  public static final Argument<Query> QUERY =
      new Argument<>(ValueJson.QUERY_KEYS, ValueJson::query, ValueText::query, Rewrite::query);

  /** That of a user's operation, as a plain JSON value. It may be left out. */
  public static final Argument<Object> OWN =
      new Argument<>(
          List.of("argument"),
          json -> json.optional("argument").map(Node::plain).orElse(null),
          Show::value,
          (change, value) -> value);

  private final List<String> keys;

  /** Reads the map of an operation; null if the argument may be absent, and is. */
  private final Function<Node, @Nullable T> reader;

  private final Function<T, String> shower;
  private final BiFunction<Rewrite, T, T> rewriter;

  private Argument(
      List<String> keys,
      Function<Node, @Nullable T> reader,
      Function<T, String> shower,
      BiFunction<Rewrite, T, T> rewriter) {
    this.keys = keys;
    this.reader = reader;
    this.shower = shower;
    this.rewriter = rewriter;
  }

  /** A list of messages, which may be empty, and is shown after the label. */
  public static Argument<List<Message>> messages(String key, String label) {
    return new Argument<>(
        List.of(key),
        json -> ValueJson.messages(json.required(key)),
        messages -> label + "[" + Show.items(messages, ValueText::message) + "]",
        Rewrite::messages);
  }

  /** One of a memory's own, under one key. If the key is absent, so is the argument. */
  public static <T> Argument<T> optional(
      String key,
      Function<Node, T> reader,
      Function<T, String> shower,
      BiFunction<Rewrite, T, T> rewriter) {
    return new Argument<>(
        List.of(key), json -> json.optional(key).map(reader).orElse(null), shower, rewriter);
  }

  /** A number of items. */
  public static Argument<Integer> count(String key) {
    return new Argument<>(
        List.of(key),
        json -> json.required(key).atLeast(0),
        count -> key + " " + count,
        (change, count) -> count);
  }

  /** Its keys in the map of an operation. With several, the value's own fields stand there. */
  public List<String> keys() {
    return keys;
  }

  public String key() {
    return keys.get(0);
  }

  public Operation read(Node json, Operation into) {
    return into.with(this, reader.apply(json));
  }

  Optional<String> show(Operation operation) {
    return operation.find(this).map(shower);
  }

  @Nullable T rewritten(Operation operation, Rewrite change) {
    return operation.find(this).map(value -> rewriter.apply(change, value)).orElse(null);
  }
}
