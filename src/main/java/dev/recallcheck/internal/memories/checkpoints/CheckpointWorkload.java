package dev.recallcheck.internal.memories.checkpoints;

import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.BEFORE;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.CHANNEL;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.DROPS;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.FILTER;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.LIMIT;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.PARENT;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.PATH;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.FIND;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.PUT;
import static dev.recallcheck.internal.memories.checkpoints.CheckpointOperation.PUT_WRITES;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.MemoryRecord;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.Payload;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.generate.Workload;
import dev.recallcheck.internal.memories.checkpoints.CheckpointArguments.Written;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.scenario.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edges and the small cases of checkpoints: chains, forks, pending writes and lists. */
final class CheckpointWorkload implements Workload {
  /** Past 9, so that an order of numbers as strings shows. */
  private static final int MANY = 12;

  /** The channels of one call: ordinary ones, special ones, and both. */
  private static final List<List<String>> CALLS =
      List.of(
          List.of("a", "b"),
          List.of("__error__"),
          List.of("__resume__", "__interrupt__"),
          List.of("a", "__error__"));

  static Operation child(Caller caller, String id, String text, String parent, String channel) {
    return PUT.by(caller)
        .with(Argument.RECORD, new MemoryRecord(id, text))
        .with(PARENT, parent)
        .with(CHANNEL, channel);
  }

  /** Values that a careless comparison takes for one another. */
  static List<Object> filterValues(ScenarioTerms terms) {
    Profile profile = terms.profile();
    List<Object> values = new ArrayList<>();
    values.addAll(
        profile.has(Feature.STRING_METADATA) ? List.of("a", "A", "ab", "a%", "1", "") : List.of());
    values.addAll(profile.has(Feature.INTEGER_METADATA) ? List.of(1L, 0L, -1L, 10L) : List.of());
    values.addAll(profile.has(Feature.BOOLEAN_METADATA) ? List.of(true, false) : List.of());
    return profile.has(Feature.FILTERS) ? values : List.of();
  }

  @Override
  public List<Operation> edges(ScenarioTerms terms, OperationType type, Example example) {
    Caller caller = example.caller();
    if (type == PUT) {
      Operation child = PUT.example(example);
      return List.of(child.with(CHANNEL, null), child.with(DROPS, "a"), child.with(PARENT, null));
    }
    if (type == PUT_WRITES) {
      return CALLS.stream()
          .map(
              channels ->
                  CheckpointOperation.writes(
                      caller,
                      example.id(),
                      "t1",
                      IntStream.range(0, channels.size())
                          .mapToObj(
                              at -> new Written(channels.get(at), example.fresh().get(at).text()))
                          .toList()))
          .toList();
    }
    if (type != FIND) {
      return List.of();
    }
    Operation find = FIND.by(caller);
    List<Operation> edges =
        new ArrayList<>(
            List.of(
                find.with(LIMIT, 2),
                find.with(BEFORE, example.id()),
                find.with(BEFORE, example.newRecord().id())));
    if (terms.profile().has(Feature.FILTERS)) {
      example.held().stream()
          .map(Message::metadata)
          .filter(metadata -> !metadata.isEmpty())
          .limit(1)
          .forEach(metadata -> edges.add(find.with(FILTER, metadata)));
    }
    return edges;
  }

  @Override
  public List<Consumer<CaseDraft>> cases(ScenarioTerms terms) {
    Profile profile = terms.profile();
    List<Consumer<CaseDraft>> cases = new ArrayList<>();
    cases.add(CheckpointWorkload::forks);
    cases.add(draft -> chain(draft, draft.alice().caller(), MANY));
    cases.add(
        draft ->
            Stream.of("c2", "c3", "c1")
                .forEach(id -> draft.call(draft.write(new Subject(draft.alice().caller(), id)))));
    for (OperationType type : profile.operations()) {
      if (type.erases()) {
        cases.add(draft -> eraseBesideRoot(type, draft));
      }
    }
    if (profile.offers(PUT_WRITES)) {
      cases.add(CheckpointWorkload::earlyWrites);
      cases.add(CheckpointWorkload::manyWrites);
      CALLS.forEach(channels -> cases.add(draft -> repeatedWrites(channels, draft)));
    }
    if (profile.offers(FIND)) {
      cases.add(CheckpointWorkload::pages);
      filterValues(terms).forEach(value -> cases.add(draft -> filter(value, draft)));
    }
    return cases;
  }

  private static String id(int number) {
    return (number < 10 ? "c0" : "c") + number;
  }

  /** Each step changes one of three channels, and every fourth drops another. */
  private static void chain(CaseDraft draft, Caller caller, int length) {
    List<String> channels = List.of("a", "b", "c");
    draft.call(draft.write(new Subject(caller, id(0))));
    for (int n = 1; n < length; n++) {
      draft.call(
          child(caller, id(n), draft.token(), id(n - 1), channels.get(n % 3))
              .with(DROPS, n % 4 == 0 ? channels.get((n + 1) % 3) : null));
    }
  }

  /** Two children change the same channel, and then each of them goes on. */
  private static void forks(CaseDraft draft) {
    Caller alice = draft.alice().caller();
    chain(draft, alice, 1);
    draft
        .call(child(alice, id(1), draft.token(), id(0), "a"))
        .call(1, child(alice, id(2), draft.token(), id(0), "a"));
    draft
        .call(child(alice, id(3), draft.token(), id(1), "b"))
        .call(1, child(alice, id(4), draft.token(), id(2), "b"));
  }

  /** What is left must keep the values that it has from what is gone. */
  private static void eraseBesideRoot(OperationType erasure, CaseDraft draft) {
    Caller alice = draft.alice().caller();
    List<Caller> both = List.of(new Caller(alice.user(), "", null), alice);
    both.forEach(caller -> chain(draft, caller, 3));
    both.forEach(caller -> draft.readBack(0, new Subject(caller, id(0))));
    if (draft.terms.profile().offers(PUT_WRITES)) {
      draft
          .call(writes(draft, id(1), "t1", List.of("a")))
          .call(writes(draft, id(2), "t1", List.of("a")));
    }
    draft.call(erasure.by(alice)).readBack(0, new Subject(alice, id(2)));
    draft.call(child(alice, id(3), draft.token(), id(2), "b")).call(draft.overview(draft.alice()));
    // Writes that were left behind show only under a checkpoint of their id.
    chain(draft, alice, 2);
  }

  private static Operation writes(CaseDraft draft, String id, String task, List<String> channels) {
    return CheckpointOperation.writes(
        draft.alice().caller(),
        id,
        task,
        channels.stream().map(channel -> new Written(channel, draft.token())).toList());
  }

  /** Writes show once their checkpoint is there, and its child has none of them. */
  private static void earlyWrites(CaseDraft draft) {
    draft.call(writes(draft, id(0), "t1", List.of("a"))).call(draft.overview(draft.alice()));
    chain(draft, draft.alice().caller(), 2);
  }

  /** They arrive in another order than that of their paths, their tasks and their indexes. */
  private static void manyWrites(CaseDraft draft) {
    chain(draft, draft.alice().caller(), 1);
    draft
        .call(writes(draft, id(0), "t2", Collections.nCopies(MANY, "a")))
        .call(writes(draft, id(0), "t1", List.of("b", "a")));
    draft.call(draft.overview(draft.alice()));
    draft
        .call(writes(draft, id(0), "t3", List.of("a")).with(PATH, "p2"))
        .call(writes(draft, id(0), "t4", List.of("a")).with(PATH, "p1"));
  }

  private static void repeatedWrites(List<String> channels, CaseDraft draft) {
    chain(draft, draft.alice().caller(), 1);
    draft.call(writes(draft, id(0), "t1", List.of("a"))).call(draft.overview(draft.alice()));
    for (int again = 0; again < 2; again++) {
      draft.call(writes(draft, id(0), "t1", channels)).call(draft.overview(draft.alice()));
    }
  }

  /** The limit applies last, so the newest checkpoints are the ones that the filter leaves out. */
  private static void pages(CaseDraft draft) {
    Caller alice = draft.alice().caller();
    List<Object> values = filterValues(draft.terms);
    Map<String, @Nullable Object> filter = values.isEmpty() ? null : Map.of("a", values.get(0));
    for (int n = 0; n < 5; n++) {
      draft.call(
          draft.write(
              new Subject(alice, id(n)),
              new Payload("%s", n < 3 && filter != null ? filter : Map.of())));
    }
    for (Operation find : List.of(FIND.by(alice), FIND.by(alice).with(FILTER, filter))) {
      for (Operation page : List.of(find, find.with(BEFORE, id(2)), find.with(BEFORE, id(0)))) {
        draft.call(page).call(page.with(LIMIT, 1)).call(page.with(LIMIT, 2));
      }
    }
  }

  /** One value among all the others, under one key and under two. */
  private static void filter(Object wanted, CaseDraft draft) {
    Caller alice = draft.alice().caller();
    List<Object> values = filterValues(draft.terms);
    for (int n = 0; n < values.size(); n++) {
      draft.call(
          draft.write(
              new Subject(alice, id(n)),
              new Payload("%s", Map.of("a", values.get(n), "b", wanted))));
    }
    draft.call(FIND.by(alice).with(FILTER, Map.of("a", wanted)));
    draft.call(FIND.by(alice).with(FILTER, new TreeMap<>(Map.of("a", values.get(0), "b", wanted))));
  }
}
