package dev.recallcheck.internal.run;

import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.gate.Exchange;
import dev.recallcheck.internal.model.Inventory;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.provider.Embeddings;
import dev.recallcheck.internal.run.schedule.Decision;
import dev.recallcheck.internal.run.schedule.Event;
import dev.recallcheck.internal.run.schedule.Scheduler;
import dev.recallcheck.internal.scenario.Fault;
import dev.recallcheck.internal.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reports events to the {@link Scheduler}, and carries out its decisions. Whichever thread has an
 * event does both, under this object's monitor, so a sequence of calls needs no change of thread.
 */
final class Runner {
  final Scheduler scheduler;
  final RunRecorder recorder;
  private final Setup setup;
  private final RunClock time;
  private final Map<Exchange, BlockingQueue<Decision.Release>> atGates = new HashMap<>();

  /** The thread of each client that is in an invocation. */
  private final Map<Integer, ClientThread> byClient = new HashMap<>();

  private boolean gated;
  private Step.@Nullable Invoke toStart;

  Runner(Setup setup, RunClock time) {
    this.setup = setup;
    this.time = time;
    this.scheduler = new Scheduler(setup.conditions(), setup.habits());
    this.recorder = new RunRecorder(time);
  }

  /** One thread makes all the calls, since handing each over would cost more than most calls do. */
  void runInTurn(List<Step.Invoke> invokes, Clients clients) throws OpenFailed {
    runPhase(new Event.SequenceBegan(invokes), List.of(invokes), clients);
  }

  void runRace(Step.Race race, Clients clients) throws OpenFailed {
    Map<Integer, List<Step.Invoke>> byThread = new TreeMap<>();
    if (race.mode() == Step.Mode.FREE) {
      for (Step.Invoke invoke : race.invokes()) {
        byThread
            .computeIfAbsent(invoke.client(), key -> new ArrayList<>())
            .add(invoke.withStrike(null));
      }
    }
    runPhase(new Event.RaceBegan(race), byThread.values(), clients);
  }

  /** Each of {@code byThread} starts at once. Without any, the scheduler starts each invocation. */
  private void runPhase(Event began, Collection<List<Step.Invoke>> byThread, Clients clients)
      throws OpenFailed {
    synchronized (this) {
      gated = byThread.isEmpty();
      report(began);
    }
    List<ClientThread> threads = new ArrayList<>();
    try {
      // Not under the monitor, since an instance that is opened anew sends requests.
      Phaser together = new Phaser(byThread.size());
      for (List<Step.Invoke> invokes : byThread) {
        threads.add(new ClientThread(this, clients, invokes, together));
      }
      for (Step.Invoke next = awaitStart(); next != null; next = awaitStart()) {
        threads.add(new ClientThread(this, clients, List.of(next), new Phaser(1)));
      }
    } finally {
      synchronized (this) {
        report(new Event.Aborted());
        threads.forEach(ClientThread::stop);
        byClient.clear();
        awaitStart();
      }
    }
  }

  /** Lets time pass until an invocation is to start, or else until the phase has ended. */
  private synchronized Step.@Nullable Invoke awaitStart() {
    toStart = null;
    while (scheduler.inPhase()) {
      reportLockWaits();
      report(new Event.TimePassed(setup.hangLimit()));
      if (toStart != null || !scheduler.inPhase()) {
        break;
      }
      try {
        // Brief in a gated race, because a thread that blocks on a lock tells nobody.
        wait(gated ? 2 : 50);
      } catch (InterruptedException e) {
        throw UserThreads.interrupted(e);
      }
    }
    return toStart;
  }

  private void reportLockWaits() {
    // The JVM sees no lock of a child's.
    if (gated && !setup.traits().child()) {
      Set<Integer> waiting = new HashSet<>(byClient.keySet());
      waiting.removeIf(client -> !thread(client).waitsForOneOf(byClient.values()));
      report(new Event.LockWaits(waiting));
    }
  }

  /** Reports an event of a gate, and waits until its exchange is released. */
  Decision.Release awaitRelease(Exchange exchange, Event arrived) throws InterruptedException {
    BlockingQueue<Decision.Release> release = new ArrayBlockingQueue<>(1);
    synchronized (this) {
      atGates.put(exchange, release);
      if (setup.shared()) {
        // A thread that waits for a lock is not the one that has sent a request.
        reportLockWaits();
      }
      report(arrived);
    }
    try {
      return release.take();
    } catch (InterruptedException e) {
      // Its connection has been cut, so it must not be chosen to move.
      report(new Event.ExchangeEnded(exchange));
      throw e;
    }
  }

  /** Reports an event of a client, unless its thread has been stopped, and says whether it did. */
  synchronized boolean reportFor(ClientThread thread, Event event) {
    if (thread.stopped) {
      return false;
    }
    if (event instanceof Event.ClientReady ready) {
      byClient.put(ready.invoke().client(), thread);
    } else if (event instanceof Event.CallBegan began) {
      recorder.begin(began.invoke(), thread.instance().number, began.operation());
    } else if (event instanceof Event.ClientDone done) {
      byClient.remove(done.client());
    }
    report(event);
    return true;
  }

  synchronized void report(Event event) {
    // A loop, since the scheduler may ask about thousands of keys, one after the other.
    for (Event next = event; next != null; ) {
      List<Decision> decisions = scheduler.on(next, time.real(), time.ahead());
      next = null;
      for (Decision decision : decisions) {
        Event answer = carryOut(decision);
        next = answer == null ? next : answer;
      }
    }
  }

  /** Gives the answer if the decision is a question. */
  private @Nullable Event carryOut(Decision decision) {
    if (decision instanceof Decision.Release release) {
      recorder.released(release);
      if (release.fault() == Fault.CRASH) {
        thread(Objects.requireNonNull(release.sender()).client()).instance().crashed = true;
      }
      Objects.requireNonNull(atGates.remove(release.exchange())).add(release);
    } else if (decision instanceof Decision.Wake) {
      notifyAll();
    } else if (decision instanceof Decision.Start start) {
      toStart = start.invoke();
    } else if (decision instanceof Decision.Admit admit) {
      thread(admit.client()).admitted.release();
    } else if (decision instanceof Decision.Conclude end) {
      recorder.end(end.client(), end.outcome());
      thread(end.client()).conclusion = end;
    } else if (decision instanceof Decision.Abandon abandon) {
      recorder.end(abandon.client(), abandon.outcome());
      Objects.requireNonNull(byClient.remove(abandon.client())).stop();
    } else if (decision instanceof Decision.Drained) {
      recorder.drained();
    } else if (decision instanceof Decision.Skip skip) {
      time.skip(Duration.ofMillis(skip.millis()));
    } else if (decision instanceof Decision.LeaveUntested leases) {
      setup.untestable().note(Untestable.Topic.LEASES, leases.reason());
    } else if (decision instanceof Decision.LookAtClient look) {
      return new Event.ClientSeen(look.client(), thread(look.client()).isComputing());
    } else if (decision instanceof Decision.LookAtRequest look) {
      return new Event.RequestSeen(look.exchange(), look.exchange().waitsForLock());
    } else if (decision instanceof Decision.LookAtKey look) {
      Optional<Duration> left = setup.server().timeToLive(look.key());
      return new Event.KeySeen(
          look.key(),
          left.isPresent() || setup.server().has(look.key()),
          left.stream().mapToLong(Duration::toMillis).findAny());
    }
    return null;
  }

  /**
   * Whether the server can store each id, text and value of the operation, and the embedder takes
   * each text.
   */
  boolean canBeHeld(Operation operation) {
    Inventory input = Inventory.of(List.of(operation));
    if (setup.contract().hasStrictEmbedder()
        && !input.texts().isEmpty()
        && Embeddings.refusal(input.texts()).isPresent()) {
      return false;
    }
    return Stream.of(input.names(), input.texts(), input.maps())
        .flatMap(Set::stream)
        .map(String::valueOf)
        .allMatch(setup.server().type()::canHold);
  }

  private ClientThread thread(int client) {
    return Objects.requireNonNull(byClient.get(client));
  }
}
