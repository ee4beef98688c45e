package dev.recallcheck.internal.wires.resp;

import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Keywords;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How Redis would turn a command down without running it. Only a command that may take more memory
 * is refused for the lack of it. Any other is refused as it is while a script keeps the server
 * busy, and so is a script, since whether that takes memory shows only as it runs.
 */
final class RedisRefusals {
  private static final Refusal FULL =
      Refusal.of("OOM command not allowed when used memory > 'maxmemory'.");
  private static final Refusal BUSY =
      Refusal.of(
          "BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.");

  /** The commands with the flag {@code denyoom}. */
  private static final Set<String> GROWING =
      Keywords.of(
          """
          APPEND ARINSERT ARMSET ARRING ARSET BITFIELD BITOP BLMOVE BRPOPLPUSH COPY DECR DECRBY
          FUNCTION|LOAD FUNCTION|RESTORE GEOADD GEORADIUS GEORADIUSBYMEMBER GEOSEARCHSTORE GETSET
          HINCRBY HINCRBYFLOAT HMSET HSET HSETEX HSETNX INCR INCRBY INCRBYFLOAT INCREX
          JSON.ARRAPPEND JSON.SET LINSERT LMOVE LPUSH LPUSHX LSET MSET MSETEX MSETNX PFADD PFDEBUG
          PFMERGE PSETEX PSUBSCRIBE RESTORE RESTORE-ASKING RPOPLPUSH RPUSH RPUSHX SADD SDIFFSTORE SET
          SETBIT SETEX SETNX SETRANGE SINTERSTORE SORT SSUBSCRIBE SUBSCRIBE SUNIONSTORE VADD XADD
          XGROUP|CREATE XGROUP|CREATECONSUMER XIDMPRECORD XSETID ZADD ZDIFFSTORE ZINCRBY ZINTERSTORE
          ZRANGESTORE ZUNIONSTORE\
          """);

  /** The commands with the flag {@code allow_busy}, which a full server runs too. */
  private static final Set<String> ALWAYS_RUN =
      Keywords.of(
          """
          AUTH DISCARD FUNCTION|KILL FUNCTION|STATS HELLO MULTI QUIT REPLCONF RESET SCRIPT|KILL
          SHUTDOWN UNWATCH WATCH\
          """);

  /** One error, as the answer to a command and to the EXEC of a transaction. */
  private record Refusal(Handling alone, Handling ofTransaction) {
    static Refusal of(String error) {
      return new Refusal(
          Handling.answer(RespCodec.error(error)),
          Handling.forward(
              Command.of("DISCARD").encode(),
              unused -> RespCodec.error("EXECABORT Transaction discarded because of: " + error)));
    }
  }

  private RedisRefusals() {}

  /**
   * Null if Redis never refuses the command.
   *
   * @param queued for an EXEC, the commands of its transaction
   */
  static @Nullable Handling of(Command command, @Nullable List<Command> queued) {
    if (queued != null) {
      return (queued.stream().map(RedisRefusals::name).anyMatch(GROWING::contains) ? FULL : BUSY)
          .ofTransaction;
    }
    String name = name(command);
    return ALWAYS_RUN.contains(name) ? null : (GROWING.contains(name) ? FULL : BUSY).alone;
  }

  private static String name(Command command) {
    return switch (command.name()) {
      case "FUNCTION", "SCRIPT", "XGROUP" -> command.name() + "|" + command.word(1);
      default -> command.name();
    };
  }
}
