package dev.recallcheck.internal.memories.checkpoints;

import dev.recallcheck.adapter.Checkpoint;
import dev.recallcheck.adapter.NewCheckpoint;
import dev.recallcheck.adapter.PendingWrite;
import dev.recallcheck.internal.check.Fact;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.memories.checkpoints.CheckpointKeys.RepeatedWrite;
import dev.recallcheck.internal.memories.checkpoints.Slot.Position;
import dev.recallcheck.internal.memories.checkpoints.Slot.Saved;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reference model of checkpoints. It follows "What each operation does" in docs/checkpoints.md.
 * A write gives each state that may follow, and a read says whether its answer fits one id's state.
 */
final class CheckpointModel {
  /** Their indexes are -1 to -4, wherever they stand in a call. */
  private static final List<String> SPECIAL =
      List.of("__error__", "__scheduled__", "__interrupt__", "__resume__");

  private final Contract contract;
  private final Values values;
  private final boolean lastPutCounts;

  CheckpointModel(Contract contract) {
    this.contract = contract;
    this.values = new Values(contract.fields());
    this.lastPutCounts = contract.get(CheckpointKeys.LATEST) == CheckpointKeys.Latest.EITHER;
  }

  /**
   * A put stores the channels that it has read of its parent, with its own change. A saver that
   * stores each value once may lack those that the parent has lost since.
   */
  List<Slot> put(Slot held, Call put, Map<String, String> read, Map<String, String> ofParent) {
    NewCheckpoint given = CheckpointArguments.checkpoint(put.operation());
    boolean stale = contract.visibility().isWeak();
    List<Map<String, String>> choices = List.of(read);
    for (String channel : stale || !read.equals(ofParent) ? read.keySet() : Set.<String>of()) {
      choices = choices.stream().flatMap(all -> Stream.of(all, without(all, channel))).toList();
    }
    List<Slot> next = new ArrayList<>();
    for (Map<String, String> inherited : choices) {
      Map<String, String> channels = without(inherited, given.drops());
      channels.put(given.channel(), given.text());
      Saved saved =
          new Saved(
              given.parent(),
              channels,
              values.stored(given.metadata()),
              put.start().order(),
              put.end().order());
      next.add(held.with(saved));
      if (held.saved() != null) {
        next.add(held.with(saved.after(held.saved().parent())));
      }
    }
    return next;
  }

  private static Map<String, String> without(Map<String, String> channels, @Nullable String one) {
    Map<String, String> rest = new TreeMap<>(channels);
    rest.keySet().removeIf(channel -> channel.equals(one));
    return rest;
  }

  /**
   * The write at this index of a putWrites. A call of special writes alone replaces earlier ones.
   */
  List<Slot> write(Slot held, Operation putWrites, int at) {
    List<PendingWrite> all = CheckpointArguments.writes(putWrites);
    PendingWrite write = all.get(at);
    int special = SPECIAL.indexOf(write.channel());
    Position position =
        new Position(
            putWrites.find(CheckpointArguments.PATH).orElse(""),
            write.task(),
            special < 0 ? at : -1 - special);
    RepeatedWrite wins = contract.get(CheckpointKeys.REPEATED_WRITE);
    if (special >= 0) {
      wins =
          all.stream().map(PendingWrite::channel).allMatch(SPECIAL::contains)
              ? RepeatedWrite.LAST
              : RepeatedWrite.EITHER;
    }
    Slot replaced = held.with(position, write);
    return switch (held.writes().containsKey(position) ? wins : RepeatedWrite.LAST) {
      case FIRST -> List.of(held);
      case LAST -> List.of(replaced);
      case EITHER -> List.of(held, replaced);
    };
  }

  /**
   * A prune leaves the latest checkpoint, perhaps without its parent. Writes that have no
   * checkpoint all stay, or all go.
   *
   * @param held all of one namespace, the greatest id first
   */
  List<List<Slot>> prune(List<Slot> held) {
    List<Saved> saved = held.stream().map(Slot::saved).filter(Objects::nonNull).toList();
    List<List<Slot>> next = new ArrayList<>();
    for (boolean keepsEarly : List.of(true, false)) {
      List<Slot> emptied =
          held.stream()
              .map(
                  each ->
                      each.saved() == null && keepsEarly ? each : each.with(null).withoutWrites())
              .toList();
      for (int at = 0; at < held.size(); at++) {
        Saved one = held.get(at).saved();
        if (one != null
            && (one.equals(saved.get(0))
                || (lastPutCounts
                    && saved.stream().allMatch(other -> other.start() <= one.end())))) {
          for (Saved left : List.of(one, one.after(null))) {
            List<Slot> pruned = new ArrayList<>(emptied);
            pruned.set(at, held.get(at).with(left));
            next.add(pruned);
          }
        }
      }
      if (saved.isEmpty()) {
        next.add(emptied);
      }
    }
    return next;
  }

  /** Whether a read may show this checkpoint. Its writes may be those of another instant. */
  boolean shows(Checkpoint shown, Slot held) {
    Saved saved = held.saved();
    return saved != null
        && Objects.equals(saved.parent(), shown.parent())
        && saved.channels().equals(shown.channels())
        && saved.metadata().equals(values.stored(shown.metadata()));
  }

  /**
   * Whether a read may leave out what is held under this id.
   *
   * @param shownPut the latest order at which a put of the checkpoint that it shows has ended
   */
  boolean mayLeaveOut(Call read, String id, Slot held, long shownPut) {
    Saved saved = held.saved();
    if (saved == null) {
      return true;
    }
    Operation asked = read.operation();
    List<Checkpoint> shown = CheckpointAnswer.in(read.answer());
    boolean older = !shown.isEmpty() && id.compareTo(shown.get(shown.size() - 1).id()) < 0;
    if (read.type() == CheckpointOperation.LATEST) {
      return older || (lastPutCounts && saved.start() < shownPut);
    }
    return !isBefore(id, asked)
        || !matches(saved.metadata(), asked, false)
        || (older && asked.find(CheckpointArguments.LIMIT).equals(Optional.of(shown.size())));
  }

  /** What is wrong with an answer whatever the state, with what was due in its place. */
  Optional<Map.Entry<Fact, String>> flaw(Call read) {
    Operation asked = read.operation();
    List<Checkpoint> shown = CheckpointAnswer.in(read.answer());
    Map<String, String> previous = new HashMap<>();
    for (Checkpoint each : shown) {
      String earlier = previous.put(each.namespace(), each.id());
      boolean elsewhere =
          asked.caller().session() != null && !each.namespace().equals(asked.caller().session());
      if (elsewhere || !asked.find(Argument.ID).orElse(each.id()).equals(each.id())) {
        return Optional.of(Map.entry(Fact.Type.READ_OTHER_ID.of(), "only what was asked for"));
      }
      if (earlier != null && earlier.compareTo(each.id()) <= 0) {
        Fact fact =
            earlier.equals(each.id())
                ? Fact.Type.REPEATED.of(each.id())
                : Fact.Type.MISORDERED.of("the checkpoints");
        return Optional.of(Map.entry(fact, "each once, and the greatest id first"));
      }
      if (!isBefore(each.id(), asked) || !matches(values.stored(each.metadata()), asked, true)) {
        return Optional.of(Map.entry(Fact.Type.MISRANKED.of(), "no " + Show.name(each.id())));
      }
    }
    return asked
        .find(CheckpointArguments.LIMIT)
        .filter(limit -> shown.size() > limit)
        .map(limit -> Map.entry(Fact.Type.MISRANKED.of(), "at most " + limit));
  }

  private static boolean isBefore(String id, Operation read) {
    return read.find(CheckpointArguments.BEFORE)
        .filter(bound -> id.compareTo(bound) >= 0)
        .isEmpty();
  }

  /** Stores differ on whether true is 1, on nested values, and on numbers that they round. */
  private boolean matches(Map<String, @Nullable Object> metadata, Operation read, boolean inDoubt) {
    Map<String, @Nullable Object> filter = read.find(CheckpointArguments.FILTER).orElse(Map.of());
    if (values.stored(filter).size() < filter.size() && !inDoubt) {
      return false;
    }
    return values.stored(filter).entrySet().stream()
        .allMatch(
            test -> {
              Object wanted = test.getValue();
              Object found = metadata.get(test.getKey());
              boolean doubtful =
                  wanted instanceof Map
                      || wanted instanceof List
                      || (wanted instanceof Number number && !values.comparesExactly(number))
                      || (wanted instanceof Boolean
                          ? found instanceof Number
                          : wanted instanceof Number && found instanceof Boolean);
              return (doubtful && found != null) ? inDoubt : Objects.equals(wanted, found);
            });
  }
}
