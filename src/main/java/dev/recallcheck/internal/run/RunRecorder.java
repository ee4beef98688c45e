package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.model.Moment;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Decision;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes down the calls, requests and faults of a run. */
final class RunRecorder {
  private final RunClock time;
  private final List<Call> calls = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private final Set<Fault> fired = EnumSet.noneOf(Fault.class);

  /** By client, with outcomes that are still to be filled in. */
  private final Map<Integer, Call> running = new HashMap<>();

  private int drainedCalls;
  private @Nullable SetupException spoiled;

  RunRecorder(RunClock time) {
    this.time = time;
  }

  synchronized void begin(Step.Invoke invoke, int instance, Operation operation) {
    Moment now = time.now();
    int client = invoke.client();
    running.put(
        client, new Call(invoke.id(), client, instance, operation, new Outcome.Hung(), now, now));
  }

  /** A call with an unknown outcome may have landed at any time until now. */
  synchronized void drained() {
    for (; drainedCalls < calls.size(); drainedCalls++) {
      Call call = calls.get(drainedCalls);
      if (call.outcome() instanceof Outcome.Unknown) {
        calls.set(drainedCalls, call.ending(call.outcome(), time.now()));
      }
    }
  }

  synchronized void released(Decision.Release release) {
    Step.Invoke sender = release.sender();
    Fault fault = release.fault();
    if (sender != null) {
      long order = time.now().order();
      requests.add(new Request(order, sender.id(), sender.client(), release.exchange(), fault));
      if (fault != null) {
        fire(fault);
      }
    }
  }

  synchronized void end(int client, Outcome outcome) {
    Call call = running.remove(client);
    if (call != null) {
      calls.add(call.ending(outcome, time.now()));
    }
  }

  synchronized void fire(Fault fault) {
    fired.add(fault);
  }

  synchronized boolean hasFired() {
    return !fired.isEmpty();
  }

  /** Notes a limit of ours that was met. The layer is not to blame for what follows from it. */
  synchronized void spoil(SetupException limit) {
    spoiled = spoiled == null ? limit : spoiled;
  }

  /** What has been recorded so far, unless the run has been spoiled. */
  synchronized Recording recording() {
    if (spoiled != null) {
      throw spoiled;
    }
    return new Recording(List.copyOf(calls), List.copyOf(requests), Set.copyOf(fired));
  }

  record Recording(List<Call> calls, List<Request> requests, Set<Fault> fired) {}
}
