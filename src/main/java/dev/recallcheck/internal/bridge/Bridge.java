package dev.recallcheck.internal.bridge;

import static java.util.Collections.max;
import static java.util.Collections.min;

import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.UserThreads;
import dev.recallcheck.internal.format.Show;
import dev.recallcheck.internal.run.Layer;
import dev.recallcheck.internal.run.OpenFailed;
import dev.recallcheck.internal.run.RunContext;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Opens instances of a layer in child processes, which it reuses because they start slowly. */
public final class Bridge implements Layer.Opener {
  /** How long a child that was cut off may take to answer: about what a new one would cost. */
  private static final Duration SHORTEST_GRACE = Duration.ofMillis(200);

  private static final Duration LONGEST_GRACE = Duration.ofSeconds(3);

  private final ChildCommand command;
  private final Deque<Child> idle = new ArrayDeque<>();
  private final Set<Child> alive = new HashSet<>();
  private volatile @Nullable Boolean roundsIntegers;
  private volatile Duration grace = SHORTEST_GRACE;

  public Bridge(ChildCommand command) {
    this.command = command;
    command.rememberSecrets();
  }

  @Override
  public Layer open(RunContext context) throws OpenFailed {
    long began = System.nanoTime();
    Child reused = takeIdle();
    Child child = reused != null ? reused : start();
    long logFrom = reused != null ? child.log().position() : 0;
    try {
      OpenAnswer opened = ChildLayer.greet(child, context);
      if (reused == null) {
        Duration took = Duration.ofNanos(System.nanoTime() - began);
        grace = max(List.of(SHORTEST_GRACE, min(List.of(took, LONGEST_GRACE))));
      }
      if (roundsIntegers == null) {
        roundsIntegers = opened.roundsIntegers();
      }
      if (roundsIntegers == null && !learnsRounding(child, context)) {
        return open(context);
      }
      Layer.Traits traits =
          new Layer.Traits(true, opened.shared(), Boolean.TRUE.equals(roundsIntegers));
      return new ChildLayer(this, child, context, opened, traits, logFrom);
    } catch (Layer.Broken | RuntimeException e) {
      // Its log is sure to be whole only once it has ended.
      discard(child);
      String message = e.getMessage() + ShellWords.hint(command.words());
      throw new OpenFailed(message, child.log().since(logFrom), e);
    }
  }

  /** False if the question was too much for the child, whose call numbers are then not doubles. */
  private boolean learnsRounding(Child child, RunContext context) {
    try {
      roundsIntegers = child.roundsIntegers(ChildLayer.openCall(context), UserThreads.HANG_LIMIT);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (Layer.Broken | TimeoutException ignored) {
      // Handled below, like an interrupt.
    }
    roundsIntegers = false;
    discard(child);
    return false;
  }

  private synchronized @Nullable Child takeIdle() {
    Child child = idle.poll();
    if (child != null && child.lapse() != null) {
      throw new SetupException(
          Show.visible("between two scenarios, " + child.lapse()) + child.log().since(0));
    }
    return child;
  }

  private synchronized Child start() {
    try {
      Child child = new Child(command);
      alive.add(child);
      return child;
    } catch (IOException e) {
      String message = "cannot start " + command + ": " + e.getMessage();
      throw new SetupException(Show.visible(message + ShellWords.hint(command.words())), e);
    }
  }

  Duration grace() {
    return grace;
  }

  /**
   * Keeps a child for the next instance. One that has died unnoticed is kept too, so that its death
   * is reported.
   */
  synchronized void takeBack(Child child) {
    idle.push(child);
  }

  void discard(Child child) {
    child.fail("the child was given up on");
    child.close();
    synchronized (this) {
      alive.remove(child);
    }
  }

  @Override
  public synchronized void release() {
    alive.forEach(Child::dismiss);
    alive.forEach(Child::close);
    alive.clear();
    idle.clear();
  }
}
