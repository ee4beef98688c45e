package dev.recallcheck.internal.run;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Exchange;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reports events to the {@link Scheduler}, and carries out its decisions. Whichever thread has an
 * event does both, under this object's monitor, so a sequence of calls needs no change of thread.
 */
final class Runner {
  private final Setup setup;
  private final Time time;
  private final Scheduler scheduler;
  private final RunRecorder recorder;
  private final Map<Exchange, BlockingQueue<Decision.Release>> atGates = new HashMap<>();
  private final List<ClientThread> threads = new ArrayList<>();

  /** The thread of each client that is in an invocation. */
  private final Map<Integer, ClientThread> byClient = new HashMap<>();

  private boolean gated;
  private Step.@Nullable Invoke toStart;

  Runner(Setup setup, Time time, Scheduler scheduler, RunRecorder recorder) {
    this.setup = setup;
    this.time = time;
    this.scheduler = scheduler;
    this.recorder = recorder;
  }

  /** One thread makes all the calls, since handing each over would cost more than most calls do. */
  void runInTurn(List<Step.Invoke> invokes, Clients clients) throws OpenFailed {
    runPhase(new Event.SequenceBegan(invokes), List.of(invokes), clients);
  }

  void runRace(Step.Race race, Clients clients) throws OpenFailed {
    if (race.mode() != Step.Mode.FREE) {
      runPhase(new Event.RaceBegan(race), List.of(), clients);
      return;
    }
    List<Step.Invoke> plain = race.invokes().stream().map(each -> each.withStrike(null)).toList();
    runPhase(
        new Event.RaceBegan(new Step.Race(Step.Mode.FREE, plain, List.of())),
        plain.stream()
            .collect(Collectors.groupingBy(Step.Invoke::client, TreeMap::new, Collectors.toList()))
            .values(),
        clients);
  }

  /** Each of {@code byThread} starts at once. Without any, the scheduler starts each invocation. */
  private void runPhase(Event began, Collection<List<Step.Invoke>> byThread, Clients clients)
      throws OpenFailed {
    synchronized (this) {
      gated = byThread.isEmpty();
      report(began);
    }
    try {
      start(byThread, clients);
      for (Step.Invoke next = awaitStart(); next != null; next = awaitStart()) {
        start(List.of(List.of(next)), clients);
      }
    } finally {
      synchronized (this) {
        report(new Event.Aborted());
        threads.forEach(ClientThread::stop);
        threads.clear();
        byClient.clear();
        awaitStart();
      }
    }
  }

  /** Not under the monitor, since an instance that is opened anew sends requests. */
  private void start(Collection<List<Step.Invoke>> byThread, Clients clients) throws OpenFailed {
    Phaser together = new Phaser(byThread.size());
    for (List<Step.Invoke> invokes : byThread) {
      ClientThread thread = new ClientThread(this, clients, invokes);
      synchronized (this) {
        threads.add(thread);
        thread.start(together);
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
        throw Threads.interrupted(e);
      }
    }
    return toStart;
  }

  private void reportLockWaits() {
    if (gated) {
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
    if (thread.stopped()) {
      return false;
    }
    if (event instanceof Event.ClientReady ready) {
      byClient.put(ready.invoke().client(), thread);
    } else if (event instanceof Event.ClientDone done) {
      byClient.remove(done.client());
    }
    report(event);
    return true;
  }

  void spoil(SetupException limit) {
    recorder.spoil(limit);
  }

  synchronized void report(Event event) {
    // A loop, since the scheduler may ask about thousands of keys, one after the other.
    for (Event next = event; next != null; ) {
      recorder.note(next);
      List<Decision> decisions = scheduler.on(next, time.real(), time.ahead());
      next = null;
      for (Decision decision : decisions) {
        recorder.note(decision);
        Event answer = carryOut(decision);
        next = answer == null ? next : answer;
      }
    }
  }

  /** Gives the answer if the decision is a question. */
  private @Nullable Event carryOut(Decision decision) {
    if (decision instanceof Decision.Release release) {
      if (release.fault() == Fault.CRASH) {
        thread(Objects.requireNonNull(release.sender()).client()).instance().crash();
      }
      Objects.requireNonNull(atGates.remove(release.exchange())).add(release);
    } else if (decision instanceof Decision.Wake) {
      notifyAll();
    } else if (decision instanceof Decision.Start start) {
      toStart = start.invoke();
    } else if (decision instanceof Decision.Admit admit) {
      thread(admit.client()).admit();
    } else if (decision instanceof Decision.Conclude end) {
      thread(end.client()).conclude(end);
    } else if (decision instanceof Decision.Abandon abandon) {
      Objects.requireNonNull(byClient.remove(abandon.client())).stop();
    } else if (decision instanceof Decision.Skip skip) {
      time.skip(Duration.ofMillis(skip.millis()));
    } else if (decision instanceof Decision.LeaveUntested leases) {
      setup.obstacles().note(Obstacles.Topic.LEASES, leases.reason());
    } else if (decision instanceof Decision.LookAtClient look) {
      return new Event.ClientSeen(look.client(), thread(look.client()).isComputing());
    } else if (decision instanceof Decision.LookAtKey look) {
      Optional<Duration> left = setup.server().timeToLive(look.key());
      return new Event.KeySeen(
          look.key(),
          left.isPresent() || setup.server().has(look.key()),
          left.stream().mapToLong(Duration::toMillis).findAny());
    }
    return null;
  }

  private ClientThread thread(int client) {
    return Objects.requireNonNull(byClient.get(client));
  }
}
