package dev.recallcheck.internal.wires.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.GatedExchange;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Keywords;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.ServerReply;
import dev.recallcheck.internal.gate.Timestamps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One Redis connection: which commands are moves, and the modes that change what is answered. */
final class RespCodec implements Codec {
  private static final Set<String> NOT_MOVES =
      Keywords.of("HELLO CLIENT AUTH SELECT PING QUIT RESET COMMAND INFO MULTI DISCARD UNWATCH");
  private static final Set<String> NEVER_QUEUED =
      Keywords.of("EXEC DISCARD MULTI WATCH QUIT RESET");
  private static final Set<String> REPLY_MODES = Keywords.of("ON OFF SKIP");

  private final @Nullable RedisFence fence;
  private final ClockShift shift;
  private final Problems problems;
  private final Subscriptions subscriptions = new Subscriptions();

  private @Nullable List<Command> queued;
  private boolean listening;
  private boolean repliesOff;
  private boolean skipNext;

  RespCodec(@Nullable RedisFence fence, ClockShift shift, Problems problems) {
    this.fence = fence;
    this.shift = shift;
    this.problems = problems;
  }

  @Override
  public @Nullable Received readRequest(Input client) throws IOException {
    Command command = CommandReader.read(client);
    if (command.size() == 0) {
      return null;
    }
    boolean silent = repliesOff || skipNext;
    skipNext = false;
    if (isReplyMode(command) && queued == null) {
      return new Received(setReplyMode(command.word(2)), null);
    }
    String objection = objection(command);
    if (objection != null) {
      problems.report("the gate refused " + objection);
      return new Received(muted(reject("ERR RecallCheck refused " + objection), silent), null);
    }
    GatedExchange move = isMove(command) ? move(command, silent) : null;
    Handling handling = muted(handle(command), silent);
    track(command);
    return new Received(handling, move);
  }

  @Override
  public @Nullable ServerReply readReply(Input server, @Nullable Object awaited)
      throws IOException {
    return subscriptions.answers(RespValue.skip(server), server, awaited) ? server::frame : null;
  }

  @Override
  public byte[] complaint(String problem) {
    return error("ERR Protocol error: " + problem);
  }

  private @Nullable String objection(Command command) {
    if (queued != null && (isReplyMode(command) || Subscriptions.areChangedBy(command))) {
      // Redis would answer EXEC with an array that is not as long as it claims.
      problems.stop(
          "the layer sends " + command.name() + " inside MULTI, which the gate cannot relay");
      return command.name() + " inside MULTI";
    }
    return fence == null ? null : fence.objection(command);
  }

  private Handling reject(String text) {
    // An unknown command makes the server fail the transaction, as it does for its own refusals.
    return queued == null
        ? Handling.answer(() -> error(text))
        : Handling.forward(Command.of("RECALLCHECK-REFUSED").encode(), unused -> error(text));
  }

  private boolean isMove(Command command) {
    if (listening || Subscriptions.areChangedBy(command)) {
      return false;
    }
    if (queued != null) {
      return command.name().equals("EXEC");
    }
    return command.name().equals("SCRIPT")
        ? !command.word(1).equals("LOAD") && !command.word(1).equals("EXISTS")
        : !NOT_MOVES.contains(command.name());
  }

  private GatedExchange move(Command command, boolean silent) {
    Handling refusal = RedisRefusals.of(command, queued);
    List<Command> runs = queued == null ? List.of() : queued;
    return new RespExchange(command, runs, refusal == null ? null : muted(refusal, silent));
  }

  private Handling handle(Command command) {
    if (Subscriptions.areChangedBy(command)) {
      return Subscriptions.handle(command);
    }
    Command shifted = ServerClock.shift(command, shift);
    Handling handling =
        fence == null ? Handling.forward(shifted.encode(), reply -> reply) : fence.handle(shifted);
    Timestamps times = shift.timestamps();
    return times == null
        ? handling
        : Handling.forward(
            times.moved(handling.request()),
            reply -> times.reversed().moved(handling.edit().apply(reply)));
  }

  private void track(Command command) {
    String name = command.name();
    boolean bare = command.size() == 1;
    if (queued != null && !NEVER_QUEUED.contains(name)) {
      queued.add(command);
    } else if (name.equals("MULTI") && bare && queued == null) {
      queued = new ArrayList<>();
    } else if (name.equals("EXEC") || (name.equals("DISCARD") && bare)) {
      queued = null;
    } else if (name.equals("RESET") && bare) {
      queued = null;
      listening = false;
      repliesOff = false;
    } else if (name.equals("MONITOR")) {
      listening = true;
    }
  }

  private static boolean isReplyMode(Command command) {
    return command.name().equals("CLIENT")
        && command.size() == 3
        && command.word(1).equals("REPLY")
        && REPLY_MODES.contains(command.word(2));
  }

  /** The gate keeps this mode itself: only a reply tells it that the server has run a command. */
  private Handling setReplyMode(String mode) {
    boolean on = mode.equals("ON");
    repliesOff = !on && (repliesOff || mode.equals("OFF"));
    skipNext = mode.equals("SKIP");
    return muted(Handling.answer(() -> "+OK\r\n".getBytes(ISO_8859_1)), !on);
  }

  private static Handling muted(Handling handling, boolean silent) {
    return silent ? handling.with(Flag.SILENT) : handling;
  }

  static byte[] error(String text) {
    return ("-" + text.replaceAll("\\p{Cntrl}", " ") + "\r\n").getBytes(UTF_8);
  }
}
