package dev.recallcheck.internal.wires.postgres;

import static dev.recallcheck.internal.wires.postgres.PostgresMessage.BIND;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.CLOSE;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.COPY_DATA;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.COPY_DONE;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.COPY_FAIL;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.COPY_IN;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.DESCRIBE;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.ERROR;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.EXECUTE;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.FLUSH;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.FUNCTION_CALL;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.PARSE;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.QUERY;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.READY;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.SYNC;
import static dev.recallcheck.internal.wires.postgres.PostgresMessage.TERMINATE;

import dev.recallcheck.internal.gate.ClockShift;
import dev.recallcheck.internal.gate.Codec;
import dev.recallcheck.internal.gate.FramingException;
import dev.recallcheck.internal.gate.Handling;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.internal.gate.Input;
import dev.recallcheck.internal.gate.Problems;
import dev.recallcheck.internal.gate.ServerReply;
import dev.recallcheck.internal.gate.Timestamps;
import dev.recallcheck.internal.wires.postgres.SqlExchange.Bound;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One session. A request is a {@code Query}, or the messages up to the {@code Execute} of a move,
 * with the {@code Sync} that follows it. In a pipeline the gate adds a {@code Flush}, so that each
 * move has its reply before the next goes. All requests go alone, and so the two threads take
 * turns.
 */
final class PostgresCodec implements Codec {
  /** The replies of which each ends one message of a pipeline. */
  private static final String COMPLETIONS = "123TnCIs";

  /** In the place of a number of completions: the reply ends with the server's go-ahead. */
  private static final int UNTIL_READY = -1;

  private static final Sql COMMIT = Sql.of("COMMIT");
  private static final Sql COPY = Sql.of("COPY");

  private final PostgresWire wire;
  private final @Nullable PostgresFence fence;
  private final ClockShift shift;
  private final Problems problems;
  private final Transaction transaction = new Transaction();
  private final Map<String, Sql> prepared = new HashMap<>();
  private final Map<String, Bound> portals = new HashMap<>();
  private int backend;

  /** After an error in a pipeline, the server ignores all up to the next {@code Sync}. */
  private boolean skipping;

  /** The type of the message that began a {@code COPY} whose data the server awaits; else 0. */
  private char copying;

  private char lastRun;
  private boolean hasSessionLocks;
  private volatile boolean mayHoldLocks;

  /** The messages of one request, as they are to be sent. */
  private final class Batch {
    final List<PostgresMessage> messages = new ArrayList<>();
    int completions;
    Transaction.@Nullable Place place;
    Bound bound = new Bound(Sql.UNSEEN);

    /** The index of the message that runs a move which the server could refuse; else -1. */
    int refusable = -1;

    void run(Bound next, char type) {
      boolean mayFail = !transaction.hasFailed() && Refusal.fits(next.sql());
      lastRun = type;
      bound = next;
      place = transaction.run(next.sql());
      refusable = mayFail && (type == QUERY || type == EXECUTE) ? messages.size() : -1;
      hasSessionLocks |= next.sql().tokens().stream().anyMatch(SqlStatement::isAdvisory);
    }
  }

  PostgresCodec(PostgresWire wire, ClockShift shift, Problems problems) {
    PostgresWire.Borrower borrower = wire.borrower();
    this.wire = wire;
    this.fence = borrower == null ? null : new PostgresFence(borrower, problems);
    this.shift = shift;
    this.problems = problems;
  }

  @Override
  public boolean greet(Peer client, Peer server) throws IOException {
    Login borrowed = fence == null ? null : fence.borrower().login();
    OptionalInt begun = new Greeting(client, server, borrowed, problems).settle();
    backend = begun.orElse(0);
    return begun.isPresent();
  }

  @Override
  public @Nullable Received readRequest(Input client) throws IOException {
    PostgresMessage message = PostgresMessage.read(client);
    if (message.type() == TERMINATE) {
      return new Received(
          Handling.answer(() -> new byte[0]).with(Flag.SILENT).with(Flag.CLOSES), null);
    }
    boolean strayData = copying == 0 && isOfCopy(message.type());
    if (skipping ? message.type() != SYNC : strayData || message.type() == FLUSH) {
      return null;
    }
    Batch batch = new Batch();
    while (add(message, batch) && !endsBefore((char) client.peek(), batch)) {
      message = PostgresMessage.read(client);
    }
    if (batch.completions != UNTIL_READY) {
      batch.messages.add(PostgresMessage.of(FLUSH));
    }
    mayHoldLocks = true;
    return batch.completions == 0 ? null : received(batch);
  }

  private static boolean isOfCopy(char type) {
    return type == COPY_DATA || type == COPY_DONE || type == COPY_FAIL;
  }

  /** A client must send more after an {@code Execute} before it may expect the reply. */
  private boolean endsBefore(char next, Batch batch) {
    if (copying != 0 || next == SYNC) {
      return false;
    }
    return batch.place != null || next == QUERY || next == FUNCTION_CALL || next == TERMINATE;
  }

  /** Takes a message into the request, and says whether more may belong to it. */
  private boolean add(PostgresMessage message, Batch batch) throws FramingException {
    char type = message.type();
    MessageFields fields = message.fields();
    PostgresMessage sent = message;
    boolean ready = type == QUERY || type == FUNCTION_CALL || type == SYNC;
    if (copying != 0 && (type == SYNC || type == FLUSH || type == COPY_DATA)) {
      // The server takes no notice of the first two until the data has ended.
      batch.messages.add(message);
      return true;
    }
    switch (type) {
      case QUERY -> {
        Sql sql = Sql.of(fields.string());
        sent = PostgresMessage.of(QUERY, toSend(sql));
        batch.run(new Bound(sql), type);
      }
      case PARSE -> {
        String name = fields.string();
        Sql sql = Sql.of(fields.string());
        prepared.put(name, sql);
        sent = PostgresMessage.of(PARSE, name, toSend(sql), fields.rest());
      }
      case BIND -> {
        String portal = fields.string();
        Sql sql = prepared.getOrDefault(fields.string(), Sql.UNSEEN);
        fields.bytes(Short.BYTES * fields.count());
        portals.put(portal, new Bound(sql, fields.values()));
      }
      case EXECUTE -> batch.run(portals.getOrDefault(fields.string(), new Bound(Sql.UNSEEN)), type);
      case CLOSE -> {
        boolean statement = Arrays.equals(fields.bytes(1), new byte[] {'S'});
        (statement ? prepared : portals).remove(fields.string());
      }
      case SYNC -> {
        if (batch.place == null && !skipping && transaction.commitsAtSync()) {
          batch.run(new Bound(COMMIT), type);
        }
      }
      case FUNCTION_CALL -> {
        if (fence != null) {
          sent =
              PostgresMessage.of(QUERY, Refusal.by(fence.objection("a call for a large object")));
        }
        batch.run(new Bound(Sql.UNSEEN), type);
      }
      case COPY_DONE, COPY_FAIL -> {
        if (copying == 0) {
          return true;
        }
        ready = copying == QUERY;
        copying = 0;
        batch.run(new Bound(COPY), type);
      }
      case FLUSH -> {
        return false;
      }
      case COPY_DATA -> {
        return true;
      }
      case DESCRIBE -> {}
      default -> throw new FramingException("a message of the unknown type " + type);
    }
    batch.messages.add(sent);
    batch.completions = ready ? UNTIL_READY : batch.completions + 1;
    return !ready;
  }

  private String toSend(Sql sql) {
    String objection = fence == null ? null : fence.objection(sql);
    return objection == null ? SqlClock.shifted(sql) : Refusal.by(objection);
  }

  private Received received(Batch batch) {
    Handling handling = handling(batch.messages, batch.completions, reply -> reply);
    if (batch.place == null) {
      return new Received(handling, null);
    }
    Handling refusal =
        batch.refusable < 0
            ? null
            : handling(
                Refusal.inPlaceOf(batch.messages, batch.refusable),
                batch.completions,
                Refusal::asOutOfMemory);
    return new Received(
        handling,
        new SqlExchange(
            batch.bound, batch.place, refusal, () -> wire.backends().waitsForLock(backend)));
  }

  private Handling handling(
      List<PostgresMessage> messages, int completions, UnaryOperator<byte[]> edit) {
    byte[] request = PostgresMessage.encode(messages);
    Timestamps times = shift.timestamps();
    return times == null
        ? new Handling(request, edit, Set.of(Flag.ALONE), completions)
        : new Handling(
            SqlClock.moved(request, times),
            reply -> SqlClock.moved(edit.apply(reply), times.reversed()),
            Set.of(Flag.ALONE),
            completions);
  }

  @Override
  public @Nullable ServerReply readReply(Input server, @Nullable Object awaited)
      throws IOException {
    if (!(awaited instanceof Integer completions)) {
      // A notification, a notice or the server's last words.
      PostgresMessage.read(server);
      return null;
    }
    for (int left = completions; left != 0; ) {
      PostgresMessage message = PostgresMessage.read(server);
      char type = message.type();
      if (type == READY) {
        skipping = false;
        transaction.ready((char) (message.body().length == 1 ? message.body()[0] : 'I'));
        mayHoldLocks = hasSessionLocks || transaction.hasMoved();
        break;
      } else if (type == COPY_IN) {
        copying = lastRun;
        break;
      } else if (type == ERROR && (left > 0 || message.isFatal())) {
        skipping = true;
        break;
      } else if (left > 0 && COMPLETIONS.indexOf(type) >= 0) {
        left--;
      }
    }
    return server::frame;
  }

  /** The server would take a moment to notice, and a replay would then depend on that moment. */
  @Override
  public synchronized void closed() {
    if (mayHoldLocks) {
      wire.backends().end(backend);
      mayHoldLocks = false;
    }
  }

  @Override
  public byte[] complaint(String problem) {
    return lastWords(problem);
  }

  static byte[] lastWords(String problem) {
    return PostgresMessage.error("FATAL", "08P01", "RecallCheck: " + problem).encode();
  }
}
