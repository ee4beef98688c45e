package dev.recallcheck.internal;

import java.util.concurrent.atomic.AtomicReference;

/**
 * The test case that this thread runs. It needs no class of JUnit, which may not be there.
 *
 * @param method its class, which may have inherited the method, and the method
 * @param invocation such as "[2]" for one case of a parameterized, repeated or dynamic test; else
 *     empty
 */
public record RunningTest(String method, String invocation) {
  /** Inherited, since a test with a time limit runs on a thread that its own has started. */
  private static final InheritableThreadLocal<AtomicReference<RunningTest>> CURRENT =
      new InheritableThreadLocal<>();

  /** Makes it the current one, until the result is run on the same thread. */
  Runnable enter() {
    AtomicReference<RunningTest> outer = CURRENT.get();
    AtomicReference<RunningTest> own = new AtomicReference<>(this);
    CURRENT.set(own);
    return () -> {
      // A pool's thread that it has started may go on to serve other tests.
      own.set(null);
      CURRENT.set(outer);
    };
  }

  /** A name for a check that this method runs, which no other test case shares. */
  public static String nameOfCheckIn(String caller) {
    RunningTest test = CURRENT.get() == null ? null : CURRENT.get().get();
    if (test == null) {
      return caller;
    }
    // A method reference leaves no frame of the user's on the stack.
    boolean direct =
        caller.equals(test.method) || caller.matches("(org\\.(junit|assertj)|java)\\..*");
    return (direct ? "" : caller + " in ") + test.method + test.invocation;
  }
}
