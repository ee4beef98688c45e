package dev.recallcheck.internal.gate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How Redis would turn a command down without running it. */
final class RedisRefusals {
  private static final String OOM = "OOM command not allowed when used memory > 'maxmemory'.";

  private RedisRefusals() {}

  /** For an EXEC, {@code queued} is the commands of its transaction; else null. */
  static Relay of(Command command, @Nullable List<Command> queued) {
    return queued == null
        ? Relay.answer(RespDialect.error(OOM))
        : Relay.forward(
            Command.of("DISCARD").encode(),
            unused -> RespDialect.error("EXECABORT Transaction discarded because of: " + OOM));
  }
}
