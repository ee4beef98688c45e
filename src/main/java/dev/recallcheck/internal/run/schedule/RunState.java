package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** What the parts of the {@link Scheduler} share. All times are in milliseconds. */
final class RunState {
  final Conditions conditions;
  final LayerHabits habits;

  /** The invocations of this phase that have begun; in a sequence, only the latest. */
  final List<Invocation> invocations = new ArrayList<>();

  /** Those of them that have not ended. */
  final List<Invocation> live = new ArrayList<>();

  final Map<Exchange, CallExchange> open = new HashMap<>();
  final List<CallExchange> sent = new ArrayList<>();
  final List<Decision> decisions = new ArrayList<>();

  /** What has been seen since time last passed. */
  final Map<String, Event.KeySeen> keys = new HashMap<>();

  final Map<Integer, Boolean> computing = new HashMap<>();
  final Map<Exchange, Boolean> waiting = new HashMap<>();

  long now;

  /** How far the scenario's time is ahead of the real one. */
  long ahead;

  /** Whether this phase is a gated race. */
  boolean gated;

  /** Whether a fault is aimed at one of this phase's calls. */
  boolean faultAimed;

  /** Whether any fault has happened in this run. */
  boolean faulted;

  /** While it is set, no new request reaches the server. */
  boolean frozen;

  // These three are the results that the scheduler gives.
  boolean disturbed;
  boolean skippedInVain;
  long longestPark;

  /** How often anybody has done something new, and when that last happened. */
  int progress;

  long idleSince;

  /**
   * Breaks off a decision that needs something to be looked at. It is begun anew with the answer,
   * so whatever it has changed by then must be right to change again.
   */
  static final class Unseen extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private Unseen() {
      super(null, null, false, false);
    }
  }

  RunState(Conditions conditions, LayerHabits habits) {
    this.conditions = conditions;
    this.habits = habits;
  }

  void decide(Decision decision) {
    decisions.add(decision);
  }

  /** Whether the key expires, and the time that it has left meets the condition. */
  boolean hasLease(String key, LongPredicate condition) {
    return key(key).millisLeft().stream().anyMatch(condition);
  }

  Event.KeySeen key(String key) {
    return seen(keys, key, new Decision.LookAtKey(key));
  }

  boolean isComputing(int client) {
    return seen(computing, client, new Decision.LookAtClient(client));
  }

  /** Whether all that a call has on its way waits in the server, for another client's lock. */
  boolean waitsInServer(Invocation call) {
    List<Exchange> sent =
        travelling().filter(each -> each.sender.equals(call)).map(each -> each.exchange).toList();
    return !sent.isEmpty()
        && sent.stream()
            .allMatch(
                each -> each.takesLocks() && seen(waiting, each, new Decision.LookAtRequest(each)));
  }

  private <K, V> V seen(Map<K, V> answers, K subject, Decision question) {
    V answer = answers.get(subject);
    if (answer == null) {
      decide(question);
      throw new Unseen();
    }
    return answer;
  }

  void skip(long millis) {
    decide(new Decision.Skip(millis));
    ahead += millis;
    keys.clear();
  }

  long serverTime() {
    return now + ahead;
  }

  long layerTime() {
    return conditions.followsClock() ? now + ahead : now;
  }

  void progressed() {
    progress++;
    idleSince = now;
  }

  long idle() {
    return now - idleSince;
  }

  /** Whether the contract lets this invocation begin beside the live ones. */
  boolean mayBegin(Step.Invoke invoke) {
    Contract contract = conditions.contract();
    return contract.concurrentCalls()
        || live.stream()
            .noneMatch(call -> contract.meet(call.invoke.operation(), invoke.operation()));
  }

  /** The requests that have been released and have not come back. */
  Stream<CallExchange> travelling() {
    return open.values().stream().filter(request -> !request.parked);
  }

  /** Whether none is on its way. One that blocks in the server has already arrived there. */
  boolean isDrained() {
    return open.isEmpty()
        || travelling().allMatch(request -> request.exchange.blocks() != Exchange.Block.NEVER);
  }

  /** How long the server may keep a call waiting, for a request that may be its own. */
  Exchange.Block blocks(Invocation call) {
    return travelling()
        .filter(request -> request.sender.replies.equals(call.replies))
        .map(request -> request.exchange.blocks())
        .max(Comparator.naturalOrder())
        .orElse(Exchange.Block.NEVER);
  }
}
