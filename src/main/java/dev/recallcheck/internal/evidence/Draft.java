package dev.recallcheck.internal.evidence;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.generate.Terms;
import dev.recallcheck.internal.model.Argument;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.OperationType;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A scenario of plain input, step by step, for any kind of memory. */
public final class Draft {
  /** Far more than any real window, and within what a report may hold. */
  static final int MOST_ITEMS = 50_000;

  private final Terms terms;
  private final Memory memory;
  private final int attempt;
  private final List<Step> steps = new ArrayList<>();
  private int ids;
  private int tokens;

  Draft(Terms terms, int attempt) {
    this.terms = terms;
    this.memory = terms.contract().memory();
    this.attempt = attempt;
  }

  Scenario scenario() {
    return new Scenario(steps);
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

  public Caller caller(String user) {
    return memory.caller(terms.profile().features(), user, "s1", "a1");
  }

  public String token() {
    return Token.number(++tokens);
  }

  /** Stores one item. */
  public Operation write(
      Caller caller, String id, String text, Map<String, @Nullable Object> metadata) {
    return memory.write(caller, id, text, metadata);
  }

  /** Stores a new item. */
  public Operation write(Caller caller) {
    String text = token();
    return write(caller, Token.id(text), text, Map.of());
  }

  /** A read that shows the newest item, whatever the layer offers. */
  public Operation read(Caller caller) {
    return memory.read(caller, Token.number(tokens), 2);
  }

  /** An operation of this kind that has an effect, or an answer, after one {@link #write}. */
  Operation operation(OperationType type, Caller caller) {
    String last = Token.number(tokens);
    return type.example(new Example(caller, Token.id(last), last, this::token));
  }

  Step.Invoke invoke(int client, Operation operation) {
    return new Step.Invoke(++ids, client, operation);
  }

  public Draft add(Step step) {
    steps.add(step);
    return this;
  }

  public Draft call(Operation operation) {
    return add(invoke(0, operation));
  }

  public Draft advance(Duration by) {
    return by.toMillis() <= 0 ? this : add(new Step.Advance(by));
  }

  /** Two clients' calls at once, under each schedule with few preemptions if there is a gate. */
  public Draft race(Operation first, Operation second) {
    Step.Mode mode = terms.gated() ? Step.Mode.EXPLORED : Step.Mode.FREE;
    return add(new Step.Race(mode, List.of(invoke(0, first), invoke(1, second)), List.of()));
  }

  /** Fills a window or a cap, unless that takes too many items, and then writes one more. */
  void pass(int limit) {
    fill(limit < MOST_ITEMS ? limit : 0, "").fill(1, "");
  }

  /**
   * Gives alice so many more items, whose texts begin with the prefix. The first attempt takes few
   * steps; later ones keep to batches that no layer may refuse.
   */
  public Draft fill(int count, String prefix) {
    int batch = attempt == 0 ? 1000 : 100;
    for (int left = count; left > 0; left -= batch) {
      String text = prefix + token();
      Operation write = write(alice(), "r" + tokens, text, Map.of());
      Optional<OperationType> batched =
          terms.profile().offering(type -> type.takes(Argument.RECORDS));
      if (batched.isPresent()) {
        write = batched.get().by(alice()).with(Argument.RECORDS, write.records());
      }
      add(invoke(0, write).withCount(Math.min(left, batch)));
    }
    return this;
  }
}
