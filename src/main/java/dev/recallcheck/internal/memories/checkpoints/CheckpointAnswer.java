package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Rewrite;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The checkpoints that a read gave. */
record CheckpointAnswer(List<Checkpoint> checkpoints) implements Answer {

  static List<Checkpoint> in(Answer answer) {
    return answer instanceof CheckpointAnswer given ? given.checkpoints : List.of();
  }

  /** The text of each channel and of each pending write, by which the core traces them. */
  @Override
  public List<Hit> hits() {
    return checkpoints.stream()
        .flatMap(
            each ->
                Stream.concat(
                        each.channels().values().stream(),
                        each.writes().stream().map(PendingWrite::text))
                    .map(text -> new Hit(new MemoryRecord(each.id(), text, each.metadata()))))
        .toList();
  }

  @Override
  public Answer rewrite(Rewrite change) {
    return new CheckpointAnswer(checkpoints.stream().map(each -> rewrite(each, change)).toList());
  }

  private static Checkpoint rewrite(Checkpoint old, Rewrite change) {
    Map<String, String> channels = new TreeMap<>(old.channels());
    channels.replaceAll((channel, text) -> change.writtenText(text));
    return new Checkpoint(
        change.session(old.namespace()),
        change.id(old.id()),
        old.parent() == null ? null : change.id(old.parent()),
        channels,
        change.metadata(old.metadata()),
        old.writes().stream()
            .map(
                each ->
                    new PendingWrite(each.task(), each.channel(), change.writtenText(each.text())))
            .toList());
  }
}
