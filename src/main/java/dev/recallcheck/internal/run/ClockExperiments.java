package dev.recallcheck.internal.run;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Contract;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Lifetime;
import dev.recallcheck.internal.model.Memory;
import dev.recallcheck.internal.model.OperationType.Trait;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A few fixed runs that show which clock a layer heeds. A call that fails shows nothing, and so
 * leaves the layer to the search.
 */
final class ClockExperiments {
  private final Setup setup;
  private final boolean writesRefresh;
  private final Memory memory;
  private final Duration lag;
  private final Duration gone;
  private final Duration reach;
  private final Caller caller;
  private final Consumer<@Nullable Timestamps> pretend;

  /**
   * What went wrong when the clock was moved.
   *
   * @param kept data outlived its deadline after a write that should not have refreshed it
   * @param stayed data that was left alone outlived its deadline
   * @param vanished a new write was gone at once
   */
  record Misses(boolean kept, boolean stayed, boolean vanished) {
    int late() {
      return (kept ? 1 : 0) + (stayed ? 1 : 0);
    }
  }

  /** {@code pretend} has the gate move the times in the layer's data, or with null stop that. */
  ClockExperiments(Setup setup, Contract.Expiry expiry, Consumer<@Nullable Timestamps> pretend) {
    this.pretend = pretend;
    this.setup = setup;
    this.writesRefresh = expiry.refreshOn().contains(Contract.Access.WRITE);
    this.memory = setup.contract().memory();
    this.lag = setup.contract().visibility().lag();
    this.gone = Lifetime.surelyGone(expiry).plus(lag);
    // A day more, since a date may be in any time zone.
    this.reach = gone.multipliedBy(2).plusDays(1);
    String user = UUID.randomUUID().toString().replace("-", "");
    this.caller = memory.caller(setup.profile().features(), user, "s1", "a1");
  }

  Misses misses() {
    Step half = new Step.Advance(gone.dividedBy(2).plusMillis(1));
    List<Step> steps = new ArrayList<>(List.of(write(1), half));
    steps.addAll(laterWrites());
    steps.addAll(List.of(half, read(4, 1), new Step.Advance(gone), read(5, 2), write(6)));
    try (Execution execution = Execution.watched(setup, new Scenario(steps))) {
      execution.runSteps();
      boolean refreshed = writesRefresh && !memory.identifiesItems();
      boolean kept = !refreshed && showed(execution, 4, 1).contains(true);
      return new Misses(kept, showed(execution, 5, 2).contains(true), !appears(execution, 6));
    }
  }

  /** At these, a layer may give the server again a deadline that it stored at the first write. */
  private List<Step.Invoke> laterWrites() {
    String text = Token.number(1);
    Example first = Example.of(caller, Token.id(text), text, () -> text);
    return setup
        .profile()
        .offering(type -> type.has(Trait.EDITS) && !writesRefresh)
        .map(edit -> List.of(write(2), new Step.Invoke(3, 0, edit.example(first))))
        .orElse(List.of(write(2)));
  }

  /**
   * Whether data stays while it looks a little older, and goes when it looks too old.
   *
   * @param whenWriting whether the server ends a life by itself, and the layer need only look at
   *     its times when it writes
   */
  boolean heedsItsOwnTimes(boolean whenWriting) {

    try (Execution execution = Execution.watched(setup, new Scenario(List.of(write(1))))) {
      execution.runSteps();
      pretend.accept(new Timestamps(1, reach));
      if (!appears(execution, 1)) {
        return false;
      }
      pretend.accept(new Timestamps(gone.toSeconds() + 2, reach));
      execution.runAlso(whenWriting ? laterWrites() : List.of());
      execution.runAlso(List.of(read(4, 1)));
      return showed(execution, 4, 1).contains(false);
    } finally {
      pretend.accept(null);
    }
  }

  /** Whether a write after a clock move lasts, once the times that it carries have moved too. */
  boolean writesItsOwnTimes() {
    Scenario later = new Scenario(List.of(new Step.Advance(gone)));
    try (Execution execution = Execution.watched(setup, later)) {
      execution.runSteps();
      pretend.accept(new Timestamps(gone.toSeconds(), reach));
      execution.runAlso(List.of(write(1)));
      return appears(execution, 1);
    } finally {
      pretend.accept(null);
    }
  }

  /** Whether the server lets the data go, and only an instance that saw it still shows it. */
  boolean keepsOnlyACopy() {
    if (!lag.isZero()) {
      // The copy may last only until the deadline, and the search waits that out.
      return false;
    }
    Step reopen = new Step.Disrupt(Fault.REOPEN, null);
    List<Step> steps =
        List.of(write(1), read(2, 1), new Step.Advance(gone), read(3, 1), reopen, read(4, 1));
    try (Execution execution = Execution.watched(setup, new Scenario(steps))) {
      execution.runSteps();
      return showed(execution, 3, 1).contains(true) && showed(execution, 4, 1).contains(false);
    }
  }

  private boolean appears(Execution execution, int write) {
    BooleanSupplier shows =
        () -> {
          execution.runAlso(List.of(read(Call.CLOSING, write)));
          return showed(execution, Call.CLOSING, write).contains(true);
        };
    return TrialRun.eventually(lag, shows);
  }

  /** For each time that the read returned, whether it showed the write. */
  private List<Boolean> showed(Execution execution, int read, int write) {
    return execution.result().history().calls().stream()
        .filter(call -> call.step() == read && call.ok())
        .map(call -> setup.contract().tokens(call.answer().texts()).contains(Token.number(write)))
        .toList();
  }

  private Step.Invoke write(int id) {
    String text = Token.number(id);
    return new Step.Invoke(id, 0, memory.write(caller, Token.id(text), text, Map.of()));
  }

  private Step.Invoke read(int id, int write) {
    return new Step.Invoke(id, 0, memory.read(caller, Token.number(write), 3));
  }
}
