package dev.recallcheck.internal.triage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.judge.RepeatedReads;
import dev.recallcheck.internal.launch.ServerSet;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Example;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Token;
import dev.recallcheck.internal.run.Execution;
import dev.recallcheck.internal.run.Request;
import dev.recallcheck.internal.run.Run;
import dev.recallcheck.internal.run.Setup;
import dev.recallcheck.internal.run.Timing;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.scenario.Step.Invoke;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * Looks for each thing that could right a wrong answer as time passes. If there is none, a wait
 * would show nothing new. Whatever cannot be looked into counts as such a thing.
 *
 * @param scenario the case, up to its wrong answer
 * @param mayWake whether a thread of this JVM may go on with the layer's work between its calls
 */
record LastingAnswer(Setup setup, Scenario scenario, Call witness, BooleanSupplier mayWake) {
  private static final Timestamps NEAR_TIMES = new Timestamps(1, Duration.ofDays(2));

  /** Whether two more runs show that the answer is still wrong after this time. */
  boolean isShown(Duration time) {
    if (!canBeSeen()) {
      return false;
    }
    List<String> uncached = requestsIfPrompt();
    if (uncached.isEmpty()) {
      return false;
    }
    List<Step> steps = new ArrayList<>(scenario.steps());
    steps.add(new Step.Advance(time));
    try (Execution execution = Execution.watched(setup, new Scenario(steps))) {
      execution.runSteps();
      // A client that is new to the case has an instance that remembers nothing.
      return !mayWake.getAsBoolean()
          && isWrongFor(witness.client(), execution)
          && isWrongFor(scenario.clients().last() + 1, execution)
          && hasAll(requestsOfLastCall(execution.result()), uncached)
          && !goesByRealTime(execution.result());
    }
  }

  /**
   * Not so the timers of a child process, the work inside a service, expiries that cannot be moved,
   * and the pause that a layer may take after an error.
   */
  private boolean canBeSeen() {
    ServerSet server = setup.server().type();
    boolean timeMoves =
        switch (setup.timing()) {
          case CLOCK, SERVER -> true;
          case WAIT -> false;
          case NONE -> !server.keepsExpiries();
        };
    return timeMoves
        && server.gated()
        && !server.hasService()
        && !setup.traits().child()
        && setup.contract().visibility().deadline() == null
        && scenario.faults().stream().noneMatch(f -> f.hitsRequest() || f.stopsServer());
  }

  /**
   * What the read sends while no cache can hold anything. Empty unless such a read also shows each
   * write of the case at once, where they are made one by one.
   */
  private List<String> requestsIfPrompt() {
    List<Invoke> writes =
        scenario.invokes().stream()
            .filter(invoke -> invoke.operation().type().writes())
            .map(write -> write.withSplit(false))
            .toList();
    Invoke first = new Invoke(Call.CLOSING, witness.client(), witness.operation());
    try (Execution execution = Execution.watched(setup, new Scenario(List.of(first)))) {
      execution.runSteps();
      List<String> uncached = requestsOfLastCall(execution.result());
      for (Invoke write : writes) {
        execution.runAlso(List.of(write));
        if (!new RepeatedReads(setup, execution, List.of(readOf(write.operation()))).areFresh()) {
          return List.of();
        }
      }
      return uncached;
    }
  }

  /** The writer's read for what it wrote, of the same type as the wrong one. */
  private Invoke readOf(Operation write) {
    String text = write.texts().stream().findFirst().orElse(Token.number(1));
    String id = write.ids().stream().findFirst().orElse(Token.id(Token.number(1)));
    Example item = Example.of(write.caller(), id, text, () -> text);
    return new Invoke(Call.CLOSING, witness.client(), witness.type().example(item));
  }

  private boolean isWrongFor(int client, Execution execution) {
    RepeatedReads reads = StaleReads.again(setup, execution, client, witness);
    return !StaleReads.isRight(reads, witness) && !execution.broken();
  }

  private static List<String> requestsOfLastCall(Run run) {
    List<Call> calls = run.history().calls();
    return run.requests().stream()
        .filter(request -> request.order() >= calls.get(calls.size() - 1).start().order())
        .map(request -> request.exchange().shape())
        .toList();
  }

  /** A read that leaves a request out may have been served by a cache. */
  private static boolean hasAll(List<String> sent, List<String> uncached) {
    List<String> left = new ArrayList<>(sent);
    return uncached.stream().allMatch(left::remove);
  }

  /** Whether a request holds a time from a clock that has not been moved. */
  private boolean goesByRealTime(Run run) {
    return setup.timing() != Timing.CLOCK
        && run.requests().stream().anyMatch(LastingAnswer::holdsTime);
  }

  private static boolean holdsTime(Request request) {
    byte[] values = String.join(" ", request.exchange().values()).getBytes(ISO_8859_1);
    return !Arrays.equals(NEAR_TIMES.moved(values), values);
  }
}
