package dev.recallcheck.internal.run;

import dev.recallcheck.internal.model.Answer;
import dev.recallcheck.internal.model.Operation;
import dev.recallcheck.internal.scenario.Profile;
import java.time.Duration;

/** One open instance of the layer under test, whatever it is written in. */
public interface Layer {
  /** The operations and features that it offers. */
  Profile profile();

  /** As {@link Adapter#contract}. */
  default String contract() {
    return "";
  }

  default Traits traits() {
    return Traits.IN_THIS_JVM;
  }

  Answer call(Operation operation, int client) throws Exception;

  /** Whether a call that throws this has refused its input. */
  default boolean isRejection(Throwable thrown) {
    return thrown instanceof IllegalArgumentException;
  }

  /** Whether a process of its own is computing. */
  default boolean computing() {
    return false;
  }

  /** The end of its log, as indented lines under a heading; empty if it keeps none. */
  default String log() {
    return "";
  }

  /**
   * Closes it, and returns in bounded time whatever the layer does.
   *
   * @param abrupt whether it has crashed or hangs, and is cut off from its server
   */
  void close(boolean abrupt);

  /**
   * What follows from where a layer runs.
   *
   * @param child whether each instance takes a process
   * @param shared whether it must be the only instance
   * @param roundsIntegers whether integers beyond 2^53 are rounded on their way to it
   */
  record Traits(boolean child, boolean shared, boolean roundsIntegers) {
    static final Traits IN_THIS_JVM = new Traits(false, false, false);
  }

  /** Opens instances. */
  @FunctionalInterface
  interface Opener {
    /** How long opening may take. */
    Duration LIMIT = Duration.ofSeconds(30);

    Layer open(RunContext context) throws OpenFailed;

    /** Ends what it keeps between instances. It may be used again afterwards. */
    default void release() {}
  }

  /** The layer's process has died or has broken the protocol, which no fault excuses. */
  final class Broken extends Exception {
    private static final long serialVersionUID = 1L;

    public Broken(String message) {
      super(message);
    }
  }
}
