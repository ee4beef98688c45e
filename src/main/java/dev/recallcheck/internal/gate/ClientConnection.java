package dev.recallcheck.internal.gate;

import dev.recallcheck.internal.FullHeap;
import dev.recallcheck.internal.SetupException;
import dev.recallcheck.internal.gate.Codec.Peer;
import dev.recallcheck.internal.gate.Codec.Received;
import dev.recallcheck.internal.gate.Handling.Flag;
import dev.recallcheck.internal.gate.InFlight.Pending;
import dev.recallcheck.internal.gate.Traffic.Fate;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One client connection and its way to the server. One thread reads and admits requests, another
 * reads and delivers replies. Each is woken by its own socket, so a client that waits for every
 * reply costs no hand-off between them.
 */
final class ClientConnection {
  static final long DRAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

  private static final String PAST_LIMIT = ", which is past the gate's limit";

  private final Port port;
  private final SocketPair sockets;
  private final Codec codec;
  final InFlight inFlight = new InFlight();

  ClientConnection(Port port, Socket client, ClockShift shift) {
    this.port = port;
    this.sockets = new SocketPair(client);
    this.codec = port.upstream.wire().codec(port.number(), shift, port.problems);
  }

  /** Closes both sides once the server has answered what it was sent, or at the deadline. */
  void close(long deadline) {
    inFlight.cut();
    inFlight.awaitAnswers(deadline - System.nanoTime());
    sockets.closeServer();
    codec.closed();
    sockets.close();
    port.connections.remove(this);
  }

  private void close() {
    close(System.nanoTime() + DRAIN_NANOS);
  }

  /** Serves the connection on the calling thread until it ends. */
  void serve() {
    try {
      Input client = sockets.fromClient().readingAtMost(port.mostRead);
      if (!codec.connectsPerRequest()) {
        Input server = connect();
        if (!codec.greet(
            new Peer(client, sockets::toClient), new Peer(server, sockets::toServer))) {
          sockets.endInOrder();
          return;
        }
        Port.THREADS.execute(() -> readReplies(server));
      }
      readRequests(client);
      awaitLastReplies();
    } catch (Throwable e) {
      failed(e);
    } finally {
      close();
    }
  }

  /** Notes trouble of the gate's own, which must be done before the client can meet it. */
  private void failed(Throwable thrown) {
    if (thrown instanceof FramingException e) {
      String which = e.pastLimit ? PAST_LIMIT : ", which the gate cannot read";
      port.problems.stop("the server sent " + e.getMessage() + which);
    } else if (thrown instanceof OutOfMemoryError e) {
      port.traffic.overflowed(FullHeap.of(e));
    } else if (thrown instanceof SetupException e) {
      port.traffic.overflowed(e);
    } else if (!(thrown instanceof IOException || thrown instanceof InterruptedException)) {
      port.traffic.overflowed(new SetupException("RecallCheck's gate failed: " + thrown, thrown));
    }
    // Else one side has gone, or the port was severed. The other side learns it from the close.
    inFlight.cut();
  }

  private Input connect() throws IOException {
    try {
      return sockets.connect(port.upstream).readingAtMost(port.mostRead);
    } catch (IOException e) {
      // Only a server of our own is ever stopped by a fault.
      if (!port.upstream.owned() && !inFlight.isCut()) {
        port.problems.stop("the server no longer takes connections");
      }
      throw e;
    }
  }

  private void readRequests(Input client) throws IOException {
    try {
      while (!inFlight.isCut() && client.begin()) {
        // What a request means may depend on the reply to the last.
        await(inFlight::awaitTurn, client);
        Received request = inFlight.isCut() ? null : codec.readRequest(client);
        if (request != null) {
          pass(request, client);
        }
      }
    } catch (FramingException e) {
      String problem = "the layer sent " + e.getMessage();
      if (e.pastLimit) {
        port.problems.stop(problem + PAST_LIMIT);
      } else {
        port.problems.report(problem);
      }
      Handling complaint = Handling.answer(() -> codec.complaint(problem)).with(Flag.CLOSES);
      pass(new Received(complaint, null), client);
    }
  }

  /** A client may stop sending and still read, but no request may block for one that has left. */
  private void awaitLastReplies() {
    while (!inFlight.awaitIdle(DRAIN_NANOS)) {
      if (inFlight.oldest() != null) {
        close(System.nanoTime());
      }
    }
    if (!inFlight.isCut()) {
      sockets.hungUp();
    }
  }

  private void pass(Received request, Input client) throws IOException {
    GatedExchange move = request.move();
    if (request.handling().is(Flag.UNANSWERED)) {
      sockets.toServer(request.handling().request());
    } else if (move == null) {
      send(new Pending(request.handling(), null, false), client);
    } else if (inFlight.park()) {
      admit(move, request.handling(), client);
    }
  }

  private void admit(GatedExchange move, Handling handling, Input client) {
    boolean sent = false;
    try {
      Fate fate = fate(move);
      if (fate == Fate.CLOSE_REQUEST || fate == Fate.CLOSE_REPLY) {
        sockets.endInOrder();
      }
      if (fate == Fate.DROP_REQUEST || fate == Fate.CLOSE_REQUEST) {
        // What the client sees of earlier replies must not depend on a race with the close.
        inFlight.awaitIdle(DRAIN_NANOS);
        return;
      }
      Handling refusal = fate == Fate.REFUSE ? move.refusal : null;
      boolean drop = fate == Fate.DROP_REPLY || fate == Fate.CLOSE_REPLY;
      sent = send(new Pending(refusal == null ? handling : refusal, move, drop), client);
    } catch (Throwable e) {
      failed(e);
    } finally {
      // Once it is in flight, a move is ended by the thread that handles its reply.
      if (!sent) {
        close();
        port.traffic.ended(move);
      }
    }
  }

  private Fate fate(GatedExchange move) throws InterruptedException {
    try {
      return port.traffic.admit(move);
    } finally {
      inFlight.unpark();
    }
  }

  /** Puts a request in flight; false if the connection is cut. */
  private boolean send(Pending pending, Input client) throws IOException {
    Handling handling = pending.handling();
    if (handling.isLocal()) {
      await(inFlight::awaitIdle, client);
    }
    if (!inFlight.add(pending)) {
      return false;
    }
    try {
      if (handling.isLocal()) {
        // On another thread, as this one must never block on a client that is not reading yet.
        byte[] reply = handling.localReply();
        Port.THREADS.execute(() -> deliver(pending, reply, () -> reply));
      } else if (codec.connectsPerRequest()) {
        Port.THREADS.execute(() -> fetch(pending));
      } else {
        Optional.ofNullable(pending.move()).ifPresent(codec::sending);
        sockets.toServer(handling.request());
      }
    } catch (Throwable e) {
      failed(e);
    }
    return true;
  }

  /** Keeps reading while it waits: a client may write a whole pipeline before it reads a reply. */
  private static void await(LongPredicate ready, Input client) throws IOException {
    while (!ready.test(POLL_NANOS)) {
      client.absorb();
    }
  }

  private void readReplies(Input server) {
    try {
      while (server.begin()) {
        Pending oldest = inFlight.oldest();
        ServerReply answer =
            codec.readReply(server, oldest == null ? null : oldest.handling().note());
        if (answer != null && oldest != null) {
          answered(oldest, answer);
        } else {
          write(server.frame());
        }
      }
      if (!inFlight.isCut()) {
        sockets.endInOrder();
      }
    } catch (Throwable e) {
      failed(e);
    } finally {
      abandon();
    }
  }

  /** Serves a request on a connection of its own. */
  private void fetch(Pending pending) {
    try {
      Input server = connect();
      try {
        sockets.toServer(pending.handling().request());
      } catch (IOException ignored) {
        // A server may turn a request down before it has read all of it.
      }
      ServerReply answer = null;
      while (answer == null) {
        if (!server.begin()) {
          sockets.endInOrder();
          throw new EOFException();
        }
        answer = codec.readReply(server, pending.handling().note());
      }
      if (pending.drop() && pending.move() != null && !pending.move().reads()) {
        // The request may take effect at any time before its reply ends.
        answer.gather(DRAIN_NANOS);
      }
      if (answer.isWhole()) {
        sockets.leaveServer();
      }
      answered(pending, answer);
    } catch (Throwable e) {
      failed(e);
      abandon();
    }
  }

  private void answered(Pending pending, ServerReply answer) {
    byte[] reply = pending.handling().edit().apply(answer.message());
    inFlight.answered();
    deliver(pending, reply, answer);
  }

  /** The server's side is gone. */
  private void abandon() {
    List<Pending> lost = inFlight.abandon();
    close();
    lost.forEach(pending -> finish(pending.move()));
  }

  /** Gives the client {@code reply}, or else streams an {@code answer} that is unfinished. */
  private void deliver(Pending pending, byte[] reply, ServerReply answer) {
    GatedExchange move = pending.move();
    GatedExchange unended = move;
    boolean keep = false;
    try {
      if (move != null) {
        move.answer(reply);
        replied(move);
      }
      Handling handling = pending.handling();
      if (!pending.drop() && !inFlight.isCut() && !handling.is(Flag.SILENT)) {
        if (!handling.is(Flag.INTERIM)) {
          port.served.incrementAndGet();
        }
        if (answer.isWhole()) {
          write(reply);
        } else {
          unended = null;
          stream(answer, move);
        }
      }
      boolean closes = handling.is(Flag.CLOSES) || answer.closes();
      if (closes && !pending.drop()) {
        sockets.endInOrder();
      }
      keep = !pending.drop() && !closes;
    } catch (Throwable e) {
      failed(e);
    } finally {
      // Only the last request may close: for any other, this thread has more answers to read first.
      if (!keep || (pending.exclusive() && inFlight.isCut())) {
        close();
      }
      finish(unended);
    }
  }

  /** A stream may outlive the call that opened it, so its move ends as it begins. */
  private void stream(ServerReply answer, @Nullable GatedExchange move) throws IOException {
    if (move != null) {
      port.traffic.ended(move);
    }
    inFlight.streaming();
    answer.stream(this::write, move == null ? unused -> {} : move::answer);
    sockets.leaveServer();
  }

  private void replied(GatedExchange move) throws InterruptedException {
    if (inFlight.park()) {
      try {
        port.traffic.replied(move);
      } finally {
        inFlight.unpark();
      }
    }
  }

  private void write(byte[] message) {
    try {
      if (!inFlight.isCut()) {
        sockets.toClient(message);
      }
    } catch (IOException e) {
      // The client has gone. Its request thread closes both sides when the server has caught up.
      inFlight.cut();
    }
  }

  private void finish(@Nullable GatedExchange move) {
    try {
      if (move != null) {
        port.traffic.ended(move);
      }
    } finally {
      inFlight.finished();
    }
  }
}
