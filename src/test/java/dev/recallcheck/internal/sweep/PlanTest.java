package dev.recallcheck.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.ListMemory;
import dev.recallcheck.adapter.Adapter;
import dev.recallcheck.adapter.Context;
import dev.recallcheck.adapter.Feature;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.format.Words;
import dev.recallcheck.internal.judge.JudgedRun;
import dev.recallcheck.internal.judge.ScenarioRunner;
import dev.recallcheck.internal.model.Call;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Scenario;
import dev.recallcheck.internal.scenario.Step;
import dev.recallcheck.internal.search.Engine;
import dev.recallcheck.internal.search.Engines;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.exceptions.JedisException;

/** What the sweep tries, as its runs on a real server show it. */
class PlanTest {
  private static final Set<Fault> ON_REQUESTS =
      EnumSet.of(Fault.DROP_REQUEST, Fault.DROP_REPLY, Fault.REFUSE, Fault.CRASH);

  private static List<Scenario> planned(Adapter.Factory<?> layer) {
    try (Engine engine = Engines.onRedis(layer, null)) {
      return scenarios(
          Plan.of(engine.setup(), engine.terms(EnumSet.allOf(Fault.class)), () -> true));
    }
  }

  private static List<Scenario> scenarios(Plan plan) {
    return IntStream.range(0, plan.scenarios()).mapToObj(n -> plan.runs(n).scenario()).toList();
  }

  /** Every run of the whole plan, also those that come after a failure. */
  private static List<JudgedRun> sweep(Adapter.Factory<?> layer, Set<Fault> faults) {
    try (Engine engine = Engines.onRedis(layer, null)) {
      Plan plan = Plan.of(engine.setup(), engine.terms(faults), () -> true);
      List<JudgedRun> runs = new ArrayList<>();
      for (int number = 0; number < plan.scenarios(); number++) {
        ScenarioRuns rest = plan.runs(number);
        while (rest.hasMore()) {
          runs.addAll(rest.untilFailure(new ScenarioRunner(engine.setup()), () -> true));
        }
      }
      return runs;
    }
  }

  /** A correct layer whose append first counts something under each of these names. */
  private static Adapter.Factory<ListMemory> counting(Function<String, List<String>> names) {
    return context ->
        new ListMemory(context) {
          @Override
          public void append(String user, String session, List<Message> messages) throws Exception {
            try (Jedis redis = connect()) {
              names
                  .apply(messages.get(0).content())
                  .forEach(name -> redis.incr("#" + name + key(user, session)));
            }
            super.append(user, session, messages);
          }
        };
  }

  /** For each race of two appends to one conversation, whose each request was: A is the first. */
  private static Set<String> ordersOfTwoAppends(List<JudgedRun> runs) {
    Set<String> orders = new TreeSet<>();
    for (JudgedRun judged : runs) {
      for (Step.Race race : judged.run().scenario().races()) {
        List<Step.Invoke> calls = race.invokes();
        boolean twoAppends =
            calls.size() == 2 && calls.stream().allMatch(call -> call.operation().type().writes());
        if (twoAppends
            && calls.get(0).operation().caller().equals(calls.get(1).operation().caller())) {
          orders.add(
              judged.run().requests().stream()
                  .filter(request -> calls.stream().anyMatch(call -> call.id() == request.step()))
                  .map(request -> request.step() == calls.get(0).id() ? "A" : "B")
                  .collect(Collectors.joining()));
        }
      }
    }
    return orders;
  }

  @Test
  void thePlanIsTheSameInEachCheckAndFollowsFromWhatTheLayerSends() {
    Adapter.Factory<ListMemory> withRandomKeys =
        counting(text -> List.of(UUID.randomUUID().toString()));

    assertThat(planned(withRandomKeys))
        .isEqualTo(planned(withRandomKeys))
        .isNotEqualTo(planned(ListMemory::new));
  }

  @Test
  void theWholePlanBeginsWithItsOpening() {
    try (Engine engine = Engines.onRedis(ListMemory::new, null)) {
      Plan opening = Plan.opening(engine.terms(EnumSet.allOf(Fault.class)));

      assertThat(planned(ListMemory::new)).startsWith(scenarios(opening).toArray(Scenario[]::new));
    }
  }

  @Test
  void twoCallsWhoseRequestsAllConflictRunUnderEachScheduleOfAtMostTwoPreemptions() {
    Adapter.Factory<ListMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try (Jedis redis = connect()) {
                  redis.persist(key(user, session));
                  redis.persist(key(user, session));
                }
                super.append(user, session, messages);
              }
            };

    List<JudgedRun> runs = sweep(layer, Set.of());

    assertThat(runs).allMatch(JudgedRun::passed);
    assertThat(ordersOfTwoAppends(runs))
        .containsExactlyInAnyOrder("ABBBAA", "AABBBA", "ABAABB", "ABBAAB", "AABABB", "AABBAB");
  }

  @Test
  void noScheduleOnlyReordersRequestsToDifferentKeys() {
    // Only the last request of each call is to a key that the other has too.
    List<JudgedRun> runs =
        sweep(counting(text -> List.of("a" + text.hashCode(), "b" + text.hashCode())), Set.of());

    assertThat(ordersOfTwoAppends(runs)).containsExactly("ABBBAA");
  }

  @Test
  void eachFaultFallsOnEachRequestAndOnWhatTheLayerSendsInResponse() {
    Adapter.Factory<ListMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try (Jedis redis = connect()) {
                  redis.incr("#appends");
                  super.append(user, session, messages);
                } catch (JedisException failure) {
                  try (Jedis redis = connect()) {
                    redis.sadd("#failures", user);
                  }
                  throw failure;
                }
              }
            };

    List<JudgedRun> runs = sweep(layer, ON_REQUESTS);

    assertThat(runs).allMatch(JudgedRun::passed);
    List<String> struck =
        runs.stream()
            .flatMap(run -> run.run().requests().stream())
            .filter(request -> request.fault() != null)
            .map(request -> request.exchange().name() + " " + Words.of(request.fault()))
            .toList();
    for (String command : List.of("INCR", "RPUSH", "SADD")) {
      assertThat(struck)
          .contains(command + " drop-request", command + " drop-reply", command + " refuse");
    }
    assertThat(struck).contains("RPUSH crash");
    assertThat(runs.stream().flatMap(run -> run.run().scenario().invokes().stream()))
        .anyMatch(call -> call.strike() != null && call.strike().orderly());
  }

  /** A correct layer that sends the first request of an append up to so many times. */
  private static Adapter.Factory<ListMemory> trying(int attempts) {
    return context ->
        new ListMemory(context) {
          @Override
          public void append(String user, String session, List<Message> messages) throws Exception {
            register(user, attempts);
            super.append(user, session, messages);
          }

          private void register(String user, int left) {
            try (Jedis redis = connect()) {
              redis.sadd("#users", user);
            } catch (JedisException failure) {
              if (left == 1) {
                throw failure;
              }
              register(user, left - 1);
            }
          }
        };
  }

  /** For each call whose first request met a fault, the requests that met one. */
  private static List<List<String>> struckFromTheFirst(List<JudgedRun> runs) {
    return runs.stream()
        .flatMap(
            judged ->
                judged.run().scenario().invokes().stream()
                    .map(call -> Requests.of(call.id(), judged.run())))
        .filter(sent -> !sent.isEmpty() && sent.get(0).fault() != null)
        .map(
            sent ->
                sent.stream()
                    .filter(request -> request.fault() != null)
                    .map(request -> request.exchange().name())
                    .toList())
        .toList();
  }

  @Test
  void aRequestThatIsOnlySentAgainMeetsItsFaultFromOneStartUntilTheRetriesRunOut() {
    Set<Fault> lostRequest = Set.of(Fault.DROP_REQUEST);

    // Once alone, once beside another client, and then on each retry.
    assertThat(struckFromTheFirst(sweep(trying(3), lostRequest)))
        .filteredOn(struck -> struck.contains("SADD"))
        .extracting(List::size)
        .containsExactly(1, 1, 2, 3);
    // From three starts, and from the first also by a close in good order.
    assertThat(struckFromTheFirst(sweep(trying(1), lostRequest)))
        .filteredOn(struck -> struck.contains("SADD"))
        .hasSize(4);
  }

  /** A layer with three bugs, each of which shows on one class of text. */
  private static ListMemory mangling(Context context) {
    return new ListMemory(context) {
      @Override
      public List<Message> history(String user, String session) throws Exception {
        return super.history(user, session).stream()
            .map(Message::content)
            .map(text -> text.replace("\r", "").replace("\0", "").replace("&amp;", "&"))
            .map(Message::of)
            .toList();
      }
    };
  }

  @Test
  void aRunThatHasFailedIsJudgedToItsLastCaseThoughTheTimeIsOver() {
    try (Engine engine = Engines.onRedis(PlanTest::mangling, null)) {
      Plan plan = Plan.of(engine.setup(), engine.terms(Set.of()), () -> true);
      List<JudgedRun> runs = new ArrayList<>();
      for (int number = 0; number < plan.scenarios(); number++) {
        ScenarioRuns rest = plan.runs(number);
        do {
          runs.addAll(rest.untilFailure(new ScenarioRunner(engine.setup()), () -> false));
        } while (rest.unreported().isPresent());
      }

      assertThat(runs).filteredOn(run -> !run.passed()).hasSize(3);
    }
  }

  @Test
  void aFailingCaseIsRunAloneAndHidesNoOther() {
    List<Scenario> failed =
        sweep(PlanTest::mangling, Set.of()).stream()
            .filter(run -> !run.passed())
            .map(run -> run.run().scenario())
            .toList();

    assertThat(failed)
        .hasSize(3)
        .allMatch(
            scenario ->
                scenario.operations().stream()
                    .allMatch(operation -> operation.caller().user().equals("alice")));
  }

  @Test
  void aFailureThatNeedsSeveralCasesIsKept() {
    Adapter.Factory<ListMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                try (Jedis redis = connect()) {
                  redis.sadd("#users", user);
                  if (redis.scard("#users") > 20) {
                    return;
                  }
                }
                super.append(user, session, messages);
              }
            };

    assertThat(sweep(layer, Set.of())).anyMatch(run -> run.failure().isPresent());
  }

  @Test
  void aRefusedKeyDoesNotKeepTheOthersOfItsGroupFromBeingTried() {
    Adapter.Factory<ListMemory> layer =
        context ->
            new ListMemory(context) {
              @Override
              public Set<Feature> features() {
                return Set.of(Feature.STRING_METADATA);
              }

              @Override
              public void append(String user, String session, List<Message> messages)
                  throws Exception {
                if (messages.stream()
                    .anyMatch(message -> message.metadata().containsKey("user_id"))) {
                  throw new IllegalArgumentException("user_id is reserved");
                }
                super.append(user, session, messages);
              }
            };

    List<String> accepted =
        sweep(layer, Set.of()).stream()
            .flatMap(run -> run.run().history().calls().stream())
            .filter(Call::ok)
            .flatMap(call -> call.operation().messages().stream())
            .flatMap(message -> message.metadata().keySet().stream())
            .toList();

    assertThat(accepted).contains("userId", "owner").doesNotContain("user_id");
  }
}
