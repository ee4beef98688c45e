package dev.recallcheck.internal.run.schedule;

import dev.recallcheck.internal.gate.Exchange;
import java.util.function.BooleanSupplier;

/** One thing that a scripted call does. */
sealed interface Act {
  /** How a call waits when it finds a lock taken. */
  enum Waiting {
    POLLS,
    BLOCKS_FOR_A_TIME,
    BLOCKS_FOR_EVER,
    SLEEPS_FOR_THE_TIME_LEFT,
    SLEEPS_IN_SILENCE
  }

  /** A request that is answered after this many milliseconds, if it does not block. */
  record Send(String name, String key, Exchange.Action action, Exchange.Block blocks, long millis)
      implements Act {}

  /** Takes the key {@code lock}, with this lease in milliseconds; 0 for none. */
  record Take(long lease, Waiting waiting) implements Act {}

  /** Sends a request and goes on without its reply. */
  record Leave(Send request) implements Act {}

  /** Sends nothing for this many milliseconds. */
  record Pause(long millis, boolean computing) implements Act {}

  /** Waits in the process until another client has ended. */
  record AwaitClient(int client) implements Act {}

  record ThrowIf(BooleanSupplier condition) implements Act {}

  long FOR_EVER = Long.MAX_VALUE / 4;
  Send READ = send("read", "data", Exchange.Action.READ);
  Send WRITE = send("write", "data", Exchange.Action.WRITE);
  Send UNREFUSABLE = send("watch", "data", Exchange.Action.WATCH);
  Send GIVE_BACK = send("give back", "lock", Exchange.Action.DELETE);
  Send WAIT_IN_SERVER = new Send("wait", "row", Exchange.Action.LOCK, Exchange.Block.NEVER, 500);
  Act THROW = new ThrowIf(() -> true);

  static Send send(String name, String key, Exchange.Action action) {
    return new Send(name, key, action, Exchange.Block.NEVER, 0);
  }

  static Send blockOn(String key, Exchange.Block blocks) {
    return new Send("block", key, Exchange.Action.UNKNOWN, blocks, FOR_EVER);
  }

  static Send slowWrite(long millis) {
    return new Send("write", "data", Exchange.Action.WRITE, Exchange.Block.NEVER, millis);
  }

  static Act sleep(long millis) {
    return new Pause(millis, false);
  }
}
