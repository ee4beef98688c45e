package dev.recallcheck.internal.run.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.recallcheck.adapter.Caller;
import dev.recallcheck.adapter.Message;
import dev.recallcheck.internal.files.Contracts;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operations;
import dev.recallcheck.internal.model.Outcome;
import dev.recallcheck.internal.run.schedule.Act.Waiting;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Plays scripted calls against a scheduler, on one thread and in made-up time. It stands for the
 * clients and the gate, and answers questions from a table of when each key expires.
 */
final class ScriptedRun {
  private static final Caller ALICE = new Caller("alice", "s1", null);

  /** An event, and what the scheduler made of it. */
  record Turn(Event event, long now, long ahead, List<Decision> decisions) {}

  private record Due(long at, Runnable action) {}

  final Conditions conditions;
  final Scheduler scheduler;
  final List<Turn> turns = new ArrayList<>();

  /** The outcomes of each invocation's calls, by its id. */
  final Map<Integer, List<Outcome>> outcomes = new TreeMap<>();

  /** The scenario's time at which each key expires. */
  final Map<String, Long> keys = new HashMap<>();

  /** If set, it decides which of the things that are due happens first. */
  Random random;

  long now = 1_700_000_000_000L;
  long ahead;

  private final Map<Step.Invoke, List<Act>> scripts = new HashMap<>();
  private final Map<Integer, Client> clients = new TreeMap<>();
  private final Map<Exchange, Runnable> afterReply = new HashMap<>();
  private final List<Due> due = new ArrayList<>();
  private final Map<Integer, Integer> crashes = new HashMap<>();

  ScriptedRun(Conditions conditions, LayerHabits habits) {
    this.conditions = conditions;
    this.scheduler = new Scheduler(conditions, habits);
  }

  static Conditions conditions(String contract, boolean shared, boolean followsClock) {
    return new Conditions(
        Contracts.with(Contracts.defaults(Operations.CONVERSATION), contract),
        shared,
        false,
        followsClock);
  }

  static ScriptedRun of(String contract, boolean shared, boolean followsClock) {
    return new ScriptedRun(conditions(contract, shared, followsClock), new LayerHabits());
  }

  static ScriptedRun plain() {
    return of("recovery: none", false, false);
  }

  Step.Invoke write(int id, int client, Act... script) {
    Step.Invoke invoke =
        new Step.Invoke(id, client, Operations.append(ALICE, List.of(Message.of("m" + id))));
    scripts.put(invoke, List.of(script));
    return invoke;
  }

  Step.Invoke read(int id, int client, Act... script) {
    Step.Invoke invoke = new Step.Invoke(id, client, Operations.history(ALICE, null));
    scripts.put(invoke, List.of(script));
    return invoke;
  }

  static Step.Invoke struck(Step.Invoke invoke, Fault fault, int request) {
    return invoke.withStrike(new Step.Strike(fault, request));
  }

  void sequence(Step.Invoke... invokes) {
    report(new Event.SequenceBegan(List.of(invokes)));
    ready(new ArrayDeque<>(List.of(invokes)));
    playPhase();
  }

  /** Gives the invocation that made each move. */
  List<Integer> race(List<Integer> schedule, Step.Invoke... invokes) {
    report(new Event.RaceBegan(new Step.Race(Step.Mode.GATED, List.of(invokes), schedule)));
    playPhase();
    return scheduler.moves().stream().map(Move::chosen).toList();
  }

  /** Each invocation has a client of its own. */
  void raceFreely(Step.Invoke... invokes) {
    report(new Event.RaceBegan(new Step.Race(Step.Mode.FREE, List.of(invokes), List.of())));
    Stream.of(invokes).forEach(invoke -> ready(new ArrayDeque<>(List.of(invoke))));
    playPhase();
  }

  <T extends Decision> List<T> decisions(Class<T> type) {
    return turns.stream()
        .flatMap(turn -> turn.decisions().stream())
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }

  /** The requests of calls in the order of their release, such as "2 write REFUSE". */
  List<String> requests() {
    return decisions(Decision.Release.class).stream()
        .filter(release -> release.sender() != null)
        .map(
            release ->
                (release.sender().id() + " " + release.exchange().name())
                    + (release.fault() == null ? "" : " " + release.fault()))
        .toList();
  }

  /** The outcome of the invocation's last call. */
  Outcome outcome(int id) {
    return outcomes.get(id).get(outcomes.get(id).size() - 1);
  }

  private void playPhase() {
    for (int steps = 0; scheduler.inPhase(); steps++) {
      assertThat(steps).as("steps in one phase").isLessThan(200_000);
      List<Due> ripe = due.stream().filter(each -> each.at() <= now).toList();
      if (ripe.isEmpty()) {
        long next = due.stream().mapToLong(Due::at).min().orElse(Long.MAX_VALUE);
        now = Math.min(next, now + 10);
      } else {
        Due chosen = ripe.get(random == null ? 0 : random.nextInt(ripe.size()));
        due.remove(chosen);
        chosen.action().run();
      }
      if (ripe.isEmpty() || random == null || random.nextBoolean()) {
        Set<Integer> waiting = new HashSet<>(clients.keySet());
        waiting.removeIf(client -> !clients.containsKey(clients.get(client).awaited));
        report(new Event.LockWaits(waiting));
        report(new Event.TimePassed(Duration.ofSeconds(10)));
      }
    }
  }

  private void after(long millis, Runnable action) {
    due.add(new Due(now + millis, action));
  }

  void report(Event event) {
    List<Decision> decisions = scheduler.on(event, now, ahead);
    turns.add(new Turn(event, now, ahead, decisions));
    decisions.forEach(this::carryOut);
  }

  private void carryOut(Decision decision) {
    if (decision instanceof Decision.Start start) {
      ready(new ArrayDeque<>(List.of(start.invoke())));
    } else if (decision instanceof Decision.Admit admit) {
      clients.get(admit.client()).later(0, Client::beginCall);
    } else if (decision instanceof Decision.Release release) {
      released((ScriptedExchange) release.exchange(), release.fault());
    } else if (decision instanceof Decision.Conclude end) {
      Client client = clients.get(end.client());
      client.record(end.outcome());
      boolean again = end.next() == Decision.Next.SAME_CALL;
      client.later(end.pauseMillis(), again ? Client::beginCall : Client::finish);
    } else if (decision instanceof Decision.Abandon abandon) {
      clients.remove(abandon.client()).record(abandon.outcome());
      crashes.merge(conditions.shared() ? 0 : abandon.client(), 1, Integer::sum);
    } else if (decision instanceof Decision.Skip skip) {
      ahead += skip.millis();
    } else if (decision instanceof Decision.LookAtClient look) {
      report(new Event.ClientSeen(look.client(), clients.get(look.client()).computing));
    } else if (decision instanceof Decision.LookAtRequest look) {
      report(new Event.RequestSeen(look.exchange(), true));
    } else if (decision instanceof Decision.LookAtKey look) {
      long left = left(look.key());
      boolean expires = left > 0 && left < Act.FOR_EVER / 2;
      OptionalLong lease = expires ? OptionalLong.of(left) : OptionalLong.empty();
      report(new Event.KeySeen(look.key(), left > 0, lease));
    }
  }

  private long left(String key) {
    return keys.getOrDefault(key, 0L) - now - ahead;
  }

  private void ready(Deque<Step.Invoke> invokes) {
    after(
        0,
        () -> {
          Client client = new Client(invokes);
          clients.put(client.number, client);
          report(new Event.ClientReady(client.invoke, client.instance));
        });
  }

  private void released(ScriptedExchange exchange, Fault fault) {
    if (exchange.ending != Exchange.Ending.PENDING || (fault != null && fault != Fault.REFUSE)) {
      // As at a real gate, the client may go on before the end of its exchange is reported.
      after(0, () -> report(new Event.ExchangeEnded(exchange)));
      after(0, afterReply.get(exchange));
      return;
    }
    after(
        exchange.send.millis(),
        () -> {
          exchange.ending = fault == null ? Exchange.Ending.DONE : Exchange.Ending.FAILED;
          if (fault == null) {
            answer(exchange);
          }
          report(new Event.ReplyArrived(exchange));
        });
  }

  private void answer(ScriptedExchange exchange) {
    String key = exchange.send.key();
    if (exchange.send.equals(Act.GIVE_BACK)) {
      keys.remove(key);
    } else if (exchange.send.name().equals("take") && left(key) <= 0) {
      keys.put(key, now + ahead + clients.get(exchange.client).lease);
    } else if (exchange.send.action() == Exchange.Action.SCRIPT) {
      exchange.numbers = List.of(left(key));
    } else if (exchange.send.name().equals("take")) {
      exchange.ending = Exchange.Ending.NOTHING;
    }
  }

  /** A client in one invocation. */
  private final class Client {
    final Deque<Step.Invoke> rest;
    final Step.Invoke invoke;
    final int number;
    final int instance;
    Deque<Act> script;
    int awaited = -1;
    boolean computing;
    long lease;

    Client(Deque<Step.Invoke> invokes) {
      this.invoke = invokes.remove();
      this.rest = invokes;
      this.number = invoke.client();
      int slot = conditions.shared() ? 0 : number;
      this.instance = slot + 100 * crashes.getOrDefault(slot, 0);
    }

    /** Nothing more is heard of a client that has been abandoned. */
    void later(long millis, Consumer<Client> action) {
      after(
          millis,
          () -> {
            if (equals(clients.get(number))) {
              action.accept(this);
            }
          });
    }

    void record(Outcome outcome) {
      outcomes.computeIfAbsent(invoke.id(), id -> new ArrayList<>()).add(outcome);
    }

    void beginCall() {
      script = new ArrayDeque<>(scripts.get(invoke.withStrike(null).withSplit(false)));
      report(new Event.CallBegan(invoke, invoke.operation()));
      later(0, Client::act);
    }

    void finish() {
      clients.remove(number);
      report(new Event.ClientDone(number));
      if (!rest.isEmpty()) {
        ready(rest);
      }
    }

    void act() {
      Act act = script.poll();
      computing = act instanceof Act.Pause pause && pause.computing();
      awaited = -1;
      if (act == null) {
        report(new Event.CallEnded(number, new Outcome.Ok(Answer.DONE), null));
      } else if (act instanceof Act.Send send) {
        request(send, null);
      } else if (act instanceof Act.Take take) {
        lease = take.lease() == 0 ? Act.FOR_EVER : take.lease();
        boolean told = take.waiting() == Waiting.SLEEPS_FOR_THE_TIME_LEFT;
        request(
            Act.send("take", "lock", told ? Exchange.Action.SCRIPT : Exchange.Action.LOCK), take);
      } else if (act instanceof Act.Leave leave) {
        arrive(new ScriptedExchange(leave.request(), number), () -> {});
        later(0, Client::act);
      } else if (act instanceof Act.Pause pause) {
        later(pause.millis(), Client::act);
      } else if (act instanceof Act.AwaitClient other && clients.containsKey(other.client())) {
        awaited = other.client();
        script.push(act);
        later(1, Client::act);
      } else if (act instanceof Act.ThrowIf when && when.condition().getAsBoolean()) {
        fail();
      } else {
        act();
      }
    }

    void fail() {
      report(new Event.CallEnded(number, new Outcome.Threw("it failed"), "it failed"));
    }

    void request(Act.Send send, Act.Take take) {
      ScriptedExchange exchange = new ScriptedExchange(send, number);
      arrive(exchange, () -> later(0, client -> replied(exchange, take)));
    }

    void arrive(ScriptedExchange exchange, Runnable then) {
      afterReply.put(exchange, then);
      report(new Event.RequestArrived(instance, exchange));
    }

    void replied(ScriptedExchange exchange, Act.Take take) {
      if (exchange.ending == Exchange.Ending.PENDING || exchange.failed()) {
        fail();
        return;
      }
      if (take != null && (exchange.declined() || !exchange.numbers.isEmpty())) {
        script.push(take);
        script.push(
            switch (take.waiting()) {
              case POLLS -> Act.sleep(15);
              case BLOCKS_FOR_A_TIME -> Act.blockOn("freed", Exchange.Block.FOR_A_TIME);
              case BLOCKS_FOR_EVER -> Act.blockOn("freed", Exchange.Block.FOR_EVER);
              default -> Act.sleep(Act.FOR_EVER);
            });
      }
      act();
    }
  }
}
