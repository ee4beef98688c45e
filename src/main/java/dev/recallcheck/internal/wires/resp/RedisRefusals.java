package dev.recallcheck.internal.wires.resp;

import static dev.recallcheck.internal.wires.resp.RespCodec.error;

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
  private static final String FULL = "OOM command not allowed when used memory > 'maxmemory'.";
  private static final String BUSY =
      "BUSY Redis is busy running a script. You can only call SCRIPT KILL or SHUTDOWN NOSAVE.";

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

  private RedisRefusals() {}

  /** Null if Redis never refuses it. For an EXEC, {@code queued} is the commands that it runs. */
  static @Nullable Handling of(Command command, @Nullable List<Command> queued) {
    if (queued == null) {
      String error = GROWING.contains(name(command)) ? FULL : BUSY;
      return ALWAYS_RUN.contains(name(command)) ? null : Handling.answer(() -> error(error));
    }
    String error = queued.stream().anyMatch(each -> GROWING.contains(name(each))) ? FULL : BUSY;
    return Handling.forward(
        Command.of("DISCARD").encode(),
        unused -> error("EXECABORT Transaction discarded because of: " + error));
  }

  private static String name(Command command) {
    return switch (command.name()) {
      case "FUNCTION", "SCRIPT", "XGROUP" -> command.name() + "|" + command.word(1);
      default -> command.name();
    };
  }
}
