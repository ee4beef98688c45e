package dev.recallcheck.internal.gate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.recallcheck.internal.gate.Relay.Trait;
import dev.recallcheck.internal.run.Request;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One Redis connection: which commands are moves, and the modes that change what is answered. */
final class RespDialect implements Dialect {
  private static final Set<String> NOT_MOVES =
      Keywords.of("HELLO CLIENT AUTH SELECT PING QUIT RESET COMMAND INFO MULTI DISCARD UNWATCH");
  private static final Set<String> NEVER_QUEUED =
      Keywords.of("EXEC DISCARD MULTI WATCH QUIT RESET");
  private static final Set<String> REPLY_MODES = Keywords.of("ON OFF SKIP");

  private final @Nullable RedisFence fence;
  private final ClockShift shift;
  private final Meter meter;
  private final Subscriptions subscriptions = new Subscriptions();

  private @Nullable List<Command> queued;
  private boolean listening;
  private boolean repliesOff;
  private boolean skipNext;

  RespDialect(@Nullable RedisFence fence, ClockShift shift, Meter meter) {
    this.fence = fence;
    this.shift = shift;
    this.meter = meter;
  }

  @Override
  public @Nullable Request readRequest(Input client) throws IOException {
    Command command = CommandReader.read(client);
    if (command.size() == 0) {
      return null;
    }
    boolean silent = repliesOff || skipNext;
    skipNext = false;
    if (isReplyMode(command) && queued == null) {
      return new Request(setReplyMode(command.word(2)), null);
    }
    String objection = objection(command);
    if (objection != null) {
      meter.report("the gate refused " + objection);
      return new Request(muted(reject("ERR RecallCheck refused " + objection), silent), null);
    }
    Move move = isMove(command) ? move(command, silent) : null;
    Relay relay = relay(command);
    track(command);
    return new Request(muted(relay, silent), move);
  }

  @Override
  public boolean readReply(Input server, @Nullable Relay awaited) throws IOException {
    char type = RespValue.skip(server);
    return subscriptions.answers(type, server, awaited != null && awaited.is(Trait.MARKED));
  }

  @Override
  public byte[] complaint(String problem) {
    return error("ERR Protocol error: " + problem);
  }

  private @Nullable String objection(Command command) {
    if (queued != null && (isReplyMode(command) || Subscriptions.areChangedBy(command))) {
      // Redis would answer EXEC with an array that is not as long as it claims.
      meter.stop(
          "the layer sends " + command.name() + " inside MULTI, which the gate cannot relay");
      return command.name() + " inside MULTI";
    }
    return fence == null ? null : fence.objection(command);
  }

  private Relay reject(String text) {
    // An unknown command makes the server fail the transaction, as it does for its own refusals.
    return queued == null
        ? Relay.answer(error(text))
        : Relay.forward(Command.of("RECALLCHECK-REFUSED").encode(), unused -> error(text));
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

  private Move move(Command command, boolean silent) {
    List<Command> runs = queued == null ? List.of() : queued;
    return new RespMove(command, runs, muted(RedisRefusals.of(command, queued), silent));
  }

  private Relay relay(Command command) {
    if (Subscriptions.areChangedBy(command)) {
      return Subscriptions.relay(command);
    }
    Command shifted = ServerClock.shift(command, shift);
    Relay relay =
        fence == null
            ? Relay.forward(shifted.encode())
            : fence.relay(shifted, queued != null, meter);
    Timestamps times = shift.timestamps();
    return times == null
        ? relay
        : Relay.forward(
            times.moved(relay.request()), reply -> times.reversed().moved(relay.reply(reply)));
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
  private Relay setReplyMode(String mode) {
    boolean on = mode.equals("ON");
    repliesOff = !on && (repliesOff || mode.equals("OFF"));
    skipNext = mode.equals("SKIP");
    return muted(Relay.answer("+OK\r\n".getBytes(ISO_8859_1)), !on);
  }

  private static Relay muted(Relay relay, boolean silent) {
    return silent ? relay.with(Trait.SILENT) : relay;
  }

  static byte[] error(String text) {
    return ("-" + text.replaceAll("\\p{Cntrl}", " ") + "\r\n").getBytes(UTF_8);
  }
}
