package dev.recallcheck.internal.run.schedule;

import static dev.recallcheck.internal.run.schedule.Act.GIVE_BACK;
import static dev.recallcheck.internal.run.schedule.Act.send;
import static dev.recallcheck.internal.run.schedule.ScriptedRun.struck;
import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Act.Waiting;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What holds of any race, in whatever order the threads and the gate report their events. */
class RandomOrdersTest {
  private static final List<Fault> FAULTS =
      Stream.of(Fault.values()).filter(Fault::hitsRequest).toList();

  /** The race depends only on the seed, and the order of its events only on {@code order}. */
  private static ScriptedRun race(int seed, int order, boolean locks) {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    ScriptedRun run = ScriptedRun.of("recovery: none", !locks && random.nextBoolean(), false);
    run.random = new Random(order * 0x9E3779B97F4A7C15L + seed);
    Step.Invoke[] invokes = new Step.Invoke[2 + random.nextInt(4)];
    for (int id = 0; id < invokes.length; id++) {
      List<Act> script = new ArrayList<>();
      for (int i = random.nextInt(4); i > 0; i--) {
        script.add(send("write", "k" + i, Exchange.Action.WRITE));
      }
      if (locks) {
        script.add(0, new Act.Take(1_800_000, Waiting.POLLS));
        script.add(GIVE_BACK);
      }
      Step.Invoke invoke = run.write(id, random.nextInt(3), script.toArray(Act[]::new));
      Fault fault = FAULTS.get(random.nextInt(FAULTS.size()));
      invoke = random.nextInt(4) == 0 ? struck(invoke, fault, 1 + random.nextInt(3)) : invoke;
      invokes[id] = invoke.withSplit(random.nextInt(4) == 0);
    }
    run.race(random.ints(random.nextInt(20), 0, invokes.length).boxed().toList(), invokes);
    return run;
  }

  private static Stream<ScriptedRun> races() {
    return IntStream.range(0, 400).mapToObj(seed -> race(seed, 0, seed % 2 == 0));
  }

  @Test
  void everyCallEndsWithoutBlameAndAllThatWaitedAtTheGateIsReleasedOnce() {
    assertThat(races())
        .allSatisfy(
            run -> {
              List<Exchange> waited = new ArrayList<>();
              for (ScriptedRun.Turn turn : run.turns) {
                if (turn.event() instanceof Event.RequestArrived request) {
                  waited.add(request.exchange());
                } else if (turn.event() instanceof Event.ReplyArrived reply) {
                  waited.add(reply.exchange());
                }
              }
              assertThat(run.decisions(Decision.Release.class))
                  .extracting(Decision.Release::exchange)
                  .containsExactlyInAnyOrderElementsOf(waited);
              assertThat(run.outcomes.values().stream().flatMap(List::stream))
                  .hasSameSizeAs(run.decisions(Decision.Start.class))
                  .hasOnlyElementsOfTypes(Outcome.Ok.class, Outcome.Unknown.class);
              assertThat(run.scheduler.gaveUp()).isFalse();
              assertThat(run.scheduler.disturbed()).isFalse();
            });
  }

  @Test
  void theServerNeverHasTwoRequestsAtOnceAndNoneWhileTimeSkips() {
    assertThat(races())
        .allSatisfy(
            run -> {
              Set<Exchange> atServer = new HashSet<>();
              for (ScriptedRun.Turn turn : run.turns) {
                if (turn.event() instanceof Event.ReplyArrived reply) {
                  atServer.remove(reply.exchange());
                } else if (turn.event() instanceof Event.ExchangeEnded end) {
                  atServer.remove(end.exchange());
                }
                for (Decision decision : turn.decisions()) {
                  if (decision instanceof Decision.Release release && release.sender() != null) {
                    assertThat(atServer).isEmpty();
                    atServer.add(release.exchange());
                  } else if (decision instanceof Decision.Skip) {
                    assertThat(atServer).isEmpty();
                  }
                }
              }
            });
  }

  @Test
  void theOrderOfEventsChangesNeitherTheMovesNorTheOutcomes() {
    for (int seed = 0; seed < 300; seed++) {
      ScriptedRun one = race(seed, 1, false);
      ScriptedRun other = race(seed, 2, false);

      assertThat(other.requests()).as("seed %d", seed).isEqualTo(one.requests());
      assertThat(other.outcomes).as("seed %d", seed).isEqualTo(one.outcomes);
      assertThat(other.scheduler.moves().stream().map(Move::chosen))
          .containsExactlyElementsOf(one.scheduler.moves().stream().map(Move::chosen).toList());
    }
  }

  @Test
  void theSameEventsGiveTheSameDecisions() {
    assertThat(races())
        .allSatisfy(
            run -> {
              Scheduler again = new Scheduler(run.conditions, new LayerHabits());
              for (ScriptedRun.Turn turn : run.turns) {
                assertThat(again.on(turn.event(), turn.now(), turn.ahead()))
                    .isEqualTo(turn.decisions());
              }
            });
  }
}
