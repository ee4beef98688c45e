package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.generate.CaseDraft;
import dev.recallcheck.internal.generate.ScenarioTerms;
import dev.recallcheck.internal.generate.Subject;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scenario that is aimed at a promise. Its input is plain, so that no layer may refuse it. */
public final class ScenarioDraft {
  private final ScenarioTerms terms;
  private final Memory memory;
  private final int attempt;
  private final CaseDraft steps;
  private String newest = "";

  ScenarioDraft(ScenarioTerms terms, int attempt) {
    this.terms = terms;
    this.memory = terms.contract().memory();
    this.attempt = attempt;
    this.steps = new CaseDraft(terms, CaseDraft.ALONE);
  }

  Scenario scenario() {
    return steps.scenario();
  }

  int attempt() {
    return attempt;
  }

  /** The choice whose turn it is in this attempt. */
  public <T> T inTurn(List<T> choices) {
    return choices.get(attempt % choices.size());
  }

  public Caller alice() {
    return caller("alice");
  }

  Caller caller(String user) {
    return memory.caller(terms.profile().features(), user, "s1", "a1");
  }

  public String token() {
    return steps.token();
  }

  /** A write of a new item by alice. */
  Operation write() {
    return write("");
  }

  private Operation write(String prefix) {
    newest = token();
    return memory.write(alice(), Token.id(newest), prefix + newest, Map.of());
  }

  /** Adds a write of the caller's item {@code r1}. */
  public ScenarioDraft store(Caller caller, String text, Map<String, @Nullable Object> metadata) {
    newest = Token.of(text);
    return call(memory.write(caller, "r1", text, metadata));
  }

  /** A read that shows the newest item, whatever the layer offers. */
  public Operation read(Caller caller) {
    return memory.read(caller, newest, 2);
  }

  /** An operation by alice that has an effect, or an answer, after one {@link #write()}. */
  Operation operation(OperationType type) {
    return forms(type).get(0);
  }

  /** The same in each of its usual forms. */
  List<Operation> forms(OperationType type) {
    return type.forms(Example.of(alice(), Token.id(newest), newest, this::token));
  }

  Step.Invoke invoke(int client, Operation operation) {
    return steps.invoke(client, operation);
  }

  ScenarioDraft add(Step step) {
    steps.add(step);
    return this;
  }

  public ScenarioDraft call(Operation operation) {
    return add(invoke(0, operation));
  }

  /** Alice writes, and the other caller looks for it. */
  public ScenarioDraft writeAndReadAs(Caller other) {
    return call(write()).call(read(other));
  }

  /** Alice reads through this client. */
  ScenarioDraft readOn(int client) {
    return add(invoke(client, read(alice())));
  }

  ScenarioDraft advance(Duration by) {
    return by.toMillis() <= 0 ? this : add(new Step.Advance(by));
  }

  /** Two clients' calls at once, under each schedule with few preemptions if there is a gate. */
  ScenarioDraft race(Operation first, Operation second) {
    Step.Mode mode = terms.gated() ? Step.Mode.EXPLORED : Step.Mode.FREE;
    return add(new Step.Race(mode, List.of(invoke(0, first), invoke(1, second)), List.of()));
  }

  /** Takes alice past the layer's budget. */
  public void overflow() {
    add(steps.overflow(new Subject(alice(), "r1"))).call(write());
  }

  /**
   * Gives alice so many more items, whose texts begin with the prefix. The first attempt takes few
   * steps; later ones keep to batches that no layer may refuse.
   */
  public ScenarioDraft fill(int count, String prefix) {
    int batch = attempt == 0 ? 1000 : 100;
    for (int left = count; left > 0; left -= batch) {
      add(steps.bulk(write(prefix), Math.min(left, batch)));
    }
    return this;
  }
}
