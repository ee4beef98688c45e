package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Hit;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Checker;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.History;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A legal run, as evidence. Its questions are put to the checker in two ways: whether a read that
 * showed an item could not have come back empty, and whether a layer that follows other rules could
 * not have given these answers.
 */
public final class ObservedRun {
  /** With more, the checker may need long to rule out every order. Smaller races say as much. */
  private static final int MOST_RACING_CLIENTS = 3;

  /** How many reads are put to the checker for one question. */
  public static final int MOST_READS = 3;

  private final Contract contract;
  private final Scenario scenario;
  private final History whole;
  private final Set<Integer> struck;
  private final boolean stale;
  private final History history;
  private final Map<Integer, Integer> positions = new HashMap<>();
  private final List<List<Sighting>> sightingsByRead = new ArrayList<>();
  private final IdentityHashMap<Call, Boolean> pinned = new IdentityHashMap<>();

  /**
   * A read that showed an item whose write had ended before it.
   *
   * @param item the message as it was shown, or a record's text and metadata in that form
   */
  public record Sighting(Call write, Message item, Call read) {
    Caller writer() {
      return write.operation().caller();
    }
  }

  /** {@code struck} holds the ids of the invocations whose fault did fall on a request. */
  public ObservedRun(Contract promised, Scenario scenario, History run, Set<Integer> struck) {
    // A weak level allows nearly any answer, so only the reads that were fresh can be evidence.
    this.contract = promised.linearizable();
    this.scenario = scenario;
    this.whole = run;
    // A part of the history may lack the write that gave the layer its right to a conflict.
    History legal = run.withoutConflicts();
    this.struck = struck;
    boolean wide =
        scenario.races().stream()
            .anyMatch(race -> new Scenario(List.of(race)).clients().size() > MOST_RACING_CLIENTS);
    this.stale = !wide && promised.visibility().isWeak() && !Checker.allows(contract, legal);
    this.history = wide ? legal.withCalls(List.of()) : stale ? lastReads(legal) : legal;
    for (int at = 0; at < scenario.steps().size(); at++) {
      for (Step.Invoke invoke : scenario.steps().get(at).invokes()) {
        positions.put(invoke.id(), at);
      }
    }
    findSightings();
  }

  /** The writes, and the last time that each read was made; nothing if even those were stale. */
  private History lastReads(History legal) {
    Map<Operation, Call> last = new HashMap<>();
    legal.calls().stream()
        .filter(call -> call.step() == Call.CLOSING)
        .forEach(call -> last.put(call.operation(), call));
    History settled = legal.keepingReads(read -> read.equals(last.get(read.operation())));
    return Checker.allows(contract, settled) ? settled : legal.withCalls(List.of());
  }

  private void findSightings() {
    Map<String, Call> writes = new HashMap<>();
    for (Call call : history.calls()) {
      if (call.ok() && call.type().writes()) {
        call.operation().texts().stream()
            .filter(Token::isIn)
            .forEach(text -> writes.put(contract.extracts() ? Token.of(text) : text, call));
        continue;
      }
      List<Message> items = new ArrayList<>(call.answer().messages());
      for (Hit hit : call.answer().hits()) {
        List<String> texts = List.of(hit.record().text());
        (contract.extracts() ? contract.tokens(texts) : texts)
            .forEach(text -> items.add(new Message("user", text, hit.record().metadata())));
      }
      List<Sighting> seen = new ArrayList<>();
      for (Message item : items) {
        Call write = writes.get(item.content());
        if (write != null && write.before(call)) {
          seen.add(new Sighting(write, item, call));
        }
      }
      sightingsByRead.add(seen);
    }
  }

  public List<Call> calls() {
    return history.calls();
  }

  /** The calls of this type that returned. */
  public Stream<Call> successes(OperationType type) {
    return calls().stream().filter(call -> call.ok() && call.type() == type);
  }

  Scenario scenario() {
    return scenario;
  }

  boolean inRace(Call call) {
    return call.step() != Call.CLOSING && scenario.steps().get(position(call)) instanceof Step.Race;
  }

  /** The index of the step that made the call; the closing reads come after all. */
  int position(Call call) {
    return positions.getOrDefault(call.step(), Integer.MAX_VALUE);
  }

  /** Whether this fault did fall on a request in the step. */
  boolean wasStruck(Step step, Fault fault) {
    return step.invokes().stream()
        .filter(invoke -> struck.contains(invoke.id()))
        .anyMatch(invoke -> invoke.strike() != null && invoke.strike().fault() == fault);
  }

  /** Whether a read showed an earlier state, as a weak contract lets it. */
  boolean hadStaleRead() {
    return stale;
  }

  int rejected(Predicate<Operation> wanted) {
    return (int)
        whole.calls().stream()
            .filter(call -> call.outcome() instanceof Outcome.Rejected)
            .filter(call -> wanted.test(call.operation()))
            .count();
  }

  /** The writes that were refused as conflicts. They are not among the {@link #calls}. */
  Stream<Call> conflicts() {
    return whole.calls().stream().filter(Call::conflicted);
  }

  Caller scope(Call call) {
    return contract.scope(call.operation().caller());
  }

  /** Tells the calls on the same scope that had ended before this one. */
  public Predicate<Call> before(Call call) {
    return other -> other.before(call) && meet(other, call);
  }

  boolean meet(Call one, Call other) {
    return contract.meet(one.operation(), other.operation());
  }

  Stream<Sighting> sightings() {
    return sightingsByRead.stream().flatMap(List::stream);
  }

  /** Whether such an item was shown by a read that would have been illegal with an empty answer. */
  public boolean kept(Predicate<Sighting> wanted) {
    return sightingsByRead.stream()
        .filter(seen -> seen.stream().anyMatch(wanted))
        .limit(MOST_READS)
        .anyMatch(seen -> pinned.computeIfAbsent(seen.get(0).read(), this::counts));
  }

  /**
   * Where the contract lets a read show nothing, that it showed the item is all the evidence there
   * is.
   */
  private boolean counts(Call read) {
    return contract.memory().mayShowNothing(contract, read.type()) || couldNotBeEmpty(read);
  }

  public boolean couldNotBeEmpty(Call read) {
    return couldNotAnswer(read, read.type().answer().of(List.of()));
  }

  /** Whether the history would have become illegal with this answer to the read. */
  public boolean couldNotAnswer(Call read, Answer answer) {
    Call changed = read.ending(new Outcome.Ok(answer), read.end());
    // A scenario of the sweep has dozens of users, and only those whom the reader can read matter.
    String reader = read.operation().caller().user();
    Set<String> owners =
        calls().stream()
            .map(Call::operation)
            .filter(write -> write.readers().contains(reader))
            .map(write -> write.caller().user())
            .collect(Collectors.toCollection(HashSet::new));
    owners.add(reader);
    History prefix =
        history
            .withCalls(
                calls().stream()
                    .filter(call -> owners.contains(call.operation().caller().user()))
                    .toList())
            .until(read.end().order());
    return Checker.isPlainlyIllegal(
        contract, prefix.map(call -> call.start().equals(read.start()) ? changed : call));
  }

  /** Whether a layer that keeps the other contract could not have given these answers. */
  public boolean rulesOut(Contract other) {
    return Checker.isPlainlyIllegal(other.linearizable(), history);
  }

  /** The same for a layer that does nothing on a call of this type. */
  boolean rulesOutIgnoring(OperationType type) {
    List<Call> others = calls().stream().filter(call -> call.type() != type).toList();
    return successes(type).findAny().isPresent()
        && Checker.isPlainlyIllegal(contract, history.withCalls(others));
  }

  /** The same for a layer that answers a read of this type as if nothing had been written. */
  boolean rulesOutAnsweringBlindly(OperationType type) {
    return successes(type)
        .anyMatch(read -> Checker.isPlainlyIllegal(contract, history.withCalls(List.of(read))));
  }

  /** The same for a layer that takes each operation for the one that it is changed to. */
  public boolean rulesOutReading(UnaryOperator<Operation> change) {
    History changed =
        history.map(call -> call.ok() ? call.doing(change.apply(call.operation())) : call);
    return !changed.equals(history) && Checker.isPlainlyIllegal(contract, changed);
  }

  /** Whether a later read showed a text of such a write, with a token in it or without. */
  boolean showedWhatWasWritten(Predicate<Operation> wanted) {
    return calls().stream()
        .filter(write -> write.ok() && write.type().writes() && wanted.test(write.operation()))
        .anyMatch(
            write ->
                calls().stream()
                    .filter(read -> before(read).test(write))
                    .anyMatch(
                        read ->
                            !Collections.disjoint(
                                read.answer().texts(), write.operation().texts())));
  }

  /** How many texts have been written, in all scopes together. */
  public int written() {
    return calls().stream().mapToInt(call -> call.operation().texts().size()).sum();
  }
}
