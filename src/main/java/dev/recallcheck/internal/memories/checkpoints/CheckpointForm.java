package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.format.Node;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.AnswerForm;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.ValueJson;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checkpoints as an answer: a list of them, or at most one. */
enum CheckpointForm implements AnswerForm {
  MANY,
  ONE;

  @Override
  public boolean tellsState() {
    return true;
  }

  @Override
  public Answer of(List<?> items) {
    return new CheckpointAnswer(items.stream().map(Checkpoint.class::cast).toList());
  }

  @Override
  public Answer read(Node result, Operation read) {
    String namespace = Objects.requireNonNullElse(read.caller().session(), "");
    return of(items(result).stream().map(json -> checkpoint(json, namespace)).toList());
  }

  @Override
  public Answer readStrictly(Node result, Operation read) {
    for (Node json : items(result)) {
      json.only("namespace", "id", "parent", "channels", "metadata", "writes");
      json.optional("writes")
          .ifPresent(all -> all.list().forEach(one -> one.only("task", "channel", "text")));
    }
    return read(result, read);
  }

  private List<Node> items(Node result) {
    return this == MANY ? result.list() : result.value() == null ? List.of() : List.of(result);
  }

  private static Checkpoint checkpoint(Node json, String namespace) {
    Map<String, String> channels = new TreeMap<>();
    json.required("channels").entries().forEach((name, text) -> channels.put(name, text.string()));
    return new Checkpoint(
        json.optional("namespace").map(Node::string).orElse(namespace),
        json.required("id").text(),
        ValueJson.text(json, "parent"),
        channels,
        json.optional("metadata").map(Node::plainMap).orElse(Map.of()),
        json.optional("writes").map(Node::list).orElse(List.of()).stream()
            .map(
                one ->
                    new PendingWrite(
                        one.required("task").text(),
                        one.required("channel").text(),
                        one.required("text").string()))
            .toList());
  }

  @Override
  public @Nullable Object write(Answer answer) {
    List<Checkpoint> all = CheckpointAnswer.in(answer);
    return this == MANY ? all : all.isEmpty() ? null : all.get(0);
  }

  @Override
  public String show(Answer answer) {
    String items = Show.items(CheckpointAnswer.in(answer), CheckpointForm::show);
    return this == MANY ? "[" + items + "]" : items.isEmpty() ? "nothing" : items;
  }

  private static String show(Checkpoint shown) {
    return Show.name(shown.id())
        + show(shown.parent(), shown.channels(), shown.metadata())
        + show(shown.writes());
  }

  static String show(
      @Nullable String parent,
      Map<String, String> channels,
      Map<String, @Nullable Object> metadata) {
    return (parent == null ? "" : " after " + Show.name(parent))
        + " ("
        + Show.items(
            List.copyOf(channels.entrySet()),
            each -> Show.name(each.getKey()) + " = " + Show.quoted(each.getValue()))
        + ")"
        + (metadata.isEmpty() ? "" : " " + Show.value(metadata));
  }

  static String show(List<PendingWrite> writes) {
    String all =
        Show.items(
            writes,
            each ->
                Show.name(each.task())
                    + ": "
                    + Show.name(each.channel())
                    + " = "
                    + Show.quoted(each.text()));
    return writes.isEmpty() ? "" : " writes (" + all + ")";
  }
}
