package dev.recallcheck.internal.search;

import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.check.Anomaly;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.shrink.Failure;
import java.util.List;
import java.util.Optional;

/** Builds scenarios by hand, and runs them on Redis. */
final class ByHand {
  private ByHand() {}

  static Engine start(Adapter.Factory<?> factory, String contract) {
    return Engines.onRedis(
        factory, Contracts.with(Contracts.defaults(Operations.CONVERSATION), contract));
  }

  static JudgedRun run(Engine engine, Step... steps) {
    return new ScenarioRunner(engine.setup()).run(new Scenario(List.of(steps)));
  }

  static Optional<Anomaly> anomaly(JudgedRun trial) {
    return trial.failure().map(Failure::anomaly);
  }

  /** An append of the message that is named after its id, to alice's conversation. */
  static Step.Invoke append(int id, int client) {
    return append(id, client, "alice");
  }

  static Step.Invoke append(int id, int client, String user) {
    Caller caller = new Caller(user, "s1", null);
    return new Step.Invoke(id, client, Operations.append(caller, List.of(Message.of("m" + id))));
  }

  static Step.Invoke struck(Step.Invoke invoke, Fault fault) {
    return invoke.withStrike(new Step.Strike(fault, 1));
  }

  static Step.Race race(Step.Invoke first, Step.Invoke second, Integer... schedule) {
    return new Step.Race(Step.Mode.GATED, List.of(first, second), List.of(schedule));
  }
}
